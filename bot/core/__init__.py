"""The resolution core: dice, notation, checks, exact odds and the records they act on. It does no I/O."""

from bot.core.chance.totals import Odds, odds
from bot.core.dice import Dice
from bot.core.errors import UserError
from bot.core.notation.rolls import Roll, roll

__all__ = ["Dice", "Odds", "Roll", "UserError", "odds", "roll"]
