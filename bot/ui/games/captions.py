"""Which moments of a game a replay shows, and what is written under each."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.core.text import counted, plain
from bot.ui.drawing import wrapped
from bot.ui.games.rewind import Moment

WIDTH, TYPE_SIZE, ROWS = 680, 26, 4
"""Of a caption."""

_MOST_PAGES = 4
_MOST_FRAMES = 160
_GLANCE, _FOR_A_LETTER, _LONGEST = 900, 16, 3_500
"""Milliseconds."""
_HELD = 6_000


class Scene(NamedTuple):
    """One board, and the captions that follow one another under it."""

    moment: Moment
    pages: list[list[str]]
    is_ending: bool = False

    def milliseconds(self, page: Sequence[str]) -> int:
        if self.is_ending:
            return _HELD
        return min(_LONGEST, _GLANCE + _FOR_A_LETTER * sum(map(len, page)))


def lines_of(told: str, ending: str) -> list[str]:
    """Without the small print, and without the recap, which has a frame of its own."""
    lines = []
    for line in told.splitlines():
        if line.startswith("### ") and ending in line:
            break
        if line.strip() and not line.startswith("-# "):
            lines.append(plain(line))
    return lines


def page_of(lines: Sequence[str]) -> list[str]:
    """As much as one caption holds."""
    return [row for line in lines for row in wrapped(line, WIDTH, TYPE_SIZE, ROWS)][:ROWS]


def scenes(steps: Sequence[Moment], ending: str, most: int) -> list[Scene]:
    """At most so many, evenly spread. Of each run of steps, the one of which most was said is kept."""
    count = min(most, len(steps))
    if not count:
        return []
    edges = [len(steps) * place // count for place in range(count + 1)]
    kept = [max(steps[start:end], key=lambda step: len(step.told)) for start, end in pairwise(edges)]
    most_pages = max(1, min(_MOST_PAGES, _MOST_FRAMES // count))
    return [Scene(step, _pages(lines_of(step.told, ending), most_pages)) for step in kept]


def _pages(lines: Sequence[str], most: int) -> list[list[str]]:
    """A step can hold a whole round. A sentence is never split between pages, and what is left out is counted."""
    pages: list[list[list[str]]] = [[]]
    for line in lines:
        rows = wrapped(line, WIDTH, TYPE_SIZE, ROWS - 1)
        if sum(map(len, pages[-1])) + len(rows) > ROWS:
            if len(pages) == most:
                break
            pages.append([])
        pages[-1].append(rows)
    if sum(map(len, pages)) < len(lines):
        if sum(map(len, pages[-1])) == ROWS:
            pages[-1].pop()
        pages[-1].append([f"… and {counted(len(lines) - sum(map(len, pages)), 'more line')}"])
    return [[row for rows in page for row in rows] for page in pages]
