"""Playing alone."""

import pytest

from bot.campaign.campaigns import MAX_SOLO_GAMES
from tests.support import direct
from tests.support.dice import seeded
from tests.support.loopback import SERVER, Discord, Install, text_of
from tests.support.state import query


@pytest.fixture
def alone(hurried, monkeypatch):
    hurried.dice.otherwise = seeded(1)
    return hurried


async def play_to_the_end(seat, reply):
    for _ in range(80):
        (message,) = reply.messages
        assert (message.only_for, list(message.files)) == (seat.name, ["picture.png"])
        if "Another job" in message.buttons:
            return reply
        reply = await seat.press("Play for me" if "Play for me" in message.buttons else "Play on")
    raise AssertionError("the game does not end")


@pytest.mark.parametrize("system", ["heist", "raid"])
async def test_a_game_lives_in_one_private_message_survives_a_restart_and_touches_no_campaign(alone, system):
    await alone.ada("/play", solo=system)
    await alone.restart()
    await play_to_the_end(alone.ada, await alone.ada.press("Play for me"))
    assert len({message.id for message in alone.log}) == 1
    for seat in (alone.ada, alone.direct("ada")):
        assert "None yet" in (await seat("/site list")).private
        assert len((await seat("/campaign list")).private.splitlines()) == 2
    assert "begins" in (await alone.gm("/campaign start", name="Night Work")).public


async def test_the_player_moves_first_each_term_is_taught_once_and_a_hint_gives_its_reason(alone):
    ada = alone.direct("ada")
    opening = await ada("/play", solo="heist")
    assert ("You are Juniper, with Moth and Tallow" in opening.private, "Moth goes" in opening.private) == (True, False)
    hint = (await ada.press("Hint")).private.splitlines()[0]
    move, _, reason = hint.removeprefix("Hint: ").partition(". ")
    assert (hint.startswith("Hint: "), len(reason.split()) > 3) == (True, True)
    assert move.startswith(("Go to", "Dash to", "Create an advantage", "Pass", "Help"))
    await play_to_the_end(ada, await ada.press("Play for me"))
    lessons = [line for message in alone.log for line in message.markdown.splitlines() if line.startswith("> **")]
    assert len(lessons) == len(set(lessons)) > 5


async def test_play_for_me_pressed_twice_plays_one_turn(alone):
    (opening,) = (await alone.ada("/play", solo="heist")).messages
    await alone.ada.press("Play for me")
    assert "played already" in (await direct.press(alone, alone.ada, opening.buttons["Play for me"])).refreshed.text


async def test_play_leads_back_to_a_game_from_anywhere_and_only_the_latest_few_are_kept(alone):
    (first,) = (await alone.ada("/play", solo="heist")).messages
    title = first.text.splitlines()[0]
    elsewhere = await alone.other_server("ada")
    await elsewhere("/play")
    assert "Play for me" in (await elsewhere.press(f"Back to {title}")).buttons
    assert not any(label.startswith("Back") for label in (await alone.bo("/play")).buttons)
    for _ in range(MAX_SOLO_GAMES - 1):
        assert "is gone" not in (await alone.ada("/play", solo="heist")).private
    assert f"so your oldest, {title}, is gone" in (await alone.ada("/play", solo="heist")).private
    assert "no longer stored" in (await alone.ada.press("Hint", on=first)).private
    await alone.ada("/privacy erase")
    await alone.ada.press("Erase my data")
    assert query(alone.database, "SELECT id FROM campaigns WHERE id LIKE 'solo%'") == []


async def test_it_works_as_a_users_app_and_nobody_else_can_press_its_buttons(tmp_path):
    where = {"install": Install.USER, "app_permissions": 0}
    async with Discord.serve() as discord, discord.footpad(tmp_path):
        discord.keeps_time = False
        answer = await discord.slash("/play", solo="heist", **where)
        game = answer if answer["type"] == 4 else {"data": (await discord.posts.get())[1]}
        hint = await discord.send(discord.press(game, "Hint", server=SERVER + 10, **where))
        assert "Hint:" in text_of(hint)
        assert "no longer stored" in text_of(await discord.send(discord.press(game, "Hint", user=8, **where)))
        assert discord.messages == {}
