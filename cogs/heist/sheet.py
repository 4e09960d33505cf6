"""The Fate sheet."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.world import MAX_NOTES, Character, amended
from bot.rules.heist import fate, overrides, planning
from bot.rules.heist.fate import MAX_ASPECTS, SKILLS, Consequence, FateSheet, Stunt
from bot.rules.heist.match import HeistMatch
from bot.rules.heist.scene.stage import stress_on_a_board
from bot.rules.heist.terms import HIGHEST, LOWEST, Ask
from bot.rules.heist.view.pages import see_sheet
from bot.ui import Actor, Item, Menu, Nature, Option, SheetEditor, Turn, action, command
from cogs.heist.board import DRIVER
from cogs.heist.options import Skill, phrases, skill_on, stunts
from cogs.heist.scene import questions
from cogs.heist.wording import pages

_SKILL = re.compile(r"\s*([^\d+−,;:-][^\d+−,;:]*?)[\s:]*([+−-]?\d{1,3})\s*[,;]?")


class FateSheets(SheetEditor[FateSheet]):
    blank = FateSheet()

    def lines(self, turn: Turn, owner: Character, sheet: FateSheet) -> list[str]:
        return pages.sheet(see_sheet(sheet, stress_on_a_board(turn.records, owner.id)))

    def menus(self, owner: Character, sheet: FateSheet) -> Sequence[Menu]:
        harm = [Item(one.text, _slot(one), pages.SEVERITIES[one.shifts]) for one in sheet.consequences]
        return [Menu("Clear a consequence…", recover.route(owner.id), harm)] if harm else []

    def as_options(self, sheet: FateSheet) -> Mapping[str, object]:
        return {
            "skills": ", ".join(f"{name} {value}" for name, value in sheet.skills.items()),
            "aspects": "; ".join(sheet.aspects),
            "fate_points": sheet.fate_points,
            "invokes": sheet.invokes,
            "hits": sheet.hits,
        }


EDITOR = FateSheets()


@command("heist sheet", Nature.CHANGES, filled=EDITOR.filled)
async def edit(
    turn: Turn,
    skills: Annotated[
        str, Option("Such as: Burglary 4, Stealth 3, Will 1. Others stay as they are", longest=MAX_NOTES)
    ] = "",
    aspects: Annotated[str | None, Option("All of them, with a semicolon between each", longest=MAX_NOTES)] = None,
    fate_points: Annotated[int | None, Option("How many you have now", 0, 99)] = None,
    character: Actor = None,
    invokes: Annotated[Ask | None, Option("Standing order: when a roll asks if you invoke")] = None,
    hits: Annotated[Ask | None, Option("Standing order: when a hit asks how you take it")] = None,
) -> None:
    """Fill in, change or see your Fate sheet"""
    owner = turn.acting_or_new(character)
    before = EDITOR.open(turn, owner)
    rated = {name: value for name, value in (before.skills | _skills_in(skills, before)).items() if value}
    listed = None if aspects is None else phrases(aspects, MAX_ASPECTS, "An aspect")
    after = amended(before, skills=rated, fate_points=fate_points, aspects=listed, invokes=invokes, hits=hits)
    await _save(turn, owner, before, after)


@command("heist stunt", Nature.CHANGES)
async def edit_stunt(
    turn: Turn,
    name: Annotated[str, Option("Such as Silver Tongue", suggest=stunts, anything=True)],
    skill: Skill | None = None,
    text: Annotated[str, Option("When it adds 2 to the skill, or with no skill what it does")] = "",
    remove: Annotated[bool, Option("Take it off the sheet")] = False,
    character: Actor = None,
) -> None:
    """Add, change or remove a stunt. Three are free, and more cost refresh"""
    owner = turn.acting_or_new(character)
    before = EDITOR.open(turn, owner)
    if remove:
        gone = names.find(name, before.stunts, "stunt")
        after = replace(before, stunts=tuple(one for one in before.stunts if one != gone))
    else:
        stunt = amended(
            names.match(name, before.stunts) or Stunt(names.valid_name(name, "A stunt's name")),
            skill=skill_on(before, skill) if skill else None,
            text=names.valid_phrase(text, "A stunt's text") if text.strip() else None,
        )
        after = fate.with_stunt(before, stunt)
    await _save(turn, owner, before, after)


@action("heist.recover", Nature.CHANGES)
async def recover(turn: Turn, character: str) -> None:
    owner, before = turn.records.need(Character, character), turn.records.need(FateSheet, character)
    roster.require_control(turn.viewer, owner)
    left = tuple(one for one in before.consequences if _slot(one) not in turn.chosen)
    await _save(turn, owner, before, replace(before, consequences=left))


async def _save(turn: Turn, owner: Character, before: FateSheet, after: FateSheet) -> None:
    """Fate points and consequences are on the board, so each heist that the character is in is told.

    Outside a heist the table is told, unless the sheet is new or is the GM's.
    """
    is_new, is_in_a_heist = turn.records.get(FateSheet, owner.id) is None, False
    changed = f"\nRefresh is now {after.refresh}, and was {before.refresh}." if after.refresh != before.refresh else ""
    EDITOR.save(turn, owner, after, changed)
    stage = questions.stage_of(turn)
    stage.forget_cleared_consequences(owner.id)
    for match in HeistMatch.in_play(turn.records, turn.dice):
        index = planning.member_of(match.play, owner)
        if index is not None:
            is_in_a_heist = True
            overrides.note_sheet_change(match.game, index, before)
        if match.game.events:
            match.by = turn.caller.name
            await turn.sit_at(match.record)
            await DRIVER.step(turn, match)
    stage.note_sheet_change(before)
    if stage.events and owner.owner and not (is_new or is_in_a_heist):
        turn.post(turn.keep(stage.step(turn.caller.name)))


def _slot(consequence: Consequence) -> str:
    return f"{consequence.shifts}{consequence.extra}"


def _skills_in(typed: str, sheet: FateSheet) -> dict[str, int]:
    if _SKILL.sub("", typed).strip():
        raise UserError("Write each skill and then its number, such as: Burglary 4, Stealth 3.")
    given = {}
    for name, number in _SKILL.findall(typed):
        value = int(number.replace("−", "-"))
        if not LOWEST <= value <= HIGHEST:
            raise UserError(f"A skill runs from {LOWEST} to +{HIGHEST}.")
        if sheet.spelled(name) is None and (near := names.near_misses(name, map(names.Called, SKILLS))):
            raise UserError(f"Did you mean {near[0]}? A skill of your own needs a name less like it.")
        given[sheet.spelled(name) or names.valid_name(name, "A skill's name")] = value
    return given
