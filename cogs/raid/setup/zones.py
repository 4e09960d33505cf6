"""Drawing a site's zone, and its rules."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from typing import Annotated

import discord
from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.text import bold, escape
from bot.core.world import Site, amended, today
from bot.rules.raid import geometry, maps, opening, sites, zone_text
from bot.rules.raid.legend import LEGEND
from bot.rules.raid.maps import READY_MADE
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import Placed, Zone
from bot.rules.raid.terms import Measure, Picking, Skill
from bot.rules.raid.view.pages import see_hazards, see_redrawing, see_zone
from bot.ui import Card, Field, Form, Nature, Option, SiteName, Turn, action, command
from bot.ui.incoming import download
from cogs.raid import panels
from cogs.raid.options import SquareName, zone_at
from cogs.raid.wording import pages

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
    file: Annotated[discord.Attachment | None, Option("A text or CSV file. With neither, a form opens")] = None,
) -> None:
    """Draw a site's zone as text, one character to a square"""
    if file is not None:
        if file.size > _LARGEST_FILE:
            raise UserError(
                f"That file is far larger than a zone of {geometry.MAX_SIDE} by {geometry.MAX_SIDE} squares."
            )
        is_csv = file.filename.lower().endswith(".csv")
        turn.sequel = partial(_draw, site, maps.decode(await download(file)), is_csv=is_csv)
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
        Field("map", "The zone", zone_text.written(old.rows) if old else _BLANK, 4_000),
        Field("legend", "Legend (for reading only)", LEGEND, 400, required=False),
    ]
    turn.ask(Form(where.name, save_map.route(where.id), fields))


@action("raid.map", Nature.CHANGES, gm=True)
def save_map(turn: Turn, site: str) -> None:
    _draw(turn.records.need(Site, site).name, turn.fields["map"], turn)


def _draw(site: str, text: str, turn: Turn, *, is_csv: bool = False) -> None:
    where = roster.site_called(turn.records, site)
    reading = zone_text.read(text, is_csv=is_csv)
    try:
        zone = sites.with_rows(turn.records.get(Zone, where.id), where.id, reading.rows)
    except UserError as refusal:
        # Its row and column are those of the zone as it was read.
        raise UserError(" ".join([str(refusal), *reading.notes])) from None
    change_zone(turn, where, zone, [escape(" ".join(reading.notes))] if reading.notes else [])


def change_zone(turn: Turn, site: Site, zone: Zone, news: Sequence[str] = ()) -> None:
    """Save it, and show the GM the result and whatever it has replaced."""
    old = turn.records.get(Zone, site.id)
    lost = pages.redrawing(see_redrawing(turn.records, old, zone)) if old else []
    turn.records.save(zone)
    show_gms_map(turn, site, zone, [*news, *lost])


def show_gms_map(turn: Turn, site: Site, zone: Zone, news: Sequence[str] = ()) -> None:
    lines = [f"### {bold(site.name)}", *news, *pages.hazards(see_hazards(zone, today(turn.records)))]
    if any(match.record.site == site.id for match in RaidMatch.in_play(turn.records)):
        lines.append("This is for later raids. To change the one under way, use `/raid figure` and `/raid square`.")
    lines += pages.zone(see_zone(turn.records, zone, turn.viewer))
    view = RaidMatch(turn.records, opening.as_drawn(turn.records, zone)).view(turn.viewer)
    turn.reply(Card("\n".join(lines), drawing=partial(panels.map_of, view, "The GM's map")))


@command("raid rules", Nature.CHANGES, gm=True)
def rules(
    turn: Turn,
    site: SiteName,
    locks: Annotated[Picking | None, Option("What opens a locked door, besides its key")] = None,
    objective: Annotated[Hurdle | None, Option("The check that an objective takes")] = None,
    fog: Annotated[bool | None, Option("Whether intruders are shown only the sentries and keys they know of")] = None,
) -> None:
    """Say how a zone's locks and objectives are overcome, and whether it has fog"""
    where = turn.records.find(Site, site)
    zone = amended(zone_at(turn, where), picking=locks, fog=fog)
    if objective is not None:
        zone = replace(zone, objective_check=None if objective is Hurdle.NONE else Skill(objective))
    change_zone(turn, where, zone)


@command("raid measure", Nature.CHANGES, gm=True)
def measure(turn: Turn, site: SiteName, kind: Annotated[Extra, Option("What to add")], square: SquareName) -> None:
    """Add a secret measure to an alerted site, until the alert lapses"""
    where = turn.records.find(Site, site)
    zone = zone_at(turn, where)
    change_zone(
        turn, where, sites.add_extra(zone, Placed(Measure(kind), zone.chart.square(square)), today(turn.records))
    )


@action("raid.alert", Nature.CHANGES, gm=True)
def alert(turn: Turn, site: str, news: str) -> None:
    where = turn.records.need(Site, site)
    turn.seen.append(news)
    change_zone(turn, where, zone_at(turn, where))
    turn.reply("Add its new secret measures with `/raid measure`.")
