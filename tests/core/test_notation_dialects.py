"""What people bring from other dice bots: each kind of spelling, its note, and its refusal."""

import re

import pytest

from bot.core import UserError, odds, roll
from bot.core.notation.shortcuts import SHORT_CUTS, example
from tests.core.test_notation import cases
from tests.support.dice import Faces, seeded

PEERS = [case["input"] for case in cases("notation-peers.tsv") if case["totals"] != "error"]
EXAMPLES = [example(row) for row in SHORT_CUTS]


def rolled(text, faces):
    dice = Faces(*map(int, faces.split()))
    result = roll(text, dice)
    assert dice.left == []
    return result


def notes(result):
    return [line for line in str(result).splitlines() if line.startswith("-# ")]


@pytest.mark.parametrize("text", PEERS + EXAMPLES)
def test_the_canonical_spelling_is_the_same_roll(text):
    for seed in range(3):
        first = roll(text, seeded(seed))
        second = roll(first.expression, seeded(seed))
        assert (second.expression, second.outcomes) == (first.expression, first.outcomes)


@pytest.mark.parametrize("text", EXAMPLES)
def test_every_short_cut_takes_a_repeat_a_bonus_and_a_label_and_has_odds(text):
    alone, dressed = roll(text, seeded(1)), roll(f"2 {text} + 3 # quietly", seeded(1))
    assert len(dressed.totals) == 2 * len(alone.totals)
    assert (dressed.totals[0], dressed.label) == (alone.totals[0] + 3, "quietly")
    assert odds(text)[alone.totals[0]] > 0


@pytest.mark.parametrize(
    ("typed", "faces", "canonical", "totals"),
    [
        ("3d6-1 t4 + 2", "4 5 6", "3d6t5+2", [4]),
        ("2+3d6+1 tl5", "2 3 1", "3d6tl2", [2]),
        ("{3d20+5}t21", "16 15 20", "3d20t16", [2]),
        ("(2d10+2) t8ds12f3", "10 1", "2d10t6ds10f1", [1]),
        ("3d10 c f1 t8", "10 1 1", "3d10t8f1c", [0]),
        ("3d10t8f1csa", "10 1 8", "3d10t8f1csa", [2]),
        ("3d6 tl3ds1", "1 3 4", "3d6tl3ds1", [3]),
        ("3d6<3f>5", "2 3 6", "3d6tl2f>=6", [0]),
        ("4d6km1", "1 2 3 4", "4d6km1", [2]),
        ("2d6 i1 kh1", "1 5 3", "2d6i1kh1", [2]),
        ("1d6 ie6 adv1", "6 6 2", "2d6kh1!>=6", [8]),
        ("1d6 adv2 dis1", "2 5", "2d6kh1", [5]),
        ("3d6u", "2 2 5 5 2 1", "3d6u", [8]),
        ("2d6rah2", "1 2 3 4", "2d6rah2", [10]),
        ("{2d8+2d6}d1t5", "7 2 5 3", "{2d8+2d6}dl1t5", [2]),
        ("max(1d4,2)d6", "1 3 4", "max(1d4,2)d6", [7]),
        ("-2^2+2**3^2", "", "-2^2+2^3^2", [508]),
        ("1d6*2^-1", "5", "1d6*2^-1", [2]),
        ("(1d6! > 1d6)", "6 1 6", "(1d6! > 1d6)", [1]),
        ("dd66*2", "3 4", "(1d6*10+1d6)*2", [68]),
        ("cpr+1", "1 10", "1d10i1!o+1", [-8]),
        ("cpr", "10 1", "1d10i1!o", [11]),
        ("attack+5 adv", "3 9", "2d20kh1+5", [14]),
        ("2D6L", "4 1", "1d6t4+1d6!t4f1", [0]),
        ("2К6", "1 2", "2d6", [3]),
        ("ul p 2 s 1d6", "1 2", "p s 2#1d6", [1, 2]),
    ],
)
def test_what_it_means(typed, faces, canonical, totals):
    result = rolled(typed, faces)
    assert (result.expression, result.totals) == (canonical, totals)


