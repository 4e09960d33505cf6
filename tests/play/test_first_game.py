"""From an empty server to a first roll, and who may start the real campaign afterwards."""

import pytest

from bot.core.world import Character
from bot.rules.stealth.records import StealthSheet
from tests.play.steps import TITLES, blue, go_on, open_a_job, options, rows
from tests.support.state import records_of


def has_played(table, seat):
    rolled = f"SELECT 1 FROM journal WHERE user = '{seat.id}' AND (faces != '' AND visibility IS NOT NULL)"
    handed_in = f"SELECT 1 FROM journal WHERE user = '{seat.id}' AND command = 'burglary submit'"
    return bool(rows(table, f"{rolled} UNION {handed_in}"))


@pytest.mark.parametrize("system", TITLES)
async def test_the_blue_button_leads_from_an_empty_server_to_everyones_first_roll(table, system):
    await table.gm("/play")
    opened = await go_on(table.gm, await table.gm.choose("Run a game", TITLES[system]))
    (invitation,) = (message for message in opened.messages if "Join" in message.buttons)
    assert (invitation.only_for, blue(invitation)) == (None, ["Join"])

    for seat in (table.ada, table.bo, table.cy):
        reply, presses = await seat.press("Join"), 1
        while not has_played(table, seat):
            assert not reply.refused
            reply, presses = await go_on(seat, reply), presses + 1
            assert presses <= 6
    crew = await table.gm("/play")
    assert "Crew: Juniper, Moth and Tallow." in crew.text
    assert [message.text for message in table.log if len(blue(message)) > 1] == []


async def test_two_who_pick_the_same_character_get_one_each(table):
    await open_a_job(table, "stealth")
    await table.ada.press("Join")
    await table.bo.press("Join")
    await table.ada.press("Play Moth")
    late = await table.bo.press("Play Moth")
    assert late.text.startswith("Somebody else has just taken that character.")
    assert late.buttons == ["Play Juniper", "Play Tallow", "Play Wren", "Make my own", "Home"]
    assert (await table.bo.press("Play Wren")).public == "Bo joins as Wren."


async def test_a_fifth_player_gets_a_numbered_character(table):
    opened = await open_a_job(table, "stealth")
    for seat in (table.ada, table.bo, table.cy, await table.seat("di", "Di"), await table.seat("ed", "Ed")):
        joined = await go_on(seat, await seat.press("Join", on=opened))
    assert joined.public == "Ed joins as Juniper 2."


async def test_ones_own_character_starts_with_a_sheet_that_is_filled_in(table):
    await open_a_job(table, "stealth")
    await table.ada.press("Join")
    assert (await table.ada.press("Make my own")).questions["name"]["value"] == "Ada"
    await table.ada.submit(name="Vesper")
    await table.ada.press("Change the sheet")
    form = await table.ada.press("Awareness, sneak, hide…")
    assert {key: one["value"] for key, one in form.questions.items()} == {
        "awareness": "6",
        "sneak": "2",
        "hide": "0",
        "swipe": "0",
        "locate": "3",
    }
    await table.ada.submit(sneak="4")
    await table.ada.press("Save")
    stored = records_of(table)
    vesper = stored.find(Character, "Vesper")
    assert stored.need(StealthSheet, vesper.id) == StealthSheet(6, sneak=4, locate=3, willpower=4, id=vesper.id)


async def test_a_character_from_another_system_is_offered_a_sheet_and_keeps_their_name(table):
    await table.ada("/stealth sheet", awareness=5)
    await open_a_job(table, "heist")
    offer = await table.ada.press("Join")
    assert offer.text.startswith("A sheet for Ada")
    assert "Ada joins the heist." in (await table.ada.press("Like Wren")).public
    assert "Fight +4" in (await table.ada("/character show")).text


async def test_a_later_sample_gives_the_chosen_characters_their_own_sheets(table):
    await open_a_job(table, "stealth")
    await table.ada.press("Join")
    await table.ada.press("Play Wren")
    sample = await table.gm("/campaign sample", system="heist")
    assert "Fight +4" in (await table.ada("/character show")).text
    assert "Bo joins as Juniper." in (await table.bo.press("Join", on=sample.messages[0])).public


async def test_a_game_opened_from_play_is_quiet_and_one_opened_by_command_is_not(table):
    await open_a_job(table, "heist")
    other = table.gm.at(await table.add_channel("other"))
    await other("/heist house", site="Gaol", security=3)
    await other("/heist plan", site="Gaol")
    quiet = "SELECT body -> 'flow' ->> 'quiet' FROM records WHERE kind = 'heist.game' ORDER BY 1"
    assert rows(table, quiet) == [(None,), (1,)]


