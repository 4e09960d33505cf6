"""What Raid gives to `/roll` and `/ask`: a sheet's numbers by name, and the checks that a GM can ask for."""

from collections.abc import Sequence

from bot.core.asks.checks import Checks, Posed
from bot.core.asks.terms import Grade
from bot.core.errors import UserError
from bot.core.names import fold
from bot.core.records import Records
from bot.core.world import Character, sheet_of
from bot.rules.raid.checks import Attempt
from bot.rules.raid.records import RaidSheet
from bot.rules.raid.terms import Skill, Verdict

_EDGES = {-1: " with a bonus", 0: "", 1: " with a penalty"}


def numbers(records: Records, character: Character) -> dict[str, int]:
    sheet = records.get(RaidSheet, character.id)
    if sheet is None:
        return {}
    return {skill.title(): sheet.score(skill) for skill in Skill}


class RaidChecks(Checks):
    """Everyone rolls against their own score, so the only difficulty is a bonus or a penalty."""

    grades = {Verdict.SUCCESS: Grade.GOOD, Verdict.FAILURE: Grade.BAD}
    limits = range(-1, 2)
    difficulties = {"Bonus": -1, "Neither": 0, "Penalty": 1}

    def names(self, records: Records, characters: Sequence[Character]) -> list[str]:
        return [skill.title() for skill in Skill if skill is not Skill.SPEED]

    def pose(self, records: Records, character: Character, name: str, difficulty: int) -> Posed:
        score = sheet_of(records, RaidSheet, character).score(Skill(name.lower()))
        attempt = Attempt(name, score, ("bonus",) if difficulty < 0 else (), ("penalty",) if difficulty > 0 else ())
        moved = f", so {attempt.target}" if difficulty else ""
        return Posed(attempt.check, f"{name} {score}{_EDGES[difficulty]}{moved}")

    def words(self, name: str, difficulty: int) -> str:
        return f"your own score{_EDGES[difficulty]}"

    def difficulty(self, typed: str | None) -> int:
        if fold(typed or "Neither") not in map(fold, self.difficulties):
            raise UserError("In Raid each rolls against their own score, so vs can only be Bonus, Penalty or Neither.")
        return super().difficulty(typed) or 0
