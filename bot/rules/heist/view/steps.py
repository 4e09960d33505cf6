"""What has happened."""

from bot.core.checks import Thrown
from bot.core.views import View
from bot.core.world import Viewer
from bot.rules.heist.facts import (
    Contender,
    Contest,
    Event,
    QuickRoll,
    Recap,
    Result,
    Rolled,
    SceneEvent,
    SceneStep,
    Step,
    Terms,
)
from bot.rules.heist.terms import (
    GUARDS_ROLLS,
    SECURITY,
    Action,
    Ending,
    Happened,
    Outcome,
    Status,
    Track,
    Verb,
    outcome,
)

_OF_FATE_POINTS = (Happened.FATE_POINTS_SET, Happened.REFRESHED, Happened.OWED_PAID)


class EffortView(View, frozen=True):
    skill: str
    value: int
    faces: tuple[int, ...]
    help: int
    invoked: int
    total: int
    stunts: int = 0


class RollView(View, frozen=True):
    verb: Verb
    member: str
    guard: str
    text: str
    outcome: Outcome
    crew_acts: bool
    crew: EffortView
    shifts: int | None
    opposition: int | None
    """Both are None where they would give away the House's Security."""
    house: EffortView | None
    """The guard's dice and skill."""


class SideView(View, frozen=True):
    name: str
    """Empty for a number."""
    total: int
    effort: EffortView | None
    """None for a number, and to a player for one of the GM's characters."""


class ContestView(View, frozen=True):
    """A roll away from the board."""

    action: Action
    about: str
    patient: str
    outcome: Outcome
    shifts: int
    roller: SideView
    against: SideView


class TermsView(View, frozen=True):
    skill: str
    track: Track
    after: str
    final: bool


class EventView(View, frozen=True):
    what: Happened
    member: str | None
    other: str | None
    guard: str | None
    zone: str | None
    number: int
    text: str
    roll: RollView | None
    security: EffortView | None
    plan: TermsView | None
    contest: ContestView | None = None


class FateView(View, frozen=True):
    name: str
    status: Status
    inside: bool


class RecapView(View, frozen=True):
    title: str
    ending: Ending
    tasks: int
    done: int
    exchanges: int
    sounded: bool
    fates: tuple[FateView, ...]


class StepView(View, frozen=True):
    events: tuple[EventView, ...]
    by: str
    recap: RecapView | None


class QuickView(View, frozen=True):
    roller: str
    thrown: Thrown
    against: Thrown
    verdict: Outcome


def see_quick(fact: QuickRoll, _: Viewer) -> QuickView:
    return QuickView(fact.roller, fact.thrown, fact.against, fact.verdict)


def see_step(step: Step, viewer: Viewer) -> StepView:
    events = tuple(_event(step, event, viewer) for event in step.events)
    return StepView(events, step.by, see_recap(step.recap) if step.recap else None)


def see_scene_step(step: SceneStep, viewer: Viewer) -> StepView:
    events = (_scene_event(event, viewer) for event in step.events)
    return StepView(tuple(filter(None, events)), step.by, None)


def _scene_event(event: SceneEvent, viewer: Viewer) -> EventView | None:
    """Of a GM's character, players learn nothing about fate points, nor which stress box was marked."""
    what, number = event.what, event.number
    if event.gms and not viewer.is_gm:
        if event.hidden or what in _OF_FATE_POINTS:
            return None
        if what in (Happened.INVOKED, Happened.REROLLED, Happened.ABSORBED):
            number = 0
        if what is Happened.ABSORBED and not event.text:
            what = Happened.ENDURED
    contest = _contest(event.contest, viewer) if event.contest else None
    return EventView(what, event.who, event.other, None, None, number, event.text, None, None, None, contest)


def _contest(contest: Contest, viewer: Viewer) -> ContestView:
    roller, against = _side(contest.roller, viewer), _side(contest.against, viewer)
    shifts = roller.total - against.total
    return ContestView(contest.action, contest.about, contest.patient, outcome(shifts), shifts, roller, against)


def _side(side: Contender, viewer: Viewer) -> SideView:
    is_shown = side.name and (viewer.is_gm or not side.gms)
    return SideView(side.name, side.rolled.total, _effort(side.rolled) if is_shown else None)


def see_recap(recap: Recap) -> RecapView:
    fates = tuple(FateView(fate.name, fate.status, fate.inside) for fate in recap.fates)
    return RecapView(recap.title, recap.ending, recap.tasks, recap.done, recap.exchanges, recap.sounded, fates)


def _event(step: Step, event: Event, viewer: Viewer) -> EventView:
    return EventView(
        what=event.what,
        member=None if event.member is None else step.members[event.member],
        other=None if event.other is None else step.members[event.other],
        guard=None if event.guard is None else _guard_name(step, event.guard),
        zone=None if event.zone is None else step.zones[event.zone],
        number=event.number,
        text=event.text,
        roll=_roll(step, event.roll, viewer) if event.roll else None,
        security=_effort(event.security) if event.security and viewer.is_gm else None,
        plan=_terms(event.plan) if event.plan else None,
    )


def _terms(terms: Terms) -> TermsView:
    return TermsView(terms.skill, terms.track, terms.after, terms.final)


def _guard_name(step: Step, number: int) -> str:
    return step.guards.get(number, f"Guard {number}")


def _roll(step: Step, roll: Result, viewer: Viewer) -> RollView:
    opposition_is_known = viewer.is_gm or roll.house.skill != SECURITY
    return RollView(
        verb=roll.verb,
        member=step.members[roll.member],
        guard="" if roll.guard is None else _guard_name(step, roll.guard),
        text=roll.text,
        outcome=outcome(roll.shifts),
        crew_acts=roll.verb not in GUARDS_ROLLS,
        crew=_effort(roll.crew),
        shifts=roll.shifts if opposition_is_known else None,
        opposition=roll.house.total if opposition_is_known else None,
        house=_effort(roll.house) if viewer.is_gm and roll.house.faces else None,
    )


def _effort(effort: Rolled) -> EffortView:
    return EffortView(
        effort.skill, effort.value, effort.faces, effort.help, effort.invoked, effort.total, effort.stunts
    )
