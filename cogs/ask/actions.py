"""The buttons of an ask."""

from dataclasses import replace as changed

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError
from bot.core.asks import view
from bot.core.asks.records import Answered, Ask, Place
from bot.core.asks.terms import MAX_ASKED, Secrecy
from bot.core.sheet_numbers import SharedNameError
from bot.core.text import bold, escape
from bot.core.views import TABLE
from bot.core.world import Character, Viewer
from bot.ui import Button, Card, Nature, Tone, Turn, action, parts
from cogs.ask import rolling, wording
from data import journal


@action("ask.roll", Nature.CHANGES)
async def roll(turn: Turn, key: str, sheets: str = "") -> None:
    """It runs under the write lock, on the ask as it is now, so of two presses the second finds the first's roll."""
    ask = _stored(turn, key)
    character = _callers(turn, ask)
    is_new = character is None
    if character is None:
        character = turn.acting_or_new(None)
        ask = replace(ask, places=(*ask.places, Place(character.id)))
    await turn.sit_at(ask)
    is_last = not ask.for_anyone and ask.missing(turn.records) == [character]
    # The turn that closes an ask is journalled as the group's result, so its roll has an entry of its own.
    rolled_in = parts.begin(turn, turn.caller.user, turn.caller.name) if is_last else turn
    try:
        result = await rolling.roll(rolled_in, ask.question, character, sheets)
    except SharedNameError as shared:
        choices = [
            Button(f"{one.title} ({one.value})", roll.route(key, shared.sheets_with(one))) for one in shared.choices
        ]
        turn.reply(Card(f"{escape(str(shared))} Which sheet is this roll from?", choices))
        return
    ask = rolling.keep(rolled_in, ask, character, turn.roller(character), result)
    turn.records.save(ask)
    if ask.question.secrecy is Secrecy.BLIND:
        told = Card("Rolled blind. Only the GMs can see the result.", tone=Tone.SECRET)
    else:
        told = turn.tellers.words(Answered(ask.question, turn.roller(character), result), turn.viewer)
    if is_new and any(change.id == character.id for change in turn.records.changes()):
        told = changed(told, text=f"{told.text}\n-# You had no character, so you now have one: {bold(character.name)}.")
    turn.refresh(told)
    if is_last:
        await parts.finish(rolled_in)
        rolling.close(turn, ask)


def _callers(turn: Turn, ask: Ask) -> Character | None:
    """The character whom the caller has yet to roll for, or None for a newcomer who may join in."""
    own = {character.id: character for character in roster.owned(turn.records, turn.caller.user)}
    places = [place for place in ask.places if place.character in own]
    unrolled = [own[place.character] for place in places if place.result is None]
    if places and not unrolled:
        raise UserError("You have rolled for this already.")
    _require_open(ask)
    if unrolled:
        return unrolled[0]
    if turn.is_gm:
        raise UserError("This roll is for the players. To make theirs for them, press Roll for the absent.")
    if not ask.for_all:
        raise UserError("You were not asked for this roll.")
    if len(ask.places) >= MAX_ASKED:
        raise UserError(f"An ask can have at most {MAX_ASKED} characters, and this one is full.")
    return None


@action("ask.absent", Nature.CHANGES, gm=True)
async def roll_for_the_absent(turn: Turn, key: str) -> None:
    ask = _stored(turn, key)
    _require_open(ask)
    await turn.sit_at(ask)
    await rolling.roll_for_the_absent(turn, ask)
    _show_the_gm(turn, key)


@action("ask.close", Nature.CHANGES, gm=True)
async def close(turn: Turn, key: str) -> None:
    ask = _stored(turn, key)
    _require_open(ask)
    await turn.sit_at(ask)
    rolling.close(turn, ask)
    _show_the_gm(turn, key)


@action("ask.reveal", Nature.CHANGES, gm=True)
async def reveal(turn: Turn, key: str) -> None:
    ask = _stored(turn, key)
    if not _can_be_revealed(ask):
        raise UserError("Those rolls are public already." if ask.closed else "Close the ask first.")
    await turn.sit_at(ask)
    ask = replace(ask, revealed=True)
    turn.records.save(ask)
    for place in ask.places:
        # An imported ask has the entries of another campaign.
        if place.entry and abs(int(place.entry)) <= journal.NEWEST and await turn.earlier(int(place.entry)):
            await journal.mark_revealed(turn.db, int(place.entry))
    turn.keep(rolling.summary(turn, ask))
    shown = wording.page(view.ask(turn.records, ask, TABLE), [])
    turn.post(changed(shown, text=f"{shown.text} Revealed by {turn.who}."), turn.entry.channel)
    _show_the_gm(turn, key)


@action("ask.gm", Nature.READS, gm=True)
def gm_view(turn: Turn, key: str) -> None:
    turn.refresh(_gms_page(turn, _stored(turn, key)))


@action("ask.own", Nature.READS)
def own_view(turn: Turn, key: str) -> None:
    seen = view.ask(turn.records, _stored(turn, key), Viewer(turn.caller.user, is_gm=False))
    turn.reply(wording.page(seen, [] if seen.closed else [wording.roll_button(key)]))


def _show_the_gm(turn: Turn, key: str) -> None:
    """Unless the table's card has it all."""
    ask = _stored(turn, key)
    if turn.pressed_in_private or _can_be_revealed(ask):
        turn.refresh(_gms_page(turn, ask))


def _gms_page(turn: Turn, ask: Ask) -> Card:
    seen = view.ask(turn.records, ask, turn.viewer)
    if not ask.closed:
        return wording.page(seen, [*wording.gms_choices(seen), Button("Refresh", gm_view.route(ask.id))])
    return wording.page(seen, [Button("Reveal", reveal.route(ask.id))] if _can_be_revealed(ask) else [])


def _can_be_revealed(ask: Ask) -> bool:
    return ask.closed and not ask.revealed and ask.question.secrecy is not Secrecy.PUBLIC


def _stored(turn: Turn, key: str) -> Ask:
    if ask := turn.records.get(Ask, key):
        return ask
    raise UserError("That ask is no longer stored. Any rolls that were made for it are in /history.")


def _require_open(ask: Ask) -> None:
    if ask.closed:
        raise UserError("That ask is closed.")
