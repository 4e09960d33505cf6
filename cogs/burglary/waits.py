"""What Burglary waits for. Its words here are for the one who is awaited, and for the GMs."""

from heapq import nlargest, nsmallest

from bot.core.records import Records
from bot.core.text import bold
from bot.core.world import Character, pace_of
from bot.rules.burglary import turns
from bot.rules.burglary.records import GameTurn, Inquiry, Intel, Plan
from bot.rules.burglary.terms import Method, Stage, Standing
from bot.ui import Wait
from bot.ui.features import MOST_QUEUED
from cogs.burglary import board

QUEUE = "burglary"
"""The subject of all that is in the GMs' inbox, so that what falls due together has one reminder."""


def every(records: Records) -> list[Wait]:
    running = turns.running(records)
    found = _in_the_turn(records, running) if running else []
    if pace_of(records):
        found += [*_casing(records), *_invitations(records)]
        if running is None:
            found += _plans(records)
    return found


def _in_the_turn(records: Records, turn: GameTurn) -> list[Wait]:
    name = f"Burglary's turn {turn.number}"
    if turn.stage is Stage.CLOSED:
        return [Wait(turn.id, f"{turn.number} closed", None, f"{name} is with the GM", opens=board.review_button())]
    standings, found = turns.standings(records, turn), []
    if any(standing is not Standing.AWAY for standing in standings.values()):
        # The turn has its deadline even if everyone is sitting it out.
        found.append(Wait(turn.id, str(turn.number), None, name, has_default=True, silent=True, shares_time=True))
    for user, character in turns.players(records).items():
        if standings[user] is Standing.AWAITED:
            key, text = f"{turn.number} {character.id}", f"{bold(character.name)} has yet to hand in for {name}"
            opens = board.hand_in_button(turn.number)
            found.append(Wait(turn.id, key, user, text, has_default=True, opens=opens, shares_time=True))
    return found


def _casing(records: Records) -> list[Wait]:
    """A stakeout or a note calls the GM as a question does. Reminding only of questions would tell them apart."""
    asked = nsmallest(MOST_QUEUED, records.in_any_order(Inquiry), key=Inquiry.order)
    found = [Wait(QUEUE, one.id, None, "A casing question", silent=records.is_hidden(one)) for one in asked]
    at_once = (one for one in records.in_any_order(Intel) if not one.news)
    to_read = (one for one in at_once if one.method is Method.STAKEOUT or one.note)
    for one in nlargest(MOST_QUEUED, to_read, key=Intel.order):
        found.append(Wait(QUEUE, one.id, None, "Word of some casing", silent=records.is_hidden(one), news=one.id))
    return found


def _plans(records: Records) -> list[Wait]:
    waiting = nsmallest(MOST_QUEUED, (plan for plan in records.in_any_order(Plan) if plan.awaits_gm), key=Plan.order)
    return [Wait(QUEUE, plan.id, None, "A plan to resolve", silent=records.is_hidden(plan)) for plan in waiting]


def _invitations(records: Records) -> list[Wait]:
    """No notice is posted of an invitation, since a ping would give the crew away. So there is no reminder either."""
    found: list[Wait] = []
    for plan in nsmallest(MOST_QUEUED, (plan for plan in records.in_any_order(Plan) if plan.invited), key=Plan.order):
        if len(found) >= MOST_QUEUED or records.is_hidden(plan):
            continue
        for invitee in (records.need(Character, key) for key in plan.invited):
            text = f"{bold(invitee.name)}'s answer to an invitation to {bold(plan.title(records))}"
            found.append(Wait(plan.id, invitee.id, invitee.owner, text, has_default=True, silent=True))
    return found
