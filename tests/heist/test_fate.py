"""Fate Core's rules at the board: style, fate points, help, and whose choice a question is."""

import pytest

from bot.core.games import GM
from bot.rules.heist.terms import OUTSIDE, Ending, Happened, Mood, Status, Verb
from tests.heist.conftest import MIDDLE, WEST, begin, board, corridor, do, fudge, run_guards
from tests.heist.test_at_the_table import fail_at_the_wall
from tests.support.secrecy import assert_secret


@pytest.mark.parametrize(
    ("faces", "hurt", "boosts"),
    [("+++0", False, 0), ("++++", False, 1), ("+++0", True, 1), ("++00", True, 0)],
    ids=["the whole hit is needed", "a shift to spare", "a hurt guard", "no style"],
)
def test_an_attack_with_style_gets_a_boost_only_for_a_shift_that_it_gives_up(faces, hurt, boosts):
    game = corridor(WEST, skills={"Fight": 2})
    game.play.guards[0].hurt = hurt
    do(game, Verb.ATTACK, faces, "0000", skill="Fight")
    assert (game.play.guards, len(game.play.aspects)) == ([], boosts)


def test_a_guards_attack_with_style_is_the_whole_hit_and_no_boost():
    game = corridor(WEST)
    game.play.guards[0].mood = Mood.ALERTED
    do(game, Verb.STRIKE, "+000", "0000", actor=GM)
    assert (game.play.hit.shifts, game.play.aspects) == (3, [])


def test_guards_spread_their_attention():
    game = corridor(MIDDLE, MIDDLE, at=MIDDLE, crew=3)
    for _ in range(3):
        for guard in game.play.guards:
            guard.zone = MIDDLE
        run_guards(game, *["----", "0000"] * 2)
    picked = [event.roll.member for event in game.events if event.what is Happened.ROLLED]
    assert picked == [0, 1, 2, 1, 2, 0]


@pytest.mark.parametrize(
    ("crew", "ending"),
    [
        ([(Status.TAKEN_OUT, WEST), (Status.CAPTURED, OUTSIDE)], Ending.FOILED),
        ([(Status.ACTIVE, WEST), (Status.ACTIVE, MIDDLE)], Ending.FOILED),
        ([(Status.TAKEN_OUT, WEST), (Status.ACTIVE, OUTSIDE)], Ending.COSTLY),
    ],
)
def test_it_is_an_escape_only_if_somebody_got_out(crew, ending):
    game = corridor(crew=2)
    game.play.zones[WEST].task.done = True
    for member, (status, zone) in zip(game.play.members, crew, strict=True):
        member.status, member.zone = status, zone
    assert game.ending() is ending


async def test_a_player_cannot_name_an_easier_opposition_for_an_advantage_nor_learn_security():
    async def story(table, security):
        await table.gm("/campaign sample", system="heist")
        await table.gm("/heist house", site="Palazzo Lunare", security=security)
        await table.ada.press("Join")
        await table.ada.press("My turn")
        await table.ada.choose("Do something else", "Create an advantage")
        table.next_dice(*fudge("0000"))
        rolled = await table.ada(
            "/heist act", action="create an advantage", skill="Burglary", about="Fog", opposition=2
        )
        assert ("was not used" in rolled.private, "Fail: Juniper" in rolled.public) == (True, True)
        assert "the GM has Fog, with 1 free invoke" in (await table.ada.press("Let it stand")).public
        assert "The GM's to invoke: Fog ×1" in board(table).in_words

    await assert_secret(story, 5, 6)


async def test_what_the_gm_pays_to_invoke_a_characters_own_aspects_is_theirs_at_the_end(ball):
    await ball.gm.press("GM")
    await ball.gm.press("Turn my invoke prompts on")
    await ball.gm("/heist alarm", fate_points=3)
    await ball.gm("/heist hit", character="Juniper", shifts=2)
    await ball.ada.press("Mild")
    ball.next_dice(*fudge("++++"))
    await ball.gm("/heist act", action="overcome", skill="Burglary", about="a gate", opposition=-2, character="Juniper")
    for aspect in ("Bruised (free)", "Bruised (fate point)", "Counts Everything", "A Masked Ball"):
        await ball.gm.choose("Invoke for", aspect)
    await ball.ada.press("Let it stand (Juniper)")
    assert "- Juniper: 2 more fate points at the end" in board(ball).in_words
    await ball.gm("/heist end")
    assert "Juniper gets the 2 fate points" in (await ball.gm.press("End the heist")).public
    assert "5 fate points" in (await ball.ada("/character show")).private


async def test_a_latecomer_refreshes_once(mint):
    await mint.cy("/heist sheet", fate_points=1)
    await begin(mint)
    assert "Cy refreshes to 3 fate points" in (await mint.gm("/heist crew", character="Cy")).public
    await mint.cy("/heist sheet", fate_points=0)
    for status in ("benched", "active"):
        await mint.gm("/heist crew", character="Cy", status=status)
    assert "Bo 3 · Cy 0" in board(mint).text


async def test_one_who_was_on_the_bench_at_the_start_refreshes_on_coming_back(mint):
    await mint.cy("/heist sheet", fate_points=1)
    await mint.gm("/heist crew", character="Cy", status="benched")
    await begin(mint)
    assert "Cy refreshes to 3" in (await mint.gm("/heist crew", character="Cy", status="active")).public


async def test_a_question_says_whose_it_is_and_being_taken_out_is_confirmed(ball):
    assert "Let it stand (Juniper)" in (await fail_at_the_wall(ball)).buttons
    await ball.ada.press("Let it stand")
    asked = await ball.ada.press("Be taken out")
    assert (asked.private, asked.public) == (
        "Juniper could take this hit and go on. Be taken out of the heist instead?",
        "",
    )
    assert "Juniper is taken out" in (await ball.ada.press("Be taken out", on=asked)).public


async def test_the_board_and_the_gms_panel_show_every_aspect_and_whose_it_is(ball):
    await ball.gm("/heist aspect", name="Fog", invokes=1)
    await ball.gm("/heist aspect", name="Dogs", crew=False)
    panel, in_text = (await ball.gm.press("GM")).private, (await ball.ada.press("Map in text")).private
    for text in (in_text, panel):
        assert "Juniper: 3 fate points · No Lock Has Said No Twice · Counts Everything" in text
    for text in (board(ball).text, in_text, panel):
        assert "The crew's to invoke: Fog ×1\nThe GM's to invoke: Dogs\nAnyone's to invoke: A Masked Ball" in text


async def test_help_that_will_not_count_is_warned_of_and_named(ball):
    await ball.bo("/heist sheet", skills="Athletics 0")
    ball.next_dice(*fudge("0000", "0000"))
    for player in (ball.ada, ball.bo):
        await player.press("My turn")
        await player.choose("Move", "Go to Garden Wall")
    warned = await ball.bo.choose("Do something else", "Help Juniper")
    assert ("takes Athletics, and your help will not count" in warned.private, warned.public) == (True, "")
    await ball.bo.press("Help Juniper")
    rolled = await ball.ada.press("Get a rope over the spikes")
    assert "The help of Moth adds nothing: it takes Athletics at +1 or better." in rolled.public
