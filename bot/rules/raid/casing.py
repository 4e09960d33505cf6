"""Casing a zone, and who knows what came of it."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.core import world
from bot.core.records import Records
from bot.core.world import Character, Site, Viewer
from bot.rules.raid import fog, sites
from bot.rules.raid.checks import Checked
from bot.rules.raid.facts import Casing
from bot.rules.raid.records import Cased, Play, Zone


def in_public(zone: Zone) -> Cased:
    return Cased(zone.cased, zone.known, zone.calm_on_as_told or zone.calm_on)


def known_to(records: Records, zone: Zone, viewer: Viewer) -> Cased:
    """What the table knows, and what this person's characters have learnt in secret."""
    return known_by(zone, [key for key in zone.in_secret if records.need(Character, key).owner == viewer.user])


def known_by(zone: Zone, characters: Iterable[str]) -> Cased:
    return _together([in_public(zone), *(zone.in_secret.get(key, Cased()) for key in characters)])


def with_secrets(zone: Zone) -> list[str]:
    """The characters who know of a measure that the table does not."""
    return [key for key, cased in zone.in_secret.items() if not set(cased.measures) <= set(zone.known)]


def case(zone: Zone, result: Checked, day: int, secretly_by: str | None = None) -> tuple[Zone, Cased]:
    """Gives the zone, and what this casing showed."""
    own = zone.in_secret.get(secretly_by or "", Cased())
    before = _together([in_public(zone), own])
    if result.passed:
        new = [one for one in sites.measures(zone) if one not in before.measures]
        learnt = Cased(layout=True, measures=tuple(new[: result.margin]))
    else:
        learnt = Cased(calm_on=max(before.calm_on, day + result.margin))
        zone = replace(
            zone,
            extras=zone.extras if sites.alerted_for(zone, day) else (),
            calm_on=max(zone.calm_on, learnt.calm_on),
            calm_on_as_told=in_public(zone).calm_on,
        )
    if secretly_by is None:
        return _told(zone, learnt), learnt
    return replace(zone, in_secret=zone.in_secret | {secretly_by: _together([own, learnt])}), learnt


def reveal(records: Records, fact: Casing) -> None:
    """A secret casing has been shown to the table."""
    if zone := records.get(Zone, fact.zone):
        world.reveal(records, records.need(Site, zone.id))
        still_there = tuple(one for one in fact.learnt if one in sites.measures(zone))
        records.save(_told(zone, Cased(fact.check.passed, still_there, fact.calm_on)))


def _told(zone: Zone, learnt: Cased) -> Zone:
    known = _together([in_public(zone), learnt])
    as_told = known.calm_on if known.calm_on < zone.calm_on else None
    return replace(zone, cased=known.layout, known=known.measures, calm_on_as_told=as_told)


def _together(parts: Iterable[Cased]) -> Cased:
    parts = list(parts)
    measures = dict.fromkeys(one for part in parts for one in part.measures)
    return Cased(any(part.layout for part in parts), tuple(measures), max(part.calm_on for part in parts))


def is_in_time(play: Play) -> bool:
    """Ruling: until the sentries first move, a casing still counts for a raid that is open."""
    return play.round == 1 and play.intruders_turn and not play.players_watch and play.ending is None


def put_on_board(play: Play, learnt: Cased) -> None:
    play.known += [one for one in learnt.measures if one not in play.known]
    if play.fog:
        fog.mark_those_cased(play)
