"""Cards with controls, and the controls that go under a result."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.core.text import bold, listed, quote
from bot.core.views import Roller
from bot.rules.thievery.terms import DIFFICULTIES, TrapRuling
from bot.rules.thievery.view.odds import AgainstDc
from bot.rules.thievery.view.results import SearchView
from bot.rules.thievery.view.sheets import Retry, TalentChoice
from bot.rules.thievery.view.things import JobView, PaperList, RequestView, TrapList
from bot.ui.cards import Button, Card, Field, Form, Item, Menu, Route, Style
from bot.ui.checks import forecast_then_roll
from bot.ui.paging import Row, panel
from cogs.thievery.wording import attempts, pages

_MOST_DISARM_BUTTONS = 3
_MOST_OF_A_KIND = 4
_TRAP_ACTIONS = {TrapRuling.VETO: "thievery.veto", TrapRuling.RETRY: "thievery.look"}


def job(seen: JobView) -> Card:
    """A site's opening card. The offer to look for traps is the same whether or not there are any."""
    things = {
        "Locks": list(seen.locks.values()),
        "Writing to decipher": [script.name for script in seen.scripts],
        "Guards": list(seen.guards),
    }
    lines = [f"### Thievery: {bold(seen.name)}", quote(seen.hook)]
    lines += [f"- {what}: {_some(named)}" for what, named in things.items() if named]
    lines.append("-# A bad miss damages a lock, so send your best.")
    buttons = [Button("Look for traps", Route.to("thievery.search", seen.site_id), Style.MAIN)]
    for lock_id, name in list(seen.locks.items())[:_MOST_OF_A_KIND]:
        buttons.append(Button(f"Pick {name}", Route.to("thievery.try", lock_id)))
    buttons += [study_button(f"Decipher {script.name}", script.id) for script in seen.scripts[:_MOST_OF_A_KIND]]
    if seen.guards:
        buttons.append(Button("Pick a pocket…", Route.to("screen.open", "thievery pickpocket")))
    return Card("\n".join(line for line in lines if line), buttons)


def _some(named: Sequence[str]) -> str:
    shown = [bold(name) for name in named[:_MOST_OF_A_KIND]]
    if len(shown) < len(named):
        shown.append(f"{len(named) - len(shown)} more")
    return listed(shown)


def talent_menu(seen: TalentChoice) -> Menu:
    items = [Item(talent, talent, chosen=talent in seen.chosen) for talent in seen.group.talents]
    route = Route.to("thievery.talents", seen.character_id, seen.group)
    return Menu(f"{seen.group} (up to {seen.most})", route, items, many=True)


def quick_odds(seen: AgainstDc, roll: Route) -> Card:
    return forecast_then_roll(attempts.against_dc(seen), seen.chances, roll)


def retries(seen: Retry, route: Callable[[bool], Route]) -> list[Button]:
    """`route` takes whether luck is declared."""
    buttons = [Button("Try again", route(False), Style.MAIN)]
    if seen.with_luck:
        buttons.append(Button("Try with luck", route(True)))
    return buttons


def disarm_buttons(seen: SearchView, route: Callable[[str], Route]) -> list[Button]:
    """`route` takes a trap's id."""
    noticed = seen.noticed or ()
    return [Button(f"Disarm {trap.name}", route(trap.id)) for trap in noticed[:_MOST_DISARM_BUTTONS]]


def study_button(label: str, paper_id: str) -> Button:
    return Button(label, Route.to("thievery.study", paper_id))


def open_request(seen: RequestView, gms: Sequence[str]) -> Card:
    return _request(attempts.deed(seen.deed), seen.id, gms)


def secret_request(asker: Roller, request_id: str, gms: Sequence[str]) -> Card:
    return _request(f"{bold(asker.name)} asks for a secret roll", request_id, gms)


def _request(asking: str, request_id: str, gms: Sequence[str]) -> Card:
    button = Button("Set the DC", Route.to("thievery.asked", request_id), Style.MAIN)
    return Card(f"{asking}.\nThe GM sets the DC.", [button], pings=gms)


def dc_choice(seen: RequestView) -> Card:
    levels = [Item(f"{dc} {name}", str(dc)) for dc, name in DIFFICULTIES.items()]
    controls: list[Button | Menu] = [
        Menu("Roll it at DC…", Route.to("thievery.dc", seen.id), levels),
        Button("Another DC", Route.to("thievery.exact", seen.id)),
        Button("No roll", Route.to("thievery.refuse", seen.id)),
    ]
    return Card(f"{attempts.deed(seen.deed)}.\nThe players are not told the DC.", controls)


def dc_form(seen: RequestView) -> Form:
    return Form("Set the DC", Route.to("thievery.dc", seen.id), [Field("dc", "The DC", limit=2)])


def trap_list(seen: TrapList, page: int) -> Card:
    rows = [Row(pages.trap(trap), Item(trap.name, trap.id)) for trap in seen.traps]
    menus = {f"{ruling}…": Route.to(_TRAP_ACTIONS[ruling]) for ruling in seen.rulings}
    return panel("### Traps", rows, page, partial(Route.to, "thievery.traps"), menus=menus, empty="You know of none.")


def paper_list(seen: PaperList, page: int) -> Card:
    rows = [Row(pages.paper(paper), Item(paper.name, paper.id, paper.kind)) for paper in seen.papers]
    menus = {f"{ruling}…": Route.to("thievery.paper", ruling) for ruling in seen.rulings}
    turn_to = partial(Route.to, "thievery.papers")
    return panel("### Codes and forgeries", rows, page, turn_to, menus=menus, empty="None yet.")
