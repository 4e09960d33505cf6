"""Checked campaign files that are waiting for their Import button."""

from data.store import Db


async def stage(db: Db, user: str, key: str, campaign: str, at: int, name: str, rows: str) -> None:
    await db.run("INSERT OR REPLACE INTO imports VALUES (?, ?, ?, ?, ?, ?)", user, key, campaign, at, name, rows)


async def rows_of(db: Db, user: str, key: str) -> str | None:
    found = await db.one("SELECT rows FROM imports WHERE user = ? AND id = ?", user, key)
    return found[0] if found else None


async def take(db: Db, user: str, key: str) -> tuple[str, str] | None:
    """The campaign's name and rows."""
    return await db.one("DELETE FROM imports WHERE user = ? AND id = ? RETURNING name, rows", user, key)


async def claim(db: Db, user: str, key: str) -> str | None:
    """As `take`, for a caller who has read the rows already. Gives the campaign's name."""
    found = await db.one("DELETE FROM imports WHERE user = ? AND id = ? RETURNING name", user, key)
    return found[0] if found else None


async def expire(db: Db, before: int) -> None:
    await db.run("DELETE FROM imports WHERE at < ?", before)
