"""Fate Core: the roll, the sheet, and absorbing a hit."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, product
from typing import Annotated, NamedTuple

from msgspec import Meta

from bot.core import Dice, UserError
from bot.core.checks import Check, Die, Modifier, Side
from bot.core.names import Name, Phrase, fold
from bot.core.records import Part, Records
from bot.core.world import Sheet
from bot.rules.heist.terms import HIGHEST, LOWEST, MILD, MODERATE, SEVERE, Ask, Outcome, Track, outcome
from bot.rules.heist.terms import rung as rung

_FATE_DIE = Die(3, -2)
FOUR_DICE = (_FATE_DIE,) * 4
SKILLS = (
    "Athletics", "Burglary", "Contacts", "Crafts", "Deceive", "Drive", "Empathy", "Fight", "Investigate",
    "Lore", "Notice", "Physique", "Provoke", "Rapport", "Resources", "Shoot", "Stealth", "Will",
)  # fmt: skip
_USUAL_SKILLS = frozenset(SKILLS)
MAX_CUSTOM_SKILLS = 7
MAX_ASPECTS = 8
REFRESH = 3

Rating = Annotated[int, Meta(ge=LOWEST, le=HIGHEST)]
Count = Annotated[int, Meta(ge=0, le=9_999)]


class Consequence(Part, frozen=True):
    text: Name
    shifts: Annotated[int, Meta(ge=MILD, le=SEVERE, multiple_of=2)]
    extra: Track | None = None
    """The track whose further mild slot it fills."""


class FateSheet(Sheet, frozen=True):
    kind = "heist.sheet"
    noun = "Fate sheet"

    skills: dict[Name, Rating] = {}
    aspects: Annotated[tuple[Phrase, ...], Meta(max_length=MAX_ASPECTS)] = ()
    fate_points: Count = REFRESH
    consequences: Annotated[tuple[Consequence, ...], Meta(max_length=5)] = ()
    invokes: Ask | None = None
    hits: Ask | None = None
    """Standing orders. With None, a quiet game asks when it matters, and any other always."""

    def check(self, records: Records) -> None:
        if len(self.skill_names) > len(SKILLS) + MAX_CUSTOM_SKILLS:
            raise UserError(f"A sheet can have at most {MAX_CUSTOM_SKILLS} skills of its own.")

    @property
    def skill_names(self) -> list[str]:
        if _USUAL_SKILLS.issuperset(self.skills):
            return list(SKILLS)
        return [*SKILLS, *(name for name in self.skills if name not in SKILLS)]

    def skill(self, name: str) -> int:
        return self.skills.get(name, 0)

    def spelled(self, typed: str) -> str | None:
        return next((name for name in self.skill_names if fold(name) == fold(typed)), None)

    def boxes(self, track: Track) -> range:
        toughness = self.skill(_TOUGHNESS[track])
        if toughness >= 3:
            return range(1, 5)
        return range(1, 4) if toughness >= 1 else range(1, 3)

    def free_slots(self, track: Track) -> list["Slot"]:
        slots = [Slot(MILD), Slot(MODERATE), Slot(SEVERE)]
        if self.skill(_TOUGHNESS[track]) >= 5:
            slots.insert(0, Slot(MILD, track))
        filled = [Slot(taken.shifts, taken.extra) for taken in self.consequences]
        return [slot for slot in slots if slot not in filled]


_TOUGHNESS = {Track.PHYSICAL: "Physique", Track.MENTAL: "Will"}


class Slot(NamedTuple):
    shifts: int
    extra: Track | None = None


class Absorption(NamedTuple):
    box: int
    """0 for none."""
    slots: tuple[Slot, ...]


def rolling(skill: str, value: int) -> Side:
    return Side(FOUR_DICE, (Modifier(skill, value),))


def faces(dice: Dice) -> list[int]:
    """4dF, each as −1, 0 or +1. A roll on the board keeps these, since invokes decide its verdict later."""
    sides, offset = _FATE_DIE
    return [face + offset for face in dice(len(FOUR_DICE), sides)]


def check(actor: Side, against: Side) -> Check[Outcome]:
    return Check(actor, against, lambda mine, theirs: outcome(mine.total - theirs.total))


@cache
def chances(lead: int, *, opposed: bool) -> Mapping[Outcome, Fraction]:
    """The odds for someone who is so far ahead before the dice. `opposed` is for opposition that rolls too."""
    against = rolling("opposition", 0) if opposed else Side.target("opposition", 0)
    return check(rolling("lead", lead), against).odds()


def absorptions(shifts: int, boxes: Sequence[int], slots: Sequence[Slot]) -> list[Absorption]:
    """Every way to take a hit with at most one box and nothing to spare, the gentlest first."""
    return list(_absorptions(shifts, tuple(boxes), tuple(slots)))


@lru_cache(maxsize=1024)
def _absorptions(shifts: int, boxes: tuple[int, ...], slots: tuple[Slot, ...]) -> list[Absorption]:
    sets_of_slots = [chosen for size in range(len(slots) + 1) for chosen in combinations(slots, size)]
    ways: dict[tuple[int, ...], Absorption] = {}
    for box, chosen in product((0, *boxes), sets_of_slots):
        parts = [slot.shifts for slot in chosen]
        if box:
            parts.append(box)
        enough = sum(parts) >= shifts
        needs_every_part = sum(parts) - min(parts, default=0) < shifts
        if enough and needs_every_part:
            # Two mild slots make the same way twice.
            ways.setdefault((box, *parts), Absorption(box, chosen))
    return sorted(ways.values(), key=lambda way: (sum(slot.shifts for slot in way.slots), way.box))
