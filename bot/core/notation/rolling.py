"""Rolling a parsed expression. The result is data that keeps every face."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct

from bot.core.dice import Dice, fair_dice
from bot.core.notation.arithmetic import FUNCTIONS, OPERATORS, dice_count, final_total, too_few_faces, too_many_dice
from bot.core.notation.syntax import (
    MAX_DICE,
    Call,
    Chain,
    Clamp,
    Explode,
    Expression,
    Filter,
    Group,
    Heap,
    Implode,
    Middle,
    Modifier,
    Node,
    Number,
    Pool,
    Rank,
    Reroll,
    RerollRank,
    Selection,
    Tally,
    Unique,
    Value,
)

_KEPT, _VALUE = attrgetter("kept"), attrgetter("value")


class Die(Struct, gc=False):
    """A die that a modifier may have touched."""

    value: int
    kept: bool = True
    exploded: bool = False
    faces: tuple[int, ...] = ()
    """What was drawn, where that is not the value: the face before a clamp, or every face of a compounded die."""
    implosions: tuple[int, ...] = ()
    """The faces that it set off by imploding. They come off the total even if this die is dropped."""


class Thrown(Struct, gc=False):
    """The dice of one pool."""

    pool: Pool
    value: int
    faces: list[int]
    """As first drawn."""
    dice: list[Die] | None = None
    """What became of them, if anything was done to them."""
    tally: Tally | None = None
    """How they were counted: by the pool itself, or by a heap that it is part of."""


class Chosen(Struct):
    """Which members of a group counted."""

    kept: list[bool]


class Outcome(Struct, gc=False):
    """One roll of one expression. `terms` has an entry for each pool and group, in the order they were finished."""

    expression: Expression
    total: int
    terms: list[Thrown | Chosen]

    @property
    def success(self) -> bool | None:
        test = self.expression.test
        return None if test is None else test.passes(self.total)

    @property
    def tied(self) -> bool:
        test = self.expression.test
        return test is not None and test.ties(self.total)

    @property
    def thrown(self) -> list[Thrown]:
        return [term for term in self.terms if isinstance(term, Thrown)]


class Roller:
    """Rolls the expressions of one request, within one budget of dice."""

    __slots__ = ("_dice", "_left", "_terms")
    _terms: list[Thrown | Chosen]

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._left = MAX_DICE

    def outcome(self, expression: Expression) -> Outcome:
        self._terms = []
        return Outcome(expression, final_total(self._value(expression.node)), self._terms)

    def constant(self, node: Node) -> Value:
        self._terms = []
        return self._value(node)

    def _value(self, node: Node) -> Value:
        # Every roll comes through here, and comparing types is several times quicker than `match`.
        if type(node) is Chain:
            value = self._value(node.first)
            for symbol, operand in node.rest:
                value = OPERATORS[symbol](value, operand.value if type(operand) is Number else self._value(operand))
            return value
        if type(node) is Pool:
            count = node.count if isinstance(node.count, int) else dice_count(self._value(node.count))
            faces = self._draw(node, count)
            thrown = self._modified(node, faces) if node.modifiers or node.tally else Thrown(node, sum(faces), faces)
            self._terms.append(thrown)
            return thrown.value
        if type(node) is Number:
            return node.value
        if type(node) is Call:
            inner = self._value(node.inner)
            return FUNCTIONS[node.function](inner) if node.function else inner
        if type(node) is Group:
            return self._group(node)
        if type(node) is Heap:
            return self._heap(node)
        return self._value(node.inner)

    def _group(self, group: Group) -> Value:
        values = [self._value(member) for member in group.members]
        kept = survivors(group.modifiers, values)
        self._terms.append(Chosen([i in kept for i in range(len(values))]))
        return worth([values[i] for i in kept], group.tally)

    def _heap(self, heap: Heap) -> Value:
        parts = []
        for pool in heap.pools:
            self._value(pool)
            part = self._terms[-1]
            assert isinstance(part, Thrown)
            part.dice, part.tally = part.dice or list(map(Die, part.faces)), heap.tally
            parts.append(part)
        alive = [die for part in parts for die in part.dice or () if die.kept]
        _select(heap.modifiers, alive)
        for part in parts:
            part.value = sum(die.value for die in part.dice or () if die.kept)
        return worth([die.value for die in alive if die.kept], heap.tally)

    def _draw(self, pool: Pool, count: int) -> list[int]:
        self._left -= count
        if self._left < 0:
            raise too_many_dice()
        faces = self._dice(count, pool.sides) if count else []
        return [face - 2 for face in faces] if pool.fate else faces

    def _modified(self, pool: Pool, faces: list[int]) -> Thrown:
        dice = list(map(Die, faces))
        taken_off = 0
        for modifier in pool.modifiers:
            if type(modifier) is Implode:
                taken_off += self._implode(modifier, pool, dice)
            else:
                dice = self._apply(modifier, pool, dice)
        values = [die.value for die in dice if die.kept]
        total = pool.tally.total(values) if pool.tally else sum(values) - taken_off
        return Thrown(pool, total, faces, dice, pool.tally)

    def _apply(self, modifier: Modifier, pool: Pool, dice: list[Die]) -> list[Die]:
        if type(modifier) is Rank:
            ranked = sorted(filter(_KEPT, dice), key=_VALUE, reverse=modifier.highest)
            for die in ranked[modifier.count :] if modifier.keep else ranked[: modifier.count]:
                die.kept = False
            return dice
        if type(modifier) is Explode or type(modifier) is Reroll:
            return self._triggered(modifier, pool, dice)
        match modifier:
            case RerollRank():
                return self._reroll_ranked(modifier, pool, dice)
            case Unique():
                return self._unique(modifier, pool, dice)
            case Filter():
                for die in filter(_KEPT, dice):
                    die.kept = (die.value in modifier.faces) == modifier.keep
            case Middle():
                _select([modifier], list(filter(_KEPT, dice)))
            case Clamp():
                for die in filter(_KEPT, dice):
                    if die.value not in modifier.bounds:
                        die.faces = die.faces or (die.value,)
                        die.value = modifier.apply(die.value)
        return dice

    def _triggered(self, modifier: Reroll | Explode, pool: Pool, dice: list[Die]) -> list[Die]:
        triggers = modifier.faces.among(map(_VALUE, dice))
        if not triggers:
            return dice
        extended = []
        for die in dice:
            extended.append(die)
            if die.value in triggers and die.kept:
                extended += self._extras(modifier, pool, die)
        return extended

    def _extras(self, modifier: Reroll | Explode, pool: Pool, die: Die) -> list[Die]:
        """The whole chain of dice that one die sets off."""
        once = modifier.once if isinstance(modifier, Reroll) else modifier.burst.once
        faces = self._draw(pool, 1)
        while not once and faces[-1] in modifier.faces:
            faces += self._draw(pool, 1)
        if isinstance(modifier, Reroll):
            return _replacing(die, faces)
        penalty = modifier.burst.penalty
        if modifier.burst.compounds:
            die.faces = (*(die.faces or (die.value,)), *(face - penalty for face in faces))
            die.value += sum(faces) - penalty * len(faces)
            return []
        extras = []
        for face in faces:
            die.exploded = True
            die = Die(face - penalty, faces=(face,)) if penalty else Die(face)
            extras.append(die)
        return extras

    def _reroll_ranked(self, modifier: RerollRank, pool: Pool, dice: list[Die]) -> list[Die]:
        ranked = sorted(filter(_KEPT, dice), key=_VALUE, reverse=modifier.highest)
        chosen = set(map(id, ranked[: modifier.count]))
        extended = []
        for die in dice:
            extended.append(die)
            if id(die) in chosen:
                extended += map(Die, self._draw(pool, 1))
                if modifier.add:
                    die.exploded = True
                else:
                    die.kept = False
        return extended

    def _unique(self, modifier: Unique, pool: Pool, dice: list[Die]) -> list[Die]:
        if not modifier.once and len(list(filter(_KEPT, dice))) > pool.sides:
            raise too_few_faces()
        seen: set[int] = set()
        extended = []
        for die in dice:
            extended.append(die)
            if die.kept and die.value in seen:
                faces = self._draw(pool, 1)
                while not modifier.once and faces[-1] in seen:
                    faces += self._draw(pool, 1)
                extended += _replacing(die, faces)
            if extended[-1].kept:
                seen.add(extended[-1].value)
        return extended

    def _implode(self, modifier: Implode, pool: Pool, dice: list[Die]) -> int:
        """Gives what comes off the total."""
        taken_off = 0
        for die in dice:
            if die.kept and die.value in modifier.faces:
                (face,) = self._draw(pool, 1)
                die.implosions += (face,)
                taken_off += face
        return taken_off


def _replacing(die: Die, faces: list[int]) -> list[Die]:
    """Drop a die for its rerolls, of which only the last stands."""
    die.kept = False
    return [*(Die(face, kept=False) for face in faces[:-1]), Die(faces[-1])]


def _select(selections: Sequence[Selection], alive: list[Die]) -> None:
    kept = set(survivors(selections, [die.value for die in alive]))
    for place, die in enumerate(alive):
        die.kept = place in kept


def survivors(selections: Sequence[Selection], values: Sequence[Value]) -> list[int]:
    """The places of the values that are left after keeping and dropping."""
    kept = list(range(len(values)))
    for selection in selections:
        match selection:
            case Rank():
                kept.sort(key=values.__getitem__, reverse=selection.highest)
                kept = kept[: selection.count] if selection.keep else kept[selection.count :]
            case Middle():
                kept.sort(key=values.__getitem__)
                kept = kept[selection.dropped_below(len(kept)) :][: selection.count]
            case Filter():
                kept = [i for i in kept if (values[i] in selection.faces) == selection.keep]
    return kept


def worth(values: Sequence[Value], tally: Tally | None) -> Value:
    return tally.total(values) if tally else sum(values)


def constant(node: Node) -> Value:
    """The value of arithmetic that holds no dice."""
    return node.value if isinstance(node, Number) else Roller(fair_dice).constant(node)
