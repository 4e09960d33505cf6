"""The turn: everyone hands in, the GM resolves what came in, and the next begins.

The whole table sees it, so it is moved only by what each player says of themselves, and never by who is in a crew.
"""

from msgspec.structs import replace

from bot.core import UserError
from bot.core.records import Records
from bot.core.world import Character
from bot.rules.burglary.records import GameTurn, Plan
from bot.rules.burglary.terms import Stage, Standing


def running(records: Records) -> GameTurn | None:
    found = records.get(GameTurn, GameTurn.ID)
    return found if found and found.stage is not Stage.STOPPED else None


def at_stage(records: Records, number: int, stage: Stage) -> GameTurn:
    """The turn that a button was made for."""
    found = running(records)
    if found is None or found.number != number:
        raise UserError(f"Turn {number} is over.")
    if found.stage is not stage:
        raise UserError(f"Turn {number} is {found.stage}.")
    return found


def players(records: Records) -> dict[str, Character]:
    """By user, the character whose name they go by. Who has a sheet is not the table's to know, so all are counted."""
    owned = records.where(Character, lambda character: character.owner)
    found: dict[str, Character] = {}
    for character in owned:
        if character.owner and (character.active or character.owner not in found):
            found[character.owner] = character
    return found


def standings(records: Records, turn: GameTurn) -> dict[str, Standing]:
    """By user."""
    said = {records.need(Character, key).owner: standing for key, standing in turn.said.items()}
    return {user: said.get(user, Standing.AWAITED) for user in players(records)}


def with_standing(records: Records, turn: GameTurn, user: str, standing: Standing) -> GameTurn:
    character = players(records).get(user)
    if character is None:
        raise UserError("You have no character here yet. Make one with /burglary sheet.")
    said = {key: one for key, one in turn.said.items() if records.need(Character, key).owner not in (user, None)}
    if standing is not Standing.AWAITED:
        said[character.id] = standing
    return replace(turn, said=said)


def following(records: Records) -> GameTurn:
    """Only being away lasts from one turn to the next."""
    last = records.get(GameTurn, GameTurn.ID)
    if last is None:
        return GameTurn(1, id=GameTurn.ID)
    away: dict[str, Standing] = {key: said for key, said in last.said.items() if said is Standing.AWAY}
    return GameTurn(last.number + 1, said=away, id=GameTurn.ID)


def plans_in(records: Records) -> list[Plan]:
    """Those that wait for the GM. Hidden prep is no part of a turn."""
    return [plan for plan in records.in_any_order(Plan) if plan.awaits_gm and not records.is_hidden(plan)]


def is_in_a_crew(records: Records, plan: Plan, user: str) -> bool:
    return any(records.need(Character, member).owner == user for member in plan.crew)


def has_work_for_the_gm(records: Records, turn: GameTurn) -> bool:
    """A player who has handed in counts even if their plan has gone, or it would show that a crewmate withdrew it."""
    return Standing.HANDED_IN in turn.said.values() or bool(plans_in(records))


def is_complete(records: Records, turn: GameTurn) -> bool:
    """Whether there is no need to wait for the deadline."""
    everyone = standings(records, turn).values()
    return Standing.AWAITED not in everyone and Standing.HANDED_IN in everyone
