"""The journal: what happened in each command, and how to take it back."""

from collections.abc import AsyncIterator, Mapping, Sequence
from functools import cache
from itertools import chain

from msgspec import Struct, json
from msgspec.structs import astuple

from data.deletion import NOWHERE
from data.store import Db

STRETCH = 1_000
"""The most entries that one query of a search looks at, so that long searches take turns."""
NEWEST = 2**63 - 1


class Entry(Struct, frozen=True):
    id: int
    """The request's id, which lets it act only once."""
    campaign: str
    channel: int
    room: int
    """The channel whose readers could see it: its own, or a public thread's parent."""
    user: str
    user_name: str
    at: int
    """Seconds since 1970."""
    command: str
    overwritten: str | None = None
    """JSON of the way back for each changed row. None if the command was no move in the game."""
    visibility: str | None = None
    """None if nothing was rolled."""
    text: str = ""
    """What players were told, for an entry with no fact: plain dice, an announcement, or one from release 0.1.0."""
    secret: str = ""
    """The GMs' view, where it differs."""
    tone: str = ""
    again: str = ""
    """What Roll again rolls."""
    unread: bool = False
    """A secret roll that no GM has looked at."""
    revealed: bool = False
    undone: bool = False
    faces: str = ""
    """JSON of the faces drawn, by number of sides."""
    words: str = ""
    """What players were told of a roll, folded for searching."""
    gm_words: str = ""
    """The same for what only GMs were told."""
    fact: str = ""
    """JSON of what happened: its kind, its version and its fields."""
    game: str | None = None
    """The board game that it was a step in, or the offer that it took something from."""
    press: str | None = None
    """The control that made that step, so that a second press of it can be known."""
    leaves_open: str | None = None
    """The game's name for a roll whose verdict a later step may change."""
    follows: int | None = None
    """The entry whose roll was still open, and which this step carried on."""
    told: str = ""
    """The players who were told of someone else's secret roll: their ids, with spaces between."""
    named: str = ""
    """The hidden sites and characters in a GM's secret roll, which come into play if it is revealed. As `told`."""
    part_of: int | None = None
    """For one of several rolls in a turn: the turn's own entry, which it is undone with."""


class Search(Struct, frozen=True):
    """The rolls of a campaign that one person may see, narrowed down by whatever is given."""

    campaign: str
    viewer: str
    is_gm: bool
    rooms: Sequence[int]
    """Those that the viewer can read."""
    player: str = ""
    system: str = ""
    words: Sequence[str] = ()
    last_seen_in: Mapping[int, int] = {}
    """For rooms whose readers are not known: the position up to which the viewer is known to have been one."""


_COLUMNS = ", ".join(Entry.__struct_fields__)
WITHOUT_UNDO = ", ".join("NULL" if column == "overwritten" else column for column in Entry.__struct_fields__)
"""For reading many entries, since undo data can be as large as a campaign."""
_AT_ONCE = 64
"""Entries in one statement."""


@cache
def _insert(count: int) -> str:
    row = f"({', '.join('?' for _ in Entry.__struct_fields__)})"
    campaign = f"column{Entry.__struct_fields__.index('campaign') + 1}"
    return f"""
        INSERT INTO journal ({_COLUMNS}) SELECT * FROM (VALUES {", ".join([row] * count)})
        WHERE (SELECT server FROM campaigns WHERE campaigns.id = {campaign}) != {NOWHERE}
        ON CONFLICT (id) DO NOTHING RETURNING id
    """


async def _select(db: Db, where: str, *parameters: object) -> list[Entry]:
    return [Entry(*row) for row in await db.all(f"SELECT {_COLUMNS} FROM journal WHERE {where}", *parameters)]


async def _read(db: Db, where: str, *parameters: object) -> list[Entry]:
    return [Entry(*row) for row in await db.all(f"SELECT {WITHOUT_UNDO} FROM journal WHERE {where}", *parameters)]


async def add(db: Db, entries: Sequence[Entry]) -> set[int]:
    """The ids of those added. One that is there already, or whose campaign is gone, is left out."""
    added: set[int] = set()
    for start in range(0, len(entries), _AT_ONCE):
        some = entries[start : start + _AT_ONCE]
        added.update(key for (key,) in await db.all(_insert(len(some)), *chain.from_iterable(map(astuple, some))))
    return added


async def in_campaign(db: Db, campaign: str, entry: int) -> Entry | None:
    return next(iter(await _select(db, "id = ? AND campaign = ?", entry, campaign)), None)


async def in_channel(db: Db, channel: int, entry: int) -> Entry | None:
    return next(iter(await _select(db, "id = ? AND channel = ?", entry, channel)), None)


