"""The dice of 2D Stealth: who rolls what, and who wins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

from bot.core.checks import Check, Die, Modifier, Resolution, Score, Side, odds_of_worst
from bot.core.errors import UserError
from bot.rules.stealth.records import StealthSheet
from bot.rules.stealth.terms import MAX_DISTRACTION, Ability, Attention, Ruse, Search, Verdict

TWO_DICE = (Die(6), Die(6))


@dataclass(frozen=True)
class Attempt:
    ability: Ability
    full_speed: bool = False
    surroundings: int = 0
    modifier: int = 0

    def side(self, actor: StealthSheet, distraction: int = 0) -> Side:
        bonus = {Ability.SNEAK: actor.sneak, Ability.HIDE: actor.hide, Ability.SWIPE: actor.swipe}[self.ability]
        extras = (
            Modifier(self.ability.title(), bonus),
            Modifier("surroundings", 0 if self.ability is Ability.SWIPE else self.surroundings),
            Modifier("modifier", self.modifier),
            Modifier("distraction", distraction),
        )
        return Side(TWO_DICE, _with_awareness(actor, *extras), adjust=_halve if self.full_speed else None)

    def against(self, actor: StealthSheet, observer: StealthSheet, distraction: int = 0) -> Check[Verdict]:
        return Check(self.side(actor, distraction), watching(observer, observer.attention_now), _judge_attempt)


def foregone(check: Check[Verdict]) -> Check[Verdict]:
    """The same dice, which cannot change that the actor is noticed."""
    return replace(check, judge=lambda _actor, _observer: Verdict.NOTICED)


def quick(attempt: Attempt, awareness: int, bonus: int, observer: StealthSheet, distraction: int) -> Check[Verdict]:
    """An attempt by someone who has no sheet, only an Awareness and a bonus in the ability."""
    if attempt.full_speed and attempt.ability is not Ability.SNEAK:
        raise UserError("Only a sneak can be made at full speed.")
    actor = StealthSheet(awareness, sneak=bonus, hide=bonus, swipe=bonus)
    return attempt.against(actor, observer, distraction)


def watching(observer: StealthSheet, attention: Attention, modifier: int = 0) -> Side:
    locate = Modifier("Locate", observer.locate if attention is Attention.SEARCHING else 0)
    dice = () if attention is Attention.INATTENTIVE else TWO_DICE
    return Side(dice, _with_awareness(observer, locate, Modifier("modifier", modifier)))


def ruse(actor: StealthSheet, observer: StealthSheet) -> Check[Ruse]:
    return Check(_willing(actor), _willing(observer), _judge_ruse)


class _Takers(Enum):
    """A ruse's verdicts in reverse, so that the last of them is the best."""

    NOBODY = auto()
    SOMEBODY = auto()


def odds_of_any_distraction(ruses: Sequence[Check[Ruse]]) -> dict[Ruse, Fraction]:
    def judge(actor: Score, observer: Score) -> _Takers:
        return _Takers.SOMEBODY if _beats(actor, observer) else _Takers.NOBODY

    odds = odds_of_worst([Check(check.actor, check.against, judge) for check in ruses])
    verdicts = {Ruse.DISTRACTED: _Takers.SOMEBODY, Ruse.UNMOVED: _Takers.NOBODY}
    return {verdict: odds[takers] for verdict, takers in verdicts.items() if takers in odds}


def distraction_bonus(result: Resolution[Ruse]) -> int:
    if result.verdict is not Ruse.DISTRACTED:
        return 0
    if result.actor.score.all_top:
        return MAX_DISTRACTION
    return min(result.margin, MAX_DISTRACTION)


def search(searcher: Side, hiding: Score) -> Check[Search]:
    """A search against the roll that something was hidden with."""

    def judge(mine: Score, _: Score) -> Search:
        if _beats(mine, hiding):
            return Search.FOUND
        if _beats(hiding, mine):
            return Search.NOTHING
        return Search.UNCERTAIN

    return Check(searcher, Side.target("hidden", hiding.total), judge)


def _with_awareness(sheet: StealthSheet, *extras: Modifier) -> tuple[Modifier, ...]:
    return (Modifier("Awareness", sheet.awareness), *(extra for extra in extras if extra.value))


def _willing(sheet: StealthSheet) -> Side:
    return Side(TWO_DICE, (Modifier("Willpower", sheet.willpower),))


def _halve(total: int) -> int:
    # Ruling: round down, and never let hurrying improve a negative total.
    return min(total, total // 2)


def _beats(one: Score, other: Score) -> bool:
    """A double six beats any total. Ruling: when both sides have one, neither wins."""
    if other.all_top:
        return False
    return one.all_top or one.total > other.total


def _judge_attempt(actor: Score, observer: Score) -> Verdict:
    if _beats(actor, observer):
        return Verdict.UNNOTICED
    if _beats(observer, actor):
        return Verdict.NOTICED
    return Verdict.UNCERTAIN


def _judge_ruse(actor: Score, observer: Score) -> Ruse:
    return Ruse.DISTRACTED if _beats(actor, observer) else Ruse.UNMOVED
