"""Tracks, and changes to them, in words."""

from collections.abc import Sequence

from bot.core.text import bold, escape, signed
from bot.ui.cards import Card, Tone
from bot.ui.tracks import Dawn, TrackView, line, reading
from cogs.tracks.facts import ChangeView, Deed, Shift

_MOST_AT_DAWN = 15


def title(seen: TrackView, by: str = "") -> str:
    """`by` begins the sentence. A character is often named after their player."""
    whose = "their" if seen.holder == by else f"{escape(seen.holder)}'s"
    name = f"{whose} {bold(seen.name)}" if seen.holder else bold(seen.name)
    return f"{name} (hidden)" if seen.hidden else name


def at_dawn(seen: TrackView) -> str:
    return {
        Dawn.STAYS: "",
        Dawn.RESETS: "resets at dawn",
        Dawn.FALLS: f"falls by {seen.falls_by:,} at dawn",
        Dawn.REFILLS: "refills at dawn",
    }[seen.dawn]


def row(seen: TrackView) -> str:
    return " · ".join(filter(None, [f"- {line(seen)}", at_dawn(seen)]))


def card(seen: TrackView) -> str:
    notes = [f"on {escape(seen.holder or 'the campaign')}", at_dawn(seen)]
    if seen.hidden:
        notes.append("hidden from the players")
    elif seen.shared:
        notes.append("anyone can change it")
    note = " · ".join(filter(None, notes))
    return f"### {bold(seen.name)}\n{reading(seen)}\n-# {note[0].upper()}{note[1:]}"


def tone(seen: TrackView) -> Tone:
    if seen.hidden:
        return Tone.SECRET
    return Tone.MIXED if seen.is_full else Tone.PLAIN


def moved(shift: Shift) -> str:
    return f"{title(shift.now)} {signed(shift.by)}, now {reading(shift.now)}{_no_room(shift)}"


def _no_room(shift: Shift) -> str:
    return f" ({shift.dropped:,} more would not {'fit' if shift.now.value else 'come off'})" if shift.dropped else ""


def change(seen: ChangeView) -> Card:
    if not seen.shifts:
        return Card("")
    return Card(f"{bold(seen.by)} {_deed(seen)}", tone=tone(seen.shifts[-1].now))


def _deed(seen: ChangeView) -> str:
    first, last = seen.shifts[0], seen.shifts[-1]
    name, stands = title(first.now, seen.by), reading(first.now)
    match seen.deed:
        case Deed.ADDED:
            return f"starts {name} at {stands}."
        case Deed.EDITED:
            renamed = f", which was called {bold(seen.old_name)}" if seen.old_name else ""
            cut = f", down from {first.was:,}" if first.by else ""
            return f"edits {name}{renamed}. It stands at {stands}{cut}."
        case Deed.REMOVED:
            return f"removes {name}, which stood at {stands}."
        case Deed.REVEALED if first.by or first.dropped:
            return f"reveals more of {moved(first)}."
        case Deed.REVEALED:
            return f"reveals {name}, at {stands}."
        case Deed.HANDED:
            taker = bold(last.now.holder) if last.now.holder else "the campaign"
            left = f", which leaves {first.now.value:,}" if first.now.value else ""
            now_has = f"{escape(last.now.holder or 'The campaign')} now has {reading(last.now)}"
            return f"hands {last.by:,} of {name} to {taker}{left}. {now_has}."
        case _ if len(seen.shifts) == 1 and first.by:
            verb = "raises" if first.by > 0 else "lowers"
            return f"{verb} {name} by {abs(first.by):,}, to {stands}{_no_room(first)}."
        case _ if len(seen.shifts) == 1:
            return f"leaves {name} at {stands}{_no_room(first)}."
        case _:
            return "marks these tracks:\n" + "\n".join(f"- {moved(shift)}" for shift in seen.shifts)


def dawn(shifts: Sequence[Shift]) -> list[str]:
    lines = [f"- {moved(shift)}" for shift in shifts[:_MOST_AT_DAWN]]
    if len(shifts) > _MOST_AT_DAWN:
        lines.append(f"- and {len(shifts) - _MOST_AT_DAWN} more, which `/track list` shows")
    return lines
