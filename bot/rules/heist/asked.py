"""What Fate gives to `/roll` and `/ask`: a sheet's numbers by name, and the checks that a GM can ask for."""

from collections.abc import Sequence

from bot.core.asks.checks import Checks, Posed
from bot.core.asks.terms import Grade
from bot.core.checks import Side
from bot.core.records import Records
from bot.core.world import Character, sheet_of
from bot.rules.heist import fate
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.terms import LADDER, LOWEST, Outcome, rung


def numbers(records: Records, character: Character) -> dict[str, int]:
    sheet = records.get(FateSheet, character.id)
    if sheet is None:
        return {}
    return {name: sheet.skill(name) for name in sheet.skill_names}


class FateChecks(Checks):
    """Overcoming a fixed opposition with any skill."""

    grades = {Outcome.STYLE: Grade.GOOD, Outcome.SUCCESS: Grade.GOOD, Outcome.TIE: Grade.MIXED, Outcome.FAIL: Grade.BAD}
    limits = range(-9, 21)
    difficulties = {name: LOWEST + place for place, name in enumerate(LADDER)}

    def names(self, records: Records, characters: Sequence[Character]) -> list[str]:
        own = [name for character in characters for name in numbers(records, character)]
        return list(dict.fromkeys([*fate.SKILLS, *own]))

    def pose(self, records: Records, character: Character, name: str, difficulty: int) -> Posed:
        skill = sheet_of(records, FateSheet, character).skill(name)
        return Posed(fate.check(fate.rolling(name, skill), Side.target("opposition", difficulty)))

    def words(self, name: str, difficulty: int) -> str:
        return rung(difficulty)
