"""What people have picked and typed on screens, so that a screen outlives a restart and a refusal loses nothing."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import json

from data.store import Db, Row

MOST_KEPT = 10
"""For each person."""

_COLUMNS = "id, command, answers, sent"


class Draft(NamedTuple):
    id: str
    command: str
    answers: Mapping[str, str]
    """By option, as they would be typed."""
    sent: int = 0
    """How often it has been sent. Its button holds this, so a doubled press sends it once."""


def _draft(row: Row) -> Draft:
    key, command, answers, sent = row
    return Draft(key, command, json.decode(answers), sent)


async def add(db: Db, user: str, campaign: str, at: int, draft: Draft) -> None:
    answers = json.encode(draft.answers).decode()
    await db.run(
        "INSERT INTO drafts VALUES (?, ?, ?, ?, ?, 0, ?)", user, draft.id, campaign, draft.command, answers, at
    )
    newest = f"SELECT rowid FROM drafts WHERE user = ?1 ORDER BY rowid DESC LIMIT {MOST_KEPT}"
    await db.run(f"DELETE FROM drafts WHERE user = ?1 AND rowid NOT IN ({newest})", user)


async def get(db: Db, user: str, key: str) -> Draft | None:
    row = await db.one(f"SELECT {_COLUMNS} FROM drafts WHERE user = ? AND id = ?", user, key)
    return _draft(row) if row else None


async def amend(db: Db, user: str, key: str, answers: Mapping[str, str | None]) -> Draft | None:
    """None takes an answer back."""
    sql = f"UPDATE drafts SET answers = json_patch(answers, ?) WHERE user = ? AND id = ? RETURNING {_COLUMNS}"
    row = await db.one(sql, json.encode(answers).decode(), user, key)
    return _draft(row) if row else None


async def claim(db: Db, user: str, key: str, sent: int) -> bool:
    """Count one more sending, unless another has got there first."""
    sql = "UPDATE drafts SET sent = sent + 1 WHERE user = ? AND id = ? AND sent = ? RETURNING 1"
    return await db.one(sql, user, key, sent) is not None


async def of(db: Db, user: str) -> list[Draft]:
    return [_draft(row) for row in await db.all(f"SELECT {_COLUMNS} FROM drafts WHERE user = ? ORDER BY rowid", user)]


async def expire(db: Db, before: int) -> None:
    await db.run("DELETE FROM drafts WHERE at < ?", before)
