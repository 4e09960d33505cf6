"""The options that several of the heist's commands share."""

from typing import Annotated

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.world import Character
from bot.rules.heist.fate import SKILLS, FateSheet
from bot.rules.heist.match import HeistMatch
from bot.rules.heist.scene.stage import place_in_a_heist
from bot.rules.heist.terms import HIGHEST, LOWEST, Phase
from bot.ui import Option, Turn
from cogs.heist.board import DRIVER

_ON_THE_TABLE = (Phase.READY, Phase.CREW, Phase.GUARDS)


def typed_character(turn: Turn, option: str = "character") -> Character | None:
    """For suggestions: whoever that option names so far. With no `character`, the caller's own."""
    if typed := turn.fields.get(option):
        return names.match(typed, turn.records.all(Character))
    return roster.active(turn.records, turn.caller.user) if option == "character" else None


def _own_sheet(turn: Turn) -> FateSheet:
    character = typed_character(turn)
    if character is None or not turn.viewer.controls(character):
        return FateSheet()
    return turn.records.get(FateSheet, character.id) or FateSheet()


def _skills(turn: Turn) -> list[str]:
    """From the acting character's sheet, the best first."""
    sheet = _own_sheet(turn)
    return sorted(sheet.skill_names, key=lambda name: -sheet.skill(name))


def usual_skills(_: Turn) -> list[str]:
    return list(SKILLS)


def stunts(turn: Turn) -> list[str]:
    return [stunt.name for stunt in _own_sheet(turn).stunts]


async def heist_with(turn: Turn, who: Character) -> HeistMatch | None:
    """The heist whose board the character is on, if any."""
    place = place_in_a_heist(turn.records, who.id)
    return await DRIVER.by_id(turn, place[0].id) if place else None


def has_a_board(turn: Turn) -> bool:
    """Whether any heist has its cards down."""
    return any(match.record.play.phase in _ON_THE_TABLE for match in HeistMatch.in_play(turn.records))


async def zones(turn: Turn) -> list[str]:
    return [zone.name for zone in (await DRIVER.here(turn)).view(turn.viewer).zones]


async def task_zones(turn: Turn) -> list[str]:
    """For a GM, the zones of the House's suggested tasks too."""
    view = (await DRIVER.here(turn)).view(turn.viewer)
    suggested = view.house.defences.suggestions if view.house.defences else ()
    return list(dict.fromkeys([*(zone.name for zone in view.zones), *(task.zone for task in suggested)]))


Skill = Annotated[str, Option("A skill, such as Stealth or Notice", suggest=_skills)]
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
