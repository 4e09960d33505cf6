"""What Fate gives to `/roll` and `/ask`: a sheet's numbers by name, and the checks that a GM can ask for."""

from bot.core.records import Records
from bot.core.world import Character
from bot.rules.heist.fate import FateSheet


def numbers(records: Records, character: Character) -> dict[str, int]:
    sheet = records.get(FateSheet, character.id)
    if sheet is None:
        return {}
    return {name: sheet.skill(name) for name in sheet.skill_names}