async def unread(db: Db, campaign: str, limit: int) -> list[Entry]:
    return await _read(db, "campaign = ? AND unread ORDER BY position DESC LIMIT ?", campaign, limit)


async def rolls(db: Db, search: Search, at_once: int, *, with_followers: bool = False) -> AsyncIterator[list[Entry]]:
    """The entries in which rolls began, newest first. `with_followers` adds those that rolled more dice for them."""
    where, parameters = _matching(search, with_followers=with_followers)
    sql = (
        f"SELECT position, {WITHOUT_UNDO} FROM journal INDEXED BY {_index_for(search)}"
        f" WHERE {where} AND position BETWEEN ? AND ? ORDER BY position DESC LIMIT ?"
    )
    newest = NEWEST
    while newest > 0:
        oldest = await stretch_before(db, search.campaign, newest)
        rows = await db.all(sql, *parameters, oldest, newest, at_once)
        newest = (rows[-1][0] if len(rows) == at_once else oldest) - 1
        if rows:
            yield [Entry(*row[1:]) for row in rows]


async def changing(db: Db, campaign: str, game: str, at_once: int) -> AsyncIterator[list[Entry]]:
    """A game's steps, and whatever else may have changed its row, newest first and without what was undone."""
    sql = (
        f"SELECT position, {_COLUMNS} FROM journal INDEXED BY journal_by_campaign WHERE campaign = ?1 AND NOT undone"
        " AND (game = ?2 OR instr(overwritten, ?2)) AND position BETWEEN ?3 AND ?4 ORDER BY position DESC LIMIT ?5"
    )
    newest = NEWEST
    while newest > 0:
        oldest = await stretch_before(db, campaign, newest)
        rows = await db.all(sql, campaign, game, oldest, newest, at_once)
        newest = (rows[-1][0] if len(rows) == at_once else oldest) - 1
        if rows:
            yield [Entry(*row[1:]) for row in rows]


def _index_for(search: Search) -> str:
    return "journal_by_user" if search.player else "journal_by_campaign"


async def stretch_before(db: Db, campaign: str, newest: int) -> int:
    sql = "SELECT position FROM journal WHERE campaign = ? AND position <= ? ORDER BY position DESC LIMIT 1 OFFSET ?"
    row = await db.one(sql, campaign, newest, STRETCH - 1)
    return row[0] if row else 0


async def stretch_after(db: Db, campaign: str, position: int) -> int | None:
    """Where the campaign's next stretch of entries ends. None if there are no more."""
    later = "SELECT position FROM journal WHERE campaign = ? AND position > ? ORDER BY position LIMIT ?"
    ((end,),) = await db.all(f"SELECT max(position) FROM ({later})", campaign, position, STRETCH)
    return int(end) if end else None


def audience(search: Search) -> tuple[str, list[object]]:
    """The condition that an entry is for this viewer, and its parameters. One with no roll is as a public roll is."""
    if search.is_gm:
        return "(user = ? OR visibility IS NOT 'private')", [search.viewer]
    condition = (
        "((user = ? AND (visibility IS NOT 'blind' OR revealed))"
        " OR (told != '' AND instr(' ' || told || ' ', ' ' || ? || ' '))"
        " OR ((coalesce(visibility, 'public') = 'public' OR revealed) AND (room IN (SELECT value FROM json_each(?))"
        " OR position <= (SELECT value FROM json_each(?) WHERE key = CAST(room AS TEXT)))))"
    )
    rooms, last_seen_in = json.encode(search.rooms).decode(), json.encode(search.last_seen_in).decode()
    return condition, [search.viewer, search.viewer, rooms, last_seen_in]


def _matching(search: Search, *, with_followers: bool) -> tuple[str, list[object]]:
    where = ["campaign = ?", "visibility IS NOT NULL"]
    if not with_followers:
        where.append("follows IS NULL")
    who, parameters = audience(search)
    where.append(who)
    parameters.insert(0, search.campaign)
    searched = "words || gm_words" if search.is_gm else "words"
    narrowing = [("user = ?", search.player), ("instr(command || ' ', ? || ' ') = 1", search.system)]
    for condition, value in [*narrowing, *((f"instr({searched}, ?)", word) for word in search.words)]:
        if value:
            where.append(condition)
            parameters.append(value)
    return " AND ".join(where), parameters


async def followers(db: Db, entries: Sequence[Entry]) -> list[Entry]:
    """The steps that carried on these entries' rolls and still stand, oldest first."""
    keys = [entry.id for entry in entries if entry.game]
    if not keys:
        return []
    where = "follows IN (SELECT value FROM json_each(?)) AND NOT undone ORDER BY position"
    return await _read(db, where, json.encode(keys).decode())


# In the next two, the plus keeps SQLite from choosing the campaign's index over the game's.


