"""Game records, one to a row. Their bodies are opaque here."""

from collections.abc import Iterable, Sequence

from msgspec import json

from data.store import Db, Row

Change = tuple[str, str, tuple[int, str] | None, tuple[int, str] | None]
"""Kind, id, and the version and body before and after. None is no row."""


async def load(db: Db, campaign: str, kinds: Sequence[str]) -> list[Row]:
    """Rows of kind, id, version, body and stamp.

    They cross from SQLite as one value, here and in `write`, because its thread has to win the interpreter back from
    the event loop for every row. JSON never holds the control characters that part them.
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


async def write(db: Db, campaign: str, changes: Iterable[Change], stamp: str) -> None:
    saved, deleted = [], []
    for kind, key, _, after in changes:
        if after:
            saved.append((kind, key, *after))
        else:
            deleted.append((kind, key))
    if saved:
        columns = ", ".join(f"json_extract(value, '$[{number}]')" for number in range(4))
        sql = f"INSERT OR REPLACE INTO records SELECT ?, {columns}, ? FROM json_each(?)"
        await db.run(sql, campaign, stamp, json.encode(saved).decode())
    if deleted:
        keys = "SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)"
        sql = f"DELETE FROM records WHERE campaign = ? AND (kind, id) IN ({keys})"
        await db.run(sql, campaign, json.encode(deleted).decode())
