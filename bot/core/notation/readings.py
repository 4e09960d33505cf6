"""The one-line notes for spellings that other dice bots read differently."""

import re

from bot.core.notation.syntax import (
    Explode,
    Faces,
    Filter,
    Implode,
    Middle,
    Modifiable,
    Modifier,
    Node,
    Pool,
    Rank,
    Reading,
    Reroll,
    Tally,
    Test,
    pools_in,
)
from bot.core.notation.written import Written
from bot.core.text import escape, signed

LEFT_TO_RIGHT = Reading("order", "`*` and `/` come before `+` and `-`. To add first, write it like `(1d6+2)*3`.")
DOUBLED_SIGN = Reading("signs", "A doubled sign counts once, not for each die. To add 2 to each of `3d6`, write `+6`.")
D66 = Reading("d66", "`d66` is one die of 66 sides. For tens and units, write `dd66`.")
TESTED_BRACES = Reading("braces", "A comparison after `{}` tests the total. To count, write it like `{1d6,1d8}t4`.")
EMPTY_COMMENT = Reading("!", "After a space, `!` starts a label. To explode, let it touch the dice, as in `1d6!`.")
LABEL_RUNS_ON = Reading("unrolled", "What follows `;` is neither dice nor a saved roll, so it is part of the label.")
SLASHES = Reading("//", "Before a number, `//` divides. To start a label there, use `#`.")
NAME_AS_LABEL = Reading("name", "The saved roll in the label was not rolled. Join it with `+` or `;` to roll it.")
VERDICT_BY_DICE = Reading("verdict", "The verdict goes by the dice alone, so arithmetic does not change it.")

_NOTED = {"k", "p", "d", "dh", "cs", "r", "e", "ra", "ral", "rah", "!", "!!"}


def of_modifier(term: Modifiable, written: Written) -> list[Reading]:
    """For one modifier, as it was spelled."""
    found = []
    if written.comparison in ("<", ">"):
        other = f"{written.name}{written.comparison}={written.number}"
        found.append(
            Reading("strict", f"`{written}` leaves out {written.number} itself. To include it, write `{other}`.")
        )
    if written.name in _NOTED:
        if written.number is not None and not written.comparison and type(term) is Pool:
            found += _threshold(term, written, written.number)
        if text := _other_meaning(term, written):
            found.append(Reading(written.name, text))
    return found


def _threshold(pool: Pool, written: Written, face: int) -> list[Reading]:
    """Dice Maiden rerolls that face or less. It and Rollem explode on that face or more."""
    if written.name == "r" and face > pool.lowest:
        text = f"`{written}` rerolls only a {face}. For {face} or less, write `r<={face}`."
        return [Reading("low", text, (pool, Faces(None, face - 1)))]
    if written.name in ("e", "!", "!!") and face < pool.highest:
        burst = "!!" if written.name == "!!" else "!"
        text = f"`{written}` explodes only on a {face}. For {face} or more, write `{burst}>={face}`."
        return [Reading("high", text, (pool, Faces(face + 1, None)))]
    return []


def _other_meaning(term: Modifiable, written: Written) -> str:
    name, number = written.name, written.number
    trigger = "" if number is None else f"{written.comparison}{number}"
    typed = name + trigger
    match name:
        case "k" if number is not None and not written.comparison:
            return f"`{typed}` keeps the highest {number}. To keep every {number}, write `k={number}`."
        case "e":
            return f"`{typed}` keeps exploding. To explode only once, write `!o{trigger}`."
        case "r":
            return f"`{typed}` rerolls once. To keep rerolling, write `rr{trigger}`."
        case "p" if not written.comparison:
            return f"`{typed}` drops every {number}. To drop the lowest {number}, write `dl{number}`."
        case "d" if written.spaced:
            return f"`{typed}` drops the lowest {number}. To add a die, write `+{typed}`."
        case "dh" if written.spaced and number is None and isinstance(term, Pool) and term.sides == 10:
            return "`dh` drops the highest die. For Dark Heresy's exploding tens, write `!`."
        case "cs":
            return f"`{typed}` counts dice. To add them up and only mark those of 18 or more, write `c18`."
        case "ra" if isinstance(term, Pool) and term.count != 1:
            return f"`{typed}` adds a die for every match. For one die only, roll that die as its own term."
        case "ral" | "rah" if number != 1:
            return f"`{typed}` adds {number} dice. For one die only, write `{name}1`."
    return ""


