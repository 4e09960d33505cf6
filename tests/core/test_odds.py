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
]


@given(
    st.sampled_from(["1d3", "2d3", "2dF", "(1d2)d3", "(1d3,1d3!)", "(1d2,1d3,2)"]),
    st.lists(st.sampled_from(MODIFIERS), max_size=3).map("".join),
    st.sampled_from(["{}", "{}/2", "5-{}", "{}*1d2"]),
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
    ],
)
def test_what_cannot_be_exact_is_refused_with_the_reason(text, reason):
    with pytest.raises(UserError, match=reason):
        odds(text)
