"""Burglary's cards with controls."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot.core.text import bold, escape, listed, quote
from bot.rules.burglary.terms import EXAMPLES, OUTSIDE, Method, Security, Trace, Verdict
from bot.rules.burglary.view import (
    AreaView,
    CrewPlanView,
    InquiryView,
    InvitationView,
    LedgerView,
    NewsView,
    PlanSummary,
    ResultView,
    ReviewView,
)
from bot.ui import home
from bot.ui.cards import MAX_ITEMS, Button, Card, Item, Menu, Route, Style, Tone
from bot.ui.paging import Row, panel
from cogs.burglary import wording

AREA_MARK = "="
"""Goes before an area's name in a menu's value, because the outside has no name and Discord refuses an empty value."""
ANOTHER_AREA = "another"
_MOST_FACTOR_MENUS = 3


def job(site_id: str, name: str, hook: str) -> Card:
    """A site's opening card. Whatever there is to know of its security has to be found out."""
    lines = [
        f"### Burglary: {bold(name)}",
        quote(hook),
        "- Plan a job and hand it in. The prize may take one in each of several areas",
        "- Casing helps: rumour may be wrong, a stakeout shows the outside, and an insider knows the areas within",
        "-# Your plans and what you learn are for you alone.",
    ]
    buttons = [
        Button("Plan a job", Route.to("burglary.job", site_id), Style.MAIN),
        Button("Ask around", Route.to("burglary.case", site_id, Method.RUMOUR)),
        Button("Stake it out", Route.to("burglary.case", site_id, Method.STAKEOUT)),
        Button("Find an insider", Route.to("burglary.case", site_id, Method.INSIDE)),
    ]
    return Card("\n".join(line for line in lines if line), buttons)


def news(seen: NewsView, footnote: str = "") -> Card:
    lines = [f"### {bold(seen.intel.site)}", *wording.intel(seen.intel)]
    if footnote:
        lines.append(f"-# {footnote}")
    begin = Route.to("burglary.begin", seen.character_id, seen.site_id)
    controls: list[Button | Menu] = [Button("Plan a job", begin, Style.MAIN)]
    if inner := [area for area in seen.intel.areas if area.name]:
        aimed = Route.to("burglary.target", seen.character_id, seen.site_id)
        controls.append(Menu("Aim a plan at…", aimed, _area_items(inner)))
    return Card("\n".join(lines), controls)


def _area_items(areas: Iterable[AreaView]) -> list[Item]:
    return [Item(area.name or OUTSIDE, AREA_MARK + area.name, area.security) for area in areas]


def inquiry(asked: InquiryView) -> Card:
    lines = [f"### {wording.inquiry(asked)}"]
    if asked.note:
        lines.append(quote(asked.note))
    lines += wording.defences(asked.defences) or ["It needs `/burglary secure` first."]
    if not asked.answered:
        return Card("\n".join(lines), _answers(asked))
    lines.append("They are less than Quiet, so they are liable to be noticed. They will not be told either way.")
    buttons = [
        Button("The guards have had word", Route.to("burglary.noticed", asked.id, True), Style.MAIN),
        Button("Nobody noticed", Route.to("burglary.noticed", asked.id, False)),
    ]
    return Card("\n".join(lines), buttons)


def _answers(asked: InquiryView) -> list[Button | Menu]:
    controls: list[Button | Menu] = [Button("Tell the truth", Route.to("burglary.tell", asked.id, True), Style.MAIN)]
    if asked.method is Method.RUMOUR:
        levels = [Item(level.value, level.value) for level in Security]
        controls.append(Menu("Rumour has it…", Route.to("burglary.rumour", asked.id), levels))
    if asked.method is Method.INSIDE:
        controls.append(Button("Add an advantage", Route.to("burglary.ask", asked.id, False)))
        controls.append(Button("Traitor", Route.to("burglary.ask", asked.id, True)))
    controls.append(Button("Nothing comes of it", Route.to("burglary.tell", asked.id, False)))
    return controls


