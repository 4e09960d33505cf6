"""What a Thievery roll offers: a trap's damage and condition, and whatever was lifted."""

from bot.core.views import Roller
from bot.rules.thievery.terms import Scrutiny, Sleight
from bot.rules.thievery.view.results import BreachView, SpringingView, SprungView, TrickView
from bot.ui.aftermath import DAMAGE, KEEP_IT, LOOT, TRAPS_HARM, Aftermath, Mark


def sprung(seen: SprungView) -> Aftermath:
    return _harm(seen.deed.victim, seen.springing)


def disarming(seen: BreachView) -> Aftermath:
    return _harm(seen.deed.roller, seen.springing)


def _harm(victim: Roller | None, seen: SpringingView | None) -> Aftermath:
    if victim is None or seen is None:
        return Aftermath()
    marks = [Mark(DAMAGE, seen.damage.total, victim.name)]
    if seen.condition_tier:
        marks.append(Mark(seen.condition.value, seen.condition_tier, victim.name))
    return Aftermath(TRAPS_HARM, marks)


def trick(seen: TrickView) -> Aftermath:
    if seen.verdict is Scrutiny.CAUGHT or seen.deed.sleight in (None, Sleight.PLANT):
        return Aftermath()
    return Aftermath(KEEP_IT, [Mark(LOOT, 1, seen.deed.roller.name)])
