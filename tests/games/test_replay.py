"""A finished game, played again as an animation."""

import asyncio
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from bot.ui import Route
from bot.ui.games import captions, film, replay
from bot.ui.games.rewind import Moment
from bot.ui.requests import Access, Request
from tests.games.conftest import board
from tests.games.test_solo import alone, play_to_the_end  # noqa: F401
from tests.heist.conftest import ball  # noqa: F401
from tests.raid.test_fog import CORNER, begin
from tests.releases.test_games_in_play import upgraded  # noqa: F401
from tests.support import direct
from tests.support.secrecy import assert_secret

NOT_WHOLE = "What came before this is no longer recorded."


@pytest.fixture
def written(monkeypatch):
    """The caption of each frame, as it is drawn."""
    pages, draw = [], film.Studio._frame

    def frame(self, picture, page, progress, *, is_ending):
        if progress == 0 or (pages and pages[-1][1]):
            pages.clear()
        pages.append((" / ".join(page), is_ending))
        return draw(self, picture, page, progress, is_ending=is_ending)

    monkeypatch.setattr(film.Studio, "_frame", frame)
    return lambda: [text for text, _ in pages]


def gif_of(reply):
    (content,) = [message.files["replay.gif"] for message in reply.messages if "replay.gif" in message.files]
    return content


def durations(reply):
    return [frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(BytesIO(gif_of(reply))))]


async def run(race, player, squares):
    await player.press("My turn")
    race.next_dice(squares)
    return await player.press("Run")


@pytest.fixture
async def won(race):
    await run(race, race.ada, 6)
    await run(race, race.bo, 2)
    await race.gm.press("Next lap")
    await run(race, race.ada, 4)
    return race


async def short_raid(table):
    await begin(table, CORNER)
    await table.gm("/raid figure", name="Ada", square="C1")
    await table.gm("/raid end", outcome="caught")


async def end_heist(table):
    await table.gm("/heist end")
    return await table.gm.press("End the heist")


async def test_a_third_game_has_a_frame_for_each_step_and_a_held_ending(won, written):
    assert len([message for message in won.cy.sees if "Replay" in message.buttons]) == 2
    reply = await won.cy.press("Replay", on=board(won))
    assert (reply.public, list(reply.buttons)) == ("", ["Share"])
    assert written() == [
        "The race / The race begins.",
        "Ada joins as Juniper.",
        "Bo joins as Moth.",
        "Juniper runs 6",
        "Moth runs 2",
        "Juniper runs 4",
        "Won: The race / Juniper is on 10",
    ]
    *steps, held = durations(reply)
    assert (len(steps), held, max(steps) < 2_000) == (6, 6_000, True)


async def test_what_was_undone_never_appears_and_an_undone_ending_has_no_replay(won, written):
    button = board(won).buttons["Replay"]
    await won.cy.press("Replay")
    await won.gm("/undo")
    await won.gm.press("Undo")
    assert (await direct.press(won, won.cy, button)).replies[
        0
    ].text == "That race is not over, so it has no replay yet."
    await run(won, won.ada, 5)
    await won.cy.press("Replay")
    assert written()[-3:] == ["Moth runs 2", "Juniper runs 5", "Won: The race / Juniper is on 11"]


async def test_anyone_can_share_it_once_for_each_press_and_only_a_gm_can_uncover_it(won):
    private = await won.cy.press("Replay")
    shared = await won.cy.press("Share")
    assert ("Shared by Cy, as the table saw it." in shared.public, gif_of(shared)) == (True, gif_of(private))
    route = Route.parse(private.messages[0].buttons["Share"])
    share = won.bot.table.actions[route.action]
    again = Request(1, direct.caller(won, won.cy), 0, route.campaign, pressed=private.messages[0].id)
    doubled = await won.bot.table.take(again, share, share.arguments(route))
    assert (doubled.posts, doubled.replies[0].text) == ([], "You have shared that already.")
    uncover = (await won.gm.press("Replay")).messages[0].buttons["Uncover secrets"]
    warning = await won.gm.press("Uncover secrets")
    assert (warning.public, "Showing it gives away" in warning.private) == ("", True)
    for button in (uncover, warning.messages[0].buttons["Show the table"]):
        refused = await direct.press(won, won.cy, button)
        assert (refused.posts, "GM" in refused.replies[0].text) == ([], True)
    assert "Shared by GM, with the secrets uncovered." in (await won.gm.press("Show the table")).public


