"""Committing many rolls at once, so that those made in the same moment share one wait for the disk."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from data import journal
from data.journal import Entry
from data.store import Store


class _Queued(NamedTuple):
    entry: Entry
    withdrawn: Callable[[], bool]
    added: asyncio.Future[bool]


class Batches:
    """For journal entries that go with no other write. No timer is involved: a lone entry is committed at once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._queue: list[_Queued] = []
        self._writing: asyncio.Task[None] | None = None

    async def add(self, entry: Entry, withdrawn: Callable[[], bool]) -> bool:
        """Return once the entry is on disk, or with False if it was withdrawn or `journal.add` left it out."""
        queued = _Queued(entry, withdrawn, asyncio.get_running_loop().create_future())
        self._queue.append(queued)
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write())
        return await queued.added

    async def _write(self) -> None:
        while batch := self._queue:
            try:
                async with self._store.transaction(journal_only=True) as db:
                    # Up to here, newcomers have been joining this batch.
                    self._queue = []
                    wanted = [queued.entry for queued in batch if not (queued.added.cancelled() or queued.withdrawn())]
                    added = await journal.add(db, wanted)
            except Exception as error:
                if self._queue is batch:
                    self._queue = []
                for queued in _awaited(batch):
                    queued.added.set_exception(error)
            else:
                for queued in _awaited(batch):
                    queued.added.set_result(queued.entry.id in added)


def _awaited(batch: list[_Queued]) -> list[_Queued]:
    return [queued for queued in batch if not queued.added.cancelled()]