def own_plans(plans: Sequence[PlanSummary], page: int) -> Card:
    return panel(
        "### Your plans",
        [_plan_row(plan) for plan in plans],
        page,
        partial(Route.to, "burglary.plans"),
        menus={"Open…": Route.to("burglary.open")},
        empty="None yet. Start one with `/burglary plan` and a site.",
    )


def every_plan(plans: Sequence[PlanSummary], page: int) -> Card:
    waiting = [plan for plan in plans if plan.submitted and (plan.unsent or not plan.verdict)]
    drafts = [plan for plan in plans if not plan.submitted]
    finished = [plan for plan in plans if plan.verdict and not plan.unsent]
    return panel(
        "### Every plan",
        [_plan_row(plan) for plan in (*waiting, *drafts, *finished)],
        page,
        partial(Route.to, "burglary.reviews"),
        menus={"Review…": Route.to("burglary.review")},
        empty="Nobody is planning anything.",
    )


def _plan_row(plan: PlanSummary) -> Row:
    return Row(f"- {wording.plan_line(plan)}", Item(plan.title, plan.id, wording.crew_names(plan)))


def crew_plan(seen: CrewPlanView, footnote: str) -> Card:
    lines = wording.crew_plan(seen)
    if seen.invited:
        lines.append(wording.lapsing(seen.invited))
    if footnote:
        lines.append(f"-# {footnote}")
    controls: list[Button | Menu]
    if seen.summary.submitted:
        controls = [Button("Withdraw", Route.to("burglary.withdraw", seen.summary.id)), home.BUTTON]
    else:
        controls = [*_draft_buttons(seen), *_draft_menus(seen)]
    return Card("\n".join(lines), controls, Tone.SECRET)


def _draft_buttons(seen: CrewPlanView) -> list[Button]:
    plan = seen.summary.id
    leave = "Leave" if len(seen.summary.crew) > 1 else "Abandon"
    return [
        Button("Write", Route.to("burglary.write", plan), Style.PLAIN if seen.text else Style.MAIN),
        Button("Claim your own", Route.to("burglary.own", plan)),
        Button("Odds", Route.to("burglary.odds", plan)),
        Button("Submit", Route.to("burglary.submit", plan), Style.MAIN if seen.text else Style.PLAIN),
        Button(leave, Route.to("burglary.leave", plan, False), Style.DANGER),
    ]


def _draft_menus(seen: CrewPlanView) -> list[Menu]:
    plan = seen.summary.id
    others = [Item(character.name, character.id) for character in seen.invitable[:MAX_ITEMS]]
    examples = [Item(text, str(number), weight) for number, (text, weight) in enumerate(EXAMPLES.items())]
    claims = [Item(claim.name, claim.id) for claim in seen.claims]
    inner = _area_items(area for area in seen.known_areas if area.name)
    areas = [Item(OUTSIDE, AREA_MARK), *inner[: MAX_ITEMS - 2], Item("Another area", ANOTHER_AREA, "Type its name")]
    menus = [
        Menu("Aim at…", Route.to("burglary.retarget", plan), areas),
        Menu("Invite…", Route.to("burglary.invite", plan), others),
        Menu("Claim a factor…", Route.to("burglary.example", plan), examples),
        Menu("Drop a claim…", Route.to("burglary.drop", plan), claims),
    ]
    return [menu for menu in menus if menu.items]


def confirm_abandoning(seen: CrewPlanView) -> Card:
    abandon = Button("Abandon it", Route.to("burglary.leave", seen.summary.id, True), Style.DANGER)
    invitations = f" That takes back your invitation to {escape(listed(seen.invited))}." if seen.invited else ""
    return Card(f"Throw the whole plan away?{invitations}", [abandon])


def invitation(seen: InvitationView) -> Card:
    text = f"{wording.invitation(seen)}.\nJoining shares what you know of the site with the crew."
    buttons = [
        Button("Accept", Route.to("burglary.respond", seen.plan_id, seen.invitee.id, True), Style.MAIN),
        Button("Decline", Route.to("burglary.respond", seen.plan_id, seen.invitee.id, False)),
    ]
    return Card(text, buttons)


