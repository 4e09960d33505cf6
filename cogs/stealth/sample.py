"""The ready-made example: a guarded customs house."""

from collections.abc import Sequence

from bot.campaign import samples
from bot.core.text import bold
from bot.core.world import Character
from bot.rules.stealth.records import Hidden, StealthSheet, Surroundings
from bot.rules.stealth.terms import Attention
from bot.ui import Card, Turn

_CREW = (
    StealthSheet(6, locate=3, willpower=4),
    StealthSheet(5, sneak=3, hide=1, willpower=3),
    StealthSheet(4, hide=2, willpower=7),
    StealthSheet(5, sneak=1, swipe=3, willpower=4),
)
_GUARDS = (
    ("Dozy Fenn", "Gate", 9, Attention.INATTENTIVE),
    ("Sergeant Orla", "Gate", 5, Attention.ATTENTIVE),
    ("Night clerk", "Counting room", 4, Attention.SEARCHING),
)


def customs_house(turn: Turn, crew: Sequence[Character]) -> Card:
    records = turn.records
    site = samples.sample_site(records, "Customs House", "Seized cargo goes in, and very little comes out.")
    records.save(Surroundings(1, id=site.id), Hidden(site.id, 14, thing="the smugglers' ledger"))
    for name, post, awareness, attention in _GUARDS:
        guard = samples.sample_guard(records, name, site, post)
        records.save(StealthSheet(awareness, locate=2, willpower=3, attention=attention, id=guard.id))
    samples.equip(records, crew, _CREW)
    return Card(
        f"### 2D Stealth: the {bold(site.name)}\n"
        "A ledger that could hang half the harbour is hidden inside. Two guards keep the gate, and a clerk is "
        "working late.\n"
        f"- `/stealth sneak site:{site.name} post:Gate`. It helps if somebody else uses `distract` first\n"
        f"- `/stealth locate site:{site.name}` searches for the ledger\n"
        "- GM: `/stealth aware` shows who has been seen"
    )
