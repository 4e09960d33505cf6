"""What Thievery gives to `/roll` and `/ask`: a sheet's numbers by name, and the checks that a GM can ask for."""

from bot.core.records import Records
from bot.core.world import Character
from bot.rules.thievery.sheets import Thief
from bot.rules.thievery.terms import Attribute


def numbers(records: Records, character: Character) -> dict[str, int]:
    """An attribute is its tier, and Mastery runs from 1 for Unskilled to 7 for a Grand Master."""
    sheet = records.get(Thief, character.id)
    if sheet is None:
        return {}
    return {attribute.value: sheet.tier(attribute) for attribute in Attribute} | {"Mastery": int(sheet.mastery)}
