"""The GM's own moves: ruling on hits, running the sentries and ending the raid."""

from bot.core.games import GM, Choice, Move
from bot.rules.raid.computer.legal import Legal
from bot.rules.raid.terms import NO, YES, Ending, Status, Verb
from bot.rules.raid.view.outlook import Standing

_HITS_TO_DOWN_A_CHARACTER = 2


def choose(seen: Standing, legal: Legal) -> Choice | None:
    choice = _ruling(seen) or _ending(seen)
    if choice is None and seen.sentries_turn_is_the_gms:
        choice = Choice(Move(Verb.RUN), "The intruders have had their turn.")
    return choice if choice and legal.allows(choice.move) else None


def _ruling(seen: Standing) -> Choice | None:
    if not seen.hits:
        return None
    hit = seen.hits[0]
    if hit.on_a_character and hit.number < _HITS_TO_DOWN_A_CHARACTER:
        return Choice(Move(Verb.RULE, GM, hit.label, NO), "A character stays on their feet after one hit.")
    return Choice(Move(Verb.RULE, GM, hit.label, YES), "One hit downs a figure of the GM's, and two a character.")


def _ending(seen: Standing) -> Choice | None:
    if seen.overdue:
        return _end(Ending.CHASE if seen.aware else Ending.ENDED, "The intruders are getting nowhere.")
    if not seen.fates or Status.ACTIVE in seen.fates:
        return None
    if Status.DOWN in seen.fates:
        return _end(Ending.CAUGHT, "Someone has been left behind.")
    return _end(Ending.ENDED if seen.objectives_left else Ending.SUCCESS, "Everyone has left.")


def _end(ending: Ending, reason: str) -> Choice:
    return Choice(Move(Verb.END, GM, list(Ending).index(ending)), reason)
