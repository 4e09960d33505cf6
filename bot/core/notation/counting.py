"""Counting dice against a target: the parts of a count, and a bonus that was written before it."""

from bot.core.errors import UserError
from bot.core.notation.modifiers import imploded_count, reachable
from bot.core.notation.rolling import constant
from bot.core.notation.syntax import (
    MAX_DIGITS,
    Annotated,
    Call,
    Faces,
    Implode,
    Modifiable,
    Node,
    Pool,
    Tally,
    added,
    addends,
    pools_in,
)
from bot.core.notation.written import Stage, Written


def count(term: Modifiable, written: Written, bonus: int) -> None:
    """Add one part to a count, whose target comes first. A bonus to each die is taken off the numbers instead."""
    name, tally = written.name, term.tally
    if written.stage is Stage.TARGET:
        if tally is not None:
            raise UserError("These dice are already counted. Give them one target, or count high ones twice with ds.")
        if isinstance(term, Pool) and any(isinstance(modifier, Implode) for modifier in term.modifiers):
            raise imploded_count()
        term.tally = Tally(reachable(term, written, _lowered(written.faces, bonus)))
    elif name == "f":
        if tally is None or tally.misses:
            raise UserError(f"{written} takes failures off a count, so it follows one target, as in 5d10t7{written}.")
        term.tally = Tally(tally.hits, reachable(term, written, _lowered(written.faces, bonus)), tally.doubles)
    elif name == "ds":
        if tally is None or tally.doubles:
            raise UserError(f"{written} doubles successes, so it follows one target, as in 5d10t7ds10.")
        term.tally = Tally(tally.hits, tally.misses, _doubles(term, tally.hits, written, bonus))
    elif tally is None or tally.misses is None or not isinstance(term, Pool):
        raise UserError("c lets top faces cancel failures, so it follows dice that have both, as in 5d10t7f1c.")
    else:
        term.tally = Tally(tally.hits, tally.misses, tally.doubles, cancelling=Faces(term.highest, None))


def _doubles(term: Modifiable, hits: Faces, written: Written, bonus: int) -> Faces:
    """A bare number runs the same way as the target: `t7ds9` is 9 or more, and `tl4ds2` is 2 or less."""
    if written.number is None:
        return hits
    faces = _lowered(written.faces, bonus)
    if not written.comparison:
        faces = Faces(None if hits.low is None else faces.low, None if hits.high is None else faces.high)
    if not hits.covers(faces):
        raise UserError(f"{written} would double dice that miss the target.")
    return reachable(term, written, faces)


def _lowered(faces: Faces, bonus: int) -> Faces:
    low, high = (None if end is None else end - bonus for end in (faces.low, faces.high))
    if max(abs(low or 0), abs(high or 0)) >= 10**MAX_DIGITS:
        raise UserError(f"A number can have at most {MAX_DIGITS} digits.")
    return Faces(low, high)


def take_bonus(root: Node, last: Node, written: Written) -> tuple[Node, int]:
    """For `4d6+1 t5`, where the count follows `last`: the roll without what was added up to there, and that bonus."""
    refusal = UserError(f"{written} can follow dice and a whole bonus, but no other arithmetic. Put it after the dice.")
    terms = addends(root)
    ends = [place + 1 for place, (_, term) in enumerate(terms) if _unsigned(term) is last]
    if not ends:
        raise refusal
    before = _flattened(terms[: ends[0]])
    dice = [(sign, term) for sign, term in before if pools_in(term)]
    numbers = [(sign, term) for sign, term in before if not pools_in(term)]
    bonus = sum(constant(term) if sign == "+" else -constant(term) for sign, term in numbers)
    if len(dice) != 1 or dice[0][0] != "+" or not isinstance(_bare(dice[0][1]), Pool) or bonus.denominator != 1:
        raise refusal
    return added([*dice, *terms[ends[0] :]]), int(bonus)


def _flattened(terms: list[tuple[str, Node]]) -> list[tuple[str, Node]]:
    """The same sum without brackets that change nothing."""
    flat = []
    for sign, term in terms:
        if sign == "+" and isinstance(term, Call) and not term.function:
            flat += _flattened(addends(term.inner))
        else:
            flat.append((sign, term))
    return flat


def _bare(term: Node) -> Node:
    return _bare(term.inner) if isinstance(term, Annotated) else term


def _unsigned(term: Node) -> Node:
    return _bare(term.inner if isinstance(term, Call) and term.function == "-" else term)
