"""Telling a result or its odds, with what only the GM is to hear of it."""

from collections.abc import Iterable, Sequence

from bot.core.facts import Fact
from bot.core.world import Character
from bot.rules.thievery import notices, sheets
from bot.rules.thievery.view.odds import Odds
from bot.ui import Button, Card, Turn
from cogs.thievery.wording import pages
from cogs.thievery.wording.attempts import the_odds


def tell(turn: Turn, fact: Fact, involved: Iterable[Character | None], next_steps: Sequence[Button] = ()) -> None:
    """`involved` are those whose numbers were used."""
    the_gms = [character for character in involved if character and character.owner is None]
    if not turn.is_gm:
        notices.remind_of(turn.records, the_gms)
    elif note := _ordinary_numbers(turn, the_gms):
        turn.reply(note)
    elif the_gms:
        # The GM is answered in private either way, or how the result arrives would show who has a sheet.
        turn.keep_gms_numbers_unseen()

    if is_preparation(turn):
        turn.keep_roll(fact)
        told = turn.tellers.words(fact, turn.viewer)
        turn.reply(Card(f"{told.text}\n-# This is hidden, so nothing was posted.", next_steps, told.tone))
    else:
        turn.tell(fact, next_steps=next_steps)


def forecast(turn: Turn, seen: Odds, involved: Iterable[Character | None]) -> str:
    note = _ordinary_numbers(turn, involved) if turn.is_gm else ""
    return f"{the_odds(seen)}\n-# {note}" if note else the_odds(seen)


def is_preparation(turn: Turn) -> bool:
    """Whether this is a GM's secret roll about something hidden, of which the table hears nothing at all."""
    about_hidden = any(turn.records.is_hidden(record) for record in turn.records.asked_for)
    return turn.is_gm and turn.entry.user in turn.campaign.gms and turn.visibility.for_gms and about_hidden


def _ordinary_numbers(turn: Turn, involved: Iterable[Character | None]) -> str:
    without_sheets = [one.name for one in involved if one and sheets.is_ordinary(turn.records, one)]
    return pages.ordinary_numbers(without_sheets) if without_sheets else ""
