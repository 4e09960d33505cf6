"""What Burglary gives to `/roll` and `/ask`: a sheet's numbers by name, and the checks that a GM can ask for."""

from collections.abc import Sequence

from bot.core.asks.checks import Checks, Posed
from bot.core.asks.terms import Grade, Together
from bot.core.errors import UserError
from bot.core.records import Records
from bot.core.world import Character, sheet_of
from bot.rules.burglary import levels
from bot.rules.burglary.records import BurglarySheet
from bot.rules.burglary.terms import Security, Verdict


def numbers(records: Records, character: Character) -> dict[str, int]:
    """Stealth runs from −1 for Obvious to 3 for a Master Thief."""
    sheet = records.get(BurglarySheet, character.id)
    if sheet is None:
        return {}
    return {"Stealth": sheet.stealth.level}


class BurglaryChecks(Checks):
    """The one die, with no factors."""

    grades = {Verdict.SUCCESS: Grade.GOOD, Verdict.SEEN: Grade.MIXED, Verdict.CAPTURED: Grade.BAD}
    limits = range(len(Security))
    difficulties = {security.value: security.level for security in Security}

    def names(self, records: Records, characters: Sequence[Character]) -> list[str]:
        return ["Stealth"]

    def pose(self, records: Records, character: Character, name: str, difficulty: int) -> Posed:
        stealth, security = sheet_of(records, BurglarySheet, character).stealth, list(Security)[difficulty]
        return Posed(levels.burglary(stealth, security, 0), f"{security}, as {stealth}")

    def words(self, name: str, difficulty: int) -> str:
        return list(Security)[difficulty].value

    def together(self, name: str) -> Together:
        return Together.WORST

    def difficulty(self, typed: str | None) -> int | None:
        if typed is None:
            raise UserError("Burglary's die means nothing without a level of security. Give one as vs.")
        return super().difficulty(typed)
