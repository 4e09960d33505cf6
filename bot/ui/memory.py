"""What the bot remembers for a short while, outside the store."""

import time
from typing import Any

from cachetools import TTLCache


def short_memory(seconds: float) -> "TTLCache[Any, Any]":
    """For what is no game state, and can be lost in a restart."""
    return TTLCache(maxsize=50_000, ttl=seconds, timer=lambda: time.monotonic())
