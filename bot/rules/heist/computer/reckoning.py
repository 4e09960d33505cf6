"""What anyone can work out from the board: rough odds, where the guards will be, and who should do what."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from typing import TypeAlias

from bot.core.games import Move
from bot.rules.heist.terms import BONUS, OUTSIDE, Mood, Verb
from bot.rules.heist.view.seat import Job, Scene, Thief

Legal: TypeAlias = Callable[[Verb], Sequence[Move]]
"""A seat's legal moves with one verb."""

LAST_EXCHANGE = 40
"""A crew that has not done the job by now never will."""
_USUAL_SECURITY = 3.5


def _chances(dice: int) -> dict[int, float]:
    """For each lead, the chance of a tie or better."""
    totals = Counter(map(sum, product((-1, 0, 1), repeat=dice)))
    leads = range(-dice, dice + 1)
    return {lead: sum(ways for total, ways in totals.items() if total + lead >= 0) / 3**dice for lead in leads}


_ALONE, _OPPOSED = _chances(4), _chances(8)


def chance(lead: int) -> float:
    """Of a tie or better, against opposition that does not roll."""
    return _ALONE.get(lead, float(lead > 0))


def opposed_chance(lead: int) -> float:
    return _OPPOSED.get(lead, float(lead > 0))


def guess_security(scene: Scene) -> int:
    """Each task's opposition is a roll of it."""
    return round((_USUAL_SECURITY + sum(scene.oppositions)) / (1 + len(scene.oppositions)))


def chance_of_being_seen(thief: Thief, security: int) -> float:
    stealth, deceive = thief.skills.get("Stealth", 0), thief.skills.get("Deceive", 0)
    cover = deceive + 2 if deceive > stealth else stealth
    return opposed_chance(security - cover - 1 - min(thief.fate_points, 2))


def watched_zones(scene: Scene) -> tuple[list[int], list[int]]:
    """The zones where a guard may look for someone on its next turn, and on the turn after."""
    floor = scene.floor
    next_turn: list[int] = []
    turn_after: list[int] = []
    for guard in scene.guards:
        if guard.mood is Mood.CALM:
            heading, first = floor.onward[guard.zone][guard.heading]
            _, second = floor.onward[first][heading or guard.heading]
        elif guard.mood is Mood.SUSPICIOUS:
            goal = [guard.zone if guard.disturbance is None else guard.disturbance]
            first = floor.toward(guard.zone, goal) or guard.zone
            second = floor.toward(first, goal) or first
        elif scene.sounded:
            first = second = guard.zone
        else:
            # It is running for an alarm, and looks for nobody.
            continue
        next_turn += (guard.zone, first)
        turn_after += (first, second)
    return next_turn, turn_after


def share_out(scene: Scene) -> dict[int, Thief]:
    """Who is to do each zone's task: the best at it, unless they have another and somebody is nearly as good."""
    bids = [
        (-thief.skills.get(job.skill, 0), thief.zone != job.zone, place, job.zone)
        for job in scene.jobs
        for place, thief in enumerate(scene.crew)
    ]
    bids.sort()
    doers: dict[int, Thief] = {}
    best: dict[int, tuple[int, Thief]] = {}
    busy = set()
    for cost, _, place, zone in bids:
        if zone not in doers:
            lowest, expert = best.setdefault(zone, (cost, scene.crew[place]))
            if cost > lowest + 1:
                doers[zone] = expert
            elif place not in busy:
                doers[zone] = scene.crew[place]
                busy.add(place)
    return {zone: expert for zone, (_, expert) in best.items()} | doers


def is_hopeless(scene: Scene) -> bool:
    """Whether some task is beyond them even with everyone's help, or they have run out of time."""
    if scene.exchange >= LAST_EXCHANGE or (scene.sounded and len(scene.guards) > 2 * len(scene.crew) + 2):
        return True
    return any(job.opposition is not None and job.opposition > _best_effort(scene, job) for job in scene.jobs)


def _best_effort(scene: Scene, job: Job) -> int:
    """With a good roll."""
    efforts = [thief.skills.get(job.skill, 0) + BONUS * thief.fate_points for thief in scene.crew]
    helpers = len([thief for thief in scene.crew if thief.skills.get(job.skill, 0) > 0])
    return max(efforts, default=0) + max(0, helpers - 1) + BONUS * scene.free_invokes + 2


def is_outside(thief: Thief) -> bool:
    return thief.zone == OUTSIDE
