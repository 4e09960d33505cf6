"""A zone between raids: drawing it, its sentries, and its alerts."""

import re

from msgspec.structs import replace

from bot.core import UserError
from bot.rules.raid import fog as fogging
from bot.rules.raid import maps
from bot.rules.raid.geometry import name, toward
from bot.rules.raid.maps import FACINGS, KEYS, LOCKS, Chart
from bot.rules.raid.records import MAX_EXTRAS, Figure, Placed, Play, Sentry, Zone
from bot.rules.raid.terms import Measure, Picking


def draw(old: Zone | None, site: str, text: str) -> Zone:
    return with_rows(old, site, maps.read(text))


def with_rows(old: Zone | None, site: str, rows: tuple[str, ...]) -> Zone:
    """Sentries keep their edits where the text is unchanged, and what was cased stays known while it is there.

    Where as many sentries have been drawn anew as have gone, they are the same ones, moved.
    """
    maps.require_sound(rows)
    drawn = maps.chart(rows)
    old = old or Zone((), id=site)
    before = {sentry.square: sentry for sentry in old.sentries}
    sentries = {}
    for square, sentry in before.items():
        was_drawn = old.chart.marks[square] in FACINGS
        if square in drawn.floor - drawn.doors and (not was_drawn or old.chart.marks[square] == drawn.marks[square]):
            sentries[square] = sentry
    changed = [square for square in drawn.where("".join(FACINGS)) if old.chart.marks.get(square) != drawn.marks[square]]
    gone = [sentry for square, sentry in before.items() if square not in sentries and square not in changed]
    new = [square for square in changed if square not in before]
    if len(gone) == len(new):
        before.update(zip(new, gone, strict=True))
    for square in changed:
        facing = FACINGS[drawn.marks[square]]
        sentries[square] = replace(before.get(square) or Sentry(square, facing), square=square, facing=facing)
    if len(sentries) > maps.MAX_SENTRIES:
        raise UserError(f"With those added by /raid sentry, that would be more than {maps.MAX_SENTRIES} sentries.")
    extras = tuple(extra for extra in old.extras if _fits(extra, drawn))
    return _manned(replace(old, rows=drawn.rows, extras=extras), list(sentries.values()))


def keys_from(typed: str) -> str:
    """Letters, with or without commas and the words "key" and "and"; or "none"."""
    words = [word for word in re.findall(r"[^\s,&+]+", typed.lower()) if word not in ("key", "keys", "and")]
    if words in (["none"], ["no"]):
        return ""
    letters = "".join(words)
    if not letters or not set(letters) <= set(KEYS) or len(set(letters)) < len(letters):
        raise UserError("Keys go by the letters of their doors: give a, b or c, several such as “a b”, or none.")
    return "".join(sorted(letters))


def with_sentry(zone: Zone, sentry: Sentry) -> Zone:
    """A guard who is put here leaves any other post."""
    others = [other for other in zone.sentries if other.square != sentry.square]
    if sentry.square in zone.chart.doors:
        raise UserError("A sentry cannot start in a doorway.")
    if len(others) >= maps.MAX_SENTRIES:
        raise UserError(f"A zone has at most {maps.MAX_SENTRIES} sentries.")
    others = [replace(other, guard=None) if other.guard == sentry.guard else other for other in others]
    return _manned(zone, [*others, sentry])


def without_sentry(zone: Zone, square: int) -> Zone:
    others = [sentry for sentry in zone.sentries if sentry.square != square]
    if len(others) == len(zone.sentries):
        raise UserError(f"The zone has no sentry at {name(square)}.")
    return _manned(zone, others)


def _manned(zone: Zone, sentries: list[Sentry]) -> Zone:
    zone = replace(zone, sentries=tuple(sorted(sentries, key=lambda sentry: sentry.square)))
    there = set(measures(zone))
    in_secret = {
        key: replace(cased, measures=tuple(one for one in cased.measures if one in there))
        for key, cased in zone.in_secret.items()
    }
    extras = tuple(extra for extra in zone.extras if extra not in there)
    return replace(zone, known=tuple(one for one in zone.known if one in there), in_secret=in_secret, extras=extras)


