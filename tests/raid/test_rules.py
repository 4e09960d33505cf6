from fractions import Fraction

import pytest

from bot.core.games import GM
from bot.rules.raid import maps, moves
from bot.rules.raid.checks import Attempt, Verdict
from bot.rules.raid.game import Happened
from bot.rules.raid.geometry import Facing
from bot.rules.raid.moves import KEEP_DECOYS, NO, YES
from bot.rules.raid.records import Ending, Figure, Order, Picking, Question, Status, Verb
from tests.raid.conftest import FAIL, PASS, do, offered, open_floor, raid, run_sentries, spots, square, thief
from tests.support.dice import brute_force

DARK = open_floor(",", E5="^")


def happened(game):
    return [event.what for event in game.events]


def test_the_net_of_bonuses_never_passes_two():
    check = Attempt("score", 10, ("a", "b", "c"), ("d",)).check
    assert check.odds()[Verdict.SUCCESS] == Fraction(160, 216)
    assert check.odds() == brute_force(lambda dice: check.roll(dice).verdict)
    assert Attempt("score", 16, ("a",)).check.odds()[Verdict.FAILURE] == Fraction(4, 216)


@pytest.mark.parametrize(("decoy", "survives"), [("E3", True), ("E4", False), ("E6", True), ("D5", False)])
def test_in_darkness_only_a_decoy_within_reach_in_front_is_lost(decoy, survives):
    game = raid(DARK, "A1", decoy)
    game.sweep()
    assert (decoy in spots(thief(game)), thief(game).hidden) == (survives, True)


@pytest.mark.parametrize(("answer", "where", "hidden"), [(NO, ["A1"], True), (YES, ["E4"], False)])
def test_losing_a_decoy_stops_the_move_and_offers_to_be_revealed_there(answer, where, hidden):
    game = raid(DARK, "A1", "E3")
    do(game, Verb.GO, "E4", 1, rolls=[PASS])
    do(game, Verb.ANSWER, answer)
    assert (spots(thief(game)), thief(game).hidden, game.play.aware) == (where, hidden, not hidden)


def test_one_snap_moves_both_decoys_by_their_own_safest_paths():
    game = raid(DARK, "C4", "A1")
    assert [square("D4"), square("E4")] not in [path[:2] for path in moves.routes(game, 1, 0).values()]
    do(game, Verb.GO, "G4", 0, rolls=[11])
    do(game, Verb.GO, "E1", 1)
    assert (spots(thief(game)), offered(game, Verb.GO)) == (["G4", "E1"], [])


@pytest.mark.parametrize(("answer", "where"), [(KEEP_DECOYS, ["A1", "C1"]), (1, ["A3"])])
def test_a_failed_snap_costs_the_action_or_a_decoy(answer, where):
    game = raid(DARK, "A1", "C1", reveal=Order.NO)
    do(game, Verb.GO, "A3", rolls=[12])
    do(game, Verb.ANSWER, answer)
    assert spots(thief(game)) == where


def test_a_natural_17_costs_a_decoy_as_well():
    game = raid(DARK, "A1", "C1", reveal=Order.NO)
    do(game, Verb.GO, "A3", rolls=[17])
    assert [prompt.question for prompt in game.play.prompts] == [Question.LOSE, Question.GIVE_UP]


def test_an_action_that_only_one_decoy_can_take_eliminates_the_other_and_the_raid_ends_at_the_exit():
    game = raid(open_floor(",", B8="O"), "B9", "I1", reveal=Order.NO)
    do(game, Verb.OBJECTIVE, "B8", rolls=[PASS])
    assert spots(thief(game)) == ["B9"]
    do(game, Verb.DONE)
    do(game, Verb.GO, "A9", rolls=[PASS])
    assert (thief(game).status, game.play.ending) == (Status.OUT, Ending.SUCCESS)


def test_vanishing_needs_no_clear_line_and_gives_two_decoys_and_never_more():
    assert not offered(raid(open_floor(E5="^"), "E2", hidden=False), Verb.VANISH)
    assert not offered(raid(DARK, "A1", "B1"), Verb.VANISH)
    for hidden in (False, True):
        game = raid(DARK, "B2", hidden=hidden)
        do(game, Verb.VANISH, rolls=[9])
        assert (thief(game).hidden, len(thief(game).spots), "B2" in spots(thief(game))) == (True, 2, hidden)


@pytest.mark.parametrize(("ground", "ducked"), [(",", True), ("_", False)])
def test_a_duck_wins_a_tie_of_margins_but_not_from_a_secured_segment(ground, ducked):
    game = raid(open_floor(ground, E5="^"), "A1", "A2")
    run_sentries(game, 8, 9)
    sentry = game.play.figures[0]
    if ducked:
        assert (spots(sentry), sentry.facing) == (["E5"], Facing.SOUTH_EAST)
        do(game, Verb.SHOVE, 0, "G7")
        do(game, Verb.TURN, 0, Facing.EAST)
        assert (spots(sentry), sentry.facing, offered(game, Verb.SHOVE)) == (["G7"], Facing.EAST, [])
    else:
        assert (spots(sentry), offered(game, Verb.SHOVE)) == (["E3"], [])


