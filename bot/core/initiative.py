"""The order of turns in a fight, whatever its system."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta, field
from msgspec.structs import replace

from bot.core import names, tracks
from bot.core.errors import UserError
from bot.core.facts import Fact
from bot.core.names import OptionalName
from bot.core.records import Id, Link, Part, Record, Records, new_id
from bot.core.text import counted
from bot.core.tracks import TrackView
from bot.core.views import View
from bot.core.world import Character, Viewer

MAX_ENTRIES = 50
"""Open ones in a fight, and as many hidden ones. They are counted apart, so that a refusal shows no secret."""
MAX_FIGHTS = 10
"""In a campaign at once. As many that are over are kept."""
MAX_NUMBER = 9_999
MAX_DICE = 100
"""Characters."""
USUAL_DICE = "1d20"

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Entry(Part, frozen=True):
    number: Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
    character: Id | None = None
    name: OptionalName = ""
    """For someone who is no character of the campaign."""
    id: Id = field(default_factory=new_id)

    def called(self, records: Records) -> str:
        return records.need(Character, self.character).name if self.character else self.name

    def is_same_as(self, other: "Entry") -> bool:
        return (self.character, names.fold(self.name)) == (other.character, names.fold(other.name))


Entries = Annotated[tuple[Entry, ...], Meta(max_length=MAX_ENTRIES)]
"""The highest number first, and among equals whoever joined first."""


class Fight(Record, frozen=True):
    kind = "initiative.fight"
    noun = "fight"
    secret = False

    number: Count
    """Later fights have higher numbers."""
    entries: Entries = ()
    round: Count = 0
    """0 while people are still joining."""
    up: Id | None = None
    """The entry whose turn it is."""
    dice: Annotated[str, Meta(max_length=MAX_DICE)] = USUAL_DICE
    """What Join offers."""
    over: bool = False

    def links(self) -> Iterable[Link]:
        return [(Character, entry.character) for entry in self.entries if entry.character]

    def without(self, gone: str) -> Self:
        return next((self.leaving(entry) for entry in self.entries if entry.character == gone), self)

    def check(self, records: Records) -> None:
        _require_sound(self.entries)
        if self.up and self.current is None:
            raise UserError("It is the turn of someone who is not in it.")

    @classmethod
    def check_count(cls, records: Records) -> None:
        if sum(not fight.over for fight in records.in_any_order(cls)) > MAX_FIGHTS:
            raise UserError(f"A campaign can have at most {counted(MAX_FIGHTS, 'fight')} at once. End one first.")

    def order(self) -> tuple[int]:
        return (self.number,)

    @property
    def current(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.id == self.up), None)

    def advanced(self) -> Self:
        if not self.entries:
            raise UserError("Nobody is in the order yet. Press Join.")
        place = self.entries.index(self.current) + 1 if self.current else len(self.entries)
        if place < len(self.entries):
            return replace(self, up=self.entries[place].id)
        return replace(self, up=self.entries[0].id, round=self.round + 1)

    def leaving(self, entry: Entry) -> Self:
        """If it was their turn, it passes on."""
        after = self.advanced() if entry.id == self.up and len(self.entries) > 1 else self
        entries = tuple(other for other in self.entries if other.id != entry.id)
        return replace(after, entries=entries, up=after.up if entries else None)


class Ambush(Record, frozen=True):
    """A fight's hidden entries, stored under its id. The turn never stops at one, which would give it away."""

    kind = "initiative.ambush"
    noun = "hidden part of the fight"

    entries: Entries = ()

    def links(self) -> Iterable[Link]:
        return [(Fight, self.id), *((Character, entry.character) for entry in self.entries if entry.character)]

    def without(self, gone: str) -> Self | None:
        if gone == self.id:
            return None
        return replace(self, entries=tuple(entry for entry in self.entries if entry.character != gone))

    def check(self, records: Records) -> None:
        _require_sound(self.entries)


def _require_sound(entries: Sequence[Entry]) -> None:
    if any(bool(entry.character) == bool(entry.name) for entry in entries):
        raise UserError("Each entry has either a character or a name.")
    people = {entry.character or entry.name for entry in entries}
    if min(len(people), len({entry.id for entry in entries})) < len(entries):
        raise UserError("Someone is in it twice.")


def placed(entries: Sequence[Entry], entry: Entry) -> tuple[Entry, ...]:
    """Someone who is in the order already keeps their id, and so their turn if it is theirs."""
    earlier = next((other for other in entries if other.is_same_as(entry)), None)
    others = [other for other in entries if other is not earlier]
    if len(others) >= MAX_ENTRIES:
        raise UserError(f"A fight holds at most {MAX_ENTRIES} entries, and as many hidden ones.")
    return tuple(sorted([*others, replace(entry, id=earlier.id) if earlier else entry], key=lambda one: -one.number))


def begin(records: Records, dice: str = USUAL_DICE) -> Fight:
    fights = records.all(Fight)
    over = [fight for fight in fights if fight.over]
    records.delete(*over[:-MAX_FIGHTS])
    fight = Fight(fights[-1].number + 1 if fights else 1, dice=dice)
    records.save(fight)
    Fight.check_count(records)
    return fight


def ambush_of(records: Records, fight: Fight) -> Ambush:
    return records.get(Ambush, fight.id) or Ambush(id=fight.id)


def hidden_before(records: Records, fight: Fight) -> list[Entry]:
    """The hidden entries whose place is between the last turn and this one. At a tie the open entry goes first."""
    if fight.current is None:
        return []
    place, hidden = fight.entries.index(fight.current), ambush_of(records, fight).entries
    just_above = [entry for entry in hidden if entry.number > fight.current.number]
    if place:
        return [entry for entry in just_above if entry.number <= fight.entries[place - 1].number]
    last_of_the_round = [entry for entry in hidden if entry.number <= fight.entries[-1].number and fight.round > 1]
    return [*last_of_the_round, *just_above]


class EntryView(View, frozen=True):
    id: str
    name: str
    number: int
    is_up: bool
    hidden: bool
    """Only a GM's view has any that are."""
    tracks: Sequence[TrackView]


class FightView(View, frozen=True):
    id: str
    round: int
    over: bool
    entries: Sequence[EntryView]


def view(records: Records, fight: Fight, viewer: Viewer) -> FightView:
    hidden = ambush_of(records, fight).entries if viewer.is_gm else ()
    entries = []
    for entry in sorted([*fight.entries, *hidden], key=lambda one: -one.number):
        own = tracks.seen_on(records, entry.character, viewer) if entry.character else []
        entries.append(
            EntryView(entry.id, entry.called(records), entry.number, entry.id == fight.up, entry in hidden, own)
        )
    return FightView(fight.id, fight.round, fight.over, entries)


class Happened(StrEnum):
    BEGAN = "began"
    JOINED = "joined"
    UP = "up"
    LEFT = "left"
    ENDED = "ended"


class Step(Fact, frozen=True):
    """It holds only what the table knows."""

    kind = "initiative.step"

    what: Happened
    names: tuple[str, ...] = ()
    number: int = 0
    """A place in the order, or at the end how many rounds it lasted."""


class StepView(View, frozen=True):
    what: Happened
    names: tuple[str, ...]
    number: int


def see_step(fact: Step, _: Viewer) -> StepView:
    return StepView(fact.what, fact.names, fact.number)
