"""Properties that hold for every system's records, including those of a system added later."""

import pytest

from tests.support.monkey import Monkey
from tests.support.state import campaign_rows, rows

CHANGES = 25


@pytest.mark.parametrize("seed", range(3))
async def test_undoing_any_sequence_of_commands_restores_the_campaign_exactly_at_every_step(table, seed):
    monkey = Monkey(table, seed)
    await monkey.set_up_every_sample()
    states = await monkey.play(CHANGES)
    panel = await table.gm("/undo")
    while "Undo" in panel.buttons:
        panel = await table.gm.press("Undo", on=panel)
        assert not panel.refused
        if len(states) > 1 and rows(table) != states[-1]:
            states.pop()
            assert rows(table) == states[-1]
    assert (len(states), rows(table)) == (1, [])


@pytest.mark.parametrize("seed", range(3, 6))
async def test_export_then_import_gives_the_same_campaign(table, seed):
    monkey = Monkey(table, seed)
    await monkey.set_up_every_sample()
    await monkey.play(CHANGES)
    (file,) = (await table.gm("/campaign export")).messages[0].files.items()
    await table.gm("/campaign import", file=file)
    await table.gm.press("Import")
    assert campaign_rows(table, "Sample campaign 2") == campaign_rows(table, "Sample campaign") != []
