"""What a heist stores. Members and zones are referred to by their place in a list, and guards by their number."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

import msgspec
from msgspec import Meta

from bot.core import UserError
from bot.core.games import GameRecord, State
from bot.core.names import Name, OptionalName, OptionalPhrase, Phrase, fold
from bot.core.records import Id, Link, Part, Records
from bot.core.themes import Shape
from bot.core.world import Character, Site, SiteFacts
from bot.rules.heist.fate import Count, Rating
from bot.rules.heist.terms import (
    BONUS,
    GUARDS_ROLLS,
    OUTSIDE,
    SECURITY,
    Ask,
    Ending,
    Heading,
    Mood,
    Party,
    Phase,
    Status,
    Track,
    Verb,
)

MAX_PLAYERS = 8
MAX_MEMBERS = 12
MAX_GUARDS = 200
MAX_DETAILS = 12
MAX_GUARD_ASPECTS = 3
MAX_ZONES = 2 * MAX_PLAYERS
MAX_ALARMS = MAX_PLAYERS // 2
SPAN = 5
"""The most cards across or down, which keeps the board readable."""

BELOW_SECURITY = {"Notice": 0, "Empathy": 2, "Fight": 1, "Athletics": 1}
"""Ruling: the guards' skills, and how far below Security each is unless the GM says otherwise."""

Total = Annotated[int, Meta(ge=-9_999, le=9_999)]
Faces = Annotated[list[Annotated[int, Meta(ge=-1, le=1)]], Meta(max_length=4)]
Offset = Annotated[int, Meta(ge=-SPAN, le=SPAN)]


class Detail(Part, frozen=True):
    text: Phrase
    known: bool = False


class Suggestion(Part, frozen=True):
    """A task for a plan that has too few."""

    zone: Name
    text: Phrase
    skill: Name
    track: Track
    after: OptionalName = ""
    """The zone of a task that must be done first, if that is in the plan."""


class Design(Part, frozen=True):
    """What makes one House's automatic layout unlike another's, and the same each time."""

    shape: Shape
    seed: Count


class House(SiteFacts, frozen=True):
    """All of it is the GM's secret, but for the details that have been cased."""

    kind = "heist.house"
    noun = "House"

    security: Annotated[int, Meta(ge=0, le=12)]
    details: Annotated[tuple[Detail, ...], Meta(max_length=MAX_DETAILS)] = ()
    guard_skills: dict[Name, Rating] = {}
    guard_aspects: Annotated[tuple[Phrase, ...], Meta(max_length=MAX_GUARD_ASPECTS)] = (
        "Paid to Be Suspicious",
        "Longs for Supper",
    )
    zones: Annotated[tuple[Name, ...], Meta(max_length=MAX_ZONES)] = ()
    """Names for its blank cards, in the order that they are dealt."""
    alarms: Annotated[tuple[Name, ...], Meta(max_length=MAX_ALARMS)] = ()
    suggestions: Annotated[tuple[Suggestion, ...], Meta(max_length=MAX_PLAYERS)] = ()
    """The last is the final task. The others are taken in order."""
    design: Design | None = None
    way_in: OptionalName = ""
    """The card that an automatic layout puts at the way in, if it is dealt."""

    def check(self, records: Records) -> None:
        suggested = [fold(task.zone) for task in self.suggestions]
        if len(set(suggested)) < len(suggested):
            raise UserError("A zone can have only one suggested task.")
        if "outside" in (*map(fold, self.zones), *suggested):
            raise UserError("Every House has Outside already. Give only the zones inside it.")
        if any(value > self.security for value in self.guard_skills.values()):
            raise UserError("A guard's skill cannot be above the House's Security.")

    def with_security(self, security: int) -> Self:
        """The guards' skills come down with it."""
        capped = {name: min(value, security) for name, value in self.guard_skills.items()}
        return msgspec.structs.replace(self, security=security, guard_skills=capped)

    def with_details(self, texts: Iterable[str]) -> Self:
        """Those that have been cased stay known."""
        known = {detail.text for detail in self.details if detail.known}
        return msgspec.structs.replace(self, details=tuple(Detail(text, text in known) for text in texts))

    def guard_skill(self, name: str) -> int:
        if name in self.guard_skills:
            return self.guard_skills[name]
        if name in BELOW_SECURITY:
            return max(0, self.security - BELOW_SECURITY[name])
        return 0


