"""What Raid stores. Figures are referred to by their place in a list."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.core import UserError
from bot.core.games import State
from bot.core.names import Name, OptionalName
from bot.core.records import Id, Link, Named, Part, Record, Records
from bot.core.world import Character, Day, Sheet, Site, SiteFacts
from bot.rules.raid import maps
from bot.rules.raid.checks import MAX_SCORE
from bot.rules.raid.geometry import MAX_SIDE, ROW, Facing
from bot.rules.raid.maps import MAX_SENTRIES, Chart
from bot.rules.raid.terms import Ending, Measure, Order, Picking, Progress, Question, Skill, Status, Verb

MAX_INTRUDERS = 8
MAX_HOT_SPOTS = 12
MAX_EXTRAS = 12

Square = Annotated[int, Meta(ge=0, lt=MAX_SIDE * ROW)]
Count = Annotated[int, Meta(ge=0, le=99_999)]
Scores = dict[Skill, Annotated[int, Meta(ge=1, le=MAX_SCORE)]]
Keys = Annotated[str, Meta(pattern=r"^[abc]{0,3}\Z")]


class RaidSheet(Sheet, frozen=True):
    kind = "raid.sheet"
    noun = "Raid sheet"

    scores: Scores = {}
    duck: Order = Order.YES
    reveal: Order = Order.ASK
    shove: Order = Order.YES
    """Yes turns a sentry away by itself. It can still be shoved afterwards."""

    def score(self, skill: Skill) -> int:
        return self.scores.get(skill, skill.unlisted)


class Sentry(Part, frozen=True):
    square: Square
    facing: Facing
    scores: Scores = {}
    asleep: bool = False
    light: bool = False
    keys: Keys = ""


class Placed(Part, frozen=True):
    measure: Measure
    square: Square


class Zone(SiteFacts, frozen=True):
    kind = "raid.zone"
    noun = "zone"

    rows: tuple[str, ...]
    sentries: Annotated[tuple[Sentry, ...], Meta(max_length=MAX_SENTRIES)] = ()
    picking: Picking = Picking.KEY
    objective_check: Skill | None = None
    cased: bool = False
    known: tuple[Placed, ...] = ()
    calm_on: Day = 1
    """The first day on which the site is no longer alerted."""
    extras: Annotated[tuple[Placed, ...], Meta(max_length=MAX_EXTRAS)] = ()
    """The secret measures of an alert."""

    @property
    def chart(self) -> Chart:
        return maps.chart(self.rows)

    def check(self, records: Records) -> None:
        _require_on_the_map(
            self.rows, [thing.square for thing in self.sentries] + [one.square for one in (*self.known, *self.extras)]
        )


def _require_on_the_map(rows: tuple[str, ...], squares: Iterable[int]) -> None:
    if maps.read("\n".join(rows)) != rows or not maps.chart(rows).floor.issuperset(squares):
        raise UserError("Something in it is off the map, or in a wall.")


class Figure(State):
    intruder: bool
    number: Count
    spots: Annotated[list[Square], Meta(min_length=1, max_length=2)]
    """Where it stands, or where its decoys are."""
    character: Id | None = None
    scores: Scores = {}
    """For a figure with no character."""
    hidden: bool = False
    facing: Facing = Facing.NORTH
    status: Status = Status.ACTIVE
    asleep: bool = False
    light: bool = False
    keys: Keys = ""
    action: bool = True
    snap: bool = True
    guard: bool = True
    movement: Annotated[list[Count], Meta(max_length=2)] = []
    """What is left for each spot, once a move has begun."""
    done: bool = False
    shovable: bool = False
    hit: bool = False
    """Waiting for the GM to say whether it is down."""


class Prompt(State):
    """A choice that interrupts, and what it interrupted."""

    question: Question
    figure: Count
    other: Count = 0
    """The sentry that it is about."""
    number: Count = 0
    """For a duck, the margin to match. For a reveal, the square."""
    verb: Verb | None = None
    target: Count = 0
    detail: Count = 0


class Play(State):
    rows: tuple[str, ...]
    figures: Annotated[list[Figure], Meta(max_length=MAX_SENTRIES + MAX_EXTRAS + MAX_INTRUDERS)]
    players_watch: bool = False
    picking: Picking = Picking.KEY
    objective_check: Skill | None = None
    shut: list[Square] = []
    locked: dict[Square, Keys] = {}
    progress: dict[Square, Count] = {}
    lights: list[Square] = []
    traps: list[Square] = []
    keys: dict[Square, Keys] = {}
    taken: list[Square] = []
    """The objectives that are done."""
    known: list[Placed] = []
    round: Count = 1
    intruders_turn: bool = True
    aware: bool = False
    running: bool = False
    prompts: list[Prompt] = []
    ending: Ending | None = None


class Raid(Record, frozen=True):
    kind = "raid.game"
    noun = "raid"
    secret = False

    site: Id
    play: Play

    def links(self) -> Iterable[Link]:
        return [(Site, self.site), *((Character, f.character) for f in self.play.figures if f.character)]

    def without(self, gone: str) -> Self | None:
        if gone == self.site:
            return None
        figures = [
            replace(figure, character=None) if figure.character == gone else figure for figure in self.play.figures
        ]
        return replace(self, play=replace(self.play, figures=figures))

    def describe(self, records: Records) -> str:
        return f"the raid on {records.need(Site, self.site).name}"

    def check(self, records: Records) -> None:
        play = self.play
        squares = [*play.shut, *play.locked, *play.lights, *play.traps, *play.keys, *play.taken]
        _require_on_the_map(play.rows, squares + [spot for figure in play.figures for spot in figure.spots])
        if any(max(prompt.figure, prompt.other) >= len(play.figures) for prompt in play.prompts):
            raise UserError("It refers to a figure that is not there.")
        for figure in play.figures:
            if (len(figure.spots) > 1 and not figure.hidden) or len(figure.movement) not in (0, len(figure.spots)):
                raise UserError("Only a hidden figure has two decoys, and each has its own movement.")


class HotSpot(Part, frozen=True):
    name: Name
    objective: Name
    stage: Annotated[int, Meta(ge=1, le=MAX_HOT_SPOTS)]
    """Hot spots of one stage run at once, after every earlier stage."""
    site: Id | None = None
    """Where it is raided. None is an encounter that is settled by hand."""
    affects: OptionalName = ""
    """A later hot spot, which gets a bonus from success here and a penalty from failure."""
    succeeded: bool | None = None
    """None until it is settled. Read it through `progress`."""
    consequence: OptionalName = ""

    @property
    def progress(self) -> Progress:
        if self.succeeded is None:
            return Progress.TO_DO
        return Progress.SUCCEEDED if self.succeeded else Progress.FAILED


class Caper(Named, frozen=True):
    kind = "raid.caper"
    noun = "caper"
    secret = False

    spots: Annotated[tuple[HotSpot, ...], Meta(max_length=MAX_HOT_SPOTS)] = ()

    def links(self) -> Iterable[Link]:
        return [(Site, spot.site) for spot in self.spots if spot.site]

    def without(self, gone: str) -> Self:
        return replace(self, spots=tuple(replace(s, site=None) if s.site == gone else s for s in self.spots))
