"""The scene, and the questions that are open in it."""

from collections.abc import Mapping
from fractions import Fraction

from bot.core.records import Records
from bot.core.views import View
from bot.core.world import Character, Viewer, name_of
from bot.rules.heist import fate
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.scene import asking, harm
from bot.rules.heist.scene.records import Attempt, Compel, Open, OpenHit, OpenRoll, asked_of, open_questions
from bot.rules.heist.scene.stage import gms_fate_points, scene_of
from bot.rules.heist.terms import Ask, Out, Outcome, Track, outcome
from bot.rules.heist.view.board import AspectView
from bot.rules.heist.view.pages import ConsequenceView, marked_boxes


class ChoiceView(View, frozen=True):
    name: str
    free: bool
    stunt: bool


class RollAsked(View, frozen=True):
    who: str | None
    """None is the GM, for a number."""
    roller: str
    about: str
    outcome: Outcome
    shifts: int
    may_reroll: bool
    choices: tuple[ChoiceView, ...] | None
    """None to a player, for one of the GM's characters."""


class WayView(View, frozen=True):
    box: int
    slots: tuple[int, ...]


class HitAsked(View, frozen=True):
    who: str
    shifts: int
    track: Track
    ways: tuple[WayView, ...] | None
    """None to a player, for one of the GM's characters."""


class CompelAsked(View, frozen=True):
    who: str
    aspect: str
    complication: str
    agreed: bool


Asked = RollAsked | HitAsked | CompelAsked


class HurtView(View, frozen=True):
    name: str
    stress: Mapping[Track, tuple[int, ...]]
    consequences: tuple[ConsequenceView, ...]
    out: Out | None


class SceneView(View, frozen=True):
    aspects: tuple[AspectView, ...]
    hurt: tuple[HurtView, ...]
    waiting_for: tuple[str, ...]
    gm_fate_points: int | None
    gm_invokes: Ask | None


def see_question(records: Records, question: Open, viewer: Viewer) -> Asked:
    if isinstance(question, Compel):
        name = name_of(records, question.character)
        return CompelAsked(name, question.aspect, question.complication, question.agreed)
    who = asked_of(records, question)
    is_open = viewer.is_gm or who is None or who.owner is not None
    if isinstance(question, OpenHit):
        ways = [WayView(way.box, tuple(slot.shifts for slot in way.slots)) for way in harm.ways(records, question)]
        name = name_of(records, question.character)
        return HitAsked(name, question.shifts, question.track, tuple(ways) if is_open else None)
    return _roll_asked(records, question, who, is_open=is_open)


def _roll_asked(records: Records, roll: OpenRoll, who: Character | None, *, is_open: bool) -> RollAsked:
    attempt = roll.attempt
    choices = tuple(ChoiceView(one.name, one.free, one.stunt) for one in asking.available(records, attempt, roll.asked))
    return RollAsked(
        who=who.name if who else None,
        roller=name_of(records, attempt.roller.character or ""),
        about=attempt.about,
        outcome=outcome(attempt.shifts),
        shifts=attempt.shifts,
        may_reroll=who is not None,
        choices=choices if is_open else None,
    )


def see_odds(records: Records, attempt: Attempt, bonus: int, viewer: Viewer) -> Mapping[Outcome, Fraction] | None:
    other = records.get(Character, attempt.against.character)
    if other and not viewer.controls(other):
        return None
    return fate.chances(attempt.shifts + bonus, opposed=other is not None)


def see_scene(records: Records, viewer: Viewer) -> SceneView:
    scene, aspects = scene_of(records), []
    for one in scene.aspects:
        whose = records.get(Character, one.holder or one.against) if one.is_fleeting else None
        aspects.append(AspectView(one.name, one.free, one.crew, whose.name if whose else None))
    awaited = (asked_of(records, question) for question in open_questions(records))
    return SceneView(
        aspects=tuple(aspects),
        hurt=_hurt(records, viewer),
        waiting_for=tuple(sorted({who.name if who else "The GM" for who in awaited})),
        gm_fate_points=gms_fate_points(records) if viewer.is_gm else None,
        gm_invokes=scene.gm_invokes if viewer.is_gm else None,
    )


def _hurt(records: Records, viewer: Viewer) -> tuple[HurtView, ...]:
    hurt = []
    for sheet in records.where(FateSheet, lambda sheet: sheet.stress or sheet.consequences or sheet.out):
        who = records.need(Character, sheet.id)
        stress = marked_boxes(sheet, {}) if viewer.is_gm or who.owner else {}
        consequences = tuple(ConsequenceView(one.text, one.shifts, one.heals_in) for one in sheet.consequences)
        if stress or consequences or sheet.out:
            hurt.append(HurtView(who.name, stress, consequences, sheet.out))
    return tuple(sorted(hurt, key=lambda one: one.name))
