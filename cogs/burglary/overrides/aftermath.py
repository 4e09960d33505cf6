"""What the GM records after a job: evidence, debts and advantages for later."""

from bot.core.names import MAX_PHRASE, valid_phrase
from bot.core.text import bold, listed
from bot.core.world import Befell
from bot.rules.burglary import guards, plans, view
from bot.rules.burglary.records import Aftermath, Plan
from bot.rules.burglary.terms import ADVANTAGES, Trace, Weight
from bot.ui import Field, Form, Item, Nature, Turn, action, options
from bot.ui.cards import MAX_ITEMS
from cogs.burglary import panels, wording
from cogs.burglary.overrides import review

_WHOLE_SITE = "site"
_QUESTIONS = {Trace.EVIDENCE: "What was left? Only GMs see this", Trace.DEBT: "What is owed, and to whom?"}


@action("burglary.trace", Nature.READS, gm=True)
def ask_trace(turn: Turn, plan: str, trace: Trace) -> None:
    job = turn.records.need(Plan, plan)
    crew = [Item(member.name, member.id) for member in view.summary(turn.records, turn.viewer, job.id).crew]
    fields = [
        Field("text", _QUESTIONS[trace], limit=MAX_PHRASE),
        Field("who", "Only one of them?", required=False, items=crew),
    ]
    turn.ask(Form(trace.title(), save_trace.route(plan, trace), fields))


@action("burglary.traced", Nature.CHANGES, gm=True)
def save_trace(turn: Turn, plan: str, trace: Trace) -> None:
    job = turn.records.need(Plan, plan)
    left = plans.leave_trace(turn.records, job, trace, turn.fields["text"], turn.fields.get("who"))
    entry = wording.aftermath(view.new_aftermath(turn.records, turn.viewer, left))
    review.show(turn, job, f"Recorded in `/burglary ledger`:\n{entry}\n")


@action("burglary.guards", Nature.READS, gm=True)
def ask_of_guards(turn: Turn, plan: str) -> None:
    job = turn.records.need(Plan, plan)
    fates = options.items(Befell, guards.likely_fate(job))
    fields = [Field("befell", "Every player will see that each guard", items=fates)]
    on_duty = [Item(guard.name, guard.id) for guard in guards.on_duty(turn.records, job)]
    if len(on_duty) > 1:
        fields.append(Field("who", "Only one of them?", required=False, items=on_duty[:MAX_ITEMS]))
    turn.ask(Form("Tell of the guards", save_guards.route(plan), fields))


@action("burglary.guarded", Nature.CHANGES, gm=True)
def save_guards(turn: Turn, plan: str) -> None:
    job = turn.records.need(Plan, plan)
    befell = Befell(turn.fields["befell"])
    told = guards.make_known(turn.records, job, befell, turn.fields.get("who") or None)
    review.show(turn, job, f"The site's page now says “{befell}” of {listed(bold(guard.name) for guard in told)}.\n")


@action("burglary.clear", Nature.CHANGES, gm=True)
def clear(turn: Turn) -> None:
    turn.records.delete(turn.records.need(Aftermath, turn.chosen[0]))
    turn.refresh(panels.ledger(view.ledger(turn.records, turn.viewer), 0))


@action("burglary.earn", Nature.READS, gm=True)
def ask_advantage(turn: Turn, plan: str) -> None:
    job = turn.records.need(Plan, plan)
    targets = [Item("The whole site", _WHOLE_SITE, chosen=True)]
    for area in view.defences(turn.records, turn.viewer, job.site).areas:
        if area.name:
            targets.append(Item(area.name, panels.AREA_MARK + area.name))
    fields = [
        Field("factor", "What have they arranged?", limit=MAX_PHRASE),
        Field("weight", "It counts as a", items=options.items(ADVANTAGES, Weight.MAJOR_ADVANTAGE)),
        Field("area", "For a later job against (they learn its name)", items=targets),
    ]
    turn.ask(Form("An advantage for a later job", save_advantage.route(plan), fields))


@action("burglary.earned", Nature.CHANGES, gm=True)
def save_advantage(turn: Turn, plan: str) -> None:
    job = turn.records.need(Plan, plan)
    text = valid_phrase(turn.fields["factor"], "An advantage")
    target = turn.fields["area"]
    area = "" if target == _WHOLE_SITE else target.removeprefix(panels.AREA_MARK)
    plans.grant_advantage(turn.records, job, text, Weight(turn.fields["weight"]), area)
    review.show(turn, job, f"Any of them now brings this to a plan there: {bold(text)}\n")
