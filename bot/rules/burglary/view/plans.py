"""Plans. A crew is given only the believed sum of its own, and the GM the whole of every one."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.core import UserError
from bot.core.records import Records
from bot.core.views import TABLE, View
from bot.core.world import Character, Site, Viewer, name_of, posted_at
from bot.rules.burglary import casing, plans, rivals, sites, sums
from bot.rules.burglary.facts import JobResolved
from bot.rules.burglary.records import Outcome, Plan
from bot.rules.burglary.terms import Verdict
from bot.rules.burglary.view import access
from bot.rules.burglary.view.rolls import Odds, ResultView, SumView, odds_of, result, sum_view
from bot.rules.burglary.view.sites import AreaView, FactorView, area_views


class Choice(View, frozen=True):
    """A character or a claim, for a menu."""

    id: str
    name: str


class PlanSummary(View, frozen=True):
    id: str
    title: str
    crew: tuple[Choice, ...]
    submitted: bool
    verdict: Verdict | None
    unsent: bool = False
    has_rivals: bool = False
    """These two are only ever true for a GM."""


class CrewPlanView(View, frozen=True):
    summary: PlanSummary
    text: str
    area: str
    """Empty for the outside."""
    known_areas: tuple[AreaView, ...]
    gm_note: str
    invited: tuple[str, ...]
    invitable: tuple[Choice, ...]
    claims: tuple[Choice, ...]
    believed: SumView
    odds: Odds | None


class PlanFactor(View, frozen=True):
    id: str
    factor: FactorView
    claimed: bool


class GuardView(View, frozen=True):
    name: str
    post: str
    hidden: bool


class ReviewView(View, frozen=True):
    summary: PlanSummary
    text: str
    true: SumView
    factors: tuple[PlanFactor, ...]
    guards: tuple[GuardView, ...]
    areas: tuple[AreaView, ...]
    area_reached: str | None
    """Empty for the outside, and None if the site has no area of the name that the crew gave."""
    true_odds: Odds | None
    believed_odds: Odds | None
    seal: str
    order: tuple[PlanSummary, ...] = ()
    """This plan and its rivals', as they go in. Empty if it has none."""
    forerunners: tuple[PlanSummary, ...] = ()


class DoneView(View, frozen=True):
    """A plan that has been resolved."""

    id: str
    site_id: str
    day: int | None
    result: ResultView


class InvitationView(View, frozen=True):
    plan_id: str
    invitee: Choice
    leader: str
    site: str


def visible_plan(records: Records, viewer: Viewer, key: str) -> Plan:
    """Another crew's plan gets the same answer as one that does not exist."""
    plan = records.get(Plan, key)
    if plan is None or not _may_see(records, viewer, plan):
        raise UserError("That plan is gone, or you are not in its crew.")
    return plan


def _may_see(records: Records, viewer: Viewer, plan: Plan) -> bool:
    if access.is_veiled(records, viewer, plan):
        return False
    return any(viewer.controls(records.need(Character, member)) for member in plan.crew)


def done(records: Records, viewer: Viewer) -> list[DoneView]:
    found = []
    for plan in records.all(Plan):
        if plan.outcome and _may_see(records, viewer, plan):
            seen = result(JobResolved.of(records, plan, plan.outcome), viewer)
            found.append(DoneView(plan.id, plan.site, plan.outcome.day, seen))
    return found


def summary(records: Records, viewer: Viewer, key: str) -> PlanSummary:
    plan = visible_plan(records, viewer, key)
    crew = tuple(Choice(member, name_of(records, member)) for member in plan.crew)
    unsent = plan.unsent if viewer.is_gm else None
    rolled = plan.outcome or unsent
    verdict = rolled.verdict if rolled else None
    return PlanSummary(plan.id, plan.title(records), crew, plan.submitted, verdict, unsent is not None)


def summaries(records: Records, viewer: Viewer) -> list[PlanSummary]:
    """Every plan that the viewer may see, newest first."""
    visible = [plan for plan in reversed(records.all(Plan)) if _may_see(records, viewer, plan)]
    return _flagged(records, viewer, visible)


