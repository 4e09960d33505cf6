"""Who in the crew goes where. Each works it out afresh from the same board, so they agree with no word said."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from bot.rules.raid import shadows
from bot.rules.raid.computer import clock
from bot.rules.raid.distances import Walkways
from bot.rules.raid.geometry import Facing, Ground
from bot.rules.raid.shadows import Bits
from bot.rules.raid.view.outlook import Outlook, Piece

Squares: TypeAlias = tuple[int, ...]

_MOST_ERRANDS = 8
"""Of one kind that are weighed at a time."""
_KEYS_HEAD_START = 6
_WORTH_SHARING = 8
"""Steps. Someone this much further from an errand than a busy crewmate would only crowd the place."""
_LOOKOUTS_RANGE = 4
"""Steps from a way out. Anyone further in with nothing to do is only a risk."""
_EXPLORERS = 2
_EXPLORERS_PATCH = 4
"""The second explorer leaves alone the squares this near to where the first is going."""


class Aim(StrEnum):
    OBJECTIVE = auto()
    KEY = auto()
    DOOR = auto()
    POCKETS = auto()
    EXPLORE = auto()
    AMBUSH = auto()
    LEAVE = auto()


class Errand(NamedTuple):
    aim: Aim
    goals: Bits
    """The squares that it can be done from."""
    target: int = 0
    """As a move would name it."""


class Job(NamedTuple):
    errand: Errand
    passable: Bits
    """The squares that its doer is prepared to cross, leaving sentries aside."""
    steps: int


def share_out(seen: Outlook) -> dict[int, Job]:
    """By each intruder's label. One who has none keeps a lookout, or has no way out."""
    jobs: dict[int, Job] = {}
    has_time = seen.round <= clock.giving_up(seen.ground.floor)
    if seen.objectives and has_time:
        objectives = [Errand(Aim.OBJECTIVE, within_reach(seen.ground, at), at) for at in seen.objectives]
        errands = objectives[:_MOST_ERRANDS] + _keys(seen)
        jobs = _nearest_first(seen, errands) or _look_for_a_way(seen)
        if seen.eager and jobs and seen.me.label not in jobs:
            jobs |= _nearest_first(seen, [job.errand for job in jobs.values()], [seen.me])
    idle = [one for one in seen.intruders if one.label not in jobs and not (jobs and one.keys)]
    ways_out = {one.label: job for one in idle if (job := _way_out(seen, one))}
    # A lookout can duck and distract for those who are further in, until they are nearly out.
    is_needed = bool(jobs) or any(job.steps > _LOOKOUTS_RANGE for job in ways_out.values())
    if is_needed and not seen.aware and has_time:
        for one in idle:
            if len(one.spots) > 1 and one.label in ways_out and ways_out[one.label].steps <= _LOOKOUTS_RANGE:
                del ways_out[one.label]
    return jobs | ways_out


@lru_cache(maxsize=256)
def within_reach(ground: Ground, square: int) -> Bits:
    around = [square, *(square + facing.offset for facing in Facing)]
    return shadows.bits(at for at in around if at in ground.floor and ground.in_reach(at, square))


def _keys(seen: Outlook) -> list[Errand]:
    """A key that lies about has a lock somewhere. Where locks can be picked, it is left until that lock is found."""
    if not seen.keys:
        return []
    held = "".join(one.keys for one in seen.intruders)
    wanted = [
        at for at, key in seen.keys.items() if key not in held and (key in seen.locks.values() or not seen.can_pick)
    ]
    return [Errand(Aim.KEY, shadows.bit(at), at) for at in sorted(wanted)[:_MOST_ERRANDS]]