@pytest.fixture
def files_allowed(monkeypatch):
    """For plain requests."""
    monkeypatch.setattr(Access, "may_attach", True)
    monkeypatch.setattr(Access, "largest_file", 10**7)


async def test_repeated_presses_draw_it_once(won, files_allowed, monkeypatch):
    drawn, draw = [], film.Studio.film
    monkeypatch.setattr(film.Studio, "film", lambda *arguments: drawn.append(1) or draw(*arguments))
    presses = [direct.press(won, seat, board(won).buttons["Replay"]) for seat in (won.ada, won.ada, won.bo)]
    answers = [outbox.replies[0] for outbox in await asyncio.gather(*presses)]
    assert (len(drawn), sum(answer.picture is not None for answer in answers)) == (1, 2)
    assert any("still drawing" in answer.text for answer in answers)


async def test_it_drops_steps_and_size_to_fit_the_limit_on_files(won, files_allowed, monkeypatch):
    async def within(limit):
        monkeypatch.setattr(Access, "largest_file", limit)
        return (await direct.press(won, won.cy, board(won).buttons["Replay"])).replies[0]

    sizes = [len((await within(10**9)).picture.png)]
    for _ in film.CUTS[1:]:
        card = await within(sizes[-1] - 1)
        sizes.append(len(card.picture.png))
    assert sizes == sorted(set(sizes), reverse=True)
    assert "it shows 0 of 5 steps" in card.text
    assert "no replay fits" in (await within(100)).text
    monkeypatch.setattr(replay, "MOST_BYTES", sizes[0] - 1)
    assert len((await within(10**9)).picture.png) == sizes[1]


async def test_once_its_time_is_spent_it_goes_to_the_ending(won, written, monkeypatch):
    monkeypatch.setattr(film, "MOST_SECONDS", -1)
    assert "it shows 0 of 5 steps" in (await won.cy.press("Replay")).private
    assert written() == ["The race / The race begins.", "Won: The race / Juniper is on 10"]


def test_a_long_game_keeps_its_unusual_steps_and_a_long_step_its_unusual_lines():
    steps = [Moment(1, b"", "Ada waits.")] * 200
    steps[77] = Moment(1, b"", "\n".join(["Ada waits."] * 20 + ["Brom sounds the alarm."]))
    scenes = captions.scenes(steps, "Foiled", 100)
    assert len(scenes) == 100
    assert scenes[38].pages == [["Ada waits.", "Ada waits.", "Brom sounds the alarm.", "… and 18 more lines"]]


async def test_without_attach_files_it_says_so(table):
    channel = await table.add_channel("plain", attach_files=False)
    gm = table.gm.at(channel)
    await gm("/campaign sample", system="raid")
    await table.ada.at(channel).press("Join")
    await gm("/raid end", outcome="caught")
    assert "I need the Attach Files permission" in (await gm.press("Replay")).private


