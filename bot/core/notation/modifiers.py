"""Every dialect's spelling of what can be done to dice, and the sense it must make for the dice it is given to."""

import re
from itertools import takewhile
from typing import Protocol

from msgspec import Struct

from bot.core.errors import UserError
from bot.core.notation.syntax import (
    MAX_DIGITS,
    Burst,
    Clamp,
    Explode,
    Faces,
    Filter,
    Group,
    Modifier,
    Pool,
    Rank,
    Reroll,
    Tally,
)

MODIFIER = re.compile(
    r"""
      (?P<advantage> adv(?:antage)? | dis(?:adv(?:antage)?)? ) (?![a-z0-9])
    | (?P<name>
          (?: k[hl] | [dp][hl] | ie ) (?![<>=])
        | (?: min? | max? | ir | tl? | f | d | >> | << ) (?=[0-9])
        | (?: r[ora]? | p | cs ) (?= [0-9] | (?:[<>]=?|==?) -?[0-9] )
        | !! | !o | !p(?![hl]) | ! | e | k(?![hl])
      )
      (?: (?P<comparison> [<>]=? | ==? ) (?P<operand> -?[0-9]+ ) | (?P<number> [0-9]+ ) )?
    | (?P<bare> k[hl] | [dp][hl] | ie )
    """,
    re.VERBOSE,
)
"""One modifier. `bare` matches those that a comparison may touch without belonging to them, as in `2d20kh>=15`."""

_BURSTS = {"e": Burst.CHAIN, "ie": Burst.CHAIN, "ra": Burst.ONCE} | {burst.value: burst for burst in Burst}


class Written(Struct, frozen=True):
    """A modifier as it was typed."""

    name: str
    comparison: str
    number: int | None
    at: int
    spaced: bool

    @classmethod
    def of(cls, match: re.Match[str], *, spaced: bool) -> "Written":
        advantage, name, comparison, operand, number, bare = match.groups("")
        digits = operand or number
        return cls(name or bare or advantage[:3], comparison, int(digits) if digits else None, match.start(), spaced)

    def __str__(self) -> str:
        return f"{self.name}{self.comparison}{'' if self.number is None else self.number}"


class Notes(Protocol):
    def __call__(self, topic: str, reading: str, /) -> None:
        """Take note of a spelling that another dice bot would read differently."""


def attach(term: Pool | Group, written: Written, note: Notes) -> None:
    """Add a modifier to a term, or refuse one that cannot be what was meant."""
    name, number = written.name, written.number
    if number is not None and abs(number) >= 10**MAX_DIGITS:
        raise UserError(f"A number can have at most {MAX_DIGITS} digits.")
    if written.comparison in ("<", ">"):
        other = f"{name}{written.comparison}={number}"
        note("strict", f"`{written}` leaves out {number} itself. To include it, write `{other}`.")
    if name in ("t", "tl", "cs", ">>", "<<", "f"):
        term.tally = _tally(term, written)
        return
    modifier = _selection(term, written, note) if name[0] in "kdp" else _per_die(term, written, note)
    term.modifiers += (modifier,)


def give_advantage(pools: list[Pool], written: Written) -> None:
    d20s = [pool for pool in pools if pool.count == 1 and pool.sides == 20]
    if len(d20s) != 1:
        raise UserError("Advantage and disadvantage need exactly one 1d20. Otherwise spell it out, as in 2d20kh1.")
    (d20,) = d20s
    # Rerolls and clamps are for both dice, but a keep after an explosion would throw the explosion away.
    first = tuple(takewhile(lambda modifier: not isinstance(modifier, Explode), d20.modifiers))
    d20.count = 2
    d20.modifiers = (*first, Rank(True, written.name == "adv", 1), *d20.modifiers[len(first) :])


