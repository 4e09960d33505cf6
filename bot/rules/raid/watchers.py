"""What some sentries watch between them: now, and once doors on an intruder's way have been opened."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from bot.rules.raid import geometry, shadows
from bot.rules.raid.geometry import LIGHT_RADIUS, Facing, Ground
from bot.rules.raid.shadows import Bits

_Needs: TypeAlias = list[frozenset[int]]
"""What unblocks a line: one door from each set."""


@dataclass(frozen=True, eq=False)
class Watchers:
    ground: Ground
    lookers: tuple[tuple[int, Facing], ...]

    @cached_property
    def squares(self) -> Bits:
        watched = 0
        for start, facing in self.lookers:
            watched |= self.ground.watch(start, facing)
        return watched

    @cached_property
    def _with_every_door_open(self) -> list[tuple[int, Bits]]:
        ground = self.ground.with_doors_open
        return [(start, ground.watch(start, facing)) for start, facing in self.lookers]

    @cached_property
    def _ways(self) -> dict[int, dict[int, list[_Needs]]]:
        return {}

    def see(self, square: int, opened: frozenset[int] = frozenset()) -> bool:
        """Opening a door only adds to what is seen, so lines are followed just where a door could matter."""
        is_watched = shadows.has(self.squares, square)
        if is_watched or not opened:
            return is_watched
        if square not in self._ways:
            self._ways[square] = self._ways_to_be_seen(square)
        ways = self._ways[square]
        for door in opened:
            for needs in ways.get(door, ()):
                if not any(map(opened.isdisjoint, needs)):
                    return True
        return False

    def _ways_to_be_seen(self, square: int) -> dict[int, list[_Needs]]:
        """Each way is filed under the doors of its first set, since one of those must be open."""
        ways: dict[int, list[_Needs]] = {}
        place, lighting = shadows.place(square), None
        for start, watched in self._with_every_door_open:
            if not watched >> place & 1 or (line := self.ground.doors_across(start, square)) is None:
                continue
            lighting = self._lighting(square) if lighting is None else lighting
            for light in [[]] if geometry.distance(start, square) <= 1 else lighting:
                needs = line + light
                for door in needs[0]:
                    ways.setdefault(door, []).append(needs)
        return ways

    def _lighting(self, square: int) -> list[_Needs]:
        """What each light would need to reach the square."""
        if square not in self.ground.unlit:
            return [[]]
        near = (light for light in self.ground.lights if geometry.distance(light, square) <= LIGHT_RADIUS)
        lines = (self.ground.doors_across(light, square) for light in near)
        return [line for line in lines if line is not None]
