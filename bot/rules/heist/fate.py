"""Fate Core: the roll, the ladder, the sheet, and absorbing a hit."""

from collections.abc import Sequence
from enum import Enum, StrEnum
from itertools import combinations
from typing import Annotated, NamedTuple

from msgspec import Meta

from bot.core import UserError
from bot.core.checks import Check, Die, Modifier, Side
from bot.core.names import Name, fold
from bot.core.records import Part, Records
from bot.core.world import Sheet

FOUR_DICE = (Die(3, -2),) * 4
LADDER = (
    "Terrible",
    "Poor",
    "Mediocre",
    "Average",
    "Fair",
    "Good",
    "Great",
    "Superb",
    "Fantastic",
    "Epic",
    "Legendary",
)
SKILLS = (
    "Athletics", "Burglary", "Contacts", "Crafts", "Deceive", "Drive", "Empathy", "Fight", "Investigate",
    "Lore", "Notice", "Physique", "Provoke", "Rapport", "Resources", "Shoot", "Stealth", "Will",
)  # fmt: skip
LOWEST, HIGHEST = -2, 12
MAX_CUSTOM_SKILLS = 7
MAX_ASPECTS = 8
REFRESH = 3
STYLE = 3
MILD, MODERATE, SEVERE = 2, 4, 6

Rating = Annotated[int, Meta(ge=LOWEST, le=HIGHEST)]
Count = Annotated[int, Meta(ge=0, le=9_999)]


class Outcome(Enum):
    STYLE = "Success with style"
    SUCCESS = "Success"
    TIE = "Tie"
    FAIL = "Fail"


class Track(StrEnum):
    PHYSICAL = "physical"
    MENTAL = "mental"


class Consequence(Part, frozen=True):
    text: Name
    shifts: Annotated[int, Meta(ge=MILD, le=SEVERE, multiple_of=2)]
    extra: Track | None = None
    """The track whose further mild slot it fills."""


class FateSheet(Sheet, frozen=True):
    kind = "heist.sheet"
    noun = "Fate sheet"

    skills: dict[Name, Rating] = {}
    aspects: Annotated[tuple[Name, ...], Meta(max_length=MAX_ASPECTS)] = ()
    fate_points: Count = REFRESH
    consequences: Annotated[tuple[Consequence, ...], Meta(max_length=5)] = ()

    def check(self, records: Records) -> None:
        if len(self.skill_names) > len(SKILLS) + MAX_CUSTOM_SKILLS:
            raise UserError(f"A sheet can have at most {MAX_CUSTOM_SKILLS} skills of its own.")

    @property
    def skill_names(self) -> list[str]:
        return [*SKILLS, *(name for name in self.skills if name not in SKILLS)]

    def skill(self, name: str) -> int:
        return self.skills.get(name, 0)

    def spelled(self, typed: str) -> str | None:
        return next((name for name in self.skill_names if fold(name) == fold(typed)), None)

    def boxes(self, track: Track) -> range:
        toughness = self.skill(_TOUGHNESS[track])
        return range(1, 3 + (toughness >= 1) + (toughness >= 3))

    def free_slots(self, track: Track) -> list["Slot"]:
        slots = [Slot(MILD, track)] * (self.skill(_TOUGHNESS[track]) >= 5) + [Slot(MILD), Slot(MODERATE), Slot(SEVERE)]
        return [slot for slot in slots if slot not in [(taken.shifts, taken.extra) for taken in self.consequences]]


_TOUGHNESS = {Track.PHYSICAL: "Physique", Track.MENTAL: "Will"}


class Slot(NamedTuple):
    shifts: int
    extra: Track | None = None


class Absorption(NamedTuple):
    box: int
    """0 for none."""
    slots: tuple[Slot, ...]


def outcome(shifts: int) -> Outcome:
    return (
        Outcome.FAIL
        if shifts < 0
        else Outcome.TIE
        if shifts == 0
        else Outcome.SUCCESS
        if shifts < STYLE
        else Outcome.STYLE
    )


def rung(value: int) -> str:
    number = f"{value:+}".replace("-", "−")
    return f"{LADDER[value - LOWEST]} ({number})" if 0 <= value - LOWEST < len(LADDER) else number


def rolling(skill: str, value: int) -> Side:
    return Side(FOUR_DICE, (Modifier(skill, value),))


def check(actor: Side, against: Side) -> Check[Outcome]:
    return Check(actor, against, lambda mine, theirs: outcome(mine.total - theirs.total))


def absorptions(shifts: int, boxes: Sequence[int], slots: Sequence[Slot]) -> list[Absorption]:
    """Every way to take a hit with at most one box and nothing to spare, the gentlest first."""
    ways: dict[tuple[int, ...], Absorption] = {}
    for box in (0, *boxes):
        for chosen in (chosen for size in range(len(slots) + 1) for chosen in combinations(slots, size)):
            parts = [*filter(None, [box]), *(slot.shifts for slot in chosen)]
            if sum(parts) >= shifts > sum(parts) - min(parts, default=0):
                ways.setdefault((box, *parts), Absorption(box, chosen))
    return sorted(ways.values(), key=lambda way: (sum(slot.shifts for slot in way.slots), way.box))
