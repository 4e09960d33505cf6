"""The bot itself."""

import asyncio
import hashlib
import importlib
import inspect
import logging
import pkgutil
from collections.abc import Collection, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import discord
import msgspec
from discord import app_commands
from discord.ext import commands

from bot.core.dice import Dice, fair_dice
from bot.ui.cog import TableCog
from bot.ui.command_mentions import CommandMentions
from bot.ui.desk import OUTDATED, Desk, invite_link
from bot.ui.flood import FloodLimit
from bot.ui.table import Table
from data import settings
from data.store import Store

log = logging.getLogger(__name__)

_SHUTDOWN_PATIENCE = 8.0
"""Seconds for running turns to finish. Docker kills a container after ten."""


class _Tree(app_commands.CommandTree["Footpad"]):
    async def on_error(self, interaction: discord.Interaction["Footpad"], error: app_commands.AppCommandError) -> None:
        """Answer the commands that never reached the table."""
        outdated = isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch)
        if interaction.type is discord.InteractionType.application_command:
            await self.client.desk.refuse(interaction, OUTDATED if outdated else error, "a command")
        elif not outdated:
            log.error("Suggestions failed", exc_info=error)


class Footpad(commands.AutoShardedBot):
    def __init__(self, table: Table, flood: FloodLimit) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            max_messages=None,
            tree_cls=_Tree,
        )
        self.table = table
        self.desk = Desk(self, table, flood)
        self._shards_away: set[int] = set()

    async def setup_hook(self) -> None:
        await self.table.store.open()
        await self.load_cogs()
        await self.sync_if_changed()

    async def load_cogs(self) -> None:
        package = find_spec("cogs")
        assert package is not None
        for found in pkgutil.iter_modules(package.submodule_search_locations, "cogs."):
            await self._load(found.name)

    async def _load(self, name: str) -> None:
        """Add the module's cogs. One written as a discord.py extension adds its own."""
        module = importlib.import_module(name)
        if inspect.iscoroutinefunction(getattr(module, "setup", None)):
            await self.load_extension(name)
            return
        for _, cog in inspect.getmembers(module, inspect.isclass):
            if issubclass(cog, TableCog) and cog.__module__ == name:
                await self.add_cog(cog(self))

    async def sync_if_changed(self) -> None:
        """Discord rations syncing, so do it only if our commands differ from the last sync or from Discord's."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(msgspec.json.encode(ours, order="sorted")).hexdigest()
        key = f"commands of {self.application_id}"
        if digest == await settings.get(self.table.store.reader, key):
            registered = await self.http.get_global_commands(self.application_id or 0)
            if {*map(_shape, registered)} == {*map(_shape, ours)}:
                self.desk.couriers.commands = CommandMentions.of(registered)
                return
        # Not `tree.sync`, which would spell out every command again and then build an object for each option.
        payload: Any = ours
        registered = await self.http.bulk_upsert_global_commands(self.application_id or 0, payload)
        self.desk.couriers.commands = CommandMentions.of(registered)
        async with self.table.store.transaction() as db:
            await settings.put(db, key, digest)
        log.info("Synced %d commands", len(ours))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.desk.route(interaction)

    async def on_ready(self) -> None:
        self._shards_away.clear()
        self.desk.clock.start()

    async def on_shard_disconnect(self, shard: int) -> None:
        """No deadline passes while people cannot reach the bot."""
        self._shards_away.add(shard)
        self.desk.clock.stop()

    async def on_shard_ready(self, shard: int) -> None:
        await self.on_shard_resumed(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        if self._shards_away == {shard}:
            self.desk.clock.start()
        self._shards_away.discard(shard)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.desk.couriers.try_again(thread.id)

    async def on_guild_channel_update(self, _: discord.abc.GuildChannel, channel: discord.abc.GuildChannel) -> None:
        self.desk.couriers.try_again(channel.id)

    @property
    def invite_link(self) -> str:
        return invite_link(self)

    async def close(self) -> None:
        await self.desk.finish(_SHUTDOWN_PATIENCE)
        try:
            # discord.py cannot close a sharded bot that has never been given a loop.
            if not isinstance(self.loop, asyncio.AbstractEventLoop):
                await self._async_setup_hook()
            await super().close()
        finally:
            await self.table.worker.close()
            await self.table.store.close()


def _shape(node: Mapping[str, Any]) -> tuple[object, ...]:
    """A command or an option, at every depth, without the ids and defaults that Discord adds or leaves out."""
    choices = tuple(choice["value"] for choice in node.get("choices") or ())
    options = tuple(map(_shape, node.get("options") or ()))
    installs = frozenset(node.get("integration_types") or ())
    required = bool(node.get("required"))
    return node["name"], node.get("type", 1), node.get("description"), required, installs, choices, options


def create_bot(
    database: Path, dice: Dice | None = None, *, rate_limit: int = 0, systems: Collection[str] | None = None
) -> Footpad:
    """An unstarted bot. `await bot.close()` releases everything, whether it was started or not.

    `rate_limit` is commands a minute for each person, and 0 is no limit. `systems` has the keys of those whose
    commands are registered, and None is all of them.
    """
    table = Table(Store(Path(database)), fair_dice if dice is None else dice, systems)
    return Footpad(table, FloodLimit(rate_limit))
