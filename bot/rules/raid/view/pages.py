"""Sheets, zones and capers."""

from collections.abc import Iterable, Mapping

from bot.core.records import Records
from bot.core.views import View
from bot.core.world import Site, Viewer
from bot.rules.raid import capers, sites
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


class Defences(View, frozen=True):
    sentries: tuple[SentryView, ...]
    others: tuple[MeasureView, ...]
    for_the_alert: tuple[MeasureView, ...]
    picking: Picking
    objective_check: Skill | None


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


class CaperView(View, frozen=True):
    name: str
    spots: tuple[SpotView, ...]


def see_sheet(sheet: RaidSheet) -> SheetView:
    """For its player or a GM."""
    return SheetView({skill: sheet.score(skill) for skill in Skill}, sheet.duck, sheet.reveal, sheet.shove)


def see_measures(measures: Iterable[Placed]) -> tuple[MeasureView, ...]:
    return tuple(MeasureView(one.measure, one.square) for one in measures)


def see_zone(zone: Zone, day: int, viewer: Viewer) -> ZoneView:
    days = sites.alerted_for(zone, day)
    defences = None
    if viewer.is_gm:
        defences = Defences(
            sentries=tuple(_sentry(number, sentry) for number, sentry in enumerate(zone.sentries, 1)),
            others=see_measures(one for one in sites.measures(zone) if one.measure is not Measure.SENTRY),
            for_the_alert=see_measures(zone.extras if days else ()),
            picking=zone.picking,
            objective_check=zone.objective_check,
        )
    return ZoneView(days, zone.cased, see_measures(zone.known), defences)


def _sentry(number: int, sentry: Sentry) -> SentryView:
    scores = {skill: sentry.scores.get(skill, skill.unlisted) for skill in (Skill.PERCEPTION, Skill.SPEED)}
    return SentryView(
        f"Sentry {number}", sentry.square, sentry.facing, scores, sentry.asleep, sentry.light, sentry.keys
    )


def see_caper(records: Records, caper: Caper) -> CaperView:
    return CaperView(caper.name, tuple(_spot(records, caper, spot) for spot in caper.spots))


def _spot(records: Records, caper: Caper, spot: HotSpot) -> SpotView:
    site = records.get(Site, spot.site)
    return SpotView(
        name=spot.name,
        objective=spot.objective,
        stage=spot.stage,
        site=site.name if site else None,
        shares_its_stage=any(other != spot and other.stage == spot.stage for other in caper.spots),
        edges=tuple(capers.edges(caper, spot)),
        progress=spot.progress,
        consequence=spot.consequence,
    )
