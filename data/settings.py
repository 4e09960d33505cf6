"""The few things that the bot remembers about itself."""

from data.store import Db


async def get(db: Db, key: str) -> str | None:
    row = await db.one("SELECT value FROM settings WHERE key = ?", key)
    return row[0] if row else None


async def put(db: Db, key: str, value: str) -> None:
    await db.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", key, value)
