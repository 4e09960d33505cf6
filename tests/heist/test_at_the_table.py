from io import BytesIO

import pytest
from PIL import Image

from tests.heist.conftest import fudge
from tests.support.dice import seeded
from tests.support.secrecy import assert_secret
from tests.support.text import assert_inert, nasty


def boards(table):
    return [message for message in table.cy.sees if "picture.png" in message.files]


async def fail_at_the_wall(table):
    table.next_dice(*fudge("0000", "--00"))
    await table.ada.press("My turn")
    await table.ada.choose("Move", "Go to Garden Wall")
    return await table.ada.press("Get a rope over the spikes")


@pytest.mark.parametrize(
    ("faces", "verdict"), [("-000", "Fail"), ("0000", "Tie"), ("++00", "Success"), ("+++0", "Success with style")]
)
async def test_quick(table, faces, verdict):
    table.next_dice(*fudge(faces))
    assert (await table.ada("/heist quick", skill=2, opposition=2)).verdict == verdict


async def test_the_sample_is_played_to_its_end_with_buttons_and_menus_alone(ball):
    await ball.cy.press("Join")
    await (await ball.seat("di")).press("Join")
    there = ["Garden Wall", "Gallery", "Barracks", "Ballroom", "Steward's Room", "Moon Vault"]
    route = [*there, "Kitchens", "Great Hall", "Garden Wall", "Outside"]
    await ball.gm("/heist alarm", fate_points=0)
    for other in ("Moth", "Tallow", "Wren"):
        await ball.gm("/heist crew", character=other, status="benched")
    # The guards' and the House's dice all come up minus, and Juniper's all plus.
    for zone in route:
        ball.dice.otherwise = lambda count, _: [1] * count
        await ball.ada.press("My turn")
        panel = await ball.ada.choose("Move", f"Go to {zone}")
        ball.dice.otherwise = lambda count, _: [3] * count
        await ball.ada.press(next(iter(panel.messages[0].buttons)))
        ball.dice.otherwise = lambda count, _: [1] * count
        if zone != "Outside":
            reply = await ball.gm.press("Run guards")
            while "Let it stand (Juniper)" in reply.buttons:
                reply = await ball.gm.press("Let it stand")
    assert "4 of 4 tasks done" in (await ball.gm.press("End the heist")).public
    (board,) = boards(ball)
    assert (board.text.splitlines()[0], *board.buttons) == ("Clean getaway: Palazzo Lunare", "Replay")
    await ball.gm.press("Loot and heat")
    assert "- Loot +4, now 4\n- Heat +1, now 1" in (await ball.gm.press("Take them")).public


async def test_the_board_comes_at_once_as_a_small_picture_and_there_is_only_ever_one(ball):
    (message,) = (await ball.cy("/heist board")).messages
    assert Image.open(BytesIO(message.files["picture.png"])).width == 724
    assert len(message.files["picture.png"]) < 200_000
    assert boards(ball) == [message]


async def test_a_restart_in_the_middle_of_an_invoke_loses_nothing(ball):
    await fail_at_the_wall(ball)
    await ball.restart()
    await ball.ada.choose("Invoke for", "No Lock")
    await ball.restart()
    assert "Your move" in (await ball.ada("/inbox")).private
    assert "Done: Get a rope" in (await ball.gm.press("Let it stand")).public
    assert "Waiting for: Moth.\nFate points: Juniper 2 · Moth 3" in boards(ball)[0].in_words


async def test_an_old_button_and_someone_elses_do_nothing(ball):
    waiting = await fail_at_the_wall(ball)
    prompt = next(m for m in waiting.messages if m.only_for is None and "Let it stand (Juniper)" in m.buttons)
    assert "for Juniper or the GM" in (await ball.bo.press("Let it stand", on=prompt)).private
    await ball.ada.choose("Invoke for", "No Lock", on=prompt)
    again = await ball.ada.choose("Invoke for", "Counts", on=prompt)
    assert ("moved on" in again.private, "2 fate points" in again.private, again.public) == (True, True, "")


async def test_of_two_players_pressing_at_once_both_are_played(ball):
    for player in (ball.ada, ball.bo):
        await player.press("My turn")
    await ball.ada.press("Pass")
    finished = await ball.bo.press("Pass")
    assert [message.pings for message in finished.messages if message.pings] == [["gm"]]


async def test_someone_with_a_character_of_their_own_can_still_join_the_sample(ball):
    await ball.cy("/heist sheet")
    assert "Free to Join: Tallow and Wren" in boards(ball)[0].in_words
    assert "Cy joins as Tallow" in (await ball.cy.press("Join", on=boards(ball)[0])).public


async def test_of_two_boards_in_a_channel_commands_go_to_the_one_brought_last(ball):
    await ball.gm.at(await ball.add_channel("elsewhere"))("/campaign sample", system="heist")
    for site in ("Palazzo Lunare", "Palazzo Lunare 2", "Palazzo Lunare"):
        await ball.gm("/heist board", site=site)
        await ball.gm("/heist board")
        assert boards(ball)[-1].text.splitlines()[0] == site


async def test_a_deleted_board_is_posted_anew(ball):
    await ball.delete(boards(ball)[0])
    await ball.gm("/heist alarm", sounded=True)
    assert "alarm has sounded" in boards(ball)[0].in_words


