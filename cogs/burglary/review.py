"""The GM's side of a plan: weighing it, rolling it, and what follows."""

from zlib import crc32

from msgspec.structs import replace

from bot.core import UserError
from bot.core.text import bold, escape, quote, tidy_prose
from bot.core.world import MAX_NOTES, name_of, names_of, today
from bot.rules.burglary import casing, plans
from bot.rules.burglary.levels import EXAMPLES, Verdict, Weight
from bot.rules.burglary.records import MAX_PHRASE, Aftermath, Factor, Outcome, Plan, Trace
from bot.ui import (
    Button,
    Card,
    Field,
    Form,
    Item,
    Menu,
    Nature,
    Style,
    Tone,
    Turn,
    Visibility,
    action,
    command,
    options,
)
from bot.ui.cards import MAX_ITEMS
from bot.ui.paging import panel
from cogs.burglary import planning, wording

_TOLD, _SECRET, _WHOLE_SITE = "told", "secret", "site"
_MOST_MENUS = 3


@command("burglary review", Nature.READS, gm=True)
def review(turn: Turn) -> None:
    """Weigh the submitted plans and resolve them"""
    waiting = [plan for plan in turn.records.all(Plan) if plan.submitted and not plan.outcome]
    if len(waiting) == 1:
        _show(turn, waiting[0])
    else:
        list_plans.run(turn, 0)


@action("burglary.reviews", Nature.READS, gm=True)
def list_plans(turn: Turn, number: int) -> None:
    every = sorted(turn.records.all(Plan), key=lambda plan: (bool(plan.outcome), not plan.submitted, -plan.number))
    rows, menus = [planning.row(turn, plan) for plan in every], {"Review…": open_plan.route()}
    turn.refresh(
        panel("### Every plan", rows, number, list_plans.route, menus=menus, empty="Nobody is planning anything.")
    )


@action("burglary.review", Nature.READS, gm=True)
def open_plan(turn: Turn, plan: str = "") -> None:
    _show(turn, turn.records.need(Plan, plan or turn.chosen[0]))


def _show(turn: Turn, plan: Plan, lead: str = "") -> None:
    records = turn.records
    records.save(plan)
    if plan.outcome:
        turn.refresh(_result(turn, plan, plan.outcome, lead))
        return
    true, factors = plans.true_sum(records, plan), plans.factors(records, plan)
    area, claimed = plans.true_area(records, plan), {claim.id for claim in plan.claims}
    stealth, security, *net = wording.working(true, with_factors=False, records=records)
    lines = [
        f"{lead}### {bold(wording.title(records, plan))} ({wording.state(plan)})",
        f"Crew: {escape(names_of(records, plan.crew))}",
        quote(plan.text) or "No plan is written yet.",
        stealth,
        f"{security} ({escape(area.name or casing.OUTSIDE)})" if area else "No area of that name is secured.",
        *(
            f"- {escape(factor.text)}: {wording.both_sides(factor)}{' (their claim)' * (factor.id in claimed)}"
            for factor in factors
        ),
        *net,
        f"True odds: {wording.odds(true)}",
        f"As the crew sees them: {wording.odds(plans.believed_sum(records, plan))}",
    ]
    controls = _controls(turn, plan, factors) if plan.submitted else []
    turn.refresh(Card("\n".join(lines), [*controls, Button("Every plan", list_plans.route(0))], Tone.SECRET))


def _controls(turn: Turn, plan: Plan, factors: list[Factor]) -> list[Button | Menu]:
    items = [Item(factor.text, factor.id, wording.both_sides(factor)) for factor in factors]
    controls: list[Button | Menu] = [
        Menu(
            f"Reweigh, reject or waive{' (more)' * bool(start)}…",
            weigh.route(plan.id, start),
            items[start:][:MAX_ITEMS],
        )
        for start in range(0, len(items), MAX_ITEMS)[:_MOST_MENUS]
    ]
    areas = casing.defences(turn.records, plan.site).areas
    if len(areas) > 1 or (areas and plans.true_area(turn.records, plan) is None):
        reached = [Item(area.name or casing.OUTSIDE, f"={area.name}", area.security) for area in areas]
        controls.append(Menu("The area that they reach…", aim.route(plan.id), reached))
    return [
        *controls,
        Button("Resolve", resolve.route(plan.id, _seal(turn, plan)), Style.MAIN),
        Button("Add a factor", add.route(plan.id)),
        Button("Send back", send_back.route(plan.id)),
    ]


