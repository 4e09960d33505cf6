"""Making, changing and handing over tracks, and who may do which."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.core import names, tracks
from bot.core.errors import UserError
from bot.core.records import Records
from bot.core.text import listed
from bot.core.tracks import MAX_TRACKS, MAX_VALUE, Dawn, Holder, Track, TrackView
from bot.core.world import Character, Site, Viewer

MAX_IN_A_CAMPAIGN = 250
"""Tracks that the table knows of, and as many that it does not. A dawn may change them all at once."""


class Shift(Struct, frozen=True, omit_defaults=True):
    """What one change did to one track."""

    track: str
    was: int
    now: TrackView
    dropped: int = 0
    """How much of the change there was no room for."""

    @property
    def by(self) -> int:
        return self.now.value - self.was


class Rights(NamedTuple):
    viewer: Viewer
    has_gm: bool

    def runs(self, holder: Holder) -> bool:
        """Whether they may edit and remove this holder's tracks."""
        if isinstance(holder, Character):
            return self.viewer.controls(holder)
        return self.viewer.is_gm or not self.has_gm

    def may_add(self, holder: Holder) -> bool:
        return holder is None or self.runs(holder)

    def may_change(self, records: Records, track: Track) -> bool:
        return track.shared or self.runs(tracks.holder_of(records, track))


def whose(holder: Holder) -> str:
    return holder.name if holder else "the campaign"


def who_runs(holder: Holder) -> str:
    if isinstance(holder, Character) and holder.owner:
        return f"{holder.name}'s player or a GM"
    return "a GM"


def known(records: Records, key: str, viewer: Viewer) -> Track:
    track = records.get(Track, key)
    if track is None or not tracks.may_know(records, track, viewer):
        raise UserError("That track is no longer there.")
    return track


def label(seen: TrackView) -> str:
    """Plain text that tells a track from every other."""
    return f"{seen.name} ({seen.holder or 'campaign'}{', hidden' if seen.hidden else ''})"


def find(records: Records, typed: str, own: Character | None) -> Track:
    """By its label or its name. Of several with one name, that of the caller's own character is meant."""
    every, wanted = records.all(Track), names.fold(typed)
    fitting = [track for track in every if wanted in (track.id, names.fold(track.name))]
    if not fitting:
        fitting = [track for track in every if names.fold(label(tracks.view(records, track))) == wanted]
    if not fitting:
        return names.find(typed, every, "track")
    if own:
        fitting = [track for track in fitting if track.character == own.id] or fitting
    if len(fitting) > 1:
        labels = listed((label(tracks.view(records, track)) for track in fitting[:5]), "or")
        raise UserError(f"Several tracks have that name. Pick one from the list as you type, such as {labels}.")
    return fitting[0]


def namesake(records: Records, holder: Holder, name: str, *, hidden: bool) -> Track | None:
    held = tracks.held_by(records, holder.id if holder else None)
    return names.match(name, [track for track in held if track.hidden == hidden])


def require_unused(records: Records, track: Track, viewer: Viewer) -> None:
    held = tracks.held_by(records, track.holder)
    others = [other for other in held if other.id != track.id and tracks.may_know(records, other, viewer)]
    if taken := names.match(track.name, others):
        holder = whose(tracks.holder_of(records, track))
        raise UserError(f"There is already a track called {taken.name} on {holder}. Choose another name.")


def placed(track: Track, holder: Holder) -> Track:
    """A track of the campaign's begins as everyone's to change."""
    return replace(
        track,
        character=holder.id if isinstance(holder, Character) else None,
        site=holder.id if isinstance(holder, Site) else None,
        shared=holder is None,
    )


def put(records: Records, track: Track) -> Track:
    """Save a track that is new to its holder or to the table, if there is room for it."""
    is_hidden = records.is_hidden(track)
    others = [other for other in records.in_any_order(Track) if other.id != track.id]
    if sum(other.holder == track.holder and other.hidden == track.hidden for other in others) >= MAX_TRACKS:
        holder, sort = whose(tracks.holder_of(records, track)), "hidden tracks" if track.hidden else "tracks"
        raise UserError(f"There can be at most {MAX_TRACKS} {sort} on {holder}. Remove one, from /track list.")
    if sum(records.is_hidden(other) == is_hidden for other in others) >= MAX_IN_A_CAMPAIGN:
        sort = "hidden tracks" if is_hidden else "tracks"
        raise UserError(f"A campaign can have at most {MAX_IN_A_CAMPAIGN} {sort}. Remove one, from /track list.")
    records.save(track)
    Track.check_count(records)
    return track


