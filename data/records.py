"""Game records, one to a row. Their bodies are opaque here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import json

from data.store import Db, Row

Change = tuple[str, str, tuple[int, str] | None, tuple[int, str] | None]
"""Kind, id, and the version and body before and after. None is no row."""


async def load(db: Db, campaign: str, kinds: Sequence[str]) -> list[Row]:
    """Rows of kind, id, version, body and stamp.

    They cross from SQLite as one value, and in `write` as one for each kind, because its thread has to win the
    interpreter back from the event loop for every row. JSON never holds the control characters that part them.
    """
    if not kinds:
        return []
    row = "kind || char(31) || id || char(31) || version || char(31) || body || char(31) || stamp"
    marks = ", ".join("?" * len(kinds))
    sql = f"SELECT CAST(group_concat({row}, char(30)) AS BLOB) FROM records WHERE campaign = ? AND kind IN ({marks})"
    ((joined,),) = await db.all(sql, campaign, *kinds)
    if joined is None:
        return []
    rows = (one.decode().split("\x1f") for one in joined.split(b"\x1e"))
    return [(kind, key, int(version), body, stamp) for kind, key, version, body, stamp in rows]


async def under(db: Db, campaign: str, kinds: Sequence[str], key: str) -> list[Row]:
    """As `load`, for the records that have one id, as a character's sheets do."""
    marks = ", ".join("?" * len(kinds))
    sql = f"SELECT kind, id, version, body, stamp FROM records WHERE campaign = ? AND kind IN ({marks}) AND id = ?"
    return await db.all(sql, campaign, *kinds, key)


async def flagged(db: Db, campaign: str, kind: str, flag: str) -> list[Row]:
    """As `load`, for the records of a kind in which a field is true."""
    sql = "SELECT kind, id, version, body, stamp FROM records WHERE campaign = ? AND kind = ? AND json_extract(body, ?)"
    return await db.all(sql, campaign, kind, f"$.{flag}")


async def count(db: Db, campaign: str) -> int:
    ((found,),) = await db.all("SELECT count(*) FROM records WHERE campaign = ?", campaign)
    return int(found)


async def edition(db: Db, campaign: str) -> str:
    """It differs once any record has been written or deleted, and costs far less than loading them."""
    ((stamps,),) = await db.all("SELECT group_concat(id || stamp, '') FROM records WHERE campaign = ?", campaign)
    return stamps or ""


def edition_of(rows: Iterable[Row]) -> str:
    """The same, for the rows that `load` gave."""
    return "".join(key + stamp for _, key, _, _, stamp in rows)


async def write(db: Db, campaign: str, changes: Iterable[Change], stamp: str) -> None:
    saved: dict[tuple[str, int], dict[str, str]] = defaultdict(dict)
    deleted: dict[str, list[str]] = defaultdict(list)
    for kind, key, _, after in changes:
        if after:
            version, body = after
            saved[kind, version][key] = body
        else:
            deleted[kind].append(key)
    # Thousands of rows go in faster in the order of their key.
    await db.run_each(
        "INSERT OR REPLACE INTO records SELECT ?, ?, key, ?, value, ? FROM json_each(?)",
        (
            (campaign, kind, version, stamp, json.encode(bodies, order="sorted").decode())
            for (kind, version), bodies in sorted(saved.items())
        ),
    )
    await db.run_each(
        "DELETE FROM records WHERE campaign = ? AND kind = ? AND id IN (SELECT value FROM json_each(?))",
        ((campaign, kind, json.encode(keys).decode()) for kind, keys in deleted.items()),
    )
