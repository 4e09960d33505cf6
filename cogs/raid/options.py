"""The options that several of Raid's commands share."""

from typing import Annotated

from bot.core import UserError, names
from bot.core.text import plain
from bot.core.world import Site
from bot.rules.raid.checks import MAX_SCORE
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import Zone
from bot.ui import Option, Turn
from cogs.raid.board import DRIVER


async def _figures(turn: Turn) -> list[str]:
    view = (await DRIVER.here(turn)).view(turn.viewer)
    return [figure.name for figure in view.figures.values()]


Score = Annotated[int | None, Option("The score", 1, MAX_SCORE)]
SquareName = Annotated[str, Option("A square, such as C4")]
FigureName = Annotated[str, Option("A figure on the board", suggest=_figures)]


def figure_called(turn: Turn, match: RaidMatch, name: str) -> int:
    """Its place in the game's list. A sentry who has a name answers to their number too."""
    figures = match.view(turn.viewer).figures
    numbered = (one for one in figures.values() if not one.intruder and names.fold(name) == f"sentry{one.number}")
    found = names.match(name, figures.values()) or next(numbered, None) or names.find(name, figures.values(), "figure")
    return match.seats.index(next(actor for actor, figure in figures.items() if figure is found))


def zone_at(turn: Turn, site: Site) -> Zone:
    if zone := turn.records.get(Zone, site.id):
        return zone
    raise UserError(f"{site.name} has no zone yet. A GM draws one with /raid zone.")


def require_no_question(turn: Turn, match: RaidMatch) -> None:
    if match.asked() is not None:
        question = plain(DRIVER.layout.status(match.view(turn.viewer)))
        raise UserError(f"First, {question} My turn has the answers.")
