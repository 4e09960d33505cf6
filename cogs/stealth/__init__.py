"""2D Stealth."""

from collections.abc import Mapping, Sequence
from functools import partial
from zlib import crc32

from bot.core.records import Records
from bot.core.world import Character, Site
from bot.rules.stealth import asked, facts, view
from bot.rules.stealth.design import StealthDesigner
from bot.rules.stealth.records import KINDS
from bot.ui import Card, System, TableCog, Teller, Turn, Waiting
from cogs.stealth import actions, aftermath, overrides, panels, story, wording
from cogs.stealth.sample import customs_house
from cogs.stealth.sheet import EDITOR

_GUIDE = """\
Roll 2d6 + Awareness + your bonus against each guard. The higher total wins, a tie is **Uncertain**, and a double six \
wins outright.

1. The GM picks **2D Stealth** in `/play`, and presses **Open**.
2. Players **Join**. **Distract…** gives the others up to +5.
3. **Sneak past** each post. If you are noticed, **Hide** before you try that guard again.
4. **Search** for the prize. You have one try at each thing.

**More…** has the rest, and the GM's tools. **GM view** shows the guards' dice.

-# After the "Stealth" page of the nastidyne.com wiki.
"""


class Stealth(System):
    key = "stealth"
    title = "2D Stealth"
    blurb = "sneak, hide and swipe with 2d6, and track who has noticed whom"
    guide = _GUIDE
    kinds = KINDS
    designer = StealthDesigner()
    editor = EDITOR
    checks = asked.StealthChecks()
    guard_command = "/stealth guard"
    tellers = (
        Teller(facts.QuickRolled, view.quick, wording.quick, story=story.quick),
        Teller(facts.Attempted, view.attempt, wording.attempt, story=story.attempts, aftermath=aftermath.attempt),
        Teller(facts.RuseTried, view.ruse, wording.ruse, story=story.ruses),
        Teller(facts.Searched, view.search, wording.search, story=story.searches, aftermath=aftermath.search),
    )

    def sample(self, turn: Turn, crew: Sequence[Character]) -> Card:
        return customs_house(turn, crew)

    def numbers(self, records: Records, character: Character) -> Mapping[str, int]:
        return asked.numbers(records, character)

    def scene(self, turn: Turn, site: Site) -> Card:
        return panels.job(view.job(turn.records, site), partial(actions.sneak_past, site))

    def character_page(self, turn: Turn, character: Character) -> list[str]:
        return EDITOR.page(turn, character)

    def site_page(self, turn: Turn, site: Site) -> list[str]:
        return wording.site(view.site(turn.records, site, turn.viewer))

    def inbox(self, turn: Turn) -> list[Waiting]:
        """No notice is posted for this, since it would tell the players which guards have no numbers."""
        names = view.ordinary_guards(turn.records, turn.viewer)
        if not names:
            return []
        news = f"ordinary{crc32(repr(names).encode()):x}"
        return [Waiting(wording.ordinary_notice(names), overrides.read_of_ordinary_guards.route(news), news)]


class StealthCog(TableCog, name="Stealth"):
    groups = {"stealth": "2D Stealth: sneak, hide, swipe and locate"}
    system = Stealth()
