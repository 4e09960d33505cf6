"""Copying and checking a database, which may be in use."""

import math
import re
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from data import disk, schema
from data.schema import StoreError

_SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
_PARTIAL = r".+\.footpad-[0-9a-f]{8}\.partial"
_DATED_PARTIAL_OF_0_1_0 = r"footpad-\d{8}-\d{6}\.db\.partial"
_SQLITE_SUFFIXES = ("-wal", "-shm", "-journal", "")


class NoRoomError(StoreError):
    """A copy could not be written for want of space."""

    def __init__(self, copy: Path, reason: str) -> None:
        super().__init__(f"Cannot back up the database to {copy}: {reason}.")
        self.reason = reason


@contextmanager
def _reading(database: Path, doing: str) -> Iterator[sqlite3.Connection]:
    try:
        if not database.is_file():
            raise StoreError("there is no such file")
        with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            yield connection
    except NoRoomError:
        raise
    except (OSError, sqlite3.Error, StoreError) as error:
        reason = disk.trouble(error) or schema.reason(error)
        raise StoreError(f"Cannot {doing} the database {database}: {reason}.") from error


def back_up(database: Path, copy: Path) -> None:
    """A consistent copy in one file. It takes its name only once it is whole, and never replaces anything."""
    clear_leftovers(copy)
    with _reading(database, "back up") as source:
        _check_free(copy)
        # No two backups share a partial file, and each locks its own before making it. So one that is found
        # unlocked belongs to a backup that has ended.
        partial = copy.with_name(f"{copy.name}.footpad-{secrets.token_hex(4)}.partial")
        try:
            with _owning(partial):
                partial.touch(mode=0o600)
                with closing(sqlite3.connect(partial)) as target:
                    source.backup(target)
                    target.execute("PRAGMA journal_mode = DELETE")
                _check_free(copy)
                partial.rename(copy)
        except (OSError, sqlite3.Error) as error:
            if trouble := disk.trouble(error):
                (size,) = source.execute(_SIZE).fetchone()
                megabytes = math.ceil(size / 1_000_000)
                raise NoRoomError(copy, f"{trouble}, and the copy needs {megabytes:,} MB") from error
            raise


def clear_leftovers(copy: Path) -> list[Path]:
    """Remove what killed backups left in the folder that `copy` is to go in, and give their partial files' names."""
    names = "|".join((_PARTIAL, _DATED_PARTIAL_OF_0_1_0, re.escape(f"{copy.name}.partial")))
    leftover = re.compile(f"({names})({'|'.join(_SQLITE_SUFFIXES)})")
    matches = (leftover.fullmatch(path.name) for path in copy.parent.glob("*.partial*"))
    cleared = []
    for partial in sorted({copy.with_name(match[1]) for match in matches if match}):
        # The lock of a backup that is still running raises `Timeout`, which is an `OSError`.
        with suppress(OSError):
            with _owning(partial):
                pass
            cleared.append(partial)
    return cleared


@contextmanager
def _owning(partial: Path) -> Iterator[None]:
    """Hold a partial file's lock, and afterwards remove the file with all that goes with it."""
    lock = FileLock(f"{partial}.lock", timeout=0)
    lock.acquire()
    try:
        yield
    finally:
        try:
            for suffix in _SQLITE_SUFFIXES:
                Path(f"{partial}{suffix}").unlink(missing_ok=True)
        finally:
            lock.release()
            # Windows refuses while another backup is trying the lock, and that one then removes it.
            with suppress(OSError):
                Path(lock.lock_file).unlink()


def _check_free(copy: Path) -> None:
    if copy.exists():
        raise StoreError(f"{copy} is there already")
    if not copy.parent.is_dir():
        raise StoreError(f"there is no folder {copy.parent}")


def check(database: Path) -> str:
    """A line about a sound file, or `StoreError`."""
    with _reading(database, "use") as connection:
        version = schema.usable_version(*connection.execute(schema.IDENTITY).fetchone())
        if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise StoreError("it is damaged, so restore a backup")
        if connection.execute("PRAGMA foreign_key_check").fetchone():
            raise StoreError("some of its rows refer to others that are missing")
        counts = (
            f"{connection.execute(f'SELECT count(*) FROM {table}').fetchone()[0]:,} in {table}"
            for table in ("campaigns", "records", "journal")
            if version
        )
        return ", ".join([f"schema {version} of {len(schema.migrations())}", *counts])
