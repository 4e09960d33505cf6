"""The GM's two lists, with the controls that act on them."""

from collections.abc import Sequence
from functools import partial

from bot.core.text import bold, escape
from bot.rules.stealth.view import HiddenView, MindView
from bot.ui.cards import Button, Card, Item, Route
from bot.ui.paging import Row, panel
from cogs.stealth import wording


def awareness(minds: Sequence[MindView], page: int, lead: str = "") -> Card:
    rows = []
    for mind in minds:
        state = wording.state_of_mind(mind)
        if mind.searching:
            state.append("searching")
        rows.append(Row(f"- {bold(mind.name)}: {' · '.join(state)}", Item(mind.name, mind.id)))
    return panel(
        f"{lead}\n### Who has noticed whom".lstrip(),
        rows,
        page,
        partial(Route.to, "stealth.aware"),
        menus={"Clear an observer…": Route.to("stealth.clear")},
        buttons=[Button("Clear all", Route.to("stealth.clear", True))],
        empty="Nobody has noticed anybody.",
    )


def hiding_places(places: Sequence[HiddenView], page: int, lead: str = "") -> Card:
    rows = []
    for hidden in places:
        where = hidden.site or "no site"
        rows.append(Row(f"- {escape(where)}: {wording.hidden(hidden)}", Item(hidden.what, hidden.id, where)))
    return panel(
        f"{lead}\n### Hidden".lstrip(),
        rows,
        page,
        partial(Route.to, "stealth.hidden"),
        menus={"Allow another try at…": Route.to("stealth.retry"), "Remove…": Route.to("stealth.unhide")},
        empty="Nothing is hidden.",
    )
