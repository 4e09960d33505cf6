"""What 2D Stealth stores. Only a site's surroundings are public; a sheet is its player's, and the rest is the GM's."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.core.names import OptionalPhrase
from bot.core.records import Id, Link, Record, Records, but
from bot.core.world import Character, Sheet, Site, SiteFacts, name_of
from bot.rules.stealth.terms import LIMIT, MAX_DISTRACTION, Attention

Number = Annotated[int, Meta(ge=-LIMIT, le=LIMIT)]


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
    """As it was given. No roll changes it."""
    roused: bool = False
    """A tie has set them searching, until the GM clears it."""
    ordinary: bool = False
    """Nobody chose these numbers: they stand in for a guard's own."""

    @property
    def attention_now(self) -> Attention:
        return Attention.SEARCHING if self.roused else self.attention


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
    public: bool = False
    """The table saw it happen, and no secret roll can have ended it since."""

    def links(self) -> Iterable[Link]:
        return [(Character, self.observer), (Character, self.of)]

    def describe(self, records: Records) -> str:
        return f"{name_of(records, self.observer)}'s awareness of {name_of(records, self.of)}"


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

    def describe(self, records: Records) -> str:
        whose = f"{name_of(records, self.by)}'s" if self.by else "the"
        return f"{whose} +{self.bonus} distraction of {name_of(records, self.observer)}"


class Hidden(Record, frozen=True):
    """A being or a thing in hiding, with the roll that searches must beat."""

    kind = "stealth.hidden"
    noun = "hidden thing"

    site: Id | None
    total: Annotated[int, Meta(ge=-1_000, le=1_000)]
    double_six: bool = False
    being: Id | None = None
    thing: OptionalPhrase = ""
    hider: Id | None = None
    tried_by: tuple[Id, ...] = ()
    """Those who have had their one search."""
    found_by: tuple[Id, ...] = ()
    """Those who know where it is, from a search or because they saw it hidden."""
    found_openly: tuple[Id, ...] = ()
    """Those of `found_by` whom the table saw find it."""
    public: bool = False
    """The table saw the roll that hid it."""

    def __post_init__(self) -> None:
        if bool(self.being) == bool(self.thing):
            raise ValueError("what is hidden is either a being or a thing")

    def links(self) -> Iterable[Link]:
        people = (self.being, self.hider, *self.tried_by, *self.found_by, *self.found_openly)
        links: list[Link] = [(Character, key) for key in people if key]
        if self.site:
            links.append((Site, self.site))
        return links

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

    def what(self, records: Records) -> str:
        return name_of(records, self.being) if self.being else self.thing

    def describe(self, records: Records) -> str:
        hiding_place = f"the hiding place of {self.what(records)}"
        if site := records.get(Site, self.site):
            return f"{hiding_place} at {site.name}"
        return hiding_place


KINDS = (StealthSheet, Surroundings, Aware, Distraction, Hidden)
