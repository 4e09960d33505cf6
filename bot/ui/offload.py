"""Slow work, kept off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# Few threads, because every busy one takes turns with the event loop for the interpreter. Two, so that a board never
# queues behind somebody's large odds.
_WORKERS = {quick: ThreadPoolExecutor(max_workers=1, thread_name_prefix="footpad-work") for quick in (True, False)}


async def offload(work: Callable[[], T], *, quick: bool = False) -> T:
    """Only for handlers that read: nothing waits for this while it holds the transaction."""
    return await asyncio.get_running_loop().run_in_executor(_WORKERS[quick], work)