def _seal(turn: Turn, plan: Plan) -> str:
    """Resolve rolls only the sum that the GM saw, which sheets and the site can change as well as the plan."""
    return f"{turn.records.stamp(plan)}{crc32(repr(plans.true_sum(turn.records, plan)).encode()):x}"


def _reviewing(turn: Turn, plan: str) -> Plan:
    return plans.under_review(turn.records.need(Plan, plan))


def _telling(*, told: bool) -> Field:
    items = [Item("Tell the crew", _TOLD, chosen=told), Item("Keep it secret", _SECRET, chosen=not told)]
    return Field("crew", "Does the crew know?", items=items)


@action("burglary.weigh", Nature.READS, gm=True)
def weigh(turn: Turn, plan: str, _menu: int) -> None:
    factor = next((f for f in plans.factors(turn.records, _reviewing(turn, plan)) if f.id == turn.chosen[0]), None)
    if factor is None:
        raise UserError("That factor is no longer in the plan.")
    weight = Field("weight", "It counts as (nothing rejects or waives it)", items=options.items(Weight, factor.truly))
    turn.ask(
        Form(factor.text, save_ruling.route(plan, factor.id), [weight, _telling(told=factor.believed is factor.truly)])
    )


@action("burglary.ruling", Nature.CHANGES, gm=True)
def save_ruling(turn: Turn, plan: str, factor: str) -> None:
    weight, told = Weight(turn.fields["weight"]), turn.fields["crew"] == _TOLD
    _show(turn, plans.rule_on(_reviewing(turn, plan), factor, weight, told=told))


@action("burglary.add", Nature.READS, gm=True)
def add(turn: Turn, plan: str) -> None:
    examples = [Item(text, text, weight) for text, weight in EXAMPLES.items()]
    fields = [
        Field("example", "An example", required=False, items=examples),
        Field("factor", "Or your own words", limit=MAX_PHRASE, required=False),
        Field("weight", "It counts as (an example has its own weight)", required=False, items=options.items(Weight)),
        _telling(told=False),
    ]
    turn.ask(Form("Add a factor", save_factor.route(_reviewing(turn, plan).id), fields))


@action("burglary.added", Nature.CHANGES, gm=True)
def save_factor(turn: Turn, plan: str) -> None:
    before, answers = _reviewing(turn, plan), turn.fields
    typed = casing.phrase(answers.get("factor") or answers.get("example", ""))
    text, weight = casing.weighed(typed, Weight(answers["weight"]) if answers.get("weight") else None)
    factor = Factor(text, weight, weight if answers["crew"] == _TOLD else None)
    _show(turn, replace(before, added=casing.with_factor(before.added, factor)))


@action("burglary.aim", Nature.CHANGES, gm=True)
def aim(turn: Turn, plan: str) -> None:
    _show(turn, replace(_reviewing(turn, plan), true_area=turn.chosen[0][1:]))


@action("burglary.back", Nature.READS, gm=True)
def send_back(turn: Turn, plan: str) -> None:
    field = Field("note", "What should the crew think again about?", limit=MAX_NOTES)
    turn.ask(Form("Send the plan back", save_note.route(_reviewing(turn, plan).id), [field]))


@action("burglary.note", Nature.CHANGES, gm=True)
def save_note(turn: Turn, plan: str) -> None:
    _show(turn, plans.send_back(_reviewing(turn, plan), tidy_prose(turn.fields["note"], MAX_NOTES)), "Sent back.\n")
    planning.tell_the_crews(turn)


