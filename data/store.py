"""The SQLite file: one connection that writes, under a lock, and one that only reads."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, cast

import aiosqlite

from data import schema, upkeep
from data.schema import StoreError

Row = tuple[Any, ...]

LOCK_PATIENCE = 2.5
"""Seconds to wait for another program that has locked the file."""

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

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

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
        self._lock = asyncio.Lock()
        self._connections: list[aiosqlite.Connection] = []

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
            await writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                " PRAGMA secure_delete = ON"
            )
            await schema.migrate(writer, version)
            # SQLite opens a read-only file without complaint, so find out now and not at the first roll.
            await writer.executescript("BEGIN IMMEDIATE; DELETE FROM settings WHERE false; COMMIT")
            await (await self._connect()).executescript("PRAGMA query_only = ON")
        except (OSError, sqlite3.Error, StoreError) as error:
            await self.close()
            raise StoreError(
                f"Cannot open the database {self.path}: {str(schema.reason(error)).rstrip('.')}."
            ) from error

    async def close(self) -> None:
        async with self._lock:
            while self._connections:
                await self._connections.pop().close()

    async def scrub(self) -> None:
        """Empty the write-ahead log, which may still hold pages from before something was erased."""
        async with self._lock:
            await self._connections[0].execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    @property
    def reader(self) -> Db:
        """Sees only what is committed, and never waits for a writer."""
        return Db(self._connections[1])

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Db]:
        """Commit on leaving, or roll back on any error or cancellation.

        aiosqlite queues each call at once and runs its queue in order, even if the caller is then cancelled. So a
        cancelled BEGIN still begins, which is why it is inside the `try`; and a commit or rollback, once called,
        cannot be cancelled, and finishes before anything from the next holder of the lock.
        """
        async with self._lock:
            writer = self._connections[0]
            try:
                await writer.execute_fetchall("BEGIN IMMEDIATE")
                yield Db(writer)
                await writer.commit()
            except BaseException:
                await writer.rollback()
                raise

    async def _connect(self) -> aiosqlite.Connection:
        self._connections.append(await aiosqlite.connect(self.path, isolation_level=None, timeout=LOCK_PATIENCE))
        return self._connections[-1]
