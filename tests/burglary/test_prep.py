"""The campaign's guards, and hidden prep."""

from tests.burglary.steps import draft, hand_in, open_first, resolve, set_up
from tests.support.secrecy import assert_secret


async def test_the_gm_weighs_a_job_with_the_guards_by_name_and_says_what_the_town_hears(hall):
    await hall.gm("/guard add", name="Brom", site="Hall", post="Gate")
    await hall.gm("/guard add", name="Cole", site="Hall")
    await hall.gm("/guard add", name="Sniper", site="Hall", post="Roof", hidden=True)
    assert "Guards: Brom (Gate), Cole and Sniper (Roof, hidden)" in (await hand_in(hall, hall.ada)).private
    assert (await resolve(hall, 1)).verdict == "Seen"
    assert "burglary" not in (await hall.cy("/site show", site="Hall")).private
    await hall.gm.press("Tell of the guards")
    assert "“was alerted” of Brom and Cole." in (await hall.gm.submit()).private
    await hall.gm.press("Tell of the guards")
    await hall.gm.submit(befell="Was hurt", who="Cole")
    assert (await hall.cy("/site show", site="Hall")).private.splitlines()[2:] == [
        "- Brom (Gate): was alerted in the burglary on day 1",
        "- Cole: was hurt in the burglary on day 1",
    ]


async def prepare(table):
    """A whole job at a hidden site in Ada's name, and a hidden rival's plan that invites her."""
    gm = table.gm
    await gm("/site add", name="Crypt", hidden=True)
    await gm("/guard add", name="Sniper", site="Hall", hidden=True)
    await gm("/burglary secure", site="Crypt", level="Airtight", reputation="Wide Open")
    await gm("/burglary factor", site="Crypt", factor="The security is in disarray", known=True)
    await gm("/burglary case", site="Crypt", method="inside information", character="Ada")
    await open_first(gm)
    await gm.press("Tell the truth")
    await draft(gm, site="Crypt", character="Ada")
    await gm.choose("Invite", "Bo")
    await gm.press("Submit")
    await gm("/burglary review")
    await resolve(table, 3)
    await gm.press("Record a debt")
    await gm.submit(text="A soul")
    await gm("/character create", name="Rival", hidden=True)
    await gm("/burglary sheet", character="Rival", stealth="Quiet")
    await gm("/burglary case", site="Hall", method="stakeout", character="Rival")
    await gm("/burglary plan", site="Hall", character="Rival")
    assert "No player is told of this" in (await gm.choose("Invite", "Ada")).private


async def test_hidden_prep_is_the_same_as_none():
    async def story(table, prepared):
        await set_up(table)
        if prepared:
            await prepare(table)
        for site in ("Crypt", "Crypz"):
            assert (await table.ada("/burglary case", site=site, method="rumour")).refused
            assert (await table.ada("/burglary plan", site=site)).refused
        await table.ada.suggestions("/burglary plan", "area", site="Crypt")
        await table.ada("/burglary ledger")
        await draft(table.ada)
        assert (await table.ada("/burglary invite", character="Rival")).refused
        await table.ada.press("Submit")
        await table.gm("/burglary review")
        await resolve(table, 3)
        await open_first(table.ada)
        if not prepared:
            # The comparison asks for every stored name, so both campaigns must end with the same ones.
            await table.gm("/site add", name="Crypt", hidden=True)
            for name in ("Rival", "Sniper"):
                await table.gm("/guard add", name=name, site="Crypt")
        await table.ada("/burglary sheet", safecracker=True)
        await table.ada("/burglary plan")

    await assert_secret(story, False, True)


async def test_what_was_held_back_reaches_the_players_with_the_site(hall):
    await prepare(hall)
    await hall.gm("/site reveal", site="Crypt")
    assert "A soul (Ada at Crypt" in (await hall.ada("/burglary ledger")).private
    assert "The result of your job: Crypt" in (await hall.ada("/inbox")).private
