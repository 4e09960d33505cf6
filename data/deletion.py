"""Deleting a great deal in many small transactions, so that other tables play on between them.

A deleted campaign is moved at once to a server that does not exist, where no command can find it. Its rows go after
that, and whatever a restart leaves there goes at the next sweep.
"""

from msgspec import json

from data.store import Db, Store

NOWHERE = 0
"""The server that holds deleted campaigns."""
MOST_ROWS = 200
MOST_UNDO = 1_000_000
"""Characters of undo data in one transaction. Nothing else in an entry can be large."""
MOST_PAGES = 200

_LARGE_TABLES = {"records": "kind, id", "seen": "user, news", "rooms": "room"}
"""Each with the rest of its key."""
_CAMPAIGNS_TABLES = """
    SELECT name FROM sqlite_schema, pragma_foreign_key_list(name) AS reference
    WHERE type = 'table' AND reference."table" = 'campaigns'
"""


async def discard(db: Db, where: str, *parameters: object) -> None:
    """Put the campaigns that meet this condition out of reach. `clear_away` then deletes them."""
    await db.run("INSERT OR IGNORE INTO servers (id, personal) VALUES (?, true)", NOWHERE)
    theirs = f"campaign IN (SELECT id FROM campaigns WHERE {where})"
    for (table,) in await db.all(_CAMPAIGNS_TABLES):
        if table not in ("journal", *_LARGE_TABLES):
            await db.run(f"DELETE FROM {table} WHERE {theirs}", *parameters)
    await db.run(f"UPDATE campaigns SET server = {NOWHERE}, is_default = false WHERE {where}", *parameters)


async def clear_away(store: Store) -> None:
    """Delete every discarded campaign, and give the space back."""
    async with store.clearing:
        while campaign := await _next_discarded(store):
            await delete_entries(store, "campaign = ?", campaign)
            for table, key in _LARGE_TABLES.items():
                await _delete_rows(store, table, key, campaign)
            async with store.transaction() as db:
                await db.run("DELETE FROM campaigns WHERE id = ?", campaign)
        while await store.give_back(MOST_PAGES):
            pass
        await store.scrub()


async def _next_discarded(store: Store) -> str | None:
    """Asked under the write lock, so that the transaction which discarded it has ended."""
    async with store.transaction() as db:
        if found := await db.one("SELECT id FROM campaigns WHERE server = ? LIMIT 1", NOWHERE):
            return str(found[0])
        await db.run("DELETE FROM servers WHERE id = ?", NOWHERE)
    return None


async def _delete_rows(store: Store, table: str, key: str, campaign: str) -> None:
    some = f"SELECT {key} FROM {table} WHERE campaign = ?1 LIMIT {MOST_ROWS}"
    while await store.slow_reader.one(f"SELECT 1 FROM ({some}) LIMIT 1", campaign):
        async with store.transaction() as db:
            await db.run(f"DELETE FROM {table} WHERE campaign = ?1 AND ({key}) IN ({some})", campaign)


async def delete_entries(store: Store, where: str, *parameters: object) -> None:
    """The journal entries that meet a condition, which needs an index."""
    while positions := await some_entries(store.slow_reader, where, *parameters):
        async with store.transaction() as db:
            # A position can be used again once it is free, so the condition is asked again.
            sql = f"DELETE FROM journal NOT INDEXED WHERE {where} AND position IN (SELECT value FROM json_each(?))"
            await db.run(sql, *parameters, json.encode(positions).decode())


async def some_entries(db: Db, where: str, *parameters: object) -> list[int]:
    """The positions of as many entries that meet a condition as one transaction should change."""
    sizes = f"SELECT position, coalesce(length(overwritten), 0) AS size FROM journal WHERE {where}"
    sizes += f" ORDER BY position LIMIT {MOST_ROWS}"
    ((found,),) = await db.all(f"SELECT json_group_array(json_array(position, size)) FROM ({sizes})", *parameters)
    positions, undo = [], 0
    for position, size in json.decode(found):
        positions.append(position)
        undo += size
        if undo > MOST_UNDO:
            break
    return positions
