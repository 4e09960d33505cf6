import pytest

from bot.core import initiative
from bot.core.tracks import TrackView
from cogs.initiative import panels
from tests.stealth.conftest import attempt, set_the_scene
from tests.support.secrecy import assert_secret


def card(table):
    (only,) = [m for m in table.cy.sees if m.text.startswith(("Initiative", "The fight is over\n"))]
    return only


def order(table):
    return [line.replace("`", "").strip() for line in card(table).text.splitlines()[1:]]


async def gather(table):
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/initiative")
    await table.ada("/heist sheet", skills="Notice 3")
    await table.ada.press("Join")
    table.next_dice(3, 3, 2, 2)
    await table.ada.submit(roll="4dF+Notice")
    await table.bo("/initiative", roll="2")
    await table.gm("/initiative", name="Mastiff", roll="2")
    return table


@pytest.fixture
async def fight(table):
    return await gather(table)


async def test_turns_pass_in_order_with_a_ping_through_rounds_and_a_restart(fight):
    assert order(fight) == ["5 Ada", "2 Bo", "2 Mastiff"]
    assert (await fight.cy.press("Join")).questions["roll"]["value"] == "4dF+Notice"
    assert "for the GM" in (await fight.ada.press("Begin")).private
    assert (await fight.gm.press("Begin")).messages[0].pings == ["ada"]
    assert "Ada's player or the GM" in (await fight.bo.press("Next")).private
    call = fight.ada.sees[-1]
    assert (await fight.ada.press("Next", on=call)).messages[0].pings == ["bo"]
    assert "passed already" in (await fight.gm.press("Next", on=call)).private
    await fight.restart()
    assert "Bo's turn in the fight" in (await fight.bo("/inbox")).private
    assert (await fight.bo.press("Next", on=card(fight))).messages[0].pings == ["gm"]
    assert "Round 2. It is Ada's turn." in (await fight.gm.press("Next", on=card(fight))).public
    assert (card(fight).id, order(fight)[0]) == (fight.cy.sees[-1].id, "5 Ada ◀")
    await fight.gm("/undo")
    await fight.gm.press("Undo")
    assert order(fight)[2] == "2 Mastiff ◀"

    await fight.gm.press("GM")
    assert "over, after 1 round" in (await fight.gm.press("End the fight")).public
    story = (await fight.cy("/recap")).private
    assert ("A fight begins, with Ada, Bo and Mastiff." in story, "turn" in story) == (True, False)


async def test_whoever_leaves_or_is_erased_passes_the_turn_on(fight):
    await fight.gm.press("Begin")
    assert "Ada is out of the fight.\nIt is Bo's turn." in (await fight.ada.press("Leave")).public
    await fight.bo("/privacy erase")
    await fight.bo.press("Erase my data")
    await fight.gm("/initiative")
    assert order(fight) == ["2 Mastiff ◀"]


async def test_the_card_follows_open_tracks_and_survives_an_export(fight):
    await fight.gm("/track add", name="Wounds", max=3, character="Bo")
    await fight.gm("/track add", name="Curse", character="Bo", hidden=True)
    await fight.gm("/initiative", name="Archer", roll="9", hidden=True)
    assert order(fight)[1] == "2 Bo · Wounds ▱▱▱\u00a00/3"
    ((name, content),) = (await fight.gm("/campaign export")).messages[0].files.items()
    elsewhere = await fight.other_server("gm")
    await elsewhere("/campaign import", file=(name, content))
    await elsewhere.press("Import")
    await elsewhere("/initiative")
    assert "Archer (hidden)" in (await elsewhere.press("GM")).private


async def test_a_hidden_entry_is_told_to_the_gm_in_its_place_and_can_be_revealed(fight):
    await fight.gm("/initiative", name="Archer", roll="9", hidden=True)
    assert "acting before Ada: Archer" in (await fight.gm.press("Begin")).private
    assert (await fight.gm.press("Next", on=card(fight))).private == ""
    await fight.gm.press("GM")
    assert "Archer comes out of hiding, at 9" in (await fight.gm.choose("Bring out", "Archer")).public
    assert order(fight)[0] == "9 Archer"
    assert "Only a GM" in (await fight.ada("/initiative", roll="3", hidden=True)).private


