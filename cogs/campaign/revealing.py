"""Showing the table a site, a guard or a character that was prepared in private."""

from typing import Annotated

from bot.campaign import roster
from bot.core import UserError, names, world
from bot.core.records import Named
from bot.core.text import bold, escape, listed, quote
from bot.core.world import Character, Site, guards_at
from bot.ui import Button, Card, Nature, Option, Route, Turn, action, command, options


def _hidden_sites(turn: Turn) -> list[str]:
    return [site.name for site in turn.records.all(Site) if site.hidden]


def _hidden_guards(turn: Turn) -> list[str]:
    return [guard.name for guard in roster.guards(turn.records) if turn.records.is_hidden(guard)]


def _hidden_characters(turn: Turn) -> list[str]:
    return [character.name for character in turn.records.all(Character) if turn.records.is_hidden(character)]


@command("site reveal", Nature.CHANGES, gm=True)
def site_command(turn: Turn, site: Annotated[str, Option("A hidden site", suggest=_hidden_sites)]) -> None:
    """Show the players a hidden site, with those of its guards who are not hidden themselves"""
    _reveal(turn, turn.records.find(Site, site))


@command("guard reveal", Nature.CHANGES, gm=True)
def guard_command(turn: Turn, guard: Annotated[str, Option("A hidden guard", suggest=_hidden_guards)]) -> None:
    """Bring a hidden guard into play"""
    _reveal(turn, names.find(guard, roster.guards(turn.records), "guard"))


@command("character reveal", Nature.CHANGES, gm=True)
def character_command(
    turn: Turn, character: Annotated[str, Option("A hidden character", suggest=_hidden_characters)]
) -> None:
    """Bring a hidden character into play"""
    _reveal(turn, turn.records.find(Character, character))


@action("site.reveal", Nature.CHANGES, gm=True)
def reveal_site(turn: Turn, site: str) -> None:
    _reveal(turn, turn.records.need(Site, site))


@action("character.reveal", Nature.CHANGES, gm=True)
def reveal_character(turn: Turn, character: str) -> None:
    _reveal(turn, turn.records.need(Character, character))


@action("site.open", Nature.CHANGES, gm=True)
async def open_job(turn: Turn, site: str, system: str) -> None:
    world.reveal(turn.records, turn.records.need(Site, site))
    opened = turn.records.need(Site, site)
    await options.system_called(turn, system).open_job(turn, opened)
    text = f"{bold(opened.name)} is open, and the players can press **Join**."
    turn.refresh(Card(text, [Button("My notes", Route.to("site.show", site, 0))]))


def buttons(turn: Turn, record: Site | Character) -> list[Button]:
    """For a GM's card about something that is hidden."""
    if not turn.records.is_hidden(record):
        return []
    target = reveal_site if isinstance(record, Site) else reveal_character
    return [Button("Reveal", target.route(record.id))]


def mark(turn: Turn, record: Named) -> str:
    """What follows a name in a list. Only a GM's lists have anything hidden in them."""
    return " (hidden)" if turn.records.is_hidden(record) else ""


def _reveal(turn: Turn, record: Site | Character) -> None:
    revealed = world.reveal(turn.records, record)
    if not revealed:
        raise UserError(f"{record.name} is not hidden.")
    if turn.pressed_in_private:
        turn.refresh(f"The players can now see {listed(bold(one.name) for one in revealed)}.")
    turn.post("\n".join(_introduction(turn, revealed[0])))


def _introduction(turn: Turn, record: Site | Character) -> list[str]:
    if isinstance(record, Character):
        site = turn.records.get(Site, record.site)
        return [f"{bold(record.name)} stands guard at {escape(site.name)}." if site else f"Meet {bold(record.name)}."]
    lines = [f"### {bold(record.name)} is on the map"]
    if record.description:
        lines.append(quote(record.description))
    if guards := guards_at(turn.records, record):
        lines.append(f"Guarded by {listed(escape(guard.name) for guard in guards)}.")
    return lines
