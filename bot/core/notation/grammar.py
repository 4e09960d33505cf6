"""Recursive descent over one expression."""

import re
from collections.abc import Callable
from fractions import Fraction

from bot.core.errors import NotationError, UserError
from bot.core.notation.arithmetic import dice_count
from bot.core.notation.modifiers import MODIFIER, Notes, Written, attach, give_advantage
from bot.core.notation.rolling import constant
from bot.core.notation.spelling import spell
from bot.core.notation.syntax import (
    MAX_DEPTH,
    MAX_DIGITS,
    MAX_SIDES,
    Annotated,
    Call,
    Chain,
    Expression,
    Group,
    Node,
    Number,
    Pool,
    Test,
)
from bot.core.text import tidy

_REPEAT = re.compile(r" *([0-9]+)(?:#| *x| +(?=[0-9]*d[0-9%f]|[0-9]+d))")
_OPERATOR = re.compile(r" *(?:([+-])|(//|[*/%]))")
_PLAIN_TERM = re.compile(r" *([0-9]{1,9})(?:d([1-9][0-9]{0,5})(?![0-9])|(?= *(?:[-+*/),]|$)))")
_ATOM = re.compile(r"([ +-]*)(?:([0-9]*\.[0-9]+|[0-9]+)|(floor|ceil|round|abs)? *([({])|(?=d[0-9%f(]))")
_DIE = re.compile(r"d(?:([0-9]+)|([%f])|(\()|(?![a-z])|(?=[kdre]))")
_SUFFIX = re.compile(r"( *)(?:\[([^\[\]]*)\]|(?=[a-z!<>]))")
_TEST = re.compile(r" *(?:([<>!=]=|[<>=])|(?:vs\.? *dc|vs\.?|dc)(?= *[-+(0-9]))")
_COMMA = re.compile(r" *,")
_SPACES = re.compile(r" *")
_CLOSERS = {"(": ")", "{": "}"}


class StuckError(NotationError):
    """The text stops being notation here. That is no fault if a label starts here."""


