"""A choice is its owner's, its cost is said beforehand, and nothing is lost in silence."""

import pytest

from bot.rules.raid.geometry import Facing
from bot.rules.raid.records import Figure, Measure, Order, Picking, Question, Verb
from bot.rules.raid.terms import Happened
from tests.raid.conftest import FAIL, PASS, do, offered, open_floor, raid, run_sentries, spots, square, thief, totals
from tests.raid.test_at_the_table import board, set_up


async def begin(table, text, **orders):
    await set_up(table, text)
    await table.ada("/raid sheet", **orders)
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")


async def revealed_at_c2(table):
    await begin(table, "E,,,,\n,,,,,\n,,T,O")
    await table.gm("/raid figure", name="Ada", square="C2", hidden=False)


async def test_a_place_in_the_sample_keeps_nobody_out_of_another_raid(table):
    card = next(m for m in (await table.gm("/campaign sample", system="raid")).messages if "manifest" in m.text)
    thread = await table.add_thread("mint", table.channel)
    await table.gm("/raid zone", site="Mint", ready="Warehouse")
    mint = (await table.gm.at(thread)("/raid start", site="Mint")).messages[-1]
    await table.ada.press("Join", on=card)
    assert "Juniper" not in (await table.gm.at(thread).press("GM", on=mint)).private
    assert "joins the raid" in (await table.ada.at(thread).press("Join", on=mint)).public
    assert "Bo joins as Moth" in (await table.bo.at(thread).press("Join", on=mint)).public


async def test_an_attack_that_names_no_decoy_is_made_from_the_better_one(table):
    await begin(table, "E,,>,O")
    table.next_dice(*totals(PASS, FAIL))
    await table.ada("/raid move", square="C1", decoy=2)
    await table.ada.press("End turn")
    await table.gm.press("Run sentries")
    assert (
        "Surprise Sentry 1 from C1. attack 10" in (await table.ada("/raid attack", target="Sentry 1", odds=True)).text
    )


async def test_vanishing_goes_to_the_squares_that_are_typed(table):
    await revealed_at_c2(table)
    assert "D1: safe" in await table.ada.suggestions("/raid vanish", "square")
    assert "next to you" in (await table.ada("/raid vanish", square="E1")).private
    table.next_dice(*totals(PASS))
    await table.ada("/raid vanish", square="D1", second="D2")
    assert "Ada: decoys at D2 and D1" in board(table.ada).in_words


async def test_vanishing_goes_to_the_squares_that_are_picked_and_springs_a_trap_that_nobody_knew_of(table):
    await revealed_at_c2(table)
    await table.ada.press("My turn")
    await table.ada.press("Vanish…")
    table.next_dice(*totals(PASS))
    assert "walks into a trap at C3" in (await table.ada.choose("Put the decoys", "Vanish, to C1 and C3")).public
    assert "Ada: last decoy at C1" in board(table.ada).in_words


def test_no_decoy_is_put_on_a_known_trap():
    game = raid("E#,#\n#T,,\n####", "C2", hidden=False)
    game.learn(Measure.TRAP, square("B2"))
    assert not any(square("B2") in (move.target, move.detail) for move in offered(game, Verb.VANISH))
    do(game, Verb.VANISH, rolls=[PASS])
    assert sorted(spots(thief(game))) == ["C1", "D2"]
    game = raid("ET\n,,", "B2")
    game.learn(Measure.TRAP, square("B1"))
    assert square("B1") not in game.play.figures[game.admit(None)].spots


async def test_one_who_loses_both_decoys_at_once_chooses_where_to_be_revealed(table):
    await begin(table, "E...>O", reveal="ask")
    asked = await table.gm("/raid figure", name="Sentry 1", facing="West")
    assert "Ada has lost both decoys, and chooses where to be revealed. It is their choice" in asked.public
    assert (await table.bo.press("Be revealed at A1")).refused
    assert "Ada is revealed at A1" in (await table.ada.press("Be revealed at A1")).public


