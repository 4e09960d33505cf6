"""A site's opening card and the GM's two lists, with the controls that act on them."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.core.text import bold, escape, listed, quote, shorten, signed
from bot.rules.stealth.view import HiddenView, JobView, MindView
from bot.ui.cards import Button, Card, Item, Route, Style
from bot.ui.paging import Row, panel
from cogs.stealth import wording

_MOST_POSTS = 4
_LONGEST_WATCH = 200


def job(seen: JobView, sneak_past: Callable[[str], Route]) -> Card:
    """`sneak_past` takes a post's name. The offer to search is the same whether or not anything is hidden."""
    lines = [f"### 2D Stealth: {bold(seen.name)}", quote(seen.hook)]
    posts = [post for post in seen.posts if post.name][:_MOST_POSTS]
    lines += [f"- {bold(post.name)}: {escape(shorten(listed(post.guards), _LONGEST_WATCH))}" for post in posts]
    if len(posts) < len(seen.posts):
        lines.append("- `/site show` has all the guards")
    if seen.surroundings:
        lines.append(f"Surroundings: {signed(seen.surroundings)} to Sneak and Hide.")
    lines.append("Sneak past each post, and then search. It helps if somebody else distracts the guards first.")
    buttons = [Button(f"Sneak past {post.name}", sneak_past(post.name)) for post in posts]
    buttons.append(Button("Search", Route.to("stealth.search", seen.site_id)))
    buttons[0] = buttons[0]._replace(style=Style.MAIN)
    buttons.append(Button("Distract…", Route.to("screen.at", "stealth distract", seen.site_id)))
    return Card("\n".join(line for line in lines if line), buttons)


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
