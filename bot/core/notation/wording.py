"""A roll as a Discord message."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from bot.core.notation.rolling import Chosen, Die, Outcome, Thrown
from bot.core.notation.spelling import spell_request
from bot.core.notation.syntax import (
    COMPARISONS,
    Call,
    Chain,
    Faces,
    Group,
    Heap,
    Hidden,
    Node,
    Number,
    Order,
    Pool,
    Reading,
    Request,
)
from bot.core.text import code, counted, escape

_MESSAGE = 1_900
_MOST_LISTED = 40
_SYMBOLS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ ", "//": " // ", "%": " % ", "^": " ^ "}
_SYMBOLS |= {symbol: f" {symbol} " for symbol in COMPARISONS}
_FATE = {-1: "−", 0: "0", 1: "+"}
_SUMMARISED = "\n-# Too many dice to list one by one, so they are summarised."
_LEFT_OUT = "\n-# Too many dice to list, so they are summarised by their totals."

_ShowPool = Callable[[Thrown], str]


def describe(request: Request, outcomes: Sequence[Outcome], who: str = "") -> str:
    """The fullest telling that fits a message: every die, else a summary of each pool, else the totals alone."""
    rolled = code(spell_request(request))
    if who:
        rolled = f"{escape(who)} rolled {rolled}"
    notes = note_lines(_that_mattered(request.readings, outcomes)) if request.readings else ""
    tell = _one if len(outcomes) == 1 else _several
    text = tell(request, outcomes, rolled, _every_die) + notes
    if len(text) > _MESSAGE:
        text = tell(request, outcomes, rolled, _summary) + notes + _SUMMARISED
    if len(text) > _MESSAGE:
        text = _totals_alone(request, outcomes, rolled) + notes + _LEFT_OUT
    return text


def working(outcome: Outcome) -> str:
    """One roll's dice and arithmetic, without its total, and with a game's own verdict if it has one."""
    is_long = sum(len(thrown.faces) for thrown in outcome.thrown) > _MOST_LISTED
    text = _working(outcome.expression.node, iter(outcome.terms), _summary if is_long else _every_die)
    games = [thrown.pool.game.verdict(thrown.faces) for thrown in outcome.thrown if thrown.pool.game]
    return f"{', '.join(games)}: {text}" if games else text


def note_lines(readings: Iterable[Reading]) -> str:
    """A small line for each topic."""
    lines = {}
    for reading in readings:
        lines[reading.topic] = "\n-# " + reading.text
    return "".join(lines.values())


def _that_mattered(readings: Sequence[Reading], outcomes: Sequence[Outcome]) -> list[Reading]:
    """Those where another bot's reading could have changed this roll."""
    return [reading for reading in readings if reading.only_if is None or _showed(*reading.only_if, outcomes)]


def _showed(pool: Pool, faces: Faces, outcomes: Sequence[Outcome]) -> bool:
    for outcome in outcomes:
        for thrown in outcome.thrown:
            if thrown.pool == pool:
                later = {face for die in thrown.dice or () for face in (die.value, *die.faces)}
                if any(face in faces for face in later.union(thrown.faces)):
                    return True
    return False


def _one(request: Request, outcomes: Sequence[Outcome], rolled: str, show: _ShowPool) -> str:
    outcome, label = outcomes[0], request.labels[0]
    expression = outcome.expression
    if label:
        label = f" · {escape(label)}"
    dice = _working(expression.node, iter(outcome.terms), show)
    if expression.hidden is None:
        return f"### {_verdict(outcome, request)}{label}\n{rolled} → {dice}"
    shown = dice if expression.hidden is Hidden.TOTAL else _verdict(outcome, request)
    return f"### {shown}{label}\n{rolled}"


def _several(request: Request, outcomes: Sequence[Outcome], rolled: str, show: _ShowPool) -> str:
    overall, captions = _captions(request)
    lines = []
    for caption, repeats in zip(captions, _by_expression(request, outcomes), strict=True):
        for outcome in repeats:
            hidden = outcome.expression.hidden
            parts = [] if hidden is Hidden.DICE else [_working(outcome.expression.node, iter(outcome.terms), show)]
            if hidden is not Hidden.TOTAL:
                parts.append(_verdict(outcome, request))
            lines.append(f"- {' = '.join(parts)}{caption}")
    totals = [f"**{outcome.total}**" for outcome in outcomes if outcome.expression.hidden is not Hidden.TOTAL]
    heading = ", ".join(totals) or counted(len(outcomes), "roll")
    return "\n".join([f"### {heading}{overall}", rolled, *lines])


def _totals_alone(request: Request, outcomes: Sequence[Outcome], rolled: str) -> str:
    if len(outcomes) == 1:
        return f"### {_verdict(outcomes[0], request)}{_captions(request)[0]}\n{rolled}"
    overall, captions = _captions(request)
    lines = [
        " · ".join(_verdict(outcome, request) for outcome in repeats) + caption
        for caption, repeats in zip(captions, _by_expression(request, outcomes), strict=True)
    ]
    return "\n".join([*lines, rolled + overall])


