"""Raid."""

from collections.abc import Mapping, Sequence

from bot.core.records import Records
from bot.core.text import bold
from bot.core.views import ANY_GM
from bot.core.world import Character, Site, today
from bot.rules.raid import asked, casing, sites
from bot.rules.raid.design import RaidDesigner
from bot.rules.raid.facts import Casing, QuickCheck, Step
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.opening import as_drawn
from bot.rules.raid.records import Caper, Raid, RaidSheet, Zone
from bot.rules.raid.view.pages import see_zone
from bot.rules.raid.view.steps import see_casing, see_quick, see_step
from bot.ui import Card, TableCog, Teller, Turn, Waiting
from bot.ui.cards import Picture
from bot.ui.games.system import BoardSystem
from bot.ui.jobs import Job
from cogs.raid import aftermath, board, panels, sample, sheet, story
from cogs.raid.setup import opening, zones
from cogs.raid.wording import pages, steps

_GUIDE = """\
Sneak across a map as two decoys, either of which could be you. A decoy is lost when a sentry has a clear \
line to it, or is facing it from the next square, and losing the last reveals you. The board stripes those squares, \
but shows only the sentries and keys that you have cased or seen. \
Checks are 3d6, at or under a score.

A turn has an **action** (moving is one), a **snap** (the quick check that lets you act while hidden) and a **guard** \
(to **duck** when a sentry looks round). A sentry that fails its check, or that you duck, is yours to **shove**: move \
it and turn it.

**Anyone** `/raid quick` needs no set-up. `/campaign sample` opens a raid that is ready to play.
**Players** `/raid sheet` once, with standing orders. `/raid case` a site first if you dare. Then **Join**, and \
**My turn** for the map and the controls, or type `/raid move`, `vanish` and `attack`. **Head for…** moves you \
safely and ends each turn until something happens. **Options** has standing orders and sitting out.
**GM** `/raid zone` draws a site as text or takes a ready one. The site's guards are its sentries, and \
`/raid guard` and `/raid sentry` give numbers. `/raid start` opens \
the board. **Run sentries** plays them while they are unaware, or **Options** lets them run by themselves. \
**GM** shows the full map. `/raid figure` and \
`/raid square` change anything, and `/raid caper add` strings raids together.

-# After "Raid", version 2.5.2, by Frameworks Games. Its page on checks could not be found, so checks, turns and \
lines are pieced together from the same wiki's other pages.
"""


class RaidSystem(BoardSystem):
    key = "raid"
    title = "Raid"
    blurb = "decoys, sentries and sight lines on a real map"
    guide = _GUIDE
    guard_command = "/raid guard"
    kinds = (RaidSheet, Zone, Raid, Caper)
    tellers = (
        Teller(Step, see_step, steps.step, steps.rolls, story=story.raid, aftermath=aftermath.step),
        Teller(QuickCheck, see_quick, steps.quick, story=story.quick),
        Teller(Casing, see_casing, steps.casing, revealed=casing.reveal, story=story.casings),
    )
    driver = board.DRIVER
    designer = RaidDesigner()
    editor = sheet.EDITOR
    checks = asked.RaidChecks()
    goal = (
        "Get next to the gold **O** and take what you came for, then leave by a green **E** or **X**. "
        "You move as two decoys: keep them off the striped squares, which a sentry can see."
    )

    def sample(self, turn: Turn, crew: Sequence[Character]) -> Card:
        return sample.set_up(turn, crew)

    def numbers(self, records: Records, character: Character) -> Mapping[str, int]:
        return asked.numbers(records, character)

    async def open_job(self, turn: Turn, site: Site) -> None:
        turn.post(self.scene(turn, site))
        await opening.open_raid(turn, site)

    def picture_of(
        self, records: Records, site: Site, crew: Sequence[Character], grief: Mapping[int, float] | None = None
    ) -> Picture | None:
        """With no crew and no fog, which would hide the entry and fade every sentry."""
        view = RaidMatch(records, as_drawn(records, records.need(Zone, site.id))).view(ANY_GM)
        return panels.map_of(view, "The GM's map") if grief is None else self.driver.layout.shaded(view, grief)

    def character_page(self, turn: Turn, character: Character) -> list[str]:
        return sheet.EDITOR.page(turn, character)

    def site_page(self, turn: Turn, site: Site) -> list[str]:
        zone = turn.records.get(Zone, site.id)
        return pages.zone(see_zone(turn.records, zone, turn.viewer)) if zone else []

    def jobs(self, turn: Turn) -> list[Job]:
        found = []
        for raid in turn.records.all(Raid):
            crew = [figure.character for figure in raid.play.figures if figure.intruder != raid.play.players_watch]
            found.append(self.job(turn, raid, raid.site, crew, raid.play.ending))
        return found

    def inbox(self, turn: Turn) -> list[Waiting]:
        alerts = _alerts(turn) if turn.is_gm else []
        return sorted(super().inbox(turn) + alerts)


def _alerts(turn: Turn) -> list[Waiting]:
    waiting = []
    for zone in turn.records.all(Zone):
        if sites.alerted_for(zone, today(turn.records)) and not zone.extras:
            news = f"{zone.id}x{zone.calm_on}"
            text = f"{bold(turn.records.need(Site, zone.id).name)} is alerted: add secret measures"
            waiting.append(Waiting(text, zones.alert.route(zone.id, news), news))
    return waiting


class RaidCog(TableCog, name="Raid"):
    groups = {"raid": "Raid: decoys, sentries and sight lines on a map", "raid caper": "Several hot spots in one job"}
    system = RaidSystem()
