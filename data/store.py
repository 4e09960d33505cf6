"""The SQLite file: one connection that writes, under a lock, and two that only read."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, cast

import aiosqlite

from data import schema, upkeep
from data.schema import StoreError

log = logging.getLogger(__name__)

Row = tuple[Any, ...]

LOCK_PATIENCE = 2.5
"""Seconds to wait for another program that has locked the file."""
_SCRUB_PATIENCE = 0.02
"""Seconds for which emptying the log waits for readers, with the write lock held."""
_SCRUB_TRIES = 20
_LOG_KEPT = 8_000_000
"""Bytes of write-ahead log that are kept for reuse, however large one transaction made it."""
_INCREMENTAL = 2

_FAULTS = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_IOERR": "the disk is full or failing",
    "SQLITE_READONLY": "the database is read-only",
    "SQLITE_BUSY": "another program has locked the database",
    "SQLITE_CORRUPT": "the database is damaged",
    "SQLITE_NOTADB": "the database is damaged",
    "SQLITE_CANTOPEN": "the database cannot be opened",
}


def fault(error: Exception) -> str | None:
    """What is wrong with the file or its disk, if this error is that and not a bug."""
    name = getattr(error, "sqlite_errorname", "")
    return _FAULTS.get("_".join(name.split("_")[:2]))


class Db:
    """A connection, as the queries in this package use it."""

    def __init__(self, connection: aiosqlite.Connection, store: "Store") -> None:
        self._connection = connection
        self.store = store
        """For work that is too long for one query or one transaction."""

    async def all(self, sql: str, *parameters: object) -> list[Row]:
        return cast(list[Row], await self._connection.execute_fetchall(sql, parameters))

    async def one(self, sql: str, *parameters: object) -> Row | None:
        return next(iter(await self.all(sql, *parameters)), None)

    async def run(self, sql: str, *parameters: object) -> None:
        await self.all(sql, *parameters)

    async def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        if rows := list(rows):
            await (await self._connection.executemany(sql, rows)).close()


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.clearing = asyncio.Lock()
        """Held through a long deletion, so that however many there are, only one waits for the write lock."""
        self.edition = 0
        """It goes up with every transaction that may have changed more than the journal."""
        self._lock = asyncio.Lock()
        self._connections: list[aiosqlite.Connection] = []
        self._chores: set[asyncio.Task[None]] = set()

    async def open(self) -> None:
        """Open the file, creating or migrating it as needed, or raise `StoreError`."""
        if self._connections:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            writer = await self._connect()
            (identity,) = await writer.execute_fetchall(schema.IDENTITY)
            version = schema.usable_version(*identity)
            if 0 < version < len(schema.migrations()):
                copy = self.path.with_name(f"{self.path.name}.before-{version + 1}")
                copy.unlink(missing_ok=True)
                await asyncio.to_thread(upkeep.back_up, self.path, copy)
            if version == 0:
                await writer.executescript(f"PRAGMA auto_vacuum = {_INCREMENTAL}")
            await writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                f" PRAGMA secure_delete = ON; PRAGMA journal_size_limit = {_LOG_KEPT}"
            )
            await schema.migrate(writer, version)
            # SQLite opens a read-only file without complaint, so find out now and not at the first roll.
            await writer.executescript("BEGIN IMMEDIATE; DELETE FROM settings WHERE false; COMMIT")
            await _let_it_shrink(writer)
            for _ in ("reader", "slow reader"):
                await (await self._connect()).executescript("PRAGMA query_only = ON")
        except (OSError, sqlite3.Error, StoreError) as error:
            await self.close()
            raise StoreError(
                f"Cannot open the database {self.path}: {str(schema.reason(error)).rstrip('.')}."
            ) from error

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
        async with self._lock:
            while self._connections:
                await self._connections.pop().close()

    def later(self, chore: Callable[["Store"], Awaitable[None]]) -> None:
        """Start something that nobody waits for. Closing cuts it short, so it must be able to resume."""

        async def run() -> None:
            try:
                await chore(self)
            except Exception:
                log.exception("Tidying the database failed, and will be tried again later")

        task = asyncio.create_task(run())
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    async def scrub(self) -> None:
        """Empty the write-ahead log, which may still hold pages from before something was erased."""
        for _ in range(_SCRUB_TRIES):
            async with self._lock:
                writer = self._connections[0]
                await writer.execute_fetchall(f"PRAGMA busy_timeout = {_SCRUB_PATIENCE * 1000:.0f}")
                try:
                    ((busy, *_),) = await writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await writer.execute_fetchall(f"PRAGMA busy_timeout = {LOCK_PATIENCE * 1000:.0f}")
            if not busy:
                return

    async def give_back(self, pages: int) -> bool:
        """Shorten the file by up to so many unused pages. Gives whether there may be more."""
        async with self._lock:
            writer = self._connections[0]
            ((unused, mode),) = await writer.execute_fetchall("SELECT * FROM pragma_freelist_count, pragma_auto_vacuum")
            if mode != _INCREMENTAL:
                return False
            # As a statement, this pragma stops after its first page.
            await writer.executescript(f"PRAGMA incremental_vacuum({pages})")
        return bool(unused > pages)

    @property
    def reader(self) -> Db:
        """Sees only what is committed, and never waits for a writer."""
        return Db(self._connections[1], self)

    @property
    def slow_reader(self) -> Db:
        """The same, for searches and scans, since every command needs the other one."""
        return Db(self._connections[2], self)

    @asynccontextmanager
    async def transaction(self, *, journal_only: bool = False) -> AsyncIterator[Db]:
        """Commit on leaving, or roll back on any error or cancellation.

        aiosqlite queues each call at once and runs its queue in order, even if the caller is then cancelled. So a
        cancelled BEGIN still begins, which is why it is inside the `try`; and a commit or rollback, once called,
        cannot be cancelled, and finishes before anything from the next holder of the lock.
        """
        async with self._lock:
            writer = self._connections[0]
            try:
                await writer.execute_fetchall("BEGIN IMMEDIATE")
                yield Db(writer, self)
                await writer.commit()
            except BaseException:
                await writer.rollback()
                raise
            finally:
                if not journal_only:
                    self.edition += 1

    async def _connect(self) -> aiosqlite.Connection:
        self._connections.append(await aiosqlite.connect(self.path, isolation_level=None, timeout=LOCK_PATIENCE))
        return self._connections[-1]


async def _let_it_shrink(writer: aiosqlite.Connection) -> None:
    """A file of release 0.1.0 has to be rewritten once before it can give space back. It works without that."""
    ((mode,),) = await writer.execute_fetchall("PRAGMA auto_vacuum")
    if mode == _INCREMENTAL:
        return
    log.info("Rewriting the database once, so that it can give back unused space")
    try:
        await writer.executescript(f"PRAGMA auto_vacuum = {_INCREMENTAL}; VACUUM")
    except sqlite3.OperationalError as error:
        log.warning("It was not rewritten, because %s. The next start will try again", fault(error) or error)
    await writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
