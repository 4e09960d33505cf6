"""A polite limit on commands, so that one person or server cannot starve the rest."""

import time
from collections import OrderedDict
from collections.abc import Callable
from math import ceil

from bot.core.errors import UserError
from bot.core.text import counted

SERVER_SHARE = 10
"""A server may send as much as this many people."""
_MINUTE = 60.0


class FloodLimit:
    """Allows a minute's worth at once, and after that an even rate."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._paid_off_at: OrderedDict[object, float] = OrderedDict()

    def times(self, factor: int) -> "FloodLimit":
        """A separate limit, so many times as generous."""
        return FloodLimit(self._per_minute * factor, self._clock)

    def admit(self, user: str, server: int) -> None:
        """Count a command, or refuse it. One that is refused counts against nobody."""
        if not self._per_minute:
            return
        now = self._clock()
        while self._paid_off_at and next(iter(self._paid_off_at.values())) <= now:
            self._paid_off_at.popitem(last=False)
        senders = ((user, 1, "You are"), (server, SERVER_SHARE, "This server is"))
        due = {}
        for sender, share, subject in senders:
            due[sender] = max(self._paid_off_at.get(sender, now), now) + _MINUTE / (self._per_minute * share)
            if (wait := due[sender] - now - _MINUTE) > 1e-6:
                raise UserError(f"{subject} sending commands very fast. Please wait {counted(ceil(wait), 'second')}.")
        for sender, time_paid in due.items():
            self._paid_off_at[sender] = time_paid
            self._paid_off_at.move_to_end(sender)
