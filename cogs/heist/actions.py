"""What players type: the quick roll, casing, the plan, and deeds in their own words."""

from enum import StrEnum
from typing import Annotated

from bot.core import UserError, names
from bot.core.checks import Side, Thrown
from bot.core.games import Move
from bot.core.text import bold, escape
from bot.core.world import amended
from bot.rules.heist import casing, engine, fate, planning, rolls, suggestions, terms
from bot.rules.heist.facts import QuickRoll
from bot.rules.heist.match import HeistMatch
from bot.rules.heist.records import Roll, Task
from bot.rules.heist.terms import HIGHEST, LOWEST, Track, Verb, rung
from bot.rules.heist.view.offers import see_odds
from bot.ui import Actor, Audience, Button, Nature, Option, ReadyRoll, Turn, Visibility, action, command
from bot.ui.checks import forecast, forecast_then_roll
from cogs.heist.board import DRIVER
from cogs.heist.options import Opposition, Skill, heist_with, skill_on, task_zones, zones
from cogs.heist.scene import rolls as scene_rolls
from cogs.heist.scene.commands import ask_to_concede


class Action(StrEnum):
    OVERCOME = "overcome"
    ADVANTAGE = "create an advantage"


@command("heist quick", Nature.ROLLS, needs=(), odds=True)
def quick(
    turn: Turn,
    skill: Annotated[int, Option("Your skill", LOWEST, HIGHEST)],
    opposition: Annotated[int, Option("The opposition", -9, 20)],
    opposed: Annotated[bool, Option("The opposition is a skill, and rolls too")] = False,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Roll 4dF + a skill, with no set-up"""
    against = fate.rolling("opposition", opposition) if opposed else Side.target("opposition", opposition)
    check = fate.check(fate.rolling("skill", skill), against)
    again = quick_again.route(skill, opposition, opposed, visibility).anywhere()

    def roll() -> None:
        result = check.roll(turn.dice)
        fact = QuickRoll(turn.caller.name, Thrown.of(result.actor), Thrown.of(result.against), result.verdict)
        turn.tell(fact, next_steps=[Button("Roll again", again)])

    return ReadyRoll(
        lambda: forecast_then_roll(f"{rung(skill)} against {rung(opposition)}:", check.odds(), again), roll
    )


quick_again = quick.as_action("heist.quick")


@command("heist case", Nature.CHANGES, odds=True)
async def case(
    turn: Turn,
    skill: Skill,
    authority: Annotated[bool, Option("Get yourself a right to be inside, in place of finding things out")] = False,
    opposition: Opposition = None,
    character: Actor = None,
) -> ReadyRoll:
    """Case the House, or make an advantage that gives you authority in it"""
    match, who = await DRIVER.here(turn), turn.acting(character)
    rolls.require_fair(opposition, turn.viewer)
    member = match.actor_of(who)
    skill = skill_on(match.game.sheets[member], skill)
    attempt = casing.prepare(match.game, Verb.SEEK_AUTHORITY if authority else Verb.CASE, member, skill, opposition)

    async def roll() -> None:
        casing.attempt(match.game, attempt)
        await DRIVER.step(turn, match)

    return ReadyRoll(lambda: _odds(turn, f"{bold(who.name)}, with {escape(skill)}", attempt), roll)


@action("heist.case", Nature.CHANGES)
async def case_from_panel(turn: Turn, heist: str, member: int, skill: str) -> None:
    match = await DRIVER.by_id(turn, heist)
    DRIVER.require_in_play(match)
    DRIVER.require_say(turn, match, member)
    casing.attempt(match.game, casing.prepare(match.game, Verb.CASE, member, skill, None))
    await DRIVER.step(turn, match, panel_for=member)


@command("heist task", Nature.CHANGES)
async def write_task(
    turn: Turn,
    zone: Annotated[str, Option("Where it happens, such as Counting room", suggest=task_zones, anything=True)],
    task: Annotated[str, Option("What must be done there")] = "",
    skill: Skill | None = None,
    stress: Annotated[Track | None, Option("What a failure costs")] = None,
    after: Annotated[str | None, Option("The zone of a task that must be done first, or none", suggest=zones)] = None,
    final: Annotated[bool, Option("The final task. Otherwise the last one written is")] = False,
    remove: Annotated[bool, Option("Strike out this zone's task")] = False,
) -> None:
    """Write a task into the plan, one for each player, or change one"""
    match = await DRIVER.here(turn)
    if not turn.is_gm and not match.played_by(turn.caller.user):
        raise UserError("The plan is for the crew to write. Press Join on the board first.")
    if remove and not task:
        planning.drop_task(match.game, zone)
    else:
        written = planning.task_in(match.play, zone)
        changes_something = task or (written and (skill or stress or after or final))
        if turn.is_gm and not task and not written and (written := suggestions.task_for(match.game, zone)):
            changes_something = True
        if remove or not changes_something:
            raise UserError("Give the task that must be done there, or remove:True to strike it out.")
        written = amended(
            written or Task("", "Burglary", Track.PHYSICAL),
            text=names.valid_phrase(task, "A task") if task else None,
            skill=planning.skill_called(match.game, skill) if skill else None,
            track=stress,
        )
        if after is not None:
            written.after = None if names.fold(after) == "none" else planning.zone_called(match.play, after)
        planning.write_task(match.game, zone, written, final=final)
    match.by = turn.caller.name
    await DRIVER.step(turn, match)


@command("heist act", Nature.CHANGES, odds=True)
async def act(
    turn: Turn,
    action: Annotated[Action, Option("What you do")],
    skill: Skill,
    about: Annotated[str, Option("The obstacle, or the aspect that you create")],
    opposition: Opposition = None,
    character: Actor = None,
) -> ReadyRoll:
    """Use your action on an overcome or an advantage in your own words"""
    if not HeistMatch.in_play(turn.records):
        return scene_rolls.prepare(
            turn, skill, opposition, action=terms.Action(action), about=about, character=character
        )
    match, who = await DRIVER.here(turn), turn.acting(character)
    rolls.require_fair(opposition, turn.viewer)
    if opposition is not None and not rolls.may_name_opposition(Verb[action.name], turn.viewer):
        turn.reply("Your opposition was not used: an advantage is against Security, unless the GM rolls it for you.")
        opposition = None
    member = match.actor_of(who)
    sheet = match.game.sheets[member]
    move = Move(Verb[action.name], member, 0, sheet.skill_names.index(skill_on(sheet, skill)))

    async def roll() -> None:
        words = names.valid_phrase(about, "An obstacle or an aspect")
        await DRIVER.play_or_hold(turn, match, move, with_panel=False, words=words, number=opposition)

    attempt = engine.prepared(match.game, move, opposition)
    return ReadyRoll(lambda: _odds(turn, f"{bold(who.name)}, to {action}", attempt), roll)


@command("heist concede", Nature.READS)
async def concede(turn: Turn, character: Actor = None) -> None:
    """Give up a fight, or give yourself up so that the others can get away"""
    who = turn.acting(character)
    match = await heist_with(turn, who)
    if match is None or not match.play.exchange:
        ask_to_concede(turn, who)
        return
    move = Move(Verb.CONCEDE, match.actor_of(who))
    if refusal := match.refusal(move):
        raise UserError(refusal)
    DRIVER.ask_first(turn, match, move)


def _odds(turn: Turn, subject: str, roll: Roll) -> str:
    odds = see_odds(roll, turn.viewer)
    if odds is None:
        return f"### The odds\n{subject}: that is against the House's Security, which only the GM knows."
    return forecast(f"{subject}:", odds)
