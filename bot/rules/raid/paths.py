"""The ways that a figure can go, from only what its side knows."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from bot.rules.raid import shadows
from bot.rules.raid.game import Game
from bot.rules.raid.geometry import Way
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
        """A step that is seen counts one, and so does a known trap."""
        return int(self.is_seen(path)) + int(path[-1] in self.traps) if self.is_intruder else 0

    def search(self, goal: int | None) -> dict[int, Way]:
        stops = self.traps.union(self.ways_out)
        risky = shadows.squares(self.watch.squares) if self.is_intruder and goal is None else ()
        found = self.watch.ground.ways(self.start, self.movement, self.barred, stops, self.risk, goal, risky)
        return {square: way for square, way in found.items() if way.path and goal in (None, square)}


def shove_routes(game: Game, sentry: int) -> dict[int, list[int]]:
    """Ruling: never through a shut door, since the choice would show which are locked."""
    figure = game.play.figures[sentry]
    barred = frozenset(game.barred(sentry)).union(game.play.shut)
    found = _to_everywhere(_Walker(game.watch, figure.spots[0], sum(figure.movement), barred), None)
    return {square: way.path for square, way in found.items()}


def exposure(game: Game, index: int, spot: int) -> Callable[[list[int]], bool]:
    """Whether the last step of a decoy's path is seen."""
    return _walker(game, index, spot).is_seen


def routes(game: Game, index: int, spot: int) -> dict[int, list[int]]:
    """The safest path to each square that one decoy can reach."""
    return {square: way.path for square, way in ways(game, index, spot).items()}


def ways(game: Game, index: int, spot: int) -> Mapping[int, Way]:
    """The same, with their risks."""
    return _to_everywhere(_walker(game, index, spot), None)


def way(game: Game, index: int, spot: int, goal: int) -> Way | None:
    """The one of those that leads to this square, at a fraction of the cost."""
    return _to_one_square(_walker(game, index, spot), goal).get(goal)


_to_everywhere = lru_cache(maxsize=8)(_Walker.search)
_to_one_square = lru_cache(maxsize=64)(_Walker.search)


def _walker(game: Game, index: int, spot: int) -> _Walker:
    game = game.known_to(index)
    figure = game.play.figures[index]
    movement = figure.movement[spot] if figure.movement else game.score(index, Skill.SPEED)
    barred, start = frozenset(game.barred(index)), figure.spots[spot]
    if not figure.intruder:
        return _Walker(game.watch, start, movement, barred)
    others, traps = (*figure.spots[:spot], *figure.spots[spot + 1 :]), frozenset(game.known_traps())
    return _Walker(game.watch, start, movement, barred, True, others, game.landmarks.ways_out, traps)
