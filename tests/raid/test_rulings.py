"""The rulings of docs/raid.md that no other test holds."""

import pytest

from bot.core.games import GM
from bot.rules.raid.checks import Skill
from bot.rules.raid.geometry import Facing, Line
from bot.rules.raid.moves import NO, YES
from bot.rules.raid.records import Figure, Measure, Order, RaidSheet, Status, Verb
from tests.raid.conftest import FAIL, PASS, do, offered, open_floor, raid, run_sentries, spots, square, thief, totals
from tests.raid.test_at_the_table import board, set_up


def line_north_from_e5(text, end):
    return raid(text, "A9").ground.line(square("E5"), Facing.NORTH, square(end))


def test_a_contester_who_fails_loses_however_wide_the_margin():
    game = raid(open_floor(",", E5="^"), "A1", "A2")
    run_sentries(game, 10, FAIL)
    assert (spots(game.play.figures[0]), offered(game, Verb.SHOVE)) == (["E3"], [])


def test_intruders_can_share_a_square():
    game = raid("E...", "B1", hidden=False)
    game.play.figures.insert(0, Figure(True, 2, [square("C1")]))
    do(game, Verb.GO, "C1")
    assert [spots(figure) for figure in game.play.figures] == [["C1"], ["C1"]]


@pytest.mark.parametrize("wall", ["E4", "F5"])
def test_a_line_that_grazes_the_corner_of_one_wall_is_clear(wall):
    assert line_north_from_e5(open_floor(**{wall: "#"}), "G3") is Line.CLEAR


def test_cover_on_the_far_square_counts_as_crossed():
    assert line_north_from_e5(open_floor(E2="%"), "E2") is Line.PENALTY


@pytest.mark.parametrize(("between", "line"), [(",", Line.CLEAR), ("#", Line.PENALTY)])
def test_a_light_does_not_reach_through_a_wall(between, line):
    assert line_north_from_e5(open_floor(",", F2=between, G2="*"), "E2") is line


@pytest.mark.parametrize(("decoys", "target"), [(("B1", "C1"), 9), (("C1", "D1"), 9), (("D1", "E1"), 7)])
def test_a_secured_segment_penalises_only_when_all_the_decoys_are_in_one(decoys, target):
    assert raid("E..==", *decoys).attempt(0, Skill.SUBTERFUGE).target == target


def test_decoys_in_two_secured_segments_are_penalised_since_either_could_be_the_real_one():
    assert raid("E.=.=", "C1", "E1").attempt(0, Skill.SUBTERFUGE).target == 7


@pytest.mark.parametrize(
    ("text", "trap", "found"),
    [("E..T.", "D1", True), ("E...T", "E1", False), ("E.#T.", "D1", False)],
    ids=["two squares away", "three squares away", "behind a wall"],
)
def test_a_search_reaches_two_squares_and_not_through_a_wall(text, trap, found):
    game = raid(text, "B1", hidden=False)
    do(game, Verb.SEARCH, rolls=[PASS])
    assert game.knows(Measure.TRAP, square(trap)) is found


def test_looking_for_traps_is_an_action():
    game = raid("E..T", "B1", hidden=False)
    do(game, Verb.SEARCH, rolls=[PASS])
    assert offered(game, Verb.SEARCH) == offered(game, Verb.GO) == []


def test_finding_a_door_locked_costs_no_movement():
    game = raid("E.A.", "B1", hidden=False)
    do(game, Verb.DOOR, "C1")
    assert game.knows(Measure.LOCK, square("C1"))
    assert thief(game).movement == [4]


def test_stepping_on_a_key_does_not_cost_the_other_decoy():
    game = raid("E..a", "B1", "C1")
    do(game, Verb.GO, "D1", 1, rolls=[PASS])
    assert (thief(game).keys, spots(thief(game))) == ("a", ["B1", "D1"])


def test_taking_a_downed_sentrys_key_costs_the_snap_but_not_the_action_or_the_other_decoy():
    game = raid("E...>", "B1", "D1")
    sentry, taker = game.play.figures
    sentry.status, sentry.keys = Status.DOWN, "a"
    do(game, Verb.TAKE, 0, 1)
    assert (taker.keys, taker.snap, taker.action, spots(taker)) == ("a", False, True, ["B1", "D1"])


