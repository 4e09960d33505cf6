"""Fitting what happened into a few lines, for the `story` of a teller."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.core.text import listed

_MOST_SENTENCES = 4
_MOST_NAMES = 6


class Beat(NamedTuple):
    """One sentence of a story. Those of one topic can share a line."""

    topic: str
    text: str


def condensed(beats: Iterable[Beat], most: int) -> list[str]:
    """A line for each beat, in order. While there are too many, those of one topic are joined, neighbours first."""
    lines = [[beat] for beat in dict.fromkeys(beats)]
    place = 1
    while len(lines) > most and place < len(lines):
        if lines[place - 1][0].topic == lines[place][0].topic:
            lines[place - 1] += lines.pop(place)
        else:
            place += 1
    for topic, _ in Counter(line[0].topic for line in lines).most_common():
        if len(lines) <= most:
            break
        first = next(line for line in lines if line[0].topic == topic)
        first[:] = [beat for line in lines if line[0].topic == topic for beat in line]
        lines = [line for line in lines if line is first or line[0].topic != topic]
    return [_joined(line) for line in lines]


def _joined(beats: Sequence[Beat]) -> str:
    text = " ".join(beat.text for beat in beats[:_MOST_SENTENCES])
    more = len(beats) - _MOST_SENTENCES
    return f"{text} (And {more:,} more like that.)" if more > 0 else text


def tries(attempts: Iterable[tuple[str, str, bool]]) -> list[str]:
    """Lines for attempts, each given as what it was at, its sentence, and whether it worked.

    Failures that lead straight to another try at the same thing are only counted.
    """
    lines: list[str] = []
    failing, count = None, 1
    for aim, sentence, worked in attempts:
        count = count + 1 if aim == failing else 1
        if count > 1:
            lines[-1] = f"{sentence} That was try {count}."
        else:
            lines.append(sentence)
        failing = None if worked else aim
    return lines


def a_few(names: Iterable[str]) -> str:
    """`a, b and c`, each once, or the first few and a count."""
    some = list(dict.fromkeys(names))
    if len(some) > _MOST_NAMES:
        some[_MOST_NAMES - 1 :] = [f"{len(some) - _MOST_NAMES + 1:,} more"]
    return listed(some)
