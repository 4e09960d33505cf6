import pytest

from bot.core import UserError
from bot.core.macros import Macro, expand, macro, resolve
from bot.core.notation.readings import NAME_AS_LABEL
from tests.support.text import assert_inert, nasty

SAVED = [
    macro("lockpick", "1d20+5 vs 15"),
    macro("lockpick fast", "1d20 # rushed"),
    macro("Épée", "3#1d8"),
    macro("both", "1d4; 1d6"),
    macro("sword", "1d8+3"),
    macro("sneak", "2d6"),
    macro("xbow", "1d10"),
    macro("alarm", "1d6 <= 2"),
    macro("round", "1d20+4 ! strike; 2d6 ! cut"),
    macro("sr6", "1d4"),
]
SAVED += [macro("attack", "attack+5", SAVED), macro("combo", "sword + sneak", SAVED)]


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("lockpick", "1d20+5 vs 15 # lockpick"),
        ("LOCKPICK+2", "1d20+5+2 >= 15 # lockpick"),
        ("lockpick − 1d4 adv vs 9 the vault", "2d20kh1+5-1d4 >= 9 # the vault"),
        ("lockpick*2", "(1d20+5)*2 >= 15 # lockpick"),
        ("lockpick fast+1", "1d20+1 # rushed"),
        ("epee+1", "3#1d8+1 # Épée"),
        ("1d6 lockpick", "1d6 lockpick"),
        ("sword + sneak", "1d8+3+2d6 # sword and sneak"),
        ("20 - sword", "20-(1d8+3) # sword"),
        ("max(sword,sneak)", "max((1d8+3),2d6) # sword and sneak"),
        ("3 sword", "3#1d8+3 # sword"),
        ("3#sword", "3#1d8+3 # sword"),
        ("3 # sword", "3#1d8+3 # sword"),
        ("2 xbow", "2#1d10 # xbow"),
        ("2x epee", "6#1d8 # Épée"),
        ("sword; sneak", "1d8+3 # sword; 2d6 # sneak"),
        ("1d20 # to hit; sword", "1d20 # to hit; 1d8+3 # sword"),
        ("round", "1d20+4 ! strike; 2d6 ! cut"),
        ("2 round", "1d20+4 # strike; 2d6 # cut; 1d20+4 # strike; 2d6 # cut"),
        ("round vs. the orc; sneak", "1d20+4 # strike: vs. the orc; 2d6 # cut: vs. the orc; 2d6 # sneak"),
        ("p (Riposte) sword", "p 1d8+3 # Riposte"),
        ("sword /* a; 2d6 */", "1d8+3 /* a; 2d6 */"),
        ("sword; 6", "1d8+3 /* sword */; 6"),
        ("sr6", "1d4 # sr6"),
        ("sr5", "sr5"),
        ("1d20 # stealth + sneak", "1d20 # stealth + sneak"),
        ("1d20 salt + pepper", "1d20 salt + pepper"),
        ("3 # gold", "3 # gold"),
        ("attack adv", "2d20kh1+5 # attack"),
        ("combo*2", "(1d8+3+2d6)*2 # combo"),
    ],
)
def test_a_name_stands_for_its_dice(typed, dice):
    assert expand(typed, SAVED) == dice


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("lokpick+2", "Did you mean lockpick"),
        ("both+1", "several rolls"),
        ("lockpick fsat", "Did you mean lockpick fast"),
        ("3 swrod", "Did you mean 3 sword"),
        ("sword + snek", "Did you mean sneak"),
        ("1d4+lock", "Did you mean lockpick"),
        ("1d4+both", "several rolls"),
        ("sword+epee", "must come first"),
        ("lockpick+alarm", "different tests"),
        ("1d20 # hit; sword+", "Expected dice"),
        ("11 both", "20 rolls"),
        ("sword fire + sneak", "sneak” looks like part of the roll"),
        ("1d20 stealth + sneak", "sneak” looks like part of the roll"),
        ("3 # swrod", "Did you mean 3 sword"),
        ("2sword", "Did you mean 2 sword"),
    ],
)
def test_what_cannot_be_expanded_is_refused(typed, cause):
    with pytest.raises(UserError, match=cause):
        expand(typed, SAVED)


@pytest.mark.parametrize("typed", ["sword sneak", "sword and sneak", "sword + 2 sneak", "sword + 2#sneak"])
def test_a_saved_roll_that_is_taken_for_the_label_of_another_gets_a_note(typed):
    assert resolve(typed, SAVED).request.readings == (NAME_AS_LABEL,)


@pytest.mark.parametrize("typed", ["sword # sneak", "sword the orc", "1d20 sneak"])
def test_a_label_that_is_plainly_one_gets_no_note(typed):
    assert resolve(typed, SAVED).request.readings == ()


