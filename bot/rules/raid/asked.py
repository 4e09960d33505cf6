"""What Raid gives to `/roll` and `/ask`: a sheet's numbers by name, and the checks that a GM can ask for."""

from bot.core.records import Records
from bot.core.world import Character
from bot.rules.raid.records import RaidSheet
from bot.rules.raid.terms import Skill


def numbers(records: Records, character: Character) -> dict[str, int]:
    sheet = records.get(RaidSheet, character.id)
    if sheet is None:
        return {}
    return {skill.title(): sheet.score(skill) for skill in Skill}
