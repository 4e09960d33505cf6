"""Where each game is played, and which message is its board."""

from typing import NamedTuple

from data.store import Db


class Place(NamedTuple):
    channel: int
    message: int | None
    """None if no board has got through to the channel."""
    since: int | None = None
    """For a board that tells the story too: the position in the journal at which its page of it begins."""


async def of(db: Db, campaign: str, game: str) -> Place | None:
    row = await db.one("SELECT channel, message, since FROM boards WHERE campaign = ? AND game = ?", campaign, game)
    return Place(*row) if row else None


async def channels(db: Db, campaign: str) -> dict[str, int]:
    """Each game's channel, with the board that was posted last at the end."""
    return dict(await db.all("SELECT game, channel FROM boards WHERE campaign = ? ORDER BY message", campaign))


async def put(db: Db, campaign: str, game: str, channel: int, message: int | None, since: int | None = None) -> None:
    sql = "INSERT OR REPLACE INTO boards SELECT id, ?, ?, ?, ? FROM campaigns WHERE id = ?"
    await db.run(sql, game, channel, message, since, campaign)


async def forget(db: Db, campaign: str, game: str) -> None:
    await db.run("DELETE FROM boards WHERE campaign = ? AND game = ?", campaign, game)


async def old(db: Db, campaign: str, game: str) -> list[tuple[int, int]]:
    """The channel and message of each board that is still to be deleted."""
    return await db.all("SELECT channel, message FROM old_boards WHERE campaign = ? AND game = ?", campaign, game)


async def add_old(db: Db, campaign: str, game: str, channel: int, message: int) -> None:
    sql = "INSERT OR IGNORE INTO old_boards SELECT id, ?, ?, ? FROM campaigns WHERE id = ?"
    await db.run(sql, game, channel, message, campaign)


async def forget_old(db: Db, campaign: str, game: str, message: int) -> None:
    await db.run("DELETE FROM old_boards WHERE campaign = ? AND game = ? AND message = ?", campaign, game, message)
