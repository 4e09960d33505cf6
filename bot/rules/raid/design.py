"""Making raids, and opening them for the computer to play."""

from collections.abc import Sequence

from bot.core import UserError
from bot.core.design import BoardDesigner, Draft
from bot.core.records import Records
from bot.core.world import Character, Site, sheet_of
from bot.rules.raid import engine, opening, sample
from bot.rules.raid.generator.defences import HARDEST
from bot.rules.raid.generator.site import furnish
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import RaidSheet, Zone
from bot.rules.raid.terms import Ending

_USUAL_CHANCE = 0.65
_WEIGHT_OF_THE_USUAL = 2
"""In games."""


class RaidDesigner(BoardDesigner):
    ready_made = sample.CREW
    hardest = HARDEST
    plans = 1
    measure = "getting the job done"
    win = Ending.SUCCESS
    trial_games = 9

    def furnish(self, draft: Draft, hardness: int) -> None:
        furnish(draft, hardness)

    def chance(self, records: Records, site: Site, crew: Sequence[Character], seed: str) -> float:
        """So few games often flatter or wrong a zone, so their result is drawn toward that of the usual one."""
        wins = super().chance(records, site, crew, seed) * self.trial_games
        return (wins + _USUAL_CHANCE * _WEIGHT_OF_THE_USUAL) / (self.trial_games + _WEIGHT_OF_THE_USUAL)

    def furnish_sample(self, records: Records, site: Site) -> None:
        records.save(sample.zone(site.id))

    def is_ready(self, records: Records, site: Site) -> bool:
        return records.get(Zone, site.id) is not None

    def open(self, records: Records, site: Site, crew: Sequence[Character]) -> RaidMatch:
        """The crew are let in without joining, since at the real table they may be in another raid."""
        zone = records.get(Zone, site.id)
        if zone is None:
            raise UserError(f"{site.name} has no zone. Draw one with /raid zone.")
        if not zone.chart.where("O"):
            raise UserError(f"The zone at {site.name} has no objective. Mark one with O, in /raid zone.")
        match = RaidMatch(records, opening.raid_on(records, zone))
        for character in crew:
            match.game.sheets[character.id] = sheet_of(records, RaidSheet, character)
            match.game.admit(character.id)
        engine.carry_on(match.game)
        match.store()
        return RaidMatch(records, match.record)
