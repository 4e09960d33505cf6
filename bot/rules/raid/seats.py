"""The numbers that figures go by outside the rules, such as in a button.

Without fog a figure's number is its place in the list. In fog that would tell how many sentries there are, so:
intruders come first, then the sentries that they know, and then every sentry again for the GM to play.
"""

from bot.core.games import GM, Move
from bot.rules.raid.records import MAX_FIGURES, MAX_INTRUDERS, Play
from bot.rules.raid.terms import ABOUT_A_FIGURE, Sight

NOBODY = -2


class Seats:
    def __init__(self, play: Play) -> None:
        self._play = play

    @property
    def count(self) -> int:
        return 2 * MAX_FIGURES if self._play.fog else len(self._play.figures)

    def known_as(self, index: int) -> int:
        """For a figure that the table knows of."""
        figure = self._play.figures[index]
        if not self._play.fog:
            return index
        return figure.number - 1 if figure.intruder else MAX_INTRUDERS + figure.number - 1

    def actor(self, index: int) -> int:
        """For whoever plays the figure. It never changes, though a sentry's own number may when it is first seen."""
        if index == GM or not self._play.fog:
            return index
        figure = self._play.figures[index]
        return figure.number - 1 if figure.intruder else MAX_FIGURES + index

    def index(self, number: int) -> int:
        """From a number of either kind."""
        if number == GM:
            return GM
        figures = self._play.figures
        if not self._play.fog:
            return number if 0 <= number < len(figures) else NOBODY
        if number >= MAX_FIGURES:
            index = number - MAX_FIGURES
            return index if index < len(figures) and not figures[index].intruder else NOBODY
        is_intruder = number < MAX_INTRUDERS
        own_number = number + 1 if is_intruder else number + 1 - MAX_INTRUDERS
        for index, figure in enumerate(figures):
            if figure.number == own_number and figure.intruder == is_intruder and figure.sight is not Sight.UNKNOWN:
                return index
        return NOBODY

    def outward(self, move: Move) -> Move:
        target = self.known_as(move.target) if move.verb in ABOUT_A_FIGURE else move.target
        return Move(move.verb, self.actor(move.actor), target, move.detail)

    def inward(self, move: Move) -> Move:
        target = self.index(move.target) if move.verb in ABOUT_A_FIGURE else move.target
        return Move(move.verb, self.index(move.actor), target, move.detail)
