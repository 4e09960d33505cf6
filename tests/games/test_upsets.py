"""A quiet heist when people do not keep to the plan. Ada is Juniper and Bo is Moth."""

import json

import pytest

from bot.rules.heist import errands
from bot.ui.cards import Button, Route
from bot.ui.games import pages
from cogs.heist.panels import HeistLayout
from tests.games.test_quiet import board, new_in_public, seated, tie_at_the_wall
from tests.heist.conftest import fudge
from tests.heist.pressing import match_at
from tests.support import direct


@pytest.fixture
async def quiet(table):
    await seated(table)
    table.dice.otherwise = lambda count, sides: [2] * count
    return table


def times_told(table, words):
    return sum(message.text.count(words) for message in table.cy.sees)


async def undo(table):
    await table.gm.press("Undo", on=await table.gm("/undo"))


async def hold_a_deed(table):
    await table.bo("/heist act", action="overcome", skill="Lore", about="the moat")


async def test_guards_do_not_run_on_while_everyone_is_benched(quiet):
    for name in ("Juniper", "Moth"):
        await quiet.gm("/heist crew", character=name, status="benched")
    assert match_at(quiet).round == 1


async def test_someone_who_is_asked_is_not_pinged_again_for_what_others_do_meanwhile(quiet):
    await tie_at_the_wall(quiet)
    await quiet.bo.press("Options")
    assert new_in_public(await quiet.bo.press("Away: sit out")) == []
    assert new_in_public(await quiet.bo.press("Join", on=board(quiet))) == []
    assert match_at(quiet).record.away == ()


async def test_a_round_that_opens_with_a_question_still_calls_everyone(quiet):
    await quiet.gm("/heist guard", zone="Garden Wall")
    quiet.next_dice(*fudge("0000", "++00", "0000"))
    await quiet.ada.choose("Head for", "Garden Wall")
    await quiet.bo.press("Pass")
    await hold_a_deed(quiet)
    await quiet.gm.press("Let it stand")
    assert (match_at(quiet).round, match_at(quiet).asked()) == (2, 1)
    assert board(quiet).pings == ["ada", "bo"]


async def test_a_turn_that_the_gm_gives_back_is_not_spent_on_the_errand(quiet):
    await quiet.ada.choose("Head for", "Moon Vault")
    await quiet.gm("/heist crew", character="Juniper", acted=False)
    assert (match_at(quiet).due(), board(quiet).pings) == ([0, 1], ["ada"])


async def test_someone_who_waits_stays_where_the_gm_puts_them(quiet):
    await quiet.ada.choose("Head for", "Outside")
    await quiet.gm("/heist crew", character="Juniper", zone="Garden Wall")
    await quiet.bo.press("Pass")
    match = match_at(quiet)
    assert (match.play.zones[match.play.members[0].zone].name, match.due()) == ("Garden Wall", [0, 1])


async def test_a_doubled_press_does_not_move_a_players_second_character(quiet):
    await quiet.gm("/character give", character="Moth", user=quiet.ada)
    button = board(quiet).buttons["Pass"]
    for _ in range(2):
        await direct.press(quiet, quiet.ada, button)
    assert (match_at(quiet).round, match_at(quiet).due()) == (1, [1])


async def test_the_board_moves_whichever_of_two_characters_can_make_the_move(quiet):
    await quiet.gm("/character give", character="Moth", user=quiet.ada)
    for _ in range(2):
        await quiet.ada.choose("Step or dash", "Step to Garden Wall")
    assert "Moth goes to Garden Wall" in board(quiet).in_words


async def test_a_gm_who_plays_has_options_for_their_character(quiet):
    await quiet.gm.press("Join", on=board(quiet))
    await quiet.gm.press("Options")
    assert "Away: sit out" in (await quiet.gm.press("For Tallow")).buttons


async def test_steps_are_told_once_after_the_pace_is_undone_and_set_again(table):
    await table.gm("/campaign sample", system="heist")
    for player in (table.ada, table.bo, table.cy):
        await player.press("Join")
    await table.gm("/campaign pace", hours=0)
    await table.ada.press("Pass")
    await undo(table)
    await undo(table)
    await table.bo.press("My turn")
    await table.bo.press("Pass")
    await table.gm("/campaign pace", hours=0)
    await table.ada.press("Pass", on=board(table))
    assert times_told(table, "Moth waits") == 1


async def test_the_table_is_told_that_a_heist_is_called_off(table):
    await table.gm("/campaign sample", system="heist")
    await table.gm("/campaign pace", hours=0)
    await table.ada.press("Join")
    asked = await table.gm("/heist end")
    assert "called off" in (await table.gm.press(asked.buttons[0])).public.lower()


async def test_a_sample_with_a_pace_does_not_tell_the_gm_to_run_the_guards(game):
    await game.gm("/campaign pace", hours=0)
    assert "The guards run themselves" in (await game.gm("/campaign sample", system="heist")).public


