"""Copying public results to a campaign's log channel, without anyone waiting for it."""

import asyncio
import logging
from collections import deque
from collections.abc import Iterable

from bot.ui import readers
from bot.ui.cards import Card, Outbox, Post, Tone
from bot.ui.courier import Couriers

log = logging.getLogger(__name__)

MOST_WAITING = 200
"""Copies for one channel. Discord takes about a message a second there, and any more are dropped and counted."""
_LONGEST = 3_500
"""Characters of copies that have been waiting, and so share a message."""


class Copies:
    def __init__(self, couriers: Couriers) -> None:
        self._couriers = couriers
        self._waiting: dict[int, deque[Card]] = {}
        self._dropped: dict[int, int] = {}
        self._senders: set[asyncio.Task[None]] = set()

    def of_posts(self, outbox: Outbox, channel: int) -> None:
        """Copy what a turn in this channel posted. Notices of secrets are no results."""
        if outbox.log is None:
            return
        results = (
            post
            for post in (*outbox.posts, *outbox.on_boards)
            if not post.anonymous and post.card.tone is not Tone.SECRET
        )
        # An announcement can be made in two channels.
        for post in {post.card.text: post for post in results}.values():
            self.send(outbox.log, post.channel or channel, [post.card])

    def send(self, log_channel: int | None, source: int, cards: Iterable[Card]) -> None:
        """Copy what everyone in the source channel was told, unless the log has other readers. It returns at once."""
        if log_channel is None or log_channel == source:
            return
        server = getattr(self._couriers.client.get_channel(log_channel), "guild", None)
        if not readers.may_repeat(server, source, log_channel):
            return
        if log_channel not in self._waiting:
            self._waiting[log_channel] = deque()
            sender = asyncio.create_task(self._deliver(log_channel))
            self._senders.add(sender)
            sender.add_done_callback(self._senders.discard)
        for card in cards:
            if len(self._waiting[log_channel]) >= MOST_WAITING:
                self._dropped[log_channel] = self._dropped.get(log_channel, 0) + 1
            elif card.text:
                self._waiting[log_channel].append(Card(f"{card.text}\n-# In <#{source}>", tone=card.tone))

    async def finish(self, patience: float) -> None:
        if self._senders:
            _, late = await asyncio.wait(self._senders, timeout=patience)
            for sender in late:
                sender.cancel()

    async def _deliver(self, channel: int) -> None:
        waiting = self._waiting[channel]
        try:
            while waiting:
                await self._couriers.to(channel).post(Post(_next_message(waiting)), "")
                if not waiting and (dropped := self._dropped.pop(channel, 0)):
                    waiting.append(Card(f"-# Results came too fast to copy. Left out: {dropped:,}. See `/history`."))
        except Exception:
            log.exception("Copies for channel %s were lost", channel)
        finally:
            del self._waiting[channel]
            self._dropped.pop(channel, None)


def _next_message(waiting: deque[Card]) -> Card:
    card = waiting.popleft()
    while waiting and len(card.text) + len(waiting[0].text) < _LONGEST:
        card = Card(f"{card.text}\n{waiting.popleft().text}")
    return card
