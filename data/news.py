"""Which news each person has opened."""

from collections.abc import Iterable

from data.store import Db


async def seen(db: Db, campaign: str, user: str) -> set[str]:
    return {news for (news,) in await db.all("SELECT news FROM seen WHERE campaign = ? AND user = ?", campaign, user)}


async def mark_seen(db: Db, campaign: str, user: str, news: Iterable[str]) -> None:
    await db.run_each("INSERT OR IGNORE INTO seen VALUES (?, ?, ?)", ((campaign, user, one) for one in news))


async def seen_by_everyone(db: Db, campaign: str) -> list[tuple[str, str]]:
    """Pairs of a person and a piece of news."""
    return await db.all("SELECT user, news FROM seen WHERE campaign = ? ORDER BY user, news", campaign)