def test_a_guard_ducks_once_a_round_and_standing_orders_can_ask():
    game = raid(open_floor(",", E5="^", H5="^"), "A1", "A2", duck=Order.ASK, shove=Order.ASK)
    run_sentries(game, 8)
    do(game, Verb.ANSWER, YES, rolls=[PASS])
    do(game, Verb.TURN, 0, Facing.SOUTH, rolls=[8])
    assert (spots(game.play.figures[1]), game.play.round) == (["H3"], 2)


def test_a_sentry_may_decline_to_check_and_a_distraction_works_as_a_won_duck():
    game = raid(open_floor(",", E5="^", H5="^"), "A1", "A2")
    do(game, Verb.DISTRACT, 0, rolls=[PASS, PASS])
    do(game, Verb.DONE)
    do(game, Verb.DONE, actor=1)
    assert [(f.facing, f.shovable) for f in game.play.figures[:2]] == [(Facing.SOUTH_EAST, True), (Facing.NORTH, False)]


@pytest.mark.parametrize(("roll", "asleep"), [(9, True), (8, False)])
def test_a_sleeper_sees_nothing_checks_at_a_penalty_and_cannot_be_moved(roll, asleep):
    game = raid(open_floor(E5="^"), "E4", "E9", duck=Order.NO, reveal=Order.NO)
    game.play.figures[0].asleep = True
    run_sentries(game, roll)
    assert (game.play.figures[0].asleep, "E4" in spots(thief(game)), offered(game, Verb.SHOVE)) == (asleep, asleep, [])


@pytest.mark.parametrize(
    ("rolls", "hit"),
    [([FAIL, 10], True), ([8, 9, 10], True), ([8, 10, 10, 8], False), ([8, 10, 9, 8], True), ([FAIL, 11], False)],
)
def test_a_surprise_attack_can_be_defended_only_if_it_is_perceived(rolls, hit):
    game = raid(DARK, "A1", "E6")
    do(game, Verb.ATTACK, 0, 1, rolls=rolls)
    assert (spots(thief(game)), thief(game).hidden, game.play.figures[0].hit) == (["E6"], False, hit)


def test_a_downed_sentrys_key_opens_its_door_for_one_movement():
    game = raid(open_floor(",", E5="^", F6="A"), "A1", "E6")
    game.play.figures[0].keys = "a"
    do(game, Verb.ATTACK, 0, 1, rolls=[FAIL, PASS])
    do(game, Verb.RULE, 0, YES, actor=GM)
    do(game, Verb.TAKE, 0)
    do(game, Verb.DONE)
    do(game, Verb.GO, "F6")
    assert (thief(game).movement, game.play.shut) == ([2], [])


def test_once_aware_sentries_take_normal_turns_and_can_spot_or_attack_a_decoy():
    game = raid(DARK, "E6", "E8", duck=Order.NO, reveal=Order.NO)
    game.play.aware = True
    do(game, Verb.DONE)
    assert not offered(game, Verb.CHECK, 0)
    do(game, Verb.SPOT, 1, 1, rolls=[8], actor=0)
    do(game, Verb.ATTACK, 1, 0, rolls=[8], actor=0)
    assert (spots(thief(game)), thief(game).hidden) == (["E6"], False)


@pytest.mark.parametrize(("picking", "rounds"), [(Picking.CHECK, 1), (Picking.COMPLICATION, 2)])
def test_a_locked_door_is_found_by_trying_it_and_then_takes_a_check_or_a_complication(picking, rounds):
    game = raid("E.A.", "B1", hidden=False)
    do(game, Verb.GO, "D1")
    do(game, Verb.DONE)
    assert (spots(thief(game)), offered(game, Verb.UNLOCK), len(offered(game, Verb.GO))) == (["B1"], [], 1)
    game.play.picking = picking
    for _ in range(rounds):
        assert game.play.locked
        do(game, Verb.UNLOCK, "C1", rolls=[PASS])
        do(game, Verb.DONE)
    assert not game.play.locked


def test_opening_a_door_or_a_carried_light_can_cost_a_decoy():
    game = raid("E..+.<", "C1", "B1", reveal=Order.NO)
    do(game, Verb.DOOR, "D1", rolls=[PASS])
    assert not thief(game).hidden
    game = raid(DARK, "E3", "A1")
    game.play.figures[0].light = True
    game.sweep()
    assert spots(thief(game)) == ["A1"]


def test_a_trap_stops_the_move_and_costs_the_decoy_unless_it_was_spotted():
    game = raid("E,,T,,", "B1", "C1", reveal=Order.NO)
    do(game, Verb.GO, "F1", 1, rolls=[PASS])
    assert (spots(thief(game)), offered(game, Verb.GO)) == (["B1"], [])
    game = raid("E,,T,,\n,,,,,,", "B1", "C1")
    do(game, Verb.SEARCH, rolls=[PASS, PASS])
    assert Happened.FOUND in happened(game)
    assert square("D1") not in moves.routes(game, 0, 1)[square("E1")]


