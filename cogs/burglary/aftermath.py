"""What a resolved job offers. Crews may be rivals, so its loot and heat go to characters and not to the campaign."""

from bot.rules.burglary.terms import Verdict
from bot.rules.burglary.view import ResultView
from bot.ui.aftermath import HEAT, LOOT, LOOT_AND_HEAT, Aftermath, Mark, captured

_HEAT = {Verdict.SUCCESS: 1, Verdict.SEEN: 2, Verdict.CAPTURED: 3}


def result(seen: ResultView) -> Aftermath:
    marks = []
    if seen.verdict is Verdict.SUCCESS:
        marks += [Mark(LOOT, 1, member) for member in seen.crew]
    marks += [Mark(HEAT, _HEAT[seen.verdict], member) for member in seen.crew]
    if seen.verdict is Verdict.CAPTURED:
        marks += map(captured, seen.crew)
    return Aftermath(LOOT_AND_HEAT, marks)
