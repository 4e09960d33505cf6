import pytest

from tests.heist.conftest import begin, board, fudge
from tests.test_docs import ROOT


@pytest.fixture
def planned(mint):
    return mint


@pytest.fixture
async def begun(mint):
    await begin(mint)
    return mint


async def test_tasks_never_wait_in_a_circle_and_can_be_struck_out(planned):
    await planned.ada("/heist task", zone="Press", task="Print", after="Vault")
    assert "circle" in (await planned.bo("/heist task", zone="Vault", task="Open", after="Press")).private
    await planned.bo("/heist task", zone="Vault", remove=True)
    assert "Vault" not in board(planned).in_words
    assert "1 of 2 tasks written" in board(planned).in_words


async def test_laying_out_warns_the_gm_who_can_then_swap_and_rename(planned):
    laid = await planned.gm.press("Lay out the cards", on=board(planned))
    assert "above the crew's best skill (+2)" in laid.private
    assert "best skill" not in laid.public
    outside = (await planned.ada.press("Map in text")).private.splitlines()[0]
    way_in = outside.partition("leads to ")[2]
    await planned.gm.choose("Swap", way_in, "Vault")
    await planned.gm.choose("Rename", "Vault")
    await planned.gm.submit(name="Strongroom")
    assert (await planned.ada.press("Map in text")).private.splitlines()[0].endswith("leads to Strongroom")


async def test_cards_are_placed_by_hand_in_turn(planned):
    await planned.gm("/heist start", by_hand=True)
    await planned.ada.press("My turn")
    assert "The GM places" in (await planned.ada.choose("Place", "East of Vault")).public
    await planned.gm.press("GM")
    assert "Bo places" in (await planned.gm.choose("Place", "North of Vault")).public


async def test_a_hit_is_absorbed_with_a_button_and_its_consequence_cleared_from_the_sheet(begun):
    hit = await begun.gm("/heist hit", character="Ada", shifts=3, stress="mental")
    assert "for Ada or the GM" in (await begun.bo.press("Box 1 + mild", on=hit)).private
    await begun.ada.press("Box 1 + mild", on=hit)
    assert "mental stress 1 · hurt: Rattled" in board(begun).in_words
    await begun.ada("/heist sheet")
    assert "Rattled" not in (await begun.ada.choose("Clear a consequence", "Rattled")).private


async def test_conceding_asks_first(begun):
    assert not (await begun.ada("/heist concede")).public
    assert "earning 1 fate point" in (await begun.ada.press("Concede")).public


async def test_a_benched_player_waits_for_the_gm_and_a_latecomer_adds_no_cards(begun):
    await begun.gm("/heist crew", character="Ada", status="benched")
    assert "asks to join" in (await begun.ada.press("Join")).public
    cards = (await begun.ada.press("Map in text")).private.count("\n- ")
    await begun.cy("/heist sheet")
    assert "asks to join" in (await begun.cy.press("Join")).public
    await begun.gm("/heist crew", character="Cy")
    assert "Waiting for: Bo and Cy" in board(begun).in_words
    assert (await begun.ada.press("Map in text")).private.count("\n- ") == cards


async def test_the_gm_plays_for_someone_and_authority_is_given_and_revoked(begun):
    await begun.gm("/heist crew", character="Bo", authority=1)
    await begun.gm.press("GM")
    await begun.gm.choose("Play for", "Bo")
    await begun.gm.choose("Claim authority", "Claim authority in Vault")
    assert "Bo helps Ada" in (await begun.gm.choose("Do something else", "Help Ada")).public
    assert "authority in Vault" in board(begun).in_words
    await begun.gm("/heist crew", character="Bo", authority=0)
    assert "authority" not in board(begun).in_words


async def test_an_attacker_can_leave_no_body_if_the_gm_agrees(begun):
    await begun.gm("/heist guard", number=1, zone="Outside")
    await begun.ada.press("My turn")
    await begun.ada.choose("Do something else", "Attack Guard 1")
    await begun.gm("/heist alarm", fate_points=0)
    await begun.ada.press("My turn")
    await begun.ada.choose("Do something else", "Attack Guard 1")
    begun.next_dice(*fudge("++++", "0000"))
    assert "leaves a body" in (await begun.ada.choose("Skill", "Fight")).public
    await begun.ada.choose("Do something else", "Leave no body")
    await begun.gm.press("No body in Outside the House")
    assert "a body" not in board(begun).in_words


async def test_the_gm_sets_aspects_and_a_guards_invokes(begun):
    await begun.gm("/heist aspect", name="Thick Fog", invokes=2)
    await begun.gm("/heist guard", number=1, mood="alerted", invokes=1)
    assert "Thick Fog ×2" in board(begun).in_words
    assert "Alerted!, 1 invoke" in board(begun).in_words
    await begun.gm("/heist aspect", name="thick fog", remove=True)
    assert "Fog" not in board(begun).in_words


async def test_with_more_orders_than_a_menu_holds_the_gm_picks_the_guard_first(begun):
    for _ in range(12):
        await begun.gm("/heist guard", zone="Vault")
    await begun.gm.press("GM")
    await begun.gm.choose("Give a guard an order", "Guard 13")
    assert "Guard 13 stays put" in (await begun.gm.choose("Give the order", "Guard 13: stay put")).public


async def test_a_ninth_player_is_refused(planned):
    for number in range(3, 10):
        await planned.gm("/character create", name=f"Thief {number}")
        await planned.gm("/heist sheet", character=f"Thief {number}")
        added = await planned.gm("/heist crew", character=f"Thief {number}")
        assert ("at most 8" in added.private) == (number == 9)


async def test_both_licence_notices_are_in_the_help_and_the_readme(table):
    for text in ((await table.ada("/help", topic="heist")).private, (ROOT / "README.md").read_text("utf-8")):
        words = " ".join(text.split())
        assert '"Infiltration: Cracking the House" by Phil Lewis' in words
        assert "licensed for our use under the Creative Commons Attribution 3.0 Unported license" in words
