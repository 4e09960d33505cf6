"""Each die's tally, beside what chance predicts."""

from collections import Counter, defaultdict

import msgspec

from bot.core.fairness import ENOUGH, chance_of_being_as_uneven
from bot.core.text import counted, percent
from data.journal import Entry

MOST_SIZES = 100
_MOST_COLUMNS = 20
_RANGES = 10
_UNUSUAL, _VERY_UNUSUAL = 0.01, 0.0001


class Tally:
    """It counts by range, not by face, so a die of a million sides takes no more room than a d10."""

    def __init__(self) -> None:
        self.rolls = 0
        self._columns: dict[int, Counter[int]] = defaultdict(Counter)

    def add(self, entry: Entry) -> None:
        self.rolls += 1
        for sides, faces in msgspec.json.decode(entry.faces or "{}", type=dict[int, list[int]]).items():
            columns = _columns_of(sides)
            self._columns[sides].update([(face * columns - 1) // sides for face in faces])

    def report(self) -> list[str]:
        """A paragraph for each size of die, the most used first."""
        used = [sides for sides in self._columns if sides > 1]
        used.sort(key=lambda sides: (-self._columns[sides].total(), sides))
        paragraphs = [_die(sides, self._columns[sides]) for sides in used[:MOST_SIZES]]
        if len(used) > MOST_SIZES:
            paragraphs.append(f"Left out: {counted(len(used) - MOST_SIZES, 'less used size')} of die.")
        return paragraphs


def _columns_of(sides: int) -> int:
    return sides if sides <= _MOST_COLUMNS else _RANGES


def _die(sides: int, faces: Counter[int]) -> str:
    columns = _columns_of(sides)
    ranges = [range(sides * i // columns + 1, sides * (i + 1) // columns + 1) for i in range(columns)]
    tally = [faces[column] for column in range(columns)]
    expected = [faces.total() * len(span) / sides for span in ranges]
    names = [str(span[0]) if len(span) == 1 else f"{span[0]}–{span[-1]}" for span in ranges]
    counts = " · ".join(f"{name}: **{seen:,}**" for name, seen in zip(names, tally, strict=True))
    due = f"Chance predicts about {faces.total() / columns:,.1f} of each."
    die = "**d3** (and Fate dice)" if sides == 3 else f"**d{sides}**"
    title = f"{die}, {counted(faces.total(), 'roll')}"
    return f"{title}\n{counts}\n{due} {_verdict(tally, expected)}"


def _verdict(tally: list[int], expected: list[float]) -> str:
    if min(expected) < ENOUGH:
        return f"**Too few to judge:** that takes about {ENOUGH * len(tally)} rolls."
    chance = chance_of_being_as_uneven(tally, expected)
    word = "Very unusual" if chance < _VERY_UNUSUAL else "Unusual" if chance < _UNUSUAL else "Ordinary"
    return f"**{word}:** fair dice are at least this uneven {percent(max(chance, 1e-300))} of the time."
