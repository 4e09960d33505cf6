"""The crew's side of a plan. Everything here is made from the believed sum."""

from typing import Annotated
from zlib import crc32

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.text import bold, escape, quote, tidy_prose
from bot.core.world import Character, Site, name_of, names_of
from bot.rules.burglary import casing, plans
from bot.rules.burglary.levels import EXAMPLES, Weight
from bot.rules.burglary.records import MAX_PHRASE, MAX_PLAN, Factor, Plan
from bot.ui import (
    Actor,
    Button,
    Card,
    Field,
    Form,
    Item,
    Menu,
    Nature,
    Option,
    SiteName,
    Style,
    Tone,
    Turn,
    action,
    command,
    options,
)
from bot.ui.campaign import doubt
from bot.ui.cards import MAX_ITEMS
from bot.ui.checks import forecast
from bot.ui.paging import Row, panel
from cogs.burglary import wording
from cogs.burglary.basics import FactorText, FactorWeight


def _known_areas(turn: Turn) -> list[str]:
    site = names.match(turn.fields.get("site", ""), turn.records.all(Site))
    mine = [character.id for character in turn.records.all(Character) if turn.viewer.controls(character)]
    return (
        [area.name for area in casing.beliefs(casing.known(turn.records, mine, site.id)) if area.name] if site else []
    )


def _mine(turn: Turn) -> list[Plan]:
    return [plan for plan in turn.records.all(Plan) if plans.may_see(turn.records, turn.viewer, plan)]


def _drafts(turn: Turn) -> list[Item]:
    return [Item(wording.title(turn.records, plan), plan.id) for plan in _mine(turn) if not plan.submitted]


WhichPlan = Annotated[str | None, Option("Which plan, if you are drafting more than one", suggest=_drafts)]


def _draft(turn: Turn, typed: str | None) -> Plan:
    drafts = [d for d in _drafts(turn) if typed is None or names.fold(typed) in (d.value, names.fold(d.label))]
    if len(drafts) != 1:
        raise UserError(
            "Pick one of your drafts with the plan option." if _drafts(turn) else "Start with /burglary plan."
        )
    return turn.records.need(Plan, drafts[0].value)


def _visible(turn: Turn, plan: str) -> Plan:
    return plans.visible(turn.records, turn.viewer, plan)


def tell_the_crews(turn: Turn) -> None:
    turn.notify("The GM has sent word to somebody. It may be you.")


@command("burglary plan", Nature.CHANGES)
def plan_command(
    turn: Turn,
    site: SiteName | None = None,
    area: Annotated[str, Option("An inner area to aim at, such as Vault", suggest=_known_areas)] = "",
    character: Actor = None,
) -> None:
    """Start or open a plan against a site. With no site, list your plans"""
    if site is None:
        list_plans.run(turn, 0)
    else:
        where = turn.records.find(Site, site)
        who = turn.acting(character)
        known = casing.beliefs(casing.known(turn.records, [who.id], where.id))
        hint = area and doubt(area, known, "**Abandon** this plan and start again")
        plan = plans.open_or_begin(turn.records, who, where, casing.area_name(area))
        show(turn, plan, hint and f"You know of no such area.{hint}")


@action("burglary.begin", Nature.CHANGES)
def begin(turn: Turn, character: str, site: str) -> None:
    leader = turn.records.need(Character, character)
    roster.require_control(turn.viewer, leader)
    show(turn, plans.open_or_begin(turn.records, leader, turn.records.need(Site, site), ""))


@action("burglary.plans", Nature.READS)
def list_plans(turn: Turn, number: int) -> None:
    rows = [row(turn, plan) for plan in reversed(_mine(turn))]
    empty = "None yet. Start one with `/burglary plan` and a site."
    turn.refresh(
        panel("### Your plans", rows, number, list_plans.route, menus={"Open…": open_plan.route()}, empty=empty)
    )


def row(turn: Turn, plan: Plan) -> Row:
    title, crew = wording.title(turn.records, plan), names_of(turn.records, plan.crew)
    return Row(f"- {bold(title)} ({wording.state(plan)}): {escape(crew)}", Item(title, plan.id, crew))


@action("burglary.open", Nature.CHANGES)
def open_plan(turn: Turn, plan: str = "") -> None:
    show(turn, _visible(turn, plan or turn.chosen[0]))


