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
        return Checked(self, Throw(THREE_DICE, tuple([(face,) for face in dice(3, 6)])))


def _at_or_under(dice: Score, target: Score) -> Verdict:
    return Verdict.SUCCESS if _passes(dice.total, target.total) else Verdict.FAILURE


def _passes(total: int, target: int) -> bool:
    # Ruling: a natural 17 or 18 fails whatever the score.
    return total <= target and total < _INTERFERENCE


class Checked(NamedTuple):
    attempt: Attempt
    throw: Throw

    @property
    def total(self) -> int:
        return sum([chain[0] for chain in self.throw.chains])

    @property
    def verdict(self) -> Verdict:
        return Verdict.SUCCESS if self.passed else Verdict.FAILURE

    @property
    def passed(self) -> bool:
        return _passes(self.total, self.attempt.target)

    @property
    def margin(self) -> int:
        """By how much it succeeded or failed. A failure is by at least 1."""
        total, target = self.total, self.attempt.target
        return target - total if _passes(total, target) else max(1, total - target)

    @property
    def interference(self) -> bool:
        return self.total >= _INTERFERENCE

    def beats(self, checker_margin: int) -> bool:
        """Ruling: a contester wins by succeeding with a margin at least as large."""
        return self.passed and self.margin >= checker_margin
