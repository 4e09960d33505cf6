"""What Thievery gives to `/roll` and `/ask`: a sheet's numbers by name, and the checks that a GM can ask for."""

from collections.abc import Sequence

from bot.core.asks.checks import Checks, Posed
from bot.core.asks.terms import Grade
from bot.core.records import Records
from bot.core.world import Character, sheet_of
from bot.rules.thievery.sheets import Thief
from bot.rules.thievery.terms import DIFFICULTIES, DISCIPLINES, MAX_DC, Attribute, Talent, Verdict

_WITH = " and "
_AT_LARGE = "Thievery"


def numbers(records: Records, character: Character) -> dict[str, int]:
    """An attribute is its tier, and Mastery runs from 1 for Unskilled to 7 for a Grand Master."""
    sheet = records.get(Thief, character.id)
    if sheet is None:
        return {}
    return {attribute.value: sheet.tier(attribute) for attribute in Attribute} | {"Mastery": int(sheet.mastery)}


class ThieveryChecks(Checks):
    """A trial of an attribute alone, or with the mastery's die: in Thievery at large, or in one discipline."""

    grades = {Verdict.SUCCESS: Grade.GOOD, Verdict.FAILURE: Grade.BAD}
    limits = range(MAX_DC + 1)
    difficulties = {name: dc for dc, name in DIFFICULTIES.items()}

    def names(self, records: Records, characters: Sequence[Character]) -> list[str]:
        paired = [f"{attribute}{_WITH}{craft}" for attribute in Attribute for craft in (_AT_LARGE, *DISCIPLINES)]
        return [*(attribute.value for attribute in Attribute), *paired]

    def pose(self, records: Records, character: Character, name: str, difficulty: int) -> Posed:
        sheet = sheet_of(records, Thief, character)
        attribute, _, craft = name.partition(_WITH)
        if craft:
            discipline = None if craft == _AT_LARGE else Talent(craft)
            return Posed(sheet.trial(Attribute(attribute), discipline).against(difficulty))
        return Posed(sheet.attribute_trial(Attribute(attribute)).against(difficulty))

    def words(self, name: str, difficulty: int) -> str:
        return f"DC {difficulty} ({DIFFICULTIES[difficulty]})" if difficulty in DIFFICULTIES else f"DC {difficulty}"
