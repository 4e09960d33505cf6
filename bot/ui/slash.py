"""Turning `Command`s into discord.py's application commands."""

import copy
import inspect
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import lru_cache
from typing import Any

import discord
from discord import app_commands

from bot.ui.desk import Desk
from bot.ui.handlers import Command
from bot.ui.options import Option, Suggest, label, unpack

Slash = app_commands.Command[Any, ..., Any]


def build(desk: Desk, commands: Iterable[Command[...]], groups: Mapping[str, str]) -> list[Slash | app_commands.Group]:
    """The top-level commands and groups. `groups` describes each group, by its full name."""
    roots: list[Slash | app_commands.Group] = []
    built: dict[str, app_commands.Group] = {}

    def place(name: str, node: Slash | app_commands.Group) -> None:
        parent = name.rpartition(" ")[0]
        if not parent:
            roots.append(node)
            return
        if parent not in built:
            built[parent] = app_commands.Group(name=parent.rpartition(" ")[2], description=groups[parent])
            place(parent, built[parent])
        built[parent].add_command(node)

    for command in commands:
        slash = copy.copy(_slash(command))
        slash.extras = {"desk": desk}
        place(command.name, slash)
    return roots


def _desk(interaction: discord.Interaction) -> Desk:
    assert interaction.command is not None
    desk: Desk = interaction.command.extras["desk"]
    return desk


# discord.py is slow to read a signature, so each is read once, however many bots a process starts.
@lru_cache(maxsize=1024)
def _slash(command: Command[...]) -> Slash:
    options = {parameter.name: unpack(parameter) for parameter in command.parameters}
    enums = {name: kind for name, (kind, _) in options.items() if issubclass(kind, Enum)}

    async def callback(interaction: discord.Interaction, **given: Any) -> None:
        arguments = {k: enums[k](v) if k in enums else v for k, v in given.items() if v is not None}
        await _desk(interaction).play(interaction, command, arguments)

    # discord.py learns a command's options from its callback's signature.
    callback.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD),
            *(_parameter(parameter, *options[parameter.name]) for parameter in command.parameters),
        ]
    )
    app_commands.describe(**{name: option.description for name, (_, option) in options.items()})(callback)
    choices = {name: [app_commands.Choice(name=label(m), value=m.value) for m in kind] for name, kind in enums.items()}
    app_commands.choices(**choices)(callback)
    slash: Slash = app_commands.Command(
        name=command.name.rpartition(" ")[2],
        description=f"GM: {command.description}" if command.gm else command.description,
        callback=callback,
    )
    for name, (_, option) in options.items():
        if option.suggest:
            slash.autocomplete(name)(_completer(command, option.suggest))
    return slash


def _parameter(parameter: inspect.Parameter, kind: type, option: Option) -> inspect.Parameter:
    annotation: Any = kind
    if issubclass(kind, Enum):
        annotation = int if issubclass(kind, int) else str
    elif option.high is not None:
        annotation = app_commands.Range[kind, option.low, option.high]
    # An option left out arrives as None and is dropped, so the handler's own default applies.
    return parameter.replace(
        annotation=annotation, default=parameter.empty if parameter.default is parameter.empty else None
    )


def _completer(command: Command[...], suggest: Suggest) -> Any:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        items = await _desk(interaction).suggest(interaction, command, suggest, typed)
        return [app_commands.Choice(name=item.label, value=item.value) for item in items]

    return complete
