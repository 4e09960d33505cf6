"""Who is being waited for, since when, and when their time is up."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from data.store import Db

GMS = ""
"""In place of a user, for a wait on whichever GM comes first."""
EVERYTHING = ""
"""In place of a subject, for a campaign whose waits have yet to be worked out."""


class Timer(Struct, frozen=True):
    """The stored side of a wait. Times are in seconds since 1970."""

    subject: str
    """The id of the record that is held up."""
    key: str
    feature: str
    user: str
    channel: int
    room: int
    since: int
    has_default: bool
    blocked: bool
    remind: int | None = None
    """None once they have been reminded, or with no pace."""
    due: int | None = None
    """None with no pace."""
    idle: int = 0
    """How many of the subject's deadlines have passed since a person last acted."""
    paused: bool = False
    nudged: int = 0


class Due(NamedTuple):
    """A subject with a reminder or a deadline that has come."""

    server: int
    campaign: str
    subject: str
    channel: int
    room: int


_COLUMNS = ", ".join(Timer.__struct_fields__)
_MARKS = ", ".join("?" for _ in Timer.__struct_fields__)


async def of(db: Db, campaign: str, subject: str | None = None) -> list[Timer]:
    """The oldest first."""
    where = "campaign = ?1 AND (?2 IS NULL OR subject = ?2)"
    rows = await db.all(f"SELECT {_COLUMNS} FROM waits WHERE {where} ORDER BY since, key", campaign, subject)
    return [Timer(*row) for row in rows]


async def put(db: Db, campaign: str, timers: Iterable[Timer]) -> None:
    sql = f"INSERT OR REPLACE INTO waits (campaign, {_COLUMNS}) VALUES (?, {_MARKS})"
    await db.run_each(sql, ((campaign, *astuple(timer)) for timer in timers))


async def remove(db: Db, campaign: str, timers: Iterable[Timer]) -> None:
    sql = "DELETE FROM waits WHERE campaign = ? AND subject = ? AND key = ?"
    await db.run_each(sql, ((campaign, timer.subject, timer.key) for timer in timers))


async def next_wake(db: Db) -> int | None:
    row = await db.one("SELECT wake FROM waits WHERE wake IS NOT NULL ORDER BY wake LIMIT 1")
    return row[0] if row else None


async def due(db: Db, now: int, limit: int) -> list[Due]:
    sql = (
        "SELECT server, campaign, subject, waits.channel, room FROM waits JOIN campaigns ON campaigns.id = campaign"
        " WHERE wake <= ? ORDER BY wake LIMIT ?"
    )
    found = (Due(*row) for row in await db.all(sql, now, limit))
    return list({(one.campaign, one.subject): one for one in found}.values())


async def put_off(db: Db, what: Due, now: int, until: int) -> None:
    """Move whatever of a subject's is still due."""
    await db.run(
        "UPDATE waits SET remind = iif(remind IS NULL, NULL, ?4), due = max(due, ?4)"
        " WHERE campaign = ?1 AND subject = ?2 AND wake <= ?3",
        what.campaign,
        what.subject,
        now,
        until,
    )


async def work_out_soon(db: Db, campaign: str, channel: int, room: int) -> None:
    """For records that came with no turn to open their waits. The clock does that at its next look."""
    marker = Timer(EVERYTHING, "", "", GMS, channel, room, since=0, has_default=False, blocked=False, remind=0)
    await put(db, campaign, [marker])


async def forget(db: Db, campaign: str, user: str) -> None:
    """The rows stay, with nobody's name on them, until the clock's next look shows what is awaited in their place."""
    await db.run(
        "UPDATE OR REPLACE waits SET user = ?, key = 'erased', remind = 0, blocked = false, paused = false"
        " WHERE campaign = ? AND user = ?",
        GMS,
        campaign,
        user,
    )
