"""What waits in an inbox to be read: the GM's rulings on secret things, and guards who lacked their own numbers."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from bot.core.names import Name
from bot.core.records import Id, Link, Record, Records
from bot.core.world import Character, name_of
from bot.rules.thievery.sheets import is_ordinary
from bot.rules.thievery.terms import Tidings

MAX_NOTICES = 10
"""For one character. A newer one takes the place of the oldest."""


class Notice(Record, frozen=True):
    """Word of a ruling, for a character's player."""

    kind = "thievery.notice"
    noun = "word of a ruling"

    character: Id
    tidings: Tidings
    about: Name
    number: Annotated[int, Meta(ge=1, le=10**9)]

    def links(self) -> Iterable[Link]:
        return [(Character, self.character)]

    def describe(self, records: Records) -> str:
        reader = records.get(Character, self.character)
        return f"the word to {reader.name} about {self.about}" if reader else f"the word about {self.about}"

    def order(self) -> tuple[int]:
        return (self.number,)


class Reminder(Record, frozen=True):
    """For the GMs: the character of this id was given ordinary numbers in a player's roll."""

    kind = "thievery.reminder"
    noun = "reminder of a missing Thievery sheet"

    def links(self) -> Iterable[Link]:
        return [(Character, self.id)]

    def describe(self, records: Records) -> str:
        return f"the reminder that {name_of(records, self.id)} has no Thievery sheet"


def send(records: Records, characters: Iterable[str], tidings: Tidings, about: str) -> list[Character]:
    """Leave word for those of the characters who have a player, and give them."""
    named = [records.need(Character, key) for key in dict.fromkeys(characters)]
    told = [character for character in named if character.owner]
    for character in told:
        every = records.all(Notice)
        theirs = [notice for notice in every if notice.character == character.id]
        records.delete(*theirs[: -(MAX_NOTICES - 1)])
        number = max((notice.number for notice in every), default=0) + 1
        records.save(Notice(character.id, tidings, about, number))
    return told


def remind_of(records: Records, characters: Iterable[Character]) -> None:
    records.save(*(Reminder(id=character.id) for character in characters if is_ordinary(records, character)))