@pytest.mark.parametrize(
    ("typed", "canonical", "labels"),
    [
        ("1d20 attack; 1d8 damage", "1d20; 1d8", ("attack", "damage")),
        ("1d20 // hit; (Axe) 1d8 # cut", "1d20; 1d8", ("hit", "Axe: cut")),
        ("1d20 ! hit; attack +5", "1d20; 1d20+5", ("hit", "")),
        ("1d20 # run; save the cat; 3 guards", "1d20", ("run; save the cat; 3 guards",)),
        ("1d12 /* axe */ + 3", "1d12+3", ("axe",)),
        ("1d8 **2 hands**", "1d8", ("**2 hands**",)),
        ("1d8 ! hit; ", "1d8", ("hit",)),
        ("1d8 *2", "1d8*2", ("",)),
        ("(Sword +1) 1d8", "1d8", ("Sword +1",)),
        *((f"1d20 {words}", "1d20", (words,)) for words in ("I attack", "rescue", "use rope", "ice", "save", "Conan")),
        *((f"2d6 {words}", "2d6", (words,)) for words in ("best friend", "hit target 2", "top floor", "salt + pepper")),
        ("1d20 ! hit; cpr shoot", "1d20; 1d10i1!o", ("hit", "shoot")),
        ("3d8 alien claws", "3d8", ("alien claws",)),
        ("1d6 plot twist", "1d6", ("plot twist",)),
    ],
)
def test_where_labels_start_and_end(typed, canonical, labels):
    result = roll(typed, seeded(1))
    assert (result.expression, result.request.labels) == (canonical, labels)


@pytest.mark.parametrize(
    ("typed", "faces", "offer"),
    [
        ("1d20+4 t11", "8", "needs a roll of 7 or more"),
        ("2d6r2", "1 5", "`r<=2`"),
        ("2d10e6", "7 1", "`!>=6`"),
        ("1d10!8", "8 9", "`!>=8`"),
        ("+d8", "1", "`2d8kh1`"),
        ("1d4; -d%", "1 50", "`2d10kh1*10+1d10-10`"),
        ("2 +d20", "7", "`2#1d20 adv`"),
        ("1d6+2*3", "1", "`(1d6+2)*3`"),
        ("3d6kh1kl1", "1 2 3", "second keep"),
        ("2d6kl1!", "6 2", "before they explode"),
        ("1d6rr1rr2", "2 1", "one after the other"),
        ("1d20cs>=19", "7", "`c18`"),
        ("2d6++2", "1 1", "doubled sign"),
        ("{1d6,1d8}>4", "1 1", "`{1d6,1d8}t4`"),
        ("d66", "40", "`dd66`"),
        ("1d20 I attack", "1", "`i1`"),
        ("2d6 alien blaster", "1 6", "put `#` in front"),
        ("1d8 // 2 hands", "4", "`//` divides"),
        ("1d20 # hit; 2d6+", "4", "was not rolled"),
        ("2d10+1d10 t7", "8 9 7", "`t7` is only for the dice just before it"),
        ("2d6 + 1d4 k2", "1 2 3", "`k2` is only for the dice just before it"),
        ("(2d4)d1", "1 1 1 1", "write `dl1`"),
        ("fitd2+1", "5 1", "verdict goes by the dice alone"),
    ],
)
def test_a_note_appears_when_another_reading_would_change_the_roll(typed, faces, offer):
    assert any(offer in line for line in notes(rolled(typed, faces)))


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("2d10!8", "7 1"),
        ("2d6kl1!", "5 2"),
        ("1d6rr1rr2", "3"),
        ("1d20 I attack", "2"),
        ("2*1d6+3", "1"),
        ("1d6++2", "1"),
        ("dd66", "1 1"),
        ("2d6 vs 6", "1 1"),
        ("4dF dc 1", "1 1 1 1"),
        ("1d10 t7 + 1d10 t8", "1 1"),
        ("1d8+2d6kh1", "1 1 1"),
        ("(1d4)d6", "1 1"),
        ("fitd2", "1 1"),
        ("1d10!8+1d12", "1 11"),
    ],
)
def test_no_note_appears_when_the_readings_agree(typed, faces):
    assert notes(rolled(typed, faces)) == []


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("3 sword", "“sword” is neither dice nor a saved roll, so it cannot be repeated"),
        ("3 #sword", "“sword” is neither dice nor a saved roll"),
        ("5d6 count 5+", "write t5"),
        ("5d6 target 4+", "write t4"),
        ("3d6 reroll 1s", "write r1"),
        ("4d6 drop lowest", "dl1"),
        ("2d10+1 gb", "short cut for Godbound"),
        ("2 vtm7h2", "short cut for Vampire"),
        ("1d6 plot", "short cut for Plotweaver"),
        ("5d6+1 alien", "alien goes right after its dice"),
        ("1d20+5 - attack", "If it is a label"),
        ("1d20 sr6", "cannot read “sr6”"),
        ("1d20 ! hit; 2d6 q3", "cannot read “q3”"),
        ("4d6hk3", "“hk3”. The nearest modifier is kh3"),
        ("4d6t", "needs a number"),
        ("1d20cs>19cf<2", "Fumbles"),
        ("6d10t7b1", "write f1"),
        ("1d6 1d20", "put + before them"),
        ("1d20 => 15", "Write >=."),
        ("/r 1d20", "Leave out “/r”"),
        ("ftid3", "Did you mean fitd3?"),
        ("sqrt(4)", "no function “sqrt”"),
        ("4д6к3", "Latin k"),
        ("2d6*2 t8", "no other arithmetic"),
        ("1d20+3 t8f1", "The +3 before the count goes on each die"),
        ("4d6 t6ds4", "miss the target"),
        ("4d10 t8 c", "follows dice that have both"),
        ("6d10 i1 t7", "Imploding does nothing to a count"),
        ("7d6u", "never end"),
        ("(1d1+6)d6u", "never end"),
        ("(1d4)d6 adv1", "fixed number of dice"),
        ("1000d6 adv1", "1,000 dice"),
        ("{2d8-1d6}k2", "only dice joined by +"),
        ("{2d8t5+1d6}k2", "counted or imploded"),
        ("max(2d6)", "use kh1"),
        ("9^99", "too large"),
        ("4^0.5", "whole number"),
        ("0^-1", "divides by zero"),
        ("4wod11", "4wod11 cannot be rolled"),
        ("fitd3 k1", "takes no modifiers"),
        ("s nr 2d6", "show nothing"),
        ("2d20 highest", "like kh1"),
        ("4d6 best 3", "like kh1"),
        ("2d20 take the worst; 1d6", "like kl1"),
        ("4d6 remove lowest ", "like dl1"),
        ("5d10 difficulty 6", "t6 to count dice and vs 6"),
        ("1d20+4 target 11", "t11 to count dice and vs 11"),
        ("1d20+4 against AC 15", "write vs 15"),
        ("1d20 plus 5", "Write it with +"),
        ("4d6 min 2", "write min2"),
        ("3d8 implode", "write i1"),
        ("1d20 adv1 dis", "only once"),
        ("1d20 adv dis", "only once"),
        ("4d6 kh 3", "Write kh3."),
        ("4d6r 1", "Write r1."),
        ("4d6cs", "needs a number"),
        ("4d6l1", "like kl1"),
        ("4d6-L", "write dl1"),
        ("4dF.1", "written like 4dF"),
        ("5d10 9-again", "like ie9"),
        ("1d100 vs 50%", "For a percentage"),
        ("fitd 3", "Did you mean fitd3?"),
        ("3 cod", "Did you mean 3cod?"),
        ("3wh4+2", "3wh4+ +2"),
        ("3 max(1d6,2)", "To repeat, put #"),
        ("3 {1d6,1d8}k1", "To repeat, put #"),
    ],
)
def test_a_refusal_names_what_was_not_understood_and_what_to_write(typed, message):
    with pytest.raises(UserError, match=re.escape(message)):
        roll(typed, seeded(1))