class Task(State):
    text: Phrase
    skill: Name
    track: Track
    after: Count | None = None
    """The zone of a task that must be done first."""
    opposition: Total | None = None
    done: bool = False


class Zone(State):
    name: Name
    task: Task | None = None
    cell: tuple[Offset, Offset] | None = None
    alarm: OptionalName = ""
    entrance: bool = False


class Guard(State):
    number: Count
    zone: Count
    heading: Heading
    mood: Mood = Mood.CALM
    invokes: Count = 0
    disturbance: Count | None = None
    hurt: bool = False
    moved: bool = False
    acted: bool = False


class Body(State):
    zone: Count
    by: Count | None
    """Who can still say that they left none."""
    disputed: bool = False


class Aspect(State):
    name: Phrase
    crew: bool
    """Whether it is the crew's to invoke, or else the GM's."""
    free: Count
    boost: bool = False
    member: Count | None = None
    guard: Count | None = None
    lapses: Count | None = None
    """For a boost of the crew's, the last exchange in which it can be used."""


class Effort(State):
    """One side of a roll. Passive opposition has no faces."""

    skill: Name
    value: Total
    faces: Faces = []
    help: Count = 0
    invoked: Count = 0
    stands: bool = False
    paid: Count = 0
    """In fate points."""
    stunts: list[Name] = []

    @property
    def total(self) -> int:
        total = sum(self.faces) + self.value + self.help + self.invoked
        return total + BONUS * len(self.stunts) if self.stunts else total


class Roll(State):
    """A roll whose consequences wait on invokes."""

    verb: Verb
    member: Count
    crew: Effort
    house: Effort
    guard: Count | None = None
    target: Count = 0
    text: OptionalPhrase = ""
    paid: list[str] = []

    @property
    def crew_acts(self) -> bool:
        return self.verb not in GUARDS_ROLLS

    @property
    def against_security(self) -> bool:
        """Then the opposition is the GM's secret."""
        return self.house.skill == SECURITY

    @property
    def lead(self) -> int:
        """How far the crew is ahead."""
        return self.crew.total - self.house.total

    @property
    def shifts(self) -> int:
        """How far whoever acts is ahead."""
        return -self.lead if self.verb in GUARDS_ROLLS else self.lead

    def effort(self, party: Party) -> Effort:
        return self.crew if party is Party.CREW else self.house


class Errand(State):
    """Where a member is heading, from one turn to the next."""

    goal: Count
    began: Count
    """The exchange."""
    unrest: Count
    """How much had happened by their last turn. More than this stops them."""
    waits: bool = False


class Member(State):
    character: Id | None
    """None once the character has been removed from the campaign."""
    status: Status = Status.ACTIVE
    zone: Count = OUTSIDE
    moved: bool = False
    acted: bool = False
    helping: Count | None = None
    stress: dict[Track, list[Count]] = {}
    consequences_taken: Count = 0
    authority: list[Count] = []
    authority_owed: Count = 0
    cased: bool = False
    sought_authority: bool = False
    casing: Roll | None = None
    """Their last roll before the heist, while an invoke could still improve it. It holds nobody up."""
    paid_for_casing: Count = 0
    awaits_refresh: bool = False
    """They were on the bench when the heist began."""
    fate_owed: Count = 0
    """What the GM has paid to invoke their own aspects against them."""
    targeted: Count = 0
    """How often a guard has picked on them."""
    passed: bool = False
    """They have said that they will do no more in this exchange."""
    errand: Errand | None = None


class NamedGuard(State):
    """One of the site's own guards who has taken a place on the board, whether or not they are still on it."""

    number: Count
    character: Id
    taken_out: bool = False


class Hit(State):
    member: Count
    shifts: Annotated[int, Meta(ge=1, le=9_999)]
    track: Track


