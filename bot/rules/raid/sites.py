"""A zone between raids: drawing it, casing it, its alerts, and the capers that it is part of."""

from msgspec.structs import replace

from bot.core import UserError, names
from bot.core.records import Records
from bot.core.text import listed
from bot.rules.raid import maps
from bot.rules.raid.checks import Checked
from bot.rules.raid.geometry import toward
from bot.rules.raid.maps import FACINGS, KEYS, LOCKS
from bot.rules.raid.records import MAX_EXTRAS, Caper, Edge, Figure, HotSpot, Measure, Placed, Play, Sentry, Zone


def draw(old: Zone | None, site: str, text: str) -> Zone:
    """Sentries keep their edits where the text is unchanged, and what was cased stays known while it is there."""
    drawn = maps.chart(maps.read(text))
    before = {sentry.square: sentry for sentry in old.sentries} if old else {}
    sentries = [
        replace(before.get(square) or Sentry(square, FACINGS[mark]), facing=FACINGS[mark])
        for square in drawn.where("".join(FACINGS))
        for mark in drawn.marks[square]
        if not (old and square in old.chart.where(mark))
    ]
    if old:
        added = (
            s
            for s in old.sentries
            if s.square in drawn.floor and old.chart.marks[s.square] not in FACINGS.keys() - {drawn.marks[s.square]}
        )
        sentries = list({sentry.square: sentry for sentry in (*added, *sentries)}.values())[: maps.MAX_SENTRIES]
    zone = replace(old or Zone((), id=site), rows=drawn.rows, sentries=tuple(sorted(sentries, key=lambda s: s.square)))
    extras = tuple(extra for extra in zone.extras if extra.square in drawn.floor)
    return replace(zone, known=tuple(one for one in zone.known if one in measures(zone)), extras=extras)


def measures(zone: Zone) -> list[Placed]:
    """In the order that casing shows them. Sentries come last, since the board will show them anyway."""
    found = [Placed(Measure.LOCK, square) for square in zone.chart.where(LOCKS)]
    found += [Placed(Measure.SEGMENT, min(segment)) for segment in zone.chart.segments]
    found += [Placed(Measure.TRAP, square) for square in zone.chart.where("T")]
    return found + [Placed(Measure.SENTRY, sentry.square) for sentry in zone.sentries]


def alerted_for(zone: Zone, day: int) -> int:
    return max(0, zone.calm_on - day)


def case(zone: Zone, result: Checked, day: int) -> tuple[Zone, list[Placed]]:
    if result.passed:
        learnt = [one for one in measures(zone) if one not in zone.known][: result.margin]
        return replace(zone, cased=True, known=(*zone.known, *learnt)), learnt
    extras = zone.extras if alerted_for(zone, day) else ()
    return replace(zone, calm_on=max(zone.calm_on, day + result.margin), extras=extras), []


def add_extra(zone: Zone, extra: Placed, day: int) -> Zone:
    if not alerted_for(zone, day):
        raise UserError("The site is not alerted. For a lasting measure, change the map with /raid zone.")
    if extra.measure is Measure.SEGMENT or (extra.measure is Measure.LOCK) != (extra.square in zone.chart.doors):
        raise UserError("An alert can add a lock to a door, or a sentry or a trap anywhere else.")
    if len(zone.extras) >= MAX_EXTRAS or extra in (*zone.extras, *measures(zone)):
        raise UserError(f"That is there already, or the alert has its {MAX_EXTRAS} measures.")
    return replace(zone, extras=(*zone.extras, extra))


def set_up(zone: Zone, day: int, *, players_watch: bool = False, as_cased: bool = False) -> Play:
    """The zone as a raid would find it today, or as those who have cased it know it."""
    drawn, extras = zone.chart, zone.extras if alerted_for(zone, day) and not as_cased else ()

    def extra(measure: Measure) -> list[int]:
        return [one.square for one in extras if one.measure is measure]

    sentries = [s for s in zone.sentries if not as_cased or Placed(Measure.SENTRY, s.square) in zone.known]
    sentries += [Sentry(square, toward(square, drawn.where("E")[0])) for square in extra(Measure.SENTRY)]
    return Play(
        rows=zone.rows,
        figures=[
            Figure(
                False,
                n,
                [s.square],
                scores=dict(s.scores),
                facing=s.facing,
                asleep=s.asleep,
                light=s.light,
                keys=s.keys,
            )
            for n, s in enumerate(sentries, 1)
        ],
        players_watch=players_watch,
        picking=zone.picking,
        objective_check=zone.objective_check,
        shut=sorted({*drawn.where(f"+{LOCKS}"), *extra(Measure.LOCK)}),
        locked=dict.fromkeys(extra(Measure.LOCK), "")
        | {square: drawn.marks[square].lower() for square in drawn.where(LOCKS)},
        lights=drawn.where("*"),
        traps=drawn.where("T") + extra(Measure.TRAP),
        keys={square: drawn.marks[square] for square in drawn.where(KEYS)},
        known=list(zone.known),
    )


def hot_spot(records: Records, site: str) -> tuple[Caper, HotSpot] | None:
    """The unsettled hot spot that a raid here is for."""
    waiting = (
        (c, spot) for c in records.all(Caper) for spot in c.spots if spot.site == site and spot.succeeded is None
    )
    return min(waiting, key=lambda pair: pair[1].stage, default=None)


def require_its_turn(caper: Caper, spot: HotSpot) -> None:
    if earlier := [other.name for other in caper.spots if other.stage < spot.stage and other.succeeded is None]:
        raise UserError(f"In {caper.name}, {spot.name} comes after {listed(earlier)}. Raid or settle that first.")


def edges(caper: Caper, spot: HotSpot) -> list[tuple[str, Edge]]:
    settled = (s for s in caper.spots if s.succeeded is not None and names.fold(s.affects) == names.fold(spot.name))
    return [(earlier.name, Edge.BONUS if earlier.succeeded else Edge.PENALTY) for earlier in settled]


def with_spot(caper: Caper, old: HotSpot | None, new: HotSpot | None) -> Caper:
    spots = [new if spot == old else spot for spot in caper.spots] if old else [*caper.spots, new]
    return replace(caper, spots=tuple(sorted(filter(None, spots), key=lambda spot: spot.stage)))