def review(seen: ReviewView, lead: str) -> Card:
    plan = seen.summary.id
    controls: list[Button | Menu] = []
    is_next = not seen.order or seen.order[0].id == plan
    if seen.summary.submitted:
        controls += _factor_menus(seen)
        controls += _area_menus(seen)
        controls += [
            *_ordering(seen),
            Button("Resolve", Route.to("burglary.resolve", plan, seen.seal), Style.MAIN if is_next else Style.PLAIN),
            Button("Roll and write up", Route.to("burglary.roll", plan, seen.seal)),
            Button("Add a factor", Route.to("burglary.add", plan)),
            Button("Send back", Route.to("burglary.back", plan)),
        ]
    controls.append(Button("Every plan", Route.to("burglary.reviews", 0)))
    return Card(lead + "\n".join(wording.review(seen)), controls, Tone.SECRET)


def _ordering(seen: ReviewView) -> list[Button]:
    if not seen.order:
        return []
    first, second, *_ = seen.order
    if first.id == seen.summary.id:
        return [Button("Review the rival", Route.to("burglary.review", second.id))]
    return [
        Button("Review the first", Route.to("burglary.review", first.id), Style.MAIN),
        Button("Put this one first", Route.to("burglary.first", seen.summary.id)),
    ]


def unsent_result(plan: str, seen: ResultView, lead: str) -> Card:
    buttons = [
        Button("Write it up", Route.to("burglary.writeup", plan), Style.PLAIN if seen.write_up else Style.MAIN),
        Button("Send", Route.to("burglary.send", plan), Style.MAIN if seen.write_up else Style.PLAIN),
    ]
    told = wording.result(seen)
    return Card(f"{lead}{told.text}\n-# The crew hears nothing until you press **Send**.", buttons, told.tone)


def _factor_menus(seen: ReviewView) -> list[Menu]:
    items = [Item(entry.factor.text, entry.id, wording.weight(entry.factor)) for entry in seen.factors]
    menus = []
    for start in range(0, len(items), MAX_ITEMS):
        prompt = "Reweigh, reject or waive (more)…" if start else "Reweigh, reject or waive…"
        # Discord refuses two menus with the same route, so each names its first item.
        route = Route.to("burglary.weigh", seen.summary.id, start)
        menus.append(Menu(prompt, route, items[start : start + MAX_ITEMS]))
    # The buttons for rivals take a row.
    return menus[: _MOST_FACTOR_MENUS - 1] if seen.order else menus[:_MOST_FACTOR_MENUS]


def _area_menus(seen: ReviewView) -> list[Menu]:
    """The GM is asked where the plan leads only if it could lead somewhere else."""
    if all(area.name == seen.area_reached for area in seen.areas):
        return []
    return [Menu("The area that they reach…", Route.to("burglary.aim", seen.summary.id), _area_items(seen.areas))]


def reviewed_result(plan: str, seen: ResultView, lead: str, *, guarded: bool) -> Card:
    """The blue button records what most often follows this verdict."""

    def main_after(verdict: Verdict) -> Style:
        return Style.MAIN if seen.verdict is verdict else Style.PLAIN

    buttons = [
        Button("Record evidence", Route.to("burglary.trace", plan, Trace.EVIDENCE), main_after(Verdict.SEEN)),
        Button("Record a debt", Route.to("burglary.trace", plan, Trace.DEBT), main_after(Verdict.CAPTURED)),
        Button("Grant an advantage", Route.to("burglary.earn", plan), main_after(Verdict.SUCCESS)),
    ]
    if guarded:
        buttons.append(Button("Tell of the guards", Route.to("burglary.guards", plan)))
    told = wording.result(seen)
    return Card(lead + told.text, buttons, told.tone)


def ledger(seen: LedgerView, page: int) -> Card:
    rows = []
    for entry in seen.entries:
        item = Item(entry.text, entry.id) if entry.id in seen.clearable else None
        rows.append(Row(wording.aftermath(entry), item))
    return panel(
        "### The ledger",
        rows,
        page,
        partial(Route.to, "burglary.ledger"),
        menus={"Clear…": Route.to("burglary.clear")},
        empty="Nothing is owed.",
    )
