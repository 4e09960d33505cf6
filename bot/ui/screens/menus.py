"""Menus of commands: those that a person may use here, and those that are about one site, guard or character."""

from collections.abc import Iterable
from enum import StrEnum

from bot.core.text import bold
from bot.core.world import Character, Site
from bot.ui import options, paging
from bot.ui.cards import Card, Item, Menu
from bot.ui.handlers import Command, Nature, action
from bot.ui.screens import actions, questions
from bot.ui.turn import Turn


class Subject(StrEnum):
    """What a menu's commands are about, and how they are narrowed down."""

    SITE = "site"
    GUARD = "guard"
    CHARACTER = "character"


def family(command: Command[...]) -> str:
    return command.name.partition(" ")[0]


def offered(turn: Turn) -> list[Command[...]]:
    """Those that the caller may use, of the systems that this campaign plays."""
    unplayed = {system.key for system in turn.systems if system not in turn.played}
    commands = (command for command in turn.commands.values() if family(command) not in unplayed)
    return [command for command in commands if command.is_offered(turn)]


def items(commands: Iterable[Command[...]], within: str) -> list[Item]:
    """`within` is a first word that their labels can do without."""
    return [Item(_label(one.name.removeprefix(f"{within} ")), one.name, one.description) for one in commands]


def _label(name: str) -> str:
    return name.capitalize().replace("Gm ", "GM ")


def about(turn: Turn, record: Site | Character, prompt: str, system: str = "", page: int = 0) -> Menu:
    """Each command in it opens with the record filled in. A system's key leaves out all but that system's."""
    subject = _subject_of(record)
    commands = [one for one in offered(turn) if system in ("", family(one))]
    if not system:
        commands = [one for one in commands if _option_for(turn, one, subject) and not one.name.endswith(" show")]
    games = {played.key for played in turn.played}
    commands.sort(key=lambda one: (family(one) not in games, not one.name.endswith(" sheet"), one.gm != turn.is_gm))
    return paging.long_menu(prompt, open_about.route(subject, record.id, system), items(commands, system), page)


@action("screen.about", Nature.READS)
async def open_about(turn: Turn, subject: Subject, key: str, system: str) -> None:
    record = turn.records.need_known(Site, key) if subject is Subject.SITE else turn.records.need_known(Character, key)
    if name := paging.value_picked(turn.chosen):
        option = _option_for(turn, turn.commands[name], subject) if name in turn.commands else None
        await actions.begin(turn, name, {option: record.name} if option else {})
    else:
        page = paging.page_asked_for(turn.chosen) or 0
        turn.refresh(Card(f"### {bold(record.name)}", [about(turn, record, "Do what?", system, page)]))


@action("screen.at", Nature.READS)
async def open_at(turn: Turn, name: str, site: str) -> None:
    """A button's way to do the same, for a command with a `site`."""
    await actions.begin(turn, name, {"site": turn.records.need_known(Site, site).name})


def _subject_of(record: Site | Character) -> Subject:
    if isinstance(record, Site):
        return Subject.SITE
    return Subject.GUARD if record.site else Subject.CHARACTER


def _option_for(turn: Turn, command: Command[...], subject: Subject) -> str | None:
    """The option that names such a thing. Nearly every roll has an optional `character`, which does not count."""
    guard_commands = {system.guard_command for system in turn.played}
    for one in questions.of(command, for_a_gm=turn.is_gm).values():
        if subject is Subject.GUARD:
            fits = one.option.suggest is options.guards or (one.name == "guard" and one.required)
            fits = fits or (one.name == "character" and f"/{command.name}" in guard_commands)
        elif subject is Subject.CHARACTER:
            fits = one.name == "character" and (one.required or command.name.endswith((" sheet", " stunt", " add")))
        else:
            fits = one.name == "site"
        if fits:
            return one.name
    return None