async def test_a_heist_ends_when_only_stand_ins_are_left_and_they_have_given_up(quiet):
    await quiet.gm("/heist alarm", sounded=True)
    for _ in range(6):
        await quiet.gm("/heist guard", zone="Moon Vault")
    for player in (quiet.ada, quiet.bo):
        await player.press("Options")
        await player.press("Away: stand-in")
    assert match_at(quiet).ending == "Foiled"


async def test_nobody_waits_for_ever(quiet, monkeypatch):
    monkeypatch.setattr(errands, "LONGEST_WAIT", 2)
    await quiet.ada.choose("Head for", "Outside")
    for due in ([1], [0, 1]):
        await quiet.bo.press("Pass")
        assert match_at(quiet).due() == due


async def test_a_long_last_page_keeps_its_ending_and_loses_nothing(quiet, monkeypatch):
    await quiet.ada.press("Pass")
    monkeypatch.setattr(pages, "_LONGEST_PAGE", 30)
    await quiet.gm("/heist end")
    await quiet.gm.press("End the heist")
    assert board(quiet).text.startswith("…")
    assert b"Palazzo Lunare" in board(quiet).files["story.txt"]


async def test_a_held_move_can_be_played_once_the_question_has_gone_with_its_character(quiet):
    await tie_at_the_wall(quiet)
    await hold_a_deed(quiet)
    await quiet.ada("/privacy erase")
    await quiet.ada.press("Erase my data")
    await quiet.gm("/heist board")
    await quiet.bo.press("Play on")
    assert times_told(quiet, "Moth tries to overcome the moat") == 1


async def test_a_held_move_is_erased_with_its_player(quiet):
    await tie_at_the_wall(quiet)
    await hold_a_deed(quiet)
    await quiet.bo("/privacy erase")
    await quiet.bo.press("Erase my data")
    assert match_at(quiet).record.held == ()


async def test_holding_a_move_counts_as_being_there(quiet):
    await quiet.gm("/campaign pace", hours=24)
    await quiet.ada.press("Pass")
    await quiet.pass_time(hours=24)
    await tie_at_the_wall(quiet)
    await hold_a_deed(quiet)
    assert match_at(quiet).record.missed == {}


async def test_the_last_one_in_play_gets_a_stand_in_and_not_the_bench(quiet):
    await quiet.gm("/campaign pace", hours=24)
    await quiet.gm("/heist crew", character="Juniper", status="captured")
    told = await quiet.pass_time(hours=72)
    assert "The computer stands in for Moth" in told.public


async def test_a_heist_that_is_imported_in_mid_question_carries_on(quiet):
    await quiet.gm("/campaign pace", hours=24)
    await tie_at_the_wall(quiet)
    await hold_a_deed(quiet)
    ((name, content),) = (await quiet.gm("/campaign export")).messages[0].files.items()
    broken = json.dumps(json.loads(content)).replace('"actor": 1', '"actor": 50').encode()
    assert "a member who is not there" in (await quiet.gm("/campaign import", file=(name, broken))).private
    await quiet.gm("/campaign import", file=(name, content))
    await quiet.gm.press("Import")
    told = await quiet.pass_time(hours=25)
    assert "For Juniper, the default: Let it stand." in told.public
    assert "Moth tries to overcome the moat" in told.public


async def test_the_board_of_a_crew_of_eight_with_long_names_fits(table):
    table.dice.otherwise = lambda count, sides: [2] * count
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/campaign pace", hours=24)
    await table.gm("/heist house", site="Mint", security=1)
    await table.gm("/heist plan", site="Mint")
    names = [f"{number}{'_' * 78}" for number in range(8)]
    for name in names:
        await table.ada("/character create", name=name)
        await table.ada("/heist sheet", skills="Burglary 4, Fight 4")
        await table.ada.press("Join")
        await table.ada("/heist task", zone=f"Room {name[:70]}", task="x" * 200)
    await table.gm("/heist start")
    await table.pass_time(hours=24)
    await table.gm.press("Options")
    await table.gm.press("I run the guards")
    for name in names[:-1]:
        await table.gm("/heist crew", character=name, zone=f"Room {name[:70]}")
    for name in names[:2]:
        await table.gm("/heist zone", zone=f"Room {name[:70]}", bodies=1)
    await table.ada.press("Options")
    await table.ada.press("My turn")
    assert "Pass" in board(table).buttons


async def test_a_board_with_too_many_buttons_keeps_the_first(quiet, monkeypatch):
    extras = [Button(f"Extra {number}", Route.to("heist.turn", number)) for number in range(20)]
    monkeypatch.setattr(HeistLayout, "follow_ups", lambda *_: extras)
    quiet.next_dice(*fudge("0000"))
    await quiet.ada.choose("Head for", "Garden Wall")
    assert {"Pass", "Options", "Extra 0", "GM view"} <= set(board(quiet).buttons)


async def test_a_page_moves_to_another_channel_with_its_board(quiet):
    await quiet.ada.press("Pass")
    annex = await quiet.add_channel("annex")
    await quiet.gm.at(annex)("/heist board")
    await quiet.bo.at(annex).press("Pass")
    assert times_told(quiet, "Juniper waits") == 0
    assert [message.text.split(".")[0] for message in quiet.history(annex)] == ["Juniper waits", "Moth waits"]
