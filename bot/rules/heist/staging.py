"""What happens outside the turn order: loading a game, joining, casing, the plan, and the GM's hand."""

from msgspec.structs import replace

from bot.core import Dice, UserError, names
from bot.core.checks import Resolution
from bot.core.records import Records
from bot.core.world import Character, sheet_of
from bot.rules.heist.fate import FateSheet, Outcome
from bot.rules.heist.game import Game
from bot.rules.heist.records import (
    MAX_MEMBERS,
    MAX_PLAYERS,
    OUTSIDE,
    Heist,
    House,
    Member,
    Phase,
    Play,
    Status,
    Task,
    Zone,
)


def load(records: Records, heist: Heist, dice: Dice) -> Game:
    sheets = [records.get(FateSheet, member.character) or FateSheet() for member in heist.play.members]
    return Game(heist.play.copy(), records.need(House, heist.site), sheets, dice)


def store(records: Records, heist: Heist, game: Game) -> Heist:
    sheets = zip(game.play.members, game.sheets, strict=True)
    records.save(
        after := replace(heist, play=game.play), *(sheet for member, sheet in sheets if sheet.id == member.character)
    )
    return after


def member_of(play: Play, character: Character) -> int | None:
    return next((index for index, member in enumerate(play.members) if member.character == character.id), None)


def join(records: Records, game: Game, character: Character) -> int:
    """Add a member, or bring one off the bench. Once the cards are down, N stays as it is."""
    play, sheet = game.play, sheet_of(records, FateSheet, character)
    if (index := member_of(play, character)) is not None:
        if play.members[index].status is not Status.BENCHED:
            raise UserError(f"{character.name} is in this heist already.")
        play.members[index].status = Status.ACTIVE
        return index
    if len(play.members) >= MAX_MEMBERS or (play.phase is Phase.PLANNING and len(game.active()) >= MAX_PLAYERS):
        raise UserError(f"A heist is for at most {MAX_PLAYERS} players.")
    play.members.append(Member(character.id))
    game.sheets.append(sheet)
    return len(play.members) - 1


def require_planning(play: Play) -> None:
    if play.phase is not Phase.PLANNING:
        raise UserError("The cards are down, so the plan is fixed. A GM can still change things with /heist zone.")


def require_quiet(play: Play) -> None:
    if play.roll or play.hit:
        raise UserError(f"A {'hit' if play.hit else 'roll'} is waiting for an answer. Settle that first, from My turn.")
    if play.phase is Phase.OVER:
        raise UserError("That heist is over.")


def zone_called(play: Play, name: str) -> int:
    if names.fold(name) == "outside":
        return OUTSIDE
    return [zone.name for zone in play.zones].index(names.find(name, play.zones, "zone").name)


def write_task(play: Play, zone: str, task: Task, *, final: bool) -> None:
    require_planning(play)
    if not names.match(zone, play.zones[1:]):
        if len(play.zones) > MAX_PLAYERS:
            raise UserError(f"A plan has at most {MAX_PLAYERS} tasks, one for each player.")
        play.zones.append(Zone(names.unused_name(zone, [*play.zones, names.Called("Outside")], "zone")))
    index = zone_called(play, zone)
    play.zones[index].task, play.final = task, index if final else play.final
    waits_on = task.after
    while waits_on is not None:
        if waits_on in (index, OUTSIDE):
            raise UserError("A task can wait only on another task, and never in a circle.")
        earlier = play.zones[waits_on].task
        waits_on = earlier.after if earlier else None


def drop_task(play: Play, index: int) -> None:
    require_planning(play)

    def renumbered(zone: int | None) -> int | None:
        return None if zone is None or zone == index else zone - (zone > index)

    del play.zones[index]
    play.final = renumbered(play.final)
    for task in (zone.task for zone in play.zones if zone.task):
        task.after = renumbered(task.after)


def uncover(house: House, result: Resolution[Outcome]) -> tuple[House, list[str]]:
    """Ruling: a tie or a success uncovers one detail, and style two."""
    found = {Outcome.STYLE: 2, Outcome.FAIL: 0}.get(result.verdict, 1)
    learnt = [detail.text for detail in house.details if not detail.known][:found]
    return replace(house, details=tuple(replace(d, known=d.known or d.text in learnt) for d in house.details)), learnt


def swap(play: Play, one: int, other: int) -> None:
    """Two cards change places. The way in stays where it was on the table."""
    first, second = play.zones[one], play.zones[other]
    if first.cell is None or second.cell is None:
        raise UserError("Only two cards that are on the table can be swapped.")
    first.cell, second.cell, first.entrance, second.entrance = second.cell, first.cell, second.entrance, first.entrance


def on_the_table(play: Play, zone: int) -> int:
    if zone >= len(play.zones) or play.zones[zone].cell is None:
        raise UserError("That card is not on the table.")
    return zone


def rename(play: Play, zone: int, name: str) -> None:
    play.zones[zone].name = names.unused_name(name, [*play.zones[:zone], *play.zones[zone + 1 :]], "zone")
