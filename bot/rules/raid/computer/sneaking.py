"""Moving an intruder's decoys toward its job without being seen."""

from typing import NamedTuple

from bot.rules.raid import shadows
from bot.rules.raid.computer import shoving
from bot.rules.raid.computer.jobs import Aim, Job
from bot.rules.raid.view.outlook import IntrudersOutlook

_LONGEST_DETOUR = 8
"""Steps. Past that it is quicker to wait for the sentry to be shoved."""


class Course(NamedTuple):
    """One decoy's way to its job."""

    decoy: int
    path: tuple[int, ...]
    is_clear: bool
    """No known sentry stands on it or watches it, with the doors as they are."""


def courses(seen: IntrudersOutlook, job: Job) -> list[Course]:
    """The leading decoy's comes first. A decoy that is cut off has none."""
    ground, goals = seen.ground, job.errand.goals
    ways, clear = ground.walkways, job.passable
    for sentry in seen.sentries:
        clear &= ~shadows.bit(sentry.spots[0])
    if seen.me.hidden:
        clear &= ~seen.watch.squares
    found = []
    for decoy, at in enumerate(seen.me.spots):
        if job.errand.aim is Aim.LEAVE and at in seen.ways_out:
            # Only stepping onto an exit leaves, so one who stands on it must step off first.
            beside = ways.next_to(shadows.bit(at)) & job.passable
            if beside:
                found.append(Course(decoy, (shadows.first(beside & clear or beside), at), bool(beside & clear)))
            continue
        direct = ways.way(at, goals, job.passable, ground.shade & clear)
        if direct is None:
            continue
        safe = ways.way(at, goals, clear, ground.shade) if shadows.bits_of(direct) & ~clear else direct
        if safe is not None and (len(safe) <= len(direct) + _LONGEST_DETOUR or seen.aware):
            found.append(Course(decoy, safe, is_clear=True))
        else:
            found.append(Course(decoy, direct, is_clear=False))
    return sorted(found, key=lambda course: (not course.is_clear, len(course.path)))


def possible_steps(seen: IntrudersOutlook, course: Course) -> list[int]:
    """As much of the path as one move can take."""
    left, start = seen.seat.movement[course.decoy], seen.me.spots[course.decoy]
    sentries = [sentry.spots[0] for sentry in seen.sentries]
    steps = []
    for square in course.path:
        left -= 2 if square in seen.ground.shut else 1
        if left < 0 or square == start or square in sentries or is_locked(seen, square):
            break
        steps.append(square)
        if square in seen.undertaking.traps or square in seen.ways_out:
            break
    return steps


def safe_steps(seen: IntrudersOutlook, course: Course) -> list[int]:
    """As much of that as costs no decoy. A door that is opened may show either of them."""
    steps = possible_steps(seen, course)
    if not seen.me.hidden:
        return steps
    opened: frozenset[int] = frozenset()
    standing = list(seen.me.spots)
    crew = [spot for one in seen.intruders if one.hidden and one.label != seen.me.label for spot in one.spots]
    for count, square in enumerate(steps):
        if square in seen.ground.shut:
            opened |= {square}
            if any(seen.watch.see(at, opened) for at in (*standing, *crew)):
                return steps[:count]
        if seen.watch.see(square, opened) or square in seen.undertaking.traps:
            return steps[:count]
        standing[course.decoy] = square
    return steps


def is_locked(seen: IntrudersOutlook, square: int) -> bool:
    key = seen.locks.get(square)
    return key is not None and (not key or key not in seen.me.keys)


def best_stop(seen: IntrudersOutlook, job: Job, course: Course) -> int | None:
    """The furthest safe square that keeps the decoys split, so that one turn of a sentry's cannot cost both."""
    steps, spots = safe_steps(seen, course), seen.me.spots
    if not steps or not seen.me.hidden or steps[-1] in seen.ways_out:
        return steps[-1] if steps else None
    threatened, others = shoving.threatened(seen), spots[: course.decoy] + spots[course.decoy + 1 :]
    has_a_spare = bool(others) and not shadows.has(threatened, others[0])
    can_risk_it = has_a_spare or shadows.has(threatened, spots[course.decoy])
    stops = [square for square in steps if square not in others or shadows.has(job.errand.goals, square)]
    stops = [square for square in stops if can_risk_it or not shadows.has(threatened, square)]
    if not stops:
        return steps[-1] if seen.seat.action and not others else None
    return _in_shade(seen, job, course, stops)


def _in_shade(seen: IntrudersOutlook, job: Job, course: Course, stops: list[int]) -> int | None:
    """Darkness and cover also hide a decoy from sentries that nobody knows of, and are worth a shorter move."""
    shade = seen.ground.shade | job.errand.goals
    if shaded := [square for square in stops if shadows.has(shade, square)]:
        return shaded[-1]
    has_moved = seen.seat.movement[course.decoy] < seen.seat.speed
    return None if has_moved and shadows.has(shade, seen.me.spots[course.decoy]) else stops[-1]
