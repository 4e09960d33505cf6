"""An intruder's turn, and its answers to questions."""

from collections.abc import Iterator

from bot.core.games import Choice, Move
from bot.rules.raid import geometry, shadows
from bot.rules.raid.computer import clock, jobs, shoving, sneaking
from bot.rules.raid.computer.jobs import Aim, Job
from bot.rules.raid.computer.legal import Legal
from bot.rules.raid.computer.posts import Stakes
from bot.rules.raid.computer.sneaking import Course
from bot.rules.raid.terms import EARSHOT, KEEP_DECOYS, NO, YES, Question, Verb
from bot.rules.raid.view.outlook import IntrudersOutlook, Piece

_GOOD_ATTACK = 11
_POOR_SUBTERFUGE = 6
"""At or under this, the snap fails so often that hiding is not worth the wait."""
_TOO_CLOSE = 3
"""An aware sentry this near would find new decoys at once."""

_WHY_GO = {
    Aim.OBJECTIVE: "That is on the way to the objective",
    Aim.KEY: "That is on the way to a key",
    Aim.DOOR: "That is on the way to a door that your key opens",
    Aim.POCKETS: "That is on the way to a fallen sentry who may have the key",
    Aim.EXPLORE: "The key may be somewhere that nobody has looked yet, and that is on the way there",
    Aim.AMBUSH: "A sentry must have the key, and that is on the way to one",
    Aim.LEAVE: "There is nothing more for you to do here, and that is on the way out",
}


def choose(seen: IntrudersOutlook, legal: Legal) -> Choice | None:
    if seen.question:
        return _answer(seen, legal)
    for choice in _ideas(seen, legal):
        if legal.allows(choice.move):
            return choice
    return None


def _ideas(seen: IntrudersOutlook, legal: Legal) -> Iterator[Choice]:
    """The best first. The first that is legal is played."""
    me, seat, leads = seen.me.label, seen.seat, seen.undertaking.leads
    for sentry in leads.unsearched if leads else ():
        yield from _among(legal, Verb.TAKE, sentry.label, "A fallen sentry may have the key.")
    can_shove = any(sentry.shove is not None for sentry in seen.sentries)
    if not (seat.action or can_shove or any(seat.movement)):
        yield Choice(Move(Verb.DONE, me), "You have done all that you can in this turn.")
        return
    crews_jobs, wanted = jobs.plan_of(seen)
    if can_shove and (shove := shoving.choose(seen, wanted)):
        yield shove
    if job := crews_jobs.get(me):
        yield from _work(seen, legal, job)
        yield Choice(Move(Verb.DONE, me), "No step from here is both safe and useful, so wait for the sentries' turn.")
        return
    if seat.action and seen.sentries and len(seen.me.spots) > 1 and not seen.aware:
        yield from _distractions(seen, wanted)
    yield Choice(Move(Verb.DONE, me), "The others have the job in hand, so keep a lookout from here.")


def _work(seen: IntrudersOutlook, legal: Legal, job: Job) -> Iterator[Choice]:
    courses = sneaking.courses(seen, job)
    if not courses:
        return
    lead, aim = courses[0], job.errand.aim
    steps = sneaking.safe_steps(seen, lead) if aim is Aim.LEAVE else []
    if steps and len(lead.path) <= seen.seat.movement[lead.decoy] and len(steps) >= len(lead.path) - 1:
        yield _go(seen, lead, steps[-1], "You can get out now: stepping onto a way out leaves the zone.")
    if seen.seat.action:
        yield from _deeds(seen, legal, job, courses)
    for course in courses:
        if (stop := sneaking.best_stop(seen, job, course)) is not None:
            unseen = ", and no sentry that you know of watches it" if seen.me.hidden else ""
            yield _go(seen, course, stop, f"{_WHY_GO[aim]}{unseen}.")
        if course is lead and seen.seat.action and lead.path and not sneaking.safe_steps(seen, lead):
            yield from _ways_past(seen, legal, lead)


def _go(seen: IntrudersOutlook, course: Course, square: int, reason: str) -> Choice:
    return Choice(Move(Verb.GO, seen.me.label, square, course.decoy), reason)


def _deeds(seen: IntrudersOutlook, legal: Legal, job: Job, courses: list[Course]) -> Iterator[Choice]:
    """What is worth the turn's action more than a move is."""
    lead, errand = courses[0], job.errand
    if not lead.path and errand.aim is Aim.OBJECTIVE and not _other_decoy_is_coming(seen, job, courses, errand.target):
        yield from _among(legal, Verb.OBJECTIVE, errand.target, "The objective is within reach.")
    if not lead.path and errand.aim is Aim.AMBUSH:
        yield from _attacks(seen, legal, errand.target, "No key is to be found, so this sentry may be carrying it.")
    at_a_lock = lead.path and sneaking.is_locked(seen, lead.path[0])
    if at_a_lock and not _other_decoy_is_coming(seen, job, courses, lead.path[0]):
        yield from _among(legal, Verb.UNLOCK, lead.path[0], "This lock is in your way, and it can be picked.")
    if len(seen.me.spots) == 1 and _should_vanish(seen, lead):
        yield from _vanishing(seen, legal)
    if seen.aware and not seen.me.hidden and seen.seat.attack >= _GOOD_ATTACK:
        for sentry in seen.sentries:
            if not sentry.asleep and seen.ground.in_reach(seen.me.spots[0], sentry.spots[0]):
                yield from _attacks(seen, legal, sentry.label, "You have been found, and you are good in a fight.")


def _among(legal: Legal, verb: Verb, target: int, reason: str) -> list[Choice]:
    return [Choice(move, reason) for move in legal.of(verb) if move.target == target]


