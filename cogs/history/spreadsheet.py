"""Rolls as a CSV file."""

import csv
import io
import re
from collections.abc import AsyncIterable, Collection, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from bot.core.text import plain
from data.journal import Entry

_HEADER = ("time", "player", "command", "visibility", "undone", "result", "details")
# After a semicolon too, since that separates cells for a spreadsheet in much of the world.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")


class PastRoll(NamedTuple):
    entry: Entry
    text: str
    """As the reader may see it."""


class Spreadsheet(NamedTuple):
    content: bytes
    rolls: int
    whole: bool
    """Whether every roll fitted."""


async def write(rolls: AsyncIterable[PastRoll], most: int, largest: int, commands: Collection[str]) -> Spreadsheet:
    """A byte-order mark tells spreadsheets that it is UTF-8."""
    file, written = io.BytesIO(), 0
    file.write(b"\xef\xbb\xbf" + _line(_HEADER))
    async for entry, text in rolls:
        result, *details = plain(text).splitlines()
        time = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M:%S")
        undone = "yes" if entry.undone else ""
        command = _as_typed(entry.command, commands)
        line = _line((time, entry.user_name, command, entry.visibility or "", undone, result, " | ".join(details)))
        if written == most or file.tell() + len(line) > largest:
            return Spreadsheet(file.getvalue(), written, whole=False)
        file.write(line)
        written += 1
    return Spreadsheet(file.getvalue(), written, whole=True)


def _as_typed(command: str, commands: Collection[str]) -> str:
    """A control's own name means nothing to a person, so it is filed under its family of commands."""
    return command if command in commands else command.partition(" ")[0]


def _line(cells: Sequence[str]) -> bytes:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(_FORMULA.sub(r"\1'", cell) for cell in cells)
    return line.getvalue().encode()
