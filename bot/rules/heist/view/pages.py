"""Sheets and Houses."""

from collections.abc import Mapping, Sequence

from bot.core.views import View
from bot.core.world import Viewer
from bot.rules.heist.fate import REFRESH, FateSheet
from bot.rules.heist.records import BELOW_SECURITY, House
from bot.rules.heist.terms import Ask, Out, Track


class ConsequenceView(View, frozen=True):
    text: str
    shifts: int
    heals_in: int | None = None


class StuntView(View, frozen=True):
    name: str
    skill: str
    text: str


class SheetView(View, frozen=True):
    skills: Mapping[str, int]
    """Those that are not +0, the best first."""
    aspects: tuple[str, ...]
    fate_points: int
    boxes: Mapping[Track, int]
    consequences: tuple[ConsequenceView, ...]
    invokes: Ask | None = None
    hits: Ask | None = None
    stunts: tuple[StuntView, ...] = ()
    refresh: int = REFRESH
    stress: Mapping[Track, tuple[int, ...]] = {}
    fate_owed: int = 0
    out: Out | None = None


class SuggestionView(View, frozen=True):
    zone: str
    text: str
    skill: str
    after: str


class Defences(View, frozen=True):
    security: int
    guard_skills: Mapping[str, int]
    guard_aspects: tuple[str, ...]
    zones: tuple[str, ...]
    alarms: tuple[str, ...]
    suggestions: tuple[SuggestionView, ...]
    """The last is the final task."""
    uncased: tuple[str, ...]
    outclassed_skill: int | None
    """The crew's best skill, if Security is above it."""


class HouseView(View, frozen=True):
    details: tuple[str, ...]
    """Those that have been cased."""
    defences: Defences | None


def marked_boxes(sheet: FateSheet, on_a_board: Mapping[Track, Sequence[int]]) -> dict[Track, tuple[int, ...]]:
    marked = {track: {*sheet.stress.get(track, ()), *on_a_board.get(track, ())} for track in Track}
    return {track: tuple(sorted(boxes)) for track, boxes in marked.items() if boxes}


def see_sheet(sheet: FateSheet, on_a_board: Mapping[Track, Sequence[int]] | None = None) -> SheetView:
    """For its player or a GM."""
    rated = sorted((name for name in sheet.skills if sheet.skill(name)), key=lambda name: (-sheet.skill(name), name))
    return SheetView(
        skills={name: sheet.skill(name) for name in rated},
        aspects=sheet.aspects,
        fate_points=sheet.fate_points,
        boxes={track: len(sheet.boxes(track)) for track in Track},
        consequences=tuple(ConsequenceView(one.text, one.shifts, one.heals_in) for one in sheet.consequences),
        invokes=sheet.invokes,
        hits=sheet.hits,
        stunts=tuple(StuntView(one.name, one.skill, one.text) for one in sheet.stunts),
        refresh=sheet.refresh,
        stress=marked_boxes(sheet, on_a_board or {}),
        fate_owed=sheet.fate_owed,
        out=sheet.out,
    )


def see_house(house: House, viewer: Viewer, crew: Sequence[FateSheet] = ()) -> HouseView:
    known = tuple(detail.text for detail in house.details if detail.known)
    if not viewer.is_gm:
        return HouseView(known, None)
    best = max((value for sheet in crew for value in sheet.skills.values()), default=0)
    defences = Defences(
        security=house.security,
        guard_skills={name: house.guard_skill(name) for name in BELOW_SECURITY},
        guard_aspects=house.guard_aspects,
        zones=house.zones,
        alarms=house.alarms,
        suggestions=tuple(SuggestionView(one.zone, one.text, one.skill, one.after) for one in house.suggestions),
        uncased=tuple(detail.text for detail in house.details if not detail.known),
        outclassed_skill=best if crew and house.security > best else None,
    )
    return HouseView(known, defences)
