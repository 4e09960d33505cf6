"""2D Stealth."""

from collections.abc import Sequence

from bot.campaign import samples
from bot.core.text import bold
from bot.core.world import Character, Site
from bot.rules.stealth.records import KINDS, Attention, Hidden, StealthSheet, Surroundings
from bot.ui import Card, System, TableCog, Turn
from cogs.stealth import wording

_GUIDE = """\
Roll 2d6 + Awareness + your bonus against each observer. The higher total wins, a tie is **Uncertain**, and a double \
six wins outright. An inattentive observer has only their Awareness, an attentive one rolls too, and a searching one \
adds Locate.

**Anyone** `/stealth quick` needs no set-up.
**Players**
- `/stealth sheet` once, then `sneak`, `hide` or `swipe` against a `site`, a `post` in it or one `observer`
- `/stealth distract` gives each ally up to +5 on their next attempt
- `/stealth locate` searches for what is hidden: one try at each thing

**GM**
- `/stealth guard` and `/stealth surroundings` set the scene
- `/stealth aware` shows and changes who has noticed whom
- `/stealth stash`, `hidden` and `distraction` overrule the rest
- **GM view** on a result shows the guards' dice

-# After the "Stealth" page of the nastidyne.com wiki.
"""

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


class Stealth(System):
    key = "stealth"
    title = "2D Stealth"
    blurb = "sneak, hide and swipe with 2d6, and track who has noticed whom"
    guide = _GUIDE
    kinds = KINDS
    guard_command = "/stealth guard"

    def sample(self, turn: Turn, crew: Sequence[Character]) -> Card:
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

    def character_page(self, turn: Turn, character: Character) -> list[str]:
        sheet = turn.records.get(StealthSheet, character.id)
        return [wording.sheet(sheet)] if sheet and turn.viewer.controls(character) else []

    def site_page(self, turn: Turn, site: Site) -> list[str]:
        return wording.site(turn.records, site, turn.viewer)


class StealthCog(TableCog, name="Stealth"):
    groups = {"stealth": "2D Stealth: sneak, hide, swipe and locate"}
    system = Stealth()
