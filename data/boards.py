"""Where each game is played, and which message is its board."""

from typing import NamedTuple

from data.store import Db


class Place(NamedTuple):
    channel: int
    message: int | None
    """None if no board has got through to the channel."""


async def of(db: Db, campaign: str, game: str) -> Place | None:
    row = await db.one("SELECT channel, message FROM boards WHERE campaign = ? AND game = ?", campaign, game)
    return Place(*row) if row else None


async def channels(db: Db, campaign: str) -> dict[str, int]:
    """Each game's channel, with the board that was posted last at the end."""
    return dict(await db.all("SELECT game, channel FROM boards WHERE campaign = ? ORDER BY message", campaign))


async def put(db: Db, campaign: str, game: str, channel: int, message: int | None) -> None:
    sql = "INSERT OR REPLACE INTO boards SELECT id, ?, ?, ? FROM campaigns WHERE id = ?"
    await db.run(sql, game, channel, message, campaign)
