"""Keeping one public message current for each game that has a board."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.core.records import Record, Records
from bot.ui import render
from bot.ui.cards import Card
from bot.ui.offload import offload
from bot.ui.responder import NETWORK_FAULTS
from bot.ui.turn import System
from data import boards, records
from data.store import Store

log = logging.getLogger(__name__)

_GONE = Card("This game is no longer in the campaign.")


class Boards:
    """A board is edited through its channel, since an interaction's token dies, and always from the latest state."""

    def __init__(self, store: Store, systems: Sequence[System], kinds: Sequence[type[Record]]) -> None:
        self._store = store
        self._systems = systems
        self._kinds = kinds
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._queued: set[tuple[str, str]] = set()

    async def bring(
        self,
        client: discord.Client,
        campaign: str,
        game: str,
        channel: int,
        send: Callable[[Card], Awaitable[int | None]],
    ) -> None:
        """Post the board afresh, and take the old message away."""
        async with self._locks.setdefault((campaign, game), asyncio.Lock()):
            old = await boards.of(self._store.reader, campaign, game)
            await self._remember(campaign, game, channel, await send(await self._draw(campaign, game)))
            if old and old[1]:
                with suppress(*NETWORK_FAULTS):
                    await client.get_partial_messageable(old[0]).get_partial_message(old[1]).delete()

    async def refresh(self, client: discord.Client, campaign: str, game: str) -> None:
        """One edit at a time. If another is already queued it will draw this change too."""
        key = campaign, game
        if key in self._queued:
            return
        self._queued.add(key)
        async with self._locks.setdefault(key, asyncio.Lock()):
            self._queued.discard(key)
            if (where := await boards.of(self._store.reader, campaign, game)) is None:
                return
            channel, card = client.get_partial_messageable(where[0]), await self._draw(campaign, game)
            known = client.get_channel(where[0])
            if (
                isinstance(known, discord.abc.GuildChannel | discord.Thread)
                and not known.permissions_for(known.guild.me).attach_files
            ):
                card = replace(card, picture=None)
            with suppress(*NETWORK_FAULTS):
                if where[1]:
                    await channel.get_partial_message(where[1]).edit(**render.message(card, campaign, editing=True))
                    return
            try:
                await self._remember(
                    campaign, game, where[0], (await channel.send(**render.message(card, campaign))).id
                )
            except NETWORK_FAULTS as error:
                log.warning("The board in channel %s could not be posted: %s", where[0], error)

    async def _draw(self, campaign: str, game: str) -> Card:
        loaded = Records(
            self._kinds, await records.load(self._store.reader, campaign, [kind.kind for kind in self._kinds])
        )
        for system in self._systems:
            if system.game and loaded.get(system.game, game):
                return await offload(partial(system.board, loaded, game), quick=True)
        return _GONE

    async def _remember(self, campaign: str, game: str, channel: int, message: int | None) -> None:
        async with self._store.transaction() as db:
            await boards.put(db, campaign, game, channel, message)
