"""Each die's tally, beside what chance predicts."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import msgspec

from bot.core.fairness import ENOUGH, chance_of_being_as_uneven
from bot.core.text import counted, percent
from data.journal import Entry

_MOST_COLUMNS = 20
_RANGES = 10
_UNUSUAL, _VERY_UNUSUAL = 0.01, 0.0001


def report(rolls: Iterable[Entry]) -> list[str]:
    """A paragraph for each size of die, the most used first."""
    tallies: dict[int, Counter[int]] = defaultdict(Counter)
    for entry in rolls:
        for sides, faces in msgspec.json.decode(entry.faces or "{}", type=dict[int, list[int]]).items():
            tallies[sides].update(faces)
    used = sorted((sides for sides in tallies if sides > 1), key=lambda sides: (-tallies[sides].total(), sides))
    return [_die(sides, tallies[sides]) for sides in used]


def _die(sides: int, faces: Counter[int]) -> str:
    columns = sides if sides <= _MOST_COLUMNS else _RANGES
    ranges = [range(sides * i // columns + 1, sides * (i + 1) // columns + 1) for i in range(columns)]
    tally = [sum(n for face, n in faces.items() if face in span) for span in ranges]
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
