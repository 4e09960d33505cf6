"""What the town hears of a site's guards after a job."""

from bot.core import UserError, world
from bot.core.records import Records
from bot.core.world import Befell, Character, Site
from bot.rules.burglary.records import Plan
from bot.rules.burglary.terms import Verdict


def likely_fate(plan: Plan) -> Befell:
    if plan.outcome and plan.outcome.verdict is not Verdict.SUCCESS:
        return Befell.ALERTED
    return Befell.UNAWARE


def on_duty(records: Records, plan: Plan) -> list[Character]:
    return world.guards_at(records, records.need(Site, plan.site))


def make_known(records: Records, plan: Plan, befell: Befell, only: str | None) -> list[Character]:
    """A job is its crew's secret and a site's page is everyone's, so nothing goes there until the GM says so."""
    guards = [guard for guard in on_duty(records, plan) if only in (None, guard.id)]
    if not guards:
        raise UserError("That guard no longer stands there." if only else "Nobody stands guard there any longer.")
    for guard in guards:
        world.remember(records, guard.id, befell, "burglary")
    return guards
