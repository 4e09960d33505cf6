"""`/history`."""

from collections import defaultdict
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import Annotated

import discord
from msgspec import structs

from bot.core import UserError, names
from bot.core.text import bold, counted, escape, plain, shorten, tidy
from bot.ui import Button, Card, File, Item, Nature, Option, Turn, Visibility, action, command, options, paged, reading
from bot.ui.paging import page_buttons
from bot.worker.queue import FairQueue
from cogs.history import fairness, spreadsheet
from cogs.history.spreadsheet import PastRoll
from data import journal
from data.journal import Entry, Search

MAX_WORDS = 40
"""Characters of search words, which have to fit in a button."""
MOST_ROLLS = 10_000
"""In a download or a tally."""
_PAGE = 8
_PLAIN_DICE = Item("Plain dice (/roll)", "roll")
_AT_ONCE = 25
"""Entries that are put into words before other commands get a turn."""
_LONG_READS = FairQueue()
"""One download or tally is made at a time, which bounds the memory and the share of the event loop that they take."""


def _systems(turn: Turn) -> options.Suggestions:
    return [_PLAIN_DICE, *options.systems(turn)]


def _system_key(turn: Turn, typed: str) -> str:
    if names.fold(typed) in (names.fold(_PLAIN_DICE.label), _PLAIN_DICE.value):
        return _PLAIN_DICE.value
    return options.system_called(turn, typed).key


@command("history", Nature.READS, needs=())
async def history(
    turn: Turn,
    player: Annotated[discord.User | None, Option("Only this person's rolls")] = None,
    system: Annotated[str, Option("Only this system's rolls", suggest=_systems)] = "",
    words: Annotated[str, Option("Only rolls that mention all of these")] = "",
) -> None:
    """Search the past rolls that you may see, download them, or check that the dice are fair"""
    key = _system_key(turn, system) if system else ""
    words = tidy(words.replace(":", " "))
    if len(words) > MAX_WORDS:
        raise UserError(f"Search for at most {MAX_WORDS} characters.")
    await _show(turn, 0, str(player.id) if player else "", key, words)


@action("history.page", Nature.READS, needs=())
async def page(turn: Turn, number: int, player: str, system: str, words: str) -> None:
    await _show(turn, number, player, system, words)


async def _show(turn: Turn, number: int, player: str, system: str, words: str) -> None:
    search = await _search(turn, player, system, words)
    rolls = await _page_and_one_more(turn, search, number)
    filters = _filters(player, system, words)
    lines = [" · ".join(["### History", *filters]), *map(_line, rolls[:_PAGE])]
    if not rolls:
        lines.append("No rolls match." if filters else "There are no rolls here that you may see.")
    if search.last_seen_in:
        lines.append(
            "-# Of a channel that I cannot see, this has the rolls up to your last one there. "
            "Run `/history` in it for the rest."
        )
    buttons = page_buttons(number, len(rolls) > _PAGE, lambda other: page.route(other, player, system, words))
    if rolls:
        buttons.append(Button("Download CSV", download.route(player, system, words)))
        buttons.append(Button("Fairness", fair.route(0, player, system)))
    turn.refresh(Card("\n".join(lines), buttons))


async def _page_and_one_more(turn: Turn, search: Search, number: int) -> list[PastRoll]:
    start, rolls = number * _PAGE, []
    async with aclosing(_rolls(turn, search, min(start + _PAGE + 1, _AT_ONCE))) as newest_first:
        async for roll in newest_first:
            rolls.append(roll)
            if len(rolls) > start + _PAGE:
                break
    return rolls[start:]


def _filters(player: str, system: str, words: str) -> list[str]:
    filters = []
    if player:
        filters.append(f"<@{player}>")
    if system:
        filters.append(system)
    if words:
        filters.append(f"“{escape(words)}”")
    return filters


def _line(roll: PastRoll) -> str:
    result, *details = plain(roll.text).splitlines()
    marks = []
    if roll.entry.visibility != Visibility.PUBLIC:
        marks.append(str(roll.entry.visibility))
    if roll.entry.undone:
        marks.append("undone")
    flags = f" ({', '.join(marks)})" if marks else ""
    working = " · ".join(line.removeprefix("- ") for line in details)
    heading = f"{bold(shorten(result, 100))}{flags} <t:{roll.entry.at}:R>"
    return f"{heading}\n-# {escape(shorten(working, 200))}" if working else heading


@action("history.csv", Nature.READS, needs=())
async def download(turn: Turn, player: str, system: str, words: str) -> None:
    async with _LONG_READS.turn(turn.caller.server, turn.caller.user):
        search = await _search(turn, player, system, words)
        async with aclosing(_rolls(turn, search, _AT_ONCE)) as rolls:
            file = await spreadsheet.write(rolls, MOST_ROLLS, turn.access.largest_file, turn.commands)
    text = f"{counted(file.rolls, 'roll')}, newest first, with times in UTC."
    if not file.whole:
        text += " There are older ones: narrow the search to reach them."
    turn.reply(Card(text, download=File("rolls.csv", file.content)))


@action("history.fair", Nature.READS, needs=())
async def fair(turn: Turn, number: int, player: str, system: str) -> None:
    # Search words are left out: picking rolls by their result would make fair dice look crooked.
    async with _LONG_READS.turn(turn.caller.server, turn.caller.user):
        tally = await _tally(turn, await _search(turn, player, system, ""))
    paragraphs = tally.report()
    whose = f" by <@{player}>" if player else ""
    counting = f"Every die in the latest {counted(tally.rolls, 'roll')}{whose} that you may see in full."
    heading = f"### Are the dice fair?\n-# {counting}"
    card = paged(
        heading, paragraphs or ["There are no dice to count."], number, lambda n: fair.route(n, player, system)
    )
    turn.refresh(replace(card, controls=[*card.controls, Button("Back", page.route(0, player, system, ""))]))


async def _tally(turn: Turn, search: Search) -> fairness.Tally:
    tally, left = fairness.Tally(), MOST_ROLLS
    async for entries in journal.rolls(turn.db.store.slow_reader, search, _AT_ONCE, with_followers=True):
        for entry in entries[:left]:
            if turn.is_gm or not turn.tellers.has_gms_part(entry):
                tally.add(entry)
        left -= len(entries)
        if left <= 0:
            break
    return tally


async def _search(turn: Turn, player: str, system: str, words: str) -> Search:
    folded = [names.fold(word) for word in words.split()]
    return structs.replace(await reading.as_caller(turn), player=player, system=system, words=folded)


async def _rolls(turn: Turn, search: Search, at_once: int) -> AsyncGenerator[PastRoll, None]:
    """The rolls that match, newest first. A step in a game may hold any number of them."""
    db = turn.db.store.slow_reader
    async for entries in journal.rolls(db, search, at_once):
        for roll in _told(turn, search, entries, await journal.followers(db, entries)):
            yield roll


def _told(turn: Turn, search: Search, entries: Sequence[Entry], followers: Sequence[Entry]) -> Iterator[PastRoll]:
    following = defaultdict(list)
    for follower in followers:
        following[follower.follows].append(follower)
    for entry in entries:
        for text in reversed(turn.tellers.rolls(entry, following[entry.id], turn.viewer)):
            # An entry's search words cover all of its rolls, and verdicts that did not stand.
            found_by = names.searchable(plain(text)) if search.words else ""
            if all(word in found_by for word in search.words):
                yield PastRoll(entry, text)
