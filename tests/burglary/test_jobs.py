import pytest

from tests.burglary.steps import draft, hand_in, open_first, resolve, set_up
from tests.support.secrecy import assert_secret
from tests.support.text import assert_inert, nasty


async def test_the_worst_member_holds_the_crew_back_and_only_the_gm_is_told_who(hall):
    assert "True odds: Captured 100%" in (await hand_in(hall, hall.ada, hall.bo)).private
    result = await resolve(hall, 6)
    assert result.verdict == "Captured"
    assert "Obvious, held back by Bo" in result.private
    assert "3 levels too many" in result.private
    theirs = await open_first(hall.bo)
    assert theirs.verdict == "Captured"
    assert "held back" not in theirs.text
    assert "Security: not known" in theirs.text
    assert "Nothing is waiting" in (await hall.bo("/inbox")).text
    assert "result of your job" in (await hall.ada("/inbox")).text


async def test_a_safe_with_no_safecracker_is_two_major_disadvantages(table):
    await set_up(table, "Weakly Secure", safes=1)
    await hand_in(table, table.cy)
    result = await resolve(table, 3)
    assert (result.verdict, "net −6, up 2, to Well-Secured" in result.private) == ("Seen", True)


async def test_each_lock_counts_unless_waived_and_one_members_skill_serves_all(table):
    await set_up(table, locks=1)
    await table.gm("/burglary secure", site="Hall", area="Vault", level="Airtight", locks=2)
    assert "net −9" in (await hand_in(table, table.ada, area="vault")).private
    await table.ada.press("Withdraw")
    assert "net −3" in (await hand_in(table, table.ada, table.bo, area="vault")).private
    await table.gm.choose("Reweigh", "A lock to pick")
    assert "net −2" in (await table.gm.submit(weight="Nothing")).private


async def test_a_rumour_with_no_reputation_is_asked_of_the_gm_and_then_stands(hall):
    asking = await hall.ada("/burglary case", site="Hall", method="rumour")
    assert (asking.public, asking.messages[1].pings) == ("Something is waiting for the GM.", ["gm"])
    await open_first(hall.gm)
    await hall.gm.choose("Rumour has it", "Wide Open")
    assert "Outside: Wide Open" in (await open_first(hall.ada)).private
    assert "Outside: Wide Open" in (await hall.bo("/burglary case", site="Hall", method="rumour")).private
    assert "Success 100%" in (await draft(hall.ada)).private
    await hall.ada("/burglary case", site="Hall", method="stakeout")
    assert "Success 83.3%" in (await hall.ada.press("Odds")).private


async def test_a_clumsy_stakeout_offers_the_gm_a_hidden_disadvantage(hall):
    await hall.cy("/burglary case", site="Hall", method="stakeout")
    assert "Cy spent an action on a stakeout" in (await hall.gm("/inbox")).text
    await hall.gm.press("Open 1")
    await hall.bo("/burglary case", site="Hall", method="stakeout")
    assert "Bo staked out Hall, clumsily" in (await open_first(hall.gm)).private
    await hall.gm.press("The guards have had word")
    assert "had word: minor disadvantage (hidden)" in (await hand_in(hall, hall.ada, hall.bo)).private


async def test_an_uncased_area_has_no_odds_and_the_gm_says_where_it_leads(hall):
    await draft(hall.ada, area="The treasure room")
    assert "no odds" in (await hall.ada.press("Odds")).private
    await hall.ada.press("Submit")
    await hall.gm("/burglary review")
    assert "no security level" in (await hall.gm.press("Resolve")).private
    await hall.gm.choose("The area", "Outside")
    assert (await resolve(hall, 2)).verdict == "Success"


async def test_a_plan_sent_back_can_be_changed_and_an_old_resolve_button_rolls_nothing(hall):
    old = await hand_in(hall, hall.ada)
    second = await hall.gm("/burglary review")
    await hall.gm.press("Send back", on=second)
    await hall.gm.submit(note="Which window?")
    assert "> Which window?" in (await open_first(hall.ada)).private
    await hall.ada.choose("Claim a factor", "A rough map")
    await hall.ada.press("Submit")
    stale = await hall.gm.press("Resolve", on=old)
    assert "nothing was rolled" in stale.private
    assert "A rough map" in stale.private


async def test_undo_takes_back_a_result_even_after_the_crew_has_read_it_elsewhere(hall):
    await hand_in(hall, hall.ada)
    await resolve(hall, 1)
    await open_first(hall.ada.at(await hall.add_channel("den")))
    await hall.gm("/undo")
    await hall.gm.press("Undo")
    await hall.gm("/burglary review")
    await resolve(hall, 2)
    assert (await open_first(hall.ada)).verdict == "Success"


async def test_resolve_rolls_only_the_sum_that_the_gm_saw(hall):
    await hand_in(hall, hall.bo)
    await hall.bo("/burglary sheet", stealth="Master Thief")
    assert "nothing was rolled" in (await hall.gm.press("Resolve")).private


