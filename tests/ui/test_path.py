"""The path of a command, with a cog that exists to misbehave."""

import asyncio
from typing import Annotated

import pytest

from bot.campaign import campaigns
from bot.core import UserError
from bot.core.world import Site
from bot.ui import Nature, Option, TableCog, command, responder
from tests.support.state import query, records_of, rows

FAULTS = {"refusal": UserError("No."), "bug": RuntimeError("boom"), "cancelled": asyncio.CancelledError()}


@command("misbehave")
def misbehave(turn):
    """Change something, promise something, then fail"""
    turn.records.save(Site("Half built"))
    turn.post("Built!")
    raise FAULTS[turn.campaign.name]


@command("ramble", reads=True)
def ramble(turn):
    """Say more than a message holds"""
    turn.reply("\n".join(f"line {number}" for number in range(1000)))


@command("scribble", Nature.READS)
def scribble(turn):
    """Save from a handler that only reads"""
    turn.records.save(Site("Nowhere"))


@command("fidget", Nature.READS)
def fidget(turn):
    """Roll from a handler that only reads"""
    turn.reply(str(turn.dice(1, 6)))


@command("wager", Nature.CHANGES)
def wager(turn, odds: Annotated[bool, Option("Long odds")]):
    """Have an option whose name once meant something"""
    turn.records.save(Site("Racecourse"))


class Misbehaving(TableCog):
    pass


@pytest.fixture
async def unruly(table):
    await table.add_cog(Misbehaving)
    return table


@pytest.fixture
def slow(monkeypatch):
    """Every command outlasts the timer."""
    find_campaign = campaigns.current

    async def dawdle(*arguments):
        await asyncio.sleep(0.02)
        return await find_campaign(*arguments)

    monkeypatch.setattr(responder, "DEFER_AFTER", 0.01)
    monkeypatch.setattr(campaigns, "current", dawdle)


async def assert_nothing_was_left(table):
    assert rows(table) == []
    assert query(table.database, "SELECT command FROM journal") == [("campaign start",)]
    assert "Built!" not in "".join(message.text for message in table.log)
    assert "Day 2" in (await table.gm("/campaign day")).public


async def test_a_refusal_goes_to_the_caller_alone_and_changes_nothing(unruly):
    await unruly.gm("/campaign start", name="refusal")
    reply = await unruly.ada("/misbehave")
    assert (reply.private, reply.public) == ("No.", "")
    await assert_nothing_was_left(unruly)


async def test_a_bug_rolls_back_apologises_and_is_logged_under_a_reference(unruly, logged_errors):
    await unruly.gm("/campaign start", name="bug")
    reply = await unruly.ada("/misbehave")
    error = logged_errors.pop()
    assert error.exc_info[1] is FAULTS["bug"]
    assert error.args[0] in reply.private
    assert "boom" not in reply.text
    await assert_nothing_was_left(unruly)


async def test_a_cancelled_command_leaves_nothing_behind(unruly):
    await unruly.gm("/campaign start", name="cancelled")
    with pytest.raises(Exception, match="did not answer"):
        await unruly.ada("/misbehave")
    await assert_nothing_was_left(unruly)


@pytest.mark.parametrize(("name", "cause"), [("scribble", "saved a record"), ("fidget", "rolled dice")])
async def test_saving_or_rolling_from_a_handler_that_only_reads_is_an_error(unruly, logged_errors, name, cause):
    assert "went wrong on my side" in (await unruly.ada(f"/{name}")).private
    assert cause in str(logged_errors.pop().exc_info[1])
    assert rows(unruly) == []


async def test_an_option_that_is_only_called_odds_does_not_stop_a_save(unruly):
    await unruly.ada("/wager", odds=True)
    assert [site.name for site in records_of(unruly).all(Site)] == ["Racecourse"]


async def test_a_roll_is_committed_even_if_its_answer_is_lost(table):
    table.fail("POST", "/interactions/*/callback")
    with pytest.raises(Exception, match="did not answer"):
        await table.ada("/roll", dice="d1")
    assert query(table.database, "SELECT again FROM journal") == [("d1",)]


