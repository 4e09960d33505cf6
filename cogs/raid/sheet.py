"""The Raid sheet."""

from collections.abc import Mapping
from typing import Annotated

from bot.core.world import Character, amended
from bot.rules.raid.records import RaidSheet
from bot.rules.raid.terms import Order, Skill
from bot.rules.raid.view.pages import see_sheet
from bot.ui import Actor, Nature, Option, SheetEditor, Turn, command
from cogs.raid.options import Score
from cogs.raid.wording import pages


class RaidSheets(SheetEditor[RaidSheet]):
    blank = RaidSheet()

    def lines(self, turn: Turn, owner: Character, sheet: RaidSheet) -> list[str]:
        return pages.sheet(see_sheet(sheet))

    def as_options(self, sheet: RaidSheet) -> Mapping[str, object]:
        scores = {skill.name.lower(): sheet.score(skill) for skill in Skill}
        return {**scores, "duck": sheet.duck, "reveal": sheet.reveal, "shove": sheet.shove}


EDITOR = RaidSheets()


@command("raid sheet", Nature.CHANGES, filled=EDITOR.filled)
def edit(
    turn: Turn,
    subterfuge: Score = None,
    perception: Score = None,
    attack: Score = None,
    defence: Score = None,
    appearance: Score = None,
    scholarship: Score = None,
    speed: Score = None,
    duck: Annotated[Order | None, Option("Standing order: duck when you can")] = None,
    reveal: Annotated[Order | None, Option("Standing order: be revealed where you lose a decoy")] = None,
    shove: Annotated[Order | None, Option("Standing order: turn a beaten sentry away")] = None,
    character: Actor = None,
) -> None:
    """Fill in, change or see your Raid sheet and standing orders"""
    owner = turn.acting_or_new(character)
    before = EDITOR.open(turn, owner)
    given = zip(Skill, (subterfuge, perception, attack, defence, appearance, scholarship, speed), strict=True)
    scores = before.scores | {skill: score for skill, score in given if score is not None}
    EDITOR.save(turn, owner, amended(before, scores=scores, duck=duck, reveal=reveal, shove=shove))
