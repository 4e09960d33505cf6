import operator
from fractions import Fraction

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.core import UserError, odds, roll
from tests.support.dice import brute_force


def exactly(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@st.composite
def pools(draw):
    """A pool as text, and as icepool's die."""
    count, sides = draw(st.integers(1, 7)), draw(st.sampled_from([4, 6, 10, 20, "F"]))
    die = icepool.d(3) - 2 if sides == "F" else icepool.d(sides)
    face = draw(st.integers(0, 1) if sides == "F" else st.integers(2, sides - 1))
    per_die, die = draw(
        st.sampled_from(
            [
                ("", die),
                (f"ro<={face}", die.map(lambda f: die if f <= face else f)),
                (f"rr{face}", die.reroll([face], depth="inf")),
                (f"min{face}", die.clip(face, None)),
                (f"max{face}", die.clip(None, face)),
            ]
        )
    )
    kept, pool = draw(st.integers(1, count)), die.pool(count)
    ranking, chosen = draw(
        st.sampled_from(
            [
                ("", pool),
                (f"kh{kept}", pool.highest(kept)),
                (f"kl{kept}", pool.lowest(kept)),
                (f"dl{kept - 1}", pool.highest(count - kept + 1)),
                (f"dh{kept - 1}kh1", pool[count - kept : count - kept + 1]),
            ]
        )
    )
    text = f"{count}d{sides}{per_die}{ranking}"
    if draw(st.booleans()):
        return f"{text}t{face}", chosen.keep_outcomes(lambda f: f >= face).size()
    return text, chosen.sum()


def joined(left, symbol, right):
    operate = {"+": operator.add, "-": operator.sub, "*": operator.mul}[symbol]
    return f"({left[0]}){symbol}({right[0]})", operate(left[1], right[1])


EXPRESSIONS = st.recursive(
    pools() | st.integers(1, 5).map(lambda n: (str(n), icepool.Die([n]))),
    lambda inner: st.one_of(
        st.builds(joined, inner, st.sampled_from("+-*"), inner),
        inner.map(lambda one: (f"floor(({one[0]})/3)", one[1] // 3)),
        inner.map(lambda one: (f"abs({one[0]})", abs(one[1]))),
        st.builds(lambda a, b: (f"({a[0]},{b[0]})kh1", icepool.highest(a[1], b[1])), inner, inner),
    ),
    max_leaves=3,
)


@given(EXPRESSIONS)
@settings(max_examples=200)
def test_the_odds_equal_icepools(expression):
    text, die = expression
    found = odds(text)
    assert dict(found) == exactly(die)
    assert (found.tail, found.mean) == (0, die.mean())


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("1d6!", lambda: icepool.d6.explode(depth=40)),
        ("4d6!+2", lambda: 4 @ icepool.d6.explode(depth=40) + 2),
        ("10-2d10ie9", lambda: 10 - 2 @ icepool.d10.explode([9, 10], depth=40)),
        ("4d6!!kh2", lambda: icepool.d6.explode(depth=30).highest(4, 2)),
        ("{1d8!,1d6!}kh1", lambda: icepool.highest(icepool.d8.explode(depth=40), icepool.d6.explode(depth=40))),
    ],
)
def test_with_explosions_every_listed_chance_is_exact_and_the_tail_is_the_rest(text, die):
    found, deeper = odds(text), exactly(die())
    assert dict(found) == {total: deeper[total] for total in found}
    assert 0 < found.tail == 1 - sum(found.values()) <= Fraction(1, 10**9)


MODIFIERS = [
    "kh1",
    "kl1",
    "kh2",
    "dl1",
    "dh1",
    "k>=2",
    "p1",
    "ro1",
    "rr1",
    "ro3",
    "ra1",
    "!",
    "!1",
    "!o",
    "!!",
    "!p",
    "!>=2",
    "min2",
    "max2",
    "max4",
    "t2",
    "t3f1",
    "tl1",
    "km1",
    "i1",
    "u",
    "uo",
    "rol1",
    "rah1",
    "!!p",
    "adv1",
    "t2ds3",
    "t3f1c",
]


@given(
    st.sampled_from(["1d3", "2d3", "2dF", "(1d2)d3", "(1d3,1d3!)", "(1d2,1d3,2)", "{1d2+2d3}"]),
    st.lists(st.sampled_from(MODIFIERS), max_size=3).map("".join),
    st.sampled_from(["{}", "{}/2", "5-{}", "{}*1d2", "({} >= 3)", "{}^2"]),
)
@settings(max_examples=250)
def test_any_order_of_modifiers_agrees_with_brute_force_over_the_rolling_code(dice, modifiers, arithmetic):
    text = arithmetic.format(dice + modifiers)
    try:
        found = odds(text)
    except UserError:
        assume(False)
    counted = brute_force(lambda dice: roll(text, dice).totals[0], most_dice=7)
    uncounted = counted.pop(None, 0)
    for total in {*found, *counted}:
        least = counted.get(total, 0)
        assert least - found.tail * (total not in found) <= found.get(total, 0) <= least + uncounted


@pytest.mark.parametrize(
    ("text", "total", "chance"),
    [("2d6!kh1", 6, Fraction(11, 36)), ("1d6!!max8", 8, Fraction(5, 36)), ("2d6!!t8", 2, Fraction(5, 36) ** 2)],
)
def test_an_explosion_that_stops_mattering_leaves_no_tail(text, total, chance):
    assert (odds(text)[total], odds(text).tail) == (chance, 0)


@pytest.mark.parametrize(
    "text",
    [
        *("5d3km3", "4d4km1", "4d3dl1km2", "3d4i", "2d4i2!o", "3d4kh2i1", "3d4rg3", "3d4r", "3d3uo", "3d4min2uokh2"),
        *("3d4rol1", "3d4roh2", "3d4ral1", "2d4rah2t3", "4d3kh3rol1kh2", "3d3k>1ral2", "2d4 adv2", "2d4!o dis1"),
        *("3d6t4ds6", "3d6tl3ds1f=6", "4d4t3f1c", "4d4kh3t3ds4f2c", "3d4>=3f=1", "3d4+1 t4", "{2d4+1}t4f2"),
        *("{2d4+2d3}k2", "{2d4ro1+1d6}d1t3", "{3d4}d1", "(2d4,)", "(1d3,1d4,1d6)km1", "max(1d4,1d6,3)", "min(2d4,5)"),
        *("1d4^2", "2^(1d4-2)*4", "(1d6>=4)*2d4", "(1d4=1d4)", "3d4sd", "2d6c5", "s 2d4", "2w4"),
        *("dd34", "cpr", "fitd0", "fitd3+1", "sr3", "ex2", "2wod7c", "3wh4+", "2lf4", "age", "attack+2", "3d3 fudge"),
    ],
)
def test_each_form_that_ends_has_exactly_the_odds_of_brute_force(text):
    assert dict(odds(text)) == brute_force(lambda dice: roll(text, dice).totals[0])


@pytest.mark.parametrize(
    ("text", "most_dice"),
    [("2d3u", 10), ("3d4ukh2", 7), ("1d4irg4", 9), ("2d3!!p", 10), ("1d4!!p>=3t6", 9), ("1cod", 6), ("sw4", 7)],
)
def test_each_form_that_can_run_on_is_within_what_brute_force_leaves_uncounted(text, most_dice):
    found = odds(text)
    counted = brute_force(lambda dice: roll(text, dice).totals[0], most_dice)
    uncounted = counted.pop(None)
    assert uncounted < Fraction(1, 10)
    assert all(least <= found[total] <= least + uncounted for total, least in counted.items())


@pytest.mark.parametrize("text", ["fitd0", "fitd1", "fitd3"])
def test_the_chances_of_a_games_verdicts_equal_brute_force(text):
    counted = brute_force(lambda dice: str(roll(text, dice)).split("**")[1])
    assert {name: chance for name, chance in odds(text).verdicts().items() if chance} == counted


def test_a_test_is_ignored_by_the_totals_and_its_chance_is_exact_even_with_a_tail():
    assert odds("6#2d6 vs 8 climb") == odds("2d6")
    exploding = odds("1d6! vs 8")
    assert exploding.chance(exploding.expression.test) == Fraction(5, 36)


def test_the_largest_plain_pool_is_within_budget():
    assert odds("1000d6")[6000] == Fraction(1, 6**1000)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1000d1000000", "too many outcomes"),
        ("500d100kh250", "too many outcomes"),
        ("d1000*d1000*d1000", "too many outcomes"),
        ("1d6!-1d6!", "Endless explosions"),
        ("(1d6!)d6", "itself explodes"),
        ("6/(1d6-1)", "divides by zero"),
        ("1d6; 1d8", "one roll at a time"),
        ("600d2+600d2", "1,000 dice"),
        ("4d6i1kh3", "after they implode"),
        ("4d6!km2", "middle of dice that explode"),
        ("4d10!t8f1c", "cancelling failures among dice that explode"),
        ("4d6!u", "at that point"),
        ("50d6dl1!>=2", "too many outcomes"),
        ("20d100u", "too many outcomes"),
        ("{2d6!+1d8}kh2", "number is fixed"),
        ("(1d6! > 1d6!)", "Endless explosions"),
        ("2d6!!p1", "penetrate on a 1"),
    ],
)
def test_what_cannot_be_exact_is_refused_with_the_reason(text, reason):
    with pytest.raises(UserError, match=reason):
        odds(text)
