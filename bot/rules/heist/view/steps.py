"""What has happened."""

from bot.core.checks import Thrown
from bot.core.views import View
from bot.core.world import Viewer
from bot.rules.heist.facts import Event, QuickRoll, Recap, Result, Rolled, Step, Terms
from bot.rules.heist.terms import GUARDS_ROLLS, SECURITY, Ending, Happened, Outcome, Status, Track, Verb, outcome


class EffortView(View, frozen=True):
    skill: str
    value: int
    faces: tuple[int, ...]
    help: int
    invoked: int
    total: int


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
    return EffortView(effort.skill, effort.value, effort.faces, effort.help, effort.invoked, effort.total)
