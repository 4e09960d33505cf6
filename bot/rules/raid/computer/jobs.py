"""Who in the crew goes where. Each works it out afresh from the same board, so they agree with no word said."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from bot.rules.raid import shadows
from bot.rules.raid.computer import clock
from bot.rules.raid.computer.posts import Stakes
from bot.rules.raid.shadows import Bits
from bot.rules.raid.view.outlook import IntrudersOutlook, Piece, Undertaking

_NEXT_STEPS = 6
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


class Plan(NamedTuple):
    jobs: Mapping[int, Job]
    """By each intruder's label. One who has none keeps a lookout, or has no way out."""
    stakes: Stakes


def plan_of(seen: IntrudersOutlook) -> Plan:
    has_time = seen.round <= clock.giving_up(seen.ground.floor)
    return _plan(seen.undertaking, has_time, seen.me if seen.eager else None)


@lru_cache(maxsize=256)
def _plan(work: Undertaking, has_time: bool, eager: Piece | None) -> Plan:
    jobs = _share_out(work, eager) if work.objectives and has_time else {}
    idle = [one for one in work.crew if one.label not in jobs and not (jobs and one.keys)]
    ways_out = {one.label: job for one in idle if (job := _way_out(work, one))}
    # A lookout can duck and distract for those who are further in, until they are nearly out.
    is_needed = bool(jobs) or any(job.steps > _LOOKOUTS_RANGE for job in ways_out.values())
    if is_needed and not work.aware and has_time:
        for one in idle:
            if len(one.spots) > 1 and one.label in ways_out and ways_out[one.label].steps <= _LOOKOUTS_RANGE:
                del ways_out[one.label]
    jobs |= ways_out
    return Plan(jobs, _stakes(work, jobs))


def _share_out(work: Undertaking, eager: Piece | None) -> dict[int, Job]:
    objectives = [Errand(Aim.OBJECTIVE, work.ways.within_reach(at), at) for at in work.objectives[:_MOST_ERRANDS]]
    jobs = _nearest_first(work, objectives + _keys(work)) or _look_for_a_way(work)
    if eager and eager.label not in jobs:
        jobs |= _nearest_first(work, [job.errand for job in jobs.values()], [eager])
    return jobs


def _stakes(work: Undertaking, jobs: dict[int, Job]) -> Stakes:
    decoys, soon, later = 0, 0, 0
    for one in work.crew:
        decoys |= shadows.bits_of(one.spots)
        if job := jobs.get(one.label):
            way, *trailing = _ways_of(work, one, job)
            # One decoy is enough to leave by.
            for path in [way] if job.errand.aim is Aim.LEAVE else [way, *trailing]:
                soon |= shadows.bits_of(path[:_NEXT_STEPS])
                later |= shadows.bits_of(path)
            if job.errand.aim is Aim.OBJECTIVE:
                ways_out, end = shadows.bits_of(work.ways_out), way[-1] if way else one.spots[0]
                later |= shadows.bits_of(work.ways.way(end, ways_out, job.passable | ways_out, work.shade) or ())
    return Stakes(decoys, soon, later)


def _keys(work: Undertaking) -> list[Errand]:
    """A key that lies about has a lock somewhere. Where locks can be picked, it is left until that lock is found."""
    held, needed = "".join(one.keys for one in work.crew), [key for _, key in work.locks]
    wanted = [at for at, key in work.keys if key not in held and (key in needed or not work.can_pick)]
    return [Errand(Aim.KEY, shadows.bit(at), at) for at in wanted[:_MOST_ERRANDS]]


def _look_for_a_way(work: Undertaking) -> dict[int, Job]:
    """Locks stand between everyone and every objective. Violence comes last."""
    held = "".join(one.keys for one in work.crew)
    doors = [Errand(Aim.DOOR, shadows.bit(door), door) for door, key in work.locks if key and key in held]
    if jobs := _nearest_first(work, doors[:_MOST_ERRANDS]):
        return jobs
    if work.leads is None or all(key in held for _, key in work.locks):
        return {}
    return (
        _nearest_first(work, _calls_on(work, Aim.POCKETS, work.leads.unsearched))
        or _explorers(work, work.leads.unexplored)
        or _nearest_first(work, _calls_on(work, Aim.AMBUSH, work.leads.standing), most=1)
    )


def _calls_on(work: Undertaking, aim: Aim, sentries: Iterable[Piece]) -> list[Errand]:
    errands = []
    for sentry in sentries:
        at = sentry.spots[0]
        errands.append(Errand(aim, work.ways.within_reach(at) & ~shadows.bit(at), sentry.label))
    return errands


def _explorers(work: Undertaking, unexplored: Bits) -> dict[int, Job]:
    jobs: dict[int, Job] = {}
    for _ in range(_EXPLORERS):
        free = [one for one in work.crew if one.label not in jobs]
        for label, job in _nearest_first(work, [Errand(Aim.EXPLORE, unexplored)], free).items():
            jobs[label] = job
            if way := _ways_of(work, next(one for one in free if one.label == label), job)[0]:
                unexplored &= ~shadows.around(way[-1], _EXPLORERS_PATCH)
    return jobs


def _nearest_first(
    work: Undertaking, errands: Sequence[Errand], crew: Sequence[Piece] | None = None, most: int = _MOST_ERRANDS
) -> dict[int, Job]:
    """One errand each, and one intruder to an errand. It is left for later if a busy one is much nearer to it."""
    crew = work.crew if crew is None else crew
    bids = []
    for place, one in enumerate(crew):
        for number, errand in enumerate(errands):
            if job := _job(work, one, errand):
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


def _way_out(work: Undertaking, one: Piece) -> Job | None:
    return _job(work, one, Errand(Aim.LEAVE, shadows.bits_of(work.ways_out)))


def _job(work: Undertaking, one: Piece, errand: Errand) -> Job | None:
    """Round locks and traps if that can be done, or else by picking the locks, or else over the traps too."""
    ways, traps = work.ways, work.traps
    locks = tuple([door for door, key in work.locks if not key or key not in one.keys])
    floor = ways.floor if errand.aim is Aim.LEAVE else ways.floor & ~shadows.bits_of(work.ways_out)
    for shunned in [locks + traps, traps, ()] if work.can_pick else [locks + traps, locks]:
        passable = floor & ~shadows.bits_of(shunned)
        distances = [steps for at in one.spots if (steps := ways.steps(at, errand.goals, passable)) is not None]
        if distances:
            return Job(errand, passable, min(distances))
    return None


def _ways_of(work: Undertaking, one: Piece, job: Job) -> list[tuple[int, ...]]:
    """The ways that the decoys would go if there were no sentries, the shorter first."""
    ways = [work.ways.way(at, job.errand.goals, job.passable, work.shade) for at in one.spots]
    return sorted([way for way in ways if way is not None], key=len)
