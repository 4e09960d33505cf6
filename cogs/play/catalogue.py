"""Every command that a person may use, in sections."""

from bot.core import UserError
from bot.ui import Button, Card, Item, Menu, Nature, Turn, action, paging
from bot.ui.handlers import Command
from bot.ui.screens import actions as screens
from bot.ui.screens import menus

_TABLE = Item("At the table", "table", "Dice, odds, asks, fights, tracks, recaps, history, undo and help")
_SECTIONS = (
    _TABLE,
    Item("Characters", "character", "Yours and the others'"),
    Item("Sites", "site", "The places in this campaign"),
    Item("Guards", "guard", "Who stands where"),
    Item("Campaign", "campaign", "Its days, pace, systems, GMs, channels and files"),
    Item("Your data", "privacy", "What Footpad stores about you"),
)


def _by_section(turn: Turn) -> dict[Item, list[Command[...]]]:
    games = [Item(system.title, system.key, system.blurb[0].upper() + system.blurb[1:]) for system in turn.played]
    sections = {section.value: section for section in (*games, *_SECTIONS)}
    found: dict[Item, list[Command[...]]] = {section: [] for section in sections.values()}
    for command in sorted(menus.offered(turn), key=lambda command: command.name):
        found[sections.get(menus.family(command), _TABLE)].append(command)
    return {section: commands for section, commands in found.items() if commands}


def menu(turn: Turn) -> Menu:
    """Its labels do not begin with a system's title, so that none is taken for the way to start that game."""
    games = {system.key for system in turn.played}
    sections = [one._replace(label=f"For {one.label}") if one.value in games else one for one in _by_section(turn)]
    return Menu("Everything else…", open_section.route(), sections)


@action("play.section", Nature.READS)
def open_section(turn: Turn) -> None:
    _show(turn, turn.chosen[0], 0)


@action("play.command", Nature.READS)
async def pick_command(turn: Turn, section: str) -> None:
    if name := paging.value_picked(turn.chosen):
        await screens.begin(turn, name)
    else:
        _show(turn, section, paging.page_asked_for(turn.chosen) or 0)


def _show(turn: Turn, key: str, page: int) -> None:
    for section, commands in _by_section(turn).items():
        if section.value == key:
            controls: list[Button | Menu] = [
                paging.long_menu("Do what?", pick_command.route(key), menus.items(commands, key), page),
                menu(turn),
            ]
            turn.refresh(Card(f"### {section.label}\n{section.detail}.", controls))
            return
    raise UserError("This campaign no longer plays that system.")
