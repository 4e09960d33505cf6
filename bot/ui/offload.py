"""Slow work, kept off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# One thread, because every busy thread takes turns with the event loop for the interpreter.
_WORKER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="footpad-work")


async def offload(work: Callable[[], T]) -> T:
    """Only for handlers that read: nothing waits for this while it holds the transaction."""
    return await asyncio.get_running_loop().run_in_executor(_WORKER, work)
