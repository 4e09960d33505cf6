"""Sets of squares as the bits of one integer, and the shadows that walls and cover cast across them.

A looker's whole view takes one operation for each obstacle, where tracing takes a line for each square.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TypeAlias

MAX_SIDE = 26
ROW = 32
"""A square is `row * ROW + column`. The spare columns stop a step from wrapping round to the next row."""

Bits: TypeAlias = int

WIDE = 64
"""The bits in a row. A shadow reaches 25 columns either way, and what falls off the map must miss the next row."""
_FURTHEST = MAX_SIDE - 1
_CENTRE = _FURTHEST * WIDE + _FURTHEST
"""Each pattern below is drawn round a looker on this bit, and then shifted to where the looker stands."""
_OFFSETS = [(east, south) for south in range(-_FURTHEST, MAX_SIDE) for east in range(-_FURTHEST, MAX_SIDE)]


def place(square: int) -> int:
    """The number of a square's bit."""
    return square + square // ROW * (WIDE - ROW)


def bit(square: int) -> Bits:
    return 1 << square + square // ROW * (WIDE - ROW)


def bits(squares: Iterable[int]) -> Bits:
    found = 0
    for square in squares:
        found |= 1 << square + square // ROW * (WIDE - ROW)
    return found


bits_of = lru_cache(maxsize=1024)(bits)
"""For a frozen set or a tuple that is asked about again and again."""


def has(these: Bits, square: int) -> bool:
    return these >> square + square // ROW * (WIDE - ROW) & 1 == 1


def first(these: Bits) -> int:
    """The lowest square of some."""
    number = (these & -these).bit_length() - 1
    return number - number // WIDE * (WIDE - ROW)


def places(these: Bits) -> list[int]:
    return [number for number, digit in enumerate(reversed(f"{these:b}")) if digit == "1"]


def squares(these: Bits) -> set[int]:
    return {number - number // WIDE * (WIDE - ROW) for number in places(these)}


def crossing(east: int, south: int, row: int) -> Iterator[tuple[int, ...]]:
    """The offsets of what a line meets on its way: one square that it enters, or two whose corner it grazes."""
    across, down = (1 if east > 0 else -1), (row if south > 0 else -row)
    width, height = abs(east), abs(south)
    x = y = at = 0
    while x < width or y < height:
        if at:
            yield (at,)
        # Below zero, the line leaves this square by its side first. Above zero, by its top or bottom.
        first = (2 * x + 1) * height - (2 * y + 1) * width
        if first == 0:
            yield min(at + across, at + down), max(at + across, at + down)
        if first <= 0:
            x, at = x + 1, at + across
        if first >= 0:
            y, at = y + 1, at + down


def _cast() -> tuple[dict[int, Bits], dict[tuple[int, ...], Bits]]:
    behind: dict[tuple[int, ...], Bits] = defaultdict(int)
    for east, south in _OFFSETS:
        end = 1 << _CENTRE + east + south * WIDE
        for obstacle in crossing(east, south, WIDE):
            behind[obstacle] |= end
    singles = {obstacle[0]: shadow for obstacle, shadow in behind.items() if len(obstacle) == 1}
    return singles, {obstacle: shadow for obstacle, shadow in behind.items() if len(obstacle) == 2}


_BEHIND_A_SQUARE, _BEHIND_A_CORNER = _cast()


def corners(opaque: Bits) -> list[tuple[int, int]]:
    """The places of each two opaque squares that touch at a corner, where a line could otherwise slip between."""
    found = []
    for across in (-1, 1):
        apart = WIDE + across
        found += [(upper, upper + apart) for upper in places(opaque & opaque >> apart)]
    return found


def shadow(start: int, singles: Iterable[int], pairs: Iterable[tuple[int, int]] = ()) -> Bits:
    """The squares whose line from `start` passes through an obstacle or between a pair, each given by its place."""
    at, cast = place(start), 0
    for obstacle in singles:
        cast |= _BEHIND_A_SQUARE.get(obstacle - at, 0)
    for one, other in pairs:
        cast |= _BEHIND_A_CORNER.get((one - at, other - at), 0)
    return cast << at >> _CENTRE


def near_sight(start: int, radius: int, opaque: Bits) -> Bits:
    """The squares within the radius that have an unblocked line. Only the obstacles that near are looked at."""
    nearby = opaque << _CENTRE >> place(start) & _box(radius)
    return _near_sight(radius, nearby) << place(start) >> _CENTRE


@lru_cache(maxsize=4096)
def _near_sight(radius: int, nearby: Bits) -> Bits:
    seen = _box(radius)
    for obstacle, behind in _within(radius):
        if nearby & obstacle == obstacle:
            seen &= ~behind
    return seen


@cache
def _within(radius: int) -> list[tuple[Bits, Bits]]:
    """Each obstacle that could hide something within the radius, and its shadow."""
    every: dict[tuple[int, ...], Bits] = {(offset,): behind for offset, behind in _BEHIND_A_SQUARE.items()}
    every.update(_BEHIND_A_CORNER)
    near = {obstacle: behind for obstacle, behind in every.items() if behind & _box(radius)}
    return [(sum(1 << _CENTRE + offset for offset in obstacle), behind) for obstacle, behind in near.items()]


def around(start: int, radius: int) -> Bits:
    return _box(radius) << place(start) >> _CENTRE


def in_front(start: int, step: tuple[int, int]) -> Bits:
    """The squares on or before the flank line of one who faces that way."""
    return _half(step) << place(start) >> _CENTRE


@cache
def _box(radius: int) -> Bits:
    near = range(-radius, radius + 1)
    return sum(1 << _CENTRE + east + south * WIDE for east in near for south in near)


@cache
def _half(step: tuple[int, int]) -> Bits:
    ahead = ((east, south) for east, south in _OFFSETS if east * step[0] + south * step[1] >= 0)
    return sum(1 << _CENTRE + east + south * WIDE for east, south in ahead)


class Obstacles:
    """What blocks or hinders lines. Lights play no part, so all that is found here holds while they move."""

    def __init__(self, floor: frozenset[int], shut: frozenset[int], cover: frozenset[int]) -> None:
        self.floor, self._cover = bits_of(floor), bits_of(cover)
        # No line leaves the rectangle that holds the floor.
        columns = max((square % ROW for square in floor), default=0) + 1
        rectangle = sum(((1 << columns) - 1) << row * WIDE for row in range(max(floor, default=0) // ROW + 1))
        self.opaque = rectangle & ~self.floor | bits(shut)
        self._walls, self._corners, self._covers = places(self.opaque), corners(self.opaque), places(self._cover)
        self._sights: dict[int, Bits] = {}
        self._past_no_cover: dict[int, Bits] = {}

    def sight(self, start: int) -> Bits:
        if start not in self._sights:
            self._sights[start] = ~shadow(start, self._walls, self._corners)
        return self._sights[start]

    def past_no_cover(self, start: int) -> Bits:
        if start not in self._past_no_cover:
            self._past_no_cover[start] = self.sight(start) & ~(self._cover | shadow(start, self._covers))
        return self._past_no_cover[start]


obstacles = lru_cache(maxsize=32)(Obstacles)
