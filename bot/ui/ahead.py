"""Loading thousands of records, and working out a change to them, before the write lock is taken."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.campaign import undo
from bot.core.records import Record, Records
from bot.ui.offload import offload
from bot.ui.turn import Turn
from data import records as stored
from data.store import Db


class Loaded(NamedTuple):
    campaign: str
    edition: str
    records: Records

    async def still_holds(self, db: Db, campaign: str) -> bool:
        return campaign == self.campaign and self.edition == await stored.edition(db, campaign)


async def load(db: Db, campaign: str, kinds: Sequence[type[Record]], *, veiled: bool) -> Loaded:
    """Decoding and sorting are most of what a change to a large campaign costs, and neither needs the lock."""
    rows = await stored.load(db, campaign, [kind.kind for kind in kinds])

    def prepared() -> Loaded:
        records = Records(kinds, rows)
        records.veiled = veiled
        records.prepare()
        return Loaded(campaign, stored.edition_of(rows), records)

    return await offload(prepared)


async def work_out(turn: Turn, change: Callable[[Records], None]) -> Callable[[Turn], None]:
    """For a handler that reads. Its sequel calls what this gives, and must change no record besides."""
    changed = turn.records.copy()

    def on_the_copy() -> str | None:
        change(changed)
        return undo.encode(changed, changed.changes()) if turn.undoable else None

    undo_data = await offload(on_the_copy)

    def make(sequel: Turn) -> None:
        if sequel.records.was_loaded_as(changed):
            sequel.records, sequel.undo_data = changed, undo_data
        else:
            change(sequel.records)

    return make
