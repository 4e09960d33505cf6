from tests.raid.conftest import FAIL, PASS, totals
from tests.raid.test_at_the_table import board, set_up


async def begin(table, text):
    await set_up(table, text)
    await table.gm("/raid start", site="Mint")
    return await table.ada.press("Join")


async def test_with_two_entries_an_intruder_chooses(table):
    assert not (await begin(table, "E,#,E,O")).public
    await table.ada.choose("Go in at", "E1: safe")
    assert "Ada: decoys at E1 and F1" in board(table.ada).in_words


async def test_the_gms_intruders_take_an_entry_and_scores(table):
    await set_up(table, "E,#,E,O")
    assert "A1 and E1" in (await table.gm("/raid start", site="Mint", intruders=1, entry="B1")).private
    await table.gm("/raid start", site="Mint", intruders=1, entry="E1")
    assert "by hand" not in (await table.gm("/raid figure", name="Intruder 1", skill="subterfuge", score=13)).public
    table.next_dice(*totals(15))
    await table.gm("/raid move", square="F1", decoy=1)
    assert "Success by 0" in (await table.gm.press("GM view")).private


async def test_the_gm_reveals_and_moves_a_figure_which_can_then_vanish(table):
    await begin(table, "E,,,,O")
    assert "revealed" in (await table.gm("/raid figure", name="Ada", square="C1", hidden=False)).public
    assert "subterfuge 12" in (await table.ada("/raid vanish", odds=True)).private
    table.next_dice(*totals(PASS))
    assert "vanishes" in (await table.ada("/raid vanish")).public
    assert "Ada must lose a decoy" in (await table.gm("/raid figure", name="Ada", interference=True)).public
    assert "First, Ada must lose a decoy" in (await table.ada("/raid move", square="A1")).private


async def test_the_gm_changes_a_square_and_a_trap_is_laid_unannounced(table):
    await begin(table, "E,,,+O")
    await table.gm("/raid square", square="C1", change="add or remove a light")
    await table.gm("/raid square", square="E1", change="open or shut the door")
    assert "D1" not in (await table.gm("/raid square", square="D1", change="add or remove a trap")).public
    assert board(table.ada).alt.endswith("Ways out: A1 · Lights: C1")
    assert "Traps: D1" in (await table.gm.press("GM")).private
    assert "for later raids" in (await table.gm("/raid sentry", site="Mint", square="D1")).private


async def test_an_objective_can_take_a_check_which_the_gm_rolls_for_an_absent_player(table):
    await set_up(table, "EO\n,,")
    await table.gm("/raid rules", site="Mint", objective="scholarship")
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    await table.gm.press("GM")
    await table.gm.choose("Play for", "Ada")
    table.next_dice(*totals(PASS, FAIL))
    assert "against scholarship 11" in (await table.gm.choose("Act", "Do the objective")).public
    assert "Objectives: B1" in board(table.ada).in_words
    assert "objectives: no check" in (await table.gm("/raid rules", site="Mint", objective="no check")).private


async def test_a_map_is_for_those_who_have_cased_the_site(table):
    await set_up(table, "EO")
    await table.gm("/raid zone", site="Keep", ready="Gaol")
    assert "Try /raid case" in (await table.bo("/raid map", site="Keep")).private
    table.next_dice(*totals(PASS))
    cased = await table.ada("/raid case", site="Keep")
    again, full = [(await seat("/raid map", site="Keep")).messages[0] for seat in (table.bo, table.gm)]
    assert again.files == cased.messages[0].files != full.files


async def test_an_early_failure_is_a_penalty_until_its_hot_spot_is_removed(table):
    await set_up(table, "E,,,O")
    await table.gm("/raid caper add", caper="Big", spot="Bribe", objective="Pay", affects="Mint")
    await table.gm("/raid caper add", caper="Big", spot="Mint", objective="Rob", site="Mint")
    await table.gm("/raid caper settle", caper="Big", spot="Bribe", succeeded=False)
    assert "a penalty from Bribe" in (await table.ada("/raid caper show", caper="Big")).private
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    table.next_dice(*totals(PASS))
    assert "penalty: Bribe), so 12" in (await table.ada("/raid move", square="C1")).public
    await table.gm("/raid caper remove", caper="Big", spot="Bribe")
    assert "penalty" not in board(table.ada).in_words
    await table.gm("/raid caper remove", caper="Big")
    assert (await table.ada("/raid caper show", caper="Big")).refused
