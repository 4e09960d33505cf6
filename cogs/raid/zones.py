"""A site's zone: the GM draws it, and the crew cases it."""

from enum import StrEnum
from functools import partial
from typing import Annotated

import discord
from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.text import bold, counted, listed
from bot.core.world import Site, amended, sheet_of, today
from bot.rules.raid import geometry, maps, sites
from bot.rules.raid.checks import Attempt, Checked, Skill
from bot.rules.raid.geometry import Facing
from bot.rules.raid.maps import KEYS, LEGEND, MAX_SENTRIES, READY_MADE
from bot.rules.raid.records import Measure, Picking, Placed, Raid, RaidSheet, Sentry, Zone
from bot.ui import (
    Actor,
    Audience,
    Card,
    Field,
    Form,
    Nature,
    OddsOnly,
    Option,
    SiteName,
    Turn,
    Visibility,
    action,
    command,
)
from bot.ui.checks import forecast
from bot.ui.incoming import download
from cogs.raid import playing, wording
from cogs.raid.preparing import Score
from cogs.raid.seating import Job, open_raids

_LARGEST_FILE = 50_000
_BLANK = "\n".join([*["." * 9] * 8, "E" + "." * 8])

SquareName = Annotated[str, Option("A square, such as C4")]


class Research(StrEnum):
    APPEARANCE = "appearance"
    SCHOLARSHIP = "scholarship"


class Extra(StrEnum):
    SENTRY = Measure.SENTRY
    LOCK = Measure.LOCK
    TRAP = Measure.TRAP


class Hurdle(StrEnum):
    NONE = "no check"
    SUBTERFUGE = Skill.SUBTERFUGE
    PERCEPTION = Skill.PERCEPTION
    ATTACK = Skill.ATTACK
    DEFENCE = Skill.DEFENCE
    APPEARANCE = Skill.APPEARANCE
    SCHOLARSHIP = Skill.SCHOLARSHIP


def zone_at(turn: Turn, site: Site) -> Zone:
    if zone := turn.records.get(Zone, site.id):
        return zone
    raise UserError(f"{site.name} has no zone yet. A GM draws one with /raid zone.")


@command("raid zone", Nature.READS, gm=True)
async def zone_command(
    turn: Turn,
    site: SiteName,
    ready: Annotated[str | None, Option("Use a ready-made zone", suggest=lambda _: list(READY_MADE))] = None,
    file: Annotated[discord.Attachment | None, Option("The zone as a text file. With neither, a form opens")] = None,
) -> None:
    """Draw a site's zone as text, one character to a square"""
    if file is not None:
        if file.size > _LARGEST_FILE:
            raise UserError(
                f"That file is far larger than a zone of {geometry.MAX_SIDE} by {geometry.MAX_SIDE} squares."
            )
        turn.sequel = partial(_draw, site, maps.decode(await download(file)))
    elif ready is not None:
        turn.sequel = partial(
            _draw, site, READY_MADE[names.find(ready, map(names.Called, READY_MADE), "ready zone").name]
        )
    else:
        turn.sequel = partial(_ask_for_map, site)


def _ask_for_map(site: str, turn: Turn) -> None:
    where = roster.site_called(turn.records, site)
    old = turn.records.get(Zone, where.id)
    fields = [
        Field("map", "The zone", "\n".join(old.rows) if old else _BLANK, 4_000),
        Field("legend", "Legend (for reading only)", LEGEND, 400, required=False),
    ]
    turn.ask(Form(where.name, save_map.route(where.id), fields))


@action("raid.map", Nature.CHANGES, gm=True)
def save_map(turn: Turn, site: str) -> None:
    _draw(turn.records.need(Site, site).name, turn.fields["map"], turn)


def _draw(site: str, text: str, turn: Turn) -> None:
    where = roster.site_called(turn.records, site)
    _show_zone(turn, where, sites.draw(turn.records.get(Zone, where.id), where.id, text))


def _show_zone(turn: Turn, site: Site, zone: Zone) -> None:
    turn.records.save(zone)
    _gms_map(turn, site, zone)


