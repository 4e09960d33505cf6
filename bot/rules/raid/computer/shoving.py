"""Where a sentry could soon be looking, and where the crew would rather have it."""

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
_FURTHEST_SHOVE = 2
"""At a time. A sentry that can go further is shoved again."""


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
            way = jobs.way_of(seen, one, job)
            soon |= shadows.bits(way[:_NEXT_STEPS])
            later |= shadows.bits(way)
            if job.errand.aim is Aim.OBJECTIVE:
                ways_out, end = shadows.bits_of(seen.ways_out), way[-1] if way else one.spots[0]
                later |= shadows.bits(ground.walkways.way(end, ways_out, job.passable | ways_out, ground.shade) or ())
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
    """Each move lowers the sentry's cost or uses up some of the shove, so shoving comes to an end."""
    for sentry in seen.sentries:
        if sentry.shove is None:
            continue
        others = [spot for one in (*seen.intruders, *seen.sentries) if one is not sentry for spot in one.spots]
        square, facing = _best_post(seen.ground, sentry, seen.ground.shut.union(others), wanted)
        if facing is not sentry.facing:
            move = Move(Verb.TURN, seen.me.label, sentry.label, facing)
            reason = "Turning a sentry that has lost its check is free, and this way it watches least of your path."
        elif square != sentry.spots[0]:
            move = Move(Verb.SHOVE, seen.me.label, sentry.label, square)
            reason = "Moving a sentry that has lost its check is free, and there it is less in your way."
        else:
            continue
        if legal.allows(move):
            return Choice(move, reason)
    return None


@lru_cache(maxsize=256)
def _best_post(ground: Ground, sentry: Piece, barred: frozenset[int], wanted: Stakes) -> tuple[int, Facing]:
    """It is turned first and then moved, and must see no decoy on the way."""
    start, light = sentry.spots[0], sentry.light
    best, least = (start, sentry.facing), _cost(ground, start, sentry.facing, light, wanted)
    if not least:
        return best
    facings = sorted(Facing, key=lambda facing: facing is not sentry.facing)
    facings = [facing for facing in facings if not _watch(ground, start, facing, light) & wanted.decoys]
    for square, path in ground.paths(start, min(sentry.shove or 0, _FURTHEST_SHOVE), barred).items():
        for facing in facings:
            cost = _cost(ground, square, facing, light, wanted)
            if cost < least and not any(_watch(ground, step, facing, light) & wanted.decoys for step in path):
                best, least = (square, facing), cost
                if not least:
                    return best
    return best


def _cost(ground: Ground, square: int, facing: Facing, light: bool, wanted: Stakes) -> int:
    blocked, threat = _hindrance(ground, square, facing, light)
    return (
        8 * (blocked & wanted.soon).bit_count()
        + 4 * (threat & wanted.decoys).bit_count()
        + 2 * (blocked & wanted.later).bit_count()
        + (threat & wanted.soon).bit_count()
    )


@lru_cache(maxsize=4096)
def _hindrance(ground: Ground, square: int, facing: Facing, light: bool) -> tuple[Bits, Bits]:
    """What it would keep the crew off once they had opened the doors, and what it would threaten."""
    blocked = _watch(ground.with_doors_open, square, facing, light) | shadows.bit(square)
    return blocked, _threat(ground, square, facing, light)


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
