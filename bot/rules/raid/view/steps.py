"""What has happened. The scores, dice and margins of the GM's figures are the GM's."""

from msgspec.structs import asdict

from bot.core.views import Roller, View
from bot.core.world import Viewer
from bot.rules.raid.facts import Casing, Event, Made, QuickCheck, Step
from bot.rules.raid.terms import Happened, Progress, Verb
from bot.rules.raid.view.board import RecapView, see_recap
from bot.rules.raid.view.pages import MeasureView, see_measures


class Numbers(View, frozen=True):
    score: int
    bonuses: tuple[str, ...]
    penalties: tuple[str, ...]
    target: int
    faces: tuple[int, ...]
    margin: int


class CheckView(View, frozen=True):
    skill: str
    passed: bool
    numbers: Numbers | None


class EventView(View, frozen=True):
    what: Happened
    figure: str
    square: int
    number: int
    check: CheckView | None
    verb: Verb | None
    other: str
    text: str


class SettledView(View, frozen=True):
    caper: str
    spot: str
    progress: Progress
    affects: str
    by_hand: bool


class StepView(View, frozen=True):
    events: tuple[EventView, ...]
    by: str
    recap: RecapView | None
    settled: SettledView | None
    dropped: str
    through_fog: bool
    """This telling is the GM's, with whatever the intruders could not see."""


class QuickView(View, frozen=True):
    roller: str
    passed: bool
    numbers: Numbers
    interference: bool


class CasingView(View, frozen=True):
    roller: Roller
    site: str
    check: CheckView
    size: tuple[int, int]
    entries: tuple[int, ...]
    learnt: tuple[MeasureView, ...]
    alerted_for: int


def see_step(step: Step, viewer: Viewer) -> StepView:
    events = [_event(step, event, viewer) for event in step.events if viewer.is_gm or not event.secret]
    return StepView(
        events=tuple(events),
        by=step.by,
        recap=see_recap(step.recap, viewer) if step.recap else None,
        settled=SettledView(**asdict(step.settled)) if step.settled else None,
        dropped=step.dropped,
        through_fog=step.fogged and viewer.is_gm,
    )


def see_quick(fact: QuickCheck, _: Viewer) -> QuickView:
    return QuickView(fact.roller, fact.check.passed, _numbers(fact.check), fact.interference)


def see_casing(fact: Casing, viewer: Viewer) -> CasingView:
    check = _check(fact.check, in_full=fact.by_a_player or viewer.is_gm)
    learnt = see_measures(fact.learnt)
    return CasingView(fact.roller, fact.site, check, fact.size, fact.entries, learnt, fact.alerted_for)


def _event(step: Step, event: Event, viewer: Viewer) -> EventView:
    check = _check(event.check, in_full=viewer.is_gm or event.figure in step.players) if event.check else None
    names = step.figures | step.hidden_guards if viewer.is_gm else step.figures
    figure, other = ("" if index is None else names[index] for index in (event.figure, event.other))
    return EventView(event.what, figure, event.square, event.number, check, event.verb, other, event.text)


def _check(made: Made, *, in_full: bool) -> CheckView:
    return CheckView(made.skill, made.passed, _numbers(made) if in_full else None)


def _numbers(made: Made) -> Numbers:
    return Numbers(made.score, made.bonuses, made.penalties, made.target, made.faces, made.margin)
