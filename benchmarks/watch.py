"""A bystander: another server that rolls steadily while each request is served, and what it had to wait."""

import asyncio
import time
from typing import NamedTuple

from benchmarks.client import Seat
from tests.support.loopback import PATIENCE, SERVER

_BYSTANDER = Seat(SERVER, SERVER + 2)
_PAUSE = 0.005
"""Seconds between an answer and the next roll."""


class Wait(NamedTuple):
    longest: float
    """The bystander's longest wait, in seconds."""
    took: float
    """How long the request itself took to answer."""
    request: str


class Watch:
    def __init__(self, client):
        self.client = client
        self.waits: list[Wait] = []
        self.most_memory = 0.0, ""
        """Megabytes, and during which request."""

    async def __call__(self, name, payload):
        """Send a request, and keep rolling until the bot has answered it and has nothing more to do."""
        start, longest, quiet = time.perf_counter(), 0.0, 0
        asking = asyncio.create_task(self._timed(self.client.ask(payload)))
        while quiet < 2 and time.perf_counter() - start < PATIENCE:
            await asyncio.sleep(_PAUSE)
            quiet = quiet + 1 if asking.done() and not self.client.is_busy() else 0
            roll = self.client.interaction("/roll", dice="1d20+5", server=_BYSTANDER.server, user=_BYSTANDER.user)
            seconds, _ = await self._timed(self.client.send(roll))
            longest = max(longest, seconds)
            self.most_memory = max(self.most_memory, (sum(self.client.megabytes()), name))
        took, answer = await asking
        self.waits.append(Wait(longest, took, name))
        return self.client.said(payload, answer)

    @staticmethod
    async def _timed(sending):
        start = time.perf_counter()
        answer = await sending
        return time.perf_counter() - start, answer
