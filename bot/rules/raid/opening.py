"""A raid as it would open today."""

from msgspec.structs import replace

from bot.core.records import Records
from bot.core.world import today
from bot.rules.raid import guards, sites
from bot.rules.raid.records import Cased, Raid, Zone


def raid_on(records: Records, zone: Zone, *, players_watch: bool = False) -> Raid:
    """There is no fog where the players are the watch: it would hide their own defences from the GM's intruders."""
    day = today(records)
    play = sites.set_up(zone, day, players_watch=players_watch, fog=zone.fog and not players_watch)
    for figure, (_, guard) in zip(play.figures, guards.manning(records, zone, day), strict=True):
        figure.posted = guard.id if guard else None
    return Raid(zone.id, play)


def as_drawn(records: Records, zone: Zone) -> Raid:
    """For the GM's map, which numbers the sentries as the zone's page does."""
    return raid_on(records, replace(zone, fog=False))


def as_cased(records: Records, zone: Zone, cased: Cased) -> Raid:
    """For the map of someone who has cased it."""
    return Raid(zone.id, sites.set_up(replace(zone, known=cased.measures), today(records), as_cased=True))