async def open_roll(db: Db, campaign: str, game: str, name: str) -> int | None:
    """The entry under which a game's open roll of this name is filed."""
    row = await db.one(
        "SELECT coalesce(follows, id) FROM journal WHERE +campaign = ? AND game = ? AND leaves_open = ? AND NOT undone"
        " ORDER BY position DESC LIMIT 1",
        campaign,
        game,
        name,
    )
    return row[0] if row else None


async def steps(db: Db, campaign: str, game: str, positions: range, limit: int) -> list[Entry]:
    """The last of a game's steps in a stretch of the journal that still stand, oldest first."""
    where = (
        "+campaign = ? AND game = ? AND position >= ? AND position < ? AND NOT undone ORDER BY position DESC LIMIT ?"
    )
    return (await _read(db, where, campaign, game, positions.start, positions.stop, limit))[::-1]


async def position_of(db: Db, campaign: str, entry: int) -> int | None:
    row = await db.one("SELECT position FROM journal WHERE id = ? AND campaign = ?", entry, campaign)
    return row[0] if row else None


async def add_words(db: Db, entry: int, words: str, gm_words: str) -> None:
    await db.run("UPDATE journal SET words = words || ?, gm_words = gm_words || ? WHERE id = ?", words, gm_words, entry)


async def was_pressed(db: Db, campaign: str, game: str, press: str) -> bool:
    sql = "SELECT 1 FROM journal WHERE +campaign = ? AND game = ? AND press = ? AND NOT undone"
    return await db.one(sql, campaign, game, press) is not None


async def rooms(db: Db, campaign: str) -> list[int]:
    return [room for (room,) in await db.all("SELECT room FROM rooms WHERE campaign = ?", campaign)]


async def last_positions(db: Db, campaign: str, user: str) -> dict[int, int]:
    """The position of a person's latest command in each room."""
    sql = "SELECT room, max(position) FROM journal WHERE user = ? AND campaign = ? GROUP BY room"
    return dict(await db.all(sql, user, campaign))


async def recent_dice(db: Db, campaign: str, user: str, limit: int) -> list[str]:
    sql = "SELECT again FROM journal WHERE user = ? AND campaign = ? ORDER BY position DESC LIMIT ?"
    return [dice for (dice,) in await db.all(sql, user, campaign, limit) if dice]


async def repeated_since(db: Db, entry: Entry, snowflake: int) -> bool:
    """Whether its user's last few entries have the same command, later than a Discord id and not undone."""
    sql = "SELECT id, command, undone FROM journal WHERE user = ? AND campaign = ? ORDER BY position DESC LIMIT 20"
    recent = await db.all(sql, entry.user, entry.campaign)
    return any(key > snowflake and command == entry.command and not undone for key, command, undone in recent)


async def latest_move(db: Db, campaign: str, channel: int) -> Entry | None:
    where = "campaign = ? AND channel = ? AND overwritten IS NOT NULL AND NOT undone ORDER BY position DESC LIMIT 1"
    return next(iter(await _select(db, where, campaign, channel)), None)


async def by_user(db: Db, user: str, limit: int) -> list[Entry]:
    where = "position IN (SELECT position FROM journal WHERE user = ? ORDER BY position DESC LIMIT ?)"
    return await _select(db, f"{where} ORDER BY position", user, limit)


async def latest_by_user(db: Db, user: str, limit: int, at_once: int) -> AsyncIterator[list[Entry]]:
    """As `by_user`, but newest first, a few at a time, and without undo data."""
    latest = "SELECT position FROM journal WHERE user = ? ORDER BY position DESC LIMIT ?"
    ((found,),) = await db.all(f"SELECT json_group_array(position) FROM ({latest})", user, limit)
    positions = sorted(json.decode(found), reverse=True)
    for start in range(0, len(positions), at_once):
        where = "+user = ? AND position IN (SELECT value FROM json_each(?)) ORDER BY position DESC"
        yield await _read(db, where, user, json.encode(positions[start : start + at_once]).decode())


async def remove(db: Db, entry: int) -> None:
    await db.run("DELETE FROM journal WHERE id = ?1 OR part_of = ?1", entry)


async def mark_undone(db: Db, entry: int) -> None:
    await db.run("UPDATE journal SET undone = true, unread = false WHERE id = ?1 OR part_of = ?1", entry)


async def forget_secret(db: Db, entry: int) -> None:
    await db.run("UPDATE journal SET secret = '' WHERE id = ?", entry)


async def mark_read(db: Db, entry: int) -> None:
    await db.run("UPDATE journal SET unread = false WHERE id = ?", entry)


async def mark_revealed(db: Db, entry: int) -> None:
    await db.run("UPDATE journal SET unread = false, revealed = true WHERE id = ?", entry)
