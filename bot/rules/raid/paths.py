"""The ways that a figure can go, from only what its side knows."""

from collections.abc import Callable
from functools import cache

from bot.rules.raid.game import Game
from bot.rules.raid.terms import Measure, Skill


def shove_routes(game: Game, sentry: int) -> dict[int, list[int]]:
    """Ruling: never through a shut door, since the choice would show which are locked."""
    figure = game.play.figures[sentry]
    barred = game.barred(sentry) | set(game.play.shut)
    found = game.ground.paths(figure.spots[0], sum(figure.movement), barred)
    return {square: path for square, path in found.items() if path}


def exposure(game: Game, index: int, spot: int) -> Callable[[list[int]], bool]:
    """Whether the last step of a decoy's path is seen. A door on the way stays open, and may show either decoy."""
    spots, shut, watched = game.play.figures[index].spots, frozenset(game.play.shut), cache(game.watched)
    other_decoys = [*spots[:spot], *spots[spot + 1 :]]

    def seen(path: list[int]) -> bool:
        *_, here, there = spots[spot], *path
        at_risk = [there, here, *other_decoys] if there in shut else [there]
        return any(watched(square, shut.intersection(path)) for square in at_risk)

    return seen


def steps_seen(seen: Callable[[list[int]], bool], path: list[int]) -> int:
    return sum(seen(path[: length + 1]) for length in range(len(path)))


def known_traps(game: Game) -> list[int]:
    return [trap for trap in game.play.traps if game.knows(Measure.TRAP, trap)]


def routes(game: Game, index: int, spot: int) -> dict[int, list[int]]:
    """The safest path to each square that one decoy can reach."""
    figure = game.play.figures[index]
    movement = figure.movement[spot] if figure.movement else game.score(index, Skill.SPEED)
    barred, start = game.barred(index), figure.spots[spot]
    if figure.intruder:
        seen, traps = exposure(game, index, spot), known_traps(game)

        def risk(path: list[int]) -> int:
            return int(seen(path)) + int(path[-1] in traps)

        found = game.ground.paths(start, movement, barred, [*game.chart.where("EX"), *traps], risk)
    else:
        found = game.ground.paths(start, movement, barred)
    return {square: path for square, path in found.items() if path}
