"""A heist with its people's names, as the cog sees it."""

from dataclasses import dataclass
from functools import cached_property

from bot.core import Dice
from bot.core.dice import fair_dice
from bot.core.games import GM
from bot.core.records import Records
from bot.core.world import Character, Site
from bot.rules.heist import staging
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.game import Game
from bot.rules.heist.records import Heist, Phase, Play
from bot.ui import Turn
from bot.ui.games import Seated


@dataclass
class Job(Seated):
    records: Records
    heist: Heist
    dice: Dice = fair_dice

    @cached_property
    def game(self) -> Game:
        return staging.load(self.records, self.heist, self.dice)

    @property
    def play(self) -> Play:
        return self.game.play

    @property
    def title(self) -> str:
        return self.records.need(Site, self.heist.site).name

    @property
    def step(self) -> tuple[str, str]:
        """The answers to a roll or a hit come from a sheet, so a change to that makes them stale too."""
        pending = self.play.roll or self.play.hit
        sheet = self.records.get(FateSheet, self.play.members[pending.member].character) if pending else None
        return self.heist.id, ".".join(self.records.stamp(record) for record in (self.heist, sheet) if record)

    @property
    def cast(self) -> list[Character | None]:
        return [self.records.get(Character, member.character) for member in self.play.members]

    def name(self, actor: int) -> str:
        character = self.character(actor)
        return character.name if character else "The GM" if actor == GM else "Somebody"

    def save(self) -> None:
        self.heist = staging.store(self.records, self.heist, self.game)


def open_heists(records: Records) -> list[Heist]:
    return [heist for heist in records.all(Heist) if heist.play.phase is not Phase.OVER]


async def by_id(turn: Turn, heist: str) -> Job:
    job = Job(turn.records, turn.records.need(Heist, heist), turn.dice)
    await turn.sit_at(job.heist)
    return job


async def here(turn: Turn) -> Job:
    return await by_id(
        turn, (await turn.game_here(open_heists(turn.records), "heist", "A GM opens one with /heist plan.")).id
    )
