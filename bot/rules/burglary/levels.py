"""The arithmetic of a burglary: Stealth against security, moved by factors and by one die."""

from collections.abc import Iterable

from bot.core.checks import Check, Die, Score, Side, Throw, Thrown
from bot.rules.burglary.terms import MINORS_IN_A_MAJOR, Security, Stealth, Verdict, Weight

# Release 0.1.0 offered the levels and weights from this module.
__all__ = ["Security", "Stealth", "Weight", "burglary", "luck", "net", "shift", "thrown", "verdict_at"]

_ONE_DIE = Side((Die(6),))


def net(weights: Iterable[Weight]) -> int:
    """In minor advantages. Majors and minors cancelling one another comes to a plain sum."""
    return sum(weight.minors for weight in weights)


def shift(minors: int) -> int:
    """How far the net factors move security: down for advantages, and up for disadvantages."""
    size = abs(minors)
    if size >= 3 * MINORS_IN_A_MAJOR:
        steps = 3
    elif size >= MINORS_IN_A_MAJOR:
        steps = 2
    elif size >= 1:
        steps = 1
    else:
        steps = 0
    return -steps if minors > 0 else steps


def luck(die: Score) -> int:
    """How far the die moves security."""
    if die.all_ones:
        return 1
    if die.all_top:
        return -1
    return 0


def verdict_at(over: int) -> Verdict:
    """For security so many levels over what the crew can handle. Ruling: more than three is capture too."""
    if over <= 0:
        return Verdict.SUCCESS
    if over <= 2:
        return Verdict.SEEN
    return Verdict.CAPTURED


def burglary(stealth: Stealth, security: Security, minors: int) -> Check[Verdict]:
    over = Side.target("levels over", security.level + shift(minors) - stealth.level)
    return Check(_ONE_DIE, over, _judge)


def _judge(die: Score, levels_over: Score) -> Verdict:
    return verdict_at(levels_over.total + luck(die))


def thrown(face: int) -> Thrown:
    """The die of a finished plan, which keeps only its face."""
    return Thrown.of(Throw(_ONE_DIE, ((face,),)))
