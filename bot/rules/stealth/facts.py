"""What the journal keeps of each 2D Stealth roll, secrets included. `view` decides who is told what."""

from typing import Generic

from msgspec import Struct

from bot.core.checks import Thrown, V
from bot.core.facts import Fact
from bot.core.views import Roller
from bot.rules.stealth.terms import Ability, Attention, Ruse, Search, Setting, Verdict


class QuickRolled(Fact, frozen=True):
    kind = "stealth.quick"

    roller: Roller
    ability: Ability
    attention: Attention
    dice: Thrown
    against: Thrown
    verdict: Verdict
    full_speed: bool = False


class Answer(Struct, Generic[V], frozen=True, omit_defaults=True):
    """How one observer met the actor's roll."""

    observer: str
    verdict: V
    total: int
    """The actor's total against this observer, with any distraction."""
    against: Thrown
    by_player: bool = False
    """The observer is a player's character."""
    distraction: int = 0
    """The bonus that the actor had from a distraction of this observer."""
    openly_distracted: bool = False
    gained: int = 0
    """What a ruse that worked is worth to the others."""
    was_aware: bool = False
    """They had noticed the actor before this roll, and it did not shake them off."""
    openly_aware: bool = False
    """The table knew that."""
    lost_track: bool = False
    """They had noticed whoever this roll hid, and no longer have."""
    now_searching: bool = False


class Attempted(Fact, frozen=True):
    """A Sneak, Hide or Swipe."""

    kind = "stealth.attempt"

    roller: Roller
    by_player: bool
    """The actor is a player's character."""
    ability: Ability
    setting: Setting
    dice: Thrown
    """Without any distraction, since that differs from one observer to the next."""
    answers: tuple[Answer[Verdict], ...]
    full_speed: bool = False
    other: str = ""
    """Whom the actor hid, if it was someone else."""
    thing: str = ""
    """What the actor hid, if it was an object."""
    earlier_roll_stands: bool = False
    """The other was hidden already, and was not the actor's to hide again."""
    replaced: int | None = None
    """The total of the hiding place that this roll ended or replaced."""
    ordinary: tuple[str, ...] = ()
    """Who rolled with ordinary numbers, for want of their own."""


class RuseTried(Fact, frozen=True):
    kind = "stealth.ruse"

    roller: Roller
    by_player: bool
    setting: Setting
    dice: Thrown
    answers: tuple[Answer[Ruse], ...]
    ordinary: tuple[str, ...] = ()


class Finding(Struct, frozen=True, omit_defaults=True):
    """How a search fared against one hidden being or thing."""

    what: str
    total: int
    verdict: Search
    known: bool = False
    """The searcher knew where to look, so the dice did not matter."""
    of_the_crew: bool = False
    """What was hidden is a player's character."""
    is_thing: bool = False


class Searched(Fact, frozen=True):
    kind = "stealth.search"

    roller: Roller
    by_player: bool
    setting: Setting
    dice: Thrown
    findings: tuple[Finding, ...] = ()
    now_searching: bool = False
    ordinary: tuple[str, ...] = ()
