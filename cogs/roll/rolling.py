"""`/roll`."""

from typing import Annotated

from bot.campaign.visibility import require_keepable
from bot.core import Roll, UserError
from bot.core.macros import Resolved
from bot.core.notation.parser import parse
from bot.core.notation.rolls import roll_request
from bot.core.text import tidy
from bot.ui import Button, Nature, Option, Tone, Turn, Visibility, action, command
from cogs.roll.macros import DiceText, resolved
from data import journal

Audience = Annotated[Visibility, Option("Who sees it: everyone, only you, you and the GMs, or the GMs alone (blind)")]


@command("roll", Nature.ROLLS, needs=())
async def roll_dice(turn: Turn, dice: DiceText, visibility: Audience = Visibility.PUBLIC) -> None:
    """Roll dice"""
    _roll(turn, await resolved(turn, dice))


@action("roll.again", Nature.ROLLS, needs=())
async def roll_again(turn: Turn, entry: int) -> None:
    earlier = await journal.in_channel(turn.db, turn.caller.channel, entry)
    if earlier is None or (earlier.visibility != Visibility.PUBLIC and earlier.user != turn.caller.user):
        raise UserError("That roll is no longer stored. Type it again with /roll.")
    turn.visibility = Visibility(earlier.visibility or "")
    require_keepable(turn.visibility, turn.campaign, turn.caller, in_game=False)
    _roll(turn, Resolved(earlier.again, parse(earlier.again)))


def _roll(turn: Turn, dice: Resolved) -> None:
    if dice.request.private:
        if turn.visibility.for_gms:
            raise UserError(f"p makes a roll private, but its visibility is {turn.visibility}. Leave out one of them.")
        turn.visibility = Visibility.PRIVATE
    result = roll_request(dice.request, turn.dice)
    again = Button("Roll again", roll_again.route(turn.entry.id).anywhere())
    turn.announce(result.describe(turn.caller.name), _tone(result), next_steps=[again], again=tidy(dice.text))


def _tone(result: Roll) -> Tone:
    if result.success is None or result.tied:
        return Tone.PLAIN
    return Tone.GOOD if result.success else Tone.BAD
