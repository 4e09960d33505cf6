"""A roll as a Discord message."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from bot.core.notation.rolling import Chosen, Die, Outcome, Thrown
from bot.core.notation.spelling import spell_request
from bot.core.notation.syntax import Annotated, Call, Chain, Group, Node, Number, Pool, Request
from bot.core.text import code, counted, escape

_MESSAGE = 1_900
_SYMBOLS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ ", "//": " // ", "%": " % "}
_FATE = {-1: "−", 0: "0", 1: "+"}
_SUMMARISED = "\n-# Too many dice to list one by one, so they are summarised."
_LEFT_OUT = "\n-# Too many dice to list, so they are summarised by their totals."

_ShowPool = Callable[[Pool, Thrown], str]


def describe(request: Request, outcomes: Sequence[Outcome], who: str = "") -> str:
    """The fullest telling that fits a message: every die, else a summary of each pool, else the totals alone."""
    label = f" · {escape(request.label)}" if request.label else ""
    rolled = (f"{escape(who)} rolled " if who else "") + code(spell_request(request))
    readings = "\n-# ".join(("", *request.readings))
    tell = _one if len(outcomes) == 1 else _several
    for show, footnote in ((_every_die, ""), (_summary, _SUMMARISED)):
        if len(text := tell(outcomes, rolled, label, show) + readings + footnote) <= _MESSAGE:
            return text
    return tell(outcomes, rolled, label, None) + readings + _LEFT_OUT


def _one(outcomes: Sequence[Outcome], rolled: str, label: str, show: _ShowPool | None) -> str:
    (outcome,) = outcomes
    working = f" → {_working(outcome.expression.node, iter(outcome.terms), show)}" if show else ""
    return f"### {_verdict(outcome)}{label}\n{rolled}{working}"


def _several(outcomes: Sequence[Outcome], rolled: str, label: str, show: _ShowPool | None) -> str:
    if not show:
        return f"{' · '.join(map(_verdict, outcomes))}\n{rolled}{label}"
    totals = ", ".join(f"**{outcome.total}**" for outcome in outcomes)
    each = (f"- {_working(o.expression.node, iter(o.terms), show)} = {_verdict(o)}" for o in outcomes)
    return "\n".join([f"### {totals}{label}", rolled, *each])


def _verdict(outcome: Outcome) -> str:
    test = outcome.expression.test
    if test is None:
        return f"**{outcome.total}**"
    margin = abs(outcome.total - test.target)
    by = f"by {margin}" if margin or outcome.success else "on a tie (by 0)"
    return f"**{'Success' if outcome.success else 'Failure'}** {by}: **{outcome.total}**"


def _working(node: Node, terms: Iterator[Thrown | Chosen], show: _ShowPool) -> str:
    """The expression with each pool replaced by its dice. This takes `terms` in the order that rolling made them."""
    match node:
        case Pool():
            count = "" if isinstance(node.count, int) else f"{_working(node.count, terms, show)} dice: "
            thrown = next(terms)
            assert isinstance(thrown, Thrown)
            return count + show(node, thrown)
        case Number():
            return node.spelling
        case Chain():
            text = _working(node.first, terms, show)
            for symbol, operand in node.rest:
                text += _SYMBOLS[symbol] + _working(operand, terms, show)
            return text
        case Call(function="-"):
            return f"−{_working(node.inner, terms, show)}"
        case Call():
            return f"{node.function}({_working(node.inner, terms, show)})"
        case Group():
            members = [_working(member, terms, show) for member in node.members]
            chosen = next(terms)
            assert isinstance(chosen, Chosen)
            pairs = zip(members, chosen.kept, strict=True)
            return f"({', '.join(text if kept else _struck(text) for text, kept in pairs)})"
        case Annotated():
            return f"{_working(node.inner, terms, show)} {escape(node.note)}"


def _struck(text: str) -> str:
    # Strikethrough does not nest.
    return f"~~{text.replace('~~', '')}~~"


def _every_die(pool: Pool, thrown: Thrown) -> str:
    if pool.fate or pool.modifiers or pool.tally:
        return f"[{', '.join([_die(pool, Die(die) if isinstance(die, int) else die) for die in thrown.dice])}]"
    return str(thrown.dice)


def _die(pool: Pool, die: Die) -> str:
    text = _FATE.get(die.value, str(die.value)) if pool.fate and not die.faces else str(die.value)
    if die.faces:
        text = f"{'+'.join(map(str, die.faces))}→{text}"
    if die.exploded:
        text += "!"
    if not die.kept:
        return f"~~{text}~~"
    if pool.tally and (score := pool.tally.score(die.value)):
        return f"**{text}**" if score > 0 else f"{text}✗"
    return text


def _summary(pool: Pool, thrown: Thrown) -> str:
    kept = Counter(
        die if isinstance(die, int) else die.value for die in thrown.dice if isinstance(die, int) or die.kept
    )
    dropped = len(thrown.dice) - kept.total()
    if 0 < len(kept) <= 12:
        text = ", ".join(f"{count} of {value}" for value, count in sorted(kept.items(), reverse=True))
    else:
        text = f"{counted(kept.total(), 'die', 'dice')} making {thrown.value}"
    return f"[{text}; {dropped} dropped]" if dropped else f"[{text}]"
