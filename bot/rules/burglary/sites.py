"""The truth about a site: its areas, its reputation and its standing factors."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from bot.core import UserError, names
from bot.core.records import Records
from bot.core.text import listed
from bot.core.world import Site, amended
from bot.rules.burglary.factors import alike, with_factor
from bot.rules.burglary.records import Area, Defences, Factor, Plan, area_called
from bot.rules.burglary.terms import MAX_AREAS, OUTSIDE, Security, Weight


def area_name(typed: str) -> str:
    """The name that an area is stored under, which is empty for the outside."""
    if names.fold(typed) in ("", names.fold(OUTSIDE)):
        return ""
    return names.valid_name(typed, "An area's name")


def in_name_order(areas: Iterable[Area]) -> list[Area]:
    return sorted(areas, key=lambda area: names.natural_order(area.name))


def in_order(areas: Iterable[Area]) -> tuple[Area, ...]:
    """A site's areas as they are stored. Too many are refused."""
    ordered = in_name_order(areas)
    if len(ordered) > MAX_AREAS:
        raise UserError(f"A site can have at most {MAX_AREAS} areas.")
    return tuple(ordered)


def defences(records: Records, site: str) -> Defences:
    return records.get(Defences, site) or Defences(id=site)


def secure(
    records: Records, site: Site, name: str, security: Security, *, locks: int | None, safes: int | None
) -> None:
    """Add an area or change it. Locks and safes that are not given stay as they were."""
    before = defences(records, site.id)
    old = area_called(name, before.areas)
    area = amended(old or Area(name, security), security=security, locks=locks, safes=safes)
    others = [other for other in before.areas if other != old]
    records.save(replace(before, areas=in_order([*others, area])))


def set_reputation(records: Records, site: str, reputation: Security) -> None:
    records.save(replace(defences(records, site), reputation=reputation))


class Removal(NamedTuple):
    area: Area
    factors: list[Factor]
    drafts: list[Plan]
    """Those that still aim at it."""


def unsecure(records: Records, site: Site, name: str) -> Removal:
    """Remove an inner area, and the standing factors that bore on it alone."""
    before = defences(records, site.id)
    gone = names.find(name, before.inner_areas(), "area")
    open_plans = [plan for plan in records.all(Plan) if plan.site == site.id and plan.outcome is None]
    aimed = [plan for plan in open_plans if area_called(plan.area_reached, [gone])]
    if submitted := [plan.describe(records) for plan in aimed if plan.submitted]:
        raise UserError(
            f"{gone.name} is needed for {listed(submitted)}. In /burglary review, first resolve that, send it back "
            "or choose another area for it to reach."
        )
    areas = tuple(area for area in before.areas if area != gone)
    dropped = [factor for factor in before.factors if factor.area == gone.name]
    factors = tuple(factor for factor in before.factors if factor not in dropped)
    records.save(replace(before, areas=areas, factors=factors))
    return Removal(gone, dropped, aimed)


def add_factor(records: Records, site: Site, factor: Factor, area: str) -> list[Factor]:
    """Give a standing factor to the area that was typed, or with none to the whole site. Gives what it replaces."""
    before = defences(records, site.id)
    if area_name(area):
        factor = replace(factor, area=names.find(area, before.areas, "area").name)
    replaced = alike(before.factors, factor)
    if factor.truly is Weight.NOTHING and not replaced:
        raise UserError(f"{factor.area or site.name} has no such factor to remove.")
    records.save(replace(before, factors=with_factor(before.factors, factor)))
    return replaced
