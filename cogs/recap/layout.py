"""A story laid out: for a card, and as a Markdown file."""

import re
from collections.abc import Iterator, Sequence

from bot.core.text import escape
from cogs.recap.chapters import Line

_PAGE = 3_000
"""Characters, which leaves room for a card's heading and its small print."""
_MOST_LINES = 30
# Escapes and code spans stay as they are. The rest is live in a file, though not in Discord.
_LIVE_IN_A_FILE = re.compile(r"(\\.|`[^`]*`)|[<&$@]|(?<=www)\.", re.IGNORECASE)


def pages(lines: Sequence[Line]) -> list[Sequence[Line]]:
    found, start, length = [], 0, 0
    for place, line in enumerate(lines):
        new_job = place == start or line.job != lines[place - 1].job
        size = len(line.text) + 30 + (len(line.job) if new_job else 0)
        if place > start and (length + size > _PAGE or place - start == _MOST_LINES):
            found.append(lines[start:place])
            start, length = place, len(line.job)
        length += size
    return [*found, lines[start:]]


def last_page(lines: Sequence[Line]) -> Sequence[Line]:
    """As many of the latest lines as fit one message."""
    return pages(lines[::-1])[0][::-1]


def laid_out(lines: Sequence[Line], *, days: bool = True, jobs: bool = True) -> Iterator[str]:
    """A job's lines are a list under its name. Either kind of heading can be left to the card's own."""
    for before, line in zip([None, *lines], lines, strict=False):
        new_day = before is None or before.day != line.day
        if days and new_day:
            yield f"**Day {line.day}**"
        under_a_job = jobs and line.job
        if under_a_job and (before is None or new_day or before.job != line.job):
            yield f"- {line.job}:"
        yield f"  - {line.text}" if under_a_job else f"- {line.text}"


def markdown(campaign: str, preface: str, lines: Sequence[Line]) -> bytes:
    parts = [f"# The chronicle of {escape(campaign)}".replace(" #", " \\#"), "", preface]
    for text in laid_out(lines):
        parts += ["", f"## {text.strip('*')}", ""] if text.startswith("**") else [text]
    safe = (_LIVE_IN_A_FILE.sub(lambda match: match[1] or f"\\{match[0]}", part) for part in parts)
    return "\n".join([*safe, ""]).encode()
