import csv
import io
import re

import pytest

from bot.core.fairness import chance_of_being_as_uneven
from cogs.history import fairness as tallies
from cogs.history import rolls
from data import journal
from tests.support.text import assert_inert, nasty


async def labels(seat, **options):
    lines = (await seat("/history", **options)).private.splitlines()[1::2]
    return [line.split()[2] for line in lines if " · " in line]


async def test_each_person_sees_only_what_they_may(game):
    for visibility in ("public", "private", "gm", "blind"):
        await game.ada("/roll", dice=f"d1 {visibility}", visibility=visibility)
    assert await labels(game.ada) == ["gm", "private", "public"]
    assert await labels(game.bo) == ["public"]
    assert await labels(game.gm) == ["blind", "gm", "public"]
    await game.gm.press("Reveal")
    assert await labels(game.bo) == ["blind", "public"]


async def test_a_roll_in_a_channel_that_you_cannot_read_is_not_in_your_history(game):
    owner = await game.seat("owner", administrator=True)
    await owner.at(await game.add_channel("plotting", view_channel=False))("/roll", dice="d1 plot")
    await game.ada.at(await game.add_thread("aside", game.channel))("/roll", dice="d1 aside")
    assert await labels(game.bo) == ["aside"]
    assert await labels(owner) == ["aside", "plot"]


async def test_filters_combine_and_survive_paging(game):
    for number in range(10):
        await game.ada("/roll", dice=f"d1 # n{number} Zoë’s door")
    await game.bo("/roll", dice="d1 bo zoe's door")
    await game.ada("/stealth quick", ability="hide", awareness=1, observer=1, attention="attentive")
    assert await labels(game.cy, player=game.bo) == ["bo"]
    assert "tries to hide" in (await game.cy("/history", system="stealth")).private
    assert "No rolls match" in (await game.cy("/history", system="stealth", words="door")).private
    assert len(await labels(game.cy, player=game.ada, system="roll", words="DOOR zoe's")) == 8
    await game.restart()
    last = await game.cy.press("Next")
    assert [line.split()[2] for line in last.private.splitlines()[1::2]] == ["n1", "n0"]


async def test_a_search_cannot_probe_the_gms_view(game):
    await game.gm("/stealth guard", name="Brom", site="Bank", awareness=77)
    await game.ada("/stealth sheet", awareness=5)
    await game.ada("/stealth sneak", site="Bank")
    assert "No rolls match" in (await game.ada("/history", words="77")).private
    assert "77" in (await game.gm("/history", words="77")).private.splitlines()[2]


async def test_no_cell_of_the_download_is_a_formula(game):
    rogue = await game.seat("rogue", "=HYPERLINK(1)")
    await rogue("/roll", dice='-d1 # é;=1+1,"@SUM(A1)')
    await rogue("/roll", dice=f"d1 # {nasty('label')}")
    await game.ada("/history", words="e")
    content = (await game.ada.press("Download CSV")).messages[0].files["rolls.csv"].decode("utf-8-sig")
    header, _, first = csv.reader(io.StringIO(content))
    assert dict(zip(header[1:], first[1:], strict=True)) == {
        "player": "'=HYPERLINK(1)",
        "command": "roll",
        "visibility": "public",
        "undone": "",
        "result": "'-1 · é;'=1+1,\"@SUM(A1)",
        "details": "'=HYPERLINK(1) rolled -1d1 → −[1]",
    }
    assert_inert(game)


async def fairness(seat):
    await seat("/history")
    return (await seat.press("Fairness")).private


async def test_fairness_sets_the_tally_beside_chance_and_counts_only_what_you_may_see(game):
    game.next_dice(*[1, 2, 3, 4, 5, 6] * 5, 1, 2, 50, *[6] * 60)
    await game.ada("/roll", dice="32d6+d100")
    await game.ada("/roll", dice="60d6", visibility="blind")
    seen = await fairness(game.ada)
    assert "d6, 32 rolls\n1: 6 · 2: 6 · 3: 5 · 4: 5 · 5: 5 · 6: 5\nChance predicts about 5.3 of each. Ordinary" in seen
    assert "41–50: 1" in seen
    assert "Too few to judge" in seen
    assert "6: 65\nChance predicts about 15.3 of each. Very unusual" in await fairness(game.gm)


@pytest.mark.parametrize(
    ("tally", "chance"), [([60, 40], 0.0455), ([30, 20, 10], 0.0067), ([5, 8, 9, 8, 10, 20], 0.0199), ([7] * 20, 1)]
)
def test_the_chi_squared_test_matches_published_tables(tally, chance):
    expected = [sum(tally) / len(tally)] * len(tally)
    assert chance_of_being_as_uneven(tally, expected) == pytest.approx(chance, abs=5e-5)


async def test_a_search_goes_in_stretches_and_never_through_the_reader_that_commands_need(game, monkeypatch):
    monkeypatch.setattr(journal, "STRETCH", 2)
    for label in ("vault 1", "cellar", "cellar", "cellar", "vault 2", "vault 3", "cellar"):
        await game.ada("/roll", dice=f"d1 the {label}")
    _, reader, slow_reader = game.bot.table.store._connections
    quick, slow = [], []
    await reader.set_trace_callback(quick.append)
    await slow_reader.set_trace_callback(slow.append)
    assert re.findall("vault (.)", (await game.bo("/history", words="vault")).private) == ["3", "2", "1"]
    assert sum("BETWEEN" in sql for sql in slow) == 5
    assert "3 rolls" in (await game.bo.press("Download CSV")).private
    assert "7 rolls" in (await game.bo.press("Fairness")).private
    assert not any("journal" in sql for sql in quick)


async def test_a_download_and_a_tally_stop_at_their_budgets_and_say_so(game, monkeypatch):
    monkeypatch.setattr(rolls, "MOST_ROLLS", 2)
    monkeypatch.setattr(tallies, "MOST_SIZES", 1)
    game.next_dice(1, 1, 2, 3, 25)
    for dice in ("d4", "d6", "3d25"):
        await game.ada("/roll", dice=dice)
    await game.ada("/history")
    assert (await game.ada.press("Download CSV")).private.startswith("2 rolls, newest first, with times in UTC. There")
    tally = (await game.ada.press("Fairness")).private
    assert "1–2: 1 · 3–5: 1 · 6–7: 0" in tally
    assert "23–25: 1" in tally
    assert "Left out: 1 less used size of die." in tally
