"""A track in words, for any card that shows one."""

from bot.core.text import escape
from bot.core.tracks import Dawn as Dawn
from bot.core.tracks import TrackView as TrackView

MOST_SEGMENTS = 12
"""More than these would wrap on a phone, and could not be counted at a glance."""
_SCALED_SEGMENTS = 10
_FILLED, _EMPTY = "▰", "▱"
_NO_BREAK = "\u00a0"


def line(seen: TrackView) -> str:
    """Such as "Alarm ▰▰▱▱ 2/4" or "Coin 120". It does not name the holder."""
    return f"{escape(seen.name)} {reading(seen)}{' (hidden)' if seen.hidden else ''}"


def reading(seen: TrackView) -> str:
    if seen.maximum is None:
        return f"**{seen.value:,}**"
    drawn = f"{segments(seen.value, seen.maximum)}{_NO_BREAK}**{seen.value:,}**/{seen.maximum:,}"
    return f"{drawn}, full" if seen.is_full else drawn


def segments(value: int, maximum: int) -> str:
    """A large maximum is drawn in tenths, which look empty or full only when the track is."""
    if maximum <= MOST_SEGMENTS:
        return _FILLED * value + _EMPTY * (maximum - value)
    filled = value * _SCALED_SEGMENTS // maximum
    if value:
        filled = max(filled, 1)
    return _FILLED * filled + _EMPTY * (_SCALED_SEGMENTS - filled)
