import pytest

from tests.support.secrecy import assert_secret


@pytest.fixture
async def moth(game):
    await game.ada("/character create", name="Moth")
    await game.ada("/heist sheet", skills="Rapport 3, Physique 2, Drive -1")
    return game


async def test_a_roll_names_the_active_character_and_follows_a_change(moth):
    assert "Moth (Ada) rolled 1d1" in (await moth.ada("/roll", dice="1d1")).public
    await moth.ada("/character create", name="Wren")
    assert "Wren (Ada) rolled 1d1" in (await moth.ada("/roll", dice="1d1")).public
    assert "Moth (Ada) rolled 1d1" in (await moth.ada("/roll", dice="1d1", character="moth")).public
    assert "Moth (Ada) rolled 1d1" in (await moth.ada.press("Roll again")).public
    assert "\nBo rolled 1d1" in (await moth.bo.press("Roll again")).public


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ("1d1+rapport haggle", "4 · haggle\nMoth (Ada) rolled 1d1+3[Rapport] → [1] + 3 Rapport"),
        ("1d1 + Drive + Lore", "0\nMoth (Ada) rolled 1d1+(-1)[Drive]+0[Lore] → [1] + (−1) Drive + 0 Lore"),
        ("1d1 <= Rapport", "Success by 2: 1\nMoth (Ada) rolled 1d1 <= 3 → [1]\nRapport is 3."),
        ("1d1+5 stealth", "6 · stealth\nMoth (Ada) rolled 1d1+5 → [1] + 5"),
        ("1d1+Lore # ask; will he pay", "1 · ask; will he pay\nMoth (Ada) rolled 1d1+0[Lore] → [1] + 0 Lore"),
    ],
)
async def test_a_number_is_used_and_shown_by_its_name(moth, dice, told):
    assert (await moth.ada("/roll", dice=dice)).public.startswith(told)


async def test_slips_and_suggestions(moth):
    assert "Did you mean Rapport?" in (await moth.ada("/roll", dice="4dF+Raport")).private
    assert "Give it some dice" in (await moth.ada("/roll", dice="Rapport")).private
    assert await moth.ada.suggestions("/roll", "dice", "4dF+r") == ["4dF+Rapport", "4dF+Resources"]
    assert await moth.bo.suggestions("/odds", "dice", "4dF+r", character="Moth") == []
    assert "not your character" in (await moth.bo("/roll", dice="4dF+Rapport", character="Moth")).private


async def test_saved_rolls_odds_and_roll_again_read_the_sheet_as_it_is_now(moth):
    await moth.ada("/macro save", name="charm", dice="1d1+Rapport")
    assert (await moth.ada("/roll", dice="charm+1")).public.startswith("5 · charm")
    await moth.ada("/heist sheet", skills="Rapport 4")
    assert (await moth.ada.press("Roll again")).public.startswith("6 · charm")
    assert "Mean 4 " in (await moth.ada("/odds", dice="4dF+Rapport")).private
    await moth.ada("/roll", dice="1d1+Rapport")
    await moth.bo("/heist sheet", skills="Rapport 1")
    assert (await moth.bo.press("Roll again")).public.startswith("2\n")
    await moth.ada("/macro save", name="Rapport", dice="10")
    assert (await moth.ada("/roll", dice="1d1+Rapport")).public.startswith("11")


async def test_a_name_that_two_sheets_share_is_asked_about(moth):
    await moth.ada("/thievery sheet", mastery="Basic", physique=5)
    asked = await moth.ada("/roll", dice="1d1+Physique+Mastery", visibility="gm")
    assert (asked.public, sorted(asked.buttons)) == ("", ["Fate heist (2)", "Thievery (5)"])
    rolled = await moth.ada.press("Thievery")
    assert rolled.private.startswith("9\n")
    assert "secret roll" in rolled.public
    assert (await moth.ada.press("Roll again")).private.startswith("9\n")
    await moth.ada("/odds", dice="4dF+Physique")
    assert "Mean 2 " in (await moth.ada.press("Fate heist")).private


async def test_a_guards_number_is_kept_from_the_table():
    async def story(table, notice):
        await table.gm("/campaign start", name="Night Work")
        await table.gm("/site add", name="Bank")
        await table.gm("/guard add", name="Otto", site="Bank")
        await table.gm("/heist sheet", character="Otto", skills=f"Notice {notice}")
        await table.gm("/character create", name=f"Spy {notice}", hidden=True)
        await table.gm("/roll", dice="1d1", character=f"Spy {notice}", visibility="gm")
        for dice in ("1d1+Notice", "1d1 <= Notice", "(Notice)d1"):
            assert "The numbers are for the GM" in (await table.gm("/roll", dice=dice, character="Otto")).public
        await table.gm.press("Roll again")
        assert (await table.gm("/odds", dice="4dF+Notice", character="Otto", share=True)).refused
        for name in ("Otto", "Spy 2"):
            assert (await table.ada("/roll", dice="1d1+Notice", character=name)).refused

    await assert_secret(story, 2, 4, players=("ada",))


async def test_a_hidden_character_comes_into_play_when_the_table_sees_their_roll(game):
    for name in ("Spy", "Mole"):
        await game.gm("/character create", name=name, hidden=True)
    assert "no longer hidden: Spy" in (await game.gm("/roll", dice="1d1", character="Spy")).private
    await game.gm("/roll", dice="1d1", character="Mole", visibility="gm")
    assert "Mole" not in (await game.ada("/character list")).private
    await game.gm.press("Reveal")
    assert "Mole" in (await game.ada("/character list")).private
