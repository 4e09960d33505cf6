from fractions import Fraction

import pytest

from bot.rules.thievery.locks import Breach, breaching
from bot.rules.thievery.trials import Trial, working_time
from tests.support.dice import Faces, brute_force
from tests.support.secrecy import assert_secret
from tests.thievery.conftest import headline, play, set_up


@pytest.mark.parametrize(
    ("options", "faces", "verdict", "working"),
    [
        ({"mastery": 5, "tier": 4, "dc": 10}, (4, 6), "Success", "d6 + d8: [4, 6] = 10, against DC 10: beaten by 0"),
        ({"mastery": 5, "tier": 4, "dc": 2}, (1, 1), "Failure", "(all 1s), against DC 2: missed by 1"),
        ({"mastery": 7, "tier": 6, "dc": 9, "dominance": True}, (1, 2, 3), "Failure", "d12 + d6 + d6 with Dominance"),
        ({"mastery": 1, "tier": 2, "dc": 3, "impotence": True}, (2,), "Success", "d2 + 1 with Impotence"),
        ({"mastery": 3, "tier": 3, "dc": 3, "impotence": True, "dominance": True}, (2, 2), "Success", "d4 + d4: "),
    ],
)
async def test_quick(table, options, faces, verdict, working):
    reply = await play(table, table.ada, "quick", *faces, **options)
    assert (reply.verdict, working in reply.public) == (verdict, True)


def test_the_odds_at_dc_10():
    check = breaching(Trial((4, 5)), 10, Breach)
    assert check.odds() == {v: Fraction(n, 48) for v, n in zip(Breach, (15, 12, 11, 7, 3), strict=True)}
    assert check.odds() == brute_force(lambda dice: check.roll(dice).verdict)


@pytest.mark.parametrize(
    ("beaten_by", "sides", "longest"),
    [(0, 3, "30 minutes"), (1, 3, "30 minutes"), (2, 2, "20 minutes"), (3, 10, "10 minutes"), (4, 8, "8 minutes"),
     (5, 6, "60 seconds"), (6, 4, "40 seconds"), (7, 2, "20 seconds"), (30, 2, "20 seconds")],
)  # fmt: skip
def test_working_time(beaten_by, sides, longest):
    assert working_time(beaten_by, lambda _, die: [die]) == working_time(beaten_by, Faces(sides)) == longest


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [((4, 5), "Failed"), ((4, 4), "Failed"), ((4, 3), "Damaged"), ((4, 2), "Damaged"), ((4, 1), "Jammed"),
     ((3, 1), "Jammed"), ((2, 1), "Broken"), ((4, 6, 2), "Opened in 20 minutes")],
)  # fmt: skip
async def test_both_edges_of_each_miss_band(den, faces, verdict):
    assert headline(await play(den, den.ada, "pick", *faces, lock="vault")) == verdict


async def test_a_lock_remembers_its_damage_until_the_gm_repairs_it(den):
    for faces, verdict, state in (
        ((2, 3), "Jammed", "DC 14"),
        ((5, 5), "Damaged", "DC 16"),
        ((4, 5), "Broken", "broken"),
    ):
        assert (await play(den, den.ada, "pick", *faces, lock="Vault")).verdict == verdict
        await den.restart()
        assert state in (await den.gm("/site show", site="Bank")).private
    assert "is broken" in (await den.bo.press("Try with luck")).private
    assert "5 of 5" in (await den.ada("/thievery luck")).private
    assert "locked, DC 10" in (await den.gm("/thievery lock", name="Vault")).private


async def test_an_improvised_tool_and_a_discipline_not_chosen(den):
    assert "d4 + d6 with Impotence" in (await play(den, den.ada, "pick", 4, 5, lock="Vault", improvised=True)).public
    assert "d6 + d2:" in (await play(den, den.bo, "pick", 6, 2, lock="Vault")).public


async def test_all_ones_fails_an_easy_lock(den):
    await den.gm("/thievery lock", name="Vault", dc=2)
    assert (await play(den, den.ada, "pick", 1, 1, lock="Vault")).verdict == "Failed"


async def test_luck_explodes_the_dice_survives_a_restart_and_returns_at_dawn(den):
    await den.gm("/thievery lock", name="Vault", dc=16)
    reply = await play(den, den.ada, "pick", 6, 8, 1, 3, 1, lock="Vault", luck=True)
    assert reply.public.splitlines() == [
        "Opened in 10 minutes",
        "Ada picks Vault",
        "d6 + d8 with luck: [6+1, 8+3] = 18",
        "Luck: 4 of 5 uses left",
    ]
    await den.restart()
    for _ in range(4):
        await play(den, den.ada, "trial", 1, 2, attribute="Agility", dc=9, luck=True)
    assert den.ada.sees[-1].buttons.keys() == {"Try again"}
    assert "no luck left" in (await play(den, den.ada, "trial", attribute="Agility", dc=9, luck=True)).private
    await den.gm("/thievery dawn")
    assert "5 of 5" in (await den.ada("/thievery luck")).private
    assert "does not have Luck Pool" in (await play(den, den.bo, "trace", dc=1, luck=True)).private


