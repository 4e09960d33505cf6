"""The ready-made example: a guarded customs house, and sheets for the ready-made crew."""

from bot.core import names
from bot.core.records import Records
from bot.core.world import Character, Site
from bot.rules.stealth.records import Hidden, StealthSheet, Surroundings
from bot.rules.stealth.terms import Attention

NAME = "Customs House"
DESCRIPTION = "Seized cargo goes in, and very little comes out."
CREW = (
    StealthSheet(6, sneak=2, locate=3, willpower=4),
    StealthSheet(5, sneak=5, hide=1, willpower=3),
    StealthSheet(4, sneak=3, hide=2, willpower=7),
    StealthSheet(5, sneak=3, swipe=3, willpower=4),
)
_GUARDS = (
    ("Dozy Fenn", "Gate", 9, Attention.INATTENTIVE),
    ("Sergeant Orla", "Gate", 5, Attention.ATTENTIVE),
    ("Night clerk", "Counting room", 2, Attention.SEARCHING),
)


def furnish(records: Records, site: Site) -> None:
    records.save(Surroundings(4, id=site.id), Hidden(site.id, 14, thing="the smugglers' ledger"))
    for name, post, awareness, attention in _GUARDS:
        guard = Character(names.numbered(name, records.all(Character)), site=site.id, post=post)
        records.save(guard, StealthSheet(awareness, locate=2, willpower=3, attention=attention, id=guard.id))
