"""A crew's chances at a site, and the card that opens a job."""

from bot.core.world import Site, posted_at
from bot.rules.burglary.records import Defences
from tests.burglary.steps import ask_an_insider, set_up
from tests.support.state import records_of


async def parts(table):
    return (await table.gm("/site test", site="Hall")).private.splitlines()[2:]


async def test_the_outside_is_the_job_where_there_is_no_inner_area(table):
    await set_up(table, "Well-Secured")
    assert await parts(table) == ["- Hall, by Ada: 83.3%"]


async def test_each_inner_area_gets_the_largest_of_its_best_teams(table):
    await set_up(table, "Airtight")
    await table.gm("/burglary secure", site="Hall", area="Cellar", level="Weakly Secure")
    await table.gm("/burglary secure", site="Hall", area="Porch", level="Wide Open")
    await table.gm("/burglary factor", site="Hall", area="Porch", factor="The security is in disarray")
    await table.gm("/burglary secure", site="Hall", area="Vault", level="Moderately Secure", locks=1)
    assert await parts(table) == [
        "- Cellar, by Ada and Cy: 100%",
        "- Porch, by the whole crew: 100%",
        "- Vault, by Ada: 16.7%",
    ]


async def test_an_opened_job_names_no_area_or_factor_and_can_be_cased_by_button(table):
    await set_up(table)
    await table.gm("/site generate", system="burglary", difficulty="hard", seed=7)
    card = (await table.gm.press("Open")).public
    records = records_of(table)
    site = next(site for site in records.all(Site) if site.name != "Hall")
    defences = records.need(Defences, site.id)
    areas = {area.name for area in defences.inner_areas()}
    assert site.description in card
    assert not any(secret in card for secret in (*areas, *(factor.text for factor in defences.factors)))
    assert areas.isdisjoint(guard.post for guard in posted_at(records, site.id))

    rumour = await table.ada.press("Ask around")
    assert f"Outside: {defences.reputation}" in rumour.private
    assert not rumour.public
    assert f"Outside: {defences.areas[0].security}" in (await table.cy.press("Stake it out")).private
    assert "The GM has been asked" in (await table.bo.press("Find an insider")).private


async def test_what_the_crew_has_brought_on_itself_counts(table):
    await set_up(table, "Well-Secured")
    await ask_an_insider(table, table.ada, "Traitor")
    await table.gm.submit(levels="Outside: 3", truly="Minor disadvantage")
    assert await parts(table) == ["- Hall, by Ada: 16.7%"]