def keyless_doors(zone: Zone, day: int) -> list[int]:
    """An alert's locks have no key, so where locks cannot be picked nothing opens them."""
    return _added(zone, day, Measure.LOCK) if zone.picking is Picking.KEY else []


def unreachable(zone: Zone, day: int) -> list[str]:
    """Where locks can be picked, it is as if every key were to hand."""
    carried = "".join(sentry.keys for sentry in zone.sentries)
    return maps.unreachable(zone.chart, carried if zone.picking is Picking.KEY else KEYS, keyless_doors(zone, day))


def measures(zone: Zone) -> list[Placed]:
    """In the order that casing shows them. What can be seen from inside comes last, and keys only in fog."""
    found = [Placed(Measure.LOCK, square) for square in zone.chart.where(LOCKS)]
    found += [Placed(Measure.SEGMENT, min(segment)) for segment in zone.chart.segments]
    found += [Placed(Measure.TRAP, square) for square in zone.chart.where("T")]
    found += [Placed(Measure.SENTRY, sentry.square) for sentry in zone.sentries]
    return found + [Placed(Measure.KEY, square) for square in zone.chart.where(KEYS) if zone.fog]


def alerted_for(zone: Zone, day: int) -> int:
    return max(0, zone.calm_on - day)


def add_extra(zone: Zone, extra: Placed, day: int) -> Zone:
    if not alerted_for(zone, day):
        raise UserError("The site is not alerted. For a lasting measure, change the map with /raid zone.")
    if not _fits(extra, zone.chart):
        raise UserError("An alert can add a lock to a door, or a sentry or a trap anywhere else.")
    if extra in (*zone.extras, *measures(zone)):
        raise UserError(f"There is a {extra.measure} at {name(extra.square)} already.")
    if len(zone.extras) >= MAX_EXTRAS:
        raise UserError(f"An alert adds at most {MAX_EXTRAS} measures.")
    return replace(zone, extras=(*zone.extras, extra))


def _fits(extra: Placed, drawn: Chart) -> bool:
    if extra.measure is Measure.LOCK:
        return extra.square in drawn.doors
    return extra.measure in (Measure.SENTRY, Measure.TRAP) and extra.square in drawn.floor - drawn.doors


def _added(zone: Zone, day: int, measure: Measure) -> list[int]:
    return [one.square for one in zone.extras if one.measure is measure and alerted_for(zone, day)]


def sentries_of(zone: Zone, day: int) -> list[Sentry]:
    """The zone's own, and then an alert's, which face the way in."""
    entry = zone.chart.where("E")[0]
    return [*zone.sentries, *(Sentry(square, toward(square, entry)) for square in _added(zone, day, Measure.SENTRY))]


def set_up(zone: Zone, day: int, *, players_watch: bool = False, as_cased: bool = False, fog: bool = False) -> Play:
    """The zone as a raid would find it today, or as those who have cased it know it."""
    drawn, keys = zone.chart, zone.chart.where(KEYS)
    if as_cased:
        cased = tuple(sentry for sentry in zone.sentries if Placed(Measure.SENTRY, sentry.square) in zone.known)
        keys = [square for square in keys if not zone.fog or Placed(Measure.KEY, square) in zone.known]
        zone = replace(zone, sentries=cased, extras=())
    keyless = _added(zone, day, Measure.LOCK)
    play = Play(
        rows=zone.rows,
        figures=[_figure(number, sentry) for number, sentry in enumerate(sentries_of(zone, day), 1)],
        players_watch=players_watch,
        picking=zone.picking,
        objective_check=zone.objective_check,
        shut=sorted({*drawn.where(f"+{LOCKS}"), *keyless}),
        locked=dict.fromkeys(keyless, "") | {square: drawn.marks[square].lower() for square in drawn.where(LOCKS)},
        lights=drawn.where("*"),
        traps=drawn.where("T") + _added(zone, day, Measure.TRAP),
        keys={square: drawn.marks[square] for square in keys},
        known=list(zone.known),
    )
    if fog:
        fogging.fall(play)
    return play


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
