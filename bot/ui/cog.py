"""The base of every cog."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from types import ModuleType
from typing import Any, ClassVar, Protocol

import discord
from discord.ext import commands

from bot.core.records import Record
from bot.ui import slash
from bot.ui.desk import Desk
from bot.ui.features import Feature, System
from bot.ui.games.system import BoardSystem
from bot.ui.handlers import Action, Command, Handler
from bot.ui.table import Table


class Host(Protocol):
    """What a cog needs of the bot."""

    table: Table
    desk: Desk

    @property
    def guilds(self) -> Sequence[discord.Guild]: ...

    async def add_cog(self, cog: commands.Cog, /) -> None: ...


class TableCog(commands.Cog):
    """Seats at the table every `@command` and `@action` in the subclass's module, or anywhere in its package."""

    groups: ClassVar[Mapping[str, str]] = {}
    """A description for each group of commands, by its full name."""
    system: ClassVar[System | None] = None
    feature: ClassVar[Feature | None] = None
    """For a cog that is no system, but has facts, pages, boards or waits."""
    kinds: ClassVar[Sequence[type[Record]]] = ()
    """Records of its own, if it has neither."""

    also: ClassVar[Sequence[ModuleType]] = ()
    """Modules of the shared parts, whose handlers it seats too."""

    def __init__(self, host: Host) -> None:
        self._table = host.table
        modules = [*self.also, *_modules_under(importlib.import_module(type(self).__module__))]
        found = [handler for module in modules for handler in _handlers(module)]
        self._kinds = list(self.kinds)
        if feature := self.system or self.feature:
            self._kinds += feature.kinds
        if isinstance(self.system, BoardSystem):
            found += self.system.actions()
        # A module that imports a handler has it among its own members too.
        handlers = {id(handler): handler for handler in found}.values()
        self._actions = {handler.name: handler for handler in handlers if isinstance(handler, Action)}
        slash_commands = [handler for handler in handlers if isinstance(handler, Command)]
        if self.system and host.table.withholds(self.system):
            # Its records and buttons stay, so nothing is lost and a game that is under way can end.
            slash_commands = []
        self._commands = {handler.name: handler for handler in slash_commands}
        self.__cog_app_commands__ = slash.build(host.desk, slash_commands, self.groups)

    async def cog_load(self) -> None:
        self._table.actions |= self._actions
        self._table.commands |= self._commands
        self._table.kinds += self._kinds
        if self.system:
            self._table.systems.append(self.system)
        if self.feature:
            self._table.extras.append(self.feature)

    async def cog_unload(self) -> None:
        self._table.actions = {name: a for name, a in self._table.actions.items() if name not in self._actions}
        self._table.commands = {name: c for name, c in self._table.commands.items() if name not in self._commands}
        self._table.kinds[:] = [kind for kind in self._table.kinds if kind not in self._kinds]
        if self.system:
            self._table.systems.remove(self.system)
        if self.feature:
            self._table.extras.remove(self.feature)


@cache
def _modules_under(home: ModuleType) -> list[ModuleType]:
    """Itself too."""
    inside = pkgutil.walk_packages(getattr(home, "__path__", []), f"{home.__name__}.")
    return [home, *(importlib.import_module(found.name) for found in inside)]


def _handlers(module: ModuleType) -> Iterator[Handler[Any]]:
    return (member for member in vars(module).values() if isinstance(member, Handler))
