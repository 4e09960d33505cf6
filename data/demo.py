"""What the demo stores about a file that it keeps, and how it knows one as its own."""

import sqlite3
from contextlib import closing
from pathlib import Path

from data import schema, settings
from data.schema import StoreError
from data.store import Db

_CLOCK = "the demo's clock"
"""A setting that only the demo writes."""
_SPARE_BITS = 22
"""The part of a Discord id that is not its time."""
_MADE_AT = 347_155_200_000
"""The time in the id of every server and person in the demo: the start of 2026, in milliseconds since 2015."""


def require_its_own(database: Path) -> None:
    """Refuse any file but a new one or the demo's, without writing to it or beside it."""
    try:
        if database.is_dir():
            raise StoreError("it is a folder")
        if database.exists():
            _inspect(database.resolve())
    except (OSError, sqlite3.Error, StoreError) as error:
        is_no_database = getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB"
        reason = "it is not a Footpad database" if is_no_database else schema.reason(error)
        raise StoreError(f"The demo cannot use {database}: {reason}.") from error


def _inspect(database: Path) -> None:
    # Even to read, SQLite makes a write-ahead log if there is none, unless it is told that the file cannot change.
    mode = "mode=ro" if Path(f"{database}-wal").exists() else "immutable=1"
    with closing(sqlite3.connect(f"{database.as_uri()}?{mode}", uri=True)) as connection:
        if schema.usable_version(*connection.execute(schema.IDENTITY).fetchone()) == 0:
            return
        if not connection.execute("SELECT 1 FROM settings WHERE key = ?", [_CLOCK]).fetchone():
            raise StoreError("the demo did not make it and could harm a real bot's campaigns, so name a new file")
        if connection.execute("SELECT 1 FROM servers WHERE id >> ? != ?", [_SPARE_BITS, _MADE_AT]).fetchone():
            raise StoreError("a real bot has kept campaigns in it, which the demo could harm, so name a new file")


async def stopped_at(db: Db) -> int | None:
    """In seconds since 1970, or None in a new file. A run that was killed may have played on after noting the time."""
    noted = await settings.get(db, _CLOCK)
    if noted is None:
        return None
    ((played,),) = await db.all("SELECT coalesce(max(at), 0) FROM journal")
    return max(int(noted), int(played))


async def note_time(db: Db, now: int) -> None:
    await settings.put(db, _CLOCK, str(now))


async def has_been_played(db: Db) -> bool:
    return await db.one("SELECT 1 FROM journal UNION ALL SELECT 1 FROM records LIMIT 1") is not None


async def forget_messages(db: Db) -> None:
    """The demo's Discord keeps none from one run to the next."""
    await db.run("UPDATE boards SET message = NULL")
    await db.run("DELETE FROM old_boards")