def _gms_map(turn: Turn, site: Site, zone: Zone) -> None:
    lost = maps.unreachable(
        zone.chart, "".join(sentry.keys for sentry in zone.sentries) if zone.picking is Picking.KEY else KEYS
    )
    warning = [f"**Nobody can reach {listed(lost[:10])}{' and more' * bool(lost[10:])}.**"] * bool(lost)
    if any(raid.site == site.id for raid in open_raids(turn.records)):
        warning.append("This is for later raids. To change the one under way, use `/raid figure` and `/raid square`.")
    job = Job(turn.records, Raid(site.id, sites.set_up(zone, today(turn.records))))
    text = "\n".join([f"### {bold(site.name)}", *warning, *zone_page(turn, zone)])
    turn.reply(Card(text, drawing=lambda: playing.drawn(job, for_gm=True, state="The GM's map")))


def _cased_map(turn: Turn, site: Site, zone: Zone) -> None:
    job = Job(turn.records, Raid(site.id, sites.set_up(zone, today(turn.records), as_cased=True)))
    turn.reply(
        Card("The zone, as far as it is known.", drawing=lambda: playing.drawn(job, for_gm=False, state="As cased"))
    )


@command("raid map", Nature.READS)
def map_command(turn: Turn, site: SiteName) -> None:
    """See a site's zone, as far as you know it"""
    where = turn.records.find(Site, site)
    zone = turn.records.get(Zone, where.id)
    if turn.is_gm:
        _gms_map(turn, where, zone_at(turn, where))
    elif zone and zone.cased:
        _cased_map(turn, where, zone)
    else:
        raise UserError(f"Nobody has a map of {where.name} yet. Try /raid case.")


def zone_page(turn: Turn, zone: Zone) -> list[str]:
    """Nothing, for players who have not cased it and not alerted it."""
    days = sites.alerted_for(zone, today(turn.records))
    lines = [f"Alerted for {counted(days, 'more day')}."] * bool(days)
    if not turn.is_gm:
        cased = ["Cased: `/raid map` shows it."] * zone.cased
        return [*lines, *cased, *(f"- {wording.measure(one)}" for one in zone.known)]
    for number, sentry in enumerate(zone.sentries, 1):
        facts = [
            f"facing {sentry.facing}",
            wording.scores(sentry.scores, (Skill.PERCEPTION, Skill.SPEED)),
            *["asleep"] * sentry.asleep,
            *["a light"] * sentry.light,
            *(f"key {k}" for k in sentry.keys),
        ]
        lines.append(f"- Sentry {number} at {geometry.name(sentry.square)}: {' · '.join(facts)}")
    others = [wording.measure(one) for one in sites.measures(zone) if one.measure is not Measure.SENTRY]
    groups = {
        "Also": others,
        "For the alert": map(wording.measure, zone.extras * bool(days)),
        "Cased": map(wording.measure, zone.known),
    }
    lines += [f"{name}: {text}" for name, these in groups.items() if (text := listed(these))]
    return [*lines, f"Locks: {zone.picking} · objectives: {zone.objective_check or 'no'} check"]


@command("raid sentry", Nature.CHANGES, gm=True)
def sentry_command(
    turn: Turn,
    site: SiteName,
    square: SquareName,
    facing: Annotated[Facing | None, Option("Which way it looks")] = None,
    perception: Score = None,
    attack: Score = None,
    defence: Score = None,
    speed: Score = None,
    asleep: Annotated[bool | None, Option("Whether it is asleep")] = None,
    light: Annotated[bool | None, Option("Whether it carries a light")] = None,
    keys: Annotated[str | None, Option("The keys that it carries: a, b, c or none")] = None,
    remove: Annotated[bool, Option("Take it away")] = False,
) -> None:
    """Add, change or remove the sentry on a square of a zone"""
    where = turn.records.find(Site, site)
    zone = zone_at(turn, where)
    at = zone.chart.square(square)
    others = [one for one in zone.sentries if one.square != at]
    if len(others) >= MAX_SENTRIES or at in zone.chart.doors:
        raise UserError(f"A zone has at most {MAX_SENTRIES} sentries, and none in a doorway.")
    old = next((one for one in zone.sentries if one.square == at), Sentry(at, Facing.SOUTH))
    given = {Skill.PERCEPTION: perception, Skill.ATTACK: attack, Skill.DEFENCE: defence, Skill.SPEED: speed}
    carried = None if keys is None else "".join(key for key in KEYS if key in keys.lower())
    new = amended(
        old,
        facing=facing,
        asleep=asleep,
        light=light,
        keys=carried,
        scores=old.scores | {k: v for k, v in given.items() if v},
    )
    zone = replace(zone, sentries=tuple(sorted([*others, *[new] * (not remove)], key=lambda one: one.square)))
    _show_zone(turn, where, replace(zone, known=tuple(one for one in zone.known if one in sites.measures(zone))))