class Grammar:
    """Reads one expression from `text`, which is `typed` in plain lower-case spelling, letter for letter."""

    def __init__(self, typed: str, text: str, start: int) -> None:
        self.typed = typed
        self.text = text
        self.at = start
        self._depth = 0
        self._pools: list[Pool] = []
        self._written: list[tuple[Pool | Group | None, Written]] = []
        self._repeat = self._take(_REPEAT)
        self._node = self._sum()
        self._test = self._read_test()

    def finish(self, note: Notes) -> Expression:
        """Give the modifiers their meaning. This waits until the words are known to be notation and not a label."""
        for term, written in self._written:
            try:
                if written.name in ("adv", "dis"):
                    give_advantage(self._pools, written)
                else:
                    attach(term or self._only_pool(written), written, note)
                if term is None and written.name[0] == "m":
                    bound = f"(…,{written.number})k{'h' if written.name[1] == 'i' else 'l'}1"
                    note("clamp", f"`{written}` is for each die. For the total, write `{bound}`.")
            except UserError as error:
                raise self._error(str(error), written.at) from None
        spelling = spell(self._node)
        if self._test:
            self._note_pool_test(self._test, note)
            spelling += f" {self._test.comparison} {self._test.target}"
        return Expression(self._node, self._test, self._repeats(spelling, note), spelling)

    def _repeats(self, spelling: str, note: Notes) -> int:
        if self._repeat is None:
            return 1
        repeats = int(self._repeat[1])
        if repeats == 0:
            raise self._error("A roll cannot be repeated 0 times.", self._repeat.start(1))
        if not self._pools:
            raise self._error("There are no dice to repeat. To multiply, use *.", self._repeat.end(1))
        if self._repeat[0].endswith(" ") and self.text[self._repeat.end()] == "d":
            note("repeat", f"That is {repeats} separate rolls. To add them up, leave out the space after {repeats}.")
        return repeats

    def _only_pool(self, written: Written) -> Pool:
        if len(self._pools) != 1:
            raise UserError(f"It is not clear which dice {written} is for. Write it right after them.")
        return self._pools[0]

    def _note_pool_test(self, test: Test, note: Notes) -> None:
        pool = self._node
        counts = {">=": f"t{test.target}", "<=": f"tl{test.target}", "!=": ""}
        count = counts.get(test.comparison, f"cs{test.comparison}{test.target}")
        if count and isinstance(pool, Pool) and pool.count != 1 and pool.tally is None:
            kept_one = any(written.name[0] in "ka" or written.name == "dis" for _, written in self._written)
            if not kept_one and pool.lowest <= test.target <= pool.highest:
                note("test", f"`{test.comparison}{test.target}` tests the total. To count dice, write `{count}`.")

    def _read_test(self) -> Test | None:
        match = self._take(_TEST)
        if match is None:
            return None
        target = self._whole_number(self._sum, "A test needs a whole number to compare with, as in >= 8.")
        return Test({None: ">=", "==": "="}.get(match[1], match[1]), target)

    def _sum(self) -> Node:
        first, sign = self._product()
        rest = []
        while sign:
            operand, following = self._product()
            rest.append((sign, operand))
            sign = following
        return Chain(first, tuple(rest)) if rest else first

    def _product(self) -> tuple[Node, str | None]:
        """Also takes the + or - that ends it, if one does."""
        first = self._plain_term() or self._term()
        rest = []
        while (operator := self._take(_OPERATOR)) and operator[2]:
            rest.append((operator[2], self._plain_term() or self._term()))
        return Chain(first, tuple(rest)) if rest else first, operator[1] if operator else None

    def _plain_term(self) -> Node | None:
        """A short cut for the commonest terms, such as a bare `3`, `2d6` and `4d6kh3`."""
        if (match := _PLAIN_TERM.match(self.text, self.at)) is None:
            return None
        self.at = match.end()
        digits, sides = match.groups()
        if sides is None:
            return Number(int(digits), digits)
        pool = Pool(dice_count(int(digits)), int(sides))
        self._pools.append(pool)
        return self._suffixes(pool, pool)

    def _term(self) -> Node:
        match = self._take(_ATOM)
        if match is None:
            self._take(_SPACES)
            raise StuckError("Expected dice or a number here, such as 2d6 or 3.", self.typed, self.at)
        signs, digits, function, bracket = match.groups()
        pools = len(self._pools)
        node: Node | None = None
        if digits:
            node = self._number(digits, match.start(2))
        elif bracket:
            node = self._bracketed(function or "", bracket)
        # After a group, a `d` drops members.
        if not isinstance(node, Group) and (die := self._take(_DIE)):
            node = self._pool(node, die, rolled=len(self._pools) > pools)
        assert node is not None, "an atom without a number or a bracket is followed by a die"
        node = self._suffixes(node, node if isinstance(node, Pool | Group) else None)
        return Call("-", node) if signs.count("-") % 2 else node

    def _number(self, digits: str, at: int) -> Number:
        if len(digits.replace(".", "")) > MAX_DIGITS:
            raise self._error(f"A number can have at most {MAX_DIGITS} digits.", at)
        return Number(Fraction(digits) if "." in digits else int(digits), digits)

    def _bracketed(self, function: str, bracket: str) -> Node:
        opened = self.at - 1
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise self._error(f"Brackets can go at most {MAX_DEPTH} deep.", opened)
        members = [self._sum()]
        while not function and self._take(_COMMA):
            members.append(self._sum())
        self._take(_SPACES)
        if not self.text.startswith(_CLOSERS[bracket], self.at):
            raise StuckError(f"Expected {_CLOSERS[bracket]} here, to close the bracket.", self.typed, self.at)
        self.at += 1
        self._depth -= 1
        return Group(tuple(members)) if len(members) > 1 else Call(function, members[0])

    def _pool(self, count: Node | None, die: re.Match[str], *, rolled: bool) -> Pool:
        digits, letter, bracket = die.groups()
        if bracket:
            sides = self._whole_number(lambda: self._bracketed("", "("), "A die needs a fixed, whole number of sides.")
        else:
            sides = int(digits) if digits else {"%": 100, "f": 3, None: 6}[letter]
        if not 1 <= sides <= MAX_SIDES:
            raise self._error(f"A die can have from 1 to {MAX_SIDES:,} sides.", die.start())
        pool = Pool(1 if count is None else count if rolled else dice_count(constant(count)), sides, letter == "f")
        self._pools.append(pool)
        return pool

    def _whole_number(self, read: Callable[[], Node], reason: str) -> int:
        start, pools = self.at, len(self._pools)
        node = read()
        if len(self._pools) > pools or (value := constant(node)).denominator != 1:
            raise self._error(reason, start)
        if abs(value) >= 10**MAX_DIGITS:
            raise self._error(f"A number can have at most {MAX_DIGITS} digits.", start)
        return int(value)

    def _suffixes(self, node: Node, term: Pool | Group | None) -> Node:
        """Read modifiers and [annotations]. A modifier that follows no dice is for the expression's only dice."""
        while suffix := _SUFFIX.match(self.text, self.at):
            if suffix[2] is not None:
                node = Annotated(node, tidy(self.typed[suffix.start(2) : suffix.end(2)]))
                self.at = suffix.end()
                continue
            start = suffix.end()
            if self.text.startswith("!=", start) and not suffix[1] and isinstance(term, Pool):
                raise self._error(
                    "!= can mean two things here. To test the total, put a space before it. "
                    "To explode on a face, write it like !6.",
                    start,
                )
            if self.text[start] == "!" and (suffix[1] or term is None or self.text.startswith("!=", start)):
                break
            match = MODIFIER.match(self.text, start)
            if match is None:
                break
            self._written.append((term, Written.of(match, spaced=bool(suffix[1]))))
            self.at = match.end()
        return node

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.at)
        if match:
            self.at = match.end()
        return match

    def _error(self, reason: str, at: int) -> NotationError:
        return NotationError(reason, self.typed, at)
