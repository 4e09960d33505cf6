"""What 2D Stealth stores. Only a site's surroundings are public; a sheet is its player's, and the rest is the GM's."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.core.names import OptionalName
from bot.core.records import Id, Link, Record, but
from bot.core.world import Character, Sheet, Site, SiteFacts

LIMIT = 99
"""No number that a person types goes past this, either way."""
MAX_DISTRACTION = 5

Number = Annotated[int, Meta(ge=-LIMIT, le=LIMIT)]


class Attention(StrEnum):
    INATTENTIVE = "inattentive"
    ATTENTIVE = "attentive"
    SEARCHING = "searching"


class StealthSheet(Sheet, frozen=True):
    kind = "stealth.sheet"
    noun = "Stealth sheet"

    awareness: Number
    sneak: Number = 0
    hide: Number = 0
    swipe: Number = 0
    locate: Number = 0
    willpower: Number = 0
    attention: Attention = Attention.ATTENTIVE


class Surroundings(SiteFacts, frozen=True):
    kind = "stealth.surroundings"
    noun = "surroundings"
    secret = False

    modifier: Number


class Aware(Record, frozen=True):
    """One character has noticed another."""

    kind = "stealth.aware"
    noun = "awareness"

    observer: Id
    of: Id

    def links(self) -> Iterable[Link]:
        return [(Character, self.observer), (Character, self.of)]


class Distraction(Record, frozen=True):
    kind = "stealth.distraction"
    noun = "distraction"

    observer: Id
    bonus: Annotated[int, Meta(ge=1, le=MAX_DISTRACTION)]
    by: Id | None = None
    """None when the GM set it."""
    public: bool = False
    """Whether the table saw it work. Its size stays secret even so, since that gives away the observer's total."""
    used_by: tuple[Id, ...] = ()

    def helps(self, actor: Character) -> bool:
        return actor.id != self.by and actor.id not in self.used_by

    def links(self) -> Iterable[Link]:
        return [(Character, key) for key in (self.observer, self.by, *self.used_by) if key]

    def without(self, gone: str) -> Self | None:
        if gone in (self.observer, self.by):
            return None
        return replace(self, used_by=but(self.used_by, gone))


class Hidden(Record, frozen=True):
    """A being or a thing in hiding, with the roll that searches must beat."""

    kind = "stealth.hidden"
    noun = "hidden thing"

    site: Id | None
    total: Annotated[int, Meta(ge=-1_000, le=1_000)]
    double_six: bool = False
    being: Id | None = None
    thing: OptionalName = ""
    hider: Id | None = None
    tried_by: tuple[Id, ...] = ()
    found_by: tuple[Id, ...] = ()
    found_openly: tuple[Id, ...] = ()
    """Those of `found_by` whom the table saw find it."""

    def __post_init__(self) -> None:
        if bool(self.being) == bool(self.thing):
            raise ValueError("what is hidden is either a being or a thing")

    def links(self) -> Iterable[Link]:
        people = (self.being, self.hider, *self.tried_by, *self.found_by, *self.found_openly)
        return [(Character, key) for key in people if key] + ([(Site, self.site)] if self.site else [])

    def without(self, gone: str) -> Self | None:
        if gone in (self.site, self.being):
            return None
        return replace(
            self,
            hider=None if self.hider == gone else self.hider,
            tried_by=but(self.tried_by, gone),
            found_by=but(self.found_by, gone),
            found_openly=but(self.found_openly, gone),
        )


KINDS = (StealthSheet, Surroundings, Aware, Distraction, Hidden)
