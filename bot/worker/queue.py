"""Taking turns, so that nobody's many requests hold up somebody else's one."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import NamedTuple

from bot.core.errors import UserError

MOST_WAITING = 20
"""For each person."""


class _Ticket(NamedTuple):
    server: int
    user: str
    called: asyncio.Event


class FairQueue:
    """One at a time. Next is the server that was served longest ago, and within it the person who was."""

    def __init__(self) -> None:
        self._tickets: list[_Ticket] = []
        self._served_at: Counter[int | str] = Counter()
        self._clock = count(1)

    @asynccontextmanager
    async def turn(self, server: int, user: str) -> AsyncIterator[None]:
        if sum(ticket.user == user for ticket in self._tickets) >= MOST_WAITING:
            raise UserError(f"You have {MOST_WAITING} large requests waiting already. Let those finish first.")
        ticket = _Ticket(server, user, asyncio.Event())
        self._tickets.append(ticket)
        if len(self._tickets) == 1:
            self._call_next()
        try:
            await ticket.called.wait()
            yield
        finally:
            self._tickets.remove(ticket)
            if ticket.called.is_set():
                self._call_next()

    def _call_next(self) -> None:
        if not self._tickets:
            self._served_at.clear()
            return
        ticket = min(self._tickets, key=lambda one: (self._served_at[one.server], self._served_at[one.user]))
        self._served_at[ticket.server] = self._served_at[ticket.user] = next(self._clock)
        ticket.called.set()
