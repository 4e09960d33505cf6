"""The one canonical spelling of an expression, which parses back to the same roll."""

import re

from bot.core.notation.source import source_of
from bot.core.notation.syntax import (
    COMPARISONS,
    Burst,
    Call,
    Chain,
    Clamp,
    Explode,
    Expression,
    Faces,
    Filter,
    Group,
    Heap,
    Implode,
    Middle,
    Modifiable,
    Modifier,
    Node,
    Number,
    Pool,
    Rank,
    Request,
    Reroll,
    RerollRank,
    Tally,
    Unique,
    pools_in,
)

_CLOSES_A_LABEL = re.compile("[*＊×✖][/／÷➗]")


def spell_request(request: Request) -> str:
    """Without its labels."""
    expressions = request.expressions
    text = _with_opening(expressions[0]) if len(expressions) == 1 else "; ".join(map(_with_opening, expressions))
    return f"p {text}" if request.private else text


def spell_with_labels(request: Request) -> str:
    """A `#` label runs on over a `;` unless dice follow, so where that could mislead, labels are enclosed."""
    numbers_follow = not all(pools_in(expression.node) for expression in request.expressions[1:])
    rolls = []
    for expression, label in zip(request.expressions, request.labels, strict=True):
        text = _with_opening(expression)
        if label and (numbers_follow or ";" in source_of(label).text):
            text += f" /* {_CLOSES_A_LABEL.sub('* /', label)} */"
        elif label:
            text += f" # {label}"
        rolls.append(text)
    return ("p " if request.private else "") + "; ".join(rolls)


def _with_opening(expression: Expression) -> str:
    text = expression.spelling if expression.repeats == 1 else f"{expression.repeats}#{expression.spelling}"
    return f"{expression.hidden.value} {text}" if expression.hidden else text


def spell(node: Node) -> str:
    if type(node) is Chain:
        text = spell(node.first)
        for symbol, operand in node.rest:
            # A comparison that touched an explosion would pick its faces.
            text += f" {symbol} " if symbol in COMPARISONS else symbol
            text += operand.spelling if type(operand) is Number else spell(operand)
        return text
    if type(node) is Pool:
        return _pool(node)
    if type(node) is Number:
        return node.spelling
    if type(node) is Call:
        return f"-{spell(node.inner)}" if node.function == "-" else f"{node.function}({spell(node.inner)})"
    if type(node) is Group:
        members = ",".join(map(spell, node.members))
        if node.function:
            return f"{node.function}({members})"
        return f"({members}{',' if len(node.members) == 1 else ''}){_suffix(node)}"
    if type(node) is Heap:
        return f"{{{'+'.join(map(spell, node.pools))}}}{_suffix(node)}"
    return f"{spell(node.inner)}[{node.note}]"


def _pool(pool: Pool) -> str:
    if pool.game:
        return pool.game.spelling
    count = pool.count if isinstance(pool.count, int) else spell(pool.count)
    text = f"{count}d{'F' if pool.fate else pool.sides}"
    if pool.modifiers or pool.tally:
        text += _suffix(pool)
    if pool.critical is not None:
        text += f"c{pool.critical}"
    return text + pool.order.value if pool.order else text


def _suffix(term: Modifiable) -> str:
    text = _tally(term.tally) if term.tally else ""
    for modifier in reversed(term.modifiers):
        # The top face goes unsaid, unless the next modifier would then read as part of this one.
        if type(modifier) is Explode and _is_top_face(term, modifier.faces) and not text.startswith(("!", "p")):
            text = modifier.burst.spelling + text
        else:
            text = _modifier(modifier) + text
    return text


def _is_top_face(term: Modifiable, faces: Faces) -> bool:
    return type(term) is Pool and faces.low == faces.high == term.highest


def _modifier(modifier: Modifier) -> str:
    match modifier:
        case Rank():
            return f"{'k' if modifier.keep else 'd'}{'h' if modifier.highest else 'l'}{modifier.count}"
        case Middle():
            return f"km{modifier.count}"
        case Filter():
            return ("k" if modifier.keep else "p") + _compared(modifier.faces)
        case Reroll():
            return ("ro" if modifier.once else "rr") + _trigger(modifier.faces)
        case RerollRank():
            return f"{'ra' if modifier.add else 'ro'}{'h' if modifier.highest else 'l'}{modifier.count}"
        case Unique():
            return "uo" if modifier.once else "u"
        case Explode():
            faces = _trigger(modifier.faces)
            return ("e" if modifier.burst is Burst.CHAIN and faces[0] == "=" else modifier.burst.spelling) + faces
        case Implode():
            return "i" + _at_most(modifier.faces)
        case Clamp(bounds=bounds):
            return f"max{bounds.high}" if bounds.low is None else f"min{bounds.low}"


def _tally(tally: Tally) -> str:
    low, high = tally.hits.low, tally.hits.high
    if high is None and low is not None and low >= 0:
        text = f"t{low}"
    elif low is None and high is not None and high >= 0:
        text = f"tl{high}"
    else:
        text = "cs" + _compared(tally.hits)
    if tally.doubles:
        text += "ds" + _doubles(tally.doubles, tally.hits)
    if tally.misses:
        text += "f" + _at_most(tally.misses)
    return text + "c" if tally.cancelling else text


def _doubles(doubles: Faces, hits: Faces) -> str:
    face = doubles.high if doubles.low is None else doubles.low
    runs_the_same_way = (doubles.low is None, doubles.high is None) == (hits.low is None, hits.high is None)
    return str(face) if runs_the_same_way and face is not None and face >= 0 else _compared(doubles)


def _compared(faces: Faces) -> str:
    if faces.low is None:
        return f"<={faces.high}"
    if faces.high is None:
        return f">={faces.low}"
    return f"={faces.low}"


def _trigger(faces: Faces) -> str:
    """For a modifier whose bare number is that one face."""
    is_one_face = faces.low is not None and faces.low == faces.high and faces.low >= 0
    return str(faces.low) if is_one_face else _compared(faces)


def _at_most(faces: Faces) -> str:
    """For a modifier whose bare number is that face or less."""
    is_at_most = faces.low is None and faces.high is not None and faces.high >= 0
    return str(faces.high) if is_at_most else _compared(faces)