def _selection(term: Pool | Group, written: Written, note: Notes) -> Rank | Filter:
    name, number = written.name, written.number
    keep = name[0] == "k"
    if written.comparison or name == "p":
        faces = _reachable(term, written)
        if not keep and faces.covers(_values(term)):
            raise UserError(f"{written} would drop every die.")
        if not written.comparison:
            note("p", f"`{written}` drops every {number}. To drop the lowest {number}, write `dl{number}`.")
        return Filter(keep, faces)
    count = 1 if number is None else number
    dice = _survivors(term)
    if count == 0 if keep else dice is not None and count >= dice > 0:
        offer = f" To add a die, write +{written}." if name == "d" else ""
        raise UserError(f"{written} would drop every die.{offer}")
    if name == "k" and number is not None:
        note("k", f"`{written}` keeps the highest {count}. To keep every {count}, write `k={count}`.")
    if name == "d" and written.spaced:
        note("d", f"`{written}` drops the lowest {count}. To add a die, write `+{written}`.")
    return Rank(keep, highest=name in ("k", "kh", "dh", "ph"), count=count)


def _per_die(term: Pool | Group, written: Written, note: Notes) -> Modifier:
    name = written.name
    if isinstance(term, Group):
        raise UserError(f"{written} works on dice, not on a group's totals. Put it inside the brackets.")
    if name[0] == "m":
        return Clamp(Faces(written.number, None) if name[1] == "i" else Faces(None, written.number))
    faces = Faces(term.highest, term.highest) if written.number is None else _reachable(term, written)
    if name not in ("r", "ro", "ra", "!o") and faces.covers(Faces(term.lowest, term.highest)):
        raise UserError(f"{written} would never end: every face sets it off again.")
    typed = str(written)
    trigger = typed.removeprefix(name)
    if name == "r":
        note("r", f"`{typed}` rerolls once. To keep rerolling, write `rr{trigger}`.")
    elif name == "e":
        note("e", f"`{typed}` keeps exploding. To explode only once, write `!o{trigger}`.")
    elif name == "ra" and term.count != 1:
        note("ra", f"`{typed}` adds a die for every match. For one die only, roll that die as its own term.")
    return Explode(_BURSTS[name], faces) if name in _BURSTS else Reroll(faces, once=name in ("r", "ro"))


def _tally(term: Pool | Group, written: Written) -> Tally:
    if written.name != "f":
        if term.tally is not None:
            raise UserError("These dice are already counted. Give them one target.")
        return Tally(_reachable(term, written))
    if term.tally is None or term.tally.misses is not None:
        raise UserError(f"{written} takes failures off a count, so it follows one target, as in 5d10t7{written}.")
    return Tally(term.tally.hits, _reachable(term, written))


def _reachable(term: Pool | Group, written: Written) -> Faces:
    """The faces that a modifier selects, provided that a die can show one of them."""
    number = written.number or 0
    comparison = written.comparison
    if written.name in ("ie", "t", ">>") or comparison in (">", ">="):
        faces = Faces(number + (comparison == ">"), None)
    elif written.name in ("ir", "tl", "<<", "f") or comparison in ("<", "<="):
        faces = Faces(None, number - (comparison == "<"))
    else:
        faces = Faces(number, number)
    if not faces.meets(_values(term)):
        offer = f" To test the total, put a space before {comparison}." if comparison else ""
        raise UserError(f"No face of these dice meets {written}.{offer}")
    return faces


def _values(term: Pool | Group) -> Faces:
    """Bounds on what one die can be worth after the modifiers so far."""
    if isinstance(term, Group):
        return Faces(None, None)
    low, high = term.lowest, term.highest
    for modifier in term.modifiers:
        if isinstance(modifier, Clamp):
            low, high = min(low, modifier.apply(low)), max(high, modifier.apply(high))
        elif isinstance(modifier, Explode) and modifier.burst is Burst.COMPOUND:
            return Faces(None if term.fate else low, None)
        elif isinstance(modifier, Explode) and modifier.burst is Burst.PENETRATE:
            low = min(low, term.lowest - 1)
    return Faces(low, high)


def _survivors(term: Pool | Group) -> int | None:
    """The most dice that can be left after the modifiers so far, where that is known before rolling."""
    count = len(term.members) if isinstance(term, Group) else term.count
    if not isinstance(count, int):
        return None
    for modifier in term.modifiers:
        if isinstance(modifier, Rank):
            count = min(count, modifier.count) if modifier.keep else count - modifier.count
        elif isinstance(modifier, Explode) and modifier.burst is not Burst.COMPOUND:
            return None
    return count