def _look_for_a_way(seen: Outlook) -> dict[int, Job]:
    """Locks stand between everyone and every objective. Violence comes last."""
    held = "".join(one.keys for one in seen.intruders)
    doors = [
        Errand(Aim.DOOR, shadows.bit(door), door) for door, key in sorted(seen.locks.items()) if key and key in held
    ]
    if jobs := _nearest_first(seen, doors[:_MOST_ERRANDS]):
        return jobs
    if not any(key not in held for key in seen.locks.values()):
        return {}
    return (
        _nearest_first(seen, _calls_on(seen, Aim.POCKETS, seen.unsearched))
        or _explorers(seen)
        or _nearest_first(seen, _calls_on(seen, Aim.AMBUSH, seen.sentries), most=1)
    )


def _calls_on(seen: Outlook, aim: Aim, sentries: Iterable[Piece]) -> list[Errand]:
    errands = []
    for sentry in sentries:
        at = sentry.spots[0]
        errands.append(Errand(aim, within_reach(seen.ground, at) & ~shadows.bit(at), sentry.label))
    return errands


def _explorers(seen: Outlook) -> dict[int, Job]:
    jobs: dict[int, Job] = {}
    unexplored = seen.unexplored
    for _ in range(_EXPLORERS):
        free = [one for one in seen.intruders if one.label not in jobs]
        for label, job in _nearest_first(seen, [Errand(Aim.EXPLORE, unexplored)], free).items():
            jobs[label] = job
            way = ways_of(seen, next(one for one in free if one.label == label), job)[0]
            unexplored &= ~shadows.around(way[-1], _EXPLORERS_PATCH) if way else 0
    return jobs


def _nearest_first(
    seen: Outlook, errands: Sequence[Errand], crew: Sequence[Piece] | None = None, most: int = _MOST_ERRANDS
) -> dict[int, Job]:
    """One errand each, and one intruder to an errand. It is left for later if a busy one is much nearer to it."""
    crew = seen.intruders if crew is None else crew
    bids = []
    for place, one in enumerate(crew):
        for number, errand in enumerate(errands):
            if job := _job(seen, one, errand):
                # A key may be needed at a door that has not been tried yet.
                head_start = _KEYS_HEAD_START * len(one.keys) if errand.aim is Aim.OBJECTIVE else 0
                bids.append((job.steps - head_start, place, number, job))
    jobs: dict[int, Job] = {}
    taken = set()
    lowest: dict[int, int] = {}
    for bid, place, number, job in sorted(bids):
        is_near = bid <= lowest.setdefault(number, bid) + _WORTH_SHARING
        if is_near and crew[place].label not in jobs and number not in taken and len(jobs) < most:
            jobs[crew[place].label] = job
            taken.add(number)
    return jobs


def _way_out(seen: Outlook, one: Piece) -> Job | None:
    return _job(seen, one, Errand(Aim.LEAVE, shadows.bits_of(seen.ways_out)))


def _job(seen: Outlook, one: Piece, errand: Errand) -> Job | None:
    shut_out = tuple([door for door, key in seen.locks.items() if not key or key not in one.keys])
    return _job_past(seen.ground.walkways, one.spots, errand, seen.ways_out, shut_out, seen.traps, seen.can_pick)


@lru_cache(maxsize=1024)
def _job_past(
    ways: Walkways, spots: Squares, errand: Errand, ways_out: Squares, locks: Squares, traps: Squares, can_pick: bool
) -> Job | None:
    """Round locks and traps if that can be done, or else by picking the locks, or else over the traps too."""
    floor = ways.floor if errand.aim is Aim.LEAVE else ways.floor & ~shadows.bits_of(ways_out)
    options = [locks + traps, traps, ()] if can_pick else [locks + traps, locks]
    for shunned in dict.fromkeys(options):
        passable = floor & ~shadows.bits_of(shunned)
        distances = [steps for at in spots if (steps := ways.steps(at, errand.goals, passable)) is not None]
        if distances:
            return Job(errand, passable, min(distances))
    return None


def ways_of(seen: Outlook, one: Piece, job: Job) -> list[Squares]:
    """The ways that the decoys would go if there were no sentries, the shorter first."""
    ground = seen.ground
    ways = [ground.walkways.way(at, job.errand.goals, job.passable, ground.shade) for at in one.spots]
    return sorted([way for way in ways if way is not None], key=len)