@pytest.mark.parametrize(
    ("typed", "faces", "heading"),
    [
        ("4dF+2 vs 2", "2 2 1 3", "**Tie**: **2**"),
        ("4d3 fudge + 2 vs 2", "2 2 2 3", "**Success** by 1: **3**"),
        ("1d6 vs 2", "2", "**Success** by 0: **2**"),
        ("fitd3", "6 1 6", "**Critical success**: **6**"),
        ("fitd3", "6 1 5", "**Success**: **6**"),
        ("fitd2", "4 1", "**Partial success**: **4**"),
        ("fitd2", "3 1", "**Failure**: **3**"),
        ("fitd0", "6 6", "**Success**: **6**"),
        ("fitd0", "6 3", "**Failure**: **3**"),
    ],
)
def test_verdicts(typed, faces, heading):
    assert str(rolled(typed, faces)).splitlines()[0] == f"### {heading}"


@pytest.mark.parametrize(
    ("typed", "faces", "text"),
    [
        ("s 2d6", "1 2", "### **3**\n`s 2d6`"),
        ("nr 2d6", "1 2", "### [1, 2]\n`nr 2d6`"),
        ("3d6sd", "2 5 1", "### **8**\n`3d6sd` → [5, 2, 1]"),
        ("2d20c18", "18 17", "### **35**\n`2d20c18` → [18★, 17]"),
        ("2d6i", "1 4 3", "### **2**\n`2d6i1` → [1, −3, 4]"),
        ("3d6t4ds6f1", "6 4 1", "### **2**\n`3d6t4ds6f1` → [**6**×2, **4**, 1✗]"),
        ("{1d8+2d6}kh1", "3 5 1", "### **5**\n`{1d8+2d6}kh1` → ([~~3~~] + [5, ~~1~~])"),
        ("d8 ! a; d6 ! b", "3 5", "### **3**, **5**\n`1d8; 1d6`\n- [3] = **3** · a\n- [5] = **5** · b"),
    ],
)
def test_what_is_shown(typed, faces, text):
    assert str(rolled(typed, faces)) == text


def test_captions_stay_beside_their_totals_when_the_dice_do_not_fit():
    result = roll("9#50d1000000 # " + "*" * 200 + "; 9#50d1000000 # second", seeded(1))
    assert len(str(result)) <= 2000
    assert str(result).splitlines()[1].endswith(f"**{result.totals[-1]}** · second")
