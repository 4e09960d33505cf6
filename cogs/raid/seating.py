"""A raid with its people's names, as the cog sees it."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from bot.core import Dice, UserError
from bot.core.dice import fair_dice
from bot.core.games import GM
from bot.core.records import Records
from bot.core.world import Character, Site, sheet_of
from bot.rules.raid import engine, sites
from bot.rules.raid.game import Game
from bot.rules.raid.records import MAX_INTRUDERS, Ending, Play, Raid, RaidSheet, Status
from bot.ui import Turn
from bot.ui.games import Seated


@dataclass
class Job(Seated):
    records: Records
    raid: Raid
    dice: Dice = fair_dice

    @cached_property
    def game(self) -> Game:
        found = None if self.raid.play.ending else sites.hot_spot(self.records, self.raid.site)
        sheets = {
            f.character: s
            for f in self.raid.play.figures
            if f.character and (s := self.records.get(RaidSheet, f.character))
        }
        return Game(self.raid.play.copy(), sheets, self.dice, sites.edges(*found) if found else ())

    @property
    def play(self) -> Play:
        return self.game.play

    @property
    def title(self) -> str:
        return self.records.need(Site, self.raid.site).name

    @property
    def step(self) -> tuple[str, str]:
        return self.raid.id, self.records.stamp(self.raid)

    @property
    def cast(self) -> list[Character | None]:
        return [self.records.get(Character, figure.character) for figure in self.play.figures]

    def name(self, actor: int) -> str:
        if actor == GM:
            return "The GM"
        character, figure = self.character(actor), self.play.figures[actor]
        return character.name if character else f"{'Intruder' if figure.intruder else 'Sentry'} {figure.number}"

    @property
    def entries(self) -> list[int]:
        return [] if self.play.players_watch else self.game.chart.where("E")

    def join(self, character: Character, entry: int | None = None) -> None:
        """As an intruder, or where the players are the watch, as the first sentry that nobody plays."""
        play, sheet = self.play, sheet_of(self.records, RaidSheet, character)
        for other in open_raids(self.records):
            if any(f.character == character.id and f.status is Status.ACTIVE for f in other.play.figures):
                raise UserError(
                    f"{character.name} is in a raid already, at {self.records.need(Site, other.site).name}."
                )
        free = [figure for figure in play.figures if not figure.intruder and figure.character is None]
        if (not free) if play.players_watch else sum(f.intruder for f in play.figures) >= MAX_INTRUDERS:
            raise UserError("There is no room for anyone else in this raid.")
        if any(figure.character == character.id for figure in play.figures):
            raise UserError(
                f"{character.name} has had their part in this raid. The GM can bring them back with /raid figure."
            )
        self.game.sheets[character.id] = sheet
        if play.players_watch:
            free[0].character = character.id
        else:
            self.game.admit(character.id, entry)
        engine.carry_on(self.game)

    def save(self) -> None:
        """A raid that has just ended settles its hot spot: a success if the job was done."""
        if self.play.ending and not self.raid.play.ending and (found := sites.hot_spot(self.records, self.raid.site)):
            won = (self.play.ending is Ending.SUCCESS) != self.play.players_watch
            self.records.save(sites.with_spot(*found, replace(found[1], succeeded=won)))
        self.raid = replace(self.raid, play=self.play)
        self.records.save(self.raid)


def open_raids(records: Records) -> list[Raid]:
    return [raid for raid in records.all(Raid) if not raid.play.ending]


async def by_id(turn: Turn, raid: str) -> Job:
    job = Job(turn.records, turn.records.need(Raid, raid), turn.dice)
    await turn.sit_at(job.raid)
    return job


async def here(turn: Turn) -> Job:
    return await by_id(
        turn, (await turn.game_here(open_raids(turn.records), "raid", "A GM opens one with /raid start.")).id
    )