async def test_claiming_what_the_crew_already_counts_adds_nothing(hall):
    await hall.gm("/burglary factor", site="Hall", factor="The security is in disarray", known=True)
    await draft(hall.ada)
    assert "net +3" in (await hall.ada.choose("Claim a factor", "The security is")).private


async def test_a_debt_outlives_the_character_who_owed_it(hall):
    await hand_in(hall, hall.bo)
    await resolve(hall, 1)
    await hall.gm.press("Record a debt")
    await hall.gm.submit(text="Fifty crowns")
    await hall.bo("/character remove", character="Bo")
    await hall.bo.press("Remove")
    assert "Fifty crowns (someone now gone" in (await hall.gm("/burglary ledger")).private


async def test_the_last_to_leave_is_asked_before_the_plan_is_thrown_away(hall):
    card = await draft(hall.ada)
    assert "whole plan" in (await hall.ada.press("Abandon", on=card)).private
    assert "In and out." in (await hall.ada("/burglary plan", site="Hall")).private
    assert "abandoned" in (await hall.ada.press("Abandon it")).private


async def test_leaving_declining_and_lapsing(hall):
    card = await draft(hall.ada, hall.bo)
    await hall.ada.choose("Invite", "Cy", on=card)
    invitation = await open_first(hall.cy)
    bos_card = await hall.bo("/burglary plan", site="Hall")
    await hall.bo("/burglary plan", site="Hall")
    await hall.bo.press("Leave")
    assert "not in its crew" in (await hall.bo.press("Submit", on=bos_card)).private
    await hall.ada.press("Submit")
    assert "lapsed" in (await hall.cy.press("Accept", on=invitation)).private


async def test_evidence_is_the_gms_and_a_debt_is_known_to_whoever_owes_it(hall):
    await hand_in(hall, hall.ada, hall.bo)
    await resolve(hall, 1)
    await hall.gm.press("Record evidence")
    await hall.gm.submit(text="A glove")
    await hall.gm.press("Record a debt")
    await hall.gm.submit(text="Fifty crowns", who="Bo")
    assert "Nothing is owed" in (await hall.ada("/burglary ledger")).private
    assert (await hall.bo("/burglary ledger")).private == "The ledger\n- Debt: Fifty crowns (Bo at Hall, day 1)"
    assert "Evidence: A glove (Ada and Bo" in (await hall.gm("/site show", site="Hall")).private
    await hall.gm("/burglary ledger")
    assert "crowns" not in (await hall.gm.choose("Clear", "Fifty")).private


async def test_a_notice_that_would_show_who_acted_is_not_sent(hall):
    quiet = hall.ada.at(await hall.add_channel("quiet", send_messages=False))
    assert (await quiet("/burglary case", site="Hall", method="stakeout")).public == ""


async def test_users_text_stays_text(table):
    await set_up(table)
    site, area = nasty("site"), nasty("area")
    await table.gm("/burglary secure", site=site, area=area, level="Airtight", locks=1)
    await table.gm("/burglary factor", site=site, factor=nasty("standing"), weight="minor advantage", known=True)
    await table.ada("/character rename", character="Ada", name=nasty("thief"))
    await table.ada("/burglary case", site=site, method="inside information", how=nasty("how"))
    await open_first(table.gm)
    await table.gm.press("Add an advantage")
    await table.gm.submit(advantage=nasty("offer"))
    await open_first(table.ada)
    await hand_in(table, table.ada, table.bo, site=site, area=area, text=nasty("one") + "\n" + nasty("two"))
    await resolve(table, 3)
    await table.gm.press("Record a debt")
    await table.gm.submit(text=nasty("debt"))
    await open_first(table.bo)
    for seat in (table.gm, table.ada):
        await seat("/site show", site=site)
        await seat("/burglary plan")
    assert_inert(table)


async def finish(table):
    await table.ada.press("Odds")
    await table.ada.press("Submit")
    await table.gm("/burglary review")


async def test_a_fake_map_looks_like_a_real_one():
    async def story(table, truly):
        await set_up(table, "Wide Open", reputation="Stronghold")
        await table.ada("/burglary case", site="Hall", method="rumour")
        await draft(table.ada)
        await table.ada.choose("Claim a factor", "An exact map")
        await finish(table)
        await table.gm.choose("Reweigh", "An exact map")
        await table.gm.submit(weight=truly, crew="Keep it secret")
        await table.ada("/burglary plan", site="Hall")
        await resolve(table, 3)
        await open_first(table.ada)

    await assert_secret(story, "Major advantage", "Major disadvantage")


async def test_a_traitors_lie_looks_exactly_like_the_truth():
    async def story(table, traitor):
        await set_up(table, "Wide Open")
        await table.gm(
            "/burglary secure", site="Hall", area="Vault", level="Airtight" if traitor else "Stronghold", safes=1
        )
        await table.ada("/burglary case", site="Hall", method="inside information")
        await open_first(table.gm)
        await table.gm.press("Traitor" if traitor else "Add an advantage")
        lie = {"levels": "vault: 4\nOutside: wide open"} if traitor else {}
        await table.gm.submit(advantage="A spare key", **lie)
        await open_first(table.ada)
        await draft(table.ada, area="Vault")
        await finish(table)

    await assert_secret(story, False, True)