def test_so_does_one_whose_decoys_are_found_one_after_the_other_in_a_sentrys_move():
    game = raid(open_floor(",", E5="^"), "D3", "F2", duck=Order.NO)
    run_sentries(game, PASS)
    assert [prompt.question for prompt in game.play.prompts] == [Question.WHERE]
    do(game, Verb.ANSWER, 0)
    assert (spots(thief(game)), thief(game).hidden) == (["D3"], False)


@pytest.mark.parametrize(("order", "where"), [(Order.YES, "B1"), (Order.NO, "C1")])
def test_a_standing_order_answers_that_too(order, where):
    game = raid("E...>", "B1", "C1", reveal=order)
    game.play.aware = True
    do(game, Verb.DONE)
    do(game, Verb.FACE, Facing.WEST, actor=0)
    assert (spots(thief(game)), game.play.prompts) == ([where], [])


async def test_the_far_decoy_is_warned_of_and_an_objective_lost_with_it_is_announced(table):
    await begin(table, "E,O", reveal="ask")
    await table.ada.press("My turn")
    table.next_dice(*totals(PASS))
    await table.ada.choose("Act", "Do the objective at C1, losing the decoy at A1")
    told = (await table.ada.press("Be revealed at A1, and lose the action")).public
    assert "Ada is now too far from C1, and the action is lost." in told


async def test_so_is_a_move_that_only_the_decoy_given_up_could_make(table):
    await begin(table, "E,,,,,O")
    table.next_dice(*totals(FAIL))
    asked = await table.ada("/raid move", square="F1")
    assert "Lose the decoy at A1" in asked.buttons
    assert "too far from F1" in (await table.ada.press("Lose the decoy at B1, and lose the action")).public


def test_a_sentry_sets_its_facing_once_a_turn():
    game = raid("E,,,>", "A1")
    game.play.aware = True
    for facing in (Facing.NORTH, Facing.SOUTH):
        do(game, Verb.DONE)
        do(game, Verb.FACE, facing, actor=0)
        assert offered(game, Verb.FACE, 0) == []
        do(game, Verb.DONE, actor=0)


@pytest.mark.parametrize(("text", "possible"), [("E,#,,>", True), ("E,#,,,>", False), ("E,,,,,,,,>", True)])
def test_a_distraction_takes_a_line_or_four_squares(text, possible):
    assert bool(offered(raid(text, "A1", "B1"), Verb.DISTRACT)) is possible


@pytest.mark.parametrize(("picking", "again"), [(Picking.COMPLICATION, False), (Picking.CHECK, True)])
def test_a_complication_takes_one_check_a_round_whoever_makes_it(picking, again):
    game = raid("E.A.", "B1", hidden=False)
    game.play.figures.insert(0, Figure(True, 2, [square("B1")]))
    game.play.picking = picking
    game.learn(Measure.LOCK, square("C1"))
    do(game, Verb.UNLOCK, "C1", rolls=[FAIL])
    assert bool(offered(game, Verb.UNLOCK, 0)) is again
    for actor in (0, 1):
        do(game, Verb.DONE, actor=actor)
    assert offered(game, Verb.UNLOCK, 0)


async def test_running_the_sentries_says_whom_it_skips(table):
    await begin(table, "E,,,,>O")
    await table.bo.press("Join")
    await table.ada.press("My turn")
    await table.ada.press("End turn")
    assert "Run sentries now would skip Bo." in (await table.gm.press("GM")).private
    table.next_dice(*totals(FAIL))
    told = (await table.gm.press("Run sentries")).public
    assert ("Bo had not ended their turn, and is skipped." in told, "Ada had not" in told) == (True, False)


def test_so_does_ending_the_turns_of_the_players_sentries():
    game = raid("E,,>,>", "A1")
    game.play.aware, game.play.figures[1].character = True, "watchman"
    do(game, Verb.DONE)
    run_sentries(game)
    assert [event.figure for event in game.events if event.what is Happened.SKIPPED] == [1]
