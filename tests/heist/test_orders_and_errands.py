import pytest

from bot.core.games import GM, QUIET, Move
from bot.rules.heist import engine, errands, moves, overrides
from bot.rules.heist.records import Guard, Hit
from bot.rules.heist.terms import OUTSIDE, Ask, Happened, Heading, Track, Verb
from tests.heist.conftest import EAST, MIDDLE, WEST, corridor, do, fudge, run_guards
from tests.support.dice import Faces


def thief(order, points=1, burglary=3):
    return corridor(invokes=order, fate_points=points, aspects=("Deft", "Bold"), skills={"Burglary": burglary})


@pytest.mark.parametrize(
    ("order", "points", "burglary", "dice", "is_asked"),
    [
        (Ask.ALWAYS, 1, 3, "++00", True),
        (Ask.MATTERS, 1, 3, "++00", False),
        (Ask.MATTERS, 1, 3, "+000", True),
        (Ask.MATTERS, 0, 3, "0000", False),
        (Ask.MATTERS, 1, -1, "+++0", True),
        (Ask.MATTERS, 1, -2, "+++0", False),
        (Ask.MATTERS, 2, -2, "+++0", True),
        (Ask.MATTERS, 1, 3, "----", True),
        (Ask.NEVER, 1, 3, "0000", False),
    ],
)
def test_a_standing_order_decides_whether_a_task_against_four_waits(order, points, burglary, dice, is_asked):
    game = thief(order, points, burglary)
    do(game, Verb.TASK, dice, skill="Burglary")
    assert (game.play.roll is not None) == is_asked


@pytest.mark.parametrize(
    ("order", "dice", "asked"), [(None, "+++0", GM), (None, "++++", None), (Ask.ALWAYS, "++++", GM)]
)
def test_in_a_quiet_game_the_gm_is_asked_only_about_a_roll_within_their_reach(order, dice, asked):
    game = corridor(WEST)
    game.flow, game.play.gm_prompts, game.play.gm_invokes = QUIET, True, order
    game.make_suspicious(game.play.guards[0], WEST)
    do(game, Verb.TASK, dice, skill="Burglary")
    assert moves.asked(game) == asked


@pytest.mark.parametrize(
    ("order", "shifts", "is_asked", "consequences"),
    [(Ask.ALWAYS, 1, True, 0), (Ask.MATTERS, 2, False, 0), (Ask.MATTERS, 3, True, 0), (Ask.NEVER, 3, False, 1)],
)
def test_a_standing_order_takes_a_hit(order, shifts, is_asked, consequences):
    game = corridor(hits=order)
    overrides.deal_hit(game, Hit(0, shifts, Track.PHYSICAL))
    assert (game.play.hit is not None, len(game.sheets[0].consequences)) == (is_asked, consequences)


async def test_an_order_given_during_a_question_answers_it(ball):
    await ball.ada.press("My turn")
    ball.next_dice(*fudge("0000", "+000"))
    await ball.ada.choose("Move", "Go to Garden Wall")
    await ball.ada.press("Get a rope over the spikes")
    await ball.ada.press("Options")
    assert "Done: Get a rope" in (await ball.ada.choose("Invokes", "Never")).public
    assert "invokes: never" in (await ball.ada("/heist sheet")).private


def carry_on(game):
    while move := errands.next_move(game):
        engine.apply(game, move)


def head_for(game, zone, actor=0):
    game.dice = Faces()
    engine.apply(game, Move(Verb.HEAD, actor, zone))
    carry_on(game)


def test_heading_takes_a_step_and_ends_the_turn_in_each_exchange_until_it_arrives():
    game = corridor()
    member = game.play.members[0]
    head_for(game, EAST)
    assert (member.zone, moves.due(game)) == (MIDDLE, [GM])
    run_guards(game)
    carry_on(game)
    assert (member.zone, member.errand, moves.due(game)) == (EAST, None, [GM])


def test_arriving_at_a_task_in_a_later_turn_leaves_the_action():
    game = corridor(at=EAST)
    head_for(game, WEST)
    run_guards(game)
    carry_on(game)
    assert (game.play.members[0].zone, moves.due(game)) == (WEST, [0])


@pytest.mark.parametrize(
    "happening",
    [
        lambda game: game.play.guards.append(Guard(1, EAST, Heading.EAST)),
        lambda game: overrides.set_sounded(game, sounded=True),
    ],
)
def test_a_guard_ahead_or_an_alarm_stops_the_errand_with_the_turn_unspent(happening):
    game = corridor()
    head_for(game, EAST)
    run_guards(game)
    happening(game)
    carry_on(game)
    assert (game.play.members[0].zone, moves.due(game), game.events[-1].what) == (MIDDLE, [0], Happened.STOPPED)


def test_someone_who_waits_passes_until_a_task_is_done_or_everyone_is_waiting():
    game = corridor(crew=2)
    head_for(game, WEST)
    run_guards(game)
    carry_on(game)
    assert moves.due(game) == [1]
    do(game, Verb.TASK, "++00", actor=1, skill="Burglary")
    run_guards(game)
    carry_on(game)
    assert moves.due(game) == [0, 1]
    for actor in (0, 1):
        head_for(game, WEST, actor)
    run_guards(game)
    carry_on(game)
    assert moves.due(game) == [0]


def test_an_alerted_guard_blocks_an_errand():
    game = corridor(WEST)
    game.alert(game.play.guards[0])
    assert "blocks the way" in errands.refusal(game, Move(Verb.HEAD, 0, OUTSIDE))
