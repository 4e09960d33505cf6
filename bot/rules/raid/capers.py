"""Capers: hot spots that come in stages, and help or hinder one another."""

from msgspec.structs import replace

from bot.core import UserError, names
from bot.core.records import Records
from bot.core.text import listed
from bot.rules.raid.records import MAX_HOT_SPOTS, Caper, HotSpot
from bot.rules.raid.terms import Edge, Progress


def hot_spot(records: Records, site: str) -> tuple[Caper, HotSpot] | None:
    """The unsettled hot spot that a raid here is for."""
    waiting = [(caper, spot) for caper in records.all(Caper) for spot in unsettled(caper) if spot.site == site]
    return min(waiting, key=lambda pair: pair[1].stage, default=None)


def unsettled(caper: Caper) -> list[HotSpot]:
    return [spot for spot in caper.spots if spot.progress is Progress.TO_DO]


def require_its_turn(caper: Caper, spot: HotSpot) -> None:
    if earlier := [other.name for other in unsettled(caper) if other.stage < spot.stage]:
        raise UserError(f"In {caper.name}, {spot.name} comes after {listed(earlier)}. Raid or settle that first.")


def alongside(caper: Caper, spot: HotSpot) -> list[str]:
    return [other.name for other in unsettled(caper) if other.stage == spot.stage and other != spot]


def edges(caper: Caper, spot: HotSpot) -> list[tuple[str, Edge]]:
    """What each settled hot spot that affects this one gives it."""
    found = []
    for earlier in caper.spots:
        if earlier.progress is not Progress.TO_DO and names.fold(earlier.affects) == names.fold(spot.name):
            found.append((earlier.name, Edge.BONUS if earlier.progress is Progress.SUCCEEDED else Edge.PENALTY))
    return found


def new_spot(caper: Caper, name: str, objective: str | None) -> HotSpot:
    """It comes after all the others."""
    if objective is None or len(caper.spots) >= MAX_HOT_SPOTS:
        raise UserError(f"A new hot spot needs an objective, and a caper has at most {MAX_HOT_SPOTS}.")
    last = max((spot.stage for spot in caper.spots), default=0)
    return HotSpot(names.valid_name(name), names.valid_name(objective), min(MAX_HOT_SPOTS, last + 1))


def with_spot(caper: Caper, spot: HotSpot) -> Caper:
    """The caper with this hot spot added, or in place of the one of its name."""
    spots = [spot if other.name == spot.name else other for other in caper.spots]
    if spot not in spots:
        spots.append(spot)
    return replace(caper, spots=tuple(sorted(spots, key=lambda one: one.stage)))


def without_spot(caper: Caper, spot: HotSpot) -> Caper:
    return replace(caper, spots=tuple(other for other in caper.spots if other != spot))


def settle(records: Records, site: str, *, won: bool) -> None:
    """A raid on this site has ended, which settles its hot spot if it has one."""
    if found := hot_spot(records, site):
        caper, spot = found
        records.save(with_spot(caper, replace(spot, succeeded=won)))
