from itertools import product

import pytest

from bot.rules.burglary import levels
from bot.rules.burglary.levels import Security, Stealth, Weight
from tests.support.dice import brute_force


def cancel_step_by_step(major_for, minor_for, major_against, minor_against):
    """The published procedure, one cancellation at a time."""
    good, bad = [major_for, minor_for], [major_against, minor_against]
    while good[0] and bad[0]:
        good[0] -= 1
        bad[0] -= 1
    for one, other in ((good, bad), (bad, good)):
        while one[0] and other[1] >= 3:
            one[0] -= 1
            other[1] -= 3
    while good[1] and bad[1]:
        good[1] -= 1
        bad[1] -= 1
    for one, other in ((good, bad), (bad, good)):
        while one[1] and any(other):
            one[1] -= 1
            if other[1]:
                other[1] -= 1
            else:
                other[0] -= 1
                other[1] += 2
    assert not (any(good) and any(bad))
    majors, minors = good if any(good) else bad
    majors, minors = majors + minors // 3, minors % 3
    if majors >= 3:
        size = 3
    elif majors:
        size = 2
    elif minors:
        size = 1
    else:
        size = 0
    return -size if any(good) else size


def test_the_sum_equals_cancelling_step_by_step_for_every_mix_of_up_to_ten():
    kinds = (Weight.MAJOR_ADVANTAGE, Weight.MINOR_ADVANTAGE, Weight.MAJOR_DISADVANTAGE, Weight.MINOR_DISADVANTAGE)
    for counts in product(range(11), repeat=4):
        net = sum(count * levels.net([kind]) for kind, count in zip(kinds, counts, strict=True))
        assert levels.shift(net) == cancel_step_by_step(*counts), counts


def test_the_odds_equal_brute_force():
    for stealth, security, minors in product(Stealth, Security, (-9, -1, 0, 3)):
        check = levels.burglary(stealth, security, minors)
        assert check.odds() == brute_force(lambda dice, check=check: check.roll(dice).verdict)


@pytest.mark.parametrize(
    ("stealth", "security", "factors", "dice", "verdict", "working"),
    [
        ("Master Thief", "Well-Secured", {}, (2, 3, 4, 5, 6), "Success", "Success 83.3% · Seen 16.7%"),
        ("Master Thief", "Well-Secured", {}, (1,), "Seen", "[1], up 1, to Stronghold"),
        ("Obvious", "Wide Open", {}, (6,), "Success", "down 1, to 1 below Wide Open"),
        ("Obvious", "Wide Open", {}, (1, 2, 3, 4, 5), "Seen", "too many"),
        ("Master Thief", "Airtight", {"major_advantages": 1}, (3,), "Success", "down 2, to Well-Secured"),
        (
            "Master Thief",
            "Airtight",
            {"major_advantages": 1, "minor_disadvantages": 1},
            (3,),
            "Seen",
            "net +2, down 1, to Stronghold",
        ),
        ("Quiet", "Stronghold", {"major_advantages": 3}, (3,), "Success", "down 3, to Weakly Secure"),
        ("Average", "Wide Open", {"minor_advantages": 2, "major_disadvantages": 1}, (6,), "Success", "net −1, up 1"),
        ("Quiet", "Airtight", {"major_disadvantages": 3}, (1,), "Captured", "4 above Airtight"),
    ],
)
async def test_the_cases(table, stealth, security, factors, dice, verdict, working):
    for die in dice:
        table.next_dice(die)
        reply = await table.ada("/burglary quick", stealth=stealth, security=security, **factors)
        assert reply.verdict == verdict
        assert working in reply.public


async def test_quick_shows_the_odds_first_and_then_rolls_from_a_button(table):
    assert (
        "Seen 16.7%"
        in (await table.ada("/burglary quick", stealth="Quiet", security="Weakly Secure", odds=True)).private
    )
    table.next_dice(1)
    assert (await table.ada.press("Roll")).verdict == "Seen"
