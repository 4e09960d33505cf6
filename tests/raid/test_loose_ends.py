import pytest
from msgspec.structs import replace

from bot.core import UserError
from bot.rules.raid import geometry, maps, moves, sites, watching
from bot.rules.raid.geometry import Facing
from bot.rules.raid.moves import YES
from bot.rules.raid.records import Measure, Order, Question, Verb
from tests.raid.conftest import PASS, do, offered, open_floor, raid, spots, square, thief
from tests.raid.test_at_the_table import board, set_up


def test_the_squares_offered_for_a_shove_do_not_show_whether_a_door_is_locked():
    def places(door):
        game = raid(f"E,,,,#,,\n,,,,>{door},O\n,,,,,#,,", "A1", "A2", shove=Order.NO)
        do(game, Verb.DISTRACT, 0, rolls=[PASS, PASS])
        return offered(game, Verb.SHOVE)

    assert places("A") == places("+") != []


def test_one_cannot_act_with_one_decoy_and_then_appear_at_the_other():
    game = raid("E......O", "A1", "G1", reveal=Order.ASK)
    do(game, Verb.OBJECTIVE, "H1", 1, rolls=[PASS])
    assert game.play.prompts[0].question is Question.REVEAL
    do(game, Verb.ANSWER, YES)
    assert (spots(thief(game)), game.play.taken) == (["A1"], [])


def test_an_attack_into_darkness_takes_the_lines_penalty():
    for ground, target in ((".", 10), (",", 8)):
        game = raid(f"E{ground * 5}>{ground}", "A1")
        assert watching.attacking(game, offered(game, Verb.ATTACK)[0]).target == target


def test_a_decoy_placed_in_a_secured_segment_finds_it():
    game = raid("E.==.O", "B1", "C1")
    game.sweep()
    assert game.knows(Measure.SEGMENT, square("C1"))


def test_saving_the_same_text_keeps_the_gms_changes_to_sentries():
    zone = sites.draw(None, "site", "E..v<")
    edited = replace(zone, sentries=(replace(zone.sentries[0], facing=Facing.SOUTH_EAST),))
    assert sites.draw(edited, "site", "E..v<") == edited
    assert [sentry.facing for sentry in sites.draw(edited, "site", "E..^<").sentries] == [Facing.NORTH]
    assert sites.draw(edited, "site", "E...<").sentries == ()


def test_a_space_used_as_floor_is_refused_and_shifts_nothing():
    with pytest.raises(UserError, match=r"Row 1, column 3.*full stop"):
        maps.read("E. .O\n.. ..")


async def test_with_everyone_out_and_the_job_not_done_the_gm_is_asked_and_can_call_it_done(table):
    await set_up(table, "E...O")
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    assert "No intruder is left" in (await table.gm("/raid figure", name="Ada", status="out")).public
    assert "Mint" in (await table.gm("/inbox")).private
    await table.gm("/raid end", outcome="job done")
    assert board(table.ada).text.startswith("Job done")


async def test_the_panel_passes_to_the_other_decoy_once_one_has_gone_as_far_as_it_can(table):
    await set_up(table, "E,,,,,,O\n,,,,,,,>")
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    assert "Moving from A1" in (await table.ada.press("My turn")).private
    table.next_dice(1, 1, 1)
    assert (
        "Moving from D1. You have a guard (to duck) and 1 movement" in (await table.ada.choose("Go to", "D1")).private
    )
    assert "Moving from B1. You have a guard (to duck) and 4 movement" in (await table.ada.press("→")).private
    assert "Moving from" not in (await table.ada.press("End turn")).private


async def test_the_card_that_says_a_sentry_lost_offers_its_intruders_the_shove(table):
    await set_up(table, "E,,,,,>,O")
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    table.next_dice(5, 5, 5)
    card = (await table.gm.press("Run sentries")).messages[0]
    assert "Only an intruder" in (await table.bo.press("Shove", on=card)).private
    await table.ada.press("Shove", on=card)
    await table.ada.choose("Move the sentry", "Move Sentry 1 to H1")
    assert "Sentry 1: at H1" in board(table.ada).in_words
    assert not (await table.gm("/raid end")).public
    assert "Job done" in (await table.gm.press("Job done")).public
    assert (await table.ada.press("Shove", on=card)).refused


async def test_of_more_squares_than_a_menu_holds_the_objective_comes_first_and_then_the_way_out(table):
    await set_up(table, open_floor(",", A9=",", E5="E", C5="O"))
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    table.dice.otherwise = lambda count, _: [1] * count
    await table.ada.press("My turn")
    await table.ada.choose("Go to", "D5: safe, by an objective")
    await table.ada.press("End turn")
    await table.ada.choose("Act", "Do the objective")
    await table.ada.press("End turn")
    assert "Job done" in (await table.ada.choose("Go to", "E5: safe, leaves the zone")).public


@pytest.mark.parametrize(("sentry", "mark"), [("<", "seen"), (">", "safe")])
async def test_a_path_is_marked_as_it_will_be_once_its_door_is_open(table, sentry, mark):
    await set_up(table, f"E.+..{sentry}O", fog=False)
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    assert f"D1: {mark}, through a door" in await table.ada.suggestions("/raid move", "square")


def test_the_path_taken_avoids_a_door_that_would_show_the_other_decoy():
    game = raid("E#####\n..+..<\n#.#%##\n#...##", "B2", "A2")
    seen = moves.exposure(game, 1, 0)
    assert seen([square("C2")])
    assert [geometry.name(step) for step in moves.routes(game, 1, 0)[square("D4")]] == ["B3", "B4", "C4", "D4"]


async def test_the_map_in_text_has_the_figures_and_no_secret(table):
    await set_up(table, "E.T#.\n..+>O", fog=False)
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    text = (await table.ada.press("Map in text")).private
    assert " 1 @@.#!\n 2 ..+SO" in text
    assert "Sentry 1: at D2, facing east" in text


async def test_undo_says_what_a_quiet_step_was(table):
    await set_up(table, "E,,,,,,O\n,,,,,,,>")
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    table.next_dice(1, 1, 1)
    await table.ada("/raid move", square="C1", decoy=1)
    await table.ada.press("→")
    assert "Ada goes from C1 to D1" in (await table.gm("/undo")).private
    assert "goes from C1" not in (await table.gm("/history")).private
    assert "change nothing" in (await table.gm("/raid figure", name="Ada")).private
