"""An ask as it is stored, and the facts that it leaves in the journal."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from msgspec import Meta, field
from msgspec.structs import replace

from bot.core.asks.terms import MAX_ASKED, MAX_OPEN, MAX_WORKING, Grade, Secrecy, Together
from bot.core.errors import UserError
from bot.core.facts import Fact
from bot.core.macros import MAX_DICE_TEXT
from bot.core.names import Name, OptionalName, OptionalPhrase
from bot.core.records import Id, Link, Part, Record, Records
from bot.core.views import Roller
from bot.core.world import Character

MAX_SAVED = 20
"""Saved rolls that one ask's dice can use."""

DiceText = Annotated[str, Meta(min_length=1, max_length=MAX_DICE_TEXT)]


class Question(Part, frozen=True):
    """What is to be rolled, and who may know what of it."""

    dice: DiceText
    """As it was typed, or the name of a system's check."""
    system: OptionalName = ""
    """The key of the system whose check it is."""
    title: OptionalName = ""
    """That system's."""
    saved: Annotated[dict[Name, DiceText], Meta(max_length=MAX_SAVED)] = field(default_factory=dict)
    """The GM's saved rolls that the dice use, as they were then."""
    sheets: OptionalName = ""
    """The systems that the GM chose for names that two sheets share."""
    difficulty: Annotated[int, Meta(gt=-(10**9), lt=10**9)] | None = None
    at_most: bool = False
    """Plain dice are to come to the difficulty or less."""
    against: OptionalName = ""
    """The difficulty in words."""
    hidden: bool = False
    """The difficulty is for the GMs alone."""
    secrecy: Secrecy = Secrecy.PUBLIC
    together: Together = Together.HALF
    reason: OptionalPhrase = ""


class Result(Part, frozen=True):
    total: int
    working: Annotated[str, Meta(max_length=MAX_WORKING)]
    """The dice and modifiers, in plain text."""
    verdict: OptionalName = ""
    rank: int = 0
    """The verdict's place among those that there are, from 0 for the best."""
    grade: Grade | None = None
    against: OptionalPhrase = ""
    absent: bool = False
    """It was rolled for them, by a GM or at the deadline."""


class Place(Part, frozen=True):
    """One character's part in an ask."""

    character: Id
    result: Result | None = None
    entry: Annotated[str, Meta(pattern=r"^(-?[0-9]{1,19})?\Z")] = ""
    """The id of the roll in the journal."""


class Ask(Record, frozen=True):
    kind = "ask"
    noun = "ask"

    number: Annotated[int, Meta(ge=1, le=10**9)]
    question: Question
    places: Annotated[tuple[Place, ...], Meta(max_length=MAX_ASKED)] = ()
    for_all: bool = False
    """A player who was not there to be asked may roll too."""
    for_anyone: bool = False
    """No player had a character, so nobody can tell when all have rolled."""
    closed: bool = False
    revealed: bool = False

    def links(self) -> Iterable[Link]:
        return [(Character, place.character) for place in self.places]

    def without(self, gone: str) -> Self:
        return replace(self, places=tuple(place for place in self.places if place.character != gone))

    def check(self, records: Records) -> None:
        if len({place.character for place in self.places}) < len(self.places):
            raise UserError("A character can be in an ask only once.")

    @classmethod
    def check_count(cls, records: Records) -> None:
        if sum(not ask.closed for ask in records.in_any_order(cls)) > MAX_OPEN:
            raise UserError(f"There can be at most {MAX_OPEN} open asks.")

    def describe(self, records: Records) -> str:
        return f"the ask for {self.question.dice}"

    def order(self) -> tuple[Any, ...]:
        return self.number, self.id

    def missing(self, records: Records) -> list[Character]:
        """Those who have yet to roll. A character who has become the GM's is no longer waited for."""
        unrolled = (records.need(Character, place.character) for place in self.places if place.result is None)
        return [character for character in unrolled if character.owner]


class Asked(Fact, frozen=True):
    kind = "ask.asked"

    question: Question


class Answered(Fact, frozen=True):
    kind = "ask.answered"

    question: Question
    roller: Roller
    result: Result


class Closed(Fact, frozen=True):
    kind = "ask.closed"

    question: Question
    results: tuple[tuple[str, Result], ...]
    """Each with the character's name."""
    missing: tuple[str, ...]
    revealed: bool = False
