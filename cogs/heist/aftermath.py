"""What a step of a heist offers: a capture's mark, and at the end its loot and heat."""

from bot.rules.heist.terms import Ending, Happened, Status
from bot.rules.heist.view.steps import FateView, StepView
from bot.ui.aftermath import HEAT, LOOT, LOOT_AND_HEAT, Aftermath, Mark, captured

_HEAT = {Ending.CLEAN: 1, Ending.NOISY: 2, Ending.COSTLY: 3, Ending.FOILED: 3}
_CAPTURES = (Happened.CAPTURED, Happened.CONCEDED)


def step(seen: StepView) -> Aftermath:
    recap = seen.recap
    if recap is None:
        caught = dict.fromkeys(event.member for event in seen.events if event.what in _CAPTURES)
        return Aftermath("Mark the capture", [captured(member) for member in caught if member])
    if recap.ending is Ending.CALLED_OFF:
        return Aftermath()
    marks = []
    if recap.done and any(fate.status is Status.ACTIVE and not fate.inside for fate in recap.fates):
        marks.append(Mark(LOOT, recap.done))
    marks.append(Mark(HEAT, _HEAT[recap.ending]))
    marks += [captured(fate.name) for fate in recap.fates if _is_caught(fate)]
    return Aftermath(LOOT_AND_HEAT, marks)


def _is_caught(fate: FateView) -> bool:
    return fate.status is Status.CAPTURED or (fate.inside and fate.status is not Status.BENCHED)
