"""Which systems a campaign plays, and where a system that has no board is being played now."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from bot.core.errors import UserError
from bot.core.records import Id, Link, Record, Records
from bot.core.world import Site


class Lineup(Record, frozen=True):
    """A campaign that has none plays every system."""

    kind = "lineup"
    noun = "choice of systems"
    secret = False
    ID: ClassVar[str] = "lineup"

    systems: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=25)]

    def check(self, records: Records) -> None:
        if self.id != self.ID:
            raise UserError(f"The choice of systems must have the id “{self.ID}”.")


class OpenJob(Record, frozen=True):
    """The site that was last put before the table, stored under its system's key."""

    kind = "job"
    noun = "open job"
    secret = False

    site: Id

    def links(self) -> Iterable[Link]:
        return [(Site, self.site)]

    def describe(self, records: Records) -> str:
        return f"the open job at {records.need(Site, self.site).name}"


def include(records: Records, system: str) -> None:
    """Preparing a site for a system is a way of choosing it."""
    lineup = records.get(Lineup, Lineup.ID)
    if lineup and system not in lineup.systems:
        records.save(Lineup((*lineup.systems, system), id=Lineup.ID))
