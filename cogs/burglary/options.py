"""The options that Burglary's commands share, and their suggestions."""

from typing import Annotated

from bot.core import names
from bot.core.world import Site
from bot.rules.burglary import view
from bot.rules.burglary.terms import EXAMPLES
from bot.ui import Item, Option, Turn


def _typed_site(turn: Turn) -> Site | None:
    return names.match(turn.fields.get("site", ""), turn.records.all(Site))


def secured_areas(turn: Turn) -> list[str]:
    site = _typed_site(turn)
    if site is None:
        return []
    return [area.name for area in view.defences(turn.records, turn.viewer, site.id).areas if area.name]


def known_areas(turn: Turn) -> list[str]:
    site = _typed_site(turn)
    if site is None:
        return []
    return [area.name for area in view.known_areas(turn.records, turn.viewer, site.id) if area.name]


def _examples(turn: Turn) -> list[Item]:
    return [Item(f"{text} ({weight})", text) for text, weight in EXAMPLES.items()]


def _drafts(turn: Turn) -> list[Item]:
    return [Item(plan.title, plan.id) for plan in view.drafts(turn.records, turn.viewer)]


SecuredArea = Annotated[
    str, Option("An inner area, such as Vault. Leave it out for the whole site", suggest=secured_areas)
]
FactorText = Annotated[str, Option("An example, or your own words", suggest=_examples, anything=True)]
WhichPlan = Annotated[str | None, Option("Which plan, if you are drafting more than one", suggest=_drafts)]
