"""The way on for an intruder who is heading for a square. All of it is worked out from what the intruders know."""

from typing import NamedTuple

from bot.core.games import Move
from bot.rules.raid import geometry, paths, shadows
from bot.rules.raid.game import Game
from bot.rules.raid.shadows import Bits
from bot.rules.raid.terms import Halt, Landmark, Skill, Verb

_MOST_OFFERED = {Landmark.OBJECTIVE: 5, Landmark.KEY: 3, Landmark.WAY_OUT: 2}


class Plan(NamedTuple):
    walk: Move | None
    """The next decoy's, if any can safely get nearer in this turn."""
    steps: int
    """How far the decoys have to go between them."""
    arrived: int
    """How many of them are there."""
    halt: Halt
    """What is in the way, if there is no walk."""


def landmark_at(known: Game, square: int) -> Landmark:
    if square in known.objectives_left():
        return Landmark.OBJECTIVE
    if square in known.landmarks.ways_out:
        return Landmark.WAY_OUT
    return Landmark.KEY if square in known.play.keys else Landmark.SQUARE


def places(known: Game, spots: tuple[int, ...]) -> list[int]:
    """The landmarks of each kind that are nearest to any of these squares."""
    squares = {
        Landmark.OBJECTIVE: known.objectives_left(),
        Landmark.KEY: list(known.play.keys),
        Landmark.WAY_OUT: list(known.landmarks.ways_out),
    }
    ways, found = known.ground.walkways, []
    for kind, most in _MOST_OFFERED.items():
        found += ways.nearest(shadows.bits(spots), shadows.bits(squares[kind]), ways.floor, most)
    return list(dict.fromkeys(found))


def refusal(game: Game, move: Move) -> str | None:
    if move.detail or move.target not in game.chart.floor:
        return "There is no such square to head for."
    figure, square = game.play.figures[move.actor], geometry.name(move.target)
    ahead = plan(game, move.actor, move.target)
    if ahead.walk:
        return None
    if ahead.arrived:
        return f"You are as near to {square} as you can safely get."
    if not figure.action and ahead.halt is Halt.SPENT:
        # The errand begins with the next turn.
        return None
    return f"You cannot head for {square}: {ahead.halt}."


def plan(game: Game, index: int, goal: int) -> Plan:
    """The decoy that has less far to go walks first."""
    known = game.known
    spots = known.play.figures[index].spots
    found = {spot: _course(known, index, spot, goal) for spot in range(len(spots))}
    courses = sorted((len(path), spot, path) for spot, path in found.items() if path is not None)
    steps, arrived = sum(length for length, _, _ in courses), sum(not length for length, _, _ in courses)
    halts = []
    for length, spot, path in courses:
        if not length:
            continue
        count, halt = _safe_steps(known, index, spot, path)
        if (stop := _stop(known, index, spot, path[:count], goal)) is not None:
            return Plan(Move(Verb.GO, index, stop, spot), steps, arrived, halt)
        halts.append(halt)
    return Plan(None, steps, arrived, halts[0] if halts else Halt.NO_WAY)


def _goals(known: Game, goal: int, others: Bits) -> Bits:
    """An objective is done from beside it. Decoys are kept apart, so the second stops beside the first."""
    landmark, there = landmark_at(known, goal), shadows.bit(goal)
    if landmark is Landmark.WAY_OUT or (landmark is not Landmark.OBJECTIVE and not others & there):
        return there
    return known.ground.walkways.within_reach(goal)


def _course(known: Game, index: int, spot: int, goal: int) -> tuple[int, ...] | None:
    """A clear way if there is one. Otherwise the shortest, to be followed as far as is safe."""
    figure, ground = known.play.figures[index], known.ground
    ways, at = ground.walkways, figure.spots[spot]
    others = shadows.bits(figure.spots[:spot] + figure.spots[spot + 1 :])
    goals, leaving = _goals(known, goal, others), goal in known.landmarks.ways_out
    inside = ways.floor & ~shadows.bits_of(known.landmarks.ways_out) | (goals if leaving else 0)
    free = inside & ~shadows.bits([*known.barred(index), *known.known_traps()])
    clear = free & ~known.watch.squares if figure.hidden else free
    if leaving and at == goal:
        # Only stepping onto a way out leaves, so a last decoy that stands on it must step off first.
        beside = ways.next_to(goals) & free
        return (shadows.first(beside & clear or beside), goal) if beside and not others & ~goals else None
    if shadows.has(goals, at):
        return ()
    liked = (ground.shade & clear or clear) & ~others
    for wanted, passable in ((goals & ~others, clear), (goals, clear), (goals, free), (goals, inside)):
        if path := ways.way(at, wanted, passable, liked):
            return path
    return None


def _safe_steps(known: Game, index: int, spot: int, path: tuple[int, ...]) -> tuple[int, Halt]:
    """How many of these steps can be taken in this turn at no known risk to anyone, and what comes after them."""
    figure, ground = known.play.figures[index], known.ground
    speed = known.score(index, Skill.SPEED) if figure.action else 0
    left = figure.movement[spot] if figure.movement else speed
    barred, traps = known.barred(index), known.known_traps()
    crew = [known.play.figures[other] for other in known.side(intruders=True) if other != index]
    theirs = [at for other in crew if other.hidden for at in other.spots]
    mine = list(figure.spots) if figure.hidden else []
    opened: frozenset[int] = frozenset()
    for count, square in enumerate(path):
        if square in barred:
            return count, Halt.LOCK if square in ground.shut else Halt.SENTRY
        if square in traps:
            return count, Halt.TRAP
        if square in ground.shut:
            opened, left = opened | {square}, left - 1
            if any(known.watched(at, opened) for at in (*mine, *theirs)):
                return count, Halt.SEEN
        if figure.hidden:
            mine[spot] = square
            if known.watched(square, opened):
                return count, Halt.SEEN
        left -= 1
        if left < 0:
            return count, Halt.SPENT
    return len(path), Halt.SPENT


def _stop(known: Game, index: int, spot: int, steps: tuple[int, ...], goal: int) -> int | None:
    """The furthest of these squares to end a walk on. A walk finds its own path, so that is tested too."""
    spots = known.play.figures[index].spots
    for square in reversed(steps):
        keeps_apart = square not in spots or (square == steps[-1] and known.ground.in_reach(square, goal))
        if keeps_apart and (way := paths.way(known, index, spot, square)):
            count, _ = _safe_steps(known, index, spot, tuple(way.path))
            if count == len(way.path):
                return square
    return None
