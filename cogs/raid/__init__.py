"""Raid."""

from collections.abc import Sequence
from contextlib import suppress

from bot.campaign import samples
from bot.core import UserError
from bot.core.records import Records
from bot.core.text import bold
from bot.core.world import Character, Site, today
from bot.rules.raid import maps, moves, sites
from bot.rules.raid.checks import Skill
from bot.rules.raid.maps import READY_MADE
from bot.rules.raid.records import Caper, Raid, RaidSheet, Zone
from bot.ui import Card, System, TableCog, Turn, Waiting
from cogs.raid import playing, preparing, seating, zones
from cogs.raid.seating import Job

_GUIDE = """\
Sneak across a map as two decoys, either of which could be you. A decoy is lost when a sentry has a clear \
line to it, or is facing it from the next square, and losing the last reveals you. The board stripes those squares. \
Checks are 3d6, at or under a score.

A turn has an **action** (moving is one), a **snap** (the quick check that lets you act while hidden) and a **guard** \
(to **duck** when a sentry looks round). A sentry that fails its check, or that you duck, is yours to **shove**: move \
it and turn it.

**Anyone** `/raid quick` needs no set-up. `/campaign sample` opens a raid that is ready to play.
**Players** `/raid sheet` once, with standing orders. `/raid case` a site first if you dare. Then **Join**, and \
**My turn** for the map and the controls, or type `/raid move`, `vanish` and `attack`.
**GM** `/raid zone` draws a site as text or takes a ready one, and `/raid sentry` gives numbers. `/raid start` opens \
the board. **Run sentries** plays them while they are unaware, and **GM** shows the full map. `/raid figure` and \
`/raid square` change anything, and `/raid caper add` strings raids together.

-# After "Raid", version 2.5.2, by Frameworks Games. Its page on checks could not be found, so checks, turns and \
lines are pieced together from the same wiki's other pages.
"""

_CREW = (
    RaidSheet({Skill.SUBTERFUGE: 12, Skill.PERCEPTION: 11, Skill.SCHOLARSHIP: 11}),
    RaidSheet({Skill.SUBTERFUGE: 13, Skill.SPEED: 5}),
    RaidSheet({Skill.SUBTERFUGE: 11, Skill.APPEARANCE: 13}),
    RaidSheet({Skill.SUBTERFUGE: 11, Skill.ATTACK: 12, Skill.DEFENCE: 11}),
)


class RaidSystem(System):
    key = "raid"
    title = "Raid"
    blurb = "decoys, sentries and sight lines on a real map"
    guide = _GUIDE
    kinds = (RaidSheet, Zone, Raid, Caper)
    game = Raid

    def sample(self, turn: Turn, crew: Sequence[Character]) -> Card:
        site = samples.sample_site(turn.records, "Tar Street Warehouse", "Two night watchmen, one lamp, and an office.")
        samples.equip(turn.records, crew, _CREW)
        turn.records.save(zone := sites.draw(None, site.id, READY_MADE["Warehouse"]))
        turn.records.save(raid := Raid(site.id, sites.set_up(zone, today(turn.records))))
        for character in crew:
            if character.owner:
                self.welcome(turn, character)
        turn.bring_board(raid)
        return Card(
            f"### Raid: {bold(site.name)}\n"
            "The manifest is in the office, at the O. Get it, and leave the way you came.\n"
            "- Press **My turn** on the board, and keep your decoys off the striped squares\n"
            "- GM: press **Run sentries** when they have all gone"
        )

    def welcome(self, turn: Turn, character: Character) -> None:
        for job in (Job(turn.records, raid, turn.dice) for raid in seating.open_raids(turn.records)):
            # A ready-made character walks straight into a ready-made zone, if it can.
            with suppress(UserError):
                if job.play.rows == maps.read(READY_MADE["Warehouse"]):
                    job.join(character)
                    job.save()

    def board(self, records: Records, game: str) -> Card:
        return playing.board(records, game)

    def character_page(self, turn: Turn, character: Character) -> list[str]:
        sheet = turn.records.get(RaidSheet, character.id)
        return preparing.sheet_page(sheet) if sheet and turn.viewer.controls(character) else []

    def site_page(self, turn: Turn, site: Site) -> list[str]:
        zone, raids = turn.records.get(Zone, site.id), (r.play for r in turn.records.all(Raid) if r.site == site.id)
        return [
            *(zones.zone_page(turn, zone) if zone else []),
            *sorted(f"- A raid: {play.ending or 'under way'}" for play in raids),
        ]

    def inbox(self, turn: Turn) -> list[Waiting]:
        records, waiting = turn.records, []
        for job in (Job(records, raid) for raid in seating.open_raids(records)):
            owners = {(c.owner if (c := job.character(actor)) else None) for actor in moves.waiting_for(job.game)}
            if any(figure.intruder for figure in job.play.figures) and (
                turn.caller.user in owners or (turn.is_gm and None in owners)
            ):
                waiting.append(Waiting(f"Your move at {bold(job.title)}", playing.my_turn.route(job.raid.id)))
        for zone in records.all(Zone) if turn.is_gm else ():
            if sites.alerted_for(zone, today(records)) and not zone.extras:
                news, name = f"{zone.id}x{zone.calm_on}", records.need(Site, zone.id).name
                waiting.append(
                    Waiting(f"{bold(name)} is alerted: add secret measures", zones.alert.route(zone.id, news), news)
                )
        return sorted(waiting)


class RaidCog(TableCog, name="Raid"):
    groups = {"raid": "Raid: decoys, sentries and sight lines on a map", "raid caper": "Several hot spots in one job"}
    system = RaidSystem()
