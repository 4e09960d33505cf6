"""Copying and checking a database, which may be in use."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from data import schema
from data.schema import StoreError


@contextmanager
def _reading(database: Path, doing: str) -> Iterator[sqlite3.Connection]:
    try:
        if not database.is_file():
            raise StoreError("there is no such file")
        with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            yield connection
    except (OSError, sqlite3.Error, StoreError) as error:
        raise StoreError(f"Cannot {doing} the database {database}: {schema.reason(error)}.") from error


def back_up(database: Path, copy: Path) -> None:
    """A consistent copy in one file. It takes its name only once it is whole, and never replaces anything."""
    partial = copy.with_name(f"{copy.name}.partial")
    with _reading(database, "back up") as source:
        if copy.exists():
            raise StoreError(f"{copy} is there already")
        try:
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            with closing(sqlite3.connect(partial)) as target:
                source.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")
            partial.rename(copy)
        finally:
            partial.unlink(missing_ok=True)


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
