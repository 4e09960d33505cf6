"""Rolling a skill from a sheet, at any time."""

from typing import Annotated

from bot.core import UserError, names
from bot.core.text import bold, escape
from bot.core.world import Character
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.scene import harm, rolls
from bot.rules.heist.scene.records import Attempt, Side, Treatment
from bot.rules.heist.scene.stage import sheet_or_blank
from bot.rules.heist.terms import BONUS, Action, Track
from bot.rules.heist.view.scene import see_odds
from bot.ui import Actor, Nature, Option, ReadyRoll, Turn, command, options
from bot.ui.checks import forecast
from cogs.heist.options import Skill, skill_on, stunts, typed_character, usual_skills
from cogs.heist.scene import questions


@command("heist roll", Nature.CHANGES, odds=True)
def roll_skill(
    turn: Turn,
    skill: Skill,
    opposition: Annotated[int | None, Option("A number to beat. Fair (+2) if left out", -9, 20)] = None,
    against: Annotated[str | None, Option("A character who rolls against you", suggest=options.characters)] = None,
    action: Annotated[Action, Option("Overcome if left out")] = Action.OVERCOME,
    about: Annotated[str, Option("The obstacle, or the aspect that you create")] = "",
    their_skill: Annotated[str | None, Option("What they oppose you with", suggest=usual_skills)] = None,
    stunt: Annotated[str | None, Option("A stunt that applies", suggest=stunts)] = None,
    stress: Annotated[Track | None, Option("What an attack deals")] = None,
    character: Actor = None,
) -> ReadyRoll:
    """Roll a skill from your Fate sheet at any time, with invokes"""
    return prepare(turn, skill, opposition, against, action, about, their_skill, stunt, stress, character)


def prepare(
    turn: Turn,
    skill: str,
    opposition: int | None,
    against: str | None = None,
    action: Action = Action.OVERCOME,
    about: str = "",
    their_skill: str | None = None,
    stunt: str | None = None,
    stress: Track | None = None,
    character: str | None = None,
) -> ReadyRoll:
    who = turn.acting_or_new(character)
    sheet = sheet_or_blank(turn.records, who.id)
    skill = skill_on(sheet, skill)
    if against is None and their_skill is not None:
        raise UserError("Give the character who rolls against you too, with against.")
    if against is not None and opposition is not None:
        raise UserError("Give a number for opposition, or a character for against, not both.")
    if stress is not None and action not in (Action.ATTACK, Action.DEFEND):
        raise UserError("Only an attack deals stress. Set action to attack or defend.")
    other = rolls.number(opposition) if against is None else _opponent(turn, against, action, skill, their_skill)
    attempt = Attempt(action, rolls.side(turn.records, who, skill), other, track=stress or rolls.usual_track(skill))
    if about.strip():
        attempt.about = names.valid_phrase(about, "An obstacle or an aspect")
    return _ready(turn, who, attempt, None if stunt is None else _stunt_for(sheet, stunt, skill))


def _opponent(turn: Turn, name: str, action: Action, skill: str, their_skill: str | None) -> Side:
    other = turn.records.find(Character, name)
    if their_skill is None:
        return rolls.side(turn.records, other, rolls.opposing_skill(turn.records, other, action, skill))
    if not (other.owner or turn.is_gm):
        raise UserError(f"Only the GM chooses {other.name}'s skill. Leave out their_skill.")
    known = sheet_or_blank(turn.records, other.id) if turn.viewer.controls(other) else FateSheet()
    return rolls.side(turn.records, other, skill_on(known, their_skill))


def _stunt_for(sheet: FateSheet, typed: str, skill: str) -> str:
    stunt = names.find(typed, sheet.stunts, "stunt")
    if stunt.skill != skill:
        raise UserError(f"{stunt.name} adds nothing to {skill}.")
    return stunt.name


def _consequences(turn: Turn) -> list[str]:
    patient = typed_character(turn, "patient") or typed_character(turn)
    harms = sheet_or_blank(turn.records, patient.id).consequences if patient else ()
    return list(dict.fromkeys(one.text for one in harms if one.heals_in is None))


@command("heist recover", Nature.CHANGES, odds=True)
def recover(
    turn: Turn,
    skill: Skill,
    patient: Annotated[str | None, Option("Whom you treat. Yourself is harder", suggest=options.characters)] = None,
    consequence: Annotated[str | None, Option("The mildest if left out", suggest=_consequences)] = None,
    rename: Annotated[str, Option("What it becomes, such as Arm in a Sling")] = "",
    character: Actor = None,
) -> ReadyRoll:
    """Treat a consequence, so that it clears with time"""
    healer = turn.acting(character)
    treated = healer if patient is None else turn.records.find(Character, patient)
    chosen = harm.to_treat(turn.records, treated, consequence)
    attempt = Attempt(
        Action.OVERCOME,
        rolls.side(turn.records, healer, skill_on(sheet_or_blank(turn.records, healer.id), skill)),
        rolls.number(harm.opposition_to_treating(chosen, healer, treated)),
        about=chosen.text,
        treatment=Treatment(treated.id, names.valid_name(rename, "A consequence") if rename.strip() else ""),
    )
    return _ready(turn, healer, attempt, None)


def _ready(turn: Turn, who: Character, attempt: Attempt, stunt: str | None) -> ReadyRoll:
    attempt.has_gm = bool(turn.campaign.gms)

    def odds() -> str:
        subject = f"{bold(who.name)}, with {escape(attempt.roller.effort.skill)}"
        chances = see_odds(turn.records, attempt, BONUS if stunt else 0, turn.viewer)
        if chances is None:
            return f"### The odds\n{subject}: that depends on a sheet that is not yours to see."
        return forecast(f"{subject}:", chances)

    async def roll() -> None:
        stage = questions.stage_of(turn)
        await questions.tell(turn, stage, rolls.throw(stage, attempt, stunt))
        sides = filter(None, (attempt.roller.character, attempt.against.character))
        if not all(map(stage.is_crew, sides)) and turn.outbox.refreshed is None:
            turn.keep_gms_numbers_unseen()

    return ReadyRoll(odds, roll)
