"""Generated sites. One plan succeeds 0, 1, 5 or 6 times in 6, so a harder site is one that takes more plans."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from bot.core.design import Designer, Draft, Prospect
from bot.core.records import Records
from bot.core.text import listed
from bot.core.themes import Job
from bot.core.world import Character, Site
from bot.rules.burglary import prospects, sample, sites
from bot.rules.burglary.records import Area, BurglarySheet, Defences, Factor
from bot.rules.burglary.terms import Security, Stealth, Weight

_RISKY = Fraction(5, 6)
_SURE = Fraction(1)
_FEWEST_JOBS = 2
_GUARDS = 3
_CHOICES_FOR_THE_PRIZE = 8
_LOCKS_AND_SAFES = ((0, 0), (1, 0), (2, 0), (0, 1), (1, 1))

_WAYS_IN = {
    Weight.MINOR_ADVANTAGE: (
        "The lamps here are never lit",
        "The watch here changes late",
        "There is plenty to hide behind",
        "Noise next door covers a footstep",
        "Strangers come and go here",
        "The guard here dozes",
    ),
    Weight.MAJOR_ADVANTAGE: (
        "A forgotten passage leads here",
        "The guard here has been bought",
        "It is left empty for an hour each night",
        "Builders have left a hole in the wall",
        "A spare key hangs outside",
        "Each watch thinks that the other guards it",
    ),
}


class Stage(NamedTuple):
    """An inner area, and the standing factor that bears on it alone, if there is one."""

    area: Area
    factors: tuple[Factor, ...]


class BurglaryDesigner(Designer):
    ready_made = sample.CREW
    hardest = 6
    """The number of its jobs that a 1 would spoil."""
    plans = 2
    measure = "a Success in every inner area"

    def furnish(self, draft: Draft, hardness: int) -> None:
        chooser = draft.chooser
        alarm = Factor(f"An alarm: {chooser.choice(draft.theme.alarms).lower()}", Weight.MINOR_DISADVANTAGE, None)
        # A crew that is all Obvious needs every advantage that an area can give it.
        stealth = {draft.records.need(BurglarySheet, member.id).stealth for member in draft.crew}
        everywhere = (alarm,) if chooser.random() < 0.5 and stealth != {Stealth.OBVIOUS} else ()
        on_the_way = chooser.sample(draft.theme.tasks, self.hardest)[: max(hardness, _FEWEST_JOBS) - 1]
        stages = _stages(draft, on_the_way, everywhere, hardness)

        outside = min((stage.area.security for stage in stages), key=lambda security: security.level)
        reputation = chooser.choice([rumour for rumour in Security if abs(rumour.level - outside.level) <= 1])
        areas = sites.in_order([Area("", outside), *(stage.area for stage in stages)])
        factors = (*everywhere, *(factor for stage in stages for factor in stage.factors))
        draft.records.save(Defences(areas, reputation, factors, id=draft.site.id))
        draft.records.save(replace(draft.site, notes=_notes(draft, [*on_the_way, draft.prize])))
        # Posts are public and inner areas are not, so no guard is posted in one.
        for room in chooser.sample(draft.theme.rooms, _GUARDS):
            draft.post_guard(room)

    def is_ready(self, records: Records, site: Site) -> bool:
        return bool(prospects.targets(records, site))

    def chance(self, records: Records, site: Site, crew: Sequence[Character], seed: str) -> float:
        return float(prod(part.chance for part in self.prospects(records, site, crew)))

    def prospects(self, records: Records, site: Site, crew: Sequence[Character]) -> list[Prospect]:
        return prospects.at(records, site, crew)


def _stages(draft: Draft, on_the_way: Sequence[Job], everywhere: tuple[Factor, ...], risky: int) -> list[Stage]:
    """The prize comes first, since no other area is to be more secure than it. Only it may be in a safe."""
    locked_first = sorted(_possible(draft, draft.prize, []), key=lambda stage: stage.area.locks + stage.area.safes == 0)
    choices = _nearest(draft, locked_first, everywhere, _RISKY if risky else _SURE, _CHOICES_FOR_THE_PRIZE)
    prize = max(choices, key=lambda stage: stage.area.security.level)
    stages = [prize]
    for job in on_the_way:
        possible = [stage for stage in _possible(draft, job, stages) if not stage.area.safes]
        weaker = [stage for stage in possible if stage.area.security.level <= prize.area.security.level]
        stages += _nearest(draft, weaker, everywhere, _RISKY if len(stages) < risky else _SURE, 1)
    return stages


def _possible(draft: Draft, job: Job, earlier: Sequence[Stage]) -> list[Stage]:
    """Every way to defend the job's room, shuffled."""
    trap_name = draft.chooser.choice(draft.theme.traps).lower()
    trap = Factor(f"A trap: {trap_name}", Weight.MINOR_DISADVANTAGE, None, job.room)
    factors: list[tuple[Factor, ...]] = [(), (trap,)]
    used = {factor.text for stage in earlier for factor in stage.factors}
    for weight, texts in _WAYS_IN.items():
        text = draft.chooser.choice([text for text in texts if text not in used])
        factors.append((Factor(text, weight, weight, job.room),))
    stages = [
        Stage(Area(job.room, security, locks, safes), standing)
        for security, (locks, safes), standing in product(Security, _LOCKS_AND_SAFES, factors)
    ]
    draft.chooser.shuffle(stages)
    return stages


def _nearest(
    draft: Draft, stages: Sequence[Stage], everywhere: tuple[Factor, ...], wanted: Fraction, most: int
) -> list[Stage]:
    """The first few that give the crew the chance that is wanted, or else the one that comes nearest."""
    fitting, misses = [], []
    for stage in stages:
        draft.records.save(Defences((stage.area,), None, (*everywhere, *stage.factors), id=draft.site.id))
        misses.append(abs(prospects.best_team(draft.records, draft.site, stage.area, draft.crew).chance - wanted))
        if misses[-1] == 0:
            fitting.append(stage)
        if len(fitting) == most:
            break
    return fitting or [stages[misses.index(min(misses))]]


def _notes(draft: Draft, jobs: Sequence[Job]) -> str:
    lines = [f"It takes {len(jobs)} jobs to get {draft.prize.name}, each with its own plan:"]
    lines += [f"{job.room}: {job.task}." for job in jobs]
    details = (f"“{detail}”" for detail in draft.chooser.sample(draft.theme.details, 2))
    return "\n".join([*lines, f"An insider might speak of {listed(details)}."])
