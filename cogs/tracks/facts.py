"""What the journal keeps of tracks, and what each viewer may know of that."""

from enum import StrEnum

from bot.campaign.tracks import Shift as Shift
from bot.core.facts import Fact
from bot.core.views import View
from bot.core.world import Viewer


class Deed(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    EDITED = "edited"
    HANDED = "handed"
    REVEALED = "revealed"
    REMOVED = "removed"
    TAKEN = "taken"
    """From a result's offer."""


class Changed(Fact, frozen=True):
    kind = "track.changed"

    by: str
    deed: Deed
    shifts: tuple[Shift, ...]
    old_name: str = ""
    """For an edit that renamed it."""
    marks: tuple[str, ...] = ()
    """The keys of those of an offer's marks that this used up."""


class ChangeView(View, frozen=True):
    by: str
    deed: Deed
    shifts: tuple[Shift, ...]
    old_name: str = ""


def see(fact: Changed, viewer: Viewer) -> ChangeView:
    shifts = tuple(shift for shift in fact.shifts if viewer.is_gm or not shift.now.hidden)
    if not shifts:
        return ChangeView("", Deed.CHANGED, ())
    if fact.deed is Deed.HANDED and len(shifts) < len(fact.shifts):
        # That there was another side to it is a secret too.
        return ChangeView(fact.by, Deed.CHANGED, shifts)
    return ChangeView(fact.by, fact.deed, shifts, fact.old_name)