def show(turn: Turn, plan: Plan, footnote: str = "") -> None:
    """Save a plan, and show its crew the card."""
    records = turn.records
    records.save(plan)
    turn.seen += filter(None, [plan.news])
    if plan.outcome:
        turn.refresh(
            Card(wording.result(records, plan, plan.outcome, for_gm=False), tone=wording.TONES[plan.outcome.verdict])
        )
        return
    believed = plans.believed_sum(records, plan)
    invited = f" · invited: {escape(names_of(records, plan.invited))}" * bool(plan.invited)
    lines = [
        f"### {bold(wording.title(records, plan))} ({wording.state(plan)})",
        f"Crew: {escape(names_of(records, plan.crew))}{invited}",
        quote(plan.text) or "No plan is written yet.",
        *(["**The GM sent it back**", quote(plan.gm_note)] if plan.gm_note else []),
        *wording.working(believed),
        f"Odds as you see them: {wording.odds(believed)}",
        *filter(None, [footnote and f"-# {footnote}"]),
    ]
    controls = [Button("Withdraw", withdraw.route(plan.id))] if plan.submitted else _draft_controls(turn, plan)
    turn.refresh(Card("\n".join(lines), controls, Tone.SECRET))


def _draft_controls(turn: Turn, plan: Plan) -> list[Button | Menu]:
    others = [c for c in turn.records.all(Character) if c.owner and c.id not in (*plan.crew, *plan.invited)]
    examples = [Item(text, str(n), weight) for n, (text, weight) in enumerate(EXAMPLES.items())]
    menus = [
        Menu("Invite…", invite_chosen.route(plan.id), [Item(c.name, c.id) for c in others[:MAX_ITEMS]]),
        Menu("Claim a factor…", claim_example.route(plan.id), examples),
        Menu("Drop a claim…", drop_claim.route(plan.id), [Item(claim.text, claim.id) for claim in plan.claims]),
    ]
    return [
        Button("Write", write.route(plan.id), Style.PLAIN if plan.text else Style.MAIN),
        Button("Claim your own", claim_own.route(plan.id)),
        Button("Odds", odds.route(plan.id)),
        Button("Submit", submit.route(plan.id), Style.MAIN if plan.text else Style.PLAIN),
        Button("Leave" if len(plan.crew) > 1 else "Abandon", leave.route(plan.id, False), Style.DANGER),
        *(menu for menu in menus if menu.items),
    ]


@action("burglary.odds", Nature.READS)
def odds(turn: Turn, plan: str) -> None:
    check = plans.believed_sum(turn.records, _visible(turn, plan)).check()
    if check is None:
        raise UserError("Nobody in the crew knows that area's security, so there are no odds. Try /burglary case.")
    turn.reply(forecast("If all is as the crew believes:", check.odds()))


@action("burglary.write", Nature.READS)
def write(turn: Turn, plan: str) -> None:
    draft = plans.drafting(_visible(turn, plan))
    field = Field("plan", "How will you do it? Short points are best", draft.text, MAX_PLAN)
    turn.ask(Form(wording.title(turn.records, draft), save_text.route(plan), [field]))


@action("burglary.text", Nature.CHANGES)
def save_text(turn: Turn, plan: str) -> None:
    show(turn, replace(plans.drafting(_visible(turn, plan)), text=tidy_prose(turn.fields["plan"], MAX_PLAN)))


@command("burglary claim", Nature.CHANGES)
def claim(turn: Turn, factor: FactorText, weight: FactorWeight = None, plan: WhichPlan = None) -> None:
    """Claim an advantage for your plan, or own up to a disadvantage"""
    _claim(turn, _draft(turn, plan), *casing.weighed(factor, weight))


@action("burglary.example", Nature.CHANGES)
def claim_example(turn: Turn, plan: str) -> None:
    _claim(turn, _visible(turn, plan), *list(EXAMPLES.items())[int(turn.chosen[0])])


@action("burglary.own", Nature.READS)
def claim_own(turn: Turn, plan: str) -> None:
    weights = options.items((weight for weight in Weight if weight.minors), Weight.MINOR_ADVANTAGE)
    fields = [Field("factor", "What is in your favour?", limit=MAX_PHRASE), Field("weight", "It is a", items=weights)]
    turn.ask(Form("Claim a factor", save_claim.route(plans.drafting(_visible(turn, plan)).id), fields))


