"""Sets of squares as the bits of one integer, and the shadows that walls and cover cast across them.

A looker's whole view takes one operation for each row of obstacles, where tracing takes a line for each square.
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


def _rows(obstacles: Bits) -> list[int]:
    return [obstacles >> row * WIDE & (1 << MAX_SIDE) - 1 for row in range(MAX_SIDE)]


def _shadow(start: int, rows: list[tuple[int, int, int]]) -> Bits:
    """The squares whose line from `start` meets an obstacle. Each row is given as `_row_shadow` takes it."""
    y, x = divmod(start, ROW)
    cast = 0
    for row, obstacles, beneath in rows:
        cast |= _row_shadow(row - y, x, obstacles, beneath)
    return cast << place(start) >> _CENTRE


@lru_cache(maxsize=8192)
def _row_shadow(south: int, looker: int, obstacles: int, beneath: int) -> Bits:
    """Of one row, for a looker in that column. It is kept, since a door that opens changes only two rows.

    No line slips between an obstacle and one of those `beneath` that it touches at a corner.
    """
    cast, origin = 0, south * WIDE - looker
    for column in _columns(obstacles):
        cast |= _BEHIND_A_SQUARE.get(origin + column, 0)
    for across, touching in ((-1, obstacles & beneath << 1), (1, obstacles & beneath >> 1)):
        for column in _columns(touching):
            cast |= _BEHIND_A_CORNER.get((origin + column, origin + column + WIDE + across), 0)
    return cast


_columns = lru_cache(maxsize=512)(places)


def past(start: int, square: int) -> Bits:
    """The squares whose line from `start` passes through this one, or grazes a corner of it."""
    at = place(start)
    return _past(place(square) - at) << at >> _CENTRE


@cache
def _past(offset: int) -> Bits:
    cast = _BEHIND_A_SQUARE.get(offset, 0)
    for apart in (WIDE - 1, WIDE + 1):
        cast |= _BEHIND_A_CORNER.get((offset, offset + apart), 0) | _BEHIND_A_CORNER.get((offset - apart, offset), 0)
    return cast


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


@lru_cache(maxsize=32)
def _rectangle(floor: frozenset[int]) -> Bits:
    """The one that holds the floor, which no line leaves."""
    columns = max((square % ROW for square in floor), default=0) + 1
    return sum(((1 << columns) - 1) << row * WIDE for row in range(max(floor, default=0) // ROW + 1))


class Obstacles:
    """What blocks or hinders lines. Lights play no part, so all that is found here holds while they move."""

    def __init__(self, floor: frozenset[int], shut: frozenset[int], cover: frozenset[int]) -> None:
        self.floor, self._cover = bits_of(floor), bits_of(cover)
        self.opaque = _rectangle(floor) & ~self.floor | bits(shut)
        walls = [*_rows(self.opaque), 0]
        self._walls = [(row, these, walls[row + 1]) for row, these in enumerate(walls) if these]
        self._covers = [(row, these, 0) for row, these in enumerate(_rows(self._cover)) if these]
        self._sights: dict[int, Bits] = {}
        self._past_no_cover: dict[int, Bits] = {}

    def sight(self, start: int) -> Bits:
        if start not in self._sights:
            self._sights[start] = ~_shadow(start, self._walls)
        return self._sights[start]

    def past_no_cover(self, start: int) -> Bits:
        if start not in self._past_no_cover:
            self._past_no_cover[start] = self.sight(start) & ~(self._cover | _shadow(start, self._covers))
        return self._past_no_cover[start]


obstacles = lru_cache(maxsize=32)(Obstacles)
