"""What a Stealth roll offers: a swiped or found object, to whoever has it now, or a fight once it is Noticed."""

from bot.core.names import MAX_NAME
from bot.core.text import shorten
from bot.rules.stealth.terms import Ability, Verdict
from bot.rules.stealth.view.results import AttemptView, SearchView
from bot.ui.aftermath import KEEP_IT, LOOT, Aftermath, Fighter, Mark


def attempt(seen: AttemptView) -> Aftermath:
    marks = []
    if seen.ability is Ability.SWIPE and seen.contest.verdict is not Verdict.NOTICED:
        marks.append(Mark(LOOT, 1, seen.roller.name))
    if seen.contest.verdict is not Verdict.NOTICED:
        return Aftermath(KEEP_IT, marks)
    everyone = [seen.roller.name, *(answer.observer for answer in seen.contest.answers)]
    return Aftermath(fighters=[Fighter(name) for name in everyone])


def search(seen: SearchView) -> Aftermath:
    return Aftermath(KEEP_IT, [Mark(shorten(thing, MAX_NAME), 1, seen.roller.name, once=True) for thing in seen.things])
