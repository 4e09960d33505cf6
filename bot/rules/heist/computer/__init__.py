"""Computer players. Each is a function of one seat's view and its legal moves, and none of them rolls a die."""

from bot.rules.heist.computer.answers import answer
from bot.rules.heist.computer.gm import direct, set_up
from bot.rules.heist.computer.thief import take_turn

__all__ = ["answer", "direct", "set_up", "take_turn"]
