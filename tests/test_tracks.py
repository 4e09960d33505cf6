"""Tracks: their commands, buttons, rights, secrets and caps."""

import pytest

from bot.campaign import tracks as keeping
from bot.core.tracks import Track
from bot.ui.tracks import segments
from tests.support.secrecy import assert_secret
from tests.support.state import records_of


def values(table):
    stored = records_of(table)
    return {keeping.label(keeping.tracks.view(stored, track)): track.value for track in stored.all(Track)}


def public(table):
    return [message for message in table.cy.sees if message.only_for is None]


async def open_track(seat, name):
    await seat("/track list")
    return await seat.choose("Open a track", name)


async def edit(seat, track, **answers):
    await open_track(seat, track)
    await seat.press("Edit…")
    return await seat.submit(**answers)


async def hand_over(seat, name, **answers):
    await open_track(seat, name)
    await seat.press("Hand over…")
    return await seat.submit(**answers)


async def undo(table):
    await table.gm("/undo")
    return await table.gm.press("Undo")


@pytest.fixture
async def crew(game):
    await game.ada("/character create", name="Moth")
    await game.bo("/character create", name="Wren")
    return game


@pytest.mark.parametrize(
    ("value", "maximum", "drawn"),
    [(2, 4, "▰▰▱▱"), (0, 500, "▱" * 10), (1, 500, "▰" + "▱" * 9), (499, 500, "▰" * 9 + "▱"), (500, 500, "▰" * 10)],
)
def test_segments_look_empty_or_full_only_when_the_track_is(value, maximum, drawn):
    assert segments(value, maximum) == drawn


async def test_a_run_of_presses_adds_no_message_and_is_one_line_of_a_recap(crew):
    card = await crew.gm("/track add", name="Heat", max=30)
    before = len(public(crew))
    await crew.restart()
    for seat in (crew.gm, crew.ada, crew.bo, crew.cy):
        await seat.press("+1", on=card)
    assert values(crew) == {"Heat (campaign)": 4}
    assert len(public(crew)) == before
    assert "4/30" in public(crew)[-1].text
    assert (await crew.ada("/recap")).text.count("Heat goes from 0 to") == 1


async def test_presses_from_a_panel_bring_an_old_card_down_once(crew):
    await crew.ada("/track add", name="Coin")
    await crew.bo("/roll", dice="1d1")
    await crew.pass_time(hours=1)
    before = len(public(crew))
    await open_track(crew.ada, "Coin")
    panel = crew.ada.sees[-1]
    for _ in range(3):
        await crew.ada.press("+1", on=panel)
    assert len(public(crew)) == before
    assert public(crew)[-1].text.startswith("Coin\n3")


async def test_a_clock_says_that_it_is_full_and_what_did_not_fit(crew):
    card = await crew.gm("/track add", name="Alarm", max=2)
    assert "at 0 already" in (await crew.ada.press("−1", on=card)).private
    await crew.ada.press("Amount…", on=card)
    assert "whole number" in (await crew.ada.submit(by="lots")).private
    await crew.ada.press("Amount…", on=card)
    assert (
        "Ada raises Alarm by 2, to ▰▰\u00a02/2, full (3 more would not fit)." in (await crew.ada.submit(by="5")).public
    )
    assert (await crew.ada.press("+1", on=card)).private == "Alarm is full already, at 2."
    await crew.ada.press("Amount…", on=card)
    await crew.ada.submit(by="=1")
    assert values(crew) == {"Alarm (campaign)": 1}


async def test_who_may_change_what(crew):
    card = await crew.ada("/track add", name="Coin", start=5)
    await crew.bo("/track add", name="Coin")
    await crew.gm("/track add", name="Alert", site="Bank")
    await crew.gm("/track add", name="Doom")
    await edit(crew.gm, "Doom", who="Only")
    assert (await crew.bo.press("+1", on=card)).private == "Only Moth's player or a GM can change Coin."
    for name in ("Alert", "Doom"):
        assert (await crew.bo("/track change", track=name, by=1)).private == f"Only a GM can change {name}."
    for options in ({"hidden": True}, {"site": "Bank"}, {"character": "Moth"}):
        assert (await crew.bo("/track add", name="Mine", **options)).refused
    assert await crew.bo.suggestions("/track change", "track") == ["Coin (Wren)"]
    await crew.bo("/track change", track="coin", by=2)
    assert "Several tracks" in (await crew.gm("/track change", track="Coin", by=1)).private
    await crew.gm("/track change", track="Coin (Moth)", by=-1)
    assert values(crew) == {"Alert (Bank)": 0, "Coin (Moth)": 4, "Coin (Wren)": 2, "Doom (campaign)": 0}
    assert "- Coin 4" in (await crew.bo("/character show", character="Moth")).text
    assert "- Alert 0" in (await crew.bo("/site show", site="Bank")).text
    assert "- Doom 0" in (await crew.bo("/campaign show")).text