async def test_a_late_public_roll_is_deferred_in_private_and_then_posted(table, slow):
    reply = await table.ada("/roll", dice="d1")
    assert table.requests("PATCH", "@original") == 1
    assert (reply.private, reply.public) == ("Done.", "1\nAda rolled 1d1 → [1]")
    assert (await table.bo.press("Roll again")).public == "1\nBo rolled 1d1 → [1]"


async def test_a_late_secret_or_refusal_stays_private(game, slow):
    secret = await game.ada("/roll", dice="d1", visibility="gm")
    assert (secret.private, secret.public) == ("1\nAda rolled 1d1 → [1]", "Ada made a secret roll for the GM.")
    for refusal in (await game.ada("/roll", dice="d0"), await game.bo.press("View")):
        assert (refusal.refused, refusal.public) == (True, "")
    assert "too slow" in (await game.gm("/site edit", site="Bank")).private


async def test_a_late_page_turn_edits_its_panel(table, slow):
    await table.ada("/help")
    (page,) = (await table.ada.choose("Read about", "Campaigns")).messages
    assert page.edited


async def test_a_turn_whose_acknowledgement_failed_does_not_commit(game, slow):
    game.fail("POST", "/interactions/*/callback", 404)
    with pytest.raises(Exception, match="did not answer"):
        await game.gm("/campaign day")
    assert "Day 2" in (await game.gm("/campaign day")).public


async def test_where_the_bot_may_not_post_the_public_part_is_a_follow_up(game):
    quiet = await game.add_channel("quiet", send_messages=False)
    assert "secret roll" in (await game.ada.at(quiet)("/roll", dice="d6", visibility="gm")).public
    assert game.requests("POST", "/messages") == 0
    game.fail("POST", "/channels/*/messages", 403)
    assert "secret roll" in (await game.ada("/roll", dice="d6", visibility="gm")).public


async def test_a_form_opened_before_a_restart_is_taken_after_it(game):
    await game.gm("/site edit", site="Bank")
    await game.restart()
    assert "> Tall\nGM's notes\n> Hollow" in (await game.gm.submit(description="Tall", notes="Hollow")).private


async def test_a_form_checks_rights_again(game):
    await game.gm("/site edit", site="Bank")
    manager = await game.seat("owner", manage_guild=True)
    await manager("/campaign gm remove", user=game.gm)
    assert "Only a GM" in (await game.gm.submit(notes="Hollow")).private


async def test_text_too_long_for_a_message_comes_whole_in_a_file(unruly):
    (message,) = (await unruly.ada("/ramble")).messages
    assert "attached file" in message.text
    assert message.files["message.txt"].endswith(b"line 999")


async def test_commands_are_synced_only_when_they_change(table):
    await table.restart()
    assert table.requests("PUT", "/commands") == 1
    await table.add_cog(Misbehaving)
    await table.restart()
    assert "misbehave" not in [command["name"] for command in table.commands]


async def test_a_roll_whose_acknowledgement_failed_is_not_kept(game, slow):
    game.fail("POST", "/interactions/*/callback", 404)
    with pytest.raises(Exception, match="did not answer"):
        await game.ada("/roll", dice="d1")
    assert query(game.database, "SELECT id FROM journal WHERE visibility IS NOT NULL") == []


async def test_a_roll_whose_campaign_is_deleted_under_it_is_refused(game, monkeypatch):
    find_campaign = campaigns.current

    async def find_and_lose(*arguments):
        found = await find_campaign(*arguments)
        async with game.bot.table.store.transaction() as db:
            await db.run("DELETE FROM campaigns")
        return found

    monkeypatch.setattr(campaigns, "current", find_and_lose)
    reply = await game.ada("/roll", dice="d1")
    assert ("has been deleted" in reply.private, reply.public) == (True, "")


async def test_a_roll_sees_a_change_to_its_campaign_at_once(game):
    await game.ada("/roll", dice="d1", visibility="gm")
    await game.gm("/campaign gm add", user=game.bo)
    assert (await game.ada("/roll", dice="d1", visibility="blind")).messages[-1].pings == ["gm", "bo"]