def top(track: Track) -> int:
    return track.maximum or MAX_VALUE


def shifted(records: Records, track: Track, was: int, dropped: int = 0) -> Shift:
    return Shift(track.id, was, tracks.view(records, track), dropped)


def shift(records: Records, track: Track, by: int) -> Shift:
    """Move it as far as it will go."""
    after = replace(track, value=max(0, min(track.value + by, top(track))))
    records.save(after)
    return shifted(records, after, track.value, dropped=abs(track.value + by - after.value))


def change(records: Records, track: Track, by: int, rights: Rights) -> Shift:
    require_changeable(records, track, rights)
    if by == 0:
        raise UserError(f"That would leave {track.name} at {track.value:,}, where it is now.")
    if by > 0 and track.value == top(track):
        raise UserError(f"{track.name} is full already, at {track.value:,}.")
    if by < 0 and track.value == 0:
        raise UserError(f"{track.name} is at 0 already, and goes no lower.")
    return shift(records, track, by)


def require_changeable(records: Records, track: Track, rights: Rights) -> None:
    if not rights.may_change(records, track):
        raise UserError(f"Only {who_runs(tracks.holder_of(records, track))} can change {track.name}.")


def hand_over(records: Records, track: Track, amount: int, to: Holder, rights: Rights) -> Sequence[Shift]:
    """The giver's side and then the taker's. Nothing is ever lost on the way."""
    require_changeable(records, track, rights)
    if (to.id if to else None) == track.holder:
        raise UserError(f"{track.name} is on {whose(to)} already. Choose another holder.")
    if amount > track.value:
        raise UserError(f"{track.name} stands at {track.value:,}, so {amount:,} cannot be handed over.")
    theirs = namesake(records, to, track.name, hidden=track.hidden)
    if theirs is None:
        # A player who leaves something at a site can come back for it.
        is_shared = to is None or (isinstance(to, Site) and not rights.viewer.is_gm)
        if amount == track.value and rights.runs(tracks.holder_of(records, track)):
            given = shifted(records, replace(track, value=0), amount)
            return given, shifted(records, put(records, replace(placed(track, to), shared=is_shared)), 0)
        like = Track(track.name, maximum=track.maximum, hidden=track.hidden, dawn=track.dawn, falls_by=track.falls_by)
        theirs = put(records, replace(placed(like, to), shared=is_shared))
    elif not isinstance(to, Character):
        require_changeable(records, theirs, rights)
    if amount < 1:
        raise UserError("Hand over at least 1.")
    if amount > (room := top(theirs) - theirs.value):
        raise UserError(f"{theirs.name} on {whose(to)} has room for only {room:,} more.")
    return shift(records, track, -amount), shift(records, theirs, amount)


def reveal(records: Records, track: Track) -> Shift:
    """If its holder has an open track of the same name, the two become one."""
    holder = tracks.holder_of(records, track)
    if holder and records.is_hidden(holder):
        raise UserError(f"{holder.name} is hidden, so nobody would see this. Reveal {holder.name} first.")
    if not track.hidden:
        raise UserError(f"{track.name} is not hidden.")
    if twin := namesake(records, holder, track.name, hidden=False):
        records.delete(track)
        return shift(records, twin, track.value)
    return shifted(records, put(records, replace(track, hidden=False)), track.value)


def dawn(records: Records) -> list[Shift]:
    due = [track for track in records.all_even_hidden(Track) if _at_dawn(track) != track.value]
    return [shift(records, track, _at_dawn(track) - track.value) for track in due]


def _at_dawn(track: Track) -> int:
    if track.dawn is Dawn.RESETS:
        return 0
    if track.dawn is Dawn.FALLS:
        return max(0, track.value - track.falls_by)
    if track.dawn is Dawn.REFILLS and track.maximum:
        return track.maximum
    return track.value