def of_loose_clamp(written: Written) -> Reading:
    keep = "kh1" if written.name.startswith("mi") else "kl1"
    return Reading("clamp", f"`{written}` is for each die. For the total, write `(…,{written.number}){keep}`.")


def of_last_pool_only(written: Written) -> Reading:
    text = f"`{written}` is only for the dice just before it. To take dice together, write it like `{{2d8+2d6}}k2`."
    return Reading("last dice", text)


def of_rolled_count(count: Node, sides: int) -> list[Reading]:
    """`(4d8)d1` rolls one-sided dice, though `{4d8}d1` drops the lowest."""
    dice = sum(pool.count for pool in pools_in(count) if isinstance(pool.count, int))
    if sides >= dice:
        return []
    text = f"After `()`, `d{sides}` is a die. To drop the lowest {sides}, write `dl{sides}` after the dice."
    return [Reading("rolled count", text)]


def of_last_modifier(term: Modifiable) -> list[Reading]:
    """For a modifier that another bot would merge with an earlier one, or apply before it."""
    *earlier, last = term.modifiers
    found = (_of_pair(term, modifier, last) for modifier in dict.fromkeys(earlier))
    return list({reading.topic: reading for reading in found if reading}.values())


def _of_pair(term: Modifiable, earlier: Modifier, later: Modifier) -> Reading | None:
    match earlier, later:
        case (Rank(keep=True) | Filter(keep=True), Rank(keep=True) | Filter(keep=True)):
            return Reading("keeps", "The second keep picks from what the first kept. To keep both, use two terms.")
        case (Rank() | Middle(), Explode(faces=faces) | Reroll(faces=faces)) if isinstance(term, Pool):
            text = "Dice are kept or dropped before they explode or reroll, as written. To do that last, write it last."
            return Reading("keep first", text, (term, faces))
        case (Reroll(), Reroll(faces=faces)) | (Explode(), Explode(faces=faces)) if isinstance(term, Pool):
            text = "These triggers apply one after the other. For both at once, write a range such as `<=2` or `>=5`."
            return Reading("triggers", text, (term, faces))
        case (Explode(), Implode(faces=faces)) if isinstance(term, Pool):
            text = "Dice from explosions implode too. For the first dice only, write `i` before the explosion."
            return Reading("implode", text, (term, faces))
    return None


def of_bonus(bonus: int, written: Written, tally: Tally) -> Reading:
    low, high = tally.hits.low, tally.hits.high
    if high is None:
        needed = f"{low} or more"
    elif low is None:
        needed = f"{high} or less"
    else:
        needed = str(low)
    return Reading(
        "bonus",
        f"{signed(bonus)} goes on each die, so `{written}` needs a roll of {needed}. "
        f"To change the count instead, put the bonus after `{written}`.",
    )


def of_test(node: Node, test: Test) -> list[Reading]:
    """Roll20 counts the dice that pass a comparison."""
    if not isinstance(node, Pool) or node.count == 1 or node.tally or test.comparison == "!=":
        return []
    keeps = any(isinstance(modifier, Rank) and modifier.keep and modifier.count == 1 for modifier in node.modifiers)
    if keeps or not node.lowest <= test.target <= node.highest:
        return []
    typed = f"{test.comparison}{test.target}"
    count = {">=": f"t{test.target}", "<=": f"tl{test.target}"}.get(test.comparison, f"cs{typed}")
    return [Reading("test", f"`{typed}` tests the total. To count dice, write `{count}`.")]


def of_signed_die(match: re.Match[str]) -> Reading:
    """Dice Maiden reads `+d20` as advantage and `-d20` as disadvantage, and `3 +d20` as three such rolls."""
    repeats, sign, sides = match.groups()
    better = sign == "+"
    if sides == "%":
        other = f"2d10{'kl' if better else 'kh'}1*10+1d10-10"
    elif sides == "20":
        other = f"1d20 {'adv' if better else 'dis'}"
    else:
        other = f"2d{sides}{'kh' if better else 'kl'}1"
    if repeats:
        other = f"{repeats}#{other}"
    subject = f"That `{sign}`" if repeats else f"A leading `{sign}`"
    return Reading(
        "sign", f"{subject} is only a sign. For {'advantage' if better else 'disadvantage'}, write `{other}`."
    )


def of_unrolled_dice(reason: str) -> Reading:
    return Reading("unrolled", f"What follows `;` is kept in the label, and was not rolled. {escape(reason)}")
