"""How hard the sample is, and the rulings that keep it so. `FOOTPAD_GAMES=2000` plays more."""

import os

import pytest

from bot.core.games import GM
from bot.core.simulation import simulate
from bot.rules.heist.records import Mood
from bot.rules.heist.terms import OUTSIDE, Ending, Happened, Verb
from tests.heist.conftest import WEST, corridor, do, fudge, run_guards, simulated
from tests.heist.tactics import TACTICS, playing

GAMES = int(os.environ.get("FOOTPAD_GAMES", "0"))


def clean(start, games):
    return simulate(start, range(GAMES or games)).share(Ending.CLEAN)


@pytest.mark.parametrize(("security", "least", "most"), [(2, 0.9, 1), (4, 0.54, 0.7), (5, 0.05, 0.5)])
def test_security_decides_how_often_the_crew_gets_away(security, least, most):
    assert least <= clean(simulated(security=security), 100) <= most


@pytest.mark.parametrize(("size", "most"), [(1, 0.85), (2, 0.72), (3, 0.72)])
def test_the_sample_is_a_fair_job_for_fewer(size, most):
    assert 0.5 <= clean(simulated(size), 100) <= most


@pytest.mark.parametrize("prompts", [True, False])
@pytest.mark.parametrize("tactic", TACTICS)
def test_no_tactic_beats_a_house_that_outclasses_the_crew(tactic, prompts):
    assert clean(playing(tactic, simulated(security=5), prompts=prompts), 8 if prompts else 30) <= 0.5


async def test_each_try_at_an_advantage_makes_the_next_harder(ball):
    await ball.gm("/heist sheet", character="Moth", fate_points=0)
    ball.next_dice(*fudge("++++", "--00"))
    first = await ball.ada("/heist act", action="create an advantage", skill="Burglary", about="Oiled Hinges")
    assert "wary" not in first.public
    second = await ball.bo("/heist act", action="create an advantage", skill="Stealth", about="Deep Shadows")
    assert "so this one is 1 harder.\nFail: Moth tries" in second.public


def test_a_boost_lasts_to_the_end_of_the_next_exchange():
    game = corridor(at=OUTSIDE)
    do(game, Verb.OVERCOME, "++00", skill="Burglary")
    run_guards(game)
    assert [aspect.name for aspect in game.play.aspects] == ["Boost"]
    run_guards(game)
    assert game.play.aspects == []
    assert [event.member for event in game.events if event.what is Happened.BOOST_LAPSED] == [0]


@pytest.mark.parametrize(("faces", "mood", "left"), [("-000", Mood.ALERTED, 1), ("--00", Mood.CALM, 2)])
def test_with_prompts_off_a_guard_has_one_fate_point_spent_for_it_if_that_finds_someone(faces, mood, left):
    game = corridor(WEST, skills={"Stealth": 3})
    game.play.gm_fate_points = 2
    do(game, Verb.DETECT, faces, "0000", actor=GM)
    assert (game.guard(1).mood, game.play.gm_fate_points, game.play.roll) == (mood, left, None)


def test_with_prompts_off_nothing_is_invoked_against_the_crews_own_rolls():
    game = corridor(WEST)
    game.play.gm_fate_points = 2
    game.alert(game.guard(1))
    do(game, Verb.TASK, "++00", skill="Burglary")
    assert (game.play.zones[WEST].task.done, game.guard(1).invokes, game.play.gm_fate_points) == (True, 2, 2)
