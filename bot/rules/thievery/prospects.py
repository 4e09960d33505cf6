"""A crew's exact chances at a site, with no luck spent. No roll of one part has any bearing on another part."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from bot.core.design import Prospect
from bot.core.records import Records
from bot.core.text import listed
from bot.core.views import Roller
from bot.core.world import Character, Site, guards_at
from bot.rules.thievery import locks, papers, searches, sheets, sleights
from bot.rules.thievery.locks import Lock
from bot.rules.thievery.papers import Code
from bot.rules.thievery.rolling import Doer
from bot.rules.thievery.sheets import Thief
from bot.rules.thievery.terms import Breach, LockState, Sleight, Verdict
from bot.rules.thievery.traps import Trap
from bot.rules.thievery.trials import Trial
from bot.rules.thievery.view.deeds import Trick

_MOST_TRAPS_NAMED = 3


def locks_at(records: Records, site: Site) -> list[Lock]:
    return [lock for lock in records.all(Lock) if lock.site == site.id]


def traps_at(records: Records, site: Site) -> list[Trap]:
    return [trap for trap in records.all(Trap) if trap.design.site == site.id]


def scripts_at(records: Records, site: Site) -> list[Code]:
    return [code for code in records.all(Code) if code.site == site.id]


def marks_at(records: Records, site: Site) -> list[Character]:
    """Guards with no Thievery sheet may be there for another system's job, and are no part of this one."""
    return [guard for guard in guards_at(records, site) if records.get(Thief, guard.id)]


def at(records: Records, site: Site, crew: Sequence[Character]) -> list[Prospect]:
    """What is open, known or read already is no obstacle."""
    thieves = {member.name: sheets.numbers_of(records, member) for member in crew}
    found = [picking(thieves, lock) for lock in locks_at(records, site) if lock.state is not LockState.OPEN]
    if unknown := [trap for trap in traps_at(records, site) if not any(trap.known_to(member) for member in crew)]:
        found.append(noticing(thieves, unknown))
    for code in scripts_at(records, site):
        if not any(papers.has_the_key(records, code, member) for member in crew):
            found.append(deciphering(thieves, code))
    lifts = [lifting(thieves, guard.name, records.need(Thief, guard.id)) for guard in marks_at(records, site)]
    if lifts:
        found.append(min(lifts, key=lambda lift: lift.chance))
    return found


def picking(thieves: dict[str, Thief], lock: Lock) -> Prospect:
    """The best of them tries until it opens or breaks."""
    if lock.state is LockState.BROKEN:
        return Prospect(f"{lock.name} is broken, and cannot be picked", Fraction(0))
    chances = {name: _opens(locks.breaching_trial(Doer(thief)), lock.raised_dc) for name, thief in thieves.items()}
    best = max(chances, key=lambda name: chances[name])
    return Prospect(f"{best} opens {lock.name} before it breaks", chances[best])


@lru_cache(maxsize=1024)
def _opens(trial: Trial, dc: int) -> Fraction:
    odds = locks.breaching(trial, dc, Breach).odds()
    if Breach.OPENED not in odds:
        return Fraction(0)
    chance = odds[Breach.OPENED]
    for verdict in (Breach.DAMAGED, Breach.JAMMED):
        if verdict in odds:
            chance += odds[verdict] * _opens(trial, dc + locks.harm_of(verdict))
    # A plain failure changes nothing, so it is tried again until something else comes up.
    return chance / (1 - odds.get(Breach.FAILED, Fraction(0)))


def noticing(thieves: dict[str, Thief], traps: Sequence[Trap]) -> Prospect:
    """Everyone looks once. A searcher's one throw serves for all the traps that call for the same dice."""
    # Traps of one level always call for the same dice, so whoever notices the hardest of them notices them all.
    hardest = list({trap.level: trap for trap in sorted(traps, key=lambda trap: trap.dc)}.values())
    unnoticed = {frozenset(hardest): Fraction(1)}
    for thief in thieves.values():
        by_dice = defaultdict(list)
        for trap in hardest:
            by_dice[searches.noticing_trial(Doer(thief), trap)].append(trap)
        for trial, sought in by_dice.items():
            unnoticed = _after_a_throw(unnoticed, trial, sought)
    what = listed(trap.design.name for trap in traps) if len(traps) <= _MOST_TRAPS_NAMED else f"all {len(traps)} traps"
    return Prospect(f"The crew notices {what}", unnoticed.get(frozenset(), Fraction(0)))


def _after_a_throw(
    before: dict[frozenset[Trap], Fraction], trial: Trial, sought: Sequence[Trap]
) -> dict[frozenset[Trap], Fraction]:
    """The chance of each set of traps being the ones that are still unnoticed."""
    easiest_first = sorted(sought, key=lambda trap: trap.dc)
    at_least = [Fraction(1), *(_meets(trial, trap.dc) for trap in easiest_first), Fraction(0)]
    after: dict[frozenset[Trap], Fraction] = defaultdict(Fraction)
    for count in range(len(easiest_first) + 1):
        exactly = at_least[count] - at_least[count + 1]
        for left, chance in before.items():
            after[left.difference(easiest_first[:count])] += chance * exactly
    return after


def deciphering(thieves: dict[str, Thief], code: Code) -> Prospect:
    """Everyone has one try."""
    misses = (1 - _meets(papers.reading_trial(code, Doer(thief)), code.dc) for thief in thieves.values())
    return Prospect(f"Somebody deciphers {code.name}", 1 - prod(misses, start=Fraction(1)))


def lifting(thieves: dict[str, Thief], guard_name: str, guard: Thief) -> Prospect:
    """The best of them tries once, with nobody else watching."""
    chances = {}
    for name, thief in thieves.items():
        watch = sleights.pickpocketing(thief, Trick(Roller(name), (guard_name,), Sleight.LIFT), ())
        chances[name] = 1 - _meets(watch.trial(guard), watch.mastery_dc)
    best = max(chances, key=lambda name: chances[name])
    return Prospect(f"{best} picks {guard_name}'s pocket", chances[best])


@lru_cache(maxsize=2048)
def _meets(trial: Trial, dc: int) -> Fraction:
    return trial.against(dc).odds().get(Verdict.SUCCESS, Fraction(0))
