"""What docs/campaigns.md and docs/undo.md promise, where no other test holds it."""

import pytest

from bot.campaign import roster
from bot.core import UserError
from bot.core.records import Records
from bot.core.world import Character, Site
from tests.support.state import rows


async def test_a_gms_appointment_and_dismissal_are_posted_in_public(game):
    added = await game.gm("/campaign gm add", user=game.ada)
    assert added.public == "GM made Ada a GM of Night Work."
    removed = await game.gm("/campaign gm remove", user=game.ada)
    assert removed.public == "GM removed Ada as a GM of Night Work."


async def test_notes_sheets_and_guards_numbers_are_kept_from_players_and_from_manage_server(game):
    owner = await game.seat("owner", manage_guild=True)
    await game.gm("/site add", name="Mint", notes="The keeper can be bribed")
    await game.gm("/stealth guard", name="Brom", site="Mint", awareness=77)
    await game.ada("/stealth sheet", awareness=66)
    for command, options, secret in (
        ("/site show", {"site": "Mint"}, "bribed"),
        ("/guard show", {"guard": "Brom"}, "Awareness 77"),
        ("/character show", {"character": "Ada"}, "Awareness 66"),
    ):
        assert secret in (await game.gm(command, **options)).private
        for seat in (game.bo, owner):
            page = await seat(command, **options)
            assert not page.refused
            assert secret not in page.text


def test_a_campaign_holds_two_megabytes():
    records = Records([Site])
    # Each of these takes a little over 2,000 bytes.
    sites = [Site(f"Site {number}", "x" * 1_000, "x" * 1_000) for number in range(1_000)]
    records.save(*sites[:950])
    assert len(records.changes()) == 950
    records.save(*sites[950:])
    with pytest.raises(UserError, match="or 2 MB"):
        records.changes()


def test_a_player_can_have_fifty_characters():
    records = Records([Character, Site])
    for number in range(50):
        roster.create_character(records, f"Thief {number}", "1")
    with pytest.raises(UserError, match="at most 50 characters"):
        roster.create_character(records, "One more", "1")


def test_a_site_can_have_fifty_guards():
    records = Records([Character, Site])
    site = roster.create_site(records, "Bank")
    for number in range(50):
        roster.post_guard(records, Character(f"Guard {number}"), site)
    with pytest.raises(UserError, match="at most 50 guards"):
        roster.post_guard(records, Character("One more"), site)


async def test_a_campaign_can_have_twenty_five_gms(game):
    for number in range(24):
        assert not (await game.gm("/campaign gm add", user=await game.seat(f"gm{number}"))).refused
    assert "at most 25 GMs" in (await game.gm("/campaign gm add", user=game.ada)).private


async def test_a_server_can_hold_a_hundred_campaigns(game):
    for number in range(99):
        assert not (await game.gm("/campaign create", name=f"Job {number}")).refused
    assert "at most 100 campaigns" in (await game.gm("/campaign create", name="One more")).private


async def test_someone_who_is_no_longer_a_gm_cannot_confirm_an_undo(game):
    offer = await game.gm("/undo")
    await game.gm("/campaign gm remove", user=game.gm)
    await game.gm.press("Step down")
    before = rows(game)
    assert "Only a GM" in (await game.gm.press("Undo", on=offer)).private
    assert rows(game) == before


@pytest.mark.parametrize("visibility", ["gm", "blind"])
async def test_an_undone_roll_that_was_not_public_is_only_a_change(game, visibility):
    await game.ada("/stealth sheet", awareness=5)
    await game.ada("/stealth locate", visibility=visibility)
    await game.gm("/undo")
    assert (await game.gm.press("Undo")).public == "GM undid a change."


async def test_an_undo_cannot_itself_be_undone(game):
    await game.gm("/undo")
    await game.gm.press("Undo")
    assert "nothing to undo" in (await game.gm("/undo")).private


async def test_undo_leaves_alone_gms_bindings_names_reveals_saved_rolls_and_plain_rolls(game):
    replies = [
        await game.gm("/campaign gm add", user=game.bo),
        await game.gm("/campaign bind", campaign="Night Work"),
        await game.gm("/campaign rename", name="Day Work"),
        await game.ada("/macro save", name="lockpick", dice="1d20"),
        await game.ada("/roll", dice="d6", visibility="gm"),
        await game.gm.press("Reveal"),
    ]
    assert not any(reply.refused for reply in replies)
    assert (await game.gm("/undo")).private.endswith("\n- Removes the site Bank")
