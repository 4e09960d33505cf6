"""Rolling a parsed expression. The result is data that keeps every face."""

from operator import attrgetter

from msgspec import Struct

from bot.core.dice import Dice, fair_dice
from bot.core.notation.arithmetic import FUNCTIONS, OPERATORS, dice_count, final_total, too_many_dice
from bot.core.notation.syntax import (
    MAX_DICE,
    Annotated,
    Burst,
    Call,
    Chain,
    Clamp,
    Explode,
    Expression,
    Filter,
    Group,
    Modifier,
    Node,
    Number,
    Pool,
    Rank,
    Reroll,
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


class Thrown(Struct):
    """The dice of one pool: bare faces if nothing was done to them."""

    dice: list[int] | list[Die]
    value: int


class Chosen(Struct):
    """Which members of a group counted."""

    kept: list[bool]


class Outcome(Struct):
    """One roll of one expression. `terms` has an entry for each pool and group, in the order they were finished."""

    expression: Expression
    total: int
    terms: list[Thrown | Chosen]

    @property
    def success(self) -> bool | None:
        test = self.expression.test
        return None if test is None else test.passes(self.total)


class Roller:
    """Rolls the expressions of one request, within one budget of dice."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._left = MAX_DICE
        self._terms: list[Thrown | Chosen] = []

    def outcome(self, expression: Expression) -> Outcome:
        self._terms = []
        return Outcome(expression, final_total(self.value(expression.node)), self._terms)

    def value(self, node: Node) -> Value:
        match node:
            case Pool():
                return self._pool(node)
            case Number():
                return node.value
            case Chain():
                value = self.value(node.first)
                for symbol, operand in node.rest:
                    value = OPERATORS[symbol](value, self.value(operand))
                return value
            case Call():
                return FUNCTIONS[node.function](self.value(node.inner))
            case Group():
                return self._group(node)
            case Annotated():
                return self.value(node.inner)

    def _group(self, group: Group) -> Value:
        values = [self.value(member) for member in group.members]
        kept = surviving_members(group, values)
        self._terms.append(Chosen([i in kept for i in range(len(values))]))
        return group_value(group, [values[i] for i in kept])

    def _pool(self, pool: Pool) -> int:
        faces = self._draw(pool, pool.count if isinstance(pool.count, int) else dice_count(self.value(pool.count)))
        if not pool.modifiers and pool.tally is None:
            thrown = Thrown(faces, sum(faces))
        else:
            dice = list(map(Die, faces))
            for modifier in pool.modifiers:
                dice = self._apply(modifier, pool, dice)
            values = map(_VALUE, filter(_KEPT, dice))
            thrown = Thrown(dice, sum(map(pool.tally.score, values) if pool.tally else values))
        self._terms.append(thrown)
        return thrown.value

    def _draw(self, pool: Pool, count: int) -> list[int]:
        self._left -= count
        if self._left < 0:
            raise too_many_dice()
        faces = self._dice(count, pool.sides) if count else []
        return [face - 2 for face in faces] if pool.fate else faces

    def _apply(self, modifier: Modifier, pool: Pool, dice: list[Die]) -> list[Die]:
        alive = filter(_KEPT, dice)
        match modifier:
            case Rank():
                ranked = sorted(alive, key=_VALUE, reverse=modifier.highest)
                for die in ranked[modifier.count :] if modifier.keep else ranked[: modifier.count]:
                    die.kept = False
            case Filter():
                for die in alive:
                    die.kept = (die.value in modifier.faces) == modifier.keep
            case Clamp():
                for die in alive:
                    if die.value not in modifier.bounds:
                        die.faces = die.faces or (die.value,)
                        die.value = modifier.apply(die.value)
            case Reroll() | Explode():
                extended = []
                for die in dice:
                    extended.append(die)
                    if die.kept and die.value in modifier.faces:
                        extended += self._extras(modifier, pool, die)
                return extended
        return dice

    def _extras(self, modifier: Reroll | Explode, pool: Pool, die: Die) -> list[Die]:
        """The whole chain of dice that one die sets off."""
        once = modifier.once if isinstance(modifier, Reroll) else modifier.burst is Burst.ONCE
        faces = self._draw(pool, 1)
        while not once and faces[-1] in modifier.faces:
            faces += self._draw(pool, 1)
        if isinstance(modifier, Reroll):
            die.kept = False
            return [*(Die(face, kept=False) for face in faces[:-1]), Die(faces[-1])]
        if modifier.burst is Burst.COMPOUND:
            die.faces = (*(die.faces or (die.value,)), *faces)
            die.value += sum(faces)
            return []
        die.exploded = True
        extras = [Die(face - 1, faces=(face,)) if modifier.burst is Burst.PENETRATE else Die(face) for face in faces]
        for extra in extras[:-1]:
            extra.exploded = True
        return extras


def surviving_members(group: Group, values: list[Value]) -> list[int]:
    kept = list(range(len(values)))
    for modifier in group.modifiers:
        if isinstance(modifier, Rank):
            kept.sort(key=values.__getitem__, reverse=modifier.highest)
            kept = kept[: modifier.count] if modifier.keep else kept[modifier.count :]
        elif isinstance(modifier, Filter):
            kept = [i for i in kept if (values[i] in modifier.faces) == modifier.keep]
    return kept


def group_value(group: Group, survivors: list[Value]) -> Value:
    return sum(map(group.tally.score, survivors)) if group.tally else sum(survivors)


def constant(node: Node) -> Value:
    """The value of arithmetic that holds no dice."""
    return node.value if isinstance(node, Number) else Roller(fair_dice).value(node)
