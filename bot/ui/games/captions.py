"""Which moments of a game a replay shows, and what is written under each."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from math import inf
from typing import NamedTuple

from bot.core.text import counted, plain
from bot.ui.drawing import wrapped
from bot.ui.games.rewind import Moment

WIDTH, TYPE_SIZE, ROWS = 680, 26, 4
"""Of a caption."""

_MOST_PAGES = 3
_MOST_FRAMES = 160
_GLANCE, _FOR_A_LETTER, _LONGEST = 700, 12, 3_000
"""Milliseconds."""
_HELD = 6_000
_WORD = re.compile(r"[^\W\d]{2,}")
_WORKING = re.compile(r"\[.*\].* against | against .*\[.*\]")
"""The dice and sums of a roll."""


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
    """At most so many, evenly spread. Of each run of steps, the one with the most unusual line is kept."""
    count = min(most, len(steps))
    if not count:
        return []
    said = [lines_of(step.told, ending) for step in steps]
    dullness = partial(_dullness, Counter(word for lines in said for line in lines for word in _WORD.findall(line)))
    edges = [len(steps) * place // count for place in range(count + 1)]
    kept = [min(range(*run), key=lambda step: min(map(dullness, said[step]))) for run in pairwise(edges)]
    most_pages = max(1, min(_MOST_PAGES, _MOST_FRAMES // count))
    return [Scene(steps[step], _abridged(said[step], most_pages, dullness)) for step in kept]


def _dullness(uses: Counter[str], line: str) -> float:
    """How often the game used the line's rarest word. So "sounds the alarm" outlasts "ends their turn" in any game."""
    if _WORKING.search(line):
        return inf
    return min((uses[word] for word in _WORD.findall(line)), default=inf)


def _abridged(lines: Sequence[str], most_pages: int, dullness: Callable[[str], float]) -> list[list[str]]:
    """A step can hold a whole round. Its dullest lines go until the rest fit, and they are counted."""
    best_first = sorted(range(len(lines)), key=lambda place: dullness(lines[place]))[: most_pages * ROWS]
    kept = {place: wrapped(lines[place], WIDTH, TYPE_SIZE, ROWS - 1) for place in best_first}
    while True:
        sentences = [kept[place] for place in sorted(kept)]
        if left_out := len(lines) - len(kept):
            sentences.append([f"… and {counted(left_out, 'more line')}"])
        if len(pages := _paged(sentences)) <= most_pages:
            return pages
        kept.popitem()


def _paged(sentences: Sequence[list[str]]) -> list[list[str]]:
    """A sentence is never split between pages."""
    pages: list[list[str]] = [[]]
    for rows in sentences:
        if len(pages[-1]) + len(rows) > ROWS:
            pages.append([])
        pages[-1] += rows
    return pages
