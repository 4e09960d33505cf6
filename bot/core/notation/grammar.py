"""Recursive descent over one expression."""

import re
from collections.abc import Callable
from fractions import Fraction

from bot.core.errors import NotationError, UserError
from bot.core.notation import readings, shortcuts
from bot.core.notation.arithmetic import dice_count
from bot.core.notation.draft import Draft, Placed
from bot.core.notation.labels import EMPHASIS
from bot.core.notation.rolling import constant
from bot.core.notation.source import DIE_LETTER, Named, Source, StuckError, source_of
from bot.core.notation.syntax import (
    MAX_DEPTH,
    MAX_DIGITS,
    MAX_SIDES,
    Annotated,
    Call,
    Chain,
    Game,
    Group,
    Heap,
    Modifiable,
    Node,
    Number,
    Pool,
    Rank,
    Request,
    Test,
    addends,
)
from bot.core.notation.written import MODIFIER, written_as

_PLAIN_ADDEND = re.compile(r" *(?:([0-9]{1,3})d([1-9][0-9]{0,5})|([0-9]{1,9}))(?: *([+-])|(?= *[),;])|$)")
_PLAIN_TERM = re.compile(r" *(?:([0-9]{1,3})d([1-9][0-9]{0,5})(?=[!kerdt*/])|([0-9]{1,9})(?=[-+*/)]|$))")
_OPERATOR = re.compile(r" *(?:([+-])|(\*(?!\*)|//|/(?!\*)|%)|(\^|\*\*))")
_SIGNS = re.compile(r"[ +-]*")
_ATOM = re.compile(
    rf"([0-9]*\.[0-9]+|[0-9]+)|(?:(floor|ceil|round|abs|min|max) *)?([({{])|(?=d[f(]|{DIE_LETTER}[0-9%])"
)
_DIE = re.compile(rf"{DIE_LETTER}([0-9]+|%)|d(?:(f)|(\()|(?![a-z])|(?=[kdre]))")
_SUFFIX = re.compile(r"( *)(?:\[([^\[\]]*)\]|/\*(.*?)\*/|(?=[a-z!<>=]))")
_LETTERS = re.compile(r"([a-z]+)([0-9<>=]?)")
_COMPARISON = re.compile(r" *([<>!=]=|[<>=])")
_TEST = re.compile(rf"{_COMPARISON.pattern}| *(?:vs\.? *dc|vs\.?|dc)(?= *[-+(0-9])")
_COMMA = re.compile(r" *,")
_CLOSERS = {"(": ")", "{": "}"}


