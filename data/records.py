"""Game records, one to a row. Their bodies are opaque here."""

from collections.abc import Iterable, Sequence

from data.store import Db, Row

Change = tuple[str, str, tuple[int, str] | None, tuple[int, str] | None]
"""Kind, id, and the version and body before and after. None is no row."""


async def load(db: Db, campaign: str, kinds: Sequence[str]) -> list[Row]:
    """Rows of kind, id, version, body and stamp."""
    if not kinds:
        return []
    marks = ", ".join("?" * len(kinds))
    return await db.all(
        f"SELECT kind, id, version, body, stamp FROM records WHERE campaign = ? AND kind IN ({marks})", campaign, *kinds
    )


async def write(db: Db, campaign: str, changes: Iterable[Change], stamp: str) -> None:
    changes = list(changes)
    await db.run_each(
        "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?)",
        ((campaign, kind, key, *after, stamp) for kind, key, _, after in changes if after),
    )
    await db.run_each(
        "DELETE FROM records WHERE campaign = ? AND kind = ? AND id = ?",
        ((campaign, kind, key) for kind, key, _, after in changes if not after),
    )
