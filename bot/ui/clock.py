"""One timer for the whole bot, set for the next reminder or deadline. While none is due, nothing runs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.campaign.caller import Caller
from bot.ui.requests import CLOCK, CLOCKS_NAME
from data import waits
from data.store import Store

log = logging.getLogger(__name__)

_AT_ONCE = 4
"""Turns. Each waits in line for the write lock like any other, so a roll is never behind more than these."""
_TRY_AGAIN = 10 * 60
"""Seconds, after a failure."""
_OVERSLEPT = 10 * 60
"""Seconds. A timer that rings this late was on a machine that was suspended."""

Wake = Callable[[Caller, str, str, int], Awaitable[bool]]
"""Takes the turn for a caller, a campaign, a subject and the time since when people could act. False if it failed."""


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Clock:
    def __init__(self, store: Store, wake: Wake) -> None:
        self._store = store
        self._wake = wake
        self._awake_since: int | None = None
        """None while Discord cannot be reached."""
        self._timer: asyncio.TimerHandle | None = None
        self._rings_at = 0
        self._task: asyncio.Task[None] | None = None
        self._look_again = False

    def start(self) -> None:
        self._awake_since = _now()
        self.look()

    def stop(self) -> None:
        """Whatever falls due before the next start is given its time again."""
        self._awake_since = None
        if self._timer:
            self._timer.cancel()

    async def close(self) -> None:
        self.stop()
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def look(self) -> None:
        """Deal with what is due, and set the timer for what is next."""
        self._look_again = True
        if self._awake_since is not None and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._run())

    def _ring(self) -> None:
        if self._awake_since is not None and _now() - self._rings_at > _OVERSLEPT:
            self._awake_since = _now()
        self.look()

    async def _run(self) -> None:
        try:
            while self._look_again:
                self._look_again = False
                await self._wake_all_that_are_due()
                rings_at = await waits.next_wake(self._store.reader)
        except Exception:
            log.exception("Deadlines could not be dealt with, and will be tried again")
            rings_at = _now() + _TRY_AGAIN
        if self._timer:
            self._timer.cancel()
        if rings_at is not None and self._awake_since is not None:
            self._rings_at = rings_at
            delay = max(rings_at - discord.utils.utcnow().timestamp(), 0.01)
            self._timer = asyncio.get_running_loop().call_later(delay, self._ring)

    async def _wake_all_that_are_due(self) -> None:
        while due := await waits.due(self._store.reader, _now(), _AT_ONCE):
            since = self._awake_since
            if since is None:
                return
            await asyncio.gather(*(self._wake_one(one, since) for one in due))

    async def _wake_one(self, due: waits.Due, awake_since: int) -> None:
        parent = None if due.room == due.channel else due.room
        caller = Caller(CLOCK, CLOCKS_NAME, due.server, personal=False, channel=due.channel, parent=parent)
        now = _now()
        if not await self._wake(caller, due.campaign, due.subject, awake_since):
            async with self._store.transaction() as db:
                await waits.put_off(db, due, now, now + _TRY_AGAIN)
