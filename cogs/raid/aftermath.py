"""What a step of a raid offers: a trap's harm, and at the end its loot, its heat, its captures and any fight."""

from bot.rules.raid.terms import ON_THE_MAP, Ending, Happened, Status
from bot.rules.raid.view.board import RecapView
from bot.rules.raid.view.steps import StepView
from bot.ui.aftermath import DAMAGE, HEAT, LOOT, LOOT_AND_HEAT, TRAPS_HARM, Aftermath, Fighter, Mark, captured

_HEAT = {Ending.SUCCESS: 1, Ending.ENDED: 1, Ending.CHASE: 2, Ending.BATTLE: 3, Ending.CAUGHT: 3}
_CONDITION = "Hampered"
"""The rules leave what a trap does to the GM, so this is only a suggestion."""


def step(seen: StepView) -> Aftermath:
    marks = []
    for victim in dict.fromkeys(event.figure for event in seen.events if event.what is Happened.TRAPPED):
        marks += [Mark(DAMAGE, 1, victim), Mark(_CONDITION, 1, victim)]
    if seen.recap is None:
        return Aftermath(TRAPS_HARM, marks)
    label = "Captures" if seen.recap.players_watch else LOOT_AND_HEAT
    return Aftermath(label, [*_spoils(seen.recap), *_captures(seen.recap), *marks], _fighters(seen.recap))


def _spoils(seen: RecapView) -> list[Mark]:
    """Players who keep the watch have neither stolen anything nor drawn any notice."""
    if seen.players_watch:
        return []
    anyone_is_out = any(figure.intruder and figure.status is Status.OUT for figure in seen.figures)
    heat = Mark(HEAT, _HEAT[seen.ending])
    if seen.done and (anyone_is_out or seen.ending is not Ending.CAUGHT):
        return [Mark(LOOT, seen.done), heat]
    return [heat]


def _captures(seen: RecapView) -> list[Mark]:
    if seen.ending is not Ending.CAUGHT:
        return []
    return [captured(figure.name) for figure in seen.figures if figure.intruder and figure.status in ON_THE_MAP]


def _fighters(seen: RecapView) -> list[Fighter]:
    """A battle or a chase lifts the fog, so nobody is hidden."""
    if seen.ending not in (Ending.BATTLE, Ending.CHASE):
        return []
    return [Fighter(figure.name) for figure in seen.figures if figure.status is Status.ACTIVE]
