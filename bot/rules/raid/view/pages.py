"""Sheets, zones and capers."""

from collections.abc import Iterable, Mapping

from bot.core import names
from bot.core.records import Records
from bot.core.views import View
from bot.core.world import Character, Site, Viewer, name_of, today
from bot.rules.raid import capers, casing, guards, sites
from bot.rules.raid.records import Caper, HotSpot, Placed, RaidSheet, Sentry, Zone
from bot.rules.raid.terms import Edge, Facing, Measure, Order, Picking, Progress, Skill


class SheetView(View, frozen=True):
    scores: Mapping[Skill, int]
    duck: Order
    reveal: Order
    shove: Order


class MeasureView(View, frozen=True):
    measure: Measure
    square: int


class SentryView(View, frozen=True):
    name: str
    square: int
    facing: Facing
    scores: Mapping[Skill, int]
    asleep: bool
    light: bool
    keys: str
    lacks_a_sheet: bool = False
    """It is a guard who has no Raid sheet."""
    hidden: bool = False


class Defences(View, frozen=True):
    sentries: tuple[SentryView, ...]
    others: tuple[MeasureView, ...]
    for_the_alert: tuple[MeasureView, ...]
    picking: Picking
    objective_check: Skill | None
    fog: bool
    spare_guards: tuple[str, ...]
    secret_casers: tuple[str, ...]
    """Those who know of a measure that the table does not."""


class Hazards(View, frozen=True):
    """For the GM: what would keep a raid from being finished."""

    unreachable: tuple[str, ...]
    keyless_doors: tuple[int, ...]


class Redrawing(View, frozen=True):
    """For the GM: what a change to a zone has taken away."""

    moved: tuple[tuple[int, int], ...]
    dropped: tuple[SentryView, ...]
    of_the_alert: tuple[MeasureView, ...]
    no_longer_cased: tuple[MeasureView, ...]


class ZoneView(View, frozen=True):
    alerted_for: int
    cased: bool
    known: tuple[MeasureView, ...]
    defences: Defences | None


class SpotView(View, frozen=True):
    name: str
    objective: str
    stage: int
    site: str | None
    shares_its_stage: bool
    edges: tuple[tuple[str, Edge], ...]
    progress: Progress
    consequence: str
    affects: str
    affects_nothing: bool
    """For the GM: no hot spot has that name yet."""
    near_miss: str
    hidden: bool


class CaperView(View, frozen=True):
    name: str
    spots: tuple[SpotView, ...]


def see_sheet(sheet: RaidSheet) -> SheetView:
    """For its player or a GM."""
    return SheetView({skill: sheet.score(skill) for skill in Skill}, sheet.duck, sheet.reveal, sheet.shove)


def see_measures(measures: Iterable[Placed]) -> tuple[MeasureView, ...]:
    return tuple(MeasureView(one.measure, one.square) for one in measures)


def see_zone(records: Records, zone: Zone, viewer: Viewer) -> ZoneView:
    day = today(records)
    if not viewer.is_gm:
        cased = casing.known_to(records, zone, viewer)
        return ZoneView(max(0, cased.calm_on - day), cased.layout, see_measures(cased.measures), None)
    days, manned = sites.alerted_for(zone, day), guards.manning(records, zone, day)
    defences = Defences(
        sentries=tuple(_sentry(records, number, *post) for number, post in enumerate(manned, 1)),
        others=see_measures(one for one in sites.measures(zone) if one.measure is not Measure.SENTRY),
        for_the_alert=see_measures(zone.extras if days else ()),
        picking=zone.picking,
        objective_check=zone.objective_check,
        fog=zone.fog,
        spare_guards=tuple(guard.name for guard in guards.spare(records, zone, day)),
        secret_casers=tuple(sorted(name_of(records, key) for key in casing.with_secrets(zone))),
    )
    return ZoneView(days, zone.cased, see_measures(zone.known), defences)


def see_hazards(zone: Zone, day: int) -> Hazards:
    return Hazards(tuple(sites.unreachable(zone, day)), tuple(sites.keyless_doors(zone, day)))


def see_redrawing(records: Records, old: Zone, new: Zone) -> Redrawing:
    day = today(records)
    before, after = ([sentry.square for sentry in zone.sentries] for zone in (old, new))
    gone, come = [at for at in before if at not in after], [at for at in after if at not in before]
    moved = tuple(zip(gone, come, strict=True)) if len(gone) == len(come) else ()
    own = enumerate(guards.manning(records, old, day)[: len(before)], 1)
    dropped = [_sentry(records, number, sentry, guard) for number, (sentry, guard) in own if sentry.square in gone]
    return Redrawing(
        moved=moved,
        dropped=() if moved else tuple(dropped),
        of_the_alert=see_measures(one for one in old.extras if one not in new.extras and sites.alerted_for(old, day)),
        no_longer_cased=see_measures(one for one in old.known if one not in new.known),
    )


def _sentry(records: Records, number: int, sentry: Sentry, guard: Character | None) -> SentryView:
    """Its perception and speed, and any other score that is not the ordinary one."""
    sheet = records.get(RaidSheet, guard.id) if guard else None
    given = (sheet.scores if sheet else {}) | sentry.scores
    shown = [skill for skill in Skill if skill in given or skill in (Skill.PERCEPTION, Skill.SPEED)]
    return SentryView(
        name=guard.name if guard else f"Sentry {number}",
        square=sentry.square,
        facing=sentry.facing,
        scores={skill: given.get(skill, skill.unlisted) for skill in shown},
        asleep=sentry.asleep,
        light=sentry.light,
        keys=sentry.keys,
        lacks_a_sheet=guard is not None and sheet is None,
        hidden=guard is not None and guard.hidden,
    )


def see_caper(records: Records, caper: Caper, viewer: Viewer) -> CaperView | None:
    """None for a player, if all of it is at hidden sites."""
    known = caper if viewer.is_gm else capers.in_public(records, caper)
    if known is None:
        return None
    return CaperView(known.name, tuple(_spot(records, known, spot) for spot in known.spots))


def _spot(records: Records, caper: Caper, spot: HotSpot) -> SpotView:
    site, affected = records.get(Site, spot.site), names.match(spot.affects, caper.spots)
    dangling = bool(spot.affects) and affected is None
    near = names.near_misses(spot.affects, [other for other in caper.spots if other != spot]) if dangling else []
    return SpotView(
        name=spot.name,
        objective=spot.objective,
        stage=spot.stage,
        site=site.name if site else None,
        shares_its_stage=any(other != spot and other.stage == spot.stage for other in caper.spots),
        edges=tuple(capers.edges(caper, spot)),
        progress=spot.progress,
        consequence=spot.consequence,
        affects=affected.name if affected else spot.affects,
        affects_nothing=dangling,
        near_miss=near[0] if near else "",
        hidden=capers.is_hidden(records, spot),
    )