class Play(State):
    phase: Phase = Phase.PLANNING
    players: Annotated[int, Meta(ge=0, le=MAX_PLAYERS)] = 0
    """N, fixed when the cards are laid out."""
    members: Annotated[list[Member], Meta(max_length=MAX_MEMBERS)] = []
    zones: Annotated[list[Zone], Meta(min_length=1, max_length=2 * MAX_PLAYERS + 1)] = msgspec.field(
        default_factory=lambda: [Zone("Outside the House")]
    )
    final: Count | None = None
    guards: Annotated[list[Guard], Meta(max_length=MAX_GUARDS)] = []
    guards_seen: Count = 0
    bodies: list[Body] = []
    aspects: list[Aspect] = []
    exchange: Count = 0
    sounded: bool = False
    gm_fate_points: Count = 0
    gm_prompts: bool = True
    running: bool = False
    """Run guards is under way, and goes on by itself after each roll or hit."""
    skip_house: bool = False
    roll: Roll | None = None
    hit: Hit | None = None
    ending: Ending | None = None
    named: list[NamedGuard] = []
    sample: bool = False
    """It is a sample that is dealt again for each player who joins, until the first move."""
    advantages_tried: Count = 0
    """Against Security."""
    gm_invokes: Ask | None = None
    """The GM's standing order, while their prompts are on."""


class Heist(GameRecord, frozen=True):
    kind = "heist.game"
    noun = "heist"
    secret = False

    site: Id
    play: Play

    def links(self) -> Iterable[Link]:
        return [
            (Site, self.site),
            (House, self.site),
            *((Character, m.character) for m in self.play.members if m.character),
            *((Character, guard.character) for guard in self.play.named),
        ]

    def without(self, gone: str) -> Self | None:
        if gone == self.site:
            return None
        play = self.play.copy()
        play.named = [guard for guard in play.named if guard.character != gone]
        for index, member in enumerate(play.members):
            if member.character == gone:
                member.character, member.status = None, Status.BENCHED
                if play.roll and play.roll.member == index:
                    play.roll = None
                if play.hit and play.hit.member == index:
                    play.hit = None
        held = tuple(move for move in self.held if play.members[move.actor].character)
        return msgspec.structs.replace(self, play=play, held=held)

    def describe(self, records: Records) -> str:
        return f"the heist at {records.need(Site, self.site).name}"

    def check(self, records: Records) -> None:
        play = self.play
        if not _all_below(len(play.zones), _zones_named(play)) or not _all_below(
            len(play.members), _members_named(play)
        ):
            raise UserError("It refers to a zone or a member that is not there.")
        if not all(0 <= actor < len(play.members) for actor in (*self.away, *(move.actor for move in self.held))):
            raise UserError("It holds a move or a place for a member who is not there.")
        numbers = [guard.number for guard in play.guards]
        if len(set(numbers)) < len(numbers) or (play.roll and play.roll.guard not in (None, *numbers)):
            raise UserError("Its guards' numbers do not add up.")
        cells = [zone.cell for zone in play.zones if zone.cell]
        laid_out = play.phase not in (Phase.PLANNING, Phase.LAYING_OUT, Phase.OVER)
        if len(set(cells)) < len(cells) or play.zones[OUTSIDE].cell or (laid_out and len(cells) != len(play.zones) - 1):
            raise UserError("Every card but Outside needs a place of its own.")
        if (play.phase is Phase.OVER) != (play.ending is not None):
            raise UserError("A heist has an ending when it is over, and only then.")


def _all_below(count: int, places: Iterable[int | None]) -> bool:
    return all(place is None or place < count for place in places)


def _zones_named(play: Play) -> Iterator[int | None]:
    yield play.final
    yield from (zone.task.after for zone in play.zones if zone.task)
    yield from (body.zone for body in play.bodies)
    for member in play.members:
        yield from (member.zone, *member.authority, member.errand.goal if member.errand else None)
    for guard in play.guards:
        yield from (guard.zone, guard.disturbance)
    if play.roll:
        yield play.roll.target


def _members_named(play: Play) -> Iterator[int | None]:
    yield from (member.helping for member in play.members)
    yield from (member.casing.member for member in play.members if member.casing)
    yield from (body.by for body in play.bodies)
    yield from (aspect.member for aspect in play.aspects)
    yield from (pending.member for pending in (play.roll, play.hit) if pending)
