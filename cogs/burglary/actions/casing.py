"""Casing a site, and reading what came of it."""

from typing import Annotated

from bot.core.text import bold, tidy_prose
from bot.core.world import MAX_NOTES, Character, Site
from bot.rules.burglary import casing, view
from bot.rules.burglary.terms import Method
from bot.ui import Actor, Nature, Option, SiteName, Turn, action, command
from cogs.burglary import notices, panels


@command("burglary case", Nature.CHANGES)
def case(
    turn: Turn,
    site: SiteName,
    method: Annotated[Method, Option("Ask around, watch the place, or work on someone inside")],
    how: Annotated[str, Option("For the GM: who you approach, and with what", longest=MAX_NOTES)] = "",
    character: Actor = None,
) -> None:
    """Find out about a site's security, in secret"""
    _case(turn, turn.acting(character), turn.records.find(Site, site), method, how)


@action("burglary.case", Nature.CHANGES)
def case_the_job(turn: Turn, site: str, method: Method) -> None:
    """For the presser's own character."""
    _case(turn, turn.acting(None), view.visible_site(turn.records, turn.viewer, site), method, "")


def _case(turn: Turn, who: Character, where: Site, method: Method, how: str) -> None:
    turn.require_a_gm_to_exist()
    learnt = casing.case(turn.records, who, where, method, tidy_prose(how, MAX_NOTES))
    if learnt:
        footnote = "A stakeout takes one of your actions." if method is Method.STAKEOUT else ""
        turn.reply(panels.news(view.news(turn.records, turn.viewer, learnt.id), footnote))
    else:
        turn.reply(f"The GM has been asked about {bold(where.name)}. The answer will be in your `/inbox`.")
    if casing.calls_the_gm(method, learnt):
        notices.call_the_gm(turn, who, where)


@action("burglary.intel", Nature.CHANGES)
def read(turn: Turn, intel: str) -> None:
    turn.reply(panels.news(view.news(turn.records, turn.viewer, intel)))
    turn.seen.append(intel)