@action("burglary.resolve", Nature.CHANGES, gm=True)
def resolve(turn: Turn, plan: str, stamp: str) -> None:
    before = turn.records.need(Plan, plan)
    if stamp != _seal(turn, before):
        _show(turn, before, "This has changed since you opened it, so nothing was rolled.\n")
        return
    after, outcome = plans.resolve(turn.records, before, turn.dice)
    text, secret = (wording.result(turn.records, after, outcome, for_gm=for_gm) for for_gm in (False, True))
    turn.visibility = Visibility.GM
    turn.record_roll(text, wording.TONES[outcome.verdict], secret=secret)
    _show(turn, after)
    planning.tell_the_crews(turn)


def _result(turn: Turn, plan: Plan, outcome: Outcome, lead: str) -> Card:
    likely = {Verdict.SUCCESS: "advantage", Verdict.SEEN: "evidence", Verdict.CAPTURED: "debt"}[outcome.verdict]
    routes = {
        "Record evidence": ask_trace.route(plan.id, Trace.EVIDENCE),
        "Record a debt": ask_trace.route(plan.id, Trace.DEBT),
        "Grant an advantage": ask_advantage.route(plan.id),
    }
    buttons = [Button(label, route, Style.MAIN if likely in label else Style.PLAIN) for label, route in routes.items()]
    return Card(
        lead + wording.result(turn.records, plan, outcome, for_gm=True), buttons, wording.TONES[outcome.verdict]
    )


@action("burglary.trace", Nature.READS, gm=True)
def ask_trace(turn: Turn, plan: str, trace: Trace) -> None:
    crew = [Item(name_of(turn.records, member), member) for member in turn.records.need(Plan, plan).crew]
    question = "What was left? Only GMs see this" if trace is Trace.EVIDENCE else "What is owed, and to whom?"
    fields = [Field("text", question, limit=MAX_PHRASE), Field("who", "Only one of them?", required=False, items=crew)]
    turn.ask(Form(trace.title(), save_trace.route(plan, trace), fields))


@action("burglary.traced", Nature.CHANGES, gm=True)
def save_trace(turn: Turn, plan: str, trace: Trace) -> None:
    job = turn.records.need(Plan, plan)
    crew = tuple(member for member in job.crew if member == turn.fields.get("who")) or job.crew
    left = Aftermath(trace, casing.phrase(turn.fields["text"]), job.site, crew, today(turn.records))
    turn.records.save(left)
    _show(turn, job, f"Recorded in `/burglary ledger`:\n{wording.aftermath(turn.records, left)}\n")


@action("burglary.earn", Nature.READS, gm=True)
def ask_advantage(turn: Turn, plan: str) -> None:
    inner = [area for area in casing.defences(turn.records, turn.records.need(Plan, plan).site).areas if area.name]
    areas = [Item("The whole site", _WHOLE_SITE, chosen=True), *(Item(a.name, f"={a.name}") for a in inner)]
    weights = options.items((Weight.MAJOR_ADVANTAGE, Weight.MINOR_ADVANTAGE), Weight.MAJOR_ADVANTAGE)
    fields = [
        Field("factor", "What have they arranged?", limit=MAX_PHRASE),
        Field("weight", "It counts as a", items=weights),
        Field("area", "For a later job against (they learn its name)", items=areas),
    ]
    turn.ask(Form("An advantage for a later job", save_advantage.route(plan), fields))


@action("burglary.earned", Nature.CHANGES, gm=True)
def save_advantage(turn: Turn, plan: str) -> None:
    job, answers = turn.records.need(Plan, plan), turn.fields
    weight, area = Weight(answers["weight"]), "" if answers["area"] == _WHOLE_SITE else answers["area"][1:]
    factor = Factor(casing.phrase(answers["factor"]), weight, weight, area)
    for member in job.crew:
        casing.learn(turn.records, member, job.site, None, (), (factor,), news=True)
    _show(turn, job, f"Any of them now brings this to a plan there: {bold(factor.text)}\n")
