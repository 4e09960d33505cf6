import asyncio
import sqlite3
from contextlib import closing, suppress

import pytest

from bot.app import create_bot
from data import schema, settings
from data.schema import StoreError
from data.store import Store
from tests.support.state import query


@pytest.fixture
async def store(tmp_path):
    opened = Store(tmp_path / "new folder" / "footpad.db")
    await opened.open()
    yield opened
    await opened.close()


async def test_it_is_durable_and_checks_references(store):
    async with store.transaction() as db:
        found = [await db.one(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "foreign_keys")]
    assert found == [("wal",), (2,), (1,)]


async def test_the_reader_sees_only_what_is_committed_and_cannot_write(store):
    async with store.transaction() as db:
        await settings.put(db, "key", "new")
        assert await settings.get(store.reader, "key") is None
    assert await settings.get(store.reader, "key") == "new"
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        await settings.put(store.reader, "key", "newer")


@pytest.mark.parametrize("cancellations", [1, 3])
@pytest.mark.parametrize("step", ["BEGIN", "first", "second", "COMMIT"])
async def test_a_cancelled_transaction_is_all_or_nothing_and_the_next_one_works(store, step, cancellations):
    async def write_both():
        async with store.transaction() as db:
            await settings.put(db, "first", "x")
            await settings.put(db, "second", "x")

    def cancel_during(sql):
        if step in sql and not task.done():
            asyncio.run_coroutine_threadsafe(cancel(), loop).result()

    async def cancel():
        for _ in range(cancellations):
            task.cancel()
            await asyncio.sleep(0)

    loop = asyncio.get_running_loop()
    await store._connections[0].set_trace_callback(cancel_during)
    task = asyncio.create_task(write_both())
    with suppress(asyncio.CancelledError):
        await task
    async with store.transaction() as db:
        await settings.put(db, "next", "x")
    assert task.cancelled()
    expected = ["first", "next", "second"] if step == "COMMIT" else ["next"]
    assert [key for (key,) in query(store.path, "SELECT key FROM settings")] == expected


async def test_migrations_run_in_order_and_a_failing_one_changes_nothing(store, monkeypatch):
    await store.close()
    released = schema.migrations()
    extra = ["CREATE TABLE one (a)", "CREATE TABLE two (a); nonsense"]
    monkeypatch.setattr(schema, "migrations", lambda: released + extra)
    with pytest.raises(StoreError, match="syntax error"):
        await store.open()
    assert query(store.path, "PRAGMA user_version") == [(len(released) + 1,)]
    assert query(store.path, "SELECT name FROM sqlite_schema WHERE name IN ('one', 'two')") == [("one",)]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (f"PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = 999", "newer Footpad"),
        ("CREATE TABLE recipes (name)", "another program"),
    ],
)
async def test_a_file_that_is_not_for_this_release_is_refused_untouched(tmp_path, script, cause):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        await Store(path).open()
    assert path.read_bytes() == before


async def test_a_bot_that_never_started_closes(tmp_path):
    bot = create_bot(tmp_path / "footpad.db")
    await bot.close()
    assert bot.is_closed()
