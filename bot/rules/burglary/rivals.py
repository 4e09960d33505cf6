"""Crews who have handed in plans against the same site, and the order in which they go in."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from bot.core.records import Records
from bot.rules.burglary.records import MAX_FORERUNNERS, Plan


def in_order(plans: Iterable[Plan]) -> list[Plan]:
    """Those that the GM has put first, the latest of them leading, and then the rest as they were begun."""
    return sorted(plans, key=lambda plan: (-plan.precedence, plan.number))


def at_site(records: Records, site: str) -> list[Plan]:
    return in_order(records.where(Plan, lambda plan: plan.awaits_gm and plan.site == site))


def of(records: Records, plan: Plan) -> list[Plan]:
    """Plans that share a member are one crew's, and no rivals."""
    return [other for other in at_site(records, plan.site) if set(other.crew).isdisjoint(plan.crew)]


def contested(records: Records) -> set[str]:
    """The plans that have a rival."""
    crews: dict[str, set[frozenset[str]]] = defaultdict(set)
    waiting = records.where(Plan, lambda plan: plan.awaits_gm)
    for plan in waiting:
        crews[plan.site].add(frozenset(plan.crew))
    return {plan.id for plan in waiting if any(crew.isdisjoint(plan.crew) for crew in crews[plan.site])}


def put_first(records: Records, plan: Plan) -> Plan:
    return replace(plan, precedence=at_site(records, plan.site)[0].precedence + 1)


def note_forerunner(records: Records, plan: Plan) -> None:
    """A crew has gone in, and what it did may bear on those who come after."""
    for other in of(records, plan):
        records.save(replace(other, forerunners=(*other.forerunners, plan.id)[-MAX_FORERUNNERS:]))
