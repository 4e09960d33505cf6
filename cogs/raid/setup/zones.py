"""Drawing a site's zone, and manning it."""

from enum import StrEnum
from functools import partial
from typing import Annotated

import discord
from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.text import bold, listed
from bot.core.world import Site, amended, today
from bot.rules.raid import geometry, maps, sites
from bot.rules.raid.maps import KEYS, LEGEND, READY_MADE
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import Placed, Raid, Sentry, Zone
from bot.rules.raid.terms import Facing, Measure, Picking, Skill
from bot.rules.raid.view.pages import see_zone
from bot.ui import Card, Field, Form, Nature, Option, SiteName, Turn, action, command
from bot.ui.incoming import download
from cogs.raid import panels
from cogs.raid.options import Score, SquareName, zone_at
from cogs.raid.wording import pages

_MOST_NAMED = 10
_LARGEST_FILE = 50_000
_BLANK = "\n".join(["........."] * 8 + ["E........"])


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
    show_gms_map(turn, site, zone)


def show_gms_map(turn: Turn, site: Site, zone: Zone) -> None:
    lines = [f"### {bold(site.name)}"]
    lost = sites.unreachable(zone)
    if len(lost) > _MOST_NAMED:
        lost = [*lost[:_MOST_NAMED], "more"]
    if lost:
        lines.append(f"**Nobody can reach {listed(lost)}.**")
    if any(match.record.site == site.id for match in RaidMatch.in_play(turn.records)):
        lines.append("This is for later raids. To change the one under way, use `/raid figure` and `/raid square`.")
    day = today(turn.records)
    lines += pages.zone(see_zone(zone, day, turn.viewer))
    view = RaidMatch(turn.records, Raid(site.id, sites.set_up(zone, day))).view(turn.viewer)
    turn.reply(Card("\n".join(lines), drawing=partial(panels.map_of, view, "The GM's map")))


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
    if remove:
        _show_zone(turn, where, sites.without_sentry(zone, at))
        return
    old = next((one for one in zone.sentries if one.square == at), Sentry(at, Facing.SOUTH))
    given = {Skill.PERCEPTION: perception, Skill.ATTACK: attack, Skill.DEFENCE: defence, Skill.SPEED: speed}
    scores = old.scores | {skill: score for skill, score in given.items() if score is not None}
    carried = None if keys is None else "".join(key for key in KEYS if key in keys.lower())
    new = amended(old, facing=facing, asleep=asleep, light=light, keys=carried, scores=scores)
    _show_zone(turn, where, sites.with_sentry(zone, new))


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
