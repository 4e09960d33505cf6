"""Reading the journal as a story: its days, what in it is worth telling, and how far each person has read."""

from bisect import bisect_left
from collections.abc import AsyncIterator, Collection, Sequence
from typing import NamedTuple

from msgspec import json

from data import journal
from data.deletion import NOWHERE
from data.journal import Entry, Search
from data.store import Db

END = 2**63 - 1

_FIRST_LINE = "substr(text, 1, instr(text || char(10), char(10)))"
_WORTH_TELLING = (
    "NOT undone AND coalesce(visibility, '') != 'private' AND (fact != '' OR text != '')"
    " AND NOT (visibility IS NULL AND text GLOB '### Day [0-9]*')"
    # A plain roll is an outcome only if it has a target, which gives it a tone, or a label.
    f" AND (again = '' OR tone NOT IN ('', 'plain') OR instr({_FIRST_LINE}, ' · '))"
)


class Span(NamedTuple):
    """The entries after one position, up to and including another."""

    since: int = 0
    until: int = END

    def holds(self, position: int) -> bool:
        return self.since < position <= self.until


class Days:
    """Which day each position in a campaign's journal belongs to."""

    def __init__(self, rows: Sequence[tuple[int, int]]) -> None:
        self._days = [day for day, _ in rows]
        self._follows = [position for _, position in rows]

    def of(self, position: int) -> int:
        begun = bisect_left(self._follows, position)
        return self._days[begun - 1] if begun else 1

    def span(self, day: int) -> Span:
        place, later = bisect_left(self._days, day), bisect_left(self._days, day + 1)
        until = self._follows[later] if later < len(self._days) else END
        if place < later:
            return Span(self._follows[place], until)
        return Span(0, until if day == 1 else 0)


async def days(db: Db, campaign: str) -> Days:
    sql = "SELECT json_group_array(json_array(day, follows)) FROM days WHERE campaign = ?"
    ((found,),) = await db.all(sql, campaign)
    return Days(sorted(json.decode(found, type=list[tuple[int, int]])))


async def latest_position(db: Db, campaign: str) -> int:
    ((position,),) = await db.all("SELECT coalesce(max(position), 0) FROM journal WHERE campaign = ?", campaign)
    return int(position)


async def worth_telling(db: Db, search: Search, span: Span, most: int, game: str = "") -> list[int]:
    """The positions of the latest entries that this viewer's story is made from, oldest first."""
    audience, parameters = journal.audience(search)
    where = f"campaign = ? AND {audience} AND {_WORTH_TELLING} AND position > ? AND position <= ?"
    given = search.campaign, *parameters
    if game:
        return await _latest(db, "journal_by_game", f"game = ? AND {where}", game, *given, *span, most)
    found: list[int] = []
    until = span.until
    while until > span.since and len(found) < most:
        since = max(span.since, await journal.stretch_before(db, search.campaign, until) - 1)
        found[:0] = await _latest(db, "journal_by_campaign", where, *given, since, until, most - len(found))
        until = since
    return found


async def _latest(db: Db, index: str, where: str, *parameters: object) -> list[int]:
    latest = f"SELECT position FROM journal INDEXED BY {index} WHERE {where} ORDER BY position DESC LIMIT ?"
    ((found,),) = await db.all(f"SELECT json_group_array(position) FROM ({latest})", *parameters)
    return sorted(json.decode(found, type=list[int]))


async def entries(db: Db, search: Search, positions: Sequence[int], at_once: int) -> AsyncIterator[tuple[int, Entry]]:
    """Each with its position. The conditions are asked again, since a position is used again once it is free."""
    audience, parameters = journal.audience(search)
    sql = (
        f"SELECT position, {journal.WITHOUT_UNDO} FROM journal WHERE position IN (SELECT value FROM json_each(?))"
        f" AND +campaign = ? AND {audience} AND {_WORTH_TELLING} ORDER BY position"
    )
    for start in range(0, len(positions), at_once):
        some = json.encode(positions[start : start + at_once]).decode()
        for position, *columns in await db.all(sql, some, search.campaign, *parameters):
            yield position, Entry(*columns)


async def positions_of(db: Db, campaign: str, keys: Sequence[int]) -> dict[int, int]:
    """By an entry's id, for those that the campaign still has."""
    sql = (
        "SELECT json_group_object(id, position) FROM journal"
        " WHERE id IN (SELECT value FROM json_each(?)) AND +campaign = ?"
    )
    ((found,),) = await db.all(sql, json.encode(keys).decode(), campaign)
    return json.decode(found, type=dict[int, int])


async def played_in(db: Db, campaign: str, rooms: Collection[int], gms: Collection[str]) -> set[int]:
    """Those of these rooms in which anyone but a GM has used a command."""
    sql = (
        "SELECT DISTINCT room FROM journal WHERE campaign = ? AND position > ? AND position <= ?"
        " AND user NOT IN (SELECT value FROM json_each(?))"
    )
    left, after = set(rooms), 0
    while left and (end := await journal.stretch_after(db, campaign, after)):
        left -= {room for (room,) in await db.all(sql, campaign, after, end, json.encode(list(gms)).decode())}
        after = end
    return set(rooms) - left


async def last_recap(db: Db, campaign: str, user: str) -> Span | None:
    row = await db.one("SELECT since, until FROM recaps WHERE campaign = ? AND user = ?", campaign, user)
    return Span(*row) if row else None


async def last_recap_time(db: Db, campaign: str, user: str) -> int | None:
    row = await db.one("SELECT at FROM recaps WHERE campaign = ? AND user = ?", campaign, user)
    return row[0] if row else None


async def note_recap(db: Db, campaign: str, user: str, span: Span, at: int) -> None:
    """The campaign, or the entries at the span's ends, may have been deleted since they were read."""
    if not await db.one("SELECT 1 FROM campaigns WHERE id = ? AND server != ?", campaign, NOWHERE):
        return
    await db.run("INSERT OR IGNORE INTO people VALUES (?, ?)", user, campaign)
    at_or_before = "(SELECT coalesce(max(position), 0) FROM journal WHERE campaign = ?1 AND position <= ?{})"
    ends = f"{at_or_before.format(3)}, {at_or_before.format(4)}"
    await db.run(f"INSERT OR REPLACE INTO recaps VALUES (?1, ?2, {ends}, ?5)", campaign, user, *span, at)
