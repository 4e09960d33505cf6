"""Passing the turn, and ending the fight."""

from msgspec.structs import replace

from bot.core import UserError, initiative
from bot.core.initiative import Ambush, Entry, Fight, Happened, Step
from bot.core.records import Records
from bot.core.text import bold, listed
from bot.core.views import TABLE
from bot.core.world import Character
from bot.ui import Card, Nature, Tone, Turn, action
from cogs.initiative import panels


async def fight_called(turn: Turn, key: str) -> Fight:
    fight = turn.records.need(Fight, key)
    if fight.over:
        raise UserError("That fight is over. /initiative begins another.")
    await turn.sit_at(fight)
    return fight


def player_of(records: Records, entry: Entry) -> str | None:
    return records.need(Character, entry.character).owner if entry.character else None


def require_say(turn: Turn) -> None:
    """Where there is no GM, the table runs its own fights."""
    if turn.campaign.gms:
        turn.require_gm()


@action("initiative.show", Nature.READS)
def bring(turn: Turn, fight: str) -> None:
    turn.bring_board(turn.records.need(Fight, fight))


@action("initiative.next", Nature.CHANGES)
async def next_turn(turn: Turn, fight: str, round_number: int, up: str) -> None:
    before = await fight_called(turn, fight)
    if (before.round, before.up or "") != (round_number, up):
        raise UserError("That turn has passed already.")
    current = before.current
    is_theirs = current is not None and player_of(turn.records, current) == turn.caller.user
    if turn.campaign.gms and not (turn.is_gm or is_theirs):
        whose = f"{current.called(turn.records)}'s player or the GM" if current else "the GM"
        raise UserError(f"That is for {whose} to press.")
    lead = ""
    if not before.round and before.entries:
        lead = turn.keep(Step(Happened.BEGAN, tuple(entry.called(turn.records) for entry in before.entries))).text
    pass_the_turn(turn, before, lead)


def pass_the_turn(turn: Turn, before: Fight, lead: str = "") -> None:
    after = before.advanced()
    turn.records.save(after)
    call_whoever_is_up(turn, before, after, lead)


def call_whoever_is_up(turn: Turn, before: Fight, after: Fight, lead: str = "") -> None:
    assert after.current is not None
    records, entry = turn.records, after.current
    if turn.is_gm and (hidden := initiative.hidden_before(records, after)):
        first = listed(bold(one.called(records)) for one in hidden)
        # It comes last, so that the table's message is sent in the same way with it or without it.
        note = f"Hidden, and acting before {bold(entry.called(records))}: {first}."
        turn.outbox.postscripts.append(Card(note, tone=Tone.SECRET))
    new_round = f"**Round {after.round}.** " if after.round != before.round else ""
    up = Step(Happened.UP, (entry.called(records),))
    told = turn.tellers.words(up, TABLE) if turn.entry.fact else turn.keep(up)
    text = f"{lead}\n{new_round}{told.text}".strip()
    pings = turn.players_of([records.get(Character, entry.character)])
    card_follows = bool(new_round and before.round) and turn.entry.channel == turn.caller.channel
    buttons = [] if card_follows else [panels.next_button(after.id, after.round, entry.id), panels.gm_button(after.id)]
    turn.post(Card(text, buttons, pings=pings, awaits=after.id), turn.entry.channel)
    if card_follows:
        turn.bring_board(after)


@action("initiative.end", Nature.CHANGES)
async def end(turn: Turn, fight: str) -> None:
    require_say(turn)
    ended = replace(await fight_called(turn, fight), over=True)
    turn.records.save(ended)
    turn.records.delete(*filter(None, [turn.records.get(Ambush, ended.id)]))
    turn.refresh("The fight is over. `/undo` takes that back.")
    turn.post(turn.keep(Step(Happened.ENDED, number=ended.round)), turn.entry.channel)