@pytest.mark.parametrize(
    ("command", "options", "rule"),
    [
        ("learn", {"talent": "Use Scroll"}, "one ability at Basic, Expert and Grand Master, so Expert allows 2"),
        ("learn", {"talent": "Breaching"}, "only once"),
        ("sheet", {"mastery": "Basic"}, "Basic allows 1 ability"),
        ("pick", {"lock": "Vault", "visibility": "blind", "luck": True}, "cannot be blind"),
        ("scroll", {"tradition": "Occult", "tier": 1}, "does not have Use Scroll"),
        ("pickpocket", {"tier": 3, "sleight": "take a held item"}, "cannot be taken"),
    ],
)
async def test_what_the_rules_forbid_is_refused_with_the_rule_and_spends_nothing(den, command, options, rule):
    assert rule in (await play(den, den.ada, command, **options)).private
    assert "5 of 5" in (await den.ada("/thievery luck")).private


async def test_the_sheets_menus_choose_talents_within_the_rules(den):
    refusal = await den.bo.choose("Disciplines", "Breaching", "Savvy", "Forgery", "Demimonde")
    assert "one discipline at each mastery level, so Basic allows 3" in refusal.private
    await den.bo.choose("Abilities", "Use Scroll")
    assert "Basic (d4): Savvy and Use Scroll" in (await den.bo.choose("Disciplines", "Savvy")).private


async def test_a_player_asks_with_luck_declared_and_the_gm_supplies_the_dc_from_anywhere(den):
    asking = await play(den, den.ada, "contacts", seeking="a fence", luck=True)
    assert asking.messages[0].pings == ["gm"]
    assert (await den.bo.press("Set the DC")).refused
    await den.restart()
    gm = den.gm.at(await den.add_channel("backstage"))
    await gm("/inbox")
    await gm.press("Open 1")
    await gm.press("Another DC")
    den.next_dice(5, 2, 1)
    await gm.submit(dc="7")
    result = den.bo.sees[-1]
    assert (result.text.splitlines()[0], result.pings) == ("Success", ["ada"])
    assert ("DC" in result.text, "4 of 5" in result.text) == (False, True)
    assert "dealt with already" in (await den.gm.press("Set the DC")).private


async def test_a_refused_request_spends_no_luck_and_a_secret_one_is_the_askers_to_view(den):
    await play(den, den.ada, "trace", person="the fence", luck=True)
    await den.gm.press("Set the DC")
    await den.gm.press("No roll")
    assert "5 of 5" in (await den.ada("/thievery luck")).private
    assert "fence" not in (await play(den, den.ada, "trace", person="the fence", visibility="gm")).public
    await den.gm.press("Set the DC")
    den.next_dice(1, 2)
    await den.gm.choose("Roll it", "8")
    assert ((await den.ada.press("View")).verdict, (await den.bo.press("View")).refused) == ("Failure", True)


@pytest.mark.parametrize(
    ("options", "dice", "dc"),
    [({"tradition": "Occult", "tier": 1}, "d6 + d4", 3), ({"tradition": "Theurgic", "tier": 7}, "d4 + d4", 14),
     ({"tradition": "Priscan", "tier": 4}, "d6 + d4", 8), ({"attribute": "Wisdom", "dc": 5}, "d4 + d4", 5)],
)  # fmt: skip
async def test_use_scroll(den, options, dice, dc):
    await den.bo("/thievery learn", talent="Use Scroll")
    reply = await play(den, den.bo, "scroll", 2, 3, **options)
    assert f"{dice}: [2, 3] = 5, against DC {dc}" in reply.public
    assert ("is cast" if dc <= 5 else "is ruined") in reply.public