async def test_a_casing_reaches_an_open_raids_board_only_until_the_sentries_move(table):
    await table.gm("/campaign sample", system="raid")
    await table.ada.press("Join", on=table.log[0])
    known = "SELECT json_array_length(body -> 'play' -> 'known') FROM records WHERE kind = 'raid.game'"
    table.next_dice(3, 3, 4)
    await table.ada("/raid case", site="Tar Street Warehouse")
    assert rows(table, known) == [(1,)]
    await table.gm.press("Run sentries")
    table.next_dice(3, 3, 4)
    await table.ada("/raid case", site="Tar Street Warehouse")
    assert rows(table, known) == [(1,)]


@pytest.mark.parametrize("way", ["sample", "play"])
async def test_trying_a_game_does_not_lock_the_real_gm_out_or_show_them_its_secrets(table, way):
    if way == "sample":
        await table.ada("/campaign sample", system="stealth")
    else:
        await table.ada("/play")
        await table.ada.choose("Run a game", "2D Stealth")
    started = await table.gm("/campaign start", name="Night Work")
    assert "is kept with its own GM" in started.public
    assert (await table.gm("/site list")).text == "Sites\nNone yet. A GM adds one with /site add."
    assert not (await table.gm("/site add", name="Bank")).refused
    assert (await table.ada("/site add", name="Mint")).refused
    assert (await table.bo("/campaign start", name="Mine")).refused
    assert len((await table.gm("/campaign list")).text.splitlines()) == 3


async def test_a_trial_keeps_its_channel_when_the_real_campaign_starts_in_another(table):
    await table.ada("/campaign sample", system="stealth")
    elsewhere = table.gm.at(await table.add_channel("real"))
    await elsewhere("/campaign start", name="Night Work")
    assert (await table.ada("/campaign show")).text.startswith("Sample campaign")
    assert (await elsewhere("/campaign show")).text.startswith("Night Work")


@pytest.mark.parametrize("way", ["naming", "a day", "a pace", "a second GM"])
async def test_a_trial_that_is_played_in_earnest_cannot_be_displaced(table, way):
    await open_a_job(table, "stealth")
    if way == "naming":
        await table.gm("/play")
        await table.gm.press("Name it")
        await table.gm.submit(name="Night Work")
    elif way == "a day":
        await table.gm("/campaign day")
    elif way == "a pace":
        await table.gm("/campaign pace", hours=24)
    else:
        await table.gm("/campaign gm add", user=table.cy)
    assert "has been started already" in (await table.ada("/campaign start", name="Mine")).text
    assert len(options(await table.gm("/play"), "Sites")) == 1


async def test_of_two_people_who_pick_a_system_only_the_first_becomes_the_gm(table):
    await table.ada("/play")
    await open_a_job(table, "stealth")
    refusal = await table.ada.choose("Run a game", "Thievery")
    assert "Only a GM can do that. Someone is trying a game out here." in refusal.text


async def test_a_job_with_no_board_is_under_way_until_the_gm_closes_it(table):
    await open_a_job(table, "stealth")
    (site,) = options(await table.ada("/play"), "Sites")
    assert blue(table.log[-1]) == [f"Join {site}"]
    await table.gm("/play")
    await table.gm.press(f"Go to {site}")
    assert (await table.gm.press("Close the job")).public == f"GM closed the job at {site}."
    assert blue((await table.gm.press("Home")).messages[0]) == ["New site"]
    assert "Under way" not in (await table.ada("/play")).text
    assert not (await table.ada.press("Recap", on=next(m for m in table.log if "closed the job" in m.text))).refused
    await table.gm.choose("Sites", site)
    await table.gm.press("Open")
    assert "Under way" in (await table.ada("/play")).text


async def test_while_a_heist_is_planned_the_public_blue_buttons_are_the_players(table):
    await open_a_job(table, "heist")
    await table.ada.press("Join")
    joined = await table.ada.press("Play Juniper")
    board, step = (message for message in joined.messages if not message.only_for)
    assert (blue(board), blue(step)) == (["Join"], ["My turn"])
    assert "Planning: 0 of 1 task written." in board.text
    assert blue((await table.gm.press("Lay out the cards")).messages[-1]) == ["Begin"]


async def test_a_screen_that_took_the_scenes_place_leads_back_to_it(table):
    await open_a_job(table, "stealth")
    await table.ada.press("Join")
    scene = await table.ada.press("Play Juniper")
    await table.ada.press("Distract…")
    done = await table.ada.press("Roll")
    assert "tries to distract" in done.public
    assert (await go_on(table.ada, done)).private == scene.private
