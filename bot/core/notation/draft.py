"""An expression as it was read. Its parts are given their meaning only once they are known not to be a label."""

from operator import attrgetter

from msgspec import Struct

from bot.core.errors import UserError
from bot.core.notation import counting, readings
from bot.core.notation.modifiers import SELECTIONS, attach, give_advantage, give_extra_dice
from bot.core.notation.source import Named, Source
from bot.core.notation.spelling import spell
from bot.core.notation.syntax import (
    MAX_DIGITS,
    Call,
    Chain,
    Expression,
    Heap,
    Hidden,
    Implode,
    Modifiable,
    Node,
    Pool,
    Reading,
    Test,
    added,
    addends,
    pools_in,
)
from bot.core.notation.written import Stage, Written
from bot.core.text import listed

_STAGE = attrgetter("written.stage")
_TOO_LARGE = 10**MAX_DIGITS


class Placed(Struct, frozen=True):
    """A modifier, and where it was written."""

    written: Written
    follows: Node
    touches: Modifiable | None
    """None where it follows a number or plain brackets."""


class Draft:
    node: Node
    test: Test | None = None
    test_in_words = False
    """Whether the test was written with `vs` or `dc`, which no bot takes for a count."""
    _bonus = 0
    """What was added between the dice and their count. Only a roll of one pool can have it."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.pools: list[Pool] = []
        self.heaps: list[tuple[Heap, int]] = []
        """Each with the place of its closing brace."""
        self.placed: list[Placed] = []
        self.labels: list[str] = []
        self.readings: list[Reading] = []
        self.borrowed: list[tuple[Named, Node]] = []
        """The saved rolls and short cuts that it uses, each with the term that stands for it."""

    def borrow(self, named: Named, at: int, *, leading: bool) -> Node:
        """A named roll's dice as one term of this roll."""
        expression, *others = named.request.expressions
        if others:
            raise self._source.error(f"{named.name} is several rolls, so nothing can be added to it.", at)
        if expression.repeats > 1 and not leading:
            raise self._source.error(f"{named.name} is a repeated roll, so it must come first.", at)
        node = expression.node
        term = Call("", node) if isinstance(node, Chain | Call) else node
        self.pools += pools_in(term)
        self.readings += named.request.readings
        self.borrowed.append((named, term))
        return term

    def finish(self, repeats: int = 1, hidden: Hidden | None = None) -> Expression:
        if self.placed:
            self._apply_modifiers()
        if self.heaps:
            self._check_heaps()
        if self.test and not self.test_in_words:
            self.readings += readings.of_test(self.node, self.test)
        if self.borrowed:
            self._drop_needless_brackets()
            self.test = self.test or self._borrowed_test()
            if isinstance(self.node, Chain) and any(pool.game for pool in self.pools):
                self.readings.append(readings.VERDICT_BY_DICE)
            for named, _ in self.borrowed:
                (expression,) = named.request.expressions
                repeats *= expression.repeats
                hidden = hidden or expression.hidden
        spelling, test = spell(self.node), self.test
        if test:
            spelling += f" {test.comparison} {test.target}"
            can_tie = test.comparison in (">=", "<=") and any(pool.fate for pool in self.pools)
            test = Test(test.comparison, test.target, can_tie)
        return Expression(self.node, test, repeats, spelling, hidden)

    def _apply_modifiers(self) -> None:
        if len(self.placed) > 1:
            self.placed.sort(key=_STAGE)
        for placed in self.placed:
            try:
                self._apply(placed)
            except UserError as error:
                why = f" The {self._bonus:+} before the count goes on each die." if self._bonus else ""
                raise self._source.error(f"{error}{why}", placed.written.at) from None

    def _apply(self, placed: Placed) -> None:
        written = placed.written
        if written.number is not None and abs(written.number) >= _TOO_LARGE:
            raise UserError(f"A number can have at most {MAX_DIGITS} digits.")
        if written.name in ("adv", "dis") and written.number is None:
            if len([other for other in self.placed if other.written.name in ("adv", "dis")]) > 1:
                raise UserError("Write adv or dis only once. For two extra dice, write adv2 or dis2.")
            give_advantage(self.pools, written)
            return
        term = self._term_of(placed)
        if type(term) is Pool and term.game:
            raise UserError(f"{term.game.spelling} has verdicts of its own, so it takes no modifiers.")
        if written.stage is Stage.AS_WRITTEN:
            attach(term, written)
            if len(term.modifiers) > 1:
                self.readings += readings.of_last_modifier(term)
            if placed.touches is None and written.name in ("mi", "min", "ma", "max"):
                self.readings.append(readings.of_loose_clamp(written))
        elif written.stage is Stage.EXTRA_DICE:
            self._give_extra_dice(term, written)
        else:
            self._count(term, placed)
        self.readings += readings.of_modifier(term, written)
        if written.spaced and self._could_be_for_all_the_dice(term, written):
            self.readings.append(readings.of_last_pool_only(written))

    def _could_be_for_all_the_dice(self, term: Modifiable, written: Written) -> bool:
        """As in `2d8+2d6 k2`, where a keep, a drop or a count stands apart from the last of several plain pools."""
        if written.name not in SELECTIONS and written.stage is not Stage.TARGET:
            return False
        if not self.pools or term is not self.pools[-1]:
            return False
        return any(not pool.modifiers and not pool.tally for pool in self.pools[:-1])

    def _give_extra_dice(self, term: Modifiable, written: Written) -> None:
        """All of a term's `adv2` and `dis1` are applied together, when the first is reached."""
        extra = [placed for placed in self.placed if placed.written.stage is Stage.EXTRA_DICE]
        together = [placed.written for placed in extra if self._term_of(placed) is term]
        if written is together[0]:
            give_extra_dice(term, together)

    def _count(self, term: Modifiable, placed: Placed) -> None:
        written = placed.written
        follows_arithmetic = written.stage is Stage.TARGET and placed.touches is None and term.tally is None
        if follows_arithmetic:
            self.node, self._bonus = counting.take_bonus(self.node, placed.follows, written)
        counting.count(term, written, self._bonus)
        if follows_arithmetic and self._bonus and term.tally:
            self.readings.append(readings.of_bonus(self._bonus, written, term.tally))

    def _term_of(self, placed: Placed) -> Modifiable:
        """A modifier that touches no dice is for the only dice there are."""
        if placed.touches:
            return placed.touches
        if len(self.pools) != 1:
            raise UserError(f"It is not clear which dice {placed.written} is for. Write it right after them.")
        return self.pools[0]

    def _check_heaps(self) -> None:
        for heap, at in self.heaps:
            for pool in heap.pools:
                if pool.tally or pool.game or any(isinstance(modifier, Implode) for modifier in pool.modifiers):
                    reason = "Dice that are counted or imploded cannot be thrown together. Separate them with commas."
                    raise self._source.error(reason, at)

    def _drop_needless_brackets(self) -> None:
        """`sword+2` is spelled `1d8+3+2`, though `sword*2` stays `(1d8+3)*2`."""
        terms = []
        for sign, term in addends(self.node):
            if sign == "+" and isinstance(term, Call) and any(term is borrowed for _, borrowed in self.borrowed):
                terms += addends(term.inner)
            else:
                terms.append((sign, term))
        self.node = added(terms)

    def _borrowed_test(self) -> Test | None:
        tests = {named.name: test for named, _ in self.borrowed if (test := named.request.expressions[0].test)}
        if len({(test.comparison, test.target) for test in tests.values()}) > 1:
            raise UserError(f"{listed(tests)} have different tests. Add the one that you mean, as in vs 15.")
        return next(iter(tests.values()), None)