@pytest.mark.parametrize(
    ("options", "working"),
    [
        ({}, "d6 + d6: [4, 3] = 7, against DC 8"),
        ({"danger_sense": 4}, "d6 + d6: "),
        ({"danger_sense": 5}, "d8 + d8 with Dominance"),
        ({"danger_sense": 5, "awkward": True}, "d8 + d8 with Dominance"),
        ({"danger_sense": 5, "awkward": True, "inattentive": True}, "d6 + d6: "),
        ({"inattentive": True}, "d4 + d4 with Impotence"),
        ({"sleight": "sleeve it"}, "against DC 6: beaten by 1"),
    ],
)
async def test_the_target_rolls_against_a_pickpocket(den, options, working):
    await den.ada("/thievery learn", talent="Escamotage")
    reply = await play(den, den.ada, "pickpocket", 4, 3, tier=4, **options)
    assert working in reply.public
    assert reply.verdict == ("Caught" if "sleight" in options else "Unnoticed")


async def test_each_watcher_rolls_against_a_cheat_and_pure_skill_is_a_trial(den):
    for name in ("Brom", "Cole"):
        await den.gm("/thievery guard", name=name, site="Bank", perception=2)
    assert headline(await play(den, den.ada, "cheat", 1, 1, 1, 2, site="Bank")) == "Caught by Cole"
    assert "Intelligence + Thievery" in (await play(den, den.ada, "cheat", 3, 2, dc=5)).public


async def test_players_learn_no_dc_and_no_targets_dice():
    async def story(table, dc):
        await set_up(table, dc)
        await table.gm("/thievery guard", name="Brom", site="Bank", perception=dc - 6, danger_sense=dc - 9)
        await play(table, table.ada, "pick", lock="Vault", odds=True)
        await play(table, table.ada, "pick", 3, 3, lock="Vault")
        await play(table, table.ada, "pickpocket", target="Brom", odds=True)
        await play(table, table.ada, "pickpocket", 1, dc - 8, target="Brom")
        await play(table, table.gm, "trial", 1, 2, attribute="Agility", dc=dc, character="Ada")
        await play(table, table.ada, "trace")
        await table.gm.press("Set the DC")
        table.next_dice(1, 2)
        await table.gm.choose("Roll it", str(dc))

    await assert_secret(story, 9, 10)


async def test_a_doubled_press_spends_luck_and_harms_the_lock_once(den):
    failed = await play(den, den.ada, "pick", 4, 5, lock="Vault")
    den.next_dice(3, 4)
    assert headline(await den.ada.press("Try with luck", on=failed)) == "Damaged"
    assert "tried again since" in (await den.ada.press("Try with luck", on=failed)).private
    den.next_dice(5, 5)
    assert "3 of 5" in (await den.ada.press("Try with luck")).public


async def test_a_locks_name_is_not_taken_from_another_site_and_a_near_miss_is_questioned(den):
    assert "is a lock at Bank" in (await den.gm("/thievery lock", name="Vault", dc=4, site="Docks")).private
    assert "If you meant Vault" in (await den.gm("/thievery lock", name="Valt", dc=4, site="Bank")).private
    await den.gm("/thievery lock", name="Valt", remove=True)
    assert await den.ada.suggestions("/thievery pick", "lock") == ["Vault"]


async def test_a_trial_at_an_announced_dc_can_be_private_but_not_lucky(den):
    options = {"attribute": "Agility", "dc": 8, "visibility": "private"}
    rolled = await play(den, den.ada, "trial", 4, 4, **options)
    assert (rolled.verdict, rolled.public) == ("Success", "")
    assert "cannot spend luck" in (await play(den, den.ada, "trial", luck=True, **options)).private


@pytest.mark.parametrize(
    ("options", "dice"),
    [
        ({"dominance": True}, "d6 + d10 with Dominance"),
        ({"impotence": True}, "d3 + d6 with Impotence"),
        ({"dominance": True, "impotence": True}, "d4 + d8:"),
        ({"discipline": "Savvy"}, "d4 + d2:"),
    ],
)
async def test_a_trials_dice(den, options, dice):
    assert dice in (await play(den, den.ada, "trial", 2, 2, attribute="Agility", dc=4, **options)).public


async def test_a_waiting_trial_whose_luck_has_since_been_spent_is_rolled_without(den):
    await play(den, den.ada, "trace", luck=True)
    for _ in range(5):
        await play(den, den.ada, "trace", 2, 2, dc=4, luck=True)
    await den.gm.press("Set the DC")
    den.next_dice(6, 2)
    rolled = await den.gm.choose("Roll it at DC", "8")
    assert ("without luck" in rolled.private, "[6, 2] = 8" in rolled.public) == (True, True)


async def test_each_of_several_watchers_rolls_and_the_gms_call_is_shown(den):
    assert headline(await play(den, den.ada, "cheat", 1, 1, 3, 3, tier=3, watchers=2)) == "Caught by Watcher 2"
    assert "(an inattentive target)" in (await play(den, den.ada, "pickpocket", 1, 1, tier=3, inattentive=True)).public
