import csv
from pathlib import Path

import pytest

from bot.core import UserError, roll
from tests.support.dice import Faces, seeded


def cases(name):
    with (Path(__file__).parent / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


CASES = cases("notation.tsv") + cases("notation-peers.tsv")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["input"])
def test_the_table_of_cases(case):
    if case["totals"] == "error":
        with pytest.raises(UserError):
            roll(case["input"], seeded(1))
        return
    dice = Faces(*map(int, case["faces"].split()))
    result = roll(case["input"], dice)
    assert result.totals == [int(total) for total in case["totals"].split()]
    assert result.success == {"yes": True, "no": False, "": None}[case["success"]]
    assert result.label == case["label"]
    assert dice.left == []


@pytest.mark.parametrize(
    ("typed", "canonical", "label"),
    [
        ("2d20KH>=15", "2d20kh1 >= 15", ""),
        ("2d20k>=15", "2d20k>=15", ""),
        ("1d20 adv +5 vs 12 climb", "2d20kh1+5 >= 12", "climb"),
        ("1d20+5 dc15 dis", "2d20kl1+5 >= 15", ""),
        ("1d20ro1+5 dis", "2d20ro1kl1+5", ""),
        ("1d20! adv", "2d20kh1!", ""),
        ("2d6 != 7", "2d6 != 7", ""),
        ("2d6 ≥ 7", "2d6 >= 7", ""),
        ("2d6==7", "2d6 = 7", ""),
        ("{4d6}kh3", "(4d6kh3)", ""),
        ("(1d6,1d8)d1", "(1d6,1d8)dl1", ""),
        ("(1d4)d6", "(1d4)d6", ""),
        ("2d(2*4)", "2d8", ""),
        ("5d10 t7 ie10", "5d10!>=10t7", ""),
        ("5d10<<3", "5d10tl3", ""),
        ("4d6!pl1", "4d6!dl1", ""),
        ("4d6ep1", "4d6!6p=1", ""),
        ("4dFe=-1", "4dFe=-1", ""),
        ("2dk1", "2d6kh1", ""),
        ("1d6ma5", "1d6max5", ""),
        ("1d8 [Fire] + 2[str]", "1d8[Fire]+2[str]", ""),
        ("1d20 e-mail the fence", "1d20", "e-mail the fence"),
        ("1d20+1d4+5 keep watch", "1d20+1d4+5", "keep watch"),
        ("1d20 vs goblin", "1d20", "vs goblin"),
        ("1d20 round 2", "1d20", "round 2"),
        ("1d20 # +5; 2d6 adv", "1d20", "+5; 2d6 adv"),
        ("1d20\u00a0+\u00a05 Schloss öffnen", "1d20+5", "Schloss öffnen"),
    ],
)
def test_how_it_is_read(typed, canonical, label):
    result = roll(typed, seeded(1))
    assert (result.expression, result.label) == (canonical, label)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Expected dice"),
        ("2d6!=7", "put a space before it. To explode"),
        ("1d6 !>4", "must touch"),
        ("1d6r7", "No face"),
        ("1d6+1d8+2 kh1", "not clear which dice"),
        ("4d6kh3dl3", "drop every die"),
        ("2d6 adv", "exactly one 1d20"),
        ("5d10f1", "follows one target"),
        ("(1d6,1d8)r1", "group's totals"),
        ("1d20 vs 1d20", "whole number"),
        ("(1/2)d6", "whole number"),
        ("2x3", "no dice to repeat"),
        ("1d20 attack; then 1d8 damage", "put # in front"),
        ("1d20 sneak with advantage", "put # in front"),
        ("1d20 climb vs 15", "put # in front"),
        ("6d10 stealth t7", "put # in front"),
        ("2d6 fire *2", "put # in front"),
        ("3d6 x 10", "To multiply"),
        ("2 d 6", "cannot read"),
        ("1d20 (sneak)", "cannot read"),
        ("1" * 501, "500 characters"),
        ("600d6; 600d6", "1,000 dice"),
        ("1000d6!", "1,000 dice"),
        ("1d1000000rr<1000000", "1,000 dice"),
        ("1d1000001", "1,000,000 sides"),
        ("21#d6", "20 rolls"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("1234567890123", "12 digits"),
        ("999999999999+1", "12 digits"),
        ("1d6%0", "divides by zero"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(UserError, match=cause):
        roll(typed, seeded(1))


def test_a_refusal_points_at_the_place():
    with pytest.raises(UserError) as refusal:
        roll("4d6 q3")
    assert str(refusal.value).endswith("\n4d6 q3\n    ^")


@pytest.mark.parametrize(
    ("typed", "other"),
    [
        ("4d6k3", "k=3"),
        ("(1d4-2)min1", "(…,1)kh1"),
        ("10d10>=8", "t8"),
        ("2d6r1", "rr1"),
        ("4d6p1", "dl1"),
        ("2d6!>4", "!>=4"),
        ("8d6 d4", "+d4"),
        ("+d20+5", "1d20 adv"),
        ("−D20", "1d20 dis"),
    ],
)
def test_where_dialects_disagree_a_line_gives_the_other_spelling(typed, other):
    assert str(roll(typed, seeded(1))).endswith(f"write `{other}`.")


def test_the_wording():
    assert roll("4d6kh3+2 vs 15 # *stats*", Faces(6, 5, 3, 1)).describe("Ada").splitlines() == [
        r"### **Success** by 1: **16** · \*stats\*",
        "Ada rolled `4d6kh3+2 >= 15` → [6, 5, 3, ~~1~~] + 2",
    ]


def test_several_rolls_have_a_verdict_each_and_no_overall_success():
    result = roll("2#1d6>=4", Faces(5, 2))
    assert result.success is None
    assert str(result).splitlines()[2:] == ["- [5] = **Success** by 1: **5**", "- [2] = **Failure** by 2: **2**"]


@pytest.mark.parametrize(
    "typed", ["1000d6", "1000d1000000", "20#50d1000000*9999 vs 1 # " + "*" * 470, "20#" + "d9+" * 49 + "d9"]
)
def test_the_largest_rolls_fit_a_message_and_say_that_they_are_summarised(typed):
    result = roll(typed, seeded(1))
    assert len(str(result)) <= 2000
    assert "summarised" in str(result)
    assert all(f"**{total}**" in str(result) for total in result.totals)