async def test_handing_over_loses_nothing(crew):
    await crew.ada("/track add", name="Coin", start=10)
    await crew.ada("/track add", name="Book", start=1)
    await crew.bo("/track add", name="Coin", max=4)
    assert "room for only 4" in (await hand_over(crew.ada, "Coin (Moth)", holder="Wren")).private
    assert "stands at 10" in (await hand_over(crew.ada, "Coin (Moth)", amount="11", holder="Bank")).private
    await hand_over(crew.ada, "Coin (Moth)", amount="3", holder="Wren")
    await hand_over(crew.ada, "Coin (Moth)", amount="2", holder="Bank")
    await hand_over(crew.bo, "Coin (Bank)", holder="The campaign")
    assert "Ada hands 1 of Moth's Book to Wren." in (await hand_over(crew.ada, "Book", holder="Wren")).public
    expected = {"Book (Wren)": 1, "Coin (Moth)": 5, "Coin (Wren)": 3, "Coin (Bank)": 0, "Coin (campaign)": 2}
    assert values(crew) == expected
    await undo(crew)
    assert values(crew)["Book (Moth)"] == 1


async def test_a_holder_who_is_not_on_the_menu_can_be_named(crew, monkeypatch):
    monkeypatch.setattr("cogs.tracks.forms.MAX_ITEMS", 2)
    await crew.ada("/track add", name="Book", start=1)
    assert "Type the name" in (await hand_over(crew.ada, "Book", holder="Another")).private
    await hand_over(crew.ada, "Book", holder="Another", other="wren")
    assert values(crew) == {"Book (Wren)": 1}


async def test_dawn_and_its_undoing(crew):
    for name, dawn in (("Heat", "Falls"), ("Noise", "Resets"), ("Luck", "Refills"), ("Plot", "Resets")):
        await crew.gm("/track add", name=name, max=6, start=3, hidden=name == "Plot")
        await edit(crew.gm, name, dawn=dawn, falls="2")
    before = values(crew)
    day = await crew.gm("/campaign day")
    assert list(values(crew).values()) == [1, 6, 0, 0]
    assert "Heat −2" in day.public
    assert "Plot" in day.private
    assert "Plot" not in day.public
    await undo(crew)
    assert values(crew) == before


async def test_editing_revealing_and_removing(crew):
    await crew.gm("/track add", name="Heat", start=5, hidden=True)
    await crew.cy("/track add", name="Heat", start=1)
    await open_track(crew.gm, "Heat (campaign, hidden)")
    assert "reveals more of Heat +5, now 6" in (await crew.gm.press("Reveal")).public
    edited = await edit(crew.gm, "Heat", name="*Fame*", max="4")
    assert "GM edits *Fame*, which was called Heat. It stands at ▰▰▰▰\u00a04/4, full, down from 6." in edited.public
    assert "removes" in (await crew.gm.press("Remove")).public
    assert (await crew.ada.press("+1")).private == "That track is no longer there."
    await undo(crew)
    assert values(crew) == {"*Fame* (campaign)": 4}


async def test_caps(crew, monkeypatch):
    monkeypatch.setattr(keeping, "MAX_TRACKS", 1)
    monkeypatch.setattr(keeping, "MAX_IN_A_CAMPAIGN", 2)
    await crew.gm("/track add", name="Curse", character="Moth", hidden=True)
    await crew.ada("/track add", name="Coin")
    assert "at most 1 tracks on Moth" in (await crew.ada("/track add", name="Gems")).private
    await crew.bo("/track add", name="Coin")
    assert "campaign can have at most 2 tracks" in (await crew.gm("/track add", name="Heat")).private


async def test_export_import_and_erasure(crew):
    await crew.ada("/track add", name="Coin", start=7)
    await crew.gm("/track add", name="Curse", character="Moth", hidden=True)
    file = (await crew.gm("/campaign export")).messages[0].files["night-work.json"]
    await crew.gm("/campaign import", file=("night-work.json", file))
    await crew.gm.press("Import")
    assert "Coin 7" in (await crew.ada("/track list")).text
    await crew.ada("/privacy erase")
    await crew.ada.press(next(iter(crew.ada.sees[-1].buttons)))
    assert values(crew) == {}


async def test_a_hidden_track_is_the_same_as_a_missing_one():
    async def story(table, exists):
        gm, ada = table.gm, table.ada
        await gm("/campaign start", name="Night Work")
        await gm("/site add", name="Vault", hidden=True)
        await ada("/character create", name="Moth")
        card = await ada("/track add", name="Coin", start=3)
        if exists:
            await gm("/track add", name="Curse", character="Moth", hidden=True, max=4)
            await gm.press("+1")
            await edit(gm, "Curse", dawn="Resets")
            await gm("/track add", name="Flood", site="Vault", start=2)
            await gm("/track change", track="Flood", by=1)
            await hand_over(gm, "Curse", holder="Vault")
        await ada.press("+1", on=card)
        await gm("/campaign day")
        for name in ("Curse", "Curs", "Flood", "Flood (Vault)"):
            await ada("/track change", track=name, by=1)
        await ada("/track add", name="Curse")
        await hand_over(ada, "Coin", amount="1", holder="The campaign")
        if exists:
            await gm("/track add", name="Debt", character="Moth", hidden=True)

    await assert_secret(story, True, False, players=("ada",))
