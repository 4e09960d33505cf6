"""`/burglary case`, and the GM's answers to it."""

from typing import Annotated

from bot.core import UserError
from bot.core.text import bold, quote, tidy_prose
from bot.core.world import MAX_NOTES, Character, Site, name_of
from bot.rules.burglary import casing
from bot.rules.burglary.levels import Security, Weight
from bot.rules.burglary.records import MAX_PHRASE, Area, Factor, Inquiry, Intel, Method
from bot.ui import (
    Actor,
    Button,
    Card,
    Field,
    Form,
    Menu,
    Nature,
    Option,
    SiteName,
    Style,
    Turn,
    action,
    command,
    options,
)
from cogs.burglary import planning, wording

_ADVANTAGES = (Weight.MAJOR_ADVANTAGE, Weight.MINOR_ADVANTAGE)
_BETRAYAL = "The insider means to betray the crew"


@command("burglary case", Nature.CHANGES)
def case(
    turn: Turn,
    site: SiteName,
    method: Annotated[Method, Option("Ask around, watch the place, or work on someone inside")],
    how: Annotated[str, Option("For the GM: who you approach, and with what")] = "",
    character: Actor = None,
) -> None:
    """Find out about a site's security, in secret"""
    who, where = turn.acting(character), turn.records.find(Site, site)
    turn.require_a_gm_to_exist()
    learnt = casing.case(turn.records, who, where, method, tidy_prose(how, MAX_NOTES))
    if learnt:
        _show(turn, learnt, "\n-# A stakeout takes one of your actions." * (method is Method.STAKEOUT))
    else:
        turn.reply(f"The GM has been asked about {bold(where.name)}. The answer will be in your `/inbox`.")
    # Every stakeout pings the GM, so that the ping does not mark out the clumsy ones.
    if learnt is None or method is Method.STAKEOUT:
        turn.notify_gms()


@action("burglary.intel", Nature.CHANGES)
def read(turn: Turn, intel: str) -> None:
    learnt = turn.records.get(Intel, intel)
    if learnt is None or not turn.viewer.controls(turn.records.need(Character, learnt.character)):
        raise UserError("That news is no longer there.")
    turn.seen.append(learnt.id)
    _show(turn, learnt)


def _show(turn: Turn, learnt: Intel, footnote: str = "") -> None:
    heading = f"### {bold(turn.records.need(Site, learnt.site).name)}"
    text = "\n".join([heading, *wording.intel(turn.records, learnt, for_gm=False)]) + footnote
    turn.reply(Card(text, [Button("Plan a job", planning.begin.route(learnt.character, learnt.site))]))


def summary(turn: Turn, inquiry: Inquiry) -> str:
    who, where = bold(name_of(turn.records, inquiry.character)), bold(turn.records.need(Site, inquiry.site).name)
    if inquiry.answered:
        return f"{who} staked out {where}, clumsily"
    wants = {Method.RUMOUR: "asks around about", Method.STAKEOUT: "stakes out", Method.INSIDE: "works on an insider at"}
    return f"{who} {wants[inquiry.method]} {where}"


@action("burglary.inquiry", Nature.READS, gm=True)
def consider(turn: Turn, inquiry: str) -> None:
    asked = _waiting(turn, inquiry)
    lines = [f"### {summary(turn, asked)}", *filter(None, [quote(asked.note)])]
    lines += wording.defences(casing.defences(turn.records, asked.site)) or ["It needs `/burglary secure` first."]
    controls: list[Button | Menu] = [Button("Tell the truth", tell.route(inquiry, True), Style.MAIN)]
    if asked.method is Method.RUMOUR:
        controls.append(Menu("Rumour has it…", rumour.route(inquiry), options.items(Security)))
    if asked.method is Method.INSIDE:
        controls += [Button("Add an advantage", ask.route(inquiry, False)), Button("Traitor", ask.route(inquiry, True))]
    controls.append(Button("Nothing comes of it", tell.route(inquiry, False)))
    if asked.answered:
        lines.append("They are less than Quiet, so they are liable to be noticed. They will not be told either way.")
        controls = [
            Button("The guards have had word", noticed.route(inquiry, True), Style.MAIN),
            Button("Nobody noticed", noticed.route(inquiry, False)),
        ]
    turn.reply(Card("\n".join(lines), controls))


@action("burglary.noticed", Nature.CHANGES, gm=True)
def noticed(turn: Turn, inquiry: str, warned: bool) -> None:
    asked = _waiting(turn, inquiry)
    turn.records.delete(asked)
    if warned:
        casing.warn_the_guards(turn.records, asked)
    turn.refresh("Any crew of theirs has a hidden minor disadvantage there." if warned else "Nobody noticed.")


@action("burglary.tell", Nature.CHANGES, gm=True)
def tell(turn: Turn, inquiry: str, truth: bool) -> None:
    asked = _waiting(turn, inquiry, answered=False)
    _answer(turn, asked, casing.the_truth(turn.records, asked) if truth else ())


@action("burglary.rumour", Nature.CHANGES, gm=True)
def rumour(turn: Turn, inquiry: str) -> None:
    _answer(turn, _waiting(turn, inquiry, answered=False), (Area("", Security(turn.chosen[0])),))


@action("burglary.ask", Nature.READS, gm=True)
def ask(turn: Turn, inquiry: str, traitor: bool) -> None:
    levels = casing.spell_levels(casing.the_truth(turn.records, _waiting(turn, inquiry)))
    fields = [
        Field("advantage", "The advantage that they offer", limit=MAX_PHRASE, required=not traitor),
        Field("weight", "It seems to be a", items=options.items(_ADVANTAGES, Weight.MINOR_ADVANTAGE)),
    ]
    if traitor:
        truly = Field("truly", "The betrayal truly counts as", items=options.items(Weight, Weight.MAJOR_DISADVANTAGE))
        fields = [Field("levels", "The levels that they report: edit the lies in", levels, 2_500), *fields, truly]
    turn.ask(Form("A traitor" if traitor else "An honest insider", insider.route(inquiry), fields))


@action("burglary.insider", Nature.CHANGES, gm=True)
def insider(turn: Turn, inquiry: str) -> None:
    asked, answers = _waiting(turn, inquiry), turn.fields
    areas, seems = casing.the_truth(turn.records, asked), Weight(answers["weight"])
    truly, offer = Weight(answers.get("truly", seems)), answers.get("advantage", "").strip()
    factor = Factor(casing.phrase(offer), truly, seems) if offer else Factor(_BETRAYAL, truly, None)
    reported = casing.read_levels(answers["levels"], areas) if "levels" in answers else areas
    _answer(turn, asked, reported, (factor,) * bool(offer or "truly" in answers))


def _answer(turn: Turn, asked: Inquiry, areas: tuple[Area, ...], factors: tuple[Factor, ...] = ()) -> None:
    learnt = casing.answer(turn.records, asked, areas, factors)
    turn.refresh("\n".join(["Sent to their inbox.", *wording.intel(turn.records, learnt, for_gm=True)]))
    planning.tell_the_crews(turn)


def _waiting(turn: Turn, inquiry: str, answered: bool | None = None) -> Inquiry:
    asked = turn.records.get(Inquiry, inquiry)
    if asked is None or answered not in (None, asked.answered):
        raise UserError("That has been answered already, or asked afresh. /inbox has what is still waiting.")
    return asked
