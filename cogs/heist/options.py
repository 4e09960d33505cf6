"""The options that several of the heist's commands share."""

from typing import Annotated

from bot.campaign import roster
from bot.core import UserError, names
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.terms import HIGHEST, LOWEST
from bot.ui import Option, Turn
from cogs.heist.board import DRIVER


def _skills(turn: Turn) -> list[str]:
    """From the caller's own sheet, the best first."""
    character = roster.active(turn.records, turn.caller.user)
    sheet = turn.records.get(FateSheet, character.id if character else None) or FateSheet()
    return sorted(sheet.skill_names, key=lambda name: -sheet.skill(name))


async def zones(turn: Turn) -> list[str]:
    return [zone.name for zone in (await DRIVER.here(turn)).view(turn.viewer).zones]


async def task_zones(turn: Turn) -> list[str]:
    """For a GM, the zones of the House's suggested tasks too."""
    view = (await DRIVER.here(turn)).view(turn.viewer)
    suggested = view.house.defences.suggestions if view.house.defences else ()
    return list(dict.fromkeys([*(zone.name for zone in view.zones), *(task.zone for task in suggested)]))


Skill = Annotated[str, Option("The skill", suggest=_skills)]
ZoneName = Annotated[str, Option("A zone", suggest=zones)]
Opposition = Annotated[int | None, Option("The opposition, if the GM names one", LOWEST, HIGHEST)]


def skill_on(sheet: FateSheet, typed: str) -> str:
    return names.find(typed, map(names.Called, sheet.skill_names), "skill").name


def phrases(text: str, most: int, what: str) -> tuple[str, ...]:
    """A list that was typed with semicolons. `what` is one of them, such as "An aspect"."""
    return _at_most(most, [names.valid_phrase(part, what) for part in text.split(";") if part.strip()])


def card_names(text: str, most: int, what: str) -> tuple[str, ...]:
    """The same for names, which people part with commas too."""
    parts = text.split(";" if ";" in text else ",")
    return _at_most(most, [names.valid_name(part, what) for part in parts if part.strip()])


def _at_most(most: int, found: list[str]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(found))
    if len(distinct) > most:
        raise UserError(f"Give at most {most}, with a semicolon between each.")
    return distinct
