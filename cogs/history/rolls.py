"""`/history`."""

from dataclasses import replace
from typing import Annotated

import discord

from bot.campaign import visibility
from bot.core import UserError, names
from bot.core.text import bold, counted, escape, listed, plain, shorten, tidy
from bot.ui import Button, Card, File, Item, Option, Turn, Visibility, action, command, paged
from bot.ui.offload import offload
from bot.ui.paging import page_buttons
from cogs.history import fairness, spreadsheet
from data import journal
from data.journal import Entry

MAX_WORDS = 40
"""Characters of search words, which have to fit in a button."""
MOST_ROLLS = 10_000
"""In a download or a tally."""
_PAGE = 8
_PLAIN_DICE = "roll"


def _systems(turn: Turn) -> list[Item]:
    return [Item("Plain dice (/roll)", _PLAIN_DICE), *(Item(system.title, system.key) for system in turn.systems)]


@command("history", reads=True, needs=())
async def history(
    turn: Turn,
    player: Annotated[discord.User | None, Option("Only this person's rolls")] = None,
    system: Annotated[str, Option("Only this system's rolls", suggest=_systems)] = "",
    words: Annotated[str, Option("Only rolls that mention all of these")] = "",
) -> None:
    """Search the past rolls that you may see, download them, or check that the dice are fair"""
    keys = {names.fold(text): item.value for item in _systems(turn) for text in (item.label, item.value)}
    if system and names.fold(system) not in keys:
        raise UserError(f"The systems are {listed(item.value for item in _systems(turn))}.")
    if len(words := tidy(words.replace(":", " "))) > MAX_WORDS:
        raise UserError(f"Search for at most {MAX_WORDS} characters.")
    await _show(turn, 0, str(player.id) if player else "", keys.get(names.fold(system), ""), words)


@action("history.page", reads=True, needs=())
async def page(turn: Turn, number: int, player: str, system: str, words: str) -> None:
    await _show(turn, number, player, system, words)


async def _show(turn: Turn, number: int, player: str, system: str, words: str) -> None:
    rolls = await _rolls(turn, player, system, words, _PAGE + 1, number * _PAGE)
    filters = [f"<@{player}>"] * bool(player) + [system] * bool(system) + [f"“{escape(words)}”"] * bool(words)
    lines = [" · ".join(["### History", *filters]), *(_line(entry, text) for entry, text in rolls[:_PAGE])]
    if not rolls:
        lines.append("No rolls match." if filters else "There are no rolls here that you may see.")
    buttons = page_buttons(number, len(rolls) > _PAGE, lambda other: page.route(other, player, system, words))
    if rolls:
        buttons += [
            Button("Download CSV", download.route(player, system, words)),
            Button("Fairness", fair.route(0, player, system)),
        ]
    turn.refresh(Card("\n".join(lines), buttons))


def _line(entry: Entry, text: str) -> str:
    result, *details = plain(text).splitlines()
    marks = [entry.visibility or ""] * (entry.visibility != Visibility.PUBLIC) + ["undone"] * entry.undone
    flags = f" ({', '.join(marks)})" if marks else ""
    working = " · ".join(line.removeprefix("- ") for line in details)
    return f"{bold(shorten(result, 100))}{flags} <t:{entry.at}:R>\n-# {escape(shorten(working, 200))}"


@action("history.csv", reads=True, needs=())
async def download(turn: Turn, player: str, system: str, words: str) -> None:
    rolls = await _rolls(turn, player, system, words, MOST_ROLLS + 1)
    content, written = await offload(lambda: spreadsheet.write(rolls[:MOST_ROLLS], turn.access.largest_file))
    more = " There are older ones: narrow the search to reach them." * (written < len(rolls))
    turn.reply(
        Card(f"{counted(written, 'roll')}, newest first, with times in UTC.{more}", download=File("rolls.csv", content))
    )


@action("history.fair", reads=True, needs=())
async def fair(turn: Turn, number: int, player: str, system: str) -> None:
    # Search words are left out: picking rolls by their result would make fair dice look crooked.
    rolls = [entry for entry, _ in await _rolls(turn, player, system, "", MOST_ROLLS) if turn.is_gm or not entry.secret]
    paragraphs = await offload(lambda: fairness.report(rolls))
    whose = f" by <@{player}>" * bool(player)
    counting = f"Every die in the latest {counted(len(rolls), 'roll')}{whose} that you may see in full."
    heading = f"### Are the dice fair?\n-# {counting}"
    card = paged(
        heading, paragraphs or ["There are no dice to count."], number, lambda n: fair.route(n, player, system)
    )
    turn.refresh(replace(card, controls=[*card.controls, Button("Back", page.route(0, player, system, ""))]))


async def _rolls(
    turn: Turn, player: str, system: str, words: str, limit: int, skip: int = 0
) -> list[tuple[Entry, str]]:
    """Each roll with the text of it that the caller may see. A public roll is public only to its channel's readers."""
    rooms = await journal.rooms(turn.db, turn.campaign.id)
    readable = [room for room in rooms if room == turn.caller.room or turn.access.caller_may_read(room)]
    folded = [names.fold(word) for word in words.split()]
    search = journal.Search(turn.campaign.id, turn.caller.user, turn.is_gm, readable, player, system, folded)
    entries = await journal.rolls(turn.db, search, limit, skip)
    return [(entry, text) for entry in entries if (text := visibility.view(entry, turn.viewer))]
