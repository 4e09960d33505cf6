"""Ruling: a factor counts once, however many ways it reaches a plan."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.core import names
from bot.rules.burglary.records import Factor, Plan
from bot.rules.burglary.terms import Weight


def merged(plan: Plan, factors: Sequence[Factor]) -> list[Factor]:
    """One factor for all those with the same words. What the crew believes, and its order, owes nothing to a secret."""
    alike = defaultdict(list)
    for factor in factors:
        alike[names.fold(factor.text)].append(factor)
    by_face = {_face(group).id: _as_one(plan, group) for group in alike.values()}
    return [by_face.pop(factor.id) for factor in factors if factor.id in by_face]


def _face(group: Sequence[Factor]) -> Factor:
    """The one whose words and place the merged factor takes."""
    return next((factor for factor in group if factor.believed), group[0])


def _as_one(plan: Plan, group: Sequence[Factor]) -> Factor:
    """What the GM added to this plan has the last word. Otherwise the gravest weight does."""
    face = _face(group)
    added = [factor for factor in group if factor in plan.added]
    told = [factor.believed for factor in added if factor.believed]
    believed = told or [factor.believed for factor in group if factor.believed]
    return replace(
        face,
        truly=_gravest(factor.truly for factor in added or group),
        believed=_gravest(believed) if believed else None,
        # A ruling is kept under an id, and must not be lost when another copy of its factor arrives.
        id=next((factor.id for factor in group if factor.id in plan.rulings), face.id),
    )


def _gravest(weights: Iterable[Weight]) -> Weight:
    """A disadvantage comes first, so that an honest insider does not cancel a traitor who offers the same."""
    return max(weights, key=lambda weight: (weight.minors < 0, abs(weight.minors)))
