"""What anyone can work out from the board: rough odds, and who should do what."""

from collections import Counter
from itertools import product

from bot.rules.heist.terms import BONUS, MILD, Verb
from bot.rules.heist.view.seat import Scene, Thief, Watcher

LAST_EXCHANGE = 30
"""A crew that has not done the job by now never will."""
_USUAL_SECURITY = 3.5
_A_GOOD_ROLL = 2
_HOPELESS = -999
_CALMING = {"Deceive": 2, "Rapport": 2, "Provoke": 2, "Stealth": 0}
"""How far below Security a guard's defence against each usually is."""


def _chances(dice: int) -> dict[int, float]:
    """For each lead, the chance of a tie or better."""
    totals = Counter(map(sum, product((-1, 0, 1), repeat=dice)))
    leads = range(-dice, dice + 1)
    return {lead: sum(ways for total, ways in totals.items() if total + lead >= 0) / 3**dice for lead in leads}


_ALONE, _OPPOSED = _chances(4), _chances(8)


def chance(lead: int) -> float:
    """Of a tie or better, against opposition that does not roll."""
    return _ALONE.get(lead, lead > 0)


def opposed_chance(lead: int) -> float:
    return _OPPOSED.get(lead, lead > 0)


def guess_security(scene: Scene) -> int:
    """Each task's opposition is a roll of it."""
    return round((_USUAL_SECURITY + sum(scene.oppositions)) / (1 + len(scene.oppositions)))


def chance_of_being_seen(thief: Thief, security: int) -> float:
    stealth, deceive = thief.skills.get("Stealth", 0), thief.skills.get("Deceive", 0)
    cover = deceive + _CALMING["Deceive"] if deceive > stealth else stealth
    return opposed_chance(security - cover - min(thief.fate_points, 2))


def best_against(thief: Thief, guard: Watcher, security: int) -> tuple[float, Verb, str]:
    """The likeliest way for someone to stop a guard, and its chance."""
    blow = 1 if guard.hurt else MILD + 1
    ways = [(thief.skills.get(skill, 0) + ease, Verb.CALM, skill) for skill, ease in _CALMING.items()]
    ways += [(thief.skills.get(skill, 0) + 1 - blow, Verb.ATTACK, skill) for skill in ("Fight", "Shoot")]
    rating, verb, skill = max(ways, key=lambda way: way[0])
    return opposed_chance(rating + thief.fate_points - security), verb, skill


def share_out(scene: Scene) -> dict[int, Thief]:
    """Who is to do each zone's task: the best at it, unless they have another and somebody is nearly as good."""
    doers: dict[int, Thief] = {}
    busy: list[int] = []
    for job in scene.jobs:
        best, skill = _HOPELESS, job.skill
        for thief in scene.crew:
            # A point of skill counts 4, a fate point 2, being there already 1, and another task 5 against.
            worth = 4 * thief.skills.get(skill, 0) + 2 * thief.fate_points + (thief.zone == job.zone)
            if worth >= best and (worth := worth - 5 * busy.count(thief.actor)) >= best:
                best, doers[job.zone] = worth, thief
        busy.append(doers[job.zone].actor)
    return doers


def is_hopeless(scene: Scene) -> bool:
    """Whether some task is beyond them even with everyone's help, or the House is overrun, or time has run out."""
    if scene.exchange >= LAST_EXCHANGE or (scene.sounded and len(scene.guards) > len(scene.crew) + 3):
        return True
    return any(_is_out_of_reach(scene, job.skill, job.opposition) for job in scene.jobs if job.opposition)


def _is_out_of_reach(scene: Scene, skill: str, opposition: int) -> bool:
    needed = opposition - _A_GOOD_ROLL - BONUS * scene.free_invokes
    for thief in scene.crew:
        if thief.skills.get(skill, 0) + BONUS * thief.fate_points >= needed:
            return False
    able = [thief for thief in scene.crew if thief.skills.get(skill, 0) > 0]
    return all(thief.skills[skill] + BONUS * thief.fate_points + len(able) - 1 < needed for thief in able)
