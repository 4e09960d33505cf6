"""From a part of the journal to the lines of one viewer's story. It knows nothing of any system."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.campaign.notes import Note
from bot.campaign.visibility import Visibility
from bot.core.text import bold, escape, plain, shorten, tidy
from bot.core.views import View
from bot.core.world import Viewer, today
from bot.ui import Turn
from bot.ui.jobs import Job, by_crew
from bot.ui.telling import Tellers, headline
from data import chronicle
from data.chronicle import Days, Span
from data.journal import Entry, Search

MOST_IN_A_RECAP = 3_000
MOST_IN_A_CHRONICLE = 20_000
"""Entries, counting back from the end."""
SECRET = "🔒"

_AT_ONCE = 25
"""Entries that are read before other commands get a turn."""
_MOST_HELD = 150_000
"""Characters of facts that wait for the rest of their chapter: a few games. More are told in parts."""
_LONGEST_RUN = 100
"""Facts outside any game that are told together."""
_LONGEST_LINE = 2_500
_BEFORE_A_HEADING = re.compile(r"\n(?=### )")


class Scope(NamedTuple):
    """The part of a campaign that a story is about."""

    title: str
    span: Span = Span()
    day: int | None = None
    job: Job | None = None


class Line(NamedTuple):
    day: int
    text: str
    job: str = ""
    """The heading of the job that it is part of."""


class Story(NamedTuple):
    lines: list[Line]
    cut: bool
    """There is more before it than could be read."""


@dataclass
class _Chapter:
    """What is told in one go: a game's steps on one day, a run of facts of one kind, or some lines of text."""

    day: int
    kind: str = ""
    game: str | None = None
    secret: bool = False
    size: int = 0
    views: list[View] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)


class _Writer:
    def __init__(self, tellers: Tellers, viewer: Viewer) -> None:
        self._tellers, self._viewer = tellers, viewer
        self._chapters: list[_Chapter] = []
        self._open: dict[tuple[str | None, str, bool], _Chapter] = {}
        self._held = 0

    def add_text(self, day: int, text: str, *, secret: bool) -> None:
        if text:
            self._chapters.append(_Chapter(day, secret=secret, lines=[text]))

    def add(self, day: int, entry: Entry) -> None:
        secret = entry.visibility not in (None, Visibility.PUBLIC) and not entry.revealed
        fact = self._tellers.fact_of(entry)
        if fact is None:
            # A game's last step in release 0.1.0 has the ending under a heading of its own.
            for part in _BEFORE_A_HEADING.split(self._tellers.retell(entry, self._viewer).text):
                self.add_text(day, headline(part), secret=secret)
            return
        key = entry.game, fact.kind, secret
        chapter = self._open.get(key)
        if chapter is None or not self._carries_on(chapter, day):
            # Something of which the viewer knows nothing must not even decide the order of what they do know.
            if not self._tellers.words(fact, self._viewer).text:
                return
            if chapter:
                self._tell(chapter)
            chapter = self._open[key] = _Chapter(day, fact.kind, entry.game, secret)
            self._chapters.append(chapter)
        chapter.views.append(self._tellers.see(fact, self._viewer))
        chapter.size += len(entry.fact)
        self._held += len(entry.fact)
        while self._held >= _MOST_HELD:
            self._tell(self._open.pop(next(iter(self._open))))

    def _carries_on(self, chapter: _Chapter, day: int) -> bool:
        if chapter.day != day:
            return False
        return bool(chapter.game) or (chapter is self._chapters[-1] and len(chapter.views) < _LONGEST_RUN)

    def _tell(self, chapter: _Chapter) -> None:
        chapter.lines = self._tellers.story(chapter.kind, chapter.views)
        self._held -= chapter.size
        chapter.views, chapter.size = [], 0

    def lines(self, jobs: Mapping[str, Job]) -> Iterator[Line]:
        while self._open:
            self._tell(self._open.popitem()[1])
        for chapter in self._chapters:
            job = jobs.get(chapter.game or "")
            for text in chapter.lines:
                if len(text) > _LONGEST_LINE:
                    text = escape(shorten(plain(text), _LONGEST_LINE // 2))
                yield Line(chapter.day, f"{SECRET} {text}" if chapter.secret else text, heading(job) if job else "")


def heading(job: Job) -> str:
    return f"The {job.noun} at {bold(job.site.name)}{by_crew(job)}"


async def tell(turn: Turn, search: Search, scope: Scope, jobs: Sequence[Job], most: int) -> Story:
    """`most` is how many entries are read, counting back from the end."""
    db = turn.db.store.slow_reader
    days = await chronicle.days(db, turn.campaign.id)
    positions = await chronicle.worth_telling(db, search, scope.span, most + 1, scope.job.id if scope.job else "")
    cut = len(positions) > most
    if cut:
        scope = scope._replace(span=Span(positions.pop(0), scope.span.until))
    notes = deque([] if scope.job else await _notes(turn, search, scope, days))
    writer = _Writer(turn.tellers, Viewer(search.viewer, search.is_gm))

    def add_notes_before(day: int, position: int) -> None:
        while notes and (notes[0].day, notes[0].position) < (day, position):
            placed = notes.popleft()
            writer.add_text(placed.day, note_text(placed.note), secret=placed.note.hidden)

    async for position, entry in chronicle.entries(db, search, positions, _AT_ONCE):
        add_notes_before(days.of(position), position)
        writer.add(days.of(position), entry)
    add_notes_before(chronicle.END, 0)
    return Story(list(writer.lines({job.id: job for job in jobs})), cut)


def note_text(note: Note) -> str:
    return f"*Note:* {escape(tidy(note.text))}"


class _Placed(NamedTuple):
    day: int
    position: int
    """0 for a note that has no entry, because it was imported or its GM was erased."""
    note: Note


async def _notes(turn: Turn, search: Search, scope: Scope, days: Days) -> list[_Placed]:
    notes = [note for note in turn.records.all(Note) if search.is_gm or not note.hidden]
    keys = [int(note.entry) for note in notes]
    positions = await chronicle.positions_of(turn.db.store.slow_reader, turn.campaign.id, keys)
    placed = []
    for note in notes:
        position = positions.get(int(note.entry), 0)
        day = days.of(position) if position else min(note.day, today(turn.records))
        if position:
            wanted = scope.span.holds(position)
        elif scope.day:
            wanted = day == scope.day
        else:
            wanted = scope.span.since == 0
        if wanted:
            placed.append(_Placed(day, position, note))
    return sorted(placed, key=lambda one: (one.day, one.position))