def test_five_rounds_are_an_exchange():
    game = raid("E..", "B1")
    for _ in range(5):
        assert Happened.EXCHANGE not in happened(game)
        do(game, Verb.DONE)
    assert Happened.EXCHANGE in happened(game)


def test_a_reveal_stops_run_sentries_even_when_a_question_comes_between():
    game = raid("E,,,,,,\n,,,,^,,\n,,,,,,,\n,,,,,,>", "C1", duck=Order.NO)
    game.play.figures[-1].spots = [square("E4")]
    game.play.figures[0].facing = Facing.SOUTH
    game.play.figures.append(Figure(True, 2, [square("D4"), square("A1")], "thief", hidden=True))
    run_sentries(game, PASS)
    assert (game.play.aware, game.play.prompts[0].question) == (True, Question.REVEAL)
    do(game, Verb.ANSWER, NO)
    assert (game.play.round, moves.waiting_for(game)) == (1, [1])


def test_run_sentries_leaves_a_players_sentry_to_its_player():
    game = raid("E,,,,,>,\n,,,,,,>,", "A1", duck=Order.NO)
    game.play.players_watch, game.play.figures[0].character = True, "watchman"
    run_sentries(game, PASS)
    assert [spots(figure) for figure in game.play.figures[:2]] == [["G1"], ["H2"]]
    assert (moves.waiting_for(game), offered(game, Verb.RUN, GM)) == ([0], [])


@pytest.mark.parametrize(("decoy", "sentry_at", "left"), [("A2", "C1", ["A1", "A2"]), ("D1", "E1", ["A1"])])
def test_a_sentry_turns_round_at_a_wall_whatever_is_behind_it(decoy, sentry_at, left):
    game = raid("E,,,>\n,,,,,", "A1", decoy, duck=Order.NO, reveal=Order.NO)
    run_sentries(game, PASS)
    sentry = game.play.figures[0]
    assert (sentry.facing, spots(sentry), spots(thief(game))) == (Facing.WEST, [sentry_at], left)


def test_a_beaten_sentry_can_be_shoved_only_until_an_intruder_moves():
    game = raid("E,,,,,>,", "A1", "B1", shove=Order.ASK)
    game.play.figures[0].facing = Facing.NORTH
    run_sentries(game, FAIL)
    do(game, Verb.ANSWER, YES)
    assert game.play.figures[0].facing is Facing.EAST
    assert offered(game, Verb.TURN)
    do(game, Verb.GO, "C1", 1, rolls=[PASS])
    assert offered(game, Verb.TURN) == offered(game, Verb.SHOVE) == []


@pytest.mark.parametrize(
    ("rolls", "hit", "guard"), [([FAIL], False, True), ([6, 6], False, False), ([6, 7], True, False)]
)
def test_a_normal_attack_is_defended_and_costs_the_guard_only_if_it_is_on_target(rolls, hit, guard):
    game = raid("E.<", "B1", hidden=False)
    game.play.aware = True
    do(game, Verb.ATTACK, 0, rolls=rolls)
    assert (game.play.figures[0].hit, game.play.figures[0].guard) == (hit, guard)


def test_interference_takes_the_decoy_that_its_owner_chooses():
    game = raid("E,,,", "B1", "C1", reveal=Order.NO)
    game.interfere(0)
    do(game, Verb.ANSWER, 1)
    assert spots(thief(game)) == ["B1"]


def test_with_one_decoy_a_failed_snap_can_be_paid_for_by_being_revealed():
    game = raid("E,,,", "B1")
    do(game, Verb.GO, "D1", rolls=[FAIL])
    do(game, Verb.ANSWER, 0)
    assert (spots(thief(game)), thief(game).hidden) == (["D1"], False)


def test_a_key_is_picked_up_by_walking_over_it():
    game = raid("E.a.", "B1")
    do(game, Verb.GO, "D1", rolls=[PASS])
    assert (thief(game).keys, game.play.keys) == ("a", {})


def test_an_aware_sentry_sets_its_own_facing():
    game = raid("E...>", "B1", "C1", reveal=Order.NO)
    game.play.aware = True
    do(game, Verb.DONE)
    do(game, Verb.FACE, Facing.WEST, actor=0)
    assert thief(game).hidden is False


@pytest.mark.parametrize(
    ("text", "lost"), [("E.X.O", ["the objective at E1"]), ("E.#E.O", []), ("E.A.a", ["the key at E1"])]
)
def test_what_cannot_be_reached(text, lost):
    assert maps.unreachable(maps.chart(maps.read(text))) == lost


def test_a_tab_inside_a_row_changes_nothing():
    assert maps.read("E.\t.O\n...\t.") == ("E..O", "....")
