"""The dice of 2D Stealth: who rolls what, and who wins."""

from dataclasses import dataclass
from enum import Enum, StrEnum

from bot.core.checks import Check, Die, Modifier, Resolution, Score, Side, V
from bot.rules.stealth.records import MAX_DISTRACTION, Attention, Hidden, StealthSheet

TWO_DICE = (Die(6), Die(6))


class Ability(StrEnum):
    SNEAK = "sneak"
    HIDE = "hide"
    SWIPE = "swipe"


class Verdict(Enum):
    UNNOTICED = "Unnoticed"
    UNCERTAIN = "Uncertain"
    NOTICED = "Noticed"


class Ruse(Enum):
    DISTRACTED = "Distracted"
    UNMOVED = "Not distracted"


class Search(Enum):
    FOUND = "Found"
    UNCERTAIN = "Uncertain"
    NOTHING = "Nothing found"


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
        return Check(self.side(actor, distraction), watching(observer, observer.attention), _stealth)


def watching(observer: StealthSheet, attention: Attention, modifier: int = 0) -> Side:
    locate = Modifier("Locate", observer.locate if attention is Attention.SEARCHING else 0)
    dice = () if attention is Attention.INATTENTIVE else TWO_DICE
    return Side(dice, _with_awareness(observer, locate, Modifier("modifier", modifier)))


def ruse(actor: StealthSheet, observer: StealthSheet) -> Check[Ruse]:
    return Check(_willing(actor), _willing(observer), _ruse)


def distraction_bonus(result: Resolution[V]) -> int:
    if result.verdict is not Ruse.DISTRACTED:
        return 0
    return MAX_DISTRACTION if result.actor.score.all_top else min(result.margin, MAX_DISTRACTION)


def search(searcher: Side, hidden: Hidden) -> Check[Search]:
    def judge(mine: Score, _: Score) -> Search:
        lead = _lead(mine, Score(hidden.total, all_top=hidden.double_six))
        return Search.FOUND if lead > 0 else Search.NOTHING if lead < 0 else Search.UNCERTAIN

    return Check(searcher, Side.target("hidden", hidden.total), judge)


def _with_awareness(sheet: StealthSheet, *extras: Modifier) -> tuple[Modifier, ...]:
    return (Modifier("Awareness", sheet.awareness), *(extra for extra in extras if extra.value))


def _willing(sheet: StealthSheet) -> Side:
    return Side(TWO_DICE, (Modifier("Willpower", sheet.willpower),))


def _halve(total: int) -> int:
    # Ruling: round down, and never let hurrying improve a negative total.
    return min(total, total // 2)


def _lead(mine: Score, theirs: Score) -> int:
    """Above zero for a win. A double six beats any total, and (a ruling) two of them cancel to a tie."""
    if mine.all_top or theirs.all_top:
        return mine.all_top - theirs.all_top
    return mine.total - theirs.total


def _stealth(actor: Score, observer: Score) -> Verdict:
    lead = _lead(actor, observer)
    return Verdict.UNNOTICED if lead > 0 else Verdict.NOTICED if lead < 0 else Verdict.UNCERTAIN


def _ruse(actor: Score, observer: Score) -> Ruse:
    return Ruse.DISTRACTED if _lead(actor, observer) > 0 else Ruse.UNMOVED
