"""The arithmetic of a burglary: Stealth against security, moved by factors and by one die."""

from collections.abc import Iterable
from enum import StrEnum

from bot.core.checks import Check, Die, Score, Side

MINORS_IN_A_MAJOR = 3


class Stealth(StrEnum):
    OBVIOUS = "Obvious"
    AVERAGE = "Average"
    QUIET = "Quiet"
    INFILTRATOR = "Infiltrator"
    MASTER_THIEF = "Master Thief"

    @property
    def level(self) -> int:
        """The highest security that it can handle."""
        return list(Stealth).index(self) - 1


class Security(StrEnum):
    WIDE_OPEN = "Wide Open"
    WEAKLY_SECURE = "Weakly Secure"
    MODERATELY_SECURE = "Moderately Secure"
    WELL_SECURED = "Well-Secured"
    STRONGHOLD = "Stronghold"
    AIRTIGHT = "Airtight"

    @property
    def level(self) -> int:
        return list(Security).index(self)


class Weight(StrEnum):
    MAJOR_ADVANTAGE = "major advantage"
    MINOR_ADVANTAGE = "minor advantage"
    NOTHING = "nothing"
    MINOR_DISADVANTAGE = "minor disadvantage"
    MAJOR_DISADVANTAGE = "major disadvantage"
    TWO_MAJOR_DISADVANTAGES = "two major disadvantages"

    @property
    def minors(self) -> int:
        major = MINORS_IN_A_MAJOR
        return (major, 1, 0, -1, -major, -2 * major)[list(Weight).index(self)]


class Verdict(StrEnum):
    SUCCESS = "Success"
    SEEN = "Seen"
    CAPTURED = "Captured"


EXAMPLES = {
    "An insider with authority is helping": Weight.MAJOR_ADVANTAGE,
    "An exact map, with the security marked": Weight.MAJOR_ADVANTAGE,
    "The security is in disarray": Weight.MAJOR_ADVANTAGE,
    "The guards' food has been poisoned": Weight.MAJOR_ADVANTAGE,
    "A junior insider can help a little": Weight.MINOR_ADVANTAGE,
    "A rough map with gaps in it": Weight.MINOR_ADVANTAGE,
    "Security is slack, with reserves on duty": Weight.MINOR_ADVANTAGE,
    "The guards have had word": Weight.MINOR_DISADVANTAGE,
    "The inside help has lost their nerve": Weight.MINOR_DISADVANTAGE,
    "The map is wrong or out of date": Weight.MINOR_DISADVANTAGE,
    "A lock to pick": Weight.MINOR_DISADVANTAGE,
    "The guards know who is coming, when and how": Weight.MAJOR_DISADVANTAGE,
    "The insider means to betray the crew": Weight.MAJOR_DISADVANTAGE,
    "The map is a complete fake": Weight.MAJOR_DISADVANTAGE,
    "A safe to crack": Weight.MAJOR_DISADVANTAGE,
    "A lock to force, loudly": Weight.MAJOR_DISADVANTAGE,
    "A safe to blow open": Weight.TWO_MAJOR_DISADVANTAGES,
}


def net(weights: Iterable[Weight]) -> int:
    """In minor advantages. Majors and minors cancelling one another comes to a plain sum."""
    return sum(weight.minors for weight in weights)


def shift(minors: int) -> int:
    """How far the net factors move security."""
    size = sum(abs(minors) >= step for step in (1, MINORS_IN_A_MAJOR, 3 * MINORS_IN_A_MAJOR))
    return -size if minors > 0 else size


def luck(die: Score) -> int:
    return die.all_ones - die.all_top


def verdict_at(over: int) -> Verdict:
    """For security so many levels over what the crew can handle. Ruling: more than three is capture too."""
    return Verdict.SUCCESS if over <= 0 else Verdict.SEEN if over <= 2 else Verdict.CAPTURED


def burglary(stealth: Stealth, security: Security, minors: int) -> Check[Verdict]:
    over = Side.target("levels over", security.level + shift(minors) - stealth.level)
    return Check(Side((Die(6),)), over, lambda die, odds_against: verdict_at(odds_against.total + luck(die)))
