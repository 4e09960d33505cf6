import pytest

from tests.support.secrecy import assert_secret
from tests.support.text import assert_inert, nasty
from tests.thievery.conftest import PIT, headline, lay, play, set_up


async def test_a_trap_from_purchase_to_being_disarmed(den):
    assert "purse holds 0 sp" in (await play(den, den.ada, "trap buy", tier=3)).private
    await den.gm("/thievery grant", character="Ada", gs=9)
    assert "higher tier than the mastery level" in (await play(den, den.ada, "trap buy", tier=6)).private
    assert "purse holds 8 gs 3 sc" in (await play(den, den.ada, "trap buy", tier=3)).private
    setting = await play(den, den.ada, "trap set", **PIT)
    assert ("Detection DC 9" in setting.private, setting.public) == (True, "")
    assert "not enough" in (await play(den, den.ada, "trap set", **PIT)).private
    assert "no trap called" in (await play(den, den.bo, "trap disarm", trap="Pit")).private
    await den.restart()
    assert headline(await play(den, den.bo, "trap notice", 4, 5, site="Bank")) == "Noticed: Pit"
    assert headline(await play(den, den.bo, "trap disarm", 4, 2, trap="Pit")) == "Damaged"
    assert headline(await play(den, den.ada, "trap disarm", 6, 5, 1, trap="Pit")) == "Disarmed in 10 minutes"
    assert "know of none" in (await den.gm("/thievery trap list")).private


async def test_a_bad_miss_triggers_it_on_the_thief(den):
    await lay(den)
    reply = await play(den, den.ada, "trap disarm", 1, 1, 3, 4, 2, 2, trap="Pit")
    assert (reply.verdict, reply.buttons) == ("Triggered", ["Mark the harm", "GM view"])
    assert "[3, 4] = 7 Puncturing" in reply.public
    assert "Strength trial [2, 2] = 4. They are Restricted, Tier 1." in reply.public


async def test_noticing_is_one_try_and_danger_sense_counters_it(den):
    await lay(den)
    for faces in ((4, 4), (6, 6)):
        assert headline(await play(den, den.bo, "trap notice", *faces, site="Bank")) == "Nothing noticed"
    await den.gm("/thievery trap list")
    await den.gm.choose("Allow another look", "Pit")
    await den.bo("/thievery sheet", danger_sense=5)
    assert headline(await play(den, den.bo, "trap notice", 8, 1, site="Bank")) == "Noticed: Pit"


async def test_a_complicated_trap_keeps_its_supplies_on_a_failure_and_a_veto_returns_them(den):
    den.next_dice(2, 2)
    assert "supplies are kept" in (await lay(den, dc=8)).private
    await play(den, den.ada, "trap set", complicated=True, **PIT)
    await den.gm.press("Set the DC")
    den.next_dice(4, 4)
    assert "Pit" not in (await den.gm.choose("Roll it", "8")).public
    assert "supplies" not in (await den.ada("/thievery sheet")).private
    assert "Ada set a trap: Pit" in (await den.gm("/inbox")).private
    await den.gm.press("Open 1")
    await den.gm.choose("Veto", "Pit")
    assert "1 of tier 3 (6 lb)" in (await den.ada("/thievery sheet")).private


@pytest.mark.parametrize(
    ("tier", "dice", "sides", "cost", "pounds"),
    [(1, 2, 2, "1 sp", 2), (2, 2, 3, "1 ss", 4), (3, 2, 4, "1 sc", 6), (4, 3, 6, "1 gs", 8), (5, 4, 8, "2 gs", 12),
     (6, 5, 10, "4 gs", 16), (7, 6, 12, "8 gs", 20)],
)  # fmt: skip
async def test_each_tier(den, tier, dice, sides, cost, pounds):
    await den.ada("/thievery sheet", mastery="Grand Master", purse=2000)
    assert f"for {cost}, weighing {pounds} lb" in (await play(den, den.ada, "trap buy", tier=tier)).private
    assert f"{dice}d{sides} Puncturing" in (await play(den, den.ada, "trap set", **PIT | {"tier": tier})).private
    sprung = await play(den, den.gm, "trap spring", *[sides] * dice, 6, 6, trap="Pit", tier=4)
    assert f"= {dice * sides} Puncturing" in sprung.public
    assert "not Restricted" in sprung.public
    assert (await play(den, den.gm, "trap spring", trap="Pit", tier=4)).refused


