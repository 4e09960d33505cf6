"""What 2D Stealth gives to `/roll` and `/ask`: a sheet's numbers by name, and the checks that a GM can ask for."""

from collections.abc import Sequence

from bot.core.asks.checks import Checks, Posed
from bot.core.asks.terms import Grade, Together
from bot.core.checks import Score
from bot.core.records import Records
from bot.core.world import Character, sheet_of
from bot.rules.stealth import contests
from bot.rules.stealth.records import StealthSheet
from bot.rules.stealth.terms import LIMIT, Ability, Attention, Search, Verdict

_LOOKING = {"Awareness": Attention.ATTENTIVE, "Locate": Attention.SEARCHING}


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


class StealthChecks(Checks):
    """An attempt on an observer who does not roll, or looking for something that was hidden with a total."""

    grades = {
        Verdict.UNNOTICED: Grade.GOOD,
        Verdict.UNCERTAIN: Grade.MIXED,
        Verdict.NOTICED: Grade.BAD,
        Search.FOUND: Grade.GOOD,
        Search.UNCERTAIN: Grade.MIXED,
        Search.NOTHING: Grade.BAD,
    }
    limits = range(-LIMIT, LIMIT + 1)

    def names(self, records: Records, characters: Sequence[Character]) -> list[str]:
        return [*(ability.title() for ability in Ability), *_LOOKING]

    def pose(self, records: Records, character: Character, name: str, difficulty: int) -> Posed:
        sheet = sheet_of(records, StealthSheet, character)
        if name in _LOOKING:
            return Posed(contests.search(contests.watching(sheet, _LOOKING[name]), Score(difficulty)))
        observer = StealthSheet(difficulty, attention=Attention.INATTENTIVE)
        return Posed(contests.Attempt(Ability(name.lower())).against(sheet, observer))

    def words(self, name: str, difficulty: int) -> str:
        return str(difficulty)

    def together(self, name: str) -> Together:
        """One who is noticed gives the group away, and one who finds a thing has found it for all."""
        return Together.BEST if name in _LOOKING else Together.WORST
