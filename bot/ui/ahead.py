"""Working out a change to thousands of records before the write lock is taken."""

from collections.abc import Callable

from bot.campaign import undo
from bot.core.records import Records
from bot.ui.offload import offload
from bot.ui.turn import Turn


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