class Grammar:
    """Reads one expression into `draft`, and stops at `at`, the first thing that is not part of it."""

    __slots__ = ("_depth", "_source", "_start", "_text", "at", "draft")

    def __init__(self, source: Source, start: int) -> None:
        self._source = source
        self._text = source.text
        self._start = self.at = start
        self._depth = 0
        self.draft = draft = Draft(source)
        draft.node = self._sum()
        if self.at < len(self._text):
            self._read_test()

    def _read_test(self) -> None:
        after_braces = self._text[: self.at].rstrip().endswith("}")
        if match := self._take(_TEST):
            reason = "A test needs a whole number, as in >= 8. To compare two rolls, write it like (1d20 > 1d20)."
            self.draft.test = Test(_plain_comparison(match[1] or ">="), self._whole_number(self._sum, reason))
            self.draft.test_in_words = not match[1]
            if after_braces and match[1]:
                self.draft.readings.append(readings.TESTED_BRACES)

    def _sum(self) -> Node:
        first, sign = self._product()
        if not sign:
            return first
        rest = []
        while sign:
            operand, following = self._product()
            if type(operand) is Chain and operand.rest[0][0] != "^":
                self.draft.readings.append(readings.LEFT_TO_RIGHT)
            rest.append((sign, operand))
            sign = following
        return Chain(first, tuple(rest))

    def _product(self) -> tuple[Node, str | None]:
        """Also takes the + or - that ends it, if one does."""
        # Most are a bare `3` or `2d6`, which one match reads whole.
        if plain := _PLAIN_ADDEND.match(self._text, self.at):
            self.at = plain.end()
            count, sides, digits, sign = plain.groups()
            return Number(int(digits), digits) if digits else self._new_pool(int(count), int(sides)), sign
        first, operator = self._power()
        rest = []
        while operator and operator[2]:
            operand, following = self._power()
            rest.append((operator[2], operand))
            operator = following
        return Chain(first, tuple(rest)) if rest else first, operator[1] if operator else None

    def _power(self) -> tuple[Node, re.Match[str] | None]:
        """A signed term and its exponent, and the operator that follows them. `-2^2` is −4."""
        node, negative = self._plain_term(), False
        if node is None:
            negative = self._signs()
            node = self._term()
        operator = self._operator()
        if operator and operator[3]:
            self._descend("Powers", operator.start(3))
            exponent, operator = self._power()
            self._depth -= 1
            node = Chain(node, (("^", exponent),))
        return Call("-", node) if negative else node, operator

    def _operator(self) -> re.Match[str] | None:
        """The next operator, unless it is really the start of a label such as `// fire` or `**fire**`."""
        operator = _OPERATOR.match(self._text, self.at)
        if operator is None:
            return None
        if not operator[1]:
            if EMPHASIS.match(self._text, operator.start(operator.lastindex or 0)):
                return None
            if operator[2] == "//" and not _ATOM.match(self._text, self._end_of(_SIGNS, operator.end())):
                return None
        self.at = operator.end()
        return operator

    def _plain_term(self) -> Node | None:
        """A quick way through the commonest terms that `_product` leaves, such as `4d6kh3` and the 2 of `*2`."""
        plain = _PLAIN_TERM.match(self._text, self.at)
        if plain is None:
            return None
        self.at = plain.end()
        count, sides, digits = plain.groups()
        if digits:
            number = Number(int(digits), digits)
            return self._suffixes(number, None) if self._text.startswith("/*", self.at) else number
        pool = self._new_pool(int(count), int(sides))
        return self._suffixes(pool, pool)

    def _signs(self) -> bool:
        """Take any signs, and say whether they come to a minus."""
        start, self.at = self.at, self._end_of(_SIGNS, self.at)
        if self.at == start:
            return False
        if self._text[start - 1 : start + 1] in ("++", "--") and any(pool.count != 1 for pool in self.draft.pools):
            self.draft.readings.append(readings.DOUBLED_SIGN)
        return self._text.count("-", start, self.at) % 2 == 1

    def _term(self) -> Node:
        if named := self._named():
            return self._suffixes(named, named if isinstance(named, Pool) else None)
        atom = self._take(_ATOM)
        if atom is None:
            raise StuckError(self.at, wants_term=True)
        digits, function, bracket = atom.groups()
        pools = len(self.draft.pools)
        node: Node | None = None
        if digits:
            node = self._number(digits, atom.start())
        elif bracket:
            node = self._bracketed(function or "", bracket)
            # After these a `d` drops, where after other brackets it is a die.
            if type(node) is Group and not function:
                return self._suffixes(node, node)
            if type(node) is Call and bracket == "{" and not function:
                return self._braced(node, several_pools=len(self.draft.pools) > pools + 1)
        if die := self._take(_DIE):
            pool = self._pool(node, die, rolled=len(self.draft.pools) > pools)
            return self._suffixes(pool, pool)
        assert node is not None, "an atom without a number or a bracket is followed by a die"
        return self._suffixes(node, None)

    def _named(self) -> Node | None:
        """A saved roll, or else a game's short cut, or else a number from a sheet."""
        start, saved = self.at, self._source.saved
        named = saved.find(self._source, start) if saved else None
        if named is None and self._text[start : start + 1].isalnum():
            named = self._short_cut()
        if named:
            self.at = named.end
            return self.draft.borrow(named, start, leading=self._nothing_before(start))
        if saved and (number := saved.number(self._source, start)):
            node, self.at = number
            return node
        return None

    def _short_cut(self) -> Named | None:
        found = shortcuts.find(self._text, self.at)
        if found is None:
            return None
        row, match = found
        # In `1d20+5 - attack` the word was surely meant as a label.
        if row.typed.isalpha() and not self._nothing_before(self.at):
            return None
        try:
            expression = Grammar(source_of(row.dice.format_map(match.groupdict())), 0).draft.finish(row.repeats)
        except UserError as error:
            reason = error.reason if isinstance(error, NotationError) else str(error)
            raise self._source.error(f"{match[0]} cannot be rolled. {reason}", self.at) from None
        if row.verdicts and isinstance(expression.node, Pool):
            expression.node.game = Game(" ".join(match[0].split()), row.verdicts)
        return Named(match[0], Request((expression,), ("",)), match.end())

    def _nothing_before(self, at: int) -> bool:
        return not self._text[self._start : at].strip()

    def _number(self, digits: str, at: int) -> Number:
        if len(digits.replace(".", "")) > MAX_DIGITS:
            raise self._source.error(f"A number can have at most {MAX_DIGITS} digits.", at)
        return Number(Fraction(digits) if "." in digits else int(digits), digits)

    def _bracketed(self, function: str, bracket: str) -> Node:
        opened, closer = self.at - 1, _CLOSERS[bracket]
        self._descend("Brackets", opened)
        members = [self._member()]
        listed = False
        while self._take(_COMMA):
            listed = True
            if not self._text.startswith(closer, self._source.after_spaces(self.at)):
                members.append(self._member())
        end = self._source.after_spaces(self.at)
        if not self._text.startswith(closer, end):
            raise StuckError(end, wants_closer=closer)
        self.at = end + 1
        self._depth -= 1
        if function in ("min", "max"):
            if len(members) == 1:
                keep = "kh1" if function == "max" else "kl1"
                reason = f"{function} needs two values, as in {function}(1d6,3). For one of the dice, use {keep}."
                raise self._source.error(reason, opened)
            return Group(tuple(members), (Rank(True, function == "max", 1),), function=function)
        if function and listed:
            raise self._source.error(f"{function} takes one value.", opened)
        return Group(tuple(members)) if listed else Call(function, members[0])

    def _member(self) -> Node:
        """Inside brackets, a comparison is a number."""
        left = self._sum()
        comparison = self._take(_COMPARISON)
        if comparison is None:
            return left
        symbol, right = _plain_comparison(comparison[1]), self._sum()
        if isinstance(right, Number):
            self.draft.readings += readings.of_test(left, Test(symbol, int(right.value)))
        return Chain(left, ((symbol, right),))

    def _descend(self, what: str, at: int) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise self._source.error(f"{what} can go at most {MAX_DEPTH} deep.", at)

    def _braced(self, braces: Call, *, several_pools: bool) -> Node:
        """Modifiers after braces with no comma are for the dice inside, taken together."""
        if isinstance(braces.inner, Pool):
            return self._suffixes(braces, braces.inner)
        suffix = _SUFFIX.match(self._text, self.at)
        modifier = suffix and self._modifier(suffix.end(), spaced=bool(suffix[1]))
        if not several_pools or not modifier or modifier["word"] or modifier[0].startswith("!"):
            return self._suffixes(braces, None)
        terms = addends(braces.inner)
        pools = tuple(term for sign, term in terms if sign == "+" and isinstance(term, Pool))
        if len(pools) != len(terms):
            reason = "These braces throw dice together, so they can hold only dice joined by +. Put the rest outside."
            raise self._source.error(reason, self.at - 1)
        heap = Heap(pools)
        self.draft.heaps.append((heap, self.at - 1))
        return self._suffixes(heap, heap)

    def _pool(self, count: Node | None, die: re.Match[str], *, rolled: bool) -> Pool:
        size, fate, bracket = die.groups()
        if bracket:
            sides = self._whole_number(lambda: self._bracketed("", "("), "A die needs a fixed, whole number of sides.")
        elif size:
            sides = 100 if size == "%" else int(size)
        else:
            sides = 3 if fate else 6
        if not 1 <= sides <= MAX_SIDES:
            raise self._source.error(f"A die can have from 1 to {MAX_SIDES:,} sides.", die.start())
        if count is None:
            pool = self._new_pool(1, sides)
        else:
            pool = self._new_pool(count if rolled else dice_count(constant(count)), sides)
            if rolled and size:
                self.draft.readings += readings.of_rolled_count(count, sides)
        pool.fate = bool(fate)
        return pool

    def _new_pool(self, count: int | Node, sides: int) -> Pool:
        pool = Pool(count, sides)
        self.draft.pools.append(pool)
        if sides == 66:
            self.draft.readings.append(readings.D66)
        return pool

    def _whole_number(self, read: Callable[[], Node], reason: str) -> int:
        start, pools = self.at, len(self.draft.pools)
        node = read()
        if len(self.draft.pools) > pools or (value := constant(node)).denominator != 1:
            raise self._source.error(reason, start)
        if abs(value) >= 10**MAX_DIGITS:
            raise self._source.error(f"A number can have at most {MAX_DIGITS} digits.", start)
        return int(value)

    def _suffixes(self, node: Node, term: Modifiable | None) -> Node:
        """Read modifiers for `term`, [annotations] and /* labels */."""
        follows = term or node
        while suffix := _SUFFIX.match(self._text, self.at):
            spaces, annotation, label = suffix.groups()
            end, spaced = suffix.end(), bool(spaces)
            if annotation is not None:
                node = Annotated(node, self._source.words(*suffix.span(2)))
            elif label is not None:
                self.draft.labels.append(self._source.words(*suffix.span(3)))
            elif self._text[end] == "!" and (spaced or not self._explodes(term)):
                break
            elif modifier := self._modifier(end, spaced=spaced):
                self.draft.placed.append(Placed(written_as(modifier, spaced), follows, term))
                end = modifier.end()
            else:
                break
            self.at = end
        return node

    def _explodes(self, term: Modifiable | None) -> bool:
        """Whether the `!` that comes next is an explosion. It must touch dice to be one."""
        if term is None:
            return False
        if not self._text.startswith("!=", self.at):
            return True
        if isinstance(term, Pool):
            raise self._source.error(
                "!= can mean two things here. To test the total, put a space before it. "
                "To explode on a face, write it like !6.",
                self.at,
            )
        return False

    def _modifier(self, at: int, *, spaced: bool) -> re.Match[str] | None:
        """After a space, a word such as "rescue" or "sr6" is not read as a run of one-letter modifiers."""
        modifier = MODIFIER.match(self._text, at)
        if modifier and spaced and (word := _LETTERS.match(self._text, at)):
            runs_on = word.end(1) > modifier.end()
            if runs_on and (modifier["bare"] or not word[2]):
                return None
        return modifier

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self._text, self.at)
        if match:
            self.at = match.end()
        return match

    def _end_of(self, pattern: re.Pattern[str], at: int) -> int:
        match = pattern.match(self._text, at)
        return match.end() if match else at


def _plain_comparison(symbol: str) -> str:
    return "=" if symbol == "==" else symbol
