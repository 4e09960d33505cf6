"""Squares, lines and paths. It knows nothing of figures."""

import heapq
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cache, cached_property

MAX_SIDE = 26
ROW = 32
"""A square is `row * ROW + column`. The spare columns stop a step from wrapping round to the next row."""
LIGHT_RADIUS = 2


class Facing(IntEnum):
    NORTH = 0
    NORTH_EAST = 1
    EAST = 2
    SOUTH_EAST = 3
    SOUTH = 4
    SOUTH_WEST = 5
    WEST = 6
    NORTH_WEST = 7

    @property
    def step(self) -> tuple[int, int]:
        return _STEPS[self]

    @property
    def offset(self) -> int:
        return _STEPS[self][0] + _STEPS[self][1] * ROW

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")


_STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Line(Enum):
    CLEAR = auto()
    PENALTY = auto()
    BLOCKED = auto()


def name(square: int) -> str:
    return f"{chr(ord('A') + square % ROW)}{square // ROW + 1}"


def named(text: str) -> int | None:
    match = re.match(r"\s*([a-z])\s*([1-9][0-9]?)\b", text.lower())
    return (int(match[2]) - 1) * ROW + ord(match[1]) - ord("a") if match else None


def gap(start: int, end: int) -> tuple[int, int]:
    return end % ROW - start % ROW, end // ROW - start // ROW


def distance(start: int, end: int) -> int:
    return max(map(abs, gap(start, end)))


def ahead(start: int, facing: Facing, end: int) -> int:
    """Below zero is behind the flank line. A square on that line is in front."""
    east, south = gap(start, end)
    return east * _STEPS[facing][0] + south * _STEPS[facing][1]


def toward(start: int, end: int) -> Facing:
    east, south = gap(start, end)
    return max(Facing, key=lambda f: (east * f.step[0] + south * f.step[1]) / (1.414 if all(f.step) else 1))


@cache
def _crossing(east: int, south: int) -> tuple[tuple[int, ...], tuple[tuple[int, int], ...]]:
    """The offsets of the squares that a line passes through, and of the pairs whose shared corner it grazes."""
    across, down = (1 if east > 0 else -1), (ROW if south > 0 else -ROW)
    x = y = at = 0
    through, grazed = [], []
    while (x, y) != (abs(east), abs(south)):
        # Below zero, the line leaves this square by its side first. Above zero, by its top or bottom.
        first = (2 * x + 1) * abs(south) - (2 * y + 1) * abs(east)
        if first == 0:
            grazed.append((at + across, at + down))
        if first <= 0:
            x, at = x + 1, at + across
        if first >= 0:
            y, at = y + 1, at + down
        through.append(at)
    return tuple(through[:-1]), tuple(grazed)


@dataclass(frozen=True)
class Ground:
    """A zone at one moment."""

    floor: frozenset[int]
    """Every square that is not a wall, doorways included."""
    shut: frozenset[int] = frozenset()
    cover: frozenset[int] = frozenset()
    dark: frozenset[int] = frozenset()
    lights: frozenset[int] = frozenset()

    @cached_property
    def open(self) -> frozenset[int]:
        return self.floor - self.shut

    @cached_property
    def unlit(self) -> frozenset[int]:
        near = range(-LIGHT_RADIUS, LIGHT_RADIUS + 1)
        around = ((light, light + x + y * ROW) for light in self.lights for x in near for y in near)
        return self.dark - {
            square for light, square in around if square in self.dark and not self.blocked(light, square)
        }

    def blocked(self, start: int, end: int) -> bool:
        """Ruling: a line that grazes a corner is blocked only if both squares there are."""
        through, grazed = _crossing(*gap(start, end))
        clear = self.open
        for offset in through:
            if start + offset not in clear:
                return True
        return any(start + one not in clear and start + other not in clear for one, other in grazed)

    def line(self, start: int, facing: Facing | None, end: int) -> Line:
        """Ruling: cover on the far square counts as crossed."""
        if self.blocked(start, end):
            return Line.BLOCKED
        behind = facing is not None and ahead(start, facing, end) < 0
        covered = end in self.cover or any(start + offset in self.cover for offset in _crossing(*gap(start, end))[0])
        return Line.PENALTY if behind or covered or end in self.unlit else Line.CLEAR

    def in_reach(self, start: int, end: int) -> bool:
        return distance(start, end) <= 1 and not self.blocked(start, end)

    def watches(self, start: int, facing: Facing, end: int) -> bool:
        """Whether a decoy there would be lost."""
        return ahead(start, facing, end) >= 0 and (
            self.in_reach(start, end) or self.line(start, facing, end) is Line.CLEAR
        )

    def watched_by(self, lookers: Iterable[tuple[int, Facing]]) -> set[int]:
        found: set[int] = set()
        for start, facing in lookers:
            found |= {square for square in self.open - found if self.watches(start, facing, square)}
        return found

    def steps(self, start: int) -> Iterator[int]:
        """The squares one step away, shut doors included. No step cuts the corner of a wall or a shut door."""
        for east, south in _STEPS:
            end = start + east + south * ROW
            if end in self.floor and (not (east and south) or {start + east, start + south * ROW} <= self.open):
                yield end

    def paths(
        self,
        start: int,
        movement: int,
        barred: Collection[int] = (),
        stops: Collection[int] = (),
        risk: Callable[[list[int]], int] = lambda _: 0,
    ) -> dict[int, list[int]]:
        """The least risky way to each square within the movement, and then the shortest. A shut door costs one more.

        `risk` is given a path, and gives the risk of its last step.
        """
        found: dict[int, list[int]] = {}
        cheapest: dict[int, int] = {}
        frontier: list[tuple[int, int, int, list[int]]] = [(0, 0, start, [])]
        while frontier:
            danger, cost, here, path = heapq.heappop(frontier)
            if cheapest.get(here, movement + 1) <= cost:
                continue
            cheapest[here] = cost
            found.setdefault(here, path)
            if path and here in stops:
                continue
            for there in self.steps(here):
                dearer = cost + (2 if there in self.shut else 1)
                if there not in barred and dearer <= movement:
                    longer = [*path, there]
                    heapq.heappush(frontier, (danger + risk(longer), dearer, there, longer))
        return found
