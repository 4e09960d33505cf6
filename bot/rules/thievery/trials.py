"""Trials: two dice against a DC."""

from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum

from bot.core import Dice
from bot.core.checks import Check, Die, Resolution, Score, Side, V
from bot.core.text import counted

MAX_DC = 99

LADDER = ((1,), (2,), (3,), (4,), (6,), (8,), (10,), (12,), (6, 6))
"""The dice for each level or tier, with one step beyond each end for Impotence and Dominance."""

DIFFICULTIES = {
    0: "Effortless",
    2: "Easy",
    4: "Straightforward",
    6: "Tricky",
    8: "Difficult",
    9: "Intricate",
    10: "Sophisticated",
    12: "Challenging",
    14: "Ambitious",
    16: "Heroic",
    18: "Unfathomable",
    20: "Immeasurable",
    21: "Impossible",
}

# By how far the DC was beaten: the die, and the seconds that each pip is worth.
_WORKING_TIME = ((3, 600), (3, 600), (2, 600), (10, 60), (8, 60), (6, 10), (4, 10), (2, 10))


class Mastery(IntEnum):
    UNSKILLED = 1
    UNTRAINED = 2
    BASIC = 3
    SKILLED = 4
    EXPERT = 5
    MASTER = 6
    GRAND_MASTER = 7

    def __str__(self) -> str:
        return self.name.replace("_", " ").title()


class Attribute(StrEnum):
    STRENGTH = "Strength"
    AGILITY = "Agility"
    PHYSIQUE = "Physique"
    ENDURANCE = "Endurance"
    INTELLIGENCE = "Intelligence"
    WISDOM = "Wisdom"
    CHARISMA = "Charisma"
    PERCEPTION = "Perception"


class Verdict(Enum):
    SUCCESS = "Success"
    FAILURE = "Failure"


class Scrutiny(Enum):
    """From the thief's side, when it is the target who rolls."""

    UNNOTICED = "Unnoticed"
    CAUGHT = "Caught"


@dataclass(frozen=True)
class Trial:
    """The dice of a trial, by their tiers: the attribute's, and then the mastery's or the attribute's again."""

    tiers: tuple[int, int]
    dominance: bool = False
    impotence: bool = False
    lucky: bool = False

    @property
    def side(self) -> Side:
        step = self.dominance - self.impotence
        return Side(tuple(Die(sides) for tier in self.tiers for sides in LADDER[tier + step]), explodes=self.lucky)

    def against(self, dc: int) -> Check[Verdict]:
        return Check(self.side, Side.target("DC", dc), lambda mine, dc: _pass(margin(mine, dc.total)))

    def to_catch(self, mastery_dc: int) -> Check[Scrutiny]:
        def judge(thief: Score, watcher: Score) -> Scrutiny:
            return Scrutiny.CAUGHT if margin(watcher, thief.total) >= 0 else Scrutiny.UNNOTICED

        return Check(Side.target("Mastery DC", mastery_dc), self.side, judge)


def _pass(by: int) -> Verdict:
    return Verdict.SUCCESS if by >= 0 else Verdict.FAILURE


def margin(score: Score, dc: int) -> int:
    """Below zero is a miss. Ruling: all 1s, where the total would have done, is a miss by 1."""
    return min(score.total - dc, -1) if score.all_ones else score.total - dc


def margin_of(result: Resolution[V]) -> int:
    return margin(result.actor.score, result.against.total)


def working_time(beaten_by: int, dice: Dice) -> str:
    sides, each = _WORKING_TIME[min(beaten_by, len(_WORKING_TIME) - 1)]
    seconds = dice(1, sides)[0] * each
    return counted(seconds, "second") if each < 60 else counted(seconds // 60, "minute")