@action("burglary.claim", Nature.CHANGES)
def save_claim(turn: Turn, plan: str) -> None:
    _claim(turn, _visible(turn, plan), casing.phrase(turn.fields["factor"]), Weight(turn.fields["weight"]))


def _claim(turn: Turn, plan: Plan, text: str, weight: Weight) -> None:
    # Claiming something again keeps its id, so that a ruling on it, open or secret, cannot be shaken off.
    key = f"claim{crc32(names.fold(text).encode()):x}"
    show(
        turn,
        replace(plan, claims=casing.with_factor(plans.drafting(plan).claims, Factor(text, weight, weight, id=key))),
    )


@action("burglary.drop", Nature.CHANGES)
def drop_claim(turn: Turn, plan: str) -> None:
    draft = plans.drafting(_visible(turn, plan))
    show(turn, replace(draft, claims=tuple(claim for claim in draft.claims if claim.id not in turn.chosen)))


@command("burglary invite", Nature.CHANGES)
def invite(
    turn: Turn, character: Annotated[str, Option("Whom to invite", suggest=options.characters)], plan: WhichPlan = None
) -> None:
    """Invite a character into your crew"""
    _invite(turn, _draft(turn, plan), turn.records.find(Character, character))


@action("burglary.invite", Nature.CHANGES)
def invite_chosen(turn: Turn, plan: str) -> None:
    _invite(turn, _visible(turn, plan), turn.records.need(Character, turn.chosen[0]))


def _invite(turn: Turn, plan: Plan, character: Character) -> None:
    show(
        turn,
        plans.invite(plan, character),
        "It is in their `/inbox`. A ping would give you away, so tell them yourself.",
    )


def _invitation(turn: Turn, plan: str, character: str) -> tuple[Plan, Character]:
    found, invitee = turn.records.get(Plan, plan), turn.records.need(Character, character)
    roster.require_control(turn.viewer, invitee)
    if found is None or character not in found.invited:
        raise UserError("That invitation has lapsed.")
    return found, invitee


def invitation_text(turn: Turn, plan: Plan, invitee: Character) -> str:
    site = turn.records.need(Site, plan.site)
    return f"{bold(name_of(turn.records, plan.crew[0]))} wants {bold(invitee.name)} for a job at {bold(site.name)}"


@action("burglary.invitation", Nature.READS)
def invitation(turn: Turn, plan: str, character: str) -> None:
    text = invitation_text(turn, *_invitation(turn, plan, character))
    accept, decline = (respond.route(plan, character, accepting) for accepting in (True, False))
    note = "Joining shares what you know of the site with the crew."
    turn.reply(Card(f"{text}.\n{note}", [Button("Accept", accept, Style.MAIN), Button("Decline", decline)]))


@action("burglary.respond", Nature.CHANGES)
def respond(turn: Turn, plan: str, character: str, accepting: bool) -> None:
    after = plans.respond(turn.records, *_invitation(turn, plan, character), accepting=accepting)
    turn.records.save(after)
    if accepting:
        show(turn, after)
    else:
        turn.refresh("You have declined.")


@action("burglary.leave", Nature.CHANGES)
def leave(turn: Turn, plan: str, sure: bool) -> None:
    draft = plans.drafting(_visible(turn, plan))
    members = [turn.records.need(Character, member) for member in draft.crew]
    leaving = next((member for member in members if member.owner == turn.caller.user), members[-1])
    if rest := draft.without(leaving.id):
        turn.records.save(rest)
    elif sure:
        turn.records.delete(draft)
    else:
        turn.reply(Card("Throw the whole plan away?", [Button("Abandon it", leave.route(plan, True), Style.DANGER)]))
        return
    turn.refresh(f"{bold(leaving.name)} has left the crew." if rest else "The plan is abandoned.")


@action("burglary.submit", Nature.CHANGES)
def submit(turn: Turn, plan: str) -> None:
    turn.require_a_gm_to_exist()
    show(turn, plans.submit(_visible(turn, plan)), "The result will be in your `/inbox`.")
    turn.notify_gms()


@action("burglary.withdraw", Nature.CHANGES)
def withdraw(turn: Turn, plan: str) -> None:
    show(turn, replace(plans.under_review(_visible(turn, plan)), submitted=False))