async def test_players_cannot_tell_that_there_is_a_hidden_entry():
    async def story(table, ambushers):
        await gather(table)
        await table.gm("/character create", name="Shade", hidden=True)
        for name in ambushers:
            table.next_dice(4)
            await table.gm("/initiative", name=name, roll="1d6", hidden=name != "Shade")
        await table.gm.press("Begin", on=card(table))
        for seat in (table.ada, table.bo, table.gm):
            await seat.press("Next", on=card(table))
        await table.ada.press("GM", on=card(table))

    await assert_secret(story, [], ["Archer", "Shade"])


async def test_a_turn_that_runs_out_of_time_is_skipped(fight):
    await fight.gm("/campaign pace", hours=6)
    await fight.gm.press("Begin")
    assert "Time is up, and Ada is skipped.\nIt is Bo's turn." in (await fight.pass_time(hours=6)).public


async def test_the_caps_and_bad_rolls_are_refused(fight, monkeypatch):
    monkeypatch.setattr(initiative, "MAX_ENTRIES", 3)
    monkeypatch.setattr(initiative, "MAX_FIGHTS", 1)
    assert "at most 3 entries" in (await fight.cy("/initiative", roll="1")).private
    assert "to 9,999" in (await fight.bo("/initiative", roll="10000")).private
    assert "several rolls" in (await fight.bo("/initiative", roll="2#d6")).private
    assert "at most 1 fight at once" in (await fight.gm.at(await fight.add_channel("yard"))("/initiative")).private
    assert order(fight) == ["5 Ada", "2 Bo", "2 Mastiff"]


async def test_a_noticed_sneak_offers_a_fight_with_everyone_in_it_once(table):
    await set_the_scene(table, awareness=12)
    noticed = await attempt(table, table.ada, "sneak", 1, 2)
    assert "Only a GM" in (await table.ada.press("Initiative")).private
    table.next_dice(7, 15)
    await table.gm.press("Initiative")
    await table.gm.press("Initiative", on=noticed)
    assert order(table) == ["15 Brom", "7 Ada"]


@pytest.mark.parametrize(("outcome", "offered"), [("a chase", True), ("a battle", True), ("caught", False)])
async def test_a_raid_that_becomes_a_fight_offers_it(table, outcome, offered):
    await table.gm("/campaign sample", system="raid")
    await table.ada.press("Join")
    ended = await table.gm("/raid end", outcome=outcome)
    assert ("Initiative" in ended.buttons) == offered
    if offered:
        await table.gm.press("Initiative")
        assert len(order(table)) == 4
        assert any(line.endswith("Juniper") for line in order(table))


@pytest.mark.parametrize(("count", "letters", "last"), [(3, 80, "21 more"), (50, 8, "shows."), (100, 80, "shows.")])
def test_a_crowded_card_still_shows_everyone(count, letters, last):
    held = [TrackView("T" * 80, 999_999_998, 999_999_999)] * 25
    entries = [
        initiative.EntryView(f"e{place}", "N" * letters, -9_999, place == count - 1, place >= 50, held)
        for place in range(count)
    ]
    text = panels.for_the_gm(initiative.FightView("fight", 1, False, entries), 0, "L" * 300).text
    assert (len(text) <= 4_096, text.count("-9999"), text.endswith(last)) == (True, count, True)


async def test_a_new_number_on_ones_own_turn_skips_nobody(fight):
    await fight.gm.press("Begin")
    assert "Press Next first" in (await fight.ada("/initiative", roll="1")).private
    await fight.ada.press("Next")
    await fight.ada("/initiative", roll="1")
    assert order(fight) == ["2 Bo ◀", "2 Mastiff", "1 Ada"]


async def test_a_fight_that_never_began_is_called_off(fight):
    await fight.gm.press("GM")
    assert "The fight is called off." in (await fight.gm.press("End the fight")).public
    assert "fight" not in (await fight.bo("/recap")).private


async def test_the_history_says_what_the_roll_was_for(fight):
    assert "5 · Initiative" in (await fight.bo("/history")).private