async def test_a_raid_survives_a_restart_and_its_last_frame_is_the_final_board(table, written):
    await short_raid(table)
    await table.restart()
    final = next(message for message in reversed(table.cy.sees) if "picture.png" in message.files)
    reply = await table.cy.press("Replay", on=final)
    assert written() == [
        "Mint / The raid begins.",
        "Ada slips in at A1.",
        "Ada is now at C1.",
        "Caught: Mint / 0 of 1 objective done in 1 round.",
    ]
    frames = Image.open(BytesIO(gif_of(reply)))
    frames.seek(3)
    picture = Image.open(BytesIO(final.files["picture.png"]))
    picture = picture.resize((frames.width, picture.height * frames.width // picture.width))
    difference = ImageChops.difference(picture, frames.convert("RGB").crop((0, 0, *picture.size)))
    assert max(ImageStat.Stat(difference).mean) < 5


async def test_a_game_that_leaves_no_record_offers_no_replay(table):
    await begin(table, CORNER)
    assert "Replay" not in (await table.gm("/raid end", outcome="called off")).buttons


async def test_the_players_replay_of_a_raid_shows_nothing_that_the_fog_hid():
    async def story(table, square):
        await begin(table, CORNER)
        await table.gm("/raid figure", name="Sentry 1", square=square)
        await table.gm("/raid figure", name="Ada", square="C1")
        await table.gm("/raid end", outcome="caught")
        await table.gm.press("Replay")
        await table.gm.press("Share")

    await assert_secret(story, "B4", "C5", players=["ada"])


async def test_steps_that_the_fog_hid_cannot_be_counted(table):
    await short_raid(table)
    without = await table.ada.press("Replay")
    await table.gm("/undo")
    await table.gm.press("Undo")
    for square in ("B4", "C5"):
        await table.gm("/raid figure", name="Sentry 1", square=square)
    await table.gm("/raid end", outcome="caught")
    with_them = await table.ada.press("Replay")
    assert (with_them.private, gif_of(with_them)) == (without.private, gif_of(without))


async def test_the_players_replay_of_a_heist_hides_its_security():
    async def story(table, security):
        await table.gm("/campaign sample", system="heist")
        await table.gm("/heist house", site="Palazzo Lunare", security=security)
        for player in (table.ada, table.bo):
            await player.press("Join")
        await table.ada.press("My turn")
        table.next_dice(2, 2, 2, 5 - security)
        await table.ada.choose("Move", "Go to Garden Wall")
        await end_heist(table)

    await assert_secret(story, 2, 3, players=["ada"])


async def test_uncovering_shows_the_jobs_secrets_and_no_others(written):
    async def story(table, secret):
        await begin(table, CORNER)
        await table.gm("/guard add", name=secret, site="Mint", hidden=True)
        await table.gm("/site add", name=f"{secret} Hall", notes=secret, hidden=True)
        await table.gm("/raid figure", name="Sentry 1", square="B4")
        await table.gm("/raid end", outcome="caught")
        await table.gm.press("Replay")
        await table.gm.press("Uncover secrets")
        assert "Sentry 1 is now at B4." in written()
        await table.gm.press("Show the table")

    await assert_secret(story, "Brom", "Cole", players=["ada"])


async def test_a_character_who_is_removed_afterwards_is_still_in_it(table, written):
    await short_raid(table)
    await table.gm("/character remove", character="Ada")
    await table.gm.press("Remove")
    await table.cy.press("Replay")
    assert written()[:3] == ["Mint / The raid begins.", "Ada slips in at A1.", "Ada is now at C1."]


@pytest.mark.parametrize("removed_first", [False, True])
async def test_an_erased_character_is_not_named_though_the_replay_was_drawn_before(table, written, removed_first):
    await short_raid(table)
    if removed_first:
        await table.gm("/character remove", character="Ada")
        await table.gm.press("Remove")
    await table.cy.press("Replay")
    await table.ada("/privacy erase")
    await table.ada.press("Erase my data")
    assert "is not whole, so this shows only how it ended" in (await table.cy.press("Replay")).private
    assert written() == ["Caught: Mint / 0 of 1 objective done in 1 round."]


async def test_after_an_erasure_in_mid_heist_it_begins_there(ball, written):  # noqa: F811
    await ball.gm("/heist crew", character="Moth", status="benched")
    await ball.bo("/privacy erase")
    await ball.bo.press("Erase my data")
    await ball.ada.press("My turn")
    await ball.ada.press("Pass")
    await end_heist(ball)
    assert "is not whole" in (await ball.cy.press("Replay")).private
    assert (written()[0], "Juniper waits." in written()[1]) == (f"Palazzo Lunare / {NOT_WHOLE}", True)
    assert "Moth" not in "".join(written())


async def test_a_solo_game_is_whole_and_its_player_may_uncover_it(alone, written):  # noqa: F811
    await play_to_the_end(alone.ada, await alone.ada("/play", solo="heist"))
    reply = await alone.ada.press("Replay")
    assert (written()[0].endswith("The heist begins."), "not whole" in reply.private) == (True, False)
    assert (len(durations(reply)), list(reply.buttons)) == (len(written()), ["Share", "Uncover secrets"])


async def test_a_raid_that_began_in_the_first_release_is_whole(upgraded, written):  # noqa: F811
    await upgraded.gm("/raid end", outcome="caught")
    assert "not whole" not in (await upgraded.cy.press("Replay")).private
    assert written()[0] == "Tar Street Warehouse / The raid begins."
