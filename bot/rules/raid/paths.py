"""The ways that a figure can go, from only what its side knows."""

from collections.abc import Callable
from functools import cache

from bot.rules.raid.game import Game
from bot.rules.raid.terms import Skill


def shove_routes(game: Game, sentry: int) -> dict[int, list[int]]:
    """Ruling: never through a shut door, since the choice would show which are locked."""
    figure = game.play.figures[sentry]
    barred = game.barred(sentry) | set(game.play.shut)
    found = game.ground.paths(figure.spots[0], sum(figure.movement), barred)
    return {square: path for square, path in found.items() if path}


def exposure(game: Game, index: int, spot: int) -> Callable[[list[int]], bool]:
    """Whether the last step of a decoy's path is seen. A door on the way stays open, and may show either decoy."""
    game = game.known_to(index)
    spots, shut, watched = game.play.figures[index].spots, frozenset(game.play.shut), game.watch.see
    other_decoys = [*spots[:spot], *spots[spot + 1 :]]

    def seen(path: list[int]) -> bool:
        there, opened = path[-1], shut.intersection(path)
        if there not in shut:
            return watched(there, opened)
        here = path[-2] if len(path) > 1 else spots[spot]
        return any(watched(square, opened) for square in (there, here, *other_decoys))

    return seen


def steps_seen(game: Game, index: int, spot: int) -> Callable[[tuple[int, ...]], int]:
    """Counts the steps of a path that are seen. Paths share their beginnings, so each is counted once."""
    seen = exposure(game, index, spot)

    @cache
    def count(path: tuple[int, ...]) -> int:
        return count(path[:-1]) + seen(list(path)) if path else 0

    return count


def routes(game: Game, index: int, spot: int) -> dict[int, list[int]]:
    """The safest path to each square that one decoy can reach."""
    game = game.known_to(index)
    figure = game.play.figures[index]
    movement = figure.movement[spot] if figure.movement else game.score(index, Skill.SPEED)
    barred, start = game.barred(index), figure.spots[spot]
    if figure.intruder:
        seen, traps = exposure(game, index, spot), game.known_traps()

        def risk(path: list[int]) -> int:
            return int(seen(path)) + int(path[-1] in traps)

        found = game.ground.paths(start, movement, barred, {*game.chart.where("EX"), *traps}, risk)
    else:
        found = game.ground.paths(start, movement, barred)
    return {square: path for square, path in found.items() if path}
