"""Answering a roll or a hit, for a thief or for the GM."""

from bot.core.games import GM, Choice, Move
from bot.rules.heist.computer.reckoning import chance
from bot.rules.heist.terms import BONUS, MILD, TAKEN_OUT, Verb
from bot.rules.heist.view.seat import HitQuestion, RollQuestion

_Aim = tuple[int, str]
"""How far ahead a side wants to be, and why."""
_POOR_DICE = -3
_WORTH_A_GAMBLE = 0.35
_GMS_REASONS = {
    Verb.DETECT: "That is enough for the guard to see them.",
    Verb.STRIKE: "That makes the blow land.",
    Verb.TASK: "That turns their success into a failure.",
    Verb.CALM: "That keeps the guard on edge.",
}


def answer(seen: RollQuestion | HitQuestion) -> Choice:
    """An invoke is of the first aspect on offer, since the free ones come first."""
    if isinstance(seen, HitQuestion):
        return _take_the_hit(seen)
    if seen.actor == GM:
        invokes, aim = seen.free + (1 if seen.paid and _gm_would_pay(seen) else 0), _gms_aim(seen)
    else:
        invokes, aim = seen.free + seen.paid, _thiefs_aim(seen)
    if aim is None or seen.lead is None or seen.lead >= aim[0]:
        return Choice(Move(Verb.STAND, seen.actor), "Keep your invokes for a roll that needs them.")
    wanted, reason = aim
    short = wanted - seen.lead
    if invokes and _should_reroll(seen, short, invokes):
        return Choice(Move(Verb.REROLL, seen.actor), "Those dice were so poor that rolling again is better than +2.")
    if short <= BONUS * invokes:
        return Choice(Move(Verb.INVOKE, seen.actor), reason)
    return Choice(Move(Verb.STAND, seen.actor), "There are not enough invokes to turn this roll, so keep them.")


def _gm_would_pay(seen: RollQuestion) -> bool:
    """Its fate points are for the guards' eyes, one to a roll."""
    return seen.verb is Verb.DETECT and not seen.spent


def _should_reroll(seen: RollQuestion, short: int, invokes: int) -> bool:
    if seen.dice is None:
        return False
    if short <= BONUS * invokes:
        return seen.dice <= _POOR_DICE and short > BONUS
    return seen.actor != GM and chance(BONUS * (invokes - 1) - seen.dice - short) > _WORTH_A_GAMBLE


def _thiefs_aim(seen: RollQuestion) -> _Aim | None:
    verb = seen.verb
    if verb is Verb.TASK:
        within_reach = (seen.lead or 0) + BONUS * (seen.free + seen.paid) > 0
        if within_reach and not seen.sounded:
            return 1, "Anything short of a success makes a noise, and that brings the guards."
        return 0, "That gets the task done, and spares you the stress of failing."
    if verb is Verb.DETECT and not seen.sounded:
        return 0, "An alerted guard runs for the alarm, so this is what fate points are for."
    if verb is Verb.DASH:
        return (0, "Failing would leave you here with the guards.") if seen.watched or seen.sounded else None
    if verb is Verb.CALM:
        return 0, "This guard has to be calmed before reaching an alarm."
    if verb is Verb.ATTACK:
        return (1 if seen.guard_hurt else MILD + 1), "That is enough to take the guard out."
    return (-1, "That takes the sting out of the blow.") if verb is Verb.STRIKE else None


def _gms_aim(seen: RollQuestion) -> _Aim | None:
    if seen.verb in _GMS_REASONS:
        return 1, _GMS_REASONS[seen.verb]
    return (1, "A failure here alerts the guard.") if seen.watched else None


def _take_the_hit(seen: HitQuestion) -> Choice:
    if seen.consequence is None:
        return Choice(Move(Verb.ABSORB, seen.actor, TAKEN_OUT), "There is no way to absorb this hit.")
    move = Move(Verb.ABSORB, seen.actor)
    if seen.consequence:
        return Choice(move, "No stress box is big enough, so take the lightest consequence that will do.")
    return Choice(move, "Stress clears when the heist ends, so use the smallest box that will do.")
