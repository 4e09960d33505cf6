"""The records that every system shares: characters, sites, the day and the pace."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, ClassVar, NamedTuple, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.names import OptionalName
from bot.core.records import Id, Link, Named, Part, Record, Records
from bot.core.text import listed

MAX_NOTES = 1_000
MAX_PACE = 720
"""Hours."""

UserId = Annotated[str, Meta(pattern=r"^[0-9]{1,20}\Z")]
"""A Discord id, as text: tools that re-save JSON round numbers this long."""
Notes = Annotated[str, Meta(max_length=MAX_NOTES)]
Day = Annotated[int, Meta(ge=1, le=10**9)]


class Site(Named, frozen=True):
    kind = "site"
    noun = "site"
    secret = False

    description: Notes = ""
    notes: Notes = ""
    """For the GM alone."""
    hidden: bool = False

    @property
    def conceals(self) -> bool:
        return self.hidden


class Befell(StrEnum):
    """What became of a guard in a job."""

    UNAWARE = "noticed nothing"
    SUSPICIOUS = "grew suspicious"
    ALERTED = "was alerted"
    HURT = "was hurt"
    TAKEN_OUT = "was taken out"


class Memory(Part, frozen=True):
    befell: Befell
    job: OptionalName
    """The kind of job, such as "heist"."""
    day: Day


class Character(Named, frozen=True):
    """A player's character, or the GM's if it has no owner. A guard is one of the GM's, posted at a site."""

    kind = "character"
    noun = "character"
    secret = False

    owner: UserId | None = None
    active: bool = False
    ready_made: bool = False
    """From a sample. While it has no owner, a player can take it with Join."""
    site: Id | None = None
    post: OptionalName = ""
    hidden: bool = False
    memory: Memory | None = None
    """For a guard, their last job at this site."""

    @property
    def conceals(self) -> bool:
        return self.hidden

    def links(self) -> Iterable[Link]:
        return [(Site, self.site)] if self.site else []

    def unique(self) -> Iterable[str]:
        yield from super().unique()
        if self.active:
            yield f"being the active character of {self.owner}"

    def check(self, records: Records) -> None:
        super().check(records)
        if self.owner and self.site:
            raise UserError("A player's character cannot be a guard.")
        if self.owner and self.hidden:
            raise UserError("A player's character cannot be hidden.")
        if self.active and not self.owner:
            raise UserError("Only a player's character can be active.")

    def describe(self, records: Records) -> str:
        return f"the guard {self.name}" if self.site else f"the character {self.name}"


class Sheet(Record, frozen=True):
    """What one system knows about a character, stored under the character's id. Its kind is `<system>.sheet`."""

    secret = False

    def links(self) -> Iterable[Link]:
        return [(Character, self.id)]

    def describe(self, records: Records) -> str:
        return f"{name_of(records, self.id)}'s {self.noun}"


class SiteFacts(Record, frozen=True):
    """What one system knows about a site, stored under the site's id."""

    def links(self) -> Iterable[Link]:
        return [(Site, self.id)]

    def describe(self, records: Records) -> str:
        return f"the {self.noun} at {records.need(Site, self.id).name}"


class Calendar(Record, frozen=True):
    kind = "calendar"
    noun = "calendar"
    secret = False

    day: Day = 1

    def check(self, records: Records) -> None:
        if self.id != CALENDAR_ID:
            raise UserError(f"The calendar's id must be “{CALENDAR_ID}”.")


class Pace(Record, frozen=True):
    """A campaign has none until a GM sets one."""

    kind = "pace"
    noun = "pace"
    secret = False
    ID: ClassVar[str] = "pace"

    hours: Annotated[int, Meta(ge=0, le=MAX_PACE)]
    """How long each wait lasts. 0 is live play, with no deadlines."""

    def check(self, records: Records) -> None:
        if self.id != self.ID:
            raise UserError(f"The pace's id must be “{self.ID}”.")


class Viewer(NamedTuple):
    """Whom a view is for."""

    user: str
    is_gm: bool

    def controls(self, character: Character) -> bool:
        return self.is_gm or character.owner == self.user


CALENDAR_ID = "today"

T = TypeVar("T", bound=Struct)
S = TypeVar("S", bound=Sheet)


def today(records: Records) -> int:
    calendar = records.get(Calendar, CALENDAR_ID)
    return calendar.day if calendar else 1


def pace_of(records: Records) -> int:
    pace = records.get(Pace, Pace.ID)
    return pace.hours if pace else 0


def next_day(records: Records) -> int:
    records.save(Calendar(today(records) + 1, id=CALENDAR_ID))
    return today(records)


def guards_at(records: Records, site: Site) -> list[Character]:
    """Those who are in play. A hidden guard is not, until revealed."""
    return [guard for guard in posted_at(records, site.id) if not guard.hidden]


def posted_at(records: Records, site: str) -> list[Character]:
    """Hidden guards too: for the GM's eyes, and for a game that brings them into play."""
    guards = (character for character in records.in_any_order(Character) if character.site == site)
    return sorted(guards, key=Character.order)


def reveal(records: Records, record: Site | Character) -> list[Site | Character]:
    """Give what was hidden until now. A guard cannot be known without their site."""
    concerned: list[Site | Character] = [record]
    if isinstance(record, Character) and record.site:
        concerned.insert(0, records.need(Site, record.site))
    revealed = [replace(one, hidden=False) for one in concerned if one.hidden]
    records.save(*revealed)
    return revealed


def remember(records: Records, guard: str, befell: Befell, job: str) -> None:
    """Note on the site's page what became of a guard, if they are still one."""
    character = records.get(Character, guard)
    if character and character.site:
        records.save(replace(character, memory=Memory(befell, job, today(records))))


def sheet_of(records: Records, kind: type[S], character: Character) -> S:
    if (sheet := records.get(kind, character.id)) is None:
        command = f"/{kind.kind.partition('.')[0]} sheet"
        how = f"It takes one command: {command}" if character.owner else f"The GM gives {command} the character option"
        raise UserError(f"{character.name} has no {kind.noun} yet. {how}.")
    return sheet


def amended(record: T, **changes: object) -> T:
    """The record with those of the changes that were given. None is an option that was left out."""
    return replace(record, **{field: value for field, value in changes.items() if value is not None})


def names_of(records: Records, characters: Iterable[str]) -> str:
    return listed(name_of(records, character) for character in characters)


def name_of(records: Records, character: str) -> str:
    return records.need(Character, character).name
