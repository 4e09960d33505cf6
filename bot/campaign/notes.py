"""What a GM adds to the campaign's story in their own words."""

from typing import Annotated

from msgspec import Meta

from bot.core.records import Record, Records
from bot.core.text import shorten, tidy
from bot.core.world import MAX_NOTES, Day


class Note(Record, frozen=True):
    kind = "recap.note"
    noun = "note"

    text: Annotated[str, Meta(min_length=1, max_length=MAX_NOTES)]
    day: Day
    hidden: bool = False
    """For GMs alone."""
    entry: Annotated[str, Meta(pattern=r"^[0-9]{1,19}\Z")] = "0"
    """The journal entry that added it, which is its place in the story. Without one, it opens its day."""

    @property
    def conceals(self) -> bool:
        return self.hidden

    def describe(self, records: Records) -> str:
        return f"the {'secret ' if self.hidden else ''}note “{shorten(tidy(self.text), 60)}”"

    def order(self) -> tuple[int, int, str]:
        return self.day, int(self.entry), self.text
