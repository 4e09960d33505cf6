"""Where a sentry could soon be looking, and where the crew would rather have it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bot.core.games import Choice, Move
from bot.rules.raid import shadows
from bot.rules.raid.computer import jobs
from bot.rules.raid.computer.jobs import Aim, Job
from bot.rules.raid.computer.legal import Legal
from bot.rules.raid.geometry import LIGHT_RADIUS, Facing, Ground
from bot.rules.raid.shadows import Bits
from bot.rules.raid.terms import Verb
from bot.rules.raid.view.outlook import Outlook, Piece

_USUAL_WALK = 2
"""A sentry's speed is the GM's secret, so the crew reckons on half the ordinary one."""
_NEXT_STEPS = 6
_FACINGS = tuple(Facing)
_IN_THE_WAY = 20
"""What it costs for a sentry to block one of the crew's next steps. Lesser nuisances cost less."""
_HOPELESS = 10_000
_LONG_HAUL = 5
"""A sentry that one shove cannot get out of the way is started toward a post as far off as this."""


class Stakes(NamedTuple):
    """The squares that the crew wants unwatched."""

    decoys: Bits
    soon: Bits
    later: Bits


def stakes(seen: Outlook, crews_jobs: dict[int, Job]) -> Stakes:
    ground, decoys, soon, later = seen.ground, 0, 0, 0
    for one in seen.intruders:
        decoys |= shadows.bits_of(one.spots)
        if job := crews_jobs.get(one.label):
            way, *trailing = jobs.ways_of(seen, one, job)
            # One decoy is enough to leave by.
            for path in [way] if job.errand.aim is Aim.LEAVE else [way, *trailing]:
                soon |= shadows.bits_of(path[:_NEXT_STEPS])
                later |= shadows.bits_of(path)
            if job.errand.aim is Aim.OBJECTIVE:
                ways_out, end = shadows.bits_of(seen.ways_out), way[-1] if way else one.spots[0]
                back = ground.walkways.way(end, ways_out, job.passable | ways_out, ground.shade)
                later |= shadows.bits_of(back or ())
    return Stakes(decoys, soon, later)


def threatened(seen: Outlook) -> Bits:
    """The squares that a known sentry would watch if it won its next check."""
    squares = 0
    for sentry in seen.sentries:
        squares |= _threat(seen.ground, sentry.spots[0], sentry.facing, sentry.light)
    return squares


def is_in_the_way(ground: Ground, sentry: Piece, squares: Bits) -> bool:
    at = sentry.spots[0]
    return bool((ground.with_doors_open.watch(at, sentry.facing) | shadows.bit(at)) & squares)


def choose(seen: Outlook, legal: Legal, wanted: Stakes) -> Choice | None:
    """The best post does not depend on how the sentry faces now, so turning it cannot go on for ever."""
    for sentry in seen.sentries:
        if sentry.shove is None:
            continue
        square, facing = _best_shove(seen, sentry, min(sentry.shove, _USUAL_WALK), wanted)
        if facing is not sentry.facing:
            move = Move(Verb.TURN, seen.me.label, sentry.label, facing)
            reason = "It lost its check, so Shove turns it for free, and this keeps its eyes off you and your path."
        elif square != sentry.spots[0]:
            move = Move(Verb.SHOVE, seen.me.label, sentry.label, square)
            reason = "It lost its check, so Shove moves it for free, and there it is less in your way."
        else:
            continue
        if legal.allows(move):
            return Choice(move, reason)
    return None


def is_worth_distracting(seen: Outlook, sentry: Piece, wanted: Stakes) -> bool:
    """It is about to find someone, or it is in the way and could be put somewhere better."""
    at = sentry.spots[0]
    if _threat(seen.ground, at, sentry.facing, sentry.light) & wanted.decoys:
        return True
    if not is_in_the_way(seen.ground, sentry, wanted.soon):
        return False
    return _best_shove(seen, sentry, _USUAL_WALK, wanted) != (at, sentry.facing)


def _best_shove(seen: Outlook, sentry: Piece, reach: int, wanted: Stakes) -> tuple[int, Facing]:
    """Where to move it next, and how it should face on the way."""
    ground, start = seen.ground, sentry.spots[0]
    if not _cost(ground, start, sentry.facing, sentry.light, wanted):
        return start, sentry.facing
    others = [spot for one in (*seen.intruders, *seen.sentries) if one is not sentry for spot in one.spots]
    path, facings = _best_post(ground, start, sentry.light, reach, ground.shut.union(others), wanted)
    return path[-1] if path else start, sentry.facing if sentry.facing in facings or not facings else facings[0]


@lru_cache(maxsize=512)
def _best_post(
    ground: Ground, start: int, light: bool, reach: int, barred: frozenset[int], wanted: Stakes
) -> tuple[list[int], list[Facing]]:
    """The path to it, and the facings that see no decoy along that path. With no path, the best facings here."""

    def harmless(squares: Iterable[int]) -> list[Facing]:
        return [f for f in _FACINGS if not any(_watch(ground, at, f, light) & wanted.decoys for at in squares)]

    def search(steps: int) -> tuple[int, list[int]]:
        best: tuple[int, list[int]] = (_HOPELESS, [])
        for square, path in ground.paths(start, steps, barred).items():
            cost = min([_cost(ground, square, facing, light, wanted) for facing in _FACINGS])
            if cost < best[0] and harmless([start, *path[:reach]]):
                best = (cost, path[:reach])
            if not best[0]:
                break
        return best

    least, path = search(reach)
    if reach and least >= _IN_THE_WAY:
        far_cost, far_path = search(_LONG_HAUL)
        path = far_path if far_cost < _IN_THE_WAY else path
    if path:
        return path, harmless([start, *path])
    costs = {facing: _cost(ground, start, facing, light, wanted) for facing in harmless([start])}
    least = min(costs.values(), default=0)
    return [], [facing for facing, cost in costs.items() if cost == least]


def _cost(ground: Ground, square: int, facing: Facing, light: bool, wanted: Stakes) -> int:
    watched, blocked, threat = _hindrance(ground, square, facing, light)
    if watched & wanted.decoys:
        return _HOPELESS
    return (
        _IN_THE_WAY * (blocked & wanted.soon).bit_count()
        + 6 * (threat & wanted.decoys).bit_count()
        + 2 * (blocked & wanted.later).bit_count()
        + (threat & wanted.soon).bit_count()
    )


@lru_cache(maxsize=4096)
def _hindrance(ground: Ground, square: int, facing: Facing, light: bool) -> tuple[Bits, Bits, Bits]:
    """What it would watch now, what it would block once the doors were open, and what it would threaten."""
    blocked = _watch(ground.with_doors_open, square, facing, light) | shadows.bit(square)
    return _watch(ground, square, facing, light), blocked, _threat(ground, square, facing, light)


def _watch(ground: Ground, square: int, facing: Facing, light: bool) -> Bits:
    """A light that it carries goes with it."""
    watched = ground.watch(square, facing)
    if light:
        watched |= ground.sight(square) & shadows.around(square, LIGHT_RADIUS) & shadows.in_front(square, facing.step)
    return watched


@lru_cache(maxsize=1024)
def _threat(ground: Ground, square: int, facing: Facing, light: bool) -> Bits:
    path = ground.straight_on(square, facing, _USUAL_WALK)
    threat = _watch(ground, square, facing, light)
    if not path:
        facing = facing.opposite
        path = [square, *ground.straight_on(square, facing, _USUAL_WALK)]
    for step in path:
        threat |= _watch(ground, step, facing, light)
    return threat
