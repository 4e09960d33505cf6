"""Numbered migrations. The file's `user_version` is the number of the last one applied."""

from importlib.resources import files

import aiosqlite

APPLICATION_ID = 0x46504144
"""Marks a SQLite file as ours: FPAD."""
IDENTITY = (
    "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
    " FROM pragma_user_version, pragma_application_id"
)


class StoreError(Exception):
    """The database cannot be used. The message is one sentence for whoever hosts the bot."""


def migrations() -> list[str]:
    scripts = (script for script in files("data").joinpath("migrations").iterdir() if script.name.endswith(".sql"))
    return [script.read_text(encoding="utf-8") for script in sorted(scripts, key=lambda script: script.name)]


def reason(error: Exception) -> object:
    return error.strerror if isinstance(error, OSError) else error


def usable_version(version: int, application: int, tables: int) -> int:
    """From the row that `IDENTITY` selects: the file's version, provided that this release can open it."""
    if application != APPLICATION_ID and (tables or version):
        raise StoreError("it belongs to another program")
    if version > len(migrations()):
        raise StoreError("it was written by a newer Footpad")
    return version


async def migrate(connection: aiosqlite.Connection, version: int) -> None:
    for number, script in enumerate(migrations()[version:], start=version + 1):
        await connection.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number};"
            f" PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
        )
