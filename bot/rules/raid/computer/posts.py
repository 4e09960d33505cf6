"""How much of a nuisance a sentry would be at each post, and the best that a shove can do with it."""

from functools import lru_cache
from typing import NamedTuple

from bot.rules.raid import shadows
from bot.rules.raid.geometry import LIGHT_RADIUS, Facing, Ground
from bot.rules.raid.shadows import Bits

USUAL_WALK = 2
"""A sentry's speed is the GM's secret, so the crew reckons on half the ordinary one."""
_LONG_HAUL = 5
"""A sentry that one shove cannot get out of the way is started toward a post as far off as this."""
_IN_THE_WAY = 20
"""What it costs for a sentry to block one of the crew's next steps. Lesser nuisances cost less."""
_HOPELESS = 10_000
_FACINGS = tuple(Facing)
_SHOVES_KEPT = 512


class Stakes(NamedTuple):
    """The squares that the crew wants unwatched."""

    decoys: Bits
    soon: Bits
    later: Bits


class Post(NamedTuple):
    watched: Bits
    blocked: Bits
    """What it would keep the crew off once they had opened the doors."""
    threatened: Bits
    """What it would watch if it won its next check and walked on."""

    def cost(self, wanted: Stakes) -> int:
        if self.watched & wanted.decoys:
            return _HOPELESS
        return (
            _IN_THE_WAY * (self.blocked & wanted.soon).bit_count()
            + 6 * (self.threatened & wanted.decoys).bit_count()
            + 2 * (self.blocked & wanted.later).bit_count()
            + (self.threatened & wanted.soon).bit_count()
        )


class Shove(NamedTuple):
    path: list[int]
    facings: list[Facing]
    """Those that see no decoy along the path. With no path, the best where it stands."""


class Posts:
    """For a sentry with a light, or for one without, in a zone at one moment."""

    def __init__(self, ground: Ground, light: bool) -> None:
        self._ground, self._light = ground, light
        self._posts: dict[tuple[int, Facing], Post] = {}
        self._shoves: dict[tuple[int, int, frozenset[int], Stakes], Shove] = {}

    def at(self, square: int, facing: Facing) -> Post:
        if (square, facing) not in self._posts:
            ground = self._ground
            blocked = self._watch(ground.with_doors_open, square, facing) | shadows.bit(square)
            watched = self._watch(ground, square, facing)
            self._posts[square, facing] = Post(watched, blocked, watched | self._walking_on(square, facing))
        return self._posts[square, facing]

    def best_shove(self, start: int, reach: int, figures: frozenset[int], wanted: Stakes) -> Shove:
        """It does not depend on how the sentry faces now, so turning it cannot go on for ever."""
        key = (start, reach, figures, wanted)
        if key not in self._shoves:
            if len(self._shoves) >= _SHOVES_KEPT:
                self._shoves.clear()
            self._shoves[key] = self._best_shove(start, reach, figures | self._ground.shut, wanted)
        return self._shoves[key]

    def _best_shove(self, start: int, reach: int, barred: frozenset[int], wanted: Stakes) -> Shove:
        least, path = self._cheapest(start, reach, reach, barred, wanted)
        if reach and least >= _IN_THE_WAY:
            far_cost, far_path = self._cheapest(start, _LONG_HAUL, reach, barred, wanted)
            path = far_path if far_cost < _IN_THE_WAY else path
        if path:
            return Shove(path, self._harmless([start, *path], wanted))
        costs = {facing: self.at(start, facing).cost(wanted) for facing in self._harmless([start], wanted)}
        least = min(costs.values(), default=0)
        return Shove([], [facing for facing, cost in costs.items() if cost == least])

    def _cheapest(
        self, start: int, steps: int, reach: int, barred: frozenset[int], wanted: Stakes
    ) -> tuple[int, list[int]]:
        """The cost of the best post within so many steps, and as much of the way there as is within reach."""
        best: tuple[int, list[int]] = (_HOPELESS, [])
        for square, path in self._ground.paths(start, steps, barred).items():
            cost = min([self.at(square, facing).cost(wanted) for facing in _FACINGS])
            if cost < best[0] and self._harmless([start, *path[:reach]], wanted):
                best = (cost, path[:reach])
            if not best[0]:
                break
        return best

    def _harmless(self, squares: list[int], wanted: Stakes) -> list[Facing]:
        return [way for way in _FACINGS if not any(self.at(at, way).watched & wanted.decoys for at in squares)]

    def _watch(self, ground: Ground, square: int, facing: Facing) -> Bits:
        """A light that it carries goes with it."""
        watched = ground.watch(square, facing)
        if self._light:
            lit = ground.sight(square) & shadows.around(square, LIGHT_RADIUS)
            watched |= lit & shadows.in_front(square, facing.step)
        return watched

    def _walking_on(self, square: int, facing: Facing) -> Bits:
        path, watched = self._ground.straight_on(square, facing, USUAL_WALK), 0
        if not path:
            facing = facing.opposite
            path = [square, *self._ground.straight_on(square, facing, USUAL_WALK)]
        for step in path:
            watched |= self._watch(self._ground, step, facing)
        return watched


posts = lru_cache(maxsize=16)(Posts)
