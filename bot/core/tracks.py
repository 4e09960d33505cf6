"""A track is one named number on the campaign, a site or a character: a clock, heat, loot, coin or a condition."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core import names
from bot.core.errors import UserError
from bot.core.names import Name
from bot.core.records import Id, Link, Record, Records
from bot.core.views import View
from bot.core.world import Character, Site, Viewer

MAX_VALUE = 999_999_999
MAX_TRACKS = 25
"""Open tracks on one holder, and as many hidden ones. They are counted apart, so that a refusal shows no secret."""
MAX_EVER = 1_000
"""In a campaign. Revealing or hiding a holder can take its tracks past the usual cap, but never past this."""

Amount = Annotated[int, Meta(ge=0, le=MAX_VALUE)]
Maximum = Annotated[int, Meta(ge=1, le=MAX_VALUE)]
Holder = Character | Site | None
"""None is the campaign."""


class Dawn(StrEnum):
    """What each new day does to a track."""

    STAYS = "stays"
    RESETS = "resets"
    FALLS = "falls"
    REFILLS = "refills"


class Track(Record, frozen=True):
    kind = "track"
    noun = "track"
    secret = False

    name: Name
    value: Amount = 0
    maximum: Maximum | None = None
    character: Id | None = None
    site: Id | None = None
    hidden: bool = False
    dawn: Dawn = Dawn.STAYS
    falls_by: Maximum = 1
    """How far it falls at dawn, if it does."""
    shared: bool = False
    """Every player may change it, whoever holds it."""

    @property
    def conceals(self) -> bool:
        return self.hidden

    @property
    def holder(self) -> str | None:
        return self.character or self.site

    def links(self) -> Iterable[Link]:
        if self.character:
            return [(Character, self.character)]
        return [(Site, self.site)] if self.site else []

    def unique(self) -> Iterable[str]:
        """A hidden track may have an open one's name, since refusing the open one would give it away."""
        sort = "hidden" if self.hidden else "open"
        return [f"the name “{names.fold(self.name)}” among the {sort} tracks of {self.holder or 'the campaign'}"]

    def check(self, records: Records) -> None:
        names.valid_name(self.name)
        if self.character and self.site:
            raise UserError("A track belongs to a character or to a site, not to both.")
        if self.maximum is not None and self.value > self.maximum:
            raise UserError("A track cannot stand above its maximum.")

    @classmethod
    def check_count(cls, records: Records) -> None:
        counts = Counter((track.holder, track.hidden) for track in records.in_any_order(cls))
        if counts.total() > MAX_EVER:
            raise UserError(f"A campaign can never have more than {MAX_EVER:,} tracks, hidden ones included.")
        if max(counts.values(), default=0) > MAX_TRACKS:
            raise UserError(f"One holder can have at most {MAX_TRACKS} tracks, and as many hidden ones.")

    def describe(self, records: Records) -> str:
        holder = holder_of(records, self)
        return f"the track {self.name} of {holder.name}" if holder else f"the track {self.name}"

    def order(self) -> tuple[tuple[str, str], bool, str]:
        return names.natural_order(self.name), self.hidden, self.holder or ""


class TrackView(View, frozen=True, omit_defaults=True):
    name: str
    value: int
    maximum: int | None = None
    holder: str = ""
    """The name of the character or site. It is empty for the campaign."""
    hidden: bool = False
    """The table does not know of it. Only a GM's view has any such track."""
    dawn: Dawn = Dawn.STAYS
    falls_by: int = 1
    shared: bool = False

    @property
    def is_full(self) -> bool:
        return self.value == self.maximum


def holder_of(records: Records, track: Track) -> Holder:
    return records.get(Character, track.character) or records.get(Site, track.site)


def held_by(records: Records, holder: str | None) -> list[Track]:
    """The tracks of the character or site with this id, or with None the campaign's. Hidden ones too."""
    found = records.linked_to(Track, [holder]) if holder else records.in_any_order(Track)
    return sorted((track for track in found if track.holder == holder), key=Track.order)


def may_know(records: Records, track: Track, viewer: Viewer) -> bool:
    return viewer.is_gm or not records.is_hidden(track)


def view(records: Records, track: Track) -> TrackView:
    """For a viewer who `may_know` of it."""
    holder = holder_of(records, track)
    return TrackView(
        name=track.name,
        value=track.value,
        maximum=track.maximum,
        holder=holder.name if holder else "",
        hidden=records.is_hidden(track),
        dawn=track.dawn,
        falls_by=track.falls_by,
        shared=track.shared,
    )


def seen_on(records: Records, holder: str | None, viewer: Viewer) -> list[TrackView]:
    """Those of a holder's tracks that the viewer may know of."""
    return [view(records, track) for track in held_by(records, holder) if may_know(records, track, viewer)]
