"""Generated sites: guards, a trap or two, a script and some locks, each as hard as its share of the risk."""

from collections.abc import Sequence
from math import prod

from msgspec.structs import replace

from bot.core import tuning
from bot.core.design import Designer, Draft, Prospect
from bot.core.records import Records
from bot.core.text import listed
from bot.core.tuning import Risk
from bot.core.world import Character, Site
from bot.rules.thievery import locks, papers, prospects, sample, sheets, traps
from bot.rules.thievery.locks import Lock
from bot.rules.thievery.papers import Code
from bot.rules.thievery.sheets import Thief
from bot.rules.thievery.terms import TOP_TIER, Attribute, Condition, DamageType, Mastery, TrapTier
from bot.rules.thievery.traps import Design, Trap

_DCS = range(2, 25)
_TRAP_TIERS = (TrapTier.THREATENING, TrapTier.PAINFUL, TrapTier.INJURIOUS)

_HARM_BY_WORD = {
    (DamageType.PUNCTURING, Condition.TAINTED): "needle darts asp eel drugged",
    (DamageType.PIERCING, Condition.BLEEDING): "spiked stake crossbow gun caltrop fishhook",
    (DamageType.CUTTING, Condition.IMPAIRED): "acid steam wax fire lightning flash flare mist powder dye",
    (DamageType.CLEAVING, Condition.RESTRICTED): "mantrap snapping shutter grille",
    (DamageType.CUTTING, Condition.RESTRICTED): "wire tripwire snare net",
}
"""What a trap does, going by a word in its name. Any other falls on its victim, or lets them fall."""


class ThieveryDesigner(Designer):
    ready_made = sample.CREW
    hardest = tuning.HARDEST
    measure = "getting through every lock, trap, script and pocket"

    def furnish(self, draft: Draft, hardness: int) -> None:
        chooser, theme = draft.chooser, draft.theme
        lock_names = chooser.sample(theme.locks, chooser.randint(2, 3))
        trap_names = chooser.sample(theme.traps, chooser.randint(1, 2))
        paper = chooser.choice(theme.papers)
        thieves = {member.name: sheets.numbers_of(draft.records, member) for member in draft.crew}

        # The pocket, the traps and the paper are an obstacle each. Locks come last, as they can be set most finely.
        risk = Risk(hardness, 3 + len(lock_names))
        mark = _post_guards(draft, thieves, risk)
        _place_traps(draft, thieves, risk, trap_names)
        _leave_paper(draft, thieves, risk, paper)
        for name in lock_names:
            dc = risk.take({dc: prospects.picking(thieves, Lock(name, dc)).chance for dc in _DCS})
            locks.add(draft.records, name, dc, draft.site)

        notes = [
            f"Where to find {draft.prize.name}: {draft.prize.room}.",
            f"The locks on the way, in order: {listed(lock_names)}.",
        ]
        if mark:
            notes.append(f"The key to the way out is in the pocket of {mark.name}.")
        draft.records.save(replace(draft.site, notes="\n".join(notes)))

    def is_ready(self, records: Records, site: Site) -> bool:
        parts = (prospects.locks_at, prospects.traps_at, prospects.scripts_at, prospects.marks_at)
        return any(part(records, site) for part in parts)

    def chance(self, records: Records, site: Site, crew: Sequence[Character], seed: str) -> float:
        return prod(float(part.chance) for part in self.prospects(records, site, crew))

    def prospects(self, records: Records, site: Site, crew: Sequence[Character]) -> list[Prospect]:
        return prospects.at(records, site, crew)


def _post_guards(draft: Draft, thieves: dict[str, Thief], risk: Risk) -> Character | None:
    """Gives the one whose pocket is to be picked. A crew that is too clumsy for that meets only ordinary guards."""
    chooser = draft.chooser
    guards = [draft.post_guard(room) for room in chooser.sample(draft.theme.rooms, chooser.randint(2, 3))]
    wits = [chooser.randint(2, 5) for _ in guards]
    chances = {tier: prospects.lifting(thieves, "", sheets.onlooker(tier)).chance for tier in range(1, TOP_TIER + 1)}
    sharpest = risk.take_if_bearable(chances)
    if sharpest is None:
        return None
    for guard, intelligence in zip(guards, wits, strict=True):
        perception = sharpest if guard is guards[0] else max(1, sharpest - 1)
        tiers = {Attribute.PERCEPTION: perception, Attribute.INTELLIGENCE: intelligence}
        draft.records.save(Thief(Mastery.UNTRAINED, tiers, id=guard.id))
    return guards[0]


def _place_traps(draft: Draft, thieves: dict[str, Thief], risk: Risk, trap_names: Sequence[str]) -> None:
    """They are of one tier, so whoever notices the first notices the easier second one too."""
    tier = draft.chooser.choice(_TRAP_TIERS)
    designs = [Design(name, tier, *_harm(name), draft.site.id) for name in trap_names]
    dc = risk.take_if_bearable({dc: prospects.noticing(thieves, [Trap(designs[0], dc, tier, 1)]).chance for dc in _DCS})
    if dc is None:
        return
    for easier_by, design in enumerate(designs):
        traps.place(draft.records, design, dc - easier_by)


def _harm(trap_name: str) -> tuple[DamageType, Condition]:
    for harm, words in _HARM_BY_WORD.items():
        if set(words.split()) & set(trap_name.lower().split()):
            return harm
    return DamageType.CRUSHING, Condition.RESTRICTED


def _leave_paper(draft: Draft, thieves: dict[str, Thief], risk: Risk, name: str) -> None:
    dc = risk.take_if_bearable({dc: prospects.deciphering(thieves, Code(name, dc, level=None)).chance for dc in _DCS})
    if dc is None:
        return
    message = f"We have moved {draft.prize.name} to a safer place: {draft.prize.room}."
    if dangers := [f"the {trap.design.name.lower()}" for trap in prospects.traps_at(draft.records, draft.site)]:
        message += f" Mind {listed(dangers)} on your way."
    papers.leave_script(draft.records, name, message, dc, draft.site)
