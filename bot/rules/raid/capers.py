"""Capers: hot spots that come in stages, and help or hinder one another."""

from msgspec.structs import replace

from bot.core import UserError, names
from bot.core.records import Records
from bot.core.text import listed
from bot.core.world import Site, Viewer
from bot.rules.raid.facts import Settled
from bot.rules.raid.records import MAX_HOT_SPOTS, Caper, HotSpot, Purpose, Raid
from bot.rules.raid.terms import Edge, Progress

_UNNAMED = "an earlier hot spot"


def unsettled(caper: Caper) -> list[HotSpot]:
    return [spot for spot in caper.spots if spot.progress is Progress.TO_DO]


def _waits_for(caper: Caper, spot: HotSpot) -> list[str]:
    return [other.name for other in unsettled(caper) if other.stage < spot.stage]


def alongside(records: Records, caper: Caper, spot: HotSpot) -> list[str]:
    """Those that the table knows of."""
    others = (other for other in unsettled(caper) if other.stage == spot.stage and other != spot)
    return [other.name for other in others if not is_hidden(records, other)]


def edges(caper: Caper, spot: HotSpot) -> list[tuple[str, Edge]]:
    """What each settled hot spot that affects this one gives it."""
    found = []
    for earlier in caper.spots:
        if earlier.progress is not Progress.TO_DO and names.fold(earlier.affects) == names.fold(spot.name):
            found.append((earlier.name, Edge.BONUS if earlier.progress is Progress.SUCCEEDED else Edge.PENALTY))
    return found


# What the players know.


def is_hidden(records: Records, spot: HotSpot) -> bool:
    site = records.get(Site, spot.site)
    return site.hidden if site else spot.prepared


def in_public(records: Records, caper: Caper) -> Caper | None:
    """Without any trace of a hot spot at a hidden site, or of one that is yet to be added. None if all are hidden."""
    spots = [spot for spot in caper.spots if not is_hidden(records, spot)]
    if caper.spots and not spots:
        return None
    stages = sorted({spot.stage for spot in spots})
    shown = []
    for spot in spots:
        affects = spot.affects if names.match(spot.affects, spots) else ""
        shown.append(replace(spot, stage=stages.index(spot.stage) + 1, affects=affects))
    return replace(caper, spots=tuple(shown))


def known_to(records: Records, viewer: Viewer) -> list[Caper]:
    if viewer.is_gm:
        return records.all(Caper)
    return [known for caper in records.all(Caper) if (known := in_public(records, caper))]


def edges_in_public(records: Records, caper: Caper, spot: HotSpot) -> list[tuple[str, Edge]]:
    hidden = {other.name for other in caper.spots if is_hidden(records, other)}
    return [(_UNNAMED if name in hidden else name, edge) for name, edge in edges(caper, spot)]


# Changing the checklist.


def new_spot(caper: Caper, name: str, objective: str | None) -> HotSpot:
    """It comes after all the others."""
    if objective is None:
        raise UserError("A new hot spot needs an objective.")
    if len(caper.spots) >= MAX_HOT_SPOTS:
        raise UserError(f"A caper has at most {MAX_HOT_SPOTS} hot spots.")
    stage = min(MAX_HOT_SPOTS, max((spot.stage for spot in caper.spots), default=0) + 1)
    return HotSpot(names.valid_name(name), names.valid_phrase(objective, "An objective"), stage)


def affected(caper: Caper, spot: HotSpot, typed: str) -> str:
    """The name of a later hot spot, which may be one that is yet to be added."""
    other = names.match(typed, (spot, *caper.spots))
    if other is spot:
        raise UserError(f"{spot.name} cannot affect itself. Name a later hot spot.")
    if other and other.stage < spot.stage:
        raise UserError(f"{other.name} comes before {spot.name}, so cannot be affected by it. Name a later hot spot.")
    return other.name if other else names.valid_name(typed)


def with_spot(caper: Caper, spot: HotSpot) -> Caper:
    """The caper with this hot spot added, or in place of the one of its name."""
    spots = [spot if other.name == spot.name else other for other in caper.spots]
    if spot not in spots:
        spots.append(spot)
    return replace(caper, spots=tuple(sorted(spots, key=lambda one: one.stage)))


def affecting(caper: Caper, spot: HotSpot) -> list[HotSpot]:
    return [other for other in caper.spots if names.fold(other.affects) == names.fold(spot.name)]


def without_spot(caper: Caper, spot: HotSpot) -> Caper:
    loosed = affecting(caper, spot)
    spots = (replace(other, affects="") if other in loosed else other for other in caper.spots if other != spot)
    return replace(caper, spots=tuple(spots))


def save(records: Records, caper: Caper) -> Caper:
    spots = tuple(replace(spot, prepared=is_hidden(records, spot)) for spot in caper.spots)
    caper = replace(caper, spots=spots)
    records.save(caper)
    return caper


# Raids.


def at_site(records: Records, site: str) -> list[tuple[Caper, HotSpot]]:
    found = [(caper, spot) for caper in records.all(Caper) for spot in caper.spots if spot.site == site]
    return sorted(found, key=lambda pair: pair[1].stage)


def _due(records: Records, site: str, progress: Progress) -> list[tuple[Caper, HotSpot]]:
    return [pair for pair in at_site(records, site) if pair[1].progress is progress and not _waits_for(*pair)]


def for_a_new_raid(records: Records, site: str, name: str | None = None) -> Purpose | None:
    """Ruling: unless the GM names one, the first that is due, or else a second try at one that failed."""
    here = at_site(records, site)
    if name is None:
        to_do = [pair for pair in here if pair[1].progress is Progress.TO_DO]
        choices = _due(records, site, Progress.TO_DO) + _due(records, site, Progress.FAILED) + to_do
    else:
        wanted = names.find(name, [spot for _, spot in here], "hot spot at that site")
        choices = [pair for pair in here if pair[1] is wanted]
    if not choices:
        return None
    caper, spot = choices[0]
    if earlier := _waits_for(caper, spot):
        raise UserError(f"In {caper.name}, {spot.name} comes after {listed(earlier)}. Raid or settle that first.")
    return Purpose(caper.id, spot.name, spot.progress)


def purpose_of(records: Records, raid: Raid) -> Purpose | None:
    """A raid that opened with no hot spot takes up one that has since fallen due."""
    due = [] if raid.purpose else _due(records, raid.site, Progress.TO_DO)
    return Purpose(due[0][0].id, due[0][1].name) if due else raid.purpose


def hot_spot(records: Records, raid: Raid) -> tuple[Caper, HotSpot] | None:
    """What the raid is for, if that is still there."""
    purpose = purpose_of(records, raid)
    for caper, spot in at_site(records, raid.site):
        if purpose and (caper.id, spot.name) == (purpose.caper, purpose.spot):
            return caper, spot
    return None


def settle(records: Records, raid: Raid, *, won: bool) -> Settled | None:
    """A raid settles only its own hot spot, and not if the GM has done so meanwhile."""
    found = hot_spot(records, raid)
    if found is None:
        return None
    caper, spot = found
    if raid.purpose and spot.progress is not raid.purpose.stood:
        return Settled(caper.name, spot.name, spot.progress, by_hand=True)
    spot = replace(spot, succeeded=won)
    caper = save(records, with_spot(caper, spot))
    later = names.match(spot.affects, unsettled(caper))
    return Settled(caper.name, spot.name, spot.progress, later.name if later and not is_hidden(records, later) else "")
