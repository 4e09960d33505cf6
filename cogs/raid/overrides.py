"""The GM's last word on a raid under way."""

from enum import StrEnum
from typing import Annotated

from bot.core import UserError
from bot.core.games import GM, Move
from bot.core.text import bold
from bot.rules.raid import engine, overrides
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.terms import Ending, Facing, Skill, Status, Verb
from bot.ui import Button, Card, Nature, Option, Turn, action, command
from bot.ui.games.driver import NO_CHANGE
from cogs.raid.board import DRIVER
from cogs.raid.options import FigureName, Score, SquareName, figure_called, require_no_question


class Outcome(StrEnum):
    SUCCESS = "job done"
    ENDED = "called off"
    BATTLE = "a battle"
    CHASE = "a chase"
    CAUGHT = "caught"


class Standing(StrEnum):
    """Sitting out is not among these, since it is the player's to end."""

    ACTIVE = "in play"
    DOWN = "down"
    OUT = "out"


class Change(StrEnum):
    LIGHT = "add or remove a light"
    DOOR = "open or shut the door"
    TRAP = "add or remove a trap"


_CHANGES = {
    Change.LIGHT: overrides.toggle_light,
    Change.DOOR: overrides.toggle_door,
    Change.TRAP: overrides.toggle_trap,
}


@command("raid end", Nature.CHANGES, gm=True)
async def end(turn: Turn, outcome: Annotated[Outcome | None, Option("How it ends for the intruders")] = None) -> None:
    """End the raid, or call it a battle or a chase"""
    match = await DRIVER.here(turn)
    if outcome is None:
        buttons = [Button(one.capitalize(), end_as.route(match.record.id, one)) for one in Outcome]
        question = f"How does the raid on {bold(match.title)} end?"
        if match.play.players_watch:
            question += " The players are the watch, and win unless the intruders' job is done."
        turn.reply(Card(question, buttons))
    else:
        await _end(turn, match, outcome)


@action("raid.end", Nature.CHANGES, gm=True)
async def end_as(turn: Turn, raid: str, outcome: Outcome) -> None:
    turn.refresh("The raid is over. `/undo` takes that back.")
    await _end(turn, await DRIVER.by_id(turn, raid), outcome)


async def _end(turn: Turn, match: RaidMatch, outcome: Outcome) -> None:
    match.play.prompts.clear()
    await DRIVER.play(turn, match, Move(Verb.END, GM, list(Ending).index(Ending[outcome.name])), with_panel=False)


@command("raid figure", Nature.CHANGES, gm=True)
async def change_figure(
    turn: Turn,
    name: FigureName,
    square: SquareName | None = None,
    facing: Annotated[Facing | None, Option("Which way it looks")] = None,
    status: Annotated[Standing | None, Option("Its state")] = None,
    asleep: Annotated[bool | None, Option("Whether it is asleep")] = None,
    light: Annotated[bool | None, Option("Whether it carries a light")] = None,
    hidden: Annotated[bool | None, Option("For an intruder: whether it is hidden")] = None,
    interference: Annotated[bool, Option("Give it interference")] = False,
    skill: Annotated[Skill | None, Option("For a figure of the GM's: the score to change")] = None,
    score: Score = None,
) -> None:
    """Move, turn or change any figure on the board"""
    match = await _in_hand(turn)
    game, figure = match.game, figure_called(turn, match, name)
    if square is not None:
        overrides.place(game, figure, game.chart.square(square))
    if facing is not None:
        overrides.face(game, figure, facing)
    if status is not None:
        overrides.set_status(game, figure, Status(status))
    if asleep is not None:
        overrides.set_asleep(game, figure, asleep=asleep)
    if light is not None:
        overrides.set_light(game, figure, light=light)
    if hidden is not None:
        overrides.set_hidden(game, figure, hidden=hidden)
    if skill and score:
        overrides.set_score(game, figure, skill, score)
    elif skill or score:
        raise UserError("Give both a skill and its score.")
    if interference:
        game.interfere(figure)
    await _tell(turn, match)


@command("raid square", Nature.CHANGES, gm=True)
async def change_square(
    turn: Turn, square: SquareName, change: Annotated[Change, Option("What changes there")]
) -> None:
    """Move a light, work a door or lay a trap during a raid"""
    match = await _in_hand(turn)
    _CHANGES[change](match.game, match.game.chart.square(square))
    await _tell(turn, match)


async def _in_hand(turn: Turn) -> RaidMatch:
    match = await DRIVER.here(turn)
    require_no_question(turn, match)
    return match


async def _tell(turn: Turn, match: RaidMatch) -> None:
    """The options may hold a secret, so the GM is always answered in private first."""
    if not match.game.events:
        raise UserError(NO_CHANGE)
    match.game.sweep()
    engine.carry_on(match.game)
    fact = match.report(None).fact
    if any(event.secret for event in match.game.events):
        turn.reply(f"{turn.tellers.words(fact, turn.viewer).text}\n-# The players are told only what they can see.")
    else:
        turn.reply("Done.")
    match.by = turn.caller.name
    await DRIVER.step(turn, match)
