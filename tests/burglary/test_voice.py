from tests.burglary.steps import draft, hand_in, open_first, set_up
from tests.support.secrecy import assert_secret

STORY = "A dog barks once.\n\nThen *nothing*, @everyone."


async def roll_and_write(table, die, story):
    await hand_in(table, table.ada)
    table.next_dice(die)
    rolled = await table.gm.press("Roll and write up")
    await table.gm.press("Write it up")
    await table.gm.submit(story=story)
    return rolled


async def test_the_gm_sees_the_roll_writes_it_up_and_then_sends_it(hall):
    rolled = await roll_and_write(hall, 4, STORY)
    assert (rolled.private.startswith("Success: Hall"), rolled.public) == (True, "")
    assert "Nothing is waiting" in (await hall.ada("/inbox")).private
    assert "writing it up" in (await hall.ada.press("Withdraw")).private
    await hall.restart()
    assert "A result to send: Hall (Success, not sent yet)" in (await hall.gm("/inbox")).private
    await hall.gm.press("Open 1")
    assert "sent word" in (await hall.gm.press("Send")).public
    for told in (await open_first(hall.ada), await hall.ada("/history"), await hall.ada("/recap")):
        assert "A dog barks once." in told.private
    assert "dog" not in (await hall.bo("/recap")).private

    await hall.gm("/undo")
    await hall.gm.press("Undo")
    assert "dog" not in (await hall.ada("/recap", day="1")).private
    assert "A dog barks" in (await hall.gm("/burglary review")).private


async def test_a_roll_that_has_not_been_sent_is_a_secret():
    async def story(table, secret):
        await set_up(table)
        await roll_and_write(table, *secret)
        await table.ada("/burglary plan")
        await table.ada("/burglary plan", site="Hall")

    await assert_secret(story, (1, "Caught."), (6, "Away clean."))


async def test_rivals_are_flagged_ordered_and_told_of_to_the_gm(hall):
    for crew in (hall.ada, hall.cy):
        await draft(crew)
        await crew.press("Submit")
    assert (await hall.gm("/inbox")).private.count("has a rival") == 2
    second = await hall.gm.press("Open 2")
    assert "1. Ada, for Hall\n2. Cy, for Hall (this plan)" in second.private
    assert "1. Cy, for Hall (this plan)" in (await hall.gm.press("Put this one first")).private
    hall.next_dice(6)
    await hall.gm.press("Resolve")
    last = (await hall.gm("/burglary review")).private
    assert ("Went in before them: Hall (Success): Cy" in last, "rival plans" in last) == (True, False)


async def test_two_plans_of_one_crew_are_no_rivals(hall):
    for aim in ({}, {"area": "Vault"}):
        await draft(hall.ada, **aim)
        await hall.ada.press("Submit")
    assert "rival" not in (await hall.gm("/inbox")).private


async def test_a_crew_cannot_tell_that_it_has_a_rival():
    async def story(table, rivals_site):
        await set_up(table)
        await table.gm("/burglary secure", site="Mill", level="Well-Secured")
        await draft(table.cy, site=rivals_site)
        await table.cy.press("Submit")
        await hand_in(table, table.ada)
        await table.ada("/burglary plan")

    await assert_secret(story, "Hall", "Mill", players=("ada", "bo"))
