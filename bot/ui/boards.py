"""Keeping one public message current for each game that has a board."""

import asyncio
import time
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.core.records import Records
from bot.ui import waits
from bot.ui.cards import Card, Outbox, Page, Post
from bot.ui.courier import Couriers, Poster, Sent
from bot.ui.features import Feature
from bot.ui.games import pages
from bot.ui.games.system import BoardSystem
from bot.ui.memory import short_memory
from bot.ui.offload import offload
from bot.ui.responder import TOKEN_LIFE
from bot.ui.table import Table
from bot.ui.telling import Tellers
from data import boards, journal
from data.boards import Place

GONE = Card("This is no longer in the campaign.")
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
        page = outbox.page
        if page and page.channel != poster.channel:
            poster = self._couriers.to(page.channel)
        async with self._locks.setdefault((campaign, game), asyncio.Lock()):
            old = await boards.of(self._store.reader, campaign, game)
            since = old.since if old else None
            if page:
                old, since = await self._turn_page(campaign, game, old, page, poster)
            card = replace(await self._draw(campaign, game, since), pings=page.pings if page else ())
            await self._replace(campaign, game, old, card, poster, since)
            await self._clear_away(campaign, game, poster)

    async def _turn_page(
        self, campaign: str, game: str, old: Place | None, page: Page, poster: Poster
    ) -> tuple[Place | None, int | None]:
        """Gives what is left of the old board to delete, and where the new one's story begins."""
        start = await journal.position_of(self._store.reader, campaign, page.entry)
        if old is None or old.since is None:
            return old, None if page.is_last else start
        if start is None or start <= old.since:
            return old, old.since
        steps = await journal.steps(self._store.reader, campaign, game, range(old.since, start), pages.MOST_STEPS)
        loaded = await self._table.load(self._store.reader, campaign)
        feature = self._feature_of(loaded, game)
        story = pages.left_behind(feature.key, Tellers(feature.tellers), steps) if feature else None
        if story and not await self._edit(old, story, campaign, poster):
            # The old board is to be deleted, so the new one tells its story too.
            return old, None if page.is_last else old.since
        return old._replace(message=None) if story else old, None if page.is_last else start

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
            card = await self._draw(campaign, game, where.since)
            if not await self._edit(where, card, campaign, poster):
                sender = poster if poster.channel == where.channel else self._couriers.to(where.channel)
                await self._replace(campaign, game, where, card, sender, where.since)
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

    async def _replace(
        self, campaign: str, game: str, old: Place | None, card: Card, poster: Poster, since: int | None
    ) -> None:
        """The old board stays the board unless a new one gets through, and then it is marked for deletion."""
        sent = await poster.post(Post(card), campaign, as_layout=True)
        if poster.channel is None or (sent is None and old):
            return
        if sent and sent.edit:
            self._on_tokens[sent.id] = time.monotonic(), sent
        async with self._store.transaction() as db:
            await boards.put(db, campaign, game, poster.channel, sent.id if sent else None, since)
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

    async def _draw(self, campaign: str, game: str, since: int | None) -> Card:
        db = self._store.reader
        loaded = await self._table.load(db, campaign)
        feature = self._feature_of(loaded, game)
        if feature is None:
            return GONE
        draw = partial(feature.board, loaded, game)
        if since is not None and isinstance(feature, BoardSystem):
            steps = await journal.steps(db, campaign, game, range(since, journal.NEWEST), pages.MOST_STEPS)
            draw = partial(feature.board_under, steps, loaded, game)
        return await waits.with_deadline(db, campaign, await offload(draw, quick=True))

    def _feature_of(self, loaded: Records, game: str) -> Feature | None:
        return next((one for one in self._table.features if one.game and loaded.get(one.game, game)), None)
