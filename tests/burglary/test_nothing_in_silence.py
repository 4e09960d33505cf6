"""Whatever is aimed at, dropped, noted or counted once is named, to those who may know."""

import pytest

from tests.burglary.steps import ask_an_insider, draft, hand_in, open_first, resolve, set_up
from tests.support import limits
from tests.support.secrecy import assert_secret

WORD = "The guards have had word"


@pytest.fixture
async def vault(hall):
    await hall.gm("/burglary secure", site="Hall", area="Vault", level="Airtight", locks=1)
    return hall


async def test_plan_a_job_says_where_it_aims_and_the_aim_can_be_changed(vault):
    await ask_an_insider(vault, vault.ada, "Tell the truth")
    await open_first(vault.ada)
    assert "Aimed at the outside" in (await vault.ada.press("Plan a job")).private
    aimed = (await vault.ada.choose("Aim at", "Vault")).private
    assert aimed.startswith("Hall: Vault (draft)")
    assert "Security: Airtight" in aimed
    await vault.ada.choose("Aim at", "Another area")
    assert "If you meant Vault" in (await vault.ada.submit(area="Valt")).private
    assert (await vault.ada.choose("Aim at", "Outside")).private.startswith("Hall (draft)")


async def test_news_of_inner_areas_leads_straight_to_a_plan_for_one(vault):
    await ask_an_insider(vault, vault.ada, "Tell the truth")
    await open_first(vault.ada)
    assert (await vault.ada.choose("Aim a plan at", "Vault")).private.startswith("Hall: Vault (draft)")


async def test_a_new_aim_forgets_where_the_gm_said_that_the_old_one_led(vault):
    await hand_in(vault, vault.ada, area="Cellar")
    await vault.gm.choose("The area", "Vault")
    await vault.ada.press("Withdraw")
    await vault.ada.choose("Aim at", "Outside")
    await vault.ada.press("Submit")
    assert "Security: Well-Secured (Outside)" in (await vault.gm("/burglary review")).private


async def test_submitting_names_the_invitations_that_lapse_and_tells_those_invited(hall):
    await draft(hall.ada)
    assert "No answer yet from Cy. If you submit now" in (await hall.ada.choose("Invite", "Cy")).private
    assert "The invitation to Cy lapsed." in (await hall.ada.press("Submit")).private
    assert "The invitation to Cy for a job at Hall has lapsed, because" in (await open_first(hall.cy)).private
    for seat in (hall.bo, hall.cy):
        assert "Nothing is waiting" in (await seat("/inbox")).private
    await hall.ada.press("Withdraw")
    await hall.ada.choose("Invite", "Cy")
    assert "your invitation to Cy" in (await hall.ada.press("Abandon")).private


@pytest.mark.parametrize(("who", "method"), [("ada", "stakeout"), ("bo", "stakeout"), ("ada", "rumour")])
async def test_how_a_site_was_cased_reaches_the_gm(table, who, method):
    await set_up(table, reputation="Wide Open")
    cased = await table.seats[who]("/burglary case", site="Hall", method=method, how="From the bell tower")
    assert cased.public == "Something is waiting for the GM."
    assert "> From the bell tower" in (await open_first(table.gm)).private
    assert "bell tower" not in (await table.cy("/site show", site="Hall")).private


async def test_a_second_stakeout_does_not_lose_the_firsts_note(hall):
    for how in ("From the tower", "From a cart"):
        await hall.ada("/burglary case", site="Hall", method="stakeout", how=how)
    assert "> From the tower\n> From a cart" in (await open_first(hall.gm)).private


async def be_noticed(table):
    await table.bo("/burglary case", site="Hall", method="stakeout")
    await open_first(table.gm)
    await table.gm.press(WORD)


