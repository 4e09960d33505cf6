"""The GM's side of a plan: weighing it, rolling it and writing it up."""

from bot.core import UserError
from bot.core.names import MAX_PHRASE, fold
from bot.core.text import bold
from bot.core.world import MAX_NOTES
from bot.rules.burglary import factors, guards, plans, rivals, view
from bot.rules.burglary.facts import JobResolved
from bot.rules.burglary.records import Factor, Plan
from bot.rules.burglary.terms import EXAMPLES, MAX_PLAN, Weight
from bot.ui import Card, Field, Form, Item, Nature, Turn, Visibility, action, command, options
from cogs.burglary import panels
from cogs.burglary.actions import turns

_TOLD = "told"
_SECRET = "secret"


def show(turn: Turn, plan: Plan, lead: str = "") -> None:
    if plan.outcome:
        seen = view.result(JobResolved.of(turn.records, plan, plan.outcome), turn.viewer)
        guarded = bool(guards.on_duty(turn.records, plan))
        turn.refresh(panels.reviewed_result(plan.id, seen, lead, guarded=guarded))
    elif plan.unsent:
        seen = view.result(JobResolved.of(turn.records, plan, plan.unsent), turn.viewer)
        turn.refresh(panels.unsent_result(plan.id, seen, lead))
    else:
        turn.refresh(panels.review(view.review(turn.records, turn.viewer, plan), lead))


def _save_and_show(turn: Turn, plan: Plan, lead: str = "") -> None:
    turn.records.save(plan)
    show(turn, plan, lead)


def _reviewing(turn: Turn, plan: str) -> Plan:
    return plans.under_review(turn.records.need(Plan, plan))


def _whether_told(default: str) -> Field:
    items = [
        Item("Tell the crew", _TOLD, chosen=default == _TOLD),
        Item("Keep it secret", _SECRET, chosen=default == _SECRET),
    ]
    return Field("crew", "Does the crew know?", items=items)


@command("burglary review", Nature.READS, gm=True)
def review(turn: Turn) -> None:
    """Weigh the submitted plans and resolve them"""
    waiting = view.review_queue(turn.records, turn.viewer)
    if len(waiting) == 1:
        open_plan.run(turn, waiting[0].id)
    else:
        list_plans.run(turn, 0)


@action("burglary.reviews", Nature.READS, gm=True)
def list_plans(turn: Turn, number: int) -> None:
    turn.refresh(panels.every_plan(view.summaries(turn.records, turn.viewer), number))


@action("burglary.review", Nature.READS, gm=True)
def open_plan(turn: Turn, plan: str = "") -> None:
    show(turn, turn.records.need(Plan, plan or turn.chosen[0]))


@action("burglary.weigh", Nature.READS, gm=True)
def weigh(turn: Turn, plan: str, _menu: int) -> None:
    seen = view.review(turn.records, turn.viewer, _reviewing(turn, plan))
    by_id = {entry.id: entry.factor for entry in seen.factors}
    chosen = turn.chosen[0]
    if chosen not in by_id:
        raise UserError("That factor is no longer in the plan.")
    factor = by_id[chosen]
    fields = [
        Field("weight", "It counts as (nothing rejects or waives it)", items=options.items(Weight, factor.truly)),
        _whether_told(_TOLD if factor.believed is factor.truly else _SECRET),
    ]
    turn.ask(Form(factor.text, save_ruling.route(plan, chosen), fields))


@action("burglary.ruling", Nature.CHANGES, gm=True)
def save_ruling(turn: Turn, plan: str, factor: str) -> None:
    before = _reviewing(turn, plan)
    weight = Weight(turn.fields["weight"])
    if turn.fields["crew"] == _TOLD:
        _save_and_show(turn, plans.rule_openly(before, factor, weight))
    else:
        _save_and_show(turn, plans.rule_in_secret(before, factor, weight))


@action("burglary.add", Nature.READS, gm=True)
def add(turn: Turn, plan: str) -> None:
    _reviewing(turn, plan)
    examples = [Item(text, text, weight) for text, weight in EXAMPLES.items()]
    fields = [
        Field("example", "An example", required=False, items=examples),
        Field("factor", "Or your own words", limit=MAX_PHRASE, required=False),
        Field("weight", "It counts as (an example has its own weight)", required=False, items=options.items(Weight)),
        _whether_told(_SECRET),
    ]
    turn.ask(Form("Add a factor", save_factor.route(plan), fields))


