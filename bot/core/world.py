"""The records that every system shares: characters, sites and the day."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.names import OptionalName
from bot.core.records import Id, Link, Named, Record, Records
from bot.core.text import listed

MAX_NOTES = 1_000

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


def next_day(records: Records) -> int:
    records.save(Calendar(today(records) + 1, id=CALENDAR_ID))
    return today(records)


def guards_at(records: Records, site: Site) -> list[Character]:
    return [character for character in records.all(Character) if character.site == site.id]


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
