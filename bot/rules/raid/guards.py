"""The campaign's guards as a zone's sentries."""

from collections.abc import Sequence

from bot.core import world
from bot.core.records import Records
from bot.core.world import Befell, Character
from bot.rules.raid import shadows, sites
from bot.rules.raid.facts import Event
from bot.rules.raid.geometry import MAX_SIDE, Ground
from bot.rules.raid.records import Figure, Play, Sentry, Zone
from bot.rules.raid.terms import Happened, Sight, Status


def manning(records: Records, zone: Zone, day: int) -> list[tuple[Sentry, Character | None]]:
    """Each sentry of a raid opened today, and the guard who stands there.

    Ruling: guards whom the GM has not placed fill the posts from the way in, and an alert's posts last. Hidden guards
    come after the others, so that having one changes nobody else's post.
    """
    sentries = sites.sentries_of(zone, day)
    posted = {guard.id: guard for guard in world.posted_at(records, zone.id)}
    chosen = {index: posted.pop(one.guard) for index, one in enumerate(sentries) if one.guard in posted}
    vacant = [index for index, one in enumerate(sentries) if index not in chosen and not one.nameless]
    ground, entries = Ground(zone.chart.floor, zone.chart.doors), shadows.bits(zone.chart.where("E"))

    def depth(index: int) -> tuple[bool, bool, int]:
        at, for_an_alert = sentries[index].square, index >= len(zone.sentries)
        in_sight = entries & ground.sight(at)
        # A zone may have hundreds of entries, so this looks outwards and not at each of them.
        nearest = next(radius for radius in range(MAX_SIDE) if shadows.around(at, radius) & (in_sight or entries))
        return for_an_alert, not in_sight, nearest

    vacant.sort(key=depth)
    chosen.update(zip(vacant, sorted(posted.values(), key=lambda guard: guard.hidden), strict=False))
    return [(sentry, chosen.get(index)) for index, sentry in enumerate(sentries)]


def spare(records: Records, zone: Zone, day: int) -> list[Character]:
    """Those for whom the zone has no post."""
    standing = [guard for _, guard in manning(records, zone, day)]
    return [guard for guard in world.posted_at(records, zone.id) if guard not in standing]


def reveal_those_seen(records: Records, play: Play, events: Sequence[Event]) -> None:
    glimpsed = {event.figure for event in events if event.what in (Happened.SIGHTED, Happened.LOST_SIGHT)}
    for index, figure in enumerate(play.figures):
        seen = figure.sight in (Sight.SEEN, Sight.MARKED) or index in glimpsed
        if seen and (guard := records.get(Character, figure.posted)):
            world.reveal(records, guard)


def remember(records: Records, site: str, play: Play) -> None:
    still_here = {guard.id for guard in world.posted_at(records, site)}
    for figure in play.figures:
        if figure.posted and figure.posted in still_here:
            world.remember(records, figure.posted, _fate(figure, aware=play.aware), "raid")


def _fate(sentry: Figure, *, aware: bool) -> Befell:
    if sentry.status is Status.DOWN:
        return Befell.TAKEN_OUT
    if sentry.hurt:
        return Befell.HURT
    return Befell.ALERTED if aware and not sentry.asleep else Befell.UNAWARE
