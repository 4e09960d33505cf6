"""2D Stealth."""

from collections.abc import Sequence

from bot.core.world import Character, Site
from bot.rules.stealth import facts, view
from bot.rules.stealth.records import KINDS
from bot.ui import Card, System, TableCog, Teller, Turn
from cogs.stealth import wording
from cogs.stealth.sample import customs_house
from cogs.stealth.sheet import EDITOR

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


class Stealth(System):
    key = "stealth"
    title = "2D Stealth"
    blurb = "sneak, hide and swipe with 2d6, and track who has noticed whom"
    guide = _GUIDE
    kinds = KINDS
    guard_command = "/stealth guard"
    tellers = (
        Teller(facts.QuickRolled, view.quick, wording.quick),
        Teller(facts.Attempted, view.attempt, wording.attempt),
        Teller(facts.RuseTried, view.ruse, wording.ruse),
        Teller(facts.Searched, view.search, wording.search),
    )

    def sample(self, turn: Turn, crew: Sequence[Character]) -> Card:
        return customs_house(turn, crew)

    def character_page(self, turn: Turn, character: Character) -> list[str]:
        return EDITOR.page(turn, character)

    def site_page(self, turn: Turn, site: Site) -> list[str]:
        return wording.site(view.site(turn.records, site, turn.viewer))


class StealthCog(TableCog, name="Stealth"):
    groups = {"stealth": "2D Stealth: sneak, hide, swipe and locate"}
    system = Stealth()
