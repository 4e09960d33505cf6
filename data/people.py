"""The names that people go by."""

from collections.abc import Mapping

from data.store import Db


async def name(db: Db, campaign: str, names: Mapping[str, str]) -> None:
    """For those who are given a part in a campaign before they have used a command."""
    rows = ((shown, user, campaign) for user, shown in names.items())
    sql = "INSERT OR REPLACE INTO names SELECT user, campaign, ? FROM people WHERE user = ? AND campaign = ?"
    await db.run_each(sql, rows)


async def name_of(db: Db, server: int, user: str) -> str | None:
    """A name from another server is not this one's to know."""
    latest = (
        "SELECT user_name FROM journal WHERE user = people.user AND campaign = people.campaign"
        " ORDER BY position DESC LIMIT 1"
    )
    rows = await db.all(
        f"SELECT coalesce(({latest}), names.name) FROM people LEFT JOIN names USING (user, campaign)"
        " JOIN campaigns ON campaigns.id = people.campaign WHERE user = ? AND server = ?",
        user,
        server,
    )
    return next((shown for (shown,) in rows if shown), None)