@action("burglary.added", Nature.CHANGES, gm=True)
def save_factor(turn: Turn, plan: str) -> None:
    before = _reviewing(turn, plan)
    answers = turn.fields
    typed = factors.phrase(answers.get("factor") or answers.get("example", ""))
    chosen_weight = Weight(answers["weight"]) if answers.get("weight") else None
    text, truly = factors.weighed(typed, chosen_weight)
    believed = truly if answers["crew"] == _TOLD else None
    counted = {fold(entry.factor.text) for entry in view.review(turn.records, turn.viewer, before).factors}
    lead = f"This was in the sum already: {bold(text)}\n" if fold(text) in counted else ""
    _save_and_show(turn, plans.add_factor(before, Factor(text, truly, believed)), lead)


@action("burglary.aim", Nature.CHANGES, gm=True)
def aim(turn: Turn, plan: str) -> None:
    area = turn.chosen[0].removeprefix(panels.AREA_MARK)
    _save_and_show(turn, plans.lead_to(_reviewing(turn, plan), area))


@action("burglary.back", Nature.READS, gm=True)
def send_back(turn: Turn, plan: str) -> None:
    _reviewing(turn, plan)
    field = Field("note", "What should the crew think again about?", limit=MAX_NOTES)
    turn.ask(Form("Send the plan back", save_note.route(plan), [field]))


@action("burglary.note", Nature.CHANGES, gm=True)
async def save_note(turn: Turn, plan: str) -> None:
    _save_and_show(turn, plans.send_back(_reviewing(turn, plan), turn.fields["note"]), "Sent back.\n")
    await turns.after_ruling(turn, turn.records.need(Plan, plan))


@action("burglary.first", Nature.CHANGES, gm=True)
def put_first(turn: Turn, plan: str) -> None:
    _save_and_show(turn, rivals.put_first(turn.records, _reviewing(turn, plan)))


@action("burglary.resolve", Nature.CHANGES, gm=True)
async def resolve(turn: Turn, plan: str, seal: str) -> None:
    if rolled := _roll(turn, plan, seal):
        await _send(turn, rolled)


@action("burglary.roll", Nature.CHANGES, gm=True)
def roll_to_write_up(turn: Turn, plan: str, seal: str) -> None:
    if rolled := _roll(turn, plan, seal):
        _save_and_show(turn, rolled)


def _roll(turn: Turn, plan: str, seal: str) -> Plan | None:
    before = turn.records.need(Plan, plan)
    if seal != plans.seal(turn.records, before):
        show(turn, before, "This has changed since you opened it, so nothing was rolled.\n")
        return None
    return plans.roll(turn.records, before, turn.dice)


@action("burglary.writeup", Nature.READS, gm=True)
def ask_for_write_up(turn: Turn, plan: str) -> None:
    rolled = turn.records.need(Plan, plan)
    verdict = plans.being_written_up(rolled).verdict
    field = Field("story", "What happened? The crew reads this", rolled.write_up, MAX_PLAN, required=False)
    turn.ask(Form(f"{verdict}: {rolled.title(turn.records)}", save_write_up.route(plan), [field]))


@action("burglary.written", Nature.CHANGES, gm=True)
def save_write_up(turn: Turn, plan: str) -> None:
    _save_and_show(turn, plans.write_up(turn.records.need(Plan, plan), turn.fields.get("story", "")))


@action("burglary.send", Nature.CHANGES, gm=True)
async def send(turn: Turn, plan: str) -> None:
    await _send(turn, turn.records.need(Plan, plan))


async def _send(turn: Turn, rolled: Plan) -> None:
    """The roll enters the history now, with its write-up."""
    after, outcome = plans.send(rolled)
    turn.visibility = Visibility.GM
    turn.keep_roll(JobResolved.of(turn.records, after, outcome), also_for=plans.players_told(turn.records, after))
    _save_and_show(turn, after)
    # It has a message of its own, since the result's is redrawn as the GM records what follows.
    turn.reply(Card(f"What did {bold(after.title(turn.records))} bring the crew?", turn.offers(turn.viewer)))
    await turns.after_ruling(turn, after)
