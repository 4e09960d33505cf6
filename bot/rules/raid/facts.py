"""What the journal keeps of Raid."""

from msgspec import Struct

from bot.core.facts import Fact
from bot.core.views import Roller
from bot.rules.raid.checks import Checked
from bot.rules.raid.records import Placed
from bot.rules.raid.terms import Ending, Facing, Happened, Progress, Sight, Status, Verb


class Made(Struct, frozen=True, array_like=True):
    """A check that has been made."""

    skill: str
    score: int
    bonuses: tuple[str, ...]
    penalties: tuple[str, ...]
    target: int
    faces: tuple[int, ...]
    passed: bool
    margin: int

    @classmethod
    def of(cls, checked: Checked) -> "Made":
        attempt, faces = checked.attempt, tuple(chain[0] for chain in checked.throw.chains)
        return cls(*attempt, attempt.target, faces, checked.passed, checked.margin)


class Event(Struct, frozen=True, omit_defaults=True):
    what: Happened
    figure: int | None = None
    square: int = 0
    number: int = 0
    check: Made | None = None
    verb: Verb | None = None
    """What was tried."""
    other: int | None = None
    """A second figure, such as the sentry that is distracted."""
    text: str = ""
    secret: bool = False
    """The players did not see it happen."""


class Position(Struct, frozen=True, omit_defaults=True):
    """Where a figure was when the raid ended."""

    name: str
    intruder: bool
    number: int
    spots: tuple[int, ...]
    hidden: bool = False
    status: Status = Status.ACTIVE
    facing: Facing = Facing.NORTH
    asleep: bool = False
    light: bool = False
    keys: str = ""
    faded: Sight | None = None


class Recap(Struct, frozen=True):
    title: str
    ending: Ending
    objectives: int
    done: int
    rounds: int
    positions: tuple[Position, ...]
    """As the table knows them."""
    unseen: tuple[Position, ...] = ()
    """Where the sentries who were out of sight really were."""
    players_watch: bool = False


class Settled(Struct, frozen=True, omit_defaults=True):
    """What a raid's end did to its hot spot."""

    caper: str
    spot: str
    progress: Progress
    affects: str = ""
    by_hand: bool = False
    """The GM had settled it during the raid, and that stands."""


class Step(Fact, frozen=True):
    kind = "raid.step"

    events: tuple[Event, ...] = ()
    move: str = ""
    """Empty for a change that was no move, such as a GM's ruling."""
    figures: dict[int, str] = {}
    """The names of those that the events mention."""
    players: tuple[int, ...] = ()
    """Those of them whose dice are open, because a player has them."""
    by: str = ""
    """The person who made a change that was no move."""
    recap: Recap | None = None
    settled: Settled | None = None
    dropped: str = ""
    """The site of a raid that was called off before it began."""
    hidden_guards: dict[int, str] = {}
    """The names that only the GM has for some of the figures."""
    fogged: bool = False
    """There may be more to it than the table is told. This never says whether there is."""


class QuickCheck(Fact, frozen=True):
    kind = "raid.quick"

    roller: str
    check: Made
    interference: bool = False


class Casing(Fact, frozen=True):
    kind = "raid.casing"

    roller: Roller
    by_a_player: bool
    site: str
    check: Made
    size: tuple[int, int]
    entries: tuple[int, ...]
    learnt: tuple[Placed, ...] = ()
    alerted_for: int = 0
    zone: str = ""
    calm_on: int = 1
