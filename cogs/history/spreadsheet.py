"""Rolls as a CSV file."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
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


def write(rolls: Iterable[PastRoll], largest: int) -> tuple[bytes, int]:
    """The file, and how many rolls fitted into it. A byte-order mark tells spreadsheets that it is UTF-8."""
    lines = [b"\xef\xbb\xbf" + _line(_HEADER)]
    room = largest - len(lines[0])
    for entry, text in rolls:
        result, *details = plain(text).splitlines()
        time = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M:%S")
        undone = "yes" if entry.undone else ""
        line = _line(
            (time, entry.user_name, entry.command, entry.visibility or "", undone, result, " | ".join(details))
        )
        if (room := room - len(line)) < 0:
            break
        lines.append(line)
    return b"".join(lines), len(lines) - 1


def _line(cells: Sequence[str]) -> bytes:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(_FORMULA.sub(r"\1'", cell) for cell in cells)
    return line.getvalue().encode()
