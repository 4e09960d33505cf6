"""The GM's answers to casing, and wiping what was learnt."""

from typing import Annotated

from bot.core.names import MAX_PHRASE
from bot.core.text import bold, escape
from bot.core.world import Character, Site
from bot.rules.burglary import casing, view
from bot.rules.burglary.records import Intel
from bot.rules.burglary.terms import ADVANTAGES, Security, Weight
from bot.ui import Field, Form, Nature, Option, SiteName, Turn, action, command, options
from cogs.burglary import notices, panels, wording

_LONGEST_REPORT = 2_500


@action("burglary.inquiry", Nature.READS, gm=True)
def consider(turn: Turn, inquiry: str) -> None:
    asked = casing.waiting(turn.records, inquiry)
    turn.reply(panels.inquiry(view.inquiry(turn.records, turn.viewer, asked)))


@action("burglary.noticed", Nature.CHANGES, gm=True)
def noticed(turn: Turn, inquiry: str, warned: bool) -> None:
    asked = casing.waiting(turn.records, inquiry)
    turn.records.delete(asked)
    if warned:
        casing.warn_the_guards(turn.records, asked)
        turn.refresh("Any crew of theirs has a hidden minor disadvantage there.")
    else:
        turn.refresh("Nobody noticed.")


@action("burglary.tell", Nature.CHANGES, gm=True)
def tell(turn: Turn, inquiry: str, truth: bool) -> None:
    asked = casing.unanswered(turn.records, inquiry)
    areas = casing.the_truth(turn.records, asked) if truth else ()
    _send(turn, casing.answer(turn.records, asked, areas))


@action("burglary.rumour", Nature.CHANGES, gm=True)
def rumour(turn: Turn, inquiry: str) -> None:
    asked = casing.unanswered(turn.records, inquiry)
    _send(turn, casing.answer_with_rumour(turn.records, asked, Security(turn.chosen[0])))


@action("burglary.ask", Nature.READS, gm=True)
def ask(turn: Turn, inquiry: str, traitor: bool) -> None:
    report = view.true_report(turn.records, turn.viewer, casing.waiting(turn.records, inquiry))
    offer = Field("advantage", "The advantage that they offer", limit=MAX_PHRASE, required=not traitor)
    seems = Field("weight", "It seems to be a", items=options.items(ADVANTAGES, Weight.MINOR_ADVANTAGE))
    if not traitor:
        turn.ask(Form("An honest insider", insider.route(inquiry), [offer, seems]))
        return
    lies = Field(
        "levels", "The levels that they report: edit the lies in", wording.report_to_edit(report), _LONGEST_REPORT
    )
    truly = Field("truly", "The betrayal truly counts as", items=options.items(Weight, Weight.MAJOR_DISADVANTAGE))
    turn.ask(Form("A traitor", insider.route(inquiry), [lies, offer, seems, truly]))


@action("burglary.insider", Nature.CHANGES, gm=True)
def insider(turn: Turn, inquiry: str) -> None:
    """Both of the insider's forms lead here, and only a traitor's asks what is truly so."""
    asked = casing.waiting(turn.records, inquiry)
    offer = turn.fields.get("advantage", "").strip()
    seems = Weight(turn.fields["weight"])
    if "truly" in turn.fields:
        truly = Weight(turn.fields["truly"])
        learnt = casing.answer_as_traitor(turn.records, asked, turn.fields["levels"], offer, seems=seems, truly=truly)
    else:
        learnt = casing.answer_honestly(turn.records, asked, offer, seems)
    _send(turn, learnt)


def _send(turn: Turn, learnt: Intel) -> None:
    seen = view.intel(turn.records, turn.viewer, learnt.id)
    turn.refresh("\n".join(["Sent to their inbox.", *wording.intel(seen)]))
    notices.send_word(turn, learnt)


@command("burglary forget", Nature.CHANGES, gm=True)
def forget(turn: Turn, character: Annotated[str, Option("Whose", suggest=options.characters)], site: SiteName) -> None:
    """Wipe what a character has learnt or earned at a site"""
    who = turn.records.find(Character, character)
    where = turn.records.find(Site, site)
    gone = casing.forget(turn.records, who, where)
    lines = [f"{bold(who.name)} now knows nothing of {bold(where.name)}."]
    if gone:
        lines += ["**Removed**", *(f"- {escape(one)}" for one in gone)]
    turn.reply("\n".join(lines))