def _flagged(records: Records, viewer: Viewer, these: Iterable[Plan]) -> list[PlanSummary]:
    contested = rivals.contested(records) if viewer.is_gm else set()
    return [replace(summary(records, viewer, plan.id), has_rivals=plan.id in contested) for plan in these]


def drafts(records: Records, viewer: Viewer) -> list[PlanSummary]:
    """Oldest first."""
    return [plan for plan in reversed(summaries(records, viewer)) if not plan.submitted]


def review_queue(records: Records, viewer: Viewer) -> list[PlanSummary]:
    """The plans that wait for a roll or to be sent, in the order that they go in. Only a GM has any."""
    if not viewer.is_gm:
        return []
    return _flagged(records, viewer, rivals.in_order(records.where(Plan, lambda plan: plan.awaits_gm)))


def crew_plan(records: Records, viewer: Viewer, key: str) -> CrewPlanView:
    """The crew's card has only what they believe, even when a GM opens it."""
    plan = visible_plan(records, viewer, key)
    believed = sums.believed_sum(records, plan)
    involved = {*plan.crew, *plan.invited}
    others = [character for character in records.all(Character) if character.owner and character.id not in involved]
    return CrewPlanView(
        summary=summary(records, viewer, key),
        text=plan.text,
        area=plan.area,
        known_areas=area_views(sites.in_name_order(casing.beliefs(records, plan.crew, plan.site))),
        gm_note=plan.gm_note,
        invited=tuple(name_of(records, invitee) for invitee in plan.invited),
        invitable=tuple(Choice(character.id, character.name) for character in others),
        claims=tuple(Choice(claim.id, claim.text) for claim in plan.claims),
        believed=sum_view(believed),
        odds=odds_of(believed),
    )


def crew_result(records: Records, plan: Plan, outcome: Outcome) -> ResultView:
    """The result on the crew's card, which is the same whoever opens it."""
    return result(JobResolved.of(records, plan, outcome), TABLE)


def review(records: Records, viewer: Viewer, plan: Plan) -> ReviewView:
    access.require_gm(viewer)
    true = sums.true_sum(records, plan)
    reached = sums.true_area(records, plan)
    others = [other for other in rivals.of(records, plan) if plan.submitted and not other.unsent]
    return ReviewView(
        summary=summary(records, viewer, plan.id),
        text=plan.text,
        true=sum_view(true, [name_of(records, member) for member in true.held_back_by]),
        factors=_plan_factors(records, plan),
        guards=tuple(GuardView(guard.name, guard.post, guard.hidden) for guard in posted_at(records, plan.site)),
        areas=area_views(sites.defences(records, plan.site).areas),
        area_reached=reached.name if reached else None,
        true_odds=odds_of(true),
        believed_odds=odds_of(sums.believed_sum(records, plan)),
        seal=plans.seal(records, plan),
        order=tuple(summary(records, viewer, one.id) for one in rivals.in_order([plan, *others]) if others),
        forerunners=tuple(summary(records, viewer, key) for key in plan.forerunners if records.get(Plan, key)),
    )


def _plan_factors(records: Records, plan: Plan) -> tuple[PlanFactor, ...]:
    claims = {claim.id for claim in plan.claims}
    seen = []
    for factor in sums.factors(records, plan):
        both_sides = FactorView(factor.text, factor.area, factor.believed, factor.truly)
        seen.append(PlanFactor(factor.id, both_sides, claimed=factor.id in claims))
    return tuple(seen)


def inviting_plan(records: Records, viewer: Viewer, key: str, invitee: Character) -> Plan:
    """A plan that has not invited the viewer's character gets the same answer as one that does not exist."""
    plan = records.get(Plan, key)
    if plan and access.is_veiled(records, viewer, plan):
        plan = None
    if plan is None or invitee.id not in plan.invited or not viewer.controls(invitee):
        raise UserError("That invitation has lapsed.")
    return plan


def invitation(records: Records, viewer: Viewer, key: str, invitee: Character) -> InvitationView:
    """Until they accept, an invitee learns only who is asking and for which site."""
    plan = inviting_plan(records, viewer, key, invitee)
    leader = name_of(records, plan.crew[0])
    return InvitationView(plan.id, Choice(invitee.id, invitee.name), leader, records.need(Site, plan.site).name)
