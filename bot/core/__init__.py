"""The resolution core: dice, notation, checks and the records they act on. It does no I/O."""

from bot.core.dice import Dice
from bot.core.errors import UserError
from bot.core.notation.rolls import Roll, roll

__all__ = ["Dice", "Roll", "UserError", "roll"]