def _captions(request: Request) -> tuple[str, list[str]]:
    """The label for the whole, and one for each expression. A single label at the very end is for the whole."""
    captions = [f" · {escape(label)}" if label else "" for label in request.labels]
    *earlier, last = captions
    if any(earlier) and len(set(captions)) > 1:
        return "", captions
    return last, [""] * len(captions)


def _by_expression(request: Request, outcomes: Sequence[Outcome]) -> list[list[Outcome]]:
    remaining = iter(outcomes)
    return [list(islice(remaining, expression.repeats)) for expression in request.expressions]


def _verdict(outcome: Outcome, request: Request) -> str:
    test, text = outcome.expression.test, f"**{outcome.total}**"
    if request.names:
        games = [thrown.pool.game.verdict(thrown.faces) for thrown in outcome.thrown if thrown.pool.game]
        if games:
            text = f"**{', '.join(games)}**: {text}"
    if test is None:
        return text
    if outcome.tied:
        return f"**Tie**: {text}"
    margin = abs(outcome.total - test.target)
    by = f"by {margin}" if margin or outcome.success else "on a tie (by 0)"
    return f"**{'Success' if outcome.success else 'Failure'}** {by}: {text}"


def _working(node: Node, terms: Iterator[Thrown | Chosen], show: _ShowPool) -> str:
    """The expression with each pool replaced by its dice. This takes `terms` in the order that rolling made them."""
    if type(node) is Chain:
        text = _working(node.first, terms, show)
        for symbol, operand in node.rest:
            text += _SYMBOLS[symbol] + (operand.spelling if type(operand) is Number else _working(operand, terms, show))
        return text
    if type(node) is Pool:
        count = "" if isinstance(node.count, int) else f"{_working(node.count, terms, show)} dice: "
        thrown = next(terms)
        assert isinstance(thrown, Thrown)
        return count + show(thrown)
    if type(node) is Number:
        return node.spelling
    if type(node) is Call:
        inner = _working(node.inner, terms, show)
        return f"−{inner}" if node.function == "-" else f"{node.function}({inner})"
    if type(node) is Group:
        members = [_working(member, terms, show) for member in node.members]
        chosen = next(terms)
        assert isinstance(chosen, Chosen)
        pairs = zip(members, chosen.kept, strict=True)
        return f"{node.function}({', '.join(text if kept else _struck(text) for text, kept in pairs)})"
    if type(node) is Heap:
        return f"({' + '.join(_working(pool, terms, show) for pool in node.pools)})"
    return f"{_working(node.inner, terms, show)} {escape(node.note)}"


def _struck(text: str) -> str:
    # Strikethrough does not nest.
    return f"~~{text.replace('~~', '')}~~"


def _every_die(thrown: Thrown) -> str:
    pool, dice = thrown.pool, thrown.dice
    plain_pool = not (pool.fate or pool.order or thrown.tally or pool.critical is not None)
    if dice is None:
        if plain_pool:
            faces = thrown.faces
            return f"[{faces[0]}]" if len(faces) == 1 else str(faces)
        dice = list(map(Die, thrown.faces))
    if pool.order:
        dice = sorted(dice, key=lambda die: die.value, reverse=pool.order is Order.FALLING)
    shown = []
    for die in dice:
        # Most dice are only their number, and a call for each would be a good part of a roll's time.
        if plain_pool and die.kept and not (die.exploded or die.faces or die.implosions):
            shown.append(f"{die.value}")
        else:
            shown.append(_die(thrown, die))
    return f"[{', '.join(shown)}]"


def _die(thrown: Thrown, die: Die) -> str:
    pool, text = thrown.pool, str(die.value)
    if die.faces:
        text = f"{'+'.join(map(str, die.faces))}→{text}"
    elif pool.fate:
        text = _FATE.get(die.value, text)
    if die.exploded:
        text += "!"
    if not die.kept:
        text = f"~~{text}~~"
    elif thrown.tally and (score := thrown.tally.score(die.value)):
        text = {2: f"**{text}**×2", 1: f"**{text}**", -1: f"{text}✗"}[score]
    if pool.critical is not None and die.kept and die.value >= pool.critical:
        text += "★"
    for face in die.implosions:
        text += f", −{face}"
    return text


def _summary(thrown: Thrown) -> str:
    dice = list(map(Die, thrown.faces)) if thrown.dice is None else thrown.dice
    kept = Counter(die.value for die in dice if die.kept)
    if 0 < len(kept) <= 12:
        parts = [", ".join(f"{count} of {value}" for value, count in sorted(kept.items(), reverse=True))]
    else:
        parts = [f"{counted(kept.total(), 'die', 'dice')} making {thrown.value}"]
    if dropped := len(dice) - kept.total():
        parts.append(f"{dropped} dropped")
    if taken_off := sum(face for die in dice for face in die.implosions):
        parts.append(f"{taken_off} taken off by imploding")
    return f"[{'; '.join(parts)}]"
