"""The rulings of docs/stealth.md that test_play.py and test_quick.py do not hold."""

from tests.stealth.conftest import attempt, aware


async def hidden(table):
    return (await table.gm("/stealth hidden")).private.splitlines()[1:]


async def test_a_double_six_makes_a_distraction_worth_five_whatever_the_margin(bank):
    await bank.gm("/stealth guard", name="Brom", willpower=3)
    await attempt(bank, bank.bo, "distract", 6, 6, 6, 5)
    assert await aware(bank) == ["- Brom: distracted +5"]


async def test_a_distraction_holds_against_its_own_observer_for_every_other_character(bank):
    await bank.cy("/stealth sheet", awareness=5)
    await bank.gm("/stealth guard", name="Cole", site="Bank", awareness=9, attention="inattentive")
    await attempt(bank, bank.bo, "distract", 2, 2, 2, 2, observer="Brom")
    for seat in (bank.ada, bank.cy):
        swipe = await attempt(bank, seat, "swipe", 1, 1)
        assert swipe.public.splitlines()[-2:] == ["- Brom (distracted): Unnoticed", "- Cole: Noticed"]


async def test_what_is_hidden_keeps_its_total_without_the_distraction(bank):
    await bank.gm("/stealth distraction", observer="Brom", bonus=4)
    assert (await attempt(bank, bank.ada, "hide", 1, 2)).verdict == "Unnoticed"
    assert await hidden(bank) == ["- Bank: Ada at 8"]


async def test_hiding_someone_again_replaces_their_earlier_roll(bank):
    await attempt(bank, bank.ada, "hide", 6, 5)
    await attempt(bank, bank.gm, "hide", 3, 3, character="Bo", other="Ada")
    assert "This replaces an earlier hiding place, at 16." in (await bank.gm.press("GM view")).private
    assert await hidden(bank) == ["- Bank: Ada at 11"]


async def test_a_swipe_does_not_end_hiding(bank):
    await attempt(bank, bank.ada, "hide", 3, 3)
    await attempt(bank, bank.ada, "swipe", 3, 3)
    assert await hidden(bank) == ["- Bank: Ada at 11"]


async def test_one_searchers_miss_leaves_another_their_try(bank):
    await bank.gm("/stealth stash", site="Bank", thing="gold", total=12)
    assert (await attempt(bank, bank.bo, "locate", 1, 1)).verdict == "Nothing found"
    assert (await attempt(bank, bank.ada, "locate", 4, 4)).public.startswith("Found: gold")