@command("raid rules", Nature.CHANGES, gm=True)
def rules(
    turn: Turn,
    site: SiteName,
    locks: Annotated[Picking | None, Option("What opens a locked door, besides its key")] = None,
    objective: Annotated[Hurdle | None, Option("The check that an objective takes")] = None,
) -> None:
    """Say how a zone's locks and objectives are overcome"""
    where = turn.records.find(Site, site)
    zone = amended(zone_at(turn, where), picking=locks)
    if objective is not None:
        zone = replace(zone, objective_check=None if objective is Hurdle.NONE else Skill(objective))
    _show_zone(turn, where, zone)


@command("raid measure", Nature.CHANGES, gm=True)
def measure(turn: Turn, site: SiteName, kind: Annotated[Extra, Option("What to add")], square: SquareName) -> None:
    """Add a secret measure to an alerted site, until the alert lapses"""
    where = turn.records.find(Site, site)
    zone = zone_at(turn, where)
    _show_zone(
        turn, where, sites.add_extra(zone, Placed(Measure(kind), zone.chart.square(square)), today(turn.records))
    )


@action("raid.alert", Nature.CHANGES, gm=True)
def alert(turn: Turn, site: str, news: str) -> None:
    where = turn.records.need(Site, site)
    turn.seen.append(news)
    _show_zone(turn, where, zone_at(turn, where))
    turn.reply("Add its new secret measures with `/raid measure`.")


@command("raid case", Nature.CHANGES)
def case(
    turn: Turn,
    site: SiteName,
    skill: Annotated[Research, Option("Visit in disguise, or research it")] = Research.SCHOLARSHIP,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Case a site. A failure alerts it"""
    who, where = turn.acting(character), turn.records.find(Site, site)
    attempt = Attempt(skill, sheet_of(turn.records, RaidSheet, who).scores.get(Skill(skill), Skill(skill).unlisted))
    zone, deed = zone_at(turn, where), f"{turn.playing(who)} cases {bold(where.name)}"
    if odds:
        turn.reply(forecast(f"{deed}:", attempt.check.odds()))
        return
    turn.require_not_blind()
    result, day = Checked(attempt, attempt.check.roll(turn.dice).actor), today(turn.records)
    zone, learnt = sites.case(zone, result, day)
    turn.records.save(zone)
    chart = zone.chart
    lines = [
        f"{len(chart.rows[0])} by {len(chart.rows)} squares, with a way in at {wording.squares(chart.where('E'))}."
    ]
    if result.passed:
        lines += [f"- {wording.measure(one)}" for one in learnt] or ["No new security measure comes to light."]
        _cased_map(turn, where, zone)
    else:
        lines.append(
            f"The site is **alerted** for {counted(sites.alerted_for(zone, day), 'day')}. "
            "GM: add secret measures with `/raid measure`."
        )
    full = [f"### {wording.headline(result)}", f"{deed}: {wording.dice(result)}", *lines]
    text = "\n".join(full if who.owner else [f"### **{result.verdict.value}**", deed, *lines])
    turn.announce(
        text,
        wording.tone(result),
        secret="" if who.owner else "\n".join(full),
        pings=[] if result.passed else turn.other_gms,
    )
