"""Deleting a large campaign: in small transactions, with the space given back."""

import asyncio
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from data import campaigns, deletion, journal, privacy, records
from data.store import Store
from tests.support.state import query

ROLL = journal.Entry(0, "night", 1, 1, "7", "Zoë", 0, "roll", visibility="public", text="4" * 2_000)
FIRST_RELEASE = Path(__file__).parent.parent / "releases" / "0.1.0" / "footpad.sqlite"


@pytest.fixture(params=["new", "0.1.0"])
async def store(tmp_path, request):
    opened = Store(tmp_path / "footpad.db")
    if request.param == "0.1.0":
        shutil.copy(FIRST_RELEASE, opened.path)
    await opened.open()
    async with opened.transaction() as db:
        await campaigns.create(db, 1, campaigns.Campaign("night", "Night", True, None, ("7",)), personal=False)
        await journal.add(db, [replace(ROLL, id=key) for key in range(1_000)])
        await records.write(db, "night", [("site", str(key), None, (1, "{}")) for key in range(300)], "stamp")
    yield opened
    await opened.close()


def left(store):
    counts = (f"(SELECT count(*) FROM {table} WHERE campaign = 'night')" for table in ("journal", "records"))
    return query(store.path, f"SELECT {', '.join(counts)}")[0]


async def test_it_is_out_of_reach_at_once_and_others_write_between_its_steps(store):
    async with store.transaction() as db:
        await campaigns.delete(db, "night")
        assert await campaigns.in_server(db, 1) == []
        assert await privacy.campaigns_of(db, "7") == []
        assert await journal.add(db, [replace(ROLL, id=1_000)]) == set()
    seen = []
    async with asyncio.timeout(60):
        while (0, 0) not in seen:
            async with store.transaction():
                seen.append(left(store))
    entries = [(count, 300) for count in range(1_000, -1, -200)]
    assert list(dict.fromkeys(seen)) == [*entries, (0, 100), (0, 0)]


async def test_a_departed_server_is_cleared_away_after_a_restart_and_the_space_comes_back(store):
    async with store.transaction() as db:
        await privacy.set_left(db, 1, 5)
        assert await privacy.erase_one_departed(db, before=10)
    await store.close()
    full = store.path.stat().st_size
    await store.open()
    await asyncio.gather(deletion.clear_away(store), deletion.clear_away(store))
    assert store.path.stat().st_size < full - 2_000_000
    assert store.path.with_name("footpad.db-wal").stat().st_size == 0
    assert query(store.path, "PRAGMA freelist_count") == [(0,)]
    assert query(store.path, "SELECT id FROM servers WHERE id <= 1") == []


async def test_entries_with_large_undo_data_go_a_few_at_a_time(store):
    async with store.transaction() as db:
        await db.run("UPDATE journal SET overwritten = ? WHERE id BETWEEN 0 AND 4", "x" * 400_000)
    assert len(await deletion.some_entries(store.reader, "campaign = ?", "night")) == 3
