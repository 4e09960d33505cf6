"""The ways that a figure can go, from only what its side knows."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from bot.rules.raid.game import Game
from bot.rules.raid.terms import Skill
from bot.rules.raid.watchers import Watchers


class _Walker(NamedTuple):
    """All that one decoy's paths depend on, so that the search that offers a move also checks it and makes it."""

    watch: Watchers
    start: int
    movement: int
    barred: frozenset[int]
    is_intruder: bool = False
    other_decoys: tuple[int, ...] = ()
    ways_out: tuple[int, ...] = ()
    traps: frozenset[int] = frozenset()

    def is_seen(self, path: list[int]) -> bool:
        """At its last step. A door on the way stays open, and may show either decoy."""
        shut, watched = self.watch.ground.shut, self.watch.see
        there, opened = path[-1], shut.intersection(path)
        if there not in shut:
            return watched(there, opened)
        here = path[-2] if len(path) > 1 else self.start
        return any(watched(square, opened) for square in (there, here, *self.other_decoys))

    def risk(self, path: list[int]) -> int:
        return int(self.is_seen(path)) + int(path[-1] in self.traps)

    def search(self, goal: int | None) -> dict[int, list[int]]:
        ground = self.watch.ground
        if not self.is_intruder:
            return ground.paths(self.start, self.movement, self.barred, goal=goal)
        return ground.paths(self.start, self.movement, self.barred, self.traps.union(self.ways_out), self.risk, goal)


def shove_routes(game: Game, sentry: int) -> dict[int, list[int]]:
    """Ruling: never through a shut door, since the choice would show which are locked."""
    figure = game.play.figures[sentry]
    barred = game.barred(sentry) | set(game.play.shut)
    found = game.ground.paths(figure.spots[0], sum(figure.movement), barred)
    return {square: path for square, path in found.items() if path}


def exposure(game: Game, index: int, spot: int) -> Callable[[list[int]], bool]:
    """Whether the last step of a decoy's path is seen."""
    return _walker(game, index, spot).is_seen


def steps_seen(game: Game, index: int, spot: int) -> Callable[[tuple[int, ...]], int]:
    """Counts the steps of a path that are seen. Paths share their beginnings, so each is counted once."""
    seen = exposure(game, index, spot)

    @cache
    def count(path: tuple[int, ...]) -> int:
        return count(path[:-1]) + seen(list(path)) if path else 0

    return count


def routes(game: Game, index: int, spot: int) -> dict[int, list[int]]:
    """The safest path to each square that one decoy can reach."""
    return dict(_routes(_walker(game, index, spot)))


def route(game: Game, index: int, spot: int, goal: int) -> list[int]:
    """The one of those that leads to this square, or an empty path."""
    return list(_route(_walker(game, index, spot), goal))


@lru_cache(maxsize=8)
def _routes(walker: _Walker) -> dict[int, list[int]]:
    return {square: path for square, path in walker.search(None).items() if path}


@lru_cache(maxsize=64)
def _route(walker: _Walker, goal: int) -> list[int]:
    return walker.search(goal).get(goal, [])


def _walker(game: Game, index: int, spot: int) -> _Walker:
    game = game.known_to(index)
    figure = game.play.figures[index]
    movement = figure.movement[spot] if figure.movement else game.score(index, Skill.SPEED)
    barred, start = frozenset(game.barred(index)), figure.spots[spot]
    if not figure.intruder:
        return _Walker(game.watch, start, movement, barred)
    others, traps = (*figure.spots[:spot], *figure.spots[spot + 1 :]), frozenset(game.known_traps())
    return _Walker(game.watch, start, movement, barred, True, others, game.landmarks.ways_out, traps)
