"""A quiet game, with the sample heist: Ada is Juniper and Bo is Moth, against a Security of +2."""

import pytest

from tests.heist.conftest import fudge
from tests.heist.pressing import both_ways, match_at
from tests.support.secrecy import assert_secret

ROPE = "Juniper: Get a rope over the spikes"


async def seated(table, security=2):
    await table.gm("/campaign sample", system="heist")
    await table.gm("/heist house", site="Palazzo Lunare", security=security)
    for player in (table.ada, table.bo):
        await player.press("Join")
    await table.gm("/heist guard", number=1, remove=True)
    await table.gm("/campaign pace", hours=0)
    return table


@pytest.fixture
async def quiet(table):
    return await seated(table)


def board(table):
    (only,) = [message for message in table.cy.sees if "picture.png" in message.files]
    return only


def new_in_public(*replies):
    return [one for reply in replies for one in reply.messages if one.only_for is None and not one.edited]


async def tie_at_the_wall(table):
    """Juniper ties, and is asked."""
    table.next_dice(*fudge("0000", "0000"))
    await table.ada.choose("Step or dash", "Step to Garden Wall")
    await table.ada.press(ROPE)
    assert "Juniper can still invoke" in board(table).in_words


async def test_an_exchange_is_one_message_which_is_left_behind_as_its_story(quiet):
    quiet.next_dice(*fudge("0000"))
    await quiet.ada.choose("Head for", "Garden Wall")
    first = board(quiet)
    quiet.next_dice(*fudge("0000"))
    last = await quiet.bo.press("Pass")
    (second,) = new_in_public(last)
    story = next(message for message in quiet.cy.sees if message.id == first.id)
    assert story.text.splitlines() == [
        "Juniper goes to Garden Wall.",
        "The opposition to “Get a rope over the spikes” is Fair (+2).",
    ]
    assert (list(story.buttons), story.files) == (["GM view"], {})
    assert second.text.startswith("Moth waits.\nThe House sends nobody.\nExchange 2 begins.")
    assert (second.id, second.pings) == (board(quiet).id, ["ada"])
    assert "Security" in (await quiet.gm.press("GM view", on=story)).private
    assert "Only a GM" in (await quiet.ada.press("GM view", on=story)).private

    step = await quiet.ada.choose("Head for", "Outside")
    assert (new_in_public(step), step.private) == ([], "")
    assert "Juniper goes to Outside the House" in board(quiet).in_words
    await quiet.gm("/undo")
    await quiet.gm.press("Undo")
    assert "Juniper goes to Outside" not in board(quiet).in_words


async def test_a_story_that_cannot_be_left_behind_moves_to_the_next_board(quiet):
    await quiet.ada.press("Pass")
    await quiet.restart()
    quiet.fail("PATCH", "/channels/*/messages/*", 400)
    quiet.next_dice(*fudge("0000"))
    await quiet.bo.press("Pass", on=board(quiet))
    assert board(quiet).text.startswith("Juniper waits.\nMoth waits.")


async def test_a_doubled_press_on_the_board_acts_once(quiet):
    await quiet.ada.press("Pass")
    await quiet.bo.press("My turn")
    panel = quiet.bo.sees[-1]
    quiet.next_dice(*fudge("0000"))
    await quiet.bo.press("Pass", on=board(quiet))
    await quiet.bo.press("Pass", on=panel)
    assert (match_at(quiet).round, match_at(quiet).due()) == (2, [0, 1])


async def test_a_move_chosen_during_a_question_is_held_through_a_restart_and_then_played(quiet):
    await tie_at_the_wall(quiet)
    await quiet.bo.press("My turn")
    await quiet.bo.press("Pass")
    held = await quiet.bo.choose("Move", "Go to Garden Wall")
    assert "That replaces Pass" in held.private
    assert "Held until the table is free: Go to Garden Wall" in held.private
    await quiet.restart()
    await quiet.ada.choose("Invoke for +2", "No Lock")
    assert "Done: Get a rope over the spikes.\nMoth goes to Garden Wall." in board(quiet).in_words


async def test_a_held_move_that_has_grown_riskier_is_dropped_and_its_player_is_called(quiet):
    await quiet.gm("/heist guard", zone="Garden Wall")
    await tie_at_the_wall(quiet)
    await quiet.bo.press("My turn")
    await quiet.bo.choose("Move", "Go to Garden Wall")
    (page,) = new_in_public(await quiet.ada.press("Let it stand"))
    assert "Moth's held move, Go to Garden Wall, is dropped. There are more guards there" in page.text
    assert page.pings == ["bo"]


async def test_a_typed_deed_is_held_with_its_words_and_a_held_move_can_be_cancelled(quiet):
    await tie_at_the_wall(quiet)
    await quiet.bo("/heist act", action="overcome", skill="Athletics", about="a hedge")
    assert "Cancelled" in (await quiet.bo.press("Cancel that")).private
    await quiet.bo("/heist act", action="overcome", skill="Athletics", about="the moat", opposition=5)
    quiet.next_dice(*fudge("0000"))
    await quiet.ada.choose("Invoke for +2", "No Lock")
    assert "Moth tries to overcome the moat" in board(quiet).in_words
    assert match_at(quiet).play.roll.house.total == 5


async def test_the_next_exchanges_move_can_be_chosen_while_a_guard_looks_at_someone_else(quiet):
    await quiet.gm("/heist guard", zone="Garden Wall")
    quiet.next_dice(*fudge("0000", "++00", "0000"))
    await quiet.ada.choose("Head for", "Garden Wall")
    await quiet.bo.press("Pass")
    await quiet.bo.press("My turn")
    await quiet.bo.press("Pass")
    quiet.next_dice(*fudge("0000"))
    await quiet.ada.press("Let it stand")
    assert (match_at(quiet).round, match_at(quiet).due()) == (2, [0])


async def test_a_game_with_no_pace_keeps_its_flow_until_the_gm_chooses_and_can_go_back(table):
    await table.gm("/campaign sample", system="heist")
    await table.ada.press("Join")
    await table.ada.press("My turn")
    assert "Waiting for: The GM" in (await table.ada.press("Pass")).public
    await table.gm.press("Options")
    table.dice.otherwise = lambda count, sides: [2] * count
    assert "Exchange 2 begins" in (await table.gm.press("Let guards run themselves")).public
    await table.gm.press("Keep it quiet")
    assert "Pass" in board(table).buttons
    await table.gm.press("Tell every step")
    assert "Pass" not in board(table).buttons
    assert any(message.text.startswith("The game is quiet") for message in table.cy.sees)


async def test_quiet_steps_reach_the_log_channel(quiet):
    log = await quiet.add_channel("log")
    await quiet.gm("/campaign log", channel=log)
    await quiet.ada.press("Pass")
    assert quiet.history(log)[-1].text.startswith("Juniper waits.")


async def test_being_asked_does_not_tell_how_far_a_roll_fell_short_of_security():
    async def story(table, security):
        await seated(table, security)
        await table.ada("/heist sheet", fate_points=1)
        table.next_dice(*fudge("++00"))
        await table.ada("/heist act", action="create an advantage", skill="Lore", about="A rumour")
        assert "Juniper can still invoke" in board(table).in_words

    await assert_secret(story, 3, 9)


async def test_the_defaults_save_half_the_presses_two_thirds_of_the_messages_and_most_waits():
    quiet, ordinary = await both_ways(seed=0)
    assert quiet["presses"] <= ordinary["presses"] / 2
    assert quiet["messages"] <= ordinary["messages"] / 3
    assert quiet["waits"] <= ordinary["waits"] / 5
