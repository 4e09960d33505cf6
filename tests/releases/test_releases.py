"""Each folder here holds a database and an export that one release wrote. They are never edited."""

import json
import shutil
from pathlib import Path

import pytest

from bot.sandbox.table import Sandbox
from data import upkeep
from tests.support.state import campaign_rows, query, records_of

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/campaign.json"))


def ids_in(release):
    sections = json.loads((release / "campaign.json").read_bytes())["records"]
    return {(kind, item["id"]) for kind, section in sections.items() for item in section["items"]}


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
async def test_its_database_and_its_export_open_whole_and_agree(release, tmp_path):
    database = Path(shutil.copy(release / "footpad.sqlite", tmp_path / "footpad.db"))
    journal = query(database, "SELECT id FROM journal ORDER BY id")
    async with Sandbox.open(database) as table:
        assert "1 in campaigns" in upkeep.check(database)
        assert query(database, "SELECT id FROM journal ORDER BY id") == journal
        stored = records_of(table)
        kept = {(key, record.id): record for key, kind in stored.kinds.items() for record in stored.all(kind)}
        assert set(kept) == ids_in(release)
        assert {"burglary", "heist", "raid", "stealth", "thievery"} <= {kind.split(".")[0] for kind, _ in kept}

    async with Sandbox.open(tmp_path / "fresh.db") as table:
        await table.gm("/campaign import", file=("campaign.json", (release / "campaign.json").read_bytes()))
        await table.gm.press("Import")
        imported = records_of(table)
        assert len(campaign_rows(table, "Night Work")) == len(kept)
        assert {key: imported.get(type(record), key[1]) for key, record in kept.items()} == kept
        for system in ("heist", "raid"):
            assert not (await table.gm(f"/{system} board")).refused


def test_release_0_2_0_left_all_44_of_its_kinds_of_record():
    assert len({kind for kind, _ in ids_in(Path(__file__).parent / "0.2.0")}) == 44