@pytest.mark.parametrize(
    ("condition", "endurance", "attribute"),
    [("Restricted", 7, "Strength"), ("Tainted", 1, "Endurance"), ("Bleeding", 1, "Endurance"),
     ("Impaired", 3, "Perception"), ("Impaired", 5, "Endurance")],
)  # fmt: skip
async def test_each_conditions_resisting_attribute(den, condition, endurance, attribute):
    await den.bo("/thievery sheet", endurance=endurance)
    await den.gm("/thievery trap place", dc=9, **PIT | {"condition": condition})
    sprung = await play(den, den.gm, "trap spring", 1, 1, 1, 2, trap="Pit", victim="Bo")
    assert f"{attribute} trial [1, 2] = 3. They are {condition}, Tier 1." in sprung.public


@pytest.mark.parametrize(
    ("tier", "faces", "result"), [(7, (2, 3), "Tier 1"), (7, (2, 2), "Tier 2"), (6, (1, 1), "Tier 1")]
)
async def test_only_a_lethal_trap_failed_by_five_gives_tier_two(den, tier, faces, result):
    await den.gm("/thievery trap place", dc=9, **PIT | {"tier": tier})
    assert result in (await play(den, den.gm, "trap spring", *[1] * (tier - 1), *faces, trap="Pit", victim="Bo")).public


async def test_a_setting_makes_damage_explode(den):
    await den.gm("/thievery settings", exploding_damage=True)
    await lay(den)
    assert "[4+2, 1] = 7" in (await play(den, den.gm, "trap spring", 4, 1, 2, 1, 1, trap="Pit", tier=1)).public


async def test_a_code_keeps_its_dc_for_weeks_and_each_reader_has_one_try(den):
    await den.ada("/thievery learn", talent="Cryptography")
    making = await play(den, den.ada, "encode", 2, name="Note", message="At the old mill")
    assert (making.messages[0].only_for, headline(making)) == ("ada", "Encoded in 20 minutes")
    await den.ada("/thievery sheet", intelligence=7)
    await den.gm("/campaign day")
    await den.restart()
    assert "mill" not in (await play(den, den.bo, "decipher", 4, 4, code="Note")).text
    assert "one try" in (await play(den, den.bo, "decipher", code="Note")).private
    await den.cy("/thievery sheet", mastery="Expert", intelligence=4)
    await den.cy("/thievery learn", talent="Cryptography")
    broken = await play(den, den.cy, "decipher", 8, 1, code="Note")
    assert (headline(broken), "with Dominance" in broken.public) == ("Deciphered", True)
    assert ("mill" in broken.private, "mill" in broken.public) == (True, False)
    assert "mill" in (await play(den, den.cy, "decipher", code="Note")).private
    await den.gm("/thievery papers")
    await den.gm.choose("Allow another try", "Note")
    assert "mill" in (await play(den, den.bo, "decipher", 4, 5, code="Note")).private


async def test_an_unknown_script_is_a_thievery_trial_with_working_time(den):
    await den.gm("/thievery script", name="Runes", message="Turn back", dc=5)
    assert headline(await play(den, den.bo, "decipher", 6, 2, 7, code="Runes")) == "Deciphered in 7 minutes"
    assert headline(await play(den, den.bo, "decipher", 6, 2, 1, dc=8)) == "Success in 10 minutes"


async def test_a_forgery_is_examined_later_once_by_each(den):
    await den.ada("/thievery learn", talent="Forgery")
    await play(den, den.ada, "forge", 1, 2, name="Pass", dc=8)
    assert await den.bo.suggestions("/thievery examine", "forgery") == []
    await play(den, den.ada, "forge", 4, 4, name="Pass", dc=8)
    await den.gm("/thievery guard", name="Brom", site="Bank", intelligence=5)
    await den.restart()
    assert (await play(den, den.ada, "examine", 4, 4, forgery="Pass", character="Brom")).public == (
        "Fooled\nBrom (Ada) examines Pass"
    )
    assert "one try" in (await play(den, den.gm, "examine", forgery="Pass", character="Brom")).private
    assert headline(await play(den, den.bo, "examine", 4, 5, forgery="Pass")) == "Spotted"


async def test_an_undetected_trap_looks_like_no_trap():
    async def story(table, trapped):
        await set_up(table)
        await table.bo("/thievery sheet", danger_sense=7)
        if trapped:
            await lay(table)
            await table.gm("/thievery trap place", dc=20, **PIT | {"name": "Net"})
        for command, options in (("notice", {"site": "Bank", "odds": True}), ("disarm", {"trap": "Pit"}), ("list", {})):
            await play(table, table.bo, f"trap {command}", **options)
        await play(table, table.bo, "trap notice", 2, 2, site="Bank")

    await assert_secret(story, False, True, players=("bo", "cy"))


