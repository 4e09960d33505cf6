"""Gathering a crew, and leaving one."""

from typing import Annotated

from bot.campaign import roster
from bot.core import UserError
from bot.core.text import bold, counted
from bot.core.world import Character, pace_of
from bot.rules.burglary import plans, view
from bot.rules.burglary.records import Plan
from bot.ui import Nature, Option, Turn, action, command, options
from cogs.burglary import notices, panels, wording
from cogs.burglary.actions.planning import named_draft, own_plan, save_and_show
from cogs.burglary.options import WhichPlan


@command("burglary invite", Nature.CHANGES)
def invite(
    turn: Turn, character: Annotated[str, Option("Whom to invite", suggest=options.characters)], plan: WhichPlan = None
) -> None:
    """Invite a character into your crew"""
    _invite(turn, named_draft(turn, plan), turn.records.find(Character, character))


@action("burglary.invite", Nature.CHANGES)
def invite_chosen(turn: Turn, plan: str) -> None:
    _invite(turn, own_plan(turn, plan), turn.records.need(Character, turn.chosen[0]))


def _invite(turn: Turn, plan: Plan, character: Character) -> None:
    footnote = "It is in their `/inbox`. A ping would give you away, so tell them yourself."
    if hours := pace_of(turn.records):
        footnote += f" It lapses in {counted(hours, 'hour')}."
    save_and_show(turn, plans.invite(plan, character), "" if notices.held_back(turn, plan) else footnote)


def _invitee(turn: Turn, character: str) -> Character:
    invitee = turn.records.need(Character, character)
    roster.require_control(turn.viewer, invitee)
    return invitee


@action("burglary.invitation", Nature.READS)
def invitation(turn: Turn, plan: str, character: str) -> None:
    turn.reply(panels.invitation(view.invitation(turn.records, turn.viewer, plan, _invitee(turn, character))))


@action("burglary.lapse", Nature.CHANGES)
def read_lapse(turn: Turn, news: str) -> None:
    for notice in view.lapses(turn.records, turn.viewer):
        if notice.news == news:
            turn.seen.append(news)
            why = "its deadline passed" if notice.timed_out else "the plan was handed in before you answered"
            turn.reply(f"{wording.lapse(notice)}, because {why}.")
            return
    raise UserError("That news is no longer there.")


@action("burglary.respond", Nature.CHANGES)
def respond(turn: Turn, plan: str, character: str, accepting: bool) -> None:
    invitee = _invitee(turn, character)
    inviting = view.inviting_plan(turn.records, turn.viewer, plan, invitee)
    if accepting:
        save_and_show(turn, plans.accept(turn.records, inviting, invitee))
    else:
        turn.records.save(plans.decline(inviting, invitee))
        turn.refresh("You have declined.")


@action("burglary.leave", Nature.CHANGES)
def leave(turn: Turn, plan: str, sure: bool) -> None:
    draft = own_plan(turn, plan)
    leaver = plans.leaver(turn.records, draft, turn.caller.user)
    if rest := draft.without(leaver.id):
        turn.records.save(rest)
        turn.refresh(f"{bold(leaver.name)} has left the crew.")
    elif sure:
        turn.records.delete(draft)
        turn.refresh("The plan is abandoned.")
    else:
        turn.reply(panels.confirm_abandoning(view.crew_plan(turn.records, turn.viewer, plan)))