def test_saved_rolls_cannot_go_round_in_a_circle_or_nest_without_limit():
    with pytest.raises(UserError, match="cannot use itself: sword → combo → sword"):
        macro("sword", "combo+1", SAVED)
    with pytest.raises(UserError, match="cannot use itself: a → b → a"):
        expand("a", [Macro("a", "b"), Macro("b", "a")])
    chain = [Macro(name, inner) for name, inner in zip("abcde", [*"bcde", "1d6"], strict=True)]
    assert expand("b", chain) == "1d6 # b"
    with pytest.raises(UserError, match="4 deep"):
        expand("a", chain)
    with pytest.raises(UserError, match="too many saved rolls"):
        expand("+".join("a" * 100), [Macro("a", "b+b+b"), Macro("b", "1")])


@pytest.mark.parametrize("name", ["d20", "2D", "4dF", "d6 attack", "7", "d20+", "d%"])
def test_a_name_that_reads_as_dice_is_refused(name):
    with pytest.raises(UserError, match="reads as dice"):
        macro(name, "1d6")


async def test_a_personal_macro_follows_its_owner_and_nobody_else(game):
    await game.ada("/macro save", name="lockpick", dice="3d1")
    await game.restart()
    assert (await game.direct("ada")("/roll", dice="lockpick+2")).public.startswith("5 · lockpick")
    assert (await game.bo("/roll", dice="lockpick")).refused
    assert "Mean 4" in (await game.ada("/odds", dice="lockpick+1")).private
    await game.ada("/macro delete", name="Lockpick")
    assert "None yet" in (await game.ada("/macro list")).private
    assert (await game.ada("/macro save", name="bad", dice="1d6+")).refused


async def test_a_campaign_macro_is_the_gms_to_set_and_a_personal_one_comes_first(game):
    assert (await game.ada("/macro save", name="alarm", dice="1d1", campaign=True)).refused
    for dice in ("9d1", "1d1"):
        await game.gm("/macro save", name="alarm", dice=dice, campaign=True)
    await game.ada("/macro save", name="alarm", dice="2d1")
    assert [(await seat("/roll", dice="alarm")).verdict for seat in (game.ada, game.bo)] == ["2", "1"]
    assert (await game.bo("/macro delete", name="alarm")).refused
    await game.gm("/macro delete", name="alarm")
    assert (await game.ada("/macro list")).private == "Saved rolls\n- alarm: 2d1"


async def test_suggestions_are_what_is_typed_then_saved_rolls_then_your_own_recent_ones(game):
    await game.ada("/macro save", name="lockpick", dice="1d20+5")
    for dice in ("1d20+1", "2d6", "1d20+1"):
        await game.ada("/roll", dice=dice)
    await game.bo("/roll", dice="1d20+9")
    assert await game.ada.suggestions("/roll", "dice") == ["lockpick: 1d20+5", "1d20+1", "2d6"]
    assert await game.ada.suggestions("/roll", "dice", "1d20") == ["1d20", "1d20+1", "lockpick: 1d20+5"]
    assert await game.ada.suggestions("/roll", "dice", "lockpick+2") == ["lockpick+2"]


async def test_a_saved_roll_follows_changes_to_those_it_names_and_deleting_one_says_where_it_is_named(game):
    await game.ada("/macro save", name="sword", dice="3d1")
    await game.ada("/macro save", name="combo", dice="sword + 1; 2 sword")
    await game.ada("/macro save", name="sword", dice="5d1")
    assert (await game.ada("/roll", dice="combo")).public.startswith("6, 5, 5")
    await game.ada("/macro save", name="round", dice="1d1 ! strike; sword")
    assert "It is still named in combo and round" in (await game.ada("/macro delete", name="sword")).private
    assert "In combo: “sword” is neither" in (await game.ada("/roll", dice="combo")).private
    assert "neither dice nor a saved roll, so it is part of the label" in (await game.ada("/roll", dice="round")).public


async def test_a_campaigns_saved_roll_cannot_name_one_of_the_gms_own(game):
    await game.gm("/macro save", name="sword", dice="3d1")
    assert (await game.gm("/macro save", name="guard", dice="sword+1", campaign=True)).refused


async def test_what_is_added_to_a_saved_roll_keeps_its_note(game):
    await game.ada("/macro save", name="aim", dice="2d1+4")
    text = (await game.ada("/roll", dice="aim t5")).public
    assert text.startswith("2 · aim")
    assert "+4 goes on each die" in text


async def test_a_macros_text_stays_text(game):
    await game.ada("/macro save", name=nasty("macro"), dice=f"d6 # {nasty('label')}")
    await game.ada("/macro list")
    await game.ada("/roll", dice=nasty("macro"))
    assert_inert(game)