async def test_a_coded_message_and_its_dc_stay_secret():
    async def story(table, tier):
        await set_up(table)
        await table.ada("/thievery sheet", intelligence=tier)
        await play(table, table.ada, "encode", 1, name="Note", message=f"Meet at {tier}")
        await play(table, table.bo, "decipher", code="Note", odds=True)
        await play(table, table.bo, "decipher", 1, 2, code="Note")
        await play(table, table.bo, "decipher", code="Note", tier=7)
        await play(table, table.bo, "papers")

    await assert_secret(story, 4, 7, players=("bo", "cy"))


async def test_users_text_stays_text(den):
    name = nasty("thing")
    await den.gm("/thievery lock", name=name, dc=9, site="Bank")
    await den.gm("/thievery guard", name=name, site="Bank")
    await lay(den, name=name)
    for command, options in (
        ("pick", {"lock": name}),
        ("encode", {"name": name, "message": nasty("message")}),
        ("decipher", {"code": name}),
        ("forge", {"name": name}),
        ("trace", {"person": name, "dc": 3}),
        ("pickpocket", {"target": name}),
        ("trap disarm", {"trap": name}),
    ):
        assert not (await play(den, den.ada, command, **options)).refused
    for command, options in (("/thievery papers", {}), ("/inbox", {}), ("/site show", {"site": "Bank"})):
        await den.gm(command, **options)
    assert_inert(den)


async def test_a_noticed_trap_offers_disarm_and_the_table_that_knew_of_it_hears_of_its_veto(den):
    await lay(den)
    await play(den, den.bo, "trap notice", 4, 5)
    den.next_dice(6, 2)
    assert headline(await den.bo.press("Disarm Pit")) == "Failed"
    await den.gm("/thievery trap list")
    vetoed = await den.gm.choose("Veto", "Pit")
    assert (headline(vetoed), "Ada has the supplies back" in vetoed.private) == ("GM removes the trap Pit.", True)


async def test_the_gm_rolls_for_a_creature_with_no_sheet_to_notice_a_trap(den):
    await lay(den)
    assert (await play(den, den.bo, "trap notice", tier=7)).refused
    assert "Pit" not in (await play(den, den.gm, "trap notice", 7, 2, tier=4, danger_sense=5)).public
    assert "Noticed: Pit" in (await den.gm.press("GM view")).private


async def test_a_reader_has_the_key_and_so_has_anyone_who_speaks_argot(den):
    await play(den, den.ada, "encode", 1, name="Note", message="At dawn", reader="Bo")
    assert "At dawn" in (await den.bo.press("Decipher")).private
    assert "takes Demimonde" in (await play(den, den.ada, "encode", name="Cant", message="Run", argot=True)).private
    for thief in (den.ada, den.bo):
        await thief("/thievery learn", talent="Demimonde")
    assert "DC 9" in (await play(den, den.ada, "encode", 1, name="Cant", message="Run", argot=True)).private
    assert (await den.bo.press("Decipher")).private.endswith("Run")
    await den.cy("/thievery sheet", mastery="Basic")
    den.next_dice(4, 4)
    assert headline(await den.cy.press("Decipher")) == "Baffled"


@pytest.mark.parametrize(("level", "dice"), [(5, "d6 + d6 with Dominance"), (4, "d4 + d4:")])
async def test_forgery_counters_forgery_from_the_makers_level(den, level, dice):
    await den.ada("/thievery learn", talent="Forgery")
    await play(den, den.ada, "forge", 4, 4, name="Pass", dc=8)
    await play(den, den.gm, "examine", 2, 2, forgery="Pass", tier=3, level=level)
    assert dice in (await den.gm.press("GM view")).private


async def test_a_forgery_made_in_secret_is_unknown_to_others():
    async def story(table, faces):
        await set_up(table)
        await play(table, table.ada, "forge", *faces, name="Pass", dc=6, visibility="gm")
        await table.bo("/thievery papers")
        await table.bo("/thievery examine", forgery="Pass")

    await assert_secret(story, (6, 2), (2, 1), players=("bo", "cy"))


async def test_the_gm_can_let_everyone_find_a_secret_forgery(den):
    await play(den, den.ada, "forge", 6, 2, name="Pass", dc=6, visibility="gm")
    await den.gm("/thievery papers")
    await den.gm.choose("Let everyone find", "Pass")
    assert "Pass: document" in (await den.bo("/thievery papers")).private
    assert "just a document to the table" in (await den.gm("/thievery papers")).private


async def test_how_a_guards_secret_look_at_a_forgery_went_stays_secret():
    async def story(table, faces):
        await set_up(table)
        await table.gm("/thievery guard", name="Brom", site="Bank")
        await play(table, table.ada, "forge", 6, 2, name="Pass", dc=6)
        await play(table, table.gm, "examine", *faces, forgery="Pass", character="Brom", visibility="gm")
        await table.ada("/thievery examine", forgery="Pass", character="Brom")

    await assert_secret(story, (4, 4), (1, 2))
