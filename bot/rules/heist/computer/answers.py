"""Answering a roll or a hit, for a thief or for the GM."""

from math import ceil
from typing import NamedTuple

from bot.core.games import Choice
from bot.rules.heist.computer.reckoning import Legal, chance
from bot.rules.heist.terms import BONUS, MILD, Verb
from bot.rules.heist.view.seat import HitQuestion, RollQuestion

_ANY = 99


class _Aim(NamedTuple):
    lead: int
    """How far ahead this side wants to be."""
    price: int
    """The most fate points that it is worth."""
    reason: str


def answer(seen: RollQuestion | HitQuestion, legal: Legal) -> Choice | None:
    if isinstance(seen, HitQuestion):
        return _take_the_hit(seen, legal)
    aim = _gms_aim(seen) if seen.gms else _thiefs_aim(seen)
    if aim is None or seen.lead is None or seen.lead >= aim.lead:
        return _stand(legal, "Nothing that matters would change, so keep your invokes for a roll that needs them.")
    short = aim.lead - seen.lead
    needed, afforded = ceil(short / BONUS), seen.free + min(seen.paid, aim.price)
    if afforded and seen.dice is not None and _should_reroll(seen.dice, short, afforded, gms=seen.gms):
        reason = "Those dice were so poor that rolling again is better than +2."
        return next((Choice(move, reason) for move in legal(Verb.REROLL)), None)
    if needed <= afforded:
        return next((Choice(move, aim.reason) for move in legal(Verb.INVOKE)), None)
    return _stand(legal, "Turning this roll would take more invokes than it is worth.")


def _stand(legal: Legal, reason: str) -> Choice | None:
    return next((Choice(move, reason) for move in legal(Verb.STAND)), None)


def _should_reroll(dice: int, short: int, afforded: int, *, gms: bool) -> bool:
    """`short` is how much more the total has to be."""
    if short <= BONUS * afforded:
        return dice <= -3 and short > BONUS
    return not gms and chance(BONUS * (afforded - 1) - dice - short) > 0.35


def _thiefs_aim(seen: RollQuestion) -> _Aim | None:
    match seen.verb:
        case Verb.DETECT if seen.losing and not seen.sounded:
            return _Aim(0, _ANY, "An alerted guard runs for the alarm, so this is what fate points are for.")
        case Verb.TASK if seen.watched and not seen.sounded:
            return _Aim(1, _ANY, "Anything short of a success would alert the guard who is here.")
        case Verb.TASK:
            return _Aim(0, _ANY, "That gets the task done, and spares you the stress of failing.")
        case Verb.CALM:
            return _Aim(0, _ANY, "This guard has to be calmed before reaching an alarm.")
        case Verb.ATTACK:
            return _Aim(1 if seen.guard_hurt else MILD + 1, _ANY, "That is enough to take the guard out.")
        case Verb.DASH if seen.watched or seen.sounded:
            return _Aim(0, _ANY, "Failing would leave you here with a guard.")
        case Verb.STRIKE:
            return _Aim(-1, _ANY, "That takes the sting out of the blow.")
    return None


def _gms_aim(seen: RollQuestion) -> _Aim | None:
    match seen.verb:
        case Verb.DETECT:
            return _Aim(1, 2, "That is enough for the guard to see them.")
        case Verb.TASK | Verb.CALM:
            return _Aim(1, 1, "That turns their success into a failure.")
        case Verb.STRIKE:
            return _Aim(1, 1, "That makes the blow land.")
        case Verb.DASH | Verb.ATTACK | Verb.DISARM | Verb.HIDE_BODY | Verb.OVERCOME | Verb.ADVANTAGE if seen.watched:
            return _Aim(1, 1, "A failure here alerts the guard.")
    return None


def _take_the_hit(seen: HitQuestion, legal: Legal) -> Choice | None:
    moves = legal(Verb.ABSORB)
    if not moves or not seen.ways:
        return next((Choice(move, "There is no way to absorb this hit.") for move in moves), None)
    gentlest = min(range(len(seen.ways)), key=lambda way: seen.ways[way][::-1])
    if seen.ways[gentlest][1]:
        return Choice(moves[gentlest], "No stress box is big enough, so take the lightest consequence that will do.")
    return Choice(moves[gentlest], "Stress clears when the heist ends, so use the smallest box that will do.")
