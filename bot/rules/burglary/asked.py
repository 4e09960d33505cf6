"""What Burglary gives to `/roll` and `/ask`: a sheet's numbers by name, and the checks that a GM can ask for."""

from bot.core.records import Records
from bot.core.world import Character
from bot.rules.burglary.records import BurglarySheet


def numbers(records: Records, character: Character) -> dict[str, int]:
    """Stealth runs from −1 for Obvious to 3 for a Master Thief."""
    sheet = records.get(BurglarySheet, character.id)
    if sheet is None:
        return {}
    return {"Stealth": sheet.stealth.level}