@pytest.mark.parametrize("known", [False, True])
async def test_a_factor_counts_once_however_it_arrives(vault, known):
    await vault.gm("/burglary secure", site="Hall", area="Vault", level="Airtight", locks=0)
    await be_noticed(vault)
    await vault.gm("/burglary factor", site="Hall", factor=WORD, known=known)
    await vault.gm("/burglary factor", site="Hall", factor=WORD, area="Vault")
    await draft(vault.bo, area="Vault")
    await vault.bo.choose("Claim a factor", WORD)
    await vault.bo.press("Submit")
    review = (await vault.gm("/burglary review")).private
    assert (review.count(WORD), "net −1" in review) == (1, True)
    await vault.gm.press("Add a factor")
    lead, review = (await vault.gm.submit(example=WORD, weight="Major disadvantage")).private.split("\n", 1)
    assert lead == f"This was in the sum already: {WORD}"
    assert (review.count(WORD), "net −3" in review) == (1, True)
    await vault.gm.choose("Reweigh", WORD)
    assert "net 0" in (await vault.gm.submit(weight="Nothing")).private


async def test_a_traitor_who_offers_the_same_as_an_honest_insider_looks_like_another():
    async def story(table, traitor):
        await set_up(table)
        for answer in ("Add an advantage", "Traitor" if traitor else "Add an advantage"):
            await ask_an_insider(table, table.ada, answer)
            await table.gm.submit(advantage="A spare key")
        assert ("net −3" if traitor else "net +1") in (await hand_in(table, table.ada)).private

    await assert_secret(story, False, True)


async def test_an_area_that_a_submitted_plan_reaches_cannot_be_removed(vault):
    await vault.gm("/burglary factor", site="Hall", area="Vault", factor="Dogs", weight="minor disadvantage")
    await draft(vault.cy, area="Vault")
    review = await hand_in(vault, vault.ada, area="Cellar")
    await vault.gm.choose("The area", "Vault")
    refusal = await vault.gm("/burglary unsecure", site="Hall", area="vault")
    assert refusal.private.startswith("Vault is needed for the plan by Ada against Hall: Cellar.")
    await vault.gm.choose("The area", "Outside", on=review)
    assert (await vault.gm("/burglary unsecure", site="Hall", area="vault")).private.splitlines() == [
        "Hall",
        "- Outside: Well-Secured",
        "Removed",
        "- Vault: Airtight, 1 lock",
        "- Dogs (Vault): minor disadvantage (hidden)",
        "Still aimed at it, in draft: the plan by Cy against Hall: Vault. Its crew is not told.",
    ]


async def test_a_replaced_factor_and_forgotten_news_are_named(hall):
    await hall.gm("/burglary factor", site="Hall", factor=WORD)
    removed = await hall.gm("/burglary factor", site="Hall", factor=WORD, weight="nothing")
    assert removed.private.endswith(f"Removed\n- {WORD}: minor disadvantage (hidden)")
    assert "no such factor" in (await hall.gm("/burglary factor", site="Hall", factor=WORD, weight="nothing")).private
    await hall.bo("/burglary case", site="Hall", method="stakeout")
    assert (await hall.gm("/burglary forget", character="Bo", site="Hall")).private.splitlines()[2:] == [
        "- what Bo learnt of Hall from a stakeout",
        "- the question of whether Bo was noticed at Hall",
    ]


async def test_long_phrases_are_refused_by_their_own_noun_and_the_longest_fit(hall):
    await draft(hall.ada)
    refusal = await hall.ada("/burglary claim", factor="*" * 201, weight="minor advantage")
    assert refusal.private == "A factor can be at most 200 characters long."
    refusal = await hall.ada("/burglary plan", site="Hall", area="*" * 81)
    assert refusal.private == "An area's name can be at most 80 characters long."
    assert not (await hall.ada("/burglary claim", factor="*" * 200, weight="minor advantage")).refused
    await hall.ada.press("Submit")
    await hall.gm("/burglary review")
    await resolve(hall, 3)
    await hall.gm.press("Record a debt")
    await hall.gm.submit(text="*" * 200)
    assert "*" * 200 in (await hall.gm("/burglary ledger")).private
    for message in hall.log:
        limits.check_message(message)
