"""Fate Core: the roll, the sheet, and absorbing a hit."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, product
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from bot.core import Dice, UserError
from bot.core.checks import Check, Die, Modifier, Side
from bot.core.names import Name, OptionalName, OptionalPhrase, Phrase, fold
from bot.core.records import Part, Records
from bot.core.world import Sheet
from bot.rules.heist.terms import (
    HEALS_OVER,
    HIGHEST,
    LOWEST,
    MILD,
    MODERATE,
    SEVERE,
    Ask,
    Out,
    Outcome,
    Span,
    Track,
    outcome,
)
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
FREE_STUNTS = 3
MAX_STUNTS = FREE_STUNTS + REFRESH - 1
"""Refresh never falls below 1."""
MAX_COUNT = 9_999

Rating = Annotated[int, Meta(ge=LOWEST, le=HIGHEST)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Boxes = Annotated[tuple[Annotated[int, Meta(ge=1, le=4)], ...], Meta(max_length=4)]

_HARM = {
    Track.PHYSICAL: {MILD: "Bruised", MODERATE: "Sprained wrist", SEVERE: "Broken ribs"},
    Track.MENTAL: {MILD: "Rattled", MODERATE: "Badly shaken", SEVERE: "Nerve gone"},
}


class Consequence(Part, frozen=True):
    text: Name
    shifts: Annotated[int, Meta(ge=MILD, le=SEVERE, multiple_of=2)]
    extra: Track | None = None
    """The track whose further mild slot it fills."""
    heals_in: Annotated[int, Meta(ge=1, le=2)] | None = None
    """Once it has been treated, how many ends of its span are still to come: the present one's, and a whole one's."""


class Stunt(Part, frozen=True):
    name: Name
    skill: OptionalName = ""
    """The skill that it adds 2 to. With none, it is only its text."""
    text: OptionalPhrase = ""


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
    stunts: Annotated[tuple[Stunt, ...], Meta(max_length=MAX_STUNTS)] = ()
    # The rest lasts until the scene ends. What is taken on a board is kept with its heist.
    stress: dict[Track, Boxes] = {}
    consequences_taken: Count = 0
    fate_owed: Count = 0
    """What others have paid to invoke this character's own aspects against them."""
    out: Out | None = None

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

    @property
    def refresh(self) -> int:
        return REFRESH - max(0, len(self.stunts) - FREE_STUNTS)

    def ways_to_absorb(self, shifts: int, track: Track, on_a_board: Sequence[int]) -> list["Absorption"]:
        """`on_a_board` is the boxes that a heist has marked."""
        marked = (*self.stress.get(track, ()), *on_a_board)
        return absorptions(shifts, [box for box in self.boxes(track) if box not in marked], self.free_slots(track))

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


def with_stunt(sheet: FateSheet, stunt: Stunt) -> FateSheet:
    """In place of the one of that name, if there is one."""
    if not (stunt.skill or stunt.text):
        raise UserError("Give the skill that the stunt adds 2 to, or the text of what it does.")
    stunts = {one.name: one for one in (*sheet.stunts, stunt)}
    if len(stunts) > MAX_STUNTS:
        raise UserError(f"A sheet has at most {MAX_STUNTS} stunts, since one more would leave no refresh.")
    return replace(sheet, stunts=tuple(stunts.values()))


def consequences_of(way: Absorption, track: Track) -> list[Consequence]:
    return [Consequence(_HARM[track][slot.shifts], slot.shifts, slot.extra) for slot in way.slots]


def after_the_end_of(span: Span, sheet: FateSheet) -> tuple[FateSheet, list[Consequence]]:
    """The sheet with its treated consequences that much nearer to clearing, and those that have now cleared."""
    spans = list(Span)
    left, healed = [], []
    for one in sheet.consequences:
        if one.heals_in is None or spans.index(HEALS_OVER[one.shifts]) > spans.index(span):
            left.append(one)
        elif one.heals_in > 1:
            left.append(replace(one, heals_in=one.heals_in - 1))
        else:
            healed.append(one)
    return replace(sheet, consequences=tuple(left)), healed


def rested(sheet: FateSheet) -> FateSheet:
    """Without what lasts only for a scene. Whoever calls this pays what was owed."""
    return replace(sheet, stress={}, consequences_taken=0, fate_owed=0, out=None)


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
