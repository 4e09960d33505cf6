"""The truth about a site: its areas, its reputation and its standing factors."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.core import UserError, names
from bot.core.records import Records
from bot.core.world import Site, amended
from bot.rules.burglary.factors import with_factor
from bot.rules.burglary.records import Area, Defences, Factor, area_called
from bot.rules.burglary.terms import MAX_AREAS, OUTSIDE, Security


def area_name(typed: str) -> str:
    """The name that an area is stored under, which is empty for the outside."""
    if names.fold(typed) in ("", names.fold(OUTSIDE)):
        return ""
    return names.valid_name(typed)


def in_order(areas: Iterable[Area]) -> tuple[Area, ...]:
    """A site's areas as they are stored. Too many are refused."""
    ordered = sorted(areas, key=lambda area: names.natural_order(area.name))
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


def unsecure(records: Records, site: Site, name: str) -> None:
    """Remove an inner area, and the standing factors that bore on it alone."""
    before = defences(records, site.id)
    gone = names.find(name, before.inner_areas(), "area")
    areas = tuple(area for area in before.areas if area != gone)
    factors = tuple(factor for factor in before.factors if factor.area != gone.name)
    records.save(replace(before, areas=areas, factors=factors))


def add_factor(records: Records, site: Site, factor: Factor, area: str) -> None:
    """Give a standing factor to the area that was typed, or with none to the whole site."""
    before = defences(records, site.id)
    if area_name(area):
        factor = replace(factor, area=names.find(area, before.areas, "area").name)
    records.save(replace(before, factors=with_factor(before.factors, factor)))
