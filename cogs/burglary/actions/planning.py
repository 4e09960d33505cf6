"""The crew's side of a plan: starting it, writing it, claiming factors and handing it in."""

from typing import Annotated

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.names import MAX_NAME, MAX_PHRASE
from bot.core.world import Character, Site
from bot.rules.burglary import factors, plans, sites, view
from bot.rules.burglary.records import Plan
from bot.rules.burglary.terms import EXAMPLES, MAX_PLAN, Weight
from bot.ui import Actor, Field, Form, Nature, Option, SiteName, Turn, action, command, options
from bot.ui.campaign import doubt
from bot.ui.checks import forecast
from cogs.burglary import panels, wording
from cogs.burglary.actions import turns
from cogs.burglary.options import FactorText, WhichPlan, known_areas

_PLAIN_PLAN = "Go in quietly after dark, take what we came for, and leave the way we came."


def own_plan(turn: Turn, plan: str) -> Plan:
    return view.visible_plan(turn.records, turn.viewer, plan)


def named_draft(turn: Turn, typed: str | None) -> Plan:
    """The draft that a command's `plan` option names, or the caller's only one."""
    drafts = view.drafts(turn.records, turn.viewer)
    if not drafts:
        raise UserError("Start with /burglary plan.")
    if typed is not None:
        drafts = [draft for draft in drafts if names.fold(typed) in (draft.id, names.fold(draft.title))]
    if len(drafts) != 1:
        raise UserError("Pick one of your drafts with the plan option.")
    return own_plan(turn, drafts[0].id)


def save_and_show(turn: Turn, plan: Plan, footnote: str = "") -> None:
    turn.records.save(plan)
    _show(turn, plan, footnote)


def _show(turn: Turn, plan: Plan, footnote: str = "") -> None:
    """Show the crew's card, which takes the plan's news out of the caller's inbox."""
    if plan.news:
        turn.seen.append(plan.news)
    if plan.outcome:
        turn.refresh(wording.result(view.crew_result(turn.records, plan, plan.outcome)))
    else:
        turn.refresh(panels.crew_plan(view.crew_plan(turn.records, turn.viewer, plan.id), footnote))


@command("burglary plan", Nature.CHANGES)
def plan_command(
    turn: Turn,
    site: SiteName | None = None,
    area: Annotated[str, Option("An inner area to aim at, such as Vault", suggest=known_areas, anything=True)] = "",
    character: Actor = None,
) -> None:
    """Start or open a plan against a site. With no site, list your plans"""
    if site is None and area:
        raise UserError("Give the site that the area is in.")
    if site is None:
        list_plans.run(turn, 0)
        return
    where = turn.records.find(Site, site)
    leader = turn.acting(character)
    plan = plans.open_or_begin(turn.records, leader, where, sites.area_name(area))
    _show(turn, plan, _doubt_the_aim(turn, plan))


def _doubt_the_aim(turn: Turn, plan: Plan) -> str:
    if not plan.area or plan.submitted:
        return ""
    hint = doubt(plan.area, view.crew_plan(turn.records, turn.viewer, plan.id).known_areas, "pick it under **Aim at…**")
    return f"You know of no such area.{hint}" if hint else ""


@action("burglary.begin", Nature.CHANGES)
def begin(turn: Turn, character: str, site: str) -> None:
    plan = _begin(turn, character, site, "")
    how = "use `/burglary plan` with an area" if plan.submitted else "pick it under **Aim at…** below"
    _show(turn, plan, f"To go for an inner area, {how}.")


@action("burglary.job", Nature.CHANGES)
def begin_own(turn: Turn, site: str) -> None:
    """For the presser's own character."""
    begin.run(turn, turn.acting(None).id, site)


@action("burglary.target", Nature.CHANGES)
def begin_at(turn: Turn, character: str, site: str) -> None:
    _show(turn, _begin(turn, character, site, turn.chosen[0].removeprefix(panels.AREA_MARK)))


def _begin(turn: Turn, character: str, site: str, area: str) -> Plan:
    leader = turn.records.need(Character, character)
    roster.require_control(turn.viewer, leader)
    return plans.open_or_begin(turn.records, leader, view.visible_site(turn.records, turn.viewer, site), area)


@action("burglary.retarget", Nature.CHANGES)
def aim(turn: Turn, plan: str) -> None:
    draft = plans.drafting(own_plan(turn, plan))
    if turn.chosen[0] == panels.ANOTHER_AREA:
        field = Field("area", "Which area? The GM says where it leads", limit=MAX_NAME)
        turn.ask(Form("Aim at another area", save_aim.route(plan), [field]))
    else:
        save_and_show(turn, plans.aim(turn.records, draft, turn.chosen[0].removeprefix(panels.AREA_MARK)))


