"""Menus that lead to the page of a site or a character, however many there are."""

from collections.abc import Sequence

from bot.core.world import Character, Site
from bot.ui import paging
from bot.ui.cards import Item, Menu, Route
from bot.ui.turn import Turn

SITE, CHARACTER = "site.pick", "character.pick"


def of_sites(turn: Turn, sites: Sequence[Site], page: int = 0) -> Menu:
    return paging.long_menu("Sites…", Route(SITE), [item(turn, site) for site in sites], page)


def of_guards(turn: Turn, site: Site, guards: Sequence[Character], page: int = 0) -> Menu:
    return paging.long_menu("Guards…", Route.to(CHARACTER, site.id), [item(turn, guard) for guard in guards], page)


def item(turn: Turn, record: Site | Character) -> Item:
    return Item(record.name, record.id, "Hidden" if turn.records.is_hidden(record) else "")
