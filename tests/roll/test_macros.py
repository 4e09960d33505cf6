import pytest

from bot.core import UserError
from bot.core.macros import expand, macro
from tests.support.text import assert_inert, nasty

SAVED = [
    macro("lockpick", "1d20+5 vs 15"),
    macro("lockpick fast", "1d20 # rushed"),
    macro("Épée", "3#1d8"),
    macro("both", "1d4; 1d6"),
]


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
    ],
)
def test_what_cannot_be_expanded_is_refused(typed, cause):
    with pytest.raises(UserError, match=cause):
        expand(typed, SAVED)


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


async def test_a_macros_text_stays_text(game):
    await game.ada("/macro save", name=nasty("macro"), dice=f"d6 # {nasty('label')}")
    await game.ada("/macro list")
    await game.ada("/roll", dice=nasty("macro"))
    assert_inert(game)
