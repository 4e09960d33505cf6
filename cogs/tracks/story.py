"""Tracks as a recap tells them: a run of changes to one track is one line."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.text import bold
from bot.ui.stories import a_few
from bot.ui.tracks import TrackView, reading
from cogs.tracks import wording
from cogs.tracks.facts import ChangeView, Deed


@dataclass
class _Run:
    was: int
    now: TrackView
    people: list[str]

    def line(self) -> str:
        return f"{wording.title(self.now)} goes from {self.was:,} to {reading(self.now)} ({a_few(self.people)})."


def changes(views: Sequence[ChangeView]) -> list[str]:
    told: list[str | _Run] = []
    runs: dict[str, _Run] = {}
    for seen in views:
        if seen.deed not in (Deed.CHANGED, Deed.TAKEN):
            told.append(wording.change(seen).text)
            for shift in seen.shifts:
                runs.pop(shift.track, None)
            continue
        for shift in seen.shifts:
            if shift.track not in runs:
                runs[shift.track] = _Run(shift.was, shift.now, [])
                told.append(runs[shift.track])
            runs[shift.track].now = shift.now
            runs[shift.track].people.append(bold(seen.by))
    return [one.line() if isinstance(one, _Run) else one for one in told]
