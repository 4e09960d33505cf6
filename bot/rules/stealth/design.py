"""Generated sites: guarded posts and a hidden prize, each as hard as its share of the risk."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from msgspec.structs import replace

from bot.core import tuning
from bot.core.design import Designer, Draft, Prospect
from bot.core.records import Records
from bot.core.text import listed
from bot.core.tuning import Risk
from bot.core.world import Character, Site, guards_at
from bot.rules.stealth import prospects, sample, sheets
from bot.rules.stealth.records import Hidden, StealthSheet, Surroundings
from bot.rules.stealth.terms import LIMIT, Attention

_USUAL_SNEAK = 10
"""The surroundings bring the worst sneak's bonus near to this, so that guards can have everyday numbers."""
_SURROUNDINGS = range(-3, 6)
_LEAD = {Attention.SEARCHING: range(-12, 2), Attention.ATTENTIVE: range(-10, 4), Attention.INATTENTIVE: range(1, 12)}
"""A guard's Awareness, less the worst sneak's bonus: from no danger but a double six to a likely alarm."""
_LOCATE = 2
_LARGEST_CREW_FOR_THREE_POSTS = 4


class StealthDesigner(Designer):
    ready_made = sample.CREW
    hardest = tuning.HARDEST
    measure = "passing every post unnoticed and finding what is hidden"

    def furnish(self, draft: Draft, hardness: int) -> None:
        chooser = draft.chooser
        thieves = [sheets.numbers(draft.records, member) for member in draft.crew]
        worst = min(thief.awareness + thief.sneak for thief in thieves)
        wanted = _USUAL_SNEAK - worst + chooser.randint(-1, 1)
        surroundings = min(_SURROUNDINGS, key=lambda modifier: abs(modifier - wanted))
        draft.records.save(Surroundings(surroundings, id=draft.site.id))

        on_the_way = chooser.randint(1, 2) if len(thieves) <= _LARGEST_CREW_FOR_THREE_POSTS else 1
        posts = [*chooser.sample(draft.theme.rooms, on_the_way), draft.prize.room]
        risk = Risk(hardness, len(posts) + 1)
        for post in posts:
            _man(draft, post, thieves, surroundings, risk)
        _hide_things(draft, thieves, risk)
        notes = f"The posts on the way to {draft.prize.name}, in order: {listed(posts)}."
        draft.records.save(replace(draft.site, notes=notes))

    def is_ready(self, records: Records, site: Site) -> bool:
        """Guards with nothing of this system about them may be there for another system's job."""
        guards = guards_at(records, site)
        if guards and records.get(Surroundings, site.id):
            return True
        return any(records.get(StealthSheet, guard.id) for guard in guards) or bool(prospects.things_at(records, site))

    def chance(self, records: Records, site: Site, crew: Sequence[Character], seed: str) -> float:
        return prod(float(part.chance) for part in self.prospects(records, site, crew))

    def prospects(self, records: Records, site: Site, crew: Sequence[Character]) -> list[Prospect]:
        return prospects.at(records, site, crew)


def _man(draft: Draft, post: str, thieves: Sequence[StealthSheet], surroundings: int, risk: Risk) -> None:
    """One guard sets the odds. Another may keep them company, whom only a very bad roll would wake."""
    chooser = draft.chooser
    worst = min(thief.awareness + thief.sneak for thief in thieves) + surroundings
    attention = chooser.choice([Attention.ATTENTIVE, Attention.ATTENTIVE, Attention.SEARCHING])
    keeper = StealthSheet(0, locate=_LOCATE, willpower=chooser.randint(2, 6), attention=attention)
    idler = replace(keeper, awareness=_within_limit(worst + 1), attention=Attention.INATTENTIVE)
    company = [idler] if chooser.random() < 0.5 else []

    chances = _chances(keeper, worst, thieves, surroundings)
    # Any guard who rolls may throw a double six, which can be too much risk for an easy job or a large crew.
    if not chances or max(chances.values()) < risk.share**2:
        chances = _chances(idler, worst, thieves, surroundings)
    for sheet in (risk.take(chances), *company):
        draft.records.save(replace(sheet, id=draft.post_guard(post).id))


def _chances(
    guard: StealthSheet, worst: int, thieves: Sequence[StealthSheet], surroundings: int
) -> dict[StealthSheet, Fraction]:
    """By the guard's Awareness. One who rolls has at least 1, which may leave no choice at all."""
    numbers = [_within_limit(worst + lead) for lead in _LEAD[guard.attention]]
    if guard.attention is not Attention.INATTENTIVE:
        numbers = [awareness for awareness in numbers if awareness >= 1]
    guards = [replace(guard, awareness=awareness) for awareness in numbers]
    return {one: prospects.sneaking(thieves, [one], surroundings) for one in guards}


def _hide_things(draft: Draft, thieves: Sequence[StealthSheet], risk: Risk) -> None:
    """The prize is the best hidden, so the rest are only a consolation."""
    best = max(thief.awareness + thief.locate for thief in thieves)
    places = [Hidden(draft.site.id, best + throw, thing=draft.prize.name) for throw in range(1, 12)]
    prize = risk.take({place: prospects.finding(thieves, place) for place in places})
    draft.records.save(prize)
    for thing in draft.chooser.sample(draft.theme.things, 2):
        draft.records.save(Hidden(draft.site.id, prize.total - draft.chooser.randint(1, 3), thing=thing))


def _within_limit(number: int) -> int:
    return max(-LIMIT, min(LIMIT, number))
