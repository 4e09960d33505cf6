"""The one canonical spelling of an expression, which parses back to the same roll."""

from bot.core.notation.syntax import (
    Annotated,
    Burst,
    Call,
    Chain,
    Clamp,
    Explode,
    Faces,
    Filter,
    Group,
    Modifier,
    Node,
    Number,
    Pool,
    Rank,
    Request,
    Reroll,
    Tally,
)


def spell_request(request: Request) -> str:
    return "; ".join([e.spelling if e.repeats == 1 else f"{e.repeats}#{e.spelling}" for e in request.expressions])


def spell(node: Node) -> str:
    match node:
        case Pool():
            count = node.count if isinstance(node.count, int) else spell(node.count)
            return f"{count}d{'F' if node.fate else node.sides}{_suffix(node)}"
        case Number():
            return node.spelling
        case Chain():
            text = spell(node.first)
            for symbol, operand in node.rest:
                text += symbol + spell(operand)
            return text
        case Call(function="-"):
            return f"-{spell(node.inner)}"
        case Call():
            return f"{node.function}({spell(node.inner)})"
        case Group():
            return f"({','.join(map(spell, node.members))}){_suffix(node)}"
        case Annotated():
            return f"{spell(node.inner)}[{node.note}]"


def _suffix(term: Pool | Group) -> str:
    if not term.modifiers and term.tally is None:
        return ""
    parts = [_modifier(modifier) for modifier in term.modifiers]
    for i, modifier in enumerate(term.modifiers):
        if isinstance(modifier, Explode) and isinstance(term, Pool):
            # The top face goes unsaid, unless the next modifier would then read as part of this one.
            runs_on = "".join(parts[i + 1 :]).startswith(("!", "p"))
            if modifier.faces == Faces(term.highest, term.highest) and not runs_on:
                parts[i] = modifier.burst.value
    return "".join(parts) + (_tally(term.tally) if term.tally else "")


def _modifier(modifier: Modifier) -> str:
    match modifier:
        case Rank():
            return f"{'k' if modifier.keep else 'd'}{'h' if modifier.highest else 'l'}{modifier.count}"
        case Filter():
            return ("k" if modifier.keep else "p") + _faces(modifier.faces, bare=False)
        case Reroll():
            return ("ro" if modifier.once else "rr") + _faces(modifier.faces)
        case Explode():
            faces = _faces(modifier.faces)
            return ("e" if modifier.burst is Burst.CHAIN and faces[0] == "=" else modifier.burst.value) + faces
        case Clamp(bounds=bounds):
            return f"max{bounds.high}" if bounds.low is None else f"min{bounds.low}"


def _tally(tally: Tally) -> str:
    low, high = tally.hits.low, tally.hits.high
    if high is None and low is not None and low >= 0:
        hits = f"t{low}"
    elif low is None and high is not None and high >= 0:
        hits = f"tl{high}"
    else:
        hits = "cs" + _faces(tally.hits, bare=False)
    return hits + (f"f{tally.misses.high}" if tally.misses else "")


def _faces(faces: Faces, *, bare: bool = True) -> str:
    if faces.low is None:
        return f"<={faces.high}"
    if faces.high is None:
        return f">={faces.low}"
    return str(faces.low) if bare and faces.low >= 0 else f"={faces.low}"
