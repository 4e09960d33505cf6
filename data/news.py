"""Which news each person has opened."""

from collections.abc import Iterable

from msgspec import json

from data.store import Db


async def seen(db: Db, campaign: str, user: str) -> set[str]:
    ((found,),) = await db.all(
        "SELECT json_group_array(news) FROM seen WHERE campaign = ? AND user = ?", campaign, user
    )
    return json.decode(found, type=set[str])


async def mark_seen(db: Db, campaign: str, user: str, news: Iterable[str]) -> None:
    if news := list(news):
        sql = "INSERT OR IGNORE INTO seen SELECT ?, ?, value FROM json_each(?)"
        await db.run(sql, campaign, user, json.encode(news).decode())


async def seen_by_everyone(db: Db, campaign: str) -> list[tuple[str, str]]:
    """Pairs of a person and a piece of news."""
    sql = "SELECT json_group_array(json_array(user, news)) FROM seen WHERE campaign = ?"
    ((found,),) = await db.all(sql, campaign)
    return sorted(json.decode(found, type=list[tuple[str, str]]))
