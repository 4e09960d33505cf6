"""Keeping one public message current for each game that has a board."""

import asyncio
import time
from functools import partial
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.ui import waits
from bot.ui.cards import Card, Outbox, Post
from bot.ui.courier import Couriers, Poster, Sent, short_memory
from bot.ui.offload import offload
from bot.ui.responder import TOKEN_LIFE
from bot.ui.table import Table
from data import boards
from data.boards import Place

_GONE = Card("This game is no longer in the campaign.")
_RENEW_AFTER = 10 * 60
"""Seconds. A board that lives on an interaction's token is replaced while that token can still delete it."""


class Boards:
    """A board is drawn from the latest state, and edited through its channel where the bot has access."""

    def __init__(self, couriers: Couriers, table: Table) -> None:
        self._couriers = couriers
        self._table = table
        self._store = table.store
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._queued: set[tuple[str, str]] = set()
        self._on_tokens: TTLCache[int, tuple[float, Sent]] = short_memory(TOKEN_LIFE)

    async def bring(self, outbox: Outbox, poster: Poster) -> None:
        """Post afresh the board that a turn asked for."""
        campaign, game = outbox.campaign, outbox.board
        if game is None:
            return
        async with self._locks.setdefault((campaign, game), asyncio.Lock()):
            old = await boards.of(self._store.reader, campaign, game)
            await self._replace(campaign, game, old, await self._draw(campaign, game), poster)
            await self._clear_away(campaign, game, poster)

    async def refresh(self, outbox: Outbox, poster: Poster) -> set[int]:
        """Redraw the boards that a turn changed. Gives the channels of its boards that the bot has no access to."""
        channels = set()
        if outbox.board and poster.channel:
            channels.add(poster.channel)
        for game in dict.fromkeys(outbox.stale_boards):
            if game != outbox.board and (channel := await self._refresh(outbox.campaign, game, poster)):
                channels.add(channel)
        return {channel for channel in channels if not self._has_access(channel, poster)}

    async def _refresh(self, campaign: str, game: str, poster: Poster) -> int | None:
        """One edit at a time. If another is already queued it will draw this change too."""
        key = campaign, game
        if key in self._queued:
            return None
        self._queued.add(key)
        async with self._locks.setdefault(key, asyncio.Lock()):
            self._queued.discard(key)
            where = await boards.of(self._store.reader, campaign, game)
            if where is None:
                return None
            card = await self._draw(campaign, game)
            if not await self._edit(where, card, campaign, poster):
                sender = poster if poster.channel == where.channel else self._couriers.to(where.channel)
                await self._replace(campaign, game, where, card, sender)
            await self._clear_away(campaign, game, poster)
            return where.channel

    async def _edit(self, where: Place, card: Card, campaign: str, poster: Poster) -> bool:
        if where.message is None:
            return False
        courier = self._couriers.to(where.channel)
        if self._has_access(where.channel, poster) and await courier.edit(where.message, card, campaign):
            return True
        if where.message not in self._on_tokens:
            return False
        posted_at, sent = self._on_tokens[where.message]
        can_be_renewed = poster.channel == where.channel and time.monotonic() - posted_at > _RENEW_AFTER
        return sent.edit is not None and not can_be_renewed and await sent.edit(card)

    async def _replace(self, campaign: str, game: str, old: Place | None, card: Card, poster: Poster) -> None:
        """The old board stays the board unless a new one gets through, and then it is marked for deletion."""
        sent = await poster.post(Post(card), campaign)
        if poster.channel is None or (sent is None and old):
            return
        if sent and sent.edit:
            self._on_tokens[sent.id] = time.monotonic(), sent
        async with self._store.transaction() as db:
            await boards.put(db, campaign, game, poster.channel, sent.id if sent else None)
            if old and old.message:
                await boards.add_old(db, campaign, game, old.channel, old.message)

    async def _clear_away(self, campaign: str, game: str, poster: Poster) -> None:
        for channel, message in await boards.old(self._store.reader, campaign, game):
            if await self._delete(channel, message, poster):
                async with self._store.transaction() as db:
                    await boards.forget_old(db, campaign, game, message)

    async def _delete(self, channel: int, message: int, poster: Poster) -> bool:
        if self._has_access(channel, poster) and await self._couriers.to(channel).delete(message):
            return True
        _, sent = self._on_tokens.pop(message, (0, Sent(message)))
        return sent.delete is not None and await sent.delete()

    def _has_access(self, channel: int, poster: Poster) -> bool:
        return poster.has_access if poster.channel == channel else self._couriers.to(channel).has_access

    async def _draw(self, campaign: str, game: str) -> Card:
        loaded = await self._table.load(self._store.reader, campaign)
        for feature in self._table.features:
            if feature.game and loaded.get(feature.game, game):
                card = await offload(partial(feature.board, loaded, game), quick=True)
                return await waits.with_deadline(self._store.reader, campaign, card)
        return _GONE
