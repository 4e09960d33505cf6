"""`/roll`."""

from typing import Annotated

from bot.campaign.visibility import require_keepable
from bot.core import UserError, roll
from bot.core.text import tidy
from bot.ui import Button, Nature, Option, Tone, Turn, Visibility, action, command
from cogs.roll.macros import DiceText, expanded
from data import journal

Audience = Annotated[Visibility, Option("Who sees it: everyone, only you, you and the GMs, or the GMs alone (blind)")]

_TONES = {None: Tone.PLAIN, True: Tone.GOOD, False: Tone.BAD}


@command("roll", Nature.ROLLS, needs=())
async def roll_dice(turn: Turn, dice: DiceText, visibility: Audience = Visibility.PUBLIC) -> None:
    """Roll dice"""
    _roll(turn, await expanded(turn, dice))


@action("roll.again", Nature.ROLLS, needs=())
async def roll_again(turn: Turn, entry: int) -> None:
    earlier = await journal.in_channel(turn.db, turn.caller.channel, entry)
    if earlier is None or (earlier.visibility != Visibility.PUBLIC and earlier.user != turn.caller.user):
        raise UserError("That roll is no longer stored. Type it again with /roll.")
    turn.visibility = Visibility(earlier.visibility or "")
    require_keepable(turn.visibility, turn.campaign, turn.caller, in_game=False)
    _roll(turn, earlier.again)


def _roll(turn: Turn, text: str) -> None:
    result = roll(text, turn.dice)
    again = Button("Roll again", roll_again.route(turn.entry.id).anywhere())
    turn.announce(result.describe(turn.caller.name), _TONES[result.success], next_steps=[again], again=tidy(text))
