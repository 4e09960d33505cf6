"""A change that is worked out before the write lock is taken."""

import re

from bot.core.records import Records
from bot.ui import ahead, table
from tests.support import direct
from tests.support.state import records_of, rows


async def test_it_is_worked_out_again_if_anything_was_written_meanwhile(game, monkeypatch):
    await game.gm("/site add", name="Gaol")
    await game.gm("/guard add", name="Brom", site="Bank")
    await game.gm("/guard add", name="Cass", site="Gaol")
    remove_cass = (await game.gm("/site remove", site="Gaol")).messages[0].buttons["Remove"]
    await game.gm("/site remove", site="Bank")
    work_out = ahead.work_out

    async def overtaken(turn, change):
        monkeypatch.undo()
        make = await work_out(turn, change)
        await direct.press(game, game.gm, remove_cass)
        return make

    monkeypatch.setattr(ahead, "work_out", overtaken)
    assert "Bank is removed" in (await game.gm.press("Remove")).private
    assert rows(game) == []
    await game.gm("/undo")
    await game.gm.press("Undo")
    assert sorted(record.name for record in records_of(game).everything()) == ["Bank", "Brom"]


async def test_a_large_campaign_is_loaded_before_the_lock_and_not_again(game, monkeypatch):
    await game.gm("/guard add", name="Brom", site="Bank")
    prepared = []
    monkeypatch.setattr(table, "LARGE", 0)
    monkeypatch.setattr(Records, "prepare", lambda records: prepared.append(records))
    await game.gm("/guard add", name="Cass", site="Bank")
    (used,) = prepared
    assert [change.kind for change in used.changes()] == ["character"]


async def test_what_was_loaded_early_is_dropped_if_anything_was_written_meanwhile(game, monkeypatch):
    await game.gm("/site add", name="Gaol")
    await game.gm("/guard add", name="Cass", site="Gaol")
    remove_cass = (await game.gm("/site remove", site="Gaol")).messages[0].buttons["Remove"]
    load = ahead.load

    async def overtaken(*arguments, **options):
        monkeypatch.undo()
        early = await load(*arguments, **options)
        await direct.press(game, game.gm, remove_cass)
        return early

    monkeypatch.setattr(table, "LARGE", 0)
    monkeypatch.setattr(ahead, "load", overtaken)
    assert "There is no guard called" in (await game.gm("/guard rename", guard="Cass", name="Dunn")).private
    assert [record.name for record in records_of(game).everything()] == ["Bank"]


async def test_a_removal_names_the_first_twelve_dependents_in_natural_order(game):
    for number in range(1, 22):
        await game.gm("/thievery lock", name=f"Lock {number}", dc=10, site="Bank")
    lines = (await game.gm("/site remove", site="Bank")).private.splitlines()
    named = [line for line in lines if "Lock" in line]
    assert [int(re.search(r"\d+", line)[0]) for line in named] == list(range(1, 13))
    assert "- and 9 more" in lines
