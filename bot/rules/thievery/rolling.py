"""Somebody about to roll, the luck that they spend, and what is kept of their dice."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.core import Dice
from bot.core.checks import Resolution, Throw, Thrown, V
from bot.core.records import Records
from bot.core.views import Roller
from bot.core.world import Character, sheet_of, today
from bot.rules.thievery import sheets
from bot.rules.thievery.facts import QuickRolled, TrialRoll
from bot.rules.thievery.sheets import Thief
from bot.rules.thievery.terms import LuckLeft, Talent
from bot.rules.thievery.trials import Trial
from bot.rules.thievery.view.deeds import QuickTrial


@dataclass(frozen=True)
class Doer:
    """Somebody about to roll. One whose numbers were given on the spot has no character and no roller."""

    sheet: Thief
    lucky: bool = False
    character: Character | None = None
    roller: Roller | None = None
    ordinary: bool = False
    """Their character has no sheet, and so has ordinary numbers."""

    @property
    def is_players(self) -> bool:
        return self.character is not None and self.character.owner is not None

    def spend_luck(self, records: Records) -> None:
        """Spend a use, if luck was declared and there is a sheet to take it from."""
        if self.lucky and self.character:
            records.save(sheets.after_luck(self.sheet, today(records)))

    def luck_to_report(self, records: Records, *, may_retry: bool = False) -> LuckLeft | None:
        """The uses left now, if one was just spent or could be spent on another try."""
        if self.character is None or Talent.LUCK_POOL not in self.sheet.talents:
            return None
        if self.lucky or may_retry:
            return sheets.luck_today(records, sheet_of(records, Thief, self.character))
        return None

    def kept(self, records: Records, trial: Trial, result: Resolution[V], *, may_retry: bool = False) -> TrialRoll:
        """Their roll, as a fact holds it."""
        return replace(
            trial_roll(trial, result.actor, result.against.total),
            for_player=self.is_players,
            luck_left=self.luck_to_report(records, may_retry=may_retry),
            ordinary=self.ordinary,
        )


def ready(records: Records, character: Character, roller: Roller, *, luck: bool) -> Doer:
    """A character about to roll. Luck that they declare must be there, and is spent only with the roll."""
    sheet = sheets.require_luck(records, character) if luck else sheets.numbers_of(records, character)
    return Doer(sheet, luck, character, roller, sheets.is_ordinary(records, character))


def trial_roll(trial: Trial, throw: Throw, dc: int, *, ordinary: bool = False) -> TrialRoll:
    return TrialRoll(Thrown.of(throw), dc, trial.step, trial.lucky, ordinary=ordinary)


def quick(deed: QuickTrial, trial: Trial, dc: int, dice: Dice) -> QuickRolled:
    result = trial.against(dc).roll(dice)
    return QuickRolled(deed, trial_roll(trial, result.actor, dc), result.verdict)
