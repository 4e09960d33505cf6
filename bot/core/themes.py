"""A theme: the words from which any system can furnish one kind of place."""

from enum import StrEnum
from typing import Annotated, TypeVar

from msgspec import Meta

from bot.core.names import Name, Phrase
from bot.core.records import Part

T = TypeVar("T")
Some = Annotated[tuple[T, ...], Meta(min_length=4)]
Many = Annotated[tuple[T, ...], Meta(min_length=12)]


class Shape(StrEnum):
    """The outline of a floor plan."""

    BLOCK = "block"
    HULL = "hull"
    """Long and narrow, and pointed at one end."""
    COURTYARD = "courtyard"
    """Rooms round an open middle."""
    HALL = "hall"
    """One great room with pillars, and small ones off it."""


class Approach(StrEnum):
    """What a task calls for. Each system has its own skill for each."""

    CLIMB = "climb"
    SNEAK = "sneak"
    TALK = "talk"
    LOCK = "lock"
    FORCE = "force"
    WITS = "wits"


class Job(Part, frozen=True):
    room: Name
    task: Phrase
    approach: Approach


class Prize(Job, frozen=True):
    """What the crew has come for, where it is kept, and the last task."""

    name: Name
    """As it reads in the middle of a sentence, such as "the governor's ledger"."""


class Theme(Part, frozen=True):
    title: Name
    shape: Shape
    names: Many[Name]
    hooks: Some[Phrase]
    """Each has `{prize}` in it."""
    prizes: Some[Prize]
    tasks: Annotated[tuple[Job, ...], Meta(min_length=8)]
    rooms: Many[Name]
    """Those with no task in them."""
    guards: Many[Name]
    guard_aspects: Some[Phrase]
    details: Some[Phrase]
    """What casing may uncover, worded as aspects."""
    alarms: Some[Name]
    locks: Some[Name]
    traps: Some[Name]
    papers: Some[Name]
    things: Some[Name]
    """Small things that could be hidden about the place."""
