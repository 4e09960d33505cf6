"""What some sentries watch between them: now, and once doors on an intruder's way have been opened."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.rules.raid import geometry, shadows
from bot.rules.raid.geometry import LIGHT_RADIUS, ROW, Facing, Ground
from bot.rules.raid.shadows import Bits

_ACROSS = range(-LIGHT_RADIUS, LIGHT_RADIUS + 1)
_WITHIN_A_LIGHTS_REACH = [east + south * ROW for east in _ACROSS for south in _ACROSS]


class _Doorway(NamedTuple):
    """The squares that opening one door could help to show."""

    to_anyone: Bits
    to_each: list[tuple[int, Bits]]
    """By the square of each sentry that it could show any to."""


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
    def _doorways(self) -> dict[int, _Doorway]:
        return {}

    def see(self, square: int, opened: frozenset[int] = frozenset()) -> bool:
        """Opening a door only adds to what is seen, so lines are followed just where a door could matter."""
        bit = shadows.bit(square)
        if self.squares & bit:
            return True
        for door in opened:
            to_anyone, to_each = self._doorways.get(door) or self._doorway(door)
            if to_anyone & bit:
                for start, shown in to_each:
                    if shown & bit and self._sees(start, square, opened):
                        return True
        return False

    def _doorway(self, door: int) -> _Doorway:
        """A door may unblock a sentry's line, or let a light reach a square that the sentry has a line to."""
        in_its_light = 0
        for light in self._lights_near(door):
            in_its_light |= shadows.past(light, door) & shadows.around(light, LIGHT_RADIUS) & self.ground.shade
        to_anyone, to_each = 0, []
        for start, watched in self._with_every_door_open:
            if shown := watched & (shadows.past(start, door) | in_its_light & self.ground.sight(start)):
                to_anyone |= shown
                to_each.append((start, shown))
        self._doorways[door] = _Doorway(to_anyone, to_each)
        return self._doorways[door]

    def _sees(self, start: int, square: int, opened: frozenset[int]) -> bool:
        """For a square that would be watched from there if every door were open."""
        if not self.ground.is_unblocked_by(opened, start, square):
            return False
        if geometry.distance(start, square) <= 1 or square not in self.ground.unlit:
            return True
        return any(self.ground.is_unblocked_by(opened, light, square) for light in self._lights_near(square))

    def _lights_near(self, square: int) -> frozenset[int]:
        return self.ground.lights.intersection([square + offset for offset in _WITHIN_A_LIGHTS_REACH])
