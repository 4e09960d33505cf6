"""Trials: two dice against a DC."""

from dataclasses import dataclass

from bot.core import Dice
from bot.core.checks import Check, Die, Resolution, Score, Side, V
from bot.rules.thievery.terms import LADDER, Duration, Scrutiny, Step, TimeUnit, Verdict

# By how far the DC was beaten: the sides of the die, and what each pip is worth.
_WORKING_TIME = (
    (3, Duration(10, TimeUnit.MINUTE)),
    (3, Duration(10, TimeUnit.MINUTE)),
    (2, Duration(10, TimeUnit.MINUTE)),
    (10, Duration(1, TimeUnit.MINUTE)),
    (8, Duration(1, TimeUnit.MINUTE)),
    (6, Duration(10, TimeUnit.SECOND)),
    (4, Duration(10, TimeUnit.SECOND)),
    (2, Duration(10, TimeUnit.SECOND)),
)


@dataclass(frozen=True)
class Trial:
    """The dice of a trial, by their tiers: the attribute's, and then the mastery's or the attribute's again."""

    tiers: tuple[int, int]
    dominance: bool = False
    impotence: bool = False
    lucky: bool = False

    @property
    def step(self) -> Step:
        """Dominance and Impotence cancel."""
        if self.dominance == self.impotence:
            return Step.NONE
        return Step.DOMINANCE if self.dominance else Step.IMPOTENCE

    @property
    def side(self) -> Side:
        dice: list[Die] = []
        for tier in self.tiers:
            dice += [Die(sides) for sides in LADDER[tier + self.step]]
        return Side(tuple(dice), explodes=self.lucky)

    def against(self, dc: int) -> Check[Verdict]:
        def judge(mine: Score, target: Score) -> Verdict:
            return Verdict.SUCCESS if margin(mine, target.total) >= 0 else Verdict.FAILURE

        return Check(self.side, Side.target("DC", dc), judge)

    def to_catch(self, mastery_dc: int) -> Check[Scrutiny]:
        """This trial as a watcher's, against a thief who does not roll."""

        def judge(thief: Score, watcher: Score) -> Scrutiny:
            return Scrutiny.CAUGHT if margin(watcher, thief.total) >= 0 else Scrutiny.UNNOTICED

        return Check(Side.target("Mastery DC", mastery_dc), self.side, judge)


def margin(score: Score, dc: int) -> int:
    """Below zero is a miss. Ruling: all 1s, where the total would have done, is a miss by 1."""
    if score.all_ones and score.total >= dc:
        return -1
    return score.total - dc


def margin_of(result: Resolution[V]) -> int:
    return margin(result.actor.score, result.against.total)


def time_taken(beaten_by: int, dice: Dice) -> Duration:
    """Roll the Working Time."""
    sides, each = _WORKING_TIME[min(beaten_by, len(_WORKING_TIME) - 1)]
    (pips,) = dice(1, sides)
    return Duration(pips * each.amount, each.unit)


def working_time(beaten_by: int, dice: Dice) -> str:
    """Roll the Working Time, and give it in words."""
    return str(time_taken(beaten_by, dice))
