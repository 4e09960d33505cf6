"""The earlier states of a game, rebuilt backwards from what the journal keeps for undo. Nothing is stored for this."""

import zlib
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.campaign import undo
from bot.campaign.visibility import Visibility
from bot.core.records import Record, Stored
from bot.core.views import TABLE
from bot.core.world import Viewer
from bot.ui.offload import offload
from bot.ui.turn import Turn
from data import boards, journal
from data.journal import Entry

MOST_STEPS = 2_000
"""Of a longer game, only the end is rebuilt."""
_AT_ONCE = 40
"""Entries that are read before other commands get a turn."""


class Moment(NamedTuple):
    """A game's row as one step left it, and what was said of that step."""

    version: int
    packed: bytes
    told: str

    @classmethod
    def of(cls, row: Stored, told: str) -> "Moment":
        return cls(row.version, zlib.compress(row.body.encode(), 1), told)

    @property
    def row(self) -> Stored:
        return Stored(self.version, zlib.decompress(self.packed).decode())


class Past:
    """One game, wound back as far as the journal allows. Every other record stays as it is today."""

    def __init__(self, turn: Turn, game: Record, viewer: Viewer) -> None:
        self.records = turn.records.copy()
        """With the game at some moment of its past, and with whoever has been removed from it since."""
        self.records.veiled = False
        self.steps: list[Moment] = []
        """Oldest first. A step of which the viewer was told nothing is left out, so that it cannot even be counted."""
        self.whole = False
        """Whether `first` is how the game began."""
        self.last = self.first = self._moment(game)
        self._turn, self._game, self._viewer = turn, game, viewer

    async def rewind(self) -> None:
        turn = self._turn
        board = await boards.of(turn.db, turn.campaign.id, self._game.id)
        async for entries in journal.changing(turn.db, turn.campaign.id, self._game.id, _AT_ONCE):
            if not await offload(partial(self._take_back_all, entries, board.channel if board else None)):
                break
        self.steps.reverse()

    def go_to(self, moment: Moment) -> None:
        self.records.put(self._game.kind, self._game.id, moment.row)

    def _moment(self, game: Record) -> Moment:
        row = self.records.stored(game.kind, game.id)
        assert row is not None
        return Moment.of(row, "")

    def _take_back_all(self, entries: Sequence[Entry], channel: int | None) -> bool:
        return all(self._take_back(entry, channel) for entry in entries)

    def _take_back(self, entry: Entry, channel: int | None) -> bool:
        """Gives whether there is any going further back."""
        game = self._game
        if entry.overwritten is None and self._turn.campaign.is_solo:
            # The start of a solo game cannot be undone, so it keeps no way back.
            self.whole = True
            return False
        differences = undo.differences_of(entry)
        own = next((one for one in differences if (one.kind, one.id) == (game.kind, game.id)), None)
        if own is None:
            return True
        after = self.first.row
        if not own.leads_back_from(after) or len(self.steps) == MOST_STEPS:
            return False
        before = own.applied_to(after)
        if before is None:
            self.whole = True
            return False
        self.records.put(game.kind, game.id, before)
        if not self._bring_back_the_removed(differences):
            return False
        if told := self._told(entry, channel):
            self.steps.append(self.first._replace(told=told))
        self.first = self._moment(game)
        return True

    def _bring_back_the_removed(self, differences: Sequence[undo.Difference]) -> bool:
        """Whoever cannot be brought back may have been erased, and the steps before this one would name them."""
        links = self.records.need(type(self._game), self._game.id).links()
        missing = {(kind.kind, key) for kind, key in links if self.records.stored(kind.kind, key) is None}
        for difference in differences:
            if (difference.kind, difference.id) in missing and difference.leads_back_from(None):
                self.records.put(difference.kind, difference.id, difference.applied_to(None))
                missing.remove((difference.kind, difference.id))
        return not missing

    def _told(self, entry: Entry, channel: int | None) -> str:
        """A change that was no step in the game may be about more than its board, so it is never uncovered."""
        if entry.visibility not in (None, Visibility.PUBLIC):
            return ""
        if entry.game == self._game.id:
            return self._turn.tellers.retell(entry, self._viewer).text
        return self._turn.tellers.retell(entry, TABLE).text if entry.channel == channel else ""
