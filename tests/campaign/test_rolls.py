"""`/roll`, the four visibilities and the inbox."""

import pytest

from tests.support.secrecy import assert_secret

RESULT = "7\nAda rolled 2d6 → [3, 4]"


async def roll(table, visibility):
    table.next_dice(3, 4)
    return await table.ada("/roll", dice="2d6", visibility=visibility)


async def test_a_roll_needs_no_set_up_and_anyone_can_roll_it_again_after_a_restart(table):
    assert (await roll(table, "public")).public == RESULT
    await table.restart()
    table.next_dice(1, 1)
    assert (await table.bo.press("Roll again")).public == "2\nBo rolled 2d6 → [1, 1]"


async def test_it_works_in_threads_and_direct_messages(table):
    thread = await table.add_thread("aside", table.channel)
    for seat in (table.ada.at(thread), table.direct("ada")):
        assert (await seat("/roll", dice="3d1")).verdict == "3"
        assert (await seat.press("Roll again")).verdict == "3"


async def test_a_private_roll_is_the_rollers_alone(game):
    reply = await roll(game, "private")
    assert (reply.private, reply.public) == (RESULT, "")
    assert (await game.ada.press("Roll again")).public == ""
    assert (await game.gm("/inbox")).text == "Nothing is waiting for you."


async def test_a_gm_roll_is_for_the_roller_and_the_gms(game):
    reply = await roll(game, "gm")
    assert [(m.only_for, m.text) for m in reply.messages] == [
        ("ada", RESULT),
        (None, "Ada made a secret roll for the GM."),
    ]
    await game.restart()
    assert [(await seat.press("View")).private for seat in (game.ada, game.gm)] == [RESULT, RESULT]
    assert (await game.bo.press("View")).refused
    assert (await game.bo.press("Reveal")).refused
    assert (await game.ada.press("Reveal")).public == f"{RESULT}\nRevealed by Ada"
    assert "revealed already" in (await game.gm.press("Reveal")).private
    assert (await game.bo.press("View")).private == RESULT


async def test_a_blind_roll_is_for_the_gms_alone_and_pings_them(game):
    reply = await roll(game, "blind")
    assert "7" not in reply.text
    assert reply.messages[1].pings == ["gm"]
    assert (await game.ada.press("View")).refused
    assert (await game.ada.press("Reveal")).refused
    assert (await game.gm.press("Reveal")).public == f"{RESULT}\nRevealed by GM"


@pytest.mark.parametrize("visibility", ["gm", "blind"])
async def test_with_no_gm_a_secret_roll_is_refused_and_never_made_public(table, visibility):
    for seat in (table.ada, table.direct("ada")):
        reply = await seat("/roll", dice="2d6", visibility=visibility)
        assert (reply.refused, reply.public) == (True, "")


async def test_manage_server_opens_no_secret_and_a_former_gm_loses_them(game):
    owner = await game.seat("owner", manage_guild=True)
    await roll(game, "blind")
    assert (await owner.press("View")).refused
    await owner("/campaign gm remove", user=game.gm)
    assert (await game.gm.press("View")).refused


async def test_the_inbox_holds_secret_rolls_until_a_gm_has_looked(game):
    backstage = await game.add_channel("backstage")
    await roll(game, "blind")
    assert (await game.ada("/inbox")).text == "Nothing is waiting for you."
    gm = game.gm.at(backstage)
    assert "1. A secret roll by Ada" in (await gm("/inbox")).private
    assert (await gm.press("Open 1")).private == RESULT
    await gm.press("Reveal")
    assert game.bo.sees[-1].text == f"{RESULT}\nRevealed by GM"
    assert (await gm("/inbox")).text == "Nothing is waiting for you."


async def test_a_long_inbox_is_paged(game):
    for _ in range(11):
        await roll(game, "gm")
    await game.gm("/inbox")
    assert (await game.gm.press("Next")).buttons == ["Open 11", "Previous"]


async def test_secret_rolls_and_notes_look_the_same_to_other_players():
    async def story(table, face):
        await table.gm("/campaign start", name="Night Work")
        await table.gm("/site add", name="Bank", notes=f"The code is {face}")
        table.next_dice(face, face, face)
        await table.ada("/roll", dice="d6 vs 3", visibility="blind")
        await table.gm("/roll", dice=f"d6+{face}", visibility="gm")
        await table.gm("/roll", dice="d6", visibility="private")

    await assert_secret(story, 1, 6)


async def test_the_secrecy_test_notices_a_leak():
    async def story(table, face):
        table.next_dice(face)
        await table.gm("/roll", dice="d6")

    with pytest.raises(AssertionError, match="ada can tell 1 from 6"):
        await assert_secret(story, 1, 6)
