"""Squares, lines and paths. It knows nothing of figures."""

import heapq
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from functools import cache, cached_property, reduce
from operator import or_
from typing import NamedTuple

from bot.rules.raid import distances, shadows
from bot.rules.raid.shadows import MAX_SIDE as MAX_SIDE
from bot.rules.raid.shadows import ROW as ROW
from bot.rules.raid.shadows import Bits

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

    @property
    def opposite(self) -> "Facing":
        return Facing((self + 4) % 8)

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")


_STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Line(Enum):
    CLEAR = auto()
    PENALTY = auto()
    BLOCKED = auto()


class Way(NamedTuple):
    path: list[int]
    risk: int


def name(square: int) -> str:
    return f"{chr(ord('A') + square % ROW)}{square // ROW + 1}"


def named(text: str) -> int | None:
    match = re.match(r"\s*([a-z])\s*([1-9][0-9]?)\b", text.lower())
    return (int(match[2]) - 1) * ROW + ord(match[1]) - ord("a") if match else None


def gap(start: int, end: int) -> tuple[int, int]:
    return end % ROW - start % ROW, end // ROW - start // ROW


def distance(start: int, end: int) -> int:
    return max(abs(end % ROW - start % ROW), abs(end // ROW - start // ROW))


def ahead(start: int, facing: Facing, end: int) -> int:
    """Below zero is behind the flank line. A square on that line is in front."""
    east, south = gap(start, end)
    return east * _STEPS[facing][0] + south * _STEPS[facing][1]


def toward(start: int, end: int) -> Facing:
    return _heading(*gap(start, end))


@cache
def _heading(east: int, south: int) -> Facing:
    return max(Facing, key=lambda f: (east * f.step[0] + south * f.step[1]) / (1.414 if all(f.step) else 1))


@cache
def _crossing(east: int, south: int) -> tuple[tuple[int, ...], ...]:
    return tuple(shadows.crossing(east, south, ROW))


@dataclass(frozen=True)
class Ground:
    """A zone at one moment. What can be seen from a square is worked out once, for every square at a time."""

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
        return frozenset(shadows.squares(self._unlit))

    @cached_property
    def shade(self) -> Bits:
        """The squares that no line to is clear: the unlit, and cover."""
        return self._unlit | shadows.bits_of(self.cover)

    @cached_property
    def with_doors_open(self) -> "Ground":
        return replace(self, shut=frozenset())

    @cached_property
    def walkways(self) -> distances.Walkways:
        return distances.walkways(self.floor, self.shut)

    @cached_property
    def _obstacles(self) -> shadows.Obstacles:
        return shadows.obstacles(self.floor, self.shut, self.cover)

    @cached_property
    def _unlit(self) -> Bits:
        unlit = shadows.bits_of(self.dark)
        for light in self.lights:
            if unlit & shadows.around(light, LIGHT_RADIUS):
                unlit &= ~shadows.near_sight(light, LIGHT_RADIUS, self._obstacles.opaque)
        return unlit

    @cached_property
    def _steps(self) -> dict[int, list[int]]:
        return {}

    @cached_property
    def _watches(self) -> dict[tuple[int, Facing], Bits]:
        return {}

    @cached_property
    def _glimpses(self) -> dict[int, Bits]:
        return {}

    def sight(self, start: int) -> Bits:
        """Where lines are unblocked. Ruling: one that grazes a corner is blocked only if both squares there are."""
        return self._obstacles.sight(start)

    def _clear(self, start: int) -> Bits:
        """For one who looks every way. Ruling: cover on the far square counts as crossed."""
        return self._obstacles.past_no_cover(start) & ~self._unlit

    def blocked(self, start: int, end: int) -> bool:
        return not shadows.has(self.sight(start), end)

    def line(self, start: int, facing: Facing | None, end: int) -> Line:
        if self.blocked(start, end):
            return Line.BLOCKED
        behind = facing is not None and ahead(start, facing, end) < 0
        return Line.CLEAR if shadows.has(self._clear(start), end) and not behind else Line.PENALTY

    def in_reach(self, start: int, end: int) -> bool:
        east, south = gap(start, end)
        if abs(east) > 1 or abs(south) > 1:
            return False
        return not (east and south) or start + east in self.open or end - east in self.open

    def watch(self, start: int, facing: Facing) -> Bits:
        """Where a decoy would be lost to one who stands there."""
        if (start, facing) not in self._watches:
            within_reach = self.sight(start) & shadows.around(start, 1)
            in_front = shadows.in_front(start, facing.step) & self._obstacles.floor
            self._watches[start, facing] = (within_reach | self._clear(start)) & in_front
        return self._watches[start, facing]

    def watches(self, start: int, facing: Facing, end: int) -> bool:
        return shadows.has(self.watch(start, facing), end)

    def watched_by(self, lookers: Iterable[tuple[int, Facing]]) -> set[int]:
        watched = 0
        for start, facing in lookers:
            watched |= self.watch(start, facing)
        return shadows.squares(watched & ~self._obstacles.opaque)

    def glimpsed_from(self, spots: Iterable[int]) -> Bits:
        """All that has an unblocked line from one of these squares, or from an open square next to one."""
        seen, glimpses = 0, self._glimpses
        for spot in spots:
            if spot not in glimpses:
                around = (spot, *(spot + facing.offset for facing in Facing))
                eyes = [eye for eye in around if eye in self.open and self.in_reach(spot, eye)]
                glimpses[spot] = reduce(or_, map(self.sight, eyes), 0) & self._obstacles.floor
            seen |= glimpses[spot]
        return seen

    def is_unblocked_by(self, opened: frozenset[int], start: int, end: int) -> bool:
        """Whether the line would be, with those doors open too."""
        clear = self.open
        for obstacle in _crossing(*gap(start, end)):
            one, other = start + obstacle[0], start + obstacle[-1]
            if one not in clear and one not in opened and other not in clear and other not in opened:
                return False
        return True

    def steps(self, start: int) -> Iterator[int]:
        """The squares one step away, shut doors included. No step cuts the corner of a wall or a shut door."""
        if start not in self._steps:
            self._steps[start] = [
                start + east + south * ROW
                for east, south in _STEPS
                if start + east + south * ROW in self.floor
                and (not (east and south) or (start + east in self.open and start + south * ROW in self.open))
            ]
        return iter(self._steps[start])

    def straight_on(self, start: int, facing: Facing, most: int, barred: Collection[int] = ()) -> list[int]:
        """The steps that can be taken along a facing, opening no door."""
        path = [start]
        while len(path) <= most:
            onward = path[-1] + facing.offset
            if onward not in self.steps(path[-1]) or onward not in self.open or onward in barred:
                break
            path.append(onward)
        return path[1:]

    def paths(
        self,
        start: int,
        movement: int,
        barred: Collection[int] = (),
        stops: Collection[int] = (),
        risk: Callable[[list[int]], int] = lambda _: 0,
    ) -> dict[int, list[int]]:
        return {square: way.path for square, way in self.ways(start, movement, barred, stops, risk).items()}

    def ways(
        self,
        start: int,
        movement: int,
        barred: Collection[int],
        stops: Collection[int],
        risk: Callable[[list[int]], int],
        goal: int | None = None,
        risky: Collection[int] = (),
    ) -> dict[int, Way]:
        """The least risky way to each square within the movement, and then the shortest. A shut door costs one more.

        `risk` is given a path, and gives the risk of its last step, which is at least 1 on a `risky` square. With a
        goal, only the way to that is sure to be found, and it is the same way.
        """
        found: dict[int, Way] = {}
        cheapest: dict[int, int] = {}
        queued: dict[int, tuple[int, int, int, list[int]]] = {}
        frontier: list[tuple[int, int, int, list[int]]] = [(0, 0, start, [])]
        shut, too_dear = self.shut, movement + 1
        while frontier:
            danger, cost, here, path = heapq.heappop(frontier)
            if cheapest.get(here, too_dear) <= cost:
                continue
            cheapest[here] = cost
            if here not in found:
                found[here] = Way(path, danger)
            if here == goal:
                break
            if cost == movement or (path and here in stops):
                continue
            for there in self.steps(here):
                dearer = cost + (2 if there in shut else 1)
                # A way that has been found already is no riskier than this one, so this must be shorter to matter.
                if dearer >= cheapest.get(there, too_dear) or there in barred:
                    continue
                if goal is not None and dearer + distance(there, goal) > movement:
                    continue
                longer, rival = [*path, there], queued.get(there)
                # The risk is the costly part, and need not be found for a way that would lose even with the least.
                least = danger + (there in risky)
                if rival and rival[1] <= dearer and rival < (least, dearer, there, longer):
                    continue
                queued[there] = (danger + risk(longer), dearer, there, longer)
                heapq.heappush(frontier, queued[there])
        return found
