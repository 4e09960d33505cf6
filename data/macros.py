"""A person's own saved rolls."""

from data.store import Db


async def of(db: Db, user: str) -> list[tuple[str, str]]:
    """Each one's name and dice."""
    return await db.all("SELECT name, dice FROM macros WHERE user = ? ORDER BY key", user)


async def put(db: Db, user: str, key: str, name: str, dice: str) -> None:
    await db.run("INSERT OR REPLACE INTO macros VALUES (?, ?, ?, ?)", user, key, name, dice)


async def delete(db: Db, user: str, key: str) -> None:
    await db.run("DELETE FROM macros WHERE user = ? AND key = ?", user, key)