async def test_true_security_inner_areas_and_hidden_factors_stay_secret():
    async def story(table, tough):
        await set_up(
            table, "Weakly Secure" if tough else "Wide Open", reputation="Moderately Secure", locks=1 if tough else 0
        )
        if tough:
            await table.gm("/burglary secure", site="Hall", area="Vault", level="Airtight")
            await table.gm("/burglary factor", site="Hall", factor="The guards have had word")
            await table.gm("/burglary factor", site="Hall", factor="A lock to pick", area="Vault", known=True)
        await table.ada("/burglary case", site="Hall", method="rumour")
        await table.ada("/burglary plan", site="Hall", area="vault")
        assert await table.ada.suggestions("/burglary plan", "area", site="Hall") == []
        await draft(table.ada)
        await finish(table)
        assert (await resolve(table, 3)).verdict == "Success"
        await open_first(table.ada)

    await assert_secret(story, False, True)


async def test_one_crew_learns_nothing_of_anothers_plan():
    async def story(table, site):
        await set_up(table)
        await table.gm("/burglary secure", site="Mint", level="Wide Open")
        await table.ada("/burglary case", site=site, method="stakeout")
        await draft(table.cy, text="Our own plan")
        partners = [table.bo] if site == "Hall" else []
        await hand_in(table, table.ada, *partners, site=site, text=f"Rob the {site}")
        await resolve(table, 3)
        await table.gm.press("Record a debt")
        await table.gm.submit(text=site)
        await table.cy("/burglary plan")
        await table.cy("/burglary ledger")

    await assert_secret(story, "Hall", "Mint", players=("cy",))


async def test_owning_up_to_a_safe_that_is_there_unknown_counts_it_once(table):
    await set_up(table, safes=1)
    await draft(table.ada)
    assert "net −6" in (await table.ada.choose("Claim a factor", "A safe to blow open")).private
    await table.ada.press("Submit")
    assert "net −6" in (await table.gm("/burglary review")).private


async def test_a_claim_in_ones_own_words_can_be_dropped_and_an_invitation_declined(hall):
    await draft(hall.ada)
    await hall.ada.press("Claim your own")
    assert "A fog" in (await hall.ada.submit(factor="A fog")).private
    assert "A fog" not in (await hall.ada.choose("Drop a claim", "A fog")).private
    await hall.ada("/burglary invite", character="Bo")
    await open_first(hall.bo)
    await hall.bo.press("Decline")
    assert "Bo" not in (await hall.ada("/burglary plan", site="Hall")).private


@pytest.mark.parametrize(("answer", "learnt"), [("Tell the truth", True), ("Nothing comes of it", False)])
async def test_an_insider_shows_an_inner_area_and_its_open_factors_until_it_is_forgotten(hall, answer, learnt):
    await hall.gm("/burglary secure", site="Hall", area="Vault", level="Airtight")
    await hall.gm("/burglary factor", site="Hall", area="Vault", factor="Dogs", weight="minor disadvantage", known=True)
    await hall.ada("/burglary case", site="Hall", method="inside information")
    await open_first(hall.gm)
    await hall.gm.press(answer)
    dossier = (await hall.ada("/site show", site="Hall")).private
    assert ("Vault: Airtight" in dossier, "Dogs" in dossier) == (learnt, learnt)
    assert ("If you meant Vault" in (await hall.ada("/burglary plan", site="Hall", area="Valt")).private) == learnt
    await hall.gm("/burglary forget", character="Ada", site="Hall")
    assert "Vault" not in (await hall.ada("/site show", site="Hall")).private


async def test_a_misspelt_area_is_questioned_and_can_be_removed(hall):
    for area in ("Vault", "Valt"):
        secured = await hall.gm("/burglary secure", site="Hall", area=area, level="Airtight")
    assert "If you meant Vault" in secured.private
    await hall.gm("/burglary unsecure", site="Hall", area="Valt")
    assert "Valt" not in (await hall.gm("/site show", site="Hall")).private


async def test_a_clumsy_stakeout_can_go_unnoticed_and_a_debt_reaches_the_inbox(hall):
    await hall.bo("/burglary case", site="Hall", method="stakeout")
    await open_first(hall.gm)
    await hall.gm.press("Nobody noticed")
    assert "had word" not in (await hand_in(hall, hall.bo)).private
    await resolve(hall, 3)
    await open_first(hall.bo)
    await hall.gm.press("Record a debt")
    await hall.gm.submit(text="A favour to the Duke")
    assert "A favour to the Duke" in (await open_first(hall.bo)).private
    assert "Nothing is waiting" in (await hall.bo("/inbox")).private
