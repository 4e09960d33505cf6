"""What waits in an inbox: the GM is only reminded, and an invitation lapses."""

from tests.burglary import steps
from tests.support.secrecy import assert_secret
from tests.support.state import rows
from tests.waits.steps import FOR_THE_GM, said, set_up, submit


async def test_a_request_for_a_dc_has_one_reminder_and_is_never_decided(paced):
    await paced.ada("/thievery sheet", mastery="Expert")
    await paced.ada("/thievery forge", name="Writ")
    await paced.pass_time(hours=5)
    await paced.ada("/thievery forge", name="Pass", visibility="gm")
    (inbox,) = (await paced.gm("/inbox")).messages
    first, second = (int(part.split(":")[0]) for part in inbox.markdown.split("Deadline <t:")[1:])
    assert [round((due - paced.now) / 3_600) for due in (first, second)] == [19, 24]
    before = rows(paced)
    assert said(await paced.pass_time(hours=7.1)) == [FOR_THE_GM]
    assert said(await paced.pass_time(days=10)) == [FOR_THE_GM]
    assert rows(paced) == before


async def test_what_was_waiting_before_the_pace_has_one_reminder_for_all(table):
    await steps.set_up(table)
    await submit(table.ada)
    await submit(table.bo)
    await table.cy("/burglary case", site="Hall", method="inside information")
    await table.gm("/campaign pace", hours=24)
    assert (await table.gm("/inbox")).private.count("Deadline") == 3
    before = rows(table)
    assert said(await table.pass_time(days=10)) == [FOR_THE_GM]
    assert rows(table) == before


async def test_what_the_gm_has_answered_or_read_has_no_reminder(paced):
    await steps.ask_an_insider(paced, paced.ada, "Tell the truth")
    await paced.ada("/burglary case", site="Hall", method="stakeout")
    await steps.open_first(paced.gm)
    assert said(await paced.pass_time(days=3)) == []


async def test_an_invitation_lapses_and_both_sides_are_told_in_private(paced):
    await paced.ada("/burglary plan", site="Hall")
    assert "It lapses in 24 hours." in (await paced.ada.choose("Invite", "Bo")).private
    assert "Deadline" in (await paced.bo("/inbox")).private
    invitation = await paced.bo.press("Open 1")
    inbox = await paced.gm("/inbox")
    assert "Bo's answer to an invitation to Hall" in inbox.private
    assert inbox.buttons == []
    assert (await paced.pass_time(hours=24.1)).messages == []
    assert (await paced.bo.press("Accept", on=invitation)).private == "That invitation has lapsed."
    for seat in (paced.ada, paced.bo):
        told = "The invitation to Bo for a job at Hall has lapsed, because its deadline passed."
        assert (await steps.open_first(seat)).private == told


async def test_an_invitation_shows_nothing_to_a_rival_even_after_an_outage():
    async def story(table, invited):
        await set_up(table)
        await table.ada("/burglary plan", site="Hall")
        if invited:
            await table.ada.choose("Invite", "Bo")
        await table.outage(hours=30)
        await table.gm("/inbox")
        await table.pass_time(days=4)

    await assert_secret(story, True, False, players=["cy"])


async def test_a_reminder_does_not_show_what_sort_of_casing_called_the_gm():
    times = []

    async def story(table, casing):
        await set_up(table)
        who, method = casing
        await table.seats[who]("/burglary case", site="Hall", method=method)
        times.append([said(await table.pass_time(hours=6.1)) for _ in range(5)])

    # Bo is Obvious, so his stakeout leaves the GM a question, and Ada's does not.
    await assert_secret(story, ("ada", "stakeout"), ("bo", "stakeout"), players=["cy"])
    await assert_secret(story, ("ada", "stakeout"), ("ada", "inside information"), players=["cy"])
    assert len(times) >= 4
    assert times == [[[], [FOR_THE_GM], [], [], []]] * len(times)


async def test_hidden_prep_has_no_reminder_even_once_it_is_revealed():
    async def story(table, prepared):
        await set_up(table)
        await table.gm("/character create", name="Rook", hidden=True)
        for command, options in (("burglary", {"stealth": "Quiet"}), ("thievery", {"mastery": "Expert"})):
            await table.gm(f"/{command} sheet", character="Rook", **options)
        if prepared:
            await table.gm("/burglary case", site="Hall", method="inside information", character="Rook")
            await table.gm("/thievery trial", attribute="Agility", character="Rook", visibility="gm")
            await submit(table.gm, character="Rook")
        await table.pass_time(hours=6)
        await table.gm("/character reveal", character="Rook")
        await table.pass_time(days=3)

    await assert_secret(story, True, False)


async def test_a_reminder_does_not_show_what_a_secret_request_was_for():
    async def story(table, name):
        await set_up(table)
        await table.ada("/thievery sheet", mastery="Expert")
        await table.ada("/thievery forge", name=name, visibility="gm")
        assert said(await table.pass_time(days=3)) == [FOR_THE_GM]

    await assert_secret(story, "Writ", "Pass", players=["bo"])
