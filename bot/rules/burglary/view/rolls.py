"""Sums and rolls. The true sum of a job is the GM's alone."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from msgspec.structs import replace

from bot.core.checks import Thrown
from bot.core.views import Roller, View
from bot.core.world import Viewer
from bot.rules.burglary import levels
from bot.rules.burglary.facts import JobResolved, QuickJob, QuickRoll
from bot.rules.burglary.records import Sum
from bot.rules.burglary.terms import Security, Stealth, Verdict, Weight, target_name

Odds: TypeAlias = dict[Verdict, Fraction]


class Shift(View, frozen=True):
    """Security moving up so many levels, or down if that is negative."""

    steps: int
    reached: int | None
    """None where the level that it began at is not known."""


class LineView(View, frozen=True):
    text: str
    weight: Weight


class DieView(View, frozen=True):
    face: int
    shift: Shift
    levels_over: int | None
    """How far security ended above what the crew can handle, if that is known."""


class SumView(View, frozen=True):
    stealth: Stealth
    security: Security | None
    net: int | None
    """In minor advantages. None if there are no factors at all."""
    shift: Shift
    lines: tuple[LineView, ...] = ()
    held_back_by: tuple[str, ...] = ()
    die: DieView | None = None


class QuickJobView(View, frozen=True):
    roller: Roller
    counts: dict[Weight, int]
    working: SumView
    odds: Odds


class QuickRollView(View, frozen=True):
    job: QuickJobView
    verdict: Verdict


class ResultView(View, frozen=True):
    title: str
    crew: tuple[str, ...]
    verdict: Verdict
    surprising: bool
    """The sum that the crew believed would have given another verdict."""
    believed: SumView
    true: SumView | None
    write_up: str = ""


def quick_job(job: QuickJob) -> QuickJobView:
    """A quick job has no secrets, so it is the same for every viewer."""
    net = job.net if job.counts else None
    working = SumView(job.stealth, job.security, net, _shift_by_factors(job.security, job.net))
    return QuickJobView(job.roller, job.counts, working, job.check().odds())


def quick_roll(fact: QuickRoll, viewer: Viewer) -> QuickRollView:
    job = quick_job(fact.job)
    return QuickRollView(replace(job, working=_with_die(job.working, fact.die)), fact.verdict)


def result(fact: JobResolved, viewer: Viewer) -> ResultView:
    true = None
    if viewer.is_gm:
        true = _with_die(sum_view(fact.true, fact.held_back_by), fact.die)
    expected = fact.believed.verdict(fact.die.total)
    return ResultView(
        title=target_name(fact.site, fact.area),
        crew=fact.crew,
        verdict=fact.verdict,
        surprising=expected is not None and expected is not fact.verdict,
        believed=_with_die(sum_view(fact.believed), fact.die),
        true=true,
        write_up=fact.write_up,
    )


def sum_view(total: Sum, held_back_by: Sequence[str] = ()) -> SumView:
    net = levels.net(line.weight for line in total.lines)
    return SumView(
        stealth=total.stealth,
        security=total.security,
        net=net if total.lines else None,
        shift=_shift_by_factors(total.security, net),
        lines=tuple(LineView(line.text, line.weight) for line in total.lines),
        held_back_by=tuple(held_back_by),
    )


def odds_of(total: Sum) -> Odds | None:
    check = total.check()
    return check.odds() if check else None


def _shift_by_factors(security: Security | None, net: int) -> Shift:
    steps = levels.shift(net)
    return Shift(steps, security.level + steps if security else None)


def _with_die(working: SumView, die: Thrown) -> SumView:
    steps = levels.luck(die.score)
    if working.shift.reached is None:
        return replace(working, die=DieView(die.total, Shift(steps, None), None))
    reached = working.shift.reached + steps
    return replace(working, die=DieView(die.total, Shift(steps, reached), reached - working.stealth.level))
