"""`/roll`."""

from typing import Annotated

from bot.campaign.visibility import require_keepable
from bot.core import UserError, roll
from bot.ui import Audience, Button, Host, Option, TableCog, Tone, Turn, Visibility, action, command
from data import journal

_TONES = {None: Tone.PLAIN, True: Tone.GOOD, False: Tone.BAD}


@command("roll", needs=())
def roll_dice(
    turn: Turn,
    dice: Annotated[str, Option("Such as 2d6+3, 4d6kh3, 4dF or 1d20+5 vs 15 pick the lock")],
    visibility: Audience = Visibility.PUBLIC,
) -> None:
    """Roll dice"""
    _roll(turn, dice)


@action("roll.again", needs=())
async def roll_again(turn: Turn, entry: int) -> None:
    earlier = await journal.in_channel(turn.db, turn.caller.channel, entry)
    if (
        not earlier
        or not earlier.again
        or (earlier.visibility != Visibility.PUBLIC and earlier.user != turn.caller.user)
    ):
        raise UserError("That roll is no longer stored. Type it again with /roll.")
    turn.visibility = Visibility(earlier.visibility or "")
    require_keepable(turn.visibility, turn.campaign, turn.caller, in_game=False)
    _roll(turn, earlier.again)


def _roll(turn: Turn, text: str) -> None:
    result = roll(text, turn.dice)
    # Not tied to the campaign: where Footpad is only a user's app, whoever presses it rolls in a campaign of their own.
    again = Button("Roll again", roll_again.route(turn.entry.id)._replace(campaign=""))
    turn.announce(result.describe(turn.caller.name), _TONES[result.success], next_steps=[again], again=text)


class Roll(TableCog):
    pass


async def setup(bot: Host) -> None:
    await bot.add_cog(Roll(bot))