async def test_a_game_whose_channel_was_deleted_goes_on_in_another(ball):
    doomed = await ball.add_channel("doomed")
    await ball.gm.at(doomed)("/heist board")
    await ball.delete_channel(doomed)
    assert not (await ball.gm("/heist board")).refused
    await ball.gm("/heist alarm", sounded=True)
    assert "alarm has sounded" in boards(ball)[-1].in_words


async def test_a_board_that_cannot_be_edited_as_in_an_archived_thread_is_posted_anew(ball):
    ball.fail("PATCH", "/channels/*/messages/*", 400)
    await ball.gm("/heist alarm", sounded=True)
    assert ["alarm has sounded" in board.text for board in boards(ball)] == [True]


async def test_undo_steps_back_redraws_the_board_and_a_panel_from_before_is_good_again(ball):
    before, old = boards(ball)[0], await ball.bo.press("My turn")
    await fail_at_the_wall(ball)
    await ball.gm("/undo")
    for _ in range(2):
        await ball.gm.press("Undo")
    assert (boards(ball)[0].text, boards(ball)[0].files) == (before.text, before.files)
    assert "Moth waits." in (await ball.bo.press("Pass", on=old)).public


async def test_two_heists_run_at_once_in_separate_threads(ball):
    await ball.gm("/heist house", site="Mint", security=6)
    assert "in this channel already" in (await ball.gm("/heist plan", site="Mint")).private
    thread = await ball.add_thread("mint", ball.channel)
    await ball.gm.at(thread)("/heist plan", site="Mint")
    await ball.ada.at(thread).press("Join")
    await ball.ada.at(thread)("/heist task", zone="Press", task="Take the dies")
    assert "above the crew's best skill (+4)" in (await ball.gm.at(thread)("/heist start")).private
    assert [(await seat("/heist board")).verdict for seat in (ball.bo, ball.bo.at(thread))] == [
        "Palazzo Lunare",
        "Mint",
    ]


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("sheet", {"skills": "Burglery 3"}, "Did you mean Burglary"),
        ("sheet", {"skills": "Stealth"}, "then its number"),
        ("house", {"site": "Palazzo Lunare", "notice": 3}, "above the House's Security"),
        ("task", {"zone": "Attic", "task": "Hide"}, "plan is fixed"),
        ("task", {"zone": "Garden Wall"}, "remove:True"),
        ("guard", {"number": 1}, "change nothing"),
        ("zone", {"zone": "Garden Wall", "entrance": False}, "needs a way in"),
    ],
)
async def test_refusals(ball, command, options, cause):
    assert cause in (await ball.gm(f"/heist {command}", **options)).private


async def open_a_heist(table, site="Mint", zone="Press", task="Take the dies", **house):
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/heist house", site=site, **house)
    await table.gm("/heist plan", site=site)
    await table.ada("/heist sheet", skills="Burglary 4, Stealth +3", aspects=task)
    await table.ada.press("Join")
    await table.ada("/heist task", zone=zone, task=task)
    await table.gm("/heist start")
    await table.gm.press("Begin")
    await table.gm("/heist guard", zone=zone)


async def test_casing_is_one_try_at_the_gms_opposition(table):
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/heist house", site="Mint", security=3, details="One; Two; Three")
    await table.gm("/heist plan", site="Mint")
    await table.ada("/heist sheet", skills="Lore 5")
    await table.ada.press("Join")
    assert "Only the GM" in (await table.ada("/heist case", skill="Lore", opposition=-2)).private
    table.next_dice(*fudge("0000", "0000"))
    assert "Uncovered: One\nUncovered: Two" in (await table.ada("/heist case", skill="Lore")).public
    assert "had their try" in (await table.ada("/heist case", skill="Lore")).private
    assert "Authority in 2 zones" in (await table.ada("/heist case", skill="Lore", authority=True)).public


async def test_players_learn_neither_security_nor_guards_skills_nor_uncased_details():
    async def story(table, security):
        await open_a_heist(table, security=security, details=f"Secret {security}")
        evens_out = "0000" if security == 3 else "-000"
        table.next_dice(*fudge(evens_out))
        await table.gm("/heist crew", character="Ada", zone="Press")
        await table.gm("/heist zone", zone="Press", alarm="Bell")
        await table.ada.press("My turn")
        await table.ada.choose("Do something else", "Attack Guard 1")
        await table.ada.press("Back")
        table.next_dice(*fudge("++++"))
        await table.ada.press("Disable the alarm")
        table.next_dice(*fudge(evens_out, "++00"))
        await table.gm.press("Run guards")

    await assert_secret(story, 3, 4)


async def test_users_text_stays_text(table):
    table.dice.otherwise = seeded(3)
    zone = nasty("zone")
    await open_a_heist(table, nasty("site"), zone, nasty("task"), security=1, details=nasty("detail"))
    await table.ada("/character rename", character="Ada", name=nasty("thief"))
    await table.gm("/heist zone", zone=zone, alarm=nasty("alarm"))
    await table.gm("/heist crew", character=nasty("thief"), zone=zone)
    await table.ada.press("My turn")
    table.next_dice(*fudge("-000"))
    await table.ada("/heist act", action="create an advantage", skill="burglary", about=nasty("aspect"))
    await table.ada.choose("Invoke for", "# task")
    await table.gm("/site show", site=nasty("site"))
    await table.gm("/heist end")
    await table.gm.press("End the heist")
    assert_inert(table)
