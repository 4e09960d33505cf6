"""Burglary's rolls, as the journal keeps them."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bot.core import Dice
from bot.core.checks import Check, Thrown
from bot.core.facts import Fact
from bot.core.records import Records
from bot.core.views import Roller
from bot.core.world import Character, Site, name_of
from bot.rules.burglary import levels
from bot.rules.burglary.records import Outcome, Plan, Sum
from bot.rules.burglary.terms import Security, Stealth, Verdict, Weight


class QuickJob(Struct, frozen=True):
    """A burglary with no set-up, whose factors are only counted."""

    roller: Roller
    stealth: Stealth
    security: Security
    counts: dict[Weight, int]
    """How many factors there are of each weight that has any."""

    @property
    def net(self) -> int:
        return sum(weight.minors * count for weight, count in self.counts.items())

    def check(self) -> Check[Verdict]:
        return levels.burglary(self.stealth, self.security, self.net)

    def roll(self, dice: Dice) -> "QuickRoll":
        result = self.check().roll(dice)
        return QuickRoll(self, Thrown.of(result.actor), result.verdict)


class QuickRoll(Fact, frozen=True):
    kind = "burglary.quick"

    job: QuickJob
    die: Thrown
    verdict: Verdict


class JobResolved(Fact, frozen=True):
    kind = "burglary.job"

    site: str
    area: str
    """As the crew called it."""
    crew: tuple[str, ...]
    die: Thrown
    verdict: Verdict
    believed: Sum
    true: Sum
    held_back_by: tuple[str, ...] = ()
    """Names, in place of the ids that the true sum has in a plan."""
    write_up: str = ""

    @classmethod
    def of(cls, records: Records, plan: Plan, outcome: Outcome) -> Self:
        laggards = [records.get(Character, member) for member in outcome.true.held_back_by]
        return cls(
            site=records.need(Site, plan.site).name,
            area=plan.area,
            crew=tuple(name_of(records, member) for member in plan.crew),
            die=levels.thrown(outcome.die),
            verdict=outcome.verdict,
            believed=outcome.believed,
            true=replace(outcome.true, held_back_by=()),
            held_back_by=tuple(laggard.name for laggard in laggards if laggard),
            write_up=plan.write_up,
        )
