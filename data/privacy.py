"""Finding and erasing what is stored about a person or a server."""

import json
from collections.abc import Iterable

from data.store import Db


async def campaigns_of(db: Db, user: str) -> list[tuple[str, str, bool]]:
    """Each campaign that a person has had a part in: its id, its name, and whether they are a GM."""
    return await db.all(
        "SELECT id, name, EXISTS (SELECT 1 FROM gms WHERE campaign = id AND user = ?1)"
        " FROM people JOIN campaigns ON campaign = id WHERE user = ?1 ORDER BY name",
        user,
    )


async def count_entries(db: Db, user: str) -> int:
    ((count,),) = await db.all("SELECT count(*) FROM journal WHERE user = ?", user)
    return int(count)


async def forget_moves(db: Db, campaign: str, mentioning: Iterable[str]) -> None:
    """Drop the undo data that holds any of these ids. Release 0.1.0 kept them inside JSON text, with escaped quotes."""
    await db.run(
        "UPDATE journal SET overwritten = NULL WHERE campaign = ? AND overwritten IS NOT NULL AND EXISTS"
        " (SELECT 1 FROM json_each(?) WHERE instr(replace(overwritten, '\\', ''), '\"' || value || '\"'))",
        campaign,
        json.dumps(list(mentioning)),
    )


async def erase_person(db: Db, user: str) -> None:
    theirs = "user = ?1 AND campaign IN (SELECT campaign FROM people WHERE user = ?1)"
    for table in ("gms", "seen"):
        await db.run(f"DELETE FROM {table} WHERE {theirs}", user)
    await db.run(
        "UPDATE journal SET told = trim(replace(' ' || told || ' ', ' ' || ?1 || ' ', ' '))"
        " WHERE told != '' AND campaign IN (SELECT campaign FROM people WHERE user = ?1)",
        user,
    )
    for table in ("journal", "macros", "imports", "people"):
        await db.run(f"DELETE FROM {table} WHERE user = ?", user)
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
    """Only a server that is both gone and unused."""
    last_command = "SELECT at FROM journal WHERE campaign = campaigns.id ORDER BY position DESC LIMIT 1"
    in_use = f"EXISTS (SELECT 1 FROM campaigns WHERE server = servers.id AND ({last_command}) > ?1)"
    departed = f"SELECT id FROM servers WHERE left_at <= ?1 AND NOT {in_use} LIMIT 1"
    return bool(await db.all(f"DELETE FROM servers WHERE id = ({departed}) RETURNING 1", before))
