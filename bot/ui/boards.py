"""Keeping one public message current for each game that has a board."""

import asyncio
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.core.records import Records
from bot.ui.cards import Card, Outbox, Post
from bot.ui.courier import NETWORK_FAULTS, Courier, Poster
from bot.ui.offload import offload
from bot.ui.table import Table
from data import boards, records

_GONE = Card("This game is no longer in the campaign.")


class Boards:
    """A board is edited through its channel, since an interaction's token dies, and always from the latest state."""

    def __init__(self, client: discord.Client, table: Table) -> None:
        self._client = client
        self._table = table
        self._store = table.store
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._queued: set[tuple[str, str]] = set()

    async def show(self, outbox: Outbox, poster: Poster) -> None:
        """Post the board that a turn asked for, and redraw those that it changed."""
        if outbox.board and poster.channel:
            await self._bring(outbox.campaign, outbox.board, poster.channel, poster)
        for game in dict.fromkeys(outbox.stale_boards):
            if game != outbox.board:
                await self._refresh(outbox.campaign, game)

    async def _bring(self, campaign: str, game: str, channel: int, poster: Poster) -> None:
        """Post the board afresh, and take the old message away."""
        async with self._locks.setdefault((campaign, game), asyncio.Lock()):
            old = await boards.of(self._store.reader, campaign, game)
            message = await poster.post(Post(await self._draw(campaign, game)), campaign)
            await self._remember(campaign, game, channel, message)
            if old and old.message:
                with suppress(*NETWORK_FAULTS):
                    await Courier(self._client, old.channel).delete(old.message)

    async def _refresh(self, campaign: str, game: str) -> None:
        """One edit at a time. If another is already queued it will draw this change too."""
        key = campaign, game
        if key in self._queued:
            return
        self._queued.add(key)
        async with self._locks.setdefault(key, asyncio.Lock()):
            self._queued.discard(key)
            where = await boards.of(self._store.reader, campaign, game)
            if where is None:
                return
            courier, card = Courier(self._client, where.channel), await self._draw(campaign, game)
            if where.message:
                with suppress(*NETWORK_FAULTS):
                    await courier.edit(where.message, card, campaign)
                    return
            if message := await courier.post(Post(card), campaign):
                await self._remember(campaign, game, where.channel, message)

    async def _draw(self, campaign: str, game: str) -> Card:
        kinds = self._table.kinds
        loaded = Records(kinds, await records.load(self._store.reader, campaign, [kind.kind for kind in kinds]))
        for system in self._table.systems:
            if system.game and loaded.get(system.game, game):
                return await offload(partial(system.board, loaded, game), quick=True)
        return _GONE

    async def _remember(self, campaign: str, game: str, channel: int, message: int | None) -> None:
        async with self._store.transaction() as db:
            await boards.put(db, campaign, game, channel, message)
