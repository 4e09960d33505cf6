"""Finding and erasing what is stored about a person or a server."""

import json
from collections.abc import Iterable

from data import deletion, journal, waits
from data.store import Db, Store

_WANTED = "(SELECT value FROM json_each(?2))"
# Release 0.1.0 kept each row as JSON text inside the JSON.
_MENTIONS = f"""
    EXISTS (SELECT 1 FROM json_tree(overwritten) AS node WHERE node.type = 'text' AND CASE
        WHEN node.atom LIKE '{{%' THEN
            EXISTS (SELECT 1 FROM json_tree(node.atom) AS part WHERE part.atom IN {_WANTED} OR part.key IN {_WANTED})
        ELSE node.atom IN {_WANTED}
    END)
"""
_WAS_TOLD = "instr(' ' || told || ' ', ' ' || ?3 || ' ')"
_SCRUBBED = f"""
    overwritten = CASE WHEN {_MENTIONS} THEN NULL ELSE overwritten END,
    told = trim(replace(' ' || told || ' ', ' ' || ?3 || ' ', ' '))
"""


async def campaigns_of(db: Db, user: str) -> list[tuple[str, str, bool]]:
    """Each campaign that a person has had a part in: its id, its name, and whether they are a GM."""
    return await db.all(
        "SELECT id, name, EXISTS (SELECT 1 FROM gms WHERE campaign = id AND user = ?1)"
        " FROM people JOIN campaigns ON campaign = id WHERE user = ?1 ORDER BY name",
        user,
    )


async def run_alone_by(db: Db, user: str) -> list[str]:
    """The names of the servers' campaigns that have no other GM."""
    rows = await db.all(
        "SELECT name FROM people JOIN campaigns ON people.campaign = campaigns.id JOIN servers ON server = servers.id"
        " WHERE people.user = ?1 AND NOT personal"
        " AND (SELECT group_concat(user) FROM gms WHERE campaign = campaigns.id) = ?1 ORDER BY name",
        user,
    )
    return [name for (name,) in rows]


async def count_entries(db: Db, user: str) -> int:
    ((count,),) = await db.all("SELECT count(*) FROM journal WHERE user = ?", user)
    return int(count)


async def begin_erasure(db: Db, user: str) -> None:
    """Their own campaigns go out of reach at once, so nothing needs to be picked out of those."""
    await db.run("INSERT OR IGNORE INTO erasures VALUES (?)", user)
    await _erase_own(db, user)


async def unfinished_erasures(db: Db) -> list[str]:
    return [user for (user,) in await db.all("SELECT user FROM erasures")]


async def forget_mentions(store: Store, campaign: str, user: str, keys: Iterable[str], after: int = 0) -> int:
    """In other people's entries, drop the undo data that holds any of these ids, and that this person was told.

    Gives the position that it got to.
    """
    given = campaign, json.dumps([user, *keys]), user
    traced = f"campaign = ?1 AND user != ?3 AND position > ?4 AND position <= ?5 AND ({_WAS_TOLD} OR {_MENTIONS})"
    while end := await journal.stretch_after(store.slow_reader, campaign, after):
        while positions := await deletion.some_entries(store.slow_reader, traced, *given, after, end):
            async with store.transaction() as db:
                chosen = "campaign = ?1 AND position IN (SELECT value FROM json_each(?4))"
                await db.run(
                    f"UPDATE journal NOT INDEXED SET {_SCRUBBED} WHERE {chosen}", *given, json.dumps(positions)
                )
            after = max(positions)
        after = end
    return after


async def forget_latest_mentions(db: Db, campaign: str, user: str, keys: Iterable[str], after: int) -> None:
    """The same, for the few entries that have come since `forget_mentions` got to this position."""
    sql = f"UPDATE journal SET {_SCRUBBED} WHERE campaign = ?1 AND position > ?4"
    await db.run(sql, campaign, json.dumps([user, *keys]), user, after)


async def erase_part(db: Db, campaign: str, user: str) -> None:
    """What is left of a person in a campaign, once their records and most of their entries have gone."""
    for table in ("gms", "seen", "journal", "people"):
        await db.run(f"DELETE FROM {table} WHERE campaign = ? AND user = ?", campaign, user)
    await waits.forget(db, campaign, user)


async def erase_entries(store: Store, campaign: str, user: str) -> None:
    await deletion.delete_entries(store, "user = ? AND campaign = ?", user, campaign)


async def finish_erasure(db: Db, user: str) -> None:
    await _erase_own(db, user)
    await db.run("DELETE FROM erasures WHERE user = ?", user)


async def _erase_own(db: Db, user: str) -> None:
    for table in ("macros", "imports", "drafts"):
        await db.run(f"DELETE FROM {table} WHERE user = ?", user)
    await deletion.discard(db, "server = (SELECT id FROM servers WHERE id = ? AND personal)", int(user))
    await db.run("DELETE FROM servers WHERE id = ? AND personal", int(user))


async def note_presence(db: Db, present: Iterable[int], now: int) -> None:
    """Start the clock on every server that the bot is not in, and stop it on every one that it is in."""
    here = "id IN (SELECT value FROM json_each(?1))"
    servers = json.dumps(list(present))
    await db.run(f"UPDATE servers SET left_at = NULL WHERE left_at IS NOT NULL AND {here}", servers)
    await db.run(f"UPDATE servers SET left_at = ?2 WHERE left_at IS NULL AND NOT personal AND NOT {here}", servers, now)


async def set_left(db: Db, server: int, at: int | None) -> None:
    await db.run("UPDATE servers SET left_at = ? WHERE id = ?", at, server)


async def note_use(db: Db, server: int, now: int) -> None:
    """A server that has the commands without the bot user is in no list of servers. Each use starts its clock again."""
    await db.run("UPDATE servers SET left_at = ? WHERE id = ? AND left_at IS NOT NULL", now, server)


async def erase_one_departed(db: Db, before: int) -> bool:
    """Only a server that is both gone and unused. Its campaigns are left for `deletion.clear_away`."""
    last_command = "SELECT at FROM journal WHERE campaign = campaigns.id ORDER BY position DESC LIMIT 1"
    in_use = f"EXISTS (SELECT 1 FROM campaigns WHERE server = servers.id AND ({last_command}) > ?1)"
    departed = f"SELECT id FROM servers WHERE left_at <= ?1 AND NOT {in_use} LIMIT 1"
    if found := await db.one(departed, before):
        await deletion.discard(db, "server = ?", *found)
        await db.run("DELETE FROM servers WHERE id = ?", *found)
    return found is not None