@action("burglary.retargeted", Nature.CHANGES)
def save_aim(turn: Turn, plan: str) -> None:
    aimed = plans.aim(turn.records, own_plan(turn, plan), sites.area_name(turn.fields["area"]))
    save_and_show(turn, aimed, _doubt_the_aim(turn, aimed))


@action("burglary.plans", Nature.READS)
def list_plans(turn: Turn, number: int) -> None:
    turn.refresh(panels.own_plans(view.summaries(turn.records, turn.viewer), number))


@action("burglary.open", Nature.CHANGES)
def open_plan(turn: Turn, plan: str = "") -> None:
    _show(turn, own_plan(turn, plan or turn.chosen[0]))


@action("burglary.odds", Nature.READS)
def show_odds(turn: Turn, plan: str) -> None:
    seen = view.crew_plan(turn.records, turn.viewer, plan)
    if seen.odds is None:
        raise UserError("Nobody in the crew knows that area's security, so there are no odds. Try /burglary case.")
    turn.reply(forecast("If all is as the crew believes:", seen.odds))


@action("burglary.write", Nature.READS)
def write(turn: Turn, plan: str) -> None:
    plans.drafting(own_plan(turn, plan))
    seen = view.crew_plan(turn.records, turn.viewer, plan)
    field = Field("plan", "How will you do it? Short points are best", seen.text or _PLAIN_PLAN, MAX_PLAN)
    turn.ask(Form(seen.summary.title, save_text.route(plan), [field]))


@action("burglary.text", Nature.CHANGES)
def save_text(turn: Turn, plan: str) -> None:
    save_and_show(turn, plans.write(own_plan(turn, plan), turn.fields["plan"]))


@command("burglary claim", Nature.CHANGES)
def claim(
    turn: Turn,
    factor: FactorText,
    weight: Annotated[Weight | None, Option("What it counts as. An example has its own weight")] = None,
    plan: WhichPlan = None,
) -> None:
    """Claim an advantage for your plan, or own up to a disadvantage"""
    draft = named_draft(turn, plan)
    text, weight = factors.weighed(factor, weight)
    save_and_show(turn, plans.claim(draft, text, weight))


@action("burglary.example", Nature.CHANGES)
def claim_example(turn: Turn, plan: str) -> None:
    text = list(EXAMPLES)[int(turn.chosen[0])]
    save_and_show(turn, plans.claim(own_plan(turn, plan), text, EXAMPLES[text]))


@action("burglary.own", Nature.READS)
def claim_own(turn: Turn, plan: str) -> None:
    plans.drafting(own_plan(turn, plan))
    weights = [weight for weight in Weight if weight is not Weight.NOTHING]
    fields = [
        Field("factor", "What is in your favour?", limit=MAX_PHRASE),
        Field("weight", "It is a", items=options.items(weights, Weight.MINOR_ADVANTAGE)),
    ]
    turn.ask(Form("Claim a factor", save_claim.route(plan), fields))


@action("burglary.claim", Nature.CHANGES)
def save_claim(turn: Turn, plan: str) -> None:
    draft = own_plan(turn, plan)
    save_and_show(turn, plans.claim(draft, factors.phrase(turn.fields["factor"]), Weight(turn.fields["weight"])))


@action("burglary.drop", Nature.CHANGES)
def drop_claim(turn: Turn, plan: str) -> None:
    save_and_show(turn, plans.drop_claim(own_plan(turn, plan), turn.chosen[0]))


@action("burglary.submit", Nature.CHANGES)
async def submit(turn: Turn, plan: str) -> None:
    turn.require_a_gm_to_exist()
    invited = view.crew_plan(turn.records, turn.viewer, plan).invited
    submitted = plans.submit(own_plan(turn, plan))
    footnote = "The result will be in your `/inbox`."
    if invited:
        footnote = f"{wording.lapsed(invited)} {footnote}"
    save_and_show(turn, submitted, footnote)
    await turns.after_submitting(turn, submitted)


@action("burglary.withdraw", Nature.CHANGES)
def withdraw(turn: Turn, plan: str) -> None:
    draft = plans.withdraw(own_plan(turn, plan))
    save_and_show(turn, draft, turns.after_withdrawing(turn, draft))
