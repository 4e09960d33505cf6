"""3d6, at or under a score."""

from typing import NamedTuple

from bot.core.checks import Check, Die, Score, Side, Throw
from bot.core.dice import Dice
from bot.rules.raid.terms import Skill as Skill
from bot.rules.raid.terms import Verdict

THREE_DICE = Side((Die(6),) * 3)
MAX_SCORE = 16
_INTERFERENCE = 17


class Attempt(NamedTuple):
    """A score, with the names of its bonuses and penalties."""

    skill: str
    score: int
    bonuses: tuple[str, ...] = ()
    penalties: tuple[str, ...] = ()

    @property
    def target(self) -> int:
        """Bonuses and penalties cancel, and what is left is worth 2 however much it is."""
        if len(self.bonuses) > len(self.penalties):
            return self.score + 2
        if len(self.bonuses) < len(self.penalties):
            return self.score - 2
        return self.score

    @property
    def check(self) -> Check[Verdict]:
        return Check(THREE_DICE, Side.target(self.skill, self.target), _at_or_under)

    def roll(self, dice: Dice) -> "Checked":
        return Checked(self, self.check.roll(dice).actor)


def _at_or_under(dice: Score, target: Score) -> Verdict:
    # Ruling: a natural 17 or 18 fails whatever the score.
    return Verdict.SUCCESS if dice.total <= target.total and dice.total < _INTERFERENCE else Verdict.FAILURE


class Checked(NamedTuple):
    attempt: Attempt
    throw: Throw

    @property
    def verdict(self) -> Verdict:
        return _at_or_under(self.throw.score, Score(self.attempt.target))

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.SUCCESS

    @property
    def margin(self) -> int:
        """By how much it succeeded or failed. A failure is by at least 1."""
        by = self.attempt.target - self.throw.total
        return by if self.passed else max(1, -by)

    @property
    def interference(self) -> bool:
        return self.throw.total >= _INTERFERENCE

    def beats(self, checker_margin: int) -> bool:
        """Ruling: a contester wins by succeeding with a margin at least as large."""
        return self.passed and self.margin >= checker_margin
