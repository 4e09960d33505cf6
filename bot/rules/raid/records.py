"""What Raid stores. Figures are referred to by their place in a list."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.core import UserError
from bot.core.games import GameRecord, State
from bot.core.names import Name, OptionalName, OptionalPhrase, Phrase
from bot.core.records import Id, Link, Named, Part, Records
from bot.core.world import Character, Day, Sheet, Site, SiteFacts
from bot.rules.raid import maps
from bot.rules.raid.checks import MAX_SCORE
from bot.rules.raid.geometry import MAX_SIDE, ROW, Facing
from bot.rules.raid.maps import MAX_SENTRIES, Chart
from bot.rules.raid.terms import (
    Ending,
    Landmark,
    Measure,
    Order,
    Picking,
    Progress,
    Question,
    Sight,
    Skill,
    Status,
    Verb,
)

MAX_INTRUDERS = 8
MAX_HOT_SPOTS = 12
MAX_EXTRAS = 12
MAX_FIGURES = MAX_SENTRIES + MAX_EXTRAS + MAX_INTRUDERS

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
        return self.scores.get(skill) or skill.unlisted


class Sentry(Part, frozen=True):
    square: Square
    facing: Facing
    scores: Scores = {}
    asleep: bool = False
    light: bool = False
    keys: Keys = ""
    guard: Id | None = None
    """The guard whom the GM has put here. Otherwise it is the next of the site's guards, if any is left."""
    nameless: bool = False
    """The GM wants no guard here."""


class Placed(Part, frozen=True):
    measure: Measure
    square: Square


class Cased(Part, frozen=True):
    """What somebody knows of a zone."""

    layout: bool = False
    measures: tuple[Placed, ...] = ()
    calm_on: Day = 1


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
    fog: bool = True
    in_secret: dict[Id, Cased] = {}
    """What each character has learnt by casings that the table did not see."""
    calm_on_as_told: Day | None = None
    """What the table knows of the alert, once a secret casing has failed."""

    @property
    def chart(self) -> Chart:
        return maps.chart(self.rows)

    def links(self) -> Iterable[Link]:
        guards = [sentry.guard for sentry in self.sentries if sentry.guard]
        return [(Site, self.id), *((Character, key) for key in (*guards, *self.in_secret))]

    def without(self, gone: str) -> Self | None:
        if gone == self.id:
            return None
        sentries = tuple(replace(one, guard=None) if one.guard == gone else one for one in self.sentries)
        return replace(self, sentries=sentries, in_secret={k: v for k, v in self.in_secret.items() if k != gone})

    def check(self, records: Records) -> None:
        learnt = [one for cased in self.in_secret.values() for one in cased.measures]
        squares = [sentry.square for sentry in self.sentries]
        _require_on_the_map(self.rows, squares + [one.square for one in (*self.known, *self.extras, *learnt)])


def _require_on_the_map(rows: tuple[str, ...], squares: Iterable[int]) -> None:
    maps.require_sound(rows)
    if not maps.chart(rows).floor.issuperset(squares):
        raise UserError("Something in it is off the map, or in a wall.")


class Mark(Part, frozen=True, omit_defaults=True):
    """A sentry as the intruders last knew it."""

    square: Square
    facing: Facing
    status: Status = Status.ACTIVE
    asleep: bool = False
    light: bool = False


class Doorway(Part, frozen=True):
    """A door as the intruders last knew it."""

    shut: bool
    lock: Keys | None = None


class Errand(State):
    """Where an intruder is heading."""

    goal: Square
    landmark: Landmark
    nearest: Count | None = None
    """The fewest steps that have been left at the start of a turn."""
    stalled: Count = 0
    """The turns since then."""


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
    posted: Id | None = None
    """The site's guard who is this sentry."""
    hurt: bool = False
    turned: bool = False
    """It has set its facing in this turn."""
    sight: Sight = Sight.SEEN
    mark: Mark | None = None
    hits: Count = 0
    searched: bool = False
    """An intruder has been through its pockets."""
    errand: Errand | None = None

    @property
    def called(self) -> str:
        """For want of a name."""
        return f"{'Intruder' if self.intruder else 'Sentry'} {self.number}"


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
    figures: Annotated[list[Figure], Meta(max_length=MAX_FIGURES)]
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
    worked: list[Square] = []
    """The complications that have had their check in this round."""
    fog: bool = False
    unnoticed: dict[Square, Doorway] = {}
    """The doors that sentries have worked out of the intruders' sight."""
    explored: Annotated[str, Meta(pattern=r"^[0-9a-f]{1,416}\Z")] = "0"
    """In fog, every square that the intruders have had in sight, as bits in hexadecimal."""


class Purpose(Part, frozen=True):
    """The hot spot that a raid is for, and how it stood when the raid opened."""

    caper: Id
    spot: Name
    stood: Progress = Progress.TO_DO


class Raid(GameRecord, frozen=True):
    kind = "raid.game"
    noun = "raid"
    secret = False

    site: Id
    play: Play
    purpose: Purpose | None = None
    sample: bool = False

    def links(self) -> Iterable[Link]:
        people = [key for figure in self.play.figures for key in (figure.character, figure.posted) if key]
        return [(Site, self.site), *((Character, key) for key in people)]

    def without(self, gone: str) -> Self | None:
        if gone == self.site:
            return None
        figures = [replace(one, character=None) if one.character == gone else one for one in self.play.figures]
        figures = [replace(one, posted=None) if one.posted == gone else one for one in figures]
        return replace(self, play=replace(self.play, figures=figures))

    def describe(self, records: Records) -> str:
        return f"the raid on {records.need(Site, self.site).name}"

    def check(self, records: Records) -> None:
        play = self.play
        squares = [*play.shut, *play.locked, *play.lights, *play.traps, *play.keys, *play.taken, *play.unnoticed]
        squares += [figure.mark.square for figure in play.figures if figure.mark]
        squares += [figure.errand.goal for figure in play.figures if figure.errand]
        _require_on_the_map(play.rows, squares + [spot for figure in play.figures for spot in figure.spots])
        if any(max(prompt.figure, prompt.other) >= len(play.figures) for prompt in play.prompts):
            raise UserError("It refers to a figure that is not there.")
        for figure in play.figures:
            if (len(figure.spots) > 1 and not figure.hidden) or len(figure.movement) not in (0, len(figure.spots)):
                raise UserError("Only a hidden figure has two decoys, and each has its own movement.")
            if not figure.intruder and (figure.errand or figure.status is Status.AWAY):
                raise UserError("Only an intruder can head for a square or sit out.")
            if figure.sight is not Sight.SEEN and (figure.intruder or not play.fog):
                raise UserError("Only a sentry can be out of sight, and only in fog.")
        for intruders in (True, False):
            numbers = sorted(figure.number for figure in play.figures if figure.intruder == intruders)
            if play.fog and numbers != list(range(1, len(numbers) + 1)):
                raise UserError("Each side's figures must be numbered from 1.")


class HotSpot(Part, frozen=True):
    name: Name
    objective: Phrase
    stage: Annotated[int, Meta(ge=1, le=MAX_HOT_SPOTS)]
    """Hot spots of one stage run at once, after every earlier stage."""
    site: Id | None = None
    """Where it is raided. None is an encounter that is settled by hand."""
    affects: OptionalName = ""
    """A later hot spot, which gets a bonus from success here and a penalty from failure."""
    succeeded: bool | None = None
    """None until it is settled. Read it through `progress`."""
    consequence: OptionalPhrase = ""
    prepared: bool = False
    """Its site was hidden when the caper last changed, so removing that site must not bring it to light."""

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
