"""What a viewer may know of each roll."""

from msgspec.structs import replace

from bot.core.checks import Thrown
from bot.core.views import View
from bot.core.world import Viewer
from bot.rules.thievery import facts
from bot.rules.thievery.terms import (
    Attribute,
    Breach,
    Condition,
    DamageType,
    Disarming,
    Duration,
    LuckLeft,
    PaperKind,
    Scrutiny,
    Step,
    Verdict,
)
from bot.rules.thievery.trials import margin
from bot.rules.thievery.view import deeds


class Target(View, frozen=True):
    dc: int
    margin: int
    """Below zero is a miss."""


class RollView(View, frozen=True):
    thrown: Thrown
    step: Step
    lucky: bool
    luck_left: LuckLeft | None
    target: Target | None
    ordinary: bool = False
    """The dice were those of one of the GM's characters who had no sheet."""


class SpringingView(View, frozen=True):
    damage: Thrown
    damage_type: DamageType
    attribute: Attribute
    resisting: RollView | None
    condition: Condition
    condition_tier: int
    """0 if the condition was resisted."""


class QuickView(View, frozen=True):
    deed: deeds.QuickTrial
    roll: RollView
    verdict: Verdict


class TaskView(View, frozen=True):
    deed: deeds.Undertaking
    roll: RollView | None
    verdict: Verdict
    time: Duration | None


class BreachView(View, frozen=True):
    """A try at a lock or a trap."""

    deed: deeds.Picking | deeds.Disabling
    roll: RollView | None
    verdict: Breach | Disarming
    time: Duration | None
    harm: int
    raised_dc: int | None
    springing: SpringingView | None = None


class SprungView(View, frozen=True):
    deed: deeds.Stumbling
    springing: SpringingView


class NoticedTrap(View, frozen=True):
    id: str
    name: str


class TrapRoll(View, frozen=True):
    trap: str
    roll: RollView


class SearchView(View, frozen=True):
    deed: deeds.Searching
    noticed: tuple[NoticedTrap, ...] | None = None
    """None where even the outcome is the GM's."""
    rolls: tuple[TrapRoll, ...] | None = None
    """One for each trap that there was to find."""
    luck_left: LuckLeft | None = None


class EncodingView(View, frozen=True):
    deed: deeds.Encoding
    time: Duration
    dc: int | None


class StudyView(View, frozen=True):
    deed: deeds.Studying
    roll: RollView | None
    verdict: Verdict
    time: Duration | None


class GlanceView(View, frozen=True):
    roll: RollView | None
    verdict: Scrutiny


class TrickView(View, frozen=True):
    deed: deeds.Trick
    glances: tuple[GlanceView, ...]
    """One for each of the deed's watchers, in order."""
    verdict: Scrutiny


def quick(fact: facts.QuickRolled, viewer: Viewer) -> QuickView:
    """Whoever makes a quick roll gives all of its numbers openly."""
    return QuickView(fact.deed, _whole(fact.roll), fact.verdict)


def task(fact: facts.TaskTried, viewer: Viewer) -> TaskView:
    roll = _whole(fact.roll) if fact.announced else _roll(fact.roll, viewer)
    return TaskView(fact.deed, roll, fact.verdict, fact.time)


def picking(fact: facts.LockPicked, viewer: Viewer) -> BreachView:
    return BreachView(fact.deed, _roll(fact.roll, viewer), fact.verdict, fact.time, fact.harm, _raised_dc(fact, viewer))


def disarming(fact: facts.TrapWorkedOn, viewer: Viewer) -> BreachView:
    springing = _springing(fact.springing, viewer) if fact.springing else None
    return BreachView(
        fact.deed, _roll(fact.roll, viewer), fact.verdict, fact.time, fact.harm, _raised_dc(fact, viewer), springing
    )


def sprung(fact: facts.TrapSprung, viewer: Viewer) -> SprungView:
    return SprungView(fact.deed, _springing(fact.springing, viewer))


def search(fact: facts.TrapsSought, viewer: Viewer) -> SearchView:
    """To a player, finding nothing looks the same whether or not a trap is there."""
    noticed = tuple(NoticedTrap(one.trap_id, one.trap) for one in fact.findings if one.verdict is Verdict.SUCCESS)
    if viewer.is_gm:
        rolls = tuple(TrapRoll(one.trap, _whole(one.roll)) for one in fact.findings)
        return SearchView(fact.deed, noticed, rolls, fact.luck_left)
    if fact.for_player:
        # Even a player's own dice stay with the GM: Danger Sense changes their size only if there is a trap.
        return SearchView(fact.deed, noticed, luck_left=fact.luck_left)
    return SearchView(fact.deed)


def encoding(fact: facts.CodeMade, viewer: Viewer) -> EncodingView:
    return EncodingView(fact.deed, fact.time, fact.dc if viewer.is_gm else None)


def study(fact: facts.PaperStudied, viewer: Viewer) -> StudyView:
    deed = fact.deed
    if fact.passed_as_genuine and not viewer.is_gm:
        deed = replace(deed, kind=PaperKind.DOCUMENT)
    return StudyView(deed, _roll(fact.roll, viewer), fact.verdict, fact.time)


def trick(fact: facts.TrickWatched, viewer: Viewer) -> TrickView:
    """The watchers' dice are the GM's, unless a player gave all of their numbers on the spot."""
    given_by_a_player = not fact.by_gm and not any(fact.deed.watchers)
    glances = []
    for glance in fact.glances:
        roll = _whole(glance.roll) if viewer.is_gm or given_by_a_player else None
        glances.append(GlanceView(roll, glance.verdict))
    return TrickView(fact.deed, tuple(glances), fact.verdict)


def _whole(roll: facts.TrialRoll) -> RollView:
    target = Target(roll.dc, margin(roll.thrown.score, roll.dc))
    return RollView(roll.thrown, roll.step, roll.lucky, roll.luck_left, target, roll.ordinary)


def _roll(roll: facts.TrialRoll, viewer: Viewer) -> RollView | None:
    """Players see the dice of a player's character, without the DC, and nothing of anyone else's."""
    if viewer.is_gm:
        return _whole(roll)
    if roll.for_player:
        return RollView(roll.thrown, roll.step, roll.lucky, roll.luck_left, target=None)
    return None


def _raised_dc(fact: facts.LockPicked | facts.TrapWorkedOn, viewer: Viewer) -> int | None:
    return fact.roll.dc + fact.harm if viewer.is_gm else None


def _springing(springing: facts.Springing, viewer: Viewer) -> SpringingView:
    return SpringingView(
        springing.damage,
        springing.damage_type,
        springing.attribute,
        _roll(springing.resisting, viewer),
        springing.condition,
        springing.condition_tier,
    )
