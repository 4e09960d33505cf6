"""What 2D Stealth gives to `/roll` and `/ask`: a sheet's numbers by name, and the checks that a GM can ask for."""

from bot.core.records import Records
from bot.core.world import Character
from bot.rules.stealth.records import StealthSheet


def numbers(records: Records, character: Character) -> dict[str, int]:
    sheet = records.get(StealthSheet, character.id)
    if sheet is None:
        return {}
    return {
        "Awareness": sheet.awareness,
        "Sneak": sheet.sneak,
        "Hide": sheet.hide,
        "Swipe": sheet.swipe,
        "Locate": sheet.locate,
        "Willpower": sheet.willpower,
    }
