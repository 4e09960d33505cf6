"""A zone between raids: drawing it, casing it, and its alerts."""

from msgspec.structs import replace

from bot.core import UserError
from bot.rules.raid import maps
from bot.rules.raid.checks import Checked
from bot.rules.raid.geometry import toward
from bot.rules.raid.maps import FACINGS, KEYS, LOCKS
from bot.rules.raid.records import MAX_EXTRAS, Figure, Placed, Play, Sentry, Zone
from bot.rules.raid.terms import Measure, Picking


def draw(old: Zone | None, site: str, text: str) -> Zone:
    """Sentries keep their edits where the text is unchanged, and what was cased stays known while it is there."""
    drawn = maps.chart(maps.read(text))
    old = old or Zone((), id=site)
    before = {sentry.square: sentry for sentry in old.sentries}
    sentries = {}
    for square, sentry in before.items():
        was_drawn = old.chart.marks[square] in FACINGS
        if square in drawn.floor and (not was_drawn or old.chart.marks[square] == drawn.marks[square]):
            sentries[square] = sentry
    for square in drawn.where("".join(FACINGS)):
        mark = drawn.marks[square]
        if old.chart.marks.get(square) != mark:
            sentries[square] = replace(before.get(square) or Sentry(square, FACINGS[mark]), facing=FACINGS[mark])
    extras = tuple(extra for extra in old.extras if extra.square in drawn.floor)
    return _manned(replace(old, rows=drawn.rows, extras=extras), list(sentries.values())[: maps.MAX_SENTRIES])


def with_sentry(zone: Zone, sentry: Sentry) -> Zone:
    others = [other for other in zone.sentries if other.square != sentry.square]
    if len(others) >= maps.MAX_SENTRIES or sentry.square in zone.chart.doors:
        raise UserError(f"A zone has at most {maps.MAX_SENTRIES} sentries, and none in a doorway.")
    return _manned(zone, [*others, sentry])


def without_sentry(zone: Zone, square: int) -> Zone:
    return _manned(zone, [sentry for sentry in zone.sentries if sentry.square != square])


def _manned(zone: Zone, sentries: list[Sentry]) -> Zone:
    zone = replace(zone, sentries=tuple(sorted(sentries, key=lambda sentry: sentry.square)))
    return replace(zone, known=tuple(one for one in zone.known if one in measures(zone)))


def unreachable(zone: Zone) -> list[str]:
    """Where locks can be picked, it is as if every key were to hand."""
    carried = "".join(sentry.keys for sentry in zone.sentries)
    return maps.unreachable(zone.chart, carried if zone.picking is Picking.KEY else KEYS)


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
        figures=[_figure(number, sentry) for number, sentry in enumerate(sentries, 1)],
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


def _figure(number: int, sentry: Sentry) -> Figure:
    return Figure(
        intruder=False,
        number=number,
        spots=[sentry.square],
        scores=dict(sentry.scores),
        facing=sentry.facing,
        asleep=sentry.asleep,
        light=sentry.light,
        keys=sentry.keys,
    )
