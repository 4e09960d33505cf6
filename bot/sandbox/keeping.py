"""A table that is kept in a file between runs, although its Discord and its clock start afresh in each."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.ownership import sole_owner
from bot.sandbox import reposting
from bot.sandbox.table import Sandbox
from data import demo as stored
from data.store import Store

_FIRST_MOMENT = 1_767_225_600
"""Where a sandbox's clock starts: 2026, in seconds since 1970."""


@asynccontextmanager
async def table(database: Path) -> AsyncIterator[Sandbox]:
    stored.require_its_own(database)
    with sole_owner(database):
        async with Sandbox.open(database, at=await _prepare(database)) as sandbox:
            try:
                await reposting.bring_back(sandbox)
                yield sandbox
            finally:
                await note_time(sandbox)


async def _prepare(database: Path) -> int:
    """Gives the time at which to go on. An id is made from the time, so a second later none can be an old one."""
    store = Store(database)
    await store.open()
    try:
        async with store.transaction() as db:
            stopped_at = await stored.stopped_at(db)
            start = _FIRST_MOMENT if stopped_at is None else stopped_at + 1
            await stored.note_time(db, start)
            await stored.forget_messages(db)
    finally:
        await store.close()
    return start


async def note_time(sandbox: Sandbox) -> None:
    async with sandbox.bot.table.store.transaction() as db:
        await stored.note_time(db, sandbox.now)