def test_vanishing_puts_both_decoys_on_adjacent_squares_that_nobody_watches():
    game = raid(open_floor(E2="v", E5="%", D6="%"), "E5", hidden=False)
    do(game, Verb.VANISH, rolls=[PASS])
    assert (sorted(spots(thief(game))), thief(game).hidden) == (["D6", "E6"], True)


@pytest.mark.parametrize(("subterfuge", "appearance"), [(12, 5), (5, 12)])
@pytest.mark.parametrize(("roll", "distracted"), [(12, True), (13, False)])
def test_a_distraction_is_the_better_of_subterfuge_and_appearance(subterfuge, appearance, roll, distracted):
    game = raid(open_floor(",", E5="^"), "A1", "A2")
    game.sheets["thief"] = RaidSheet({Skill.SUBTERFUGE: subterfuge, Skill.APPEARANCE: appearance})
    do(game, Verb.DISTRACT, 0, rolls=[PASS, roll])
    assert game.play.figures[0].done is distracted


def test_a_sleeper_sees_nothing_and_cannot_be_distracted_into_moving():
    game = raid(open_floor(E5="^"), "E4", "E2")
    game.play.figures[0].asleep = True
    game.sweep()
    assert (spots(thief(game)), offered(game, Verb.DISTRACT)) == (["E4", "E2"], [])


@pytest.mark.parametrize(("between", "attacks"), [(".", 1), ("#", 0), ("+", 0)])
def test_an_attack_needs_a_line(between, attacks):
    assert len(offered(raid(f"E.{between}.>", "B1", hidden=False), Verb.ATTACK)) == attacks


@pytest.mark.parametrize(("ruling", "status"), [(YES, Status.DOWN), (NO, Status.ACTIVE)])
def test_the_gm_says_whether_a_hit_downs_its_target(ruling, status):
    game = raid("E.>", "B1", hidden=False)
    do(game, Verb.ATTACK, 0, rolls=[PASS, FAIL])
    assert game.play.figures[0].status is Status.ACTIVE
    do(game, Verb.RULE, 0, ruling, actor=GM)
    assert game.play.figures[0].status is status


def test_only_a_decoy_within_reach_can_be_attacked():
    game = raid("E,,,>", "B1", "D1", reveal=Order.NO)
    game.play.aware = True
    do(game, Verb.DONE)
    assert [move.detail for move in offered(game, Verb.ATTACK, actor=0)] == [1]


def test_stepping_onto_an_exit_that_is_no_entry_leaves():
    game = raid("E..X\n...O", "B1", hidden=False)
    do(game, Verb.GO, "D1")
    assert thief(game).status is Status.OUT


async def caper(table):
    return (await table.ada("/raid caper show", caper="Big")).private


@pytest.mark.parametrize(
    ("outcome", "edge"),
    [("job done", "bonus"), ("called off", "penalty"), ("a battle", "penalty"), ("a chase", "penalty")],
)
async def test_a_raid_settles_its_hot_spot_and_the_gm_can_overrule_it(table, outcome, edge):
    await set_up(table, "E,,,O")
    await table.gm("/raid caper add", caper="Big", spot="Mint", objective="Rob", site="Mint", affects="Getaway")
    await table.gm("/raid caper add", caper="Big", spot="Getaway", objective="Run")
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    await table.gm.press("Run sentries")
    await table.gm("/raid end", outcome=outcome)
    assert f"a {edge} from Mint" in await caper(table)
    await table.gm("/raid caper settle", caper="Big", spot="Mint", succeeded=True)
    assert "a bonus from Mint" in await caper(table)


async def test_casing_never_shows_an_alerts_measures(table):
    await set_up(table, "E,T,,O")
    table.next_dice(*totals(FAIL, PASS))
    await table.ada("/raid case", site="Mint")
    assert not (await table.gm("/raid measure", site="Mint", kind="trap", square="E1")).refused
    cased = await table.bo("/raid case", site="Mint")
    assert [line for line in cased.public.splitlines() if line.startswith("- ")] == ["- a trap at C1"]


async def test_without_fog_the_board_shows_every_sentry_and_every_key_on_the_floor_though_nobody_has_cased(table):
    await set_up(table, "E,#,a,>O", fog=False)
    await table.gm("/raid start", site="Mint")
    assert "Sentry 1: at G1" in board(table.ada).in_words
    assert "Keys: E1" in board(table.ada).in_words