def _attacks(seen: IntrudersOutlook, legal: Legal, label: int, reason: str) -> list[Choice]:
    there = next(sentry.spots[0] for sentry in seen.sentries if sentry.label == label)
    attacks = _among(legal, Verb.ATTACK, label, reason)
    return sorted(attacks, key=lambda attack: geometry.distance(seen.me.spots[attack.move.detail], there))


def _other_decoy_is_coming(seen: IntrudersOutlook, job: Job, courses: list[Course], square: int) -> bool:
    """An action costs the decoy that is out of reach, so it is worth a move to bring that one up."""
    for course in courses[1:]:
        if not seen.ground.in_reach(seen.me.spots[course.decoy], square) and not seen.aware:
            is_near = course.is_clear and len(course.path) <= 2 * seen.seat.speed
            return is_near and sneaking.best_stop(seen, job, course) is not None
    return False


def _is_reckless(seen: IntrudersOutlook) -> bool:
    return seen.round > clock.patience(seen.ground.floor)


def _should_vanish(seen: IntrudersOutlook, lead: Course) -> bool:
    at = seen.me.spots[0]
    if _is_reckless(seen) or seen.seat.subterfuge <= _POOR_SUBTERFUGE:
        return False
    if any(square in seen.undertaking.traps for square in lead.path[: 2 * seen.seat.speed]):
        # The trap would only take the new decoy.
        return False
    hunters = [sentry.spots[0] for sentry in seen.sentries if seen.aware and not sentry.asleep]
    return not any(
        geometry.distance(at, there) <= _TOO_CLOSE or not seen.ground.blocked(at, there) for there in hunters
    )


def _vanishing(seen: IntrudersOutlook, legal: Legal) -> Iterator[Choice]:
    """The second that is listed names the best squares. The first is the same, with no squares named."""
    listed = legal.of(Verb.VANISH)
    if listed and not (seen.watch.see(listed[1].target) or seen.watch.see(listed[1].detail)):
        if seen.me.hidden:
            yield Choice(listed[0], "With one decoy, any slip reveals you, and vanishing again gives you a second.")
        else:
            yield Choice(listed[0], "No sentry has a clear line to you, so you can hide again.")


def _ways_past(seen: IntrudersOutlook, legal: Legal, lead: Course) -> Iterator[Choice]:
    """The very next step is watched, taken or trapped."""
    ahead = shadows.bits([seen.me.spots[lead.decoy], *lead.path[:2]])
    in_the_way = [sentry for sentry in seen.sentries if shoving.is_in_the_way(seen, sentry, ahead)]
    if not seen.aware and not _is_reckless(seen):
        will_lose_a_check = any(sentry.in_sight and not sentry.asleep for sentry in in_the_way)
        if len(seen.me.spots) > 1 or not will_lose_a_check:
            yield from _distractions(seen, Stakes(shadows.bits(seen.me.spots), ahead, 0))
        if will_lose_a_check:
            return
    for sentry in in_the_way:
        if sentry.spots[0] == lead.path[0]:
            yield from _attacks(seen, legal, sentry.label, "This sentry stands in your only way.")
    if steps := sneaking.possible_steps(seen, lead):
        yield _go(seen, lead, steps[-1], "There is no safe way, and waiting will not make one.")


def _distractions(seen: IntrudersOutlook, wanted: Stakes) -> Iterator[Choice]:
    for sentry in seen.sentries:
        if _can_hear(seen, sentry) and shoving.is_worth_distracting(seen, sentry, wanted):
            reason = "This sentry is in the way or about to be, and once distracted it can be moved and turned."
            yield Choice(Move(Verb.DISTRACT, seen.me.label, sentry.label), reason)


def _can_hear(seen: IntrudersOutlook, sentry: Piece) -> bool:
    there = sentry.spots[0]
    carries = seen.ground.sight(there) | shadows.around(there, EARSHOT)
    return not sentry.asleep and bool(carries & shadows.bits_of(seen.me.spots))


def _nearest_decoy(seen: IntrudersOutlook, square: int) -> int:
    spots = seen.me.spots
    return min(range(len(spots)), key=lambda decoy: geometry.distance(spots[decoy], square))


def _answer(seen: IntrudersOutlook, legal: Legal) -> Choice | None:
    def answer(number: int, reason: str) -> Choice | None:
        move = Move(Verb.ANSWER, seen.me.label, number)
        return Choice(move, reason) if legal.allows(move) else None

    match seen.question:
        case Question.DUCK:
            return answer(YES, "Ducking costs only your guard, which comes back next turn.")
        case Question.REVEAL:
            return answer(NO, "Being revealed makes every sentry aware, so stay hidden while you can.")
        case Question.SHOVE:
            shove = shoving.choose(seen, jobs.plan_of(seen).stakes)
            if shove and legal.allows(shove.move):
                return shove
            return answer(YES, "It is not in your way, so it is enough to leave it facing away.")
        case Question.GIVE_UP if _is_reckless(seen) or seen.seat.subterfuge <= _POOR_SUBTERFUGE:
            spare = len(seen.me.spots) - 1 - _nearest_decoy(seen, seen.about)
            return answer(spare, "Waiting for the snap to succeed would take too long.")
        case Question.GIVE_UP:
            return answer(KEEP_DECOYS, "You can try again next turn, and a decoy is harder to get back.")
        case Question.WHERE:
            return answer(_leading_decoy(seen), "That one is nearer to where you are going.")
    return answer(len(seen.me.spots) - 1 - _leading_decoy(seen), "The other is nearer to where you are going.")


def _leading_decoy(seen: IntrudersOutlook) -> int:
    job = jobs.plan_of(seen).jobs.get(seen.me.label)
    courses = sneaking.courses(seen, job) if job else []
    return courses[0].decoy if courses else 0
