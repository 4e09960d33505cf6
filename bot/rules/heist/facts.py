"""What the journal keeps of a heist."""

from collections.abc import Iterable

from msgspec import Struct

from bot.core.checks import Thrown
from bot.core.facts import Fact
from bot.rules.heist.records import Effort, Roll
from bot.rules.heist.terms import BONUS, Action, Ending, Happened, Outcome, Status, Track, Verb

_FACES = "-0+"


def spell(faces: Iterable[int]) -> str:
    return "".join([_FACES[face + 1] for face in faces])


class Rolled(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One side of a roll, as it stood at some moment."""

    skill: str
    value: int
    dice: str = ""
    """A character for each face, which is half the size of a list."""
    help: int = 0
    invoked: int = 0
    stunts: int = 0
    """What they add."""

    @classmethod
    def of(cls, effort: Effort) -> "Rolled":
        stunts = BONUS * len(effort.stunts)
        return cls(effort.skill, effort.value, spell(effort.faces), effort.help, effort.invoked, stunts)

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(_FACES.index(face) - 1 for face in self.dice)

    @property
    def total(self) -> int:
        return sum(self.faces) + self.value + self.help + self.invoked + self.stunts


class Result(Struct, frozen=True, array_like=True):
    """A roll, as it stood at some moment."""

    verb: Verb
    member: int
    crew: Rolled
    house: Rolled
    shifts: int
    guard: int | None = None
    text: str = ""

    @classmethod
    def of(cls, roll: Roll) -> "Result":
        crew, house = Rolled.of(roll.crew), Rolled.of(roll.house)
        return cls(roll.verb, roll.member, crew, house, roll.shifts, roll.guard, roll.text)


class Terms(Struct, frozen=True, array_like=True):
    """How a task is to be done."""

    skill: str
    track: Track
    after: str
    final: bool


class Event(Struct, frozen=True, omit_defaults=True, rename=lambda field: field[0]):
    """Each field is stored under its initial, since events are most of the journal."""

    what: Happened
    member: int | None = None
    guard: int | None = None
    zone: int | None = None
    number: int = 0
    text: str = ""
    roll: Result | None = None
    security: Rolled | None = None
    """A roll of Security, which only the GM sees."""
    other: int | None = None
    """A second member, such as the one who is helped."""
    plan: Terms | None = None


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


class Step(Fact, frozen=True, rename={"events": "e", "move": "v", "members": "m", "zones": "z", "guards": "g"}):
    kind = "heist.step"

    events: tuple[Event, ...] = ()
    move: str = ""
    """Empty for a change that was no move, such as a GM's ruling."""
    members: dict[int, str] = {}
    zones: dict[int, str] = {}
    guards: dict[int, str] = {}
    """The names of those that the events mention. A guard who has only a number is left out."""
    by: str = ""
    """The person who made a change that was no move."""
    recap: Recap | None = None


class Contender(Struct, frozen=True, array_like=True):
    """One side of a roll away from the board. A number has no name."""

    name: str
    rolled: Rolled
    gms: bool


class Contest(Struct, frozen=True, array_like=True):
    """A roll away from the board, as it stood at some moment."""

    action: Action
    roller: Contender
    against: Contender
    about: str = ""
    patient: str = ""
    """For a try at recovery, whose consequence `about` is."""


class SceneEvent(Struct, frozen=True, omit_defaults=True):
    what: Happened
    who: str | None = None
    """A character's name. None is the GM."""
    number: int = 0
    text: str = ""
    other: str | None = None
    contest: Contest | None = None
    gms: bool = False
    """It is about one of the GM's characters, whose numbers are secret."""
    hidden: bool = False


class SceneStep(Fact, frozen=True):
    kind = "heist.scene"

    events: tuple[SceneEvent, ...] = ()
    by: str = ""
    """The person who made a change by hand."""


class QuickRoll(Fact, frozen=True):
    kind = "heist.quick"

    roller: str
    thrown: Thrown
    against: Thrown
    verdict: Outcome
