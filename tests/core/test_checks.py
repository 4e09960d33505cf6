from enum import Enum
from fractions import Fraction
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.checks import Check, Die, Modifier, Side, odds_of_worst, worst
from tests.support.dice import Faces, brute_force


class Result(Enum):
    TRIUMPH = "Triumph"
    PASS = "Pass"
    FAIL = "Fail"
    FUMBLE = "Fumble"


def judge(mine, theirs):
    if mine.all_ones and not theirs.all_ones:
        return Result.FUMBLE
    if mine.total >= theirs.total + 3 or mine.all_top:
        return Result.TRIUMPH
    return Result.PASS if mine.total >= theirs.total else Result.FAIL


def sides(most_dice):
    dice = st.lists(st.sampled_from([Die(1), Die(2), Die(3, -2), Die(4)]), max_size=most_dice).map(tuple)
    return st.builds(Side, dice, st.integers(-3, 3).map(lambda n: (Modifier("edge", n),)))


@given(sides(2), st.lists(sides(1), min_size=1, max_size=3))
@settings(max_examples=60)
def test_the_odds_against_several_equal_brute_force_over_the_rolling_code(actor, opponents):
    checks = [Check(actor, opponent, judge) for opponent in opponents]

    def rolling(dice):
        throw = actor.throw(dice)
        return worst([check.answer(throw, dice).verdict for check in checks])

    assert odds_of_worst(checks) == brute_force(rolling)


def test_the_odds_of_an_exploding_die_are_exact():
    check = Check(Side((Die(2), Die(4)), explodes=True), Side.target("DC", 9), judge, settled=3)
    bounds = brute_force(lambda dice: check.roll(dice).verdict, most_dice=16)
    unknown = bounds.pop(None)
    odds = check.odds()
    assert sum(odds.values()) == 1
    assert odds[Result.TRIUMPH] == bounds.pop(Result.TRIUMPH) + unknown
    assert {verdict: odds[verdict] for verdict in bounds} == bounds
    assert odds[Result.FUMBLE] == Fraction(1, 8)


def test_every_die_is_drawn_before_any_explosion_and_the_actor_before_the_opposition():
    result = Check(Side((Die(6), Die(8)), explodes=True), Side((Die(4),)), judge).roll(Faces(6, 8, 6, 1, 3, 2))
    assert (result.actor.chains, result.against.chains, result.margin) == (((6, 6, 1), (8, 3)), ((2,),), 22)


@cache
def under(target, dice):
    """The chance that so many exploding d6s come to less than the target."""
    if target <= 0 or not dice:
        return Fraction(target > 0)
    return (sum(under(target - face, dice - 1) for face in range(1, 6)) + under(target - 6, dice)) / 6


def test_the_largest_exploding_check_judges_each_total_once_and_stays_exact():
    judged = []

    def reaches(mine, target):
        judged.append(mine)
        return Result.PASS if mine.total >= target.total else Result.FAIL

    odds = Check(Side((Die(6),) * 4, explodes=True), Side.target("DC", 99), reaches).odds()
    assert len(judged) == len(set(judged)) < 250
    assert odds[Result.FAIL] == under(99, dice=4)
