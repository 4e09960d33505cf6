"""A full, read-only or damaged file, under the real bot."""

import pytest

from data import schema, upkeep
from data.store import Store
from tests.support.state import query, rows


async def pragma(table, setting):
    async with table.bot.table.store.transaction() as db:
        await db.run(f"PRAGMA {setting}")


async def test_a_full_disk_gets_a_clear_message_and_play_resumes_with_room(game, logged_errors):
    await pragma(game, "max_page_count = 1")
    for number in range(200):
        before = rows(game)
        if (reply := await game.gm("/site add", name=f"Site {number}")).refused:
            break
    assert "the disk is full" in reply.private
    assert not reply.public
    assert rows(game) == before
    assert logged_errors.pop()
    await pragma(game, "max_page_count = 100000")
    assert not (await game.gm("/site add", name=f"Site {number}")).refused
    assert "1 in campaigns" in upkeep.check(game.database)


async def test_a_file_that_turns_read_only_can_still_be_read(game, logged_errors):
    await pragma(game, "query_only = ON")
    assert "the database is read-only" in (await game.gm("/campaign day")).private
    assert logged_errors.pop()
    assert "Bank" in (await game.ada("/site list")).text
    await game.restart()
    assert "Day 2" in (await game.gm("/campaign day")).text


@pytest.mark.parametrize(
    ("offset", "damage", "cause"), [(18, b"\3", "read-?only"), (100, b"\xff" * 900, "malformed|damaged")]
)
async def test_a_read_only_or_damaged_file_is_refused_untouched_and_opens_once_mended(tmp_path, offset, damage, cause):
    store = Store(tmp_path / "footpad.db")
    await store.open()
    await store.close()
    sound = store.path.read_bytes()
    store.path.write_bytes(broken := sound[:offset] + damage + sound[offset + len(damage) :])
    with pytest.raises(schema.StoreError, match=cause):
        await store.open()
    assert store.path.read_bytes() == broken
    store.path.write_bytes(sound)
    await store.open()
    await store.close()


async def test_a_migration_is_preceded_by_a_copy(game, monkeypatch):
    released, before = schema.migrations(), rows(game)
    monkeypatch.setattr(schema, "migrations", lambda: [*released, "DELETE FROM records"])
    await game.restart()
    copy = game.database.with_name(f"footpad.db.before-{len(released) + 1}")
    assert rows(game) == [] != before
    assert query(copy, "SELECT kind, id, version, body FROM records ORDER BY kind, id") == before
