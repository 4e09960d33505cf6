"""A change that is worked out before the write lock is taken."""

from bot.ui import ahead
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
