"""What the journal keeps of a heist."""

from msgspec import Struct

from bot.core.checks import Thrown
from bot.core.facts import Fact
from bot.rules.heist.records import Effort, Roll
from bot.rules.heist.terms import Ending, Happened, Outcome, Status


class Event(Struct, frozen=True, omit_defaults=True):
    what: Happened
    member: int | None = None
    guard: int | None = None
    zone: int | None = None
    number: int = 0
    text: str = ""
    roll: Roll | None = None
    security: Effort | None = None
    """A roll of Security, which only the GM sees."""
    other: int | None = None
    """A second member, such as the one who is helped."""


class Fate(Struct, frozen=True):
    """What became of one member."""

    name: str
    status: Status
    inside: bool


class Recap(Struct, frozen=True):
    title: str
    ending: Ending
    tasks: int
    done: int
    exchanges: int
    sounded: bool
    fates: tuple[Fate, ...]


class Step(Fact, frozen=True):
    kind = "heist.step"

    events: tuple[Event, ...] = ()
    move: str = ""
    """Empty for a change that was no move, such as a GM's ruling."""
    members: dict[int, str] = {}
    zones: dict[int, str] = {}
    """The names of those that the events mention."""
    by: str = ""
    """The person who made a change that was no move."""
    recap: Recap | None = None


class QuickRoll(Fact, frozen=True):
    kind = "heist.quick"

    roller: str
    thrown: Thrown
    against: Thrown
    verdict: Outcome
