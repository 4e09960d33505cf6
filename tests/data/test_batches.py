import asyncio
import sqlite3

import pytest
from msgspec.structs import replace

from data import campaigns, journal
from data.batches import Batches
from data.store import Store

ROLL = journal.Entry(0, "night", 1, 1, "7", "Zoë 🎲", 0, "roll", visibility="public", text='"4"\n\\', unread=True)


@pytest.fixture
async def store(tmp_path):
    opened = Store(tmp_path / "footpad.db")
    await opened.open()
    async with opened.transaction() as db:
        await campaigns.create(db, 1, campaigns.Campaign("night", "Night", True, None), personal=False)
    yield opened
    await opened.close()


def adding(batches, key, *, withdrawn=False, **changes):
    return asyncio.create_task(batches.add(replace(ROLL, id=key, **changes), lambda: withdrawn))


async def stored(store):
    return [entry.id for entry in await journal.by_user(store.reader, "7", 100)]


async def test_rolls_made_together_share_a_commit_and_are_stored_whole_and_in_order(store):
    statements, batches = [], Batches(store)
    await store._connections[0].set_trace_callback(statements.append)
    keys = [2**63 - 1, *range(50, 0, -1)]
    assert all(await asyncio.gather(*(adding(batches, key) for key in keys)))
    assert statements.count("COMMIT") == 1
    assert await journal.by_user(store.reader, "7", 100) == [replace(ROLL, id=key) for key in keys]


async def test_one_that_is_left_out_does_not_affect_the_others(store):
    batches = Batches(store)
    await adding(batches, 1)
    async with store.transaction():
        left_out = [adding(batches, 1), adding(batches, 2, campaign="gone"), adding(batches, 3, withdrawn=True)]
        cancelled, kept = adding(batches, 4), adding(batches, 5)
        await asyncio.sleep(0)
        cancelled.cancel()
    assert await asyncio.gather(*left_out, kept) == [False, False, False, True]
    assert await stored(store) == [1, 5]


@pytest.mark.parametrize(
    ("fault", "cure"), [("query_only = 1", "query_only = 0"), ("max_page_count = 1", "max_page_count = 9999")]
)
async def test_a_fault_reaches_everyone_in_the_batch_and_the_next_batch_works(store, fault, cure):
    batches = Batches(store)
    await store._connections[0].execute_fetchall(f"PRAGMA {fault}")
    failures = await asyncio.gather(*(adding(batches, key, text="x" * 9000) for key in (1, 2)), return_exceptions=True)
    assert [type(failure) for failure in failures] == [sqlite3.OperationalError] * 2
    await store._connections[0].execute_fetchall(f"PRAGMA {cure}")
    assert await adding(batches, 3)
    assert await stored(store) == [3]
