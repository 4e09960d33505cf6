from bot.campaign import undo
from tests.support.secrecy import assert_secret
from tests.support.state import rows


async def test_undo_shows_the_change_takes_it_back_and_marks_the_roll(game):
    await game.gm("/stealth guard", name="Brom", site="Bank", awareness=9, attention="inattentive")
    await game.ada("/stealth sheet", awareness=5)
    before = rows(game)
    game.next_dice(2, 2)
    await game.ada("/stealth sneak", site="Bank")
    await game.bo("/roll", dice="d6")
    assert "- Takes back the change to Brom's Stealth sheet" in (await game.gm("/undo")).private
    await game.restart()
    assert (await game.gm.press("Undo")).public == "GM undid Ada's roll: Uncertain."
    assert rows(game) == before
    assert "Uncertain (undone)" in (await game.ada("/history")).private


async def test_a_stale_undo_button_undoes_nothing(game):
    offer = await game.gm("/undo")
    await game.gm("/campaign day")
    reply = await game.gm.press("Undo", on=offer)
    assert "nothing was undone" in reply.private
    assert (reply.public, len(rows(game))) == ("", 2)


async def test_undo_keeps_to_its_channel_and_leaves_what_has_changed_since(game):
    gm_elsewhere = game.gm.at(await game.add_channel("backstage"))
    assert "nothing to undo" in (await gm_elsewhere("/undo")).private
    for command, options, cause in (
        ("/site rename", {"site": "Bank", "name": "Mint"}, "has changed again since"),
        ("/guard add", {"site": "Bank", "name": "Brom"}, "would break a character"),
    ):
        await gm_elsewhere(command, **options)
        await game.gm("/undo")
        assert cause in (await game.gm.press("Undo")).private
        await gm_elsewhere("/undo")
        await gm_elsewhere.press("Undo")
    await game.gm("/undo")
    assert "nothing more to undo" in (await game.gm.press("Undo")).private
    assert (await game.gm("/campaign show")).verdict == "Night Work"


async def test_the_announcement_gives_nothing_away():
    async def story(table, command):
        await table.gm("/campaign start", name="Night Work")
        await table.gm("/stealth guard", name="Brom", site="Bank", awareness=9)
        await table.gm(command[0], **command[1])
        await table.gm("/undo")
        await table.gm.press("Undo")

    stash = ("/stealth stash", {"site": "Bank", "thing": "gold", "total": 9})
    await assert_secret(story, stash, ("/stealth guard", {"name": "Brom", "awareness": 1}))


async def test_a_huge_removal_is_counted_and_comes_back_whole(game, monkeypatch):
    monkeypatch.setattr(undo, "MOST_DESCRIBED", 2)
    for name in ("One", "Two", "Three"):
        await game.gm("/guard add", name=name, site="Bank")
    before = rows(game)
    await game.gm("/site remove", site="Bank")
    await game.gm.press("Remove")
    assert (await game.gm("/undo")).private.splitlines()[-2:] == [
        "- Also puts back 3 records, each a character",
        "- Brings back the site Bank",
    ]
    await game.gm.press("Undo")
    assert rows(game) == before
