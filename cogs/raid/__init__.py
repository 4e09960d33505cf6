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
Sneak across a map as two *decoys*, either of which could be you. A striped square is watched, and costs a decoy. \
Losing the last reveals you. Checks are 3d6, at or under a score.

1. The GM picks **Raid** in `/play`, and presses **Open**.
2. Players **Join**, and may **Case the site**.
3. **Head for…** moves you safely, and **My turn** has the rest. Then the sentries move.
4. Do the objective with **Act…**, and head for a way out.

A turn has an *action* (moving is one), a *snap* (the check that lets you act while hidden) and a *guard* (to *duck* \
when a sentry looks round). **Shove** moves a sentry that lost its check.

**GM** on the board shows the full map and changes anything. `/raid zone` draws your own.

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
