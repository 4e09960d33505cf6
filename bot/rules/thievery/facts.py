"""What the journal keeps of each Thievery roll, secrets included."""

from msgspec import Struct

from bot.core.checks import Thrown
from bot.core.facts import Fact
from bot.rules.thievery.terms import (
    Attribute,
    Breach,
    Condition,
    DamageType,
    Disarming,
    Duration,
    LuckLeft,
    Scrutiny,
    Step,
    Verdict,
)
from bot.rules.thievery.view import deeds


class TrialRoll(Struct, frozen=True, omit_defaults=True):
    """One throw against a DC."""

    thrown: Thrown
    dc: int
    step: Step = Step.NONE
    lucky: bool = False
    for_player: bool = False
    """The dice were those of a player's character."""
    luck_left: LuckLeft | None = None
    """Kept if luck was spent on this roll, or could be spent on another try."""
    ordinary: bool = False
    """The dice were those of one of the GM's characters who had no sheet."""


class Springing(Struct, frozen=True):
    """What a trap did to its victim."""

    damage: Thrown
    damage_type: DamageType
    attribute: Attribute
    resisting: TrialRoll
    condition: Condition
    condition_tier: int
    """0 if the condition was resisted."""


class Finding(Struct, frozen=True):
    """How a search went for one trap."""

    trap_id: str
    trap: str
    roll: TrialRoll
    verdict: Verdict


class Glance(Struct, frozen=True):
    """How a trick went with one watcher."""

    roll: TrialRoll
    verdict: Scrutiny


class QuickRolled(Fact, frozen=True):
    kind = "thievery.quick"

    deed: deeds.QuickTrial
    roll: TrialRoll
    verdict: Verdict


class TaskTried(Fact, frozen=True):
    kind = "thievery.task"

    deed: deeds.Undertaking
    roll: TrialRoll
    verdict: Verdict
    announced: bool = False
    """A player gave the DC, so the GM had said it aloud."""
    time: Duration | None = None


class LockPicked(Fact, frozen=True):
    kind = "thievery.pick"

    deed: deeds.Picking
    roll: TrialRoll
    verdict: Breach
    harm: int = 0
    time: Duration | None = None


class TrapWorkedOn(Fact, frozen=True):
    kind = "thievery.disarm"

    deed: deeds.Disabling
    roll: TrialRoll
    verdict: Disarming
    harm: int = 0
    time: Duration | None = None
    springing: Springing | None = None


class TrapSprung(Fact, frozen=True):
    kind = "thievery.spring"

    deed: deeds.Stumbling
    springing: Springing


class TrapsSought(Fact, frozen=True):
    kind = "thievery.notice"

    deed: deeds.Searching
    findings: tuple[Finding, ...] = ()
    for_player: bool = False
    """The searcher was a player's character."""
    luck_left: LuckLeft | None = None


class CodeMade(Fact, frozen=True):
    kind = "thievery.encode"

    deed: deeds.Encoding
    dc: int
    time: Duration


class PaperStudied(Fact, frozen=True):
    kind = "thievery.study"

    deed: deeds.Studying
    roll: TrialRoll
    verdict: Verdict
    time: Duration | None = None
    passed_as_genuine: bool = False
    """It is a forgery, which neither this reader nor the table knows."""


class TrickWatched(Fact, frozen=True):
    kind = "thievery.trick"

    deed: deeds.Trick
    glances: tuple[Glance, ...]
    """One for each of the deed's watchers, in order."""
    verdict: Scrutiny
    by_gm: bool = False
    """A GM made the roll, so any tier given on the spot was theirs."""
