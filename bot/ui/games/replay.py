"""Replay: a finished game as an animation, for whoever asks, and then for the table if they share it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2s
from typing import Any

import msgspec
from cachetools import TTLCache

from bot import memory
from bot.core.errors import UserError
from bot.core.records import Record
from bot.core.simulation import AnyMatch
from bot.core.text import bold, counted
from bot.core.views import ANY_GM, TABLE
from bot.core.world import Viewer
from bot.ui.cards import Button, Card, Picture, Route, Style, Tone
from bot.ui.games.driver import Driver
from bot.ui.games.film import Film, Studio
from bot.ui.games.rewind import Past
from bot.ui.handlers import Action, Nature, action
from bot.ui.offload import offload
from bot.ui.turn import Turn
from bot.worker.queue import FairQueue

MOST_BYTES = 3_900_000
FILE_NAME = "replay.gif"

_MOST_WAITING = 12
"""People, each of whose requests holds a campaign in memory."""
_KEPT_FOR = 5 * 60
"""Seconds."""


class _Projector:
    """Draws one replay at a time, for the whole process, and keeps the latest for those who ask next."""

    def __init__(self) -> None:
        self._queue = FairQueue()
        self._waiting: set[str] = set()
        self._films: TTLCache[bytes, Film] = TTLCache(MOST_BYTES, _KEPT_FOR, getsizeof=lambda film: len(film.gif))
        self.shared: TTLCache[tuple[str, int], bool] = TTLCache(1_000, _KEPT_FOR)
        """The private messages whose replay has just been shared, by game, so that a doubled press acts once."""

    async def film(self, turn: Turn, driver: Driver[Any], game: Record, viewer: Viewer) -> Film:
        most_bytes = min(MOST_BYTES, turn.access.largest_file)
        with self._place_for(turn.caller.user):
            async with self._queue.turn(turn.caller.server, turn.caller.user):
                past = Past(turn, game, viewer)
                await past.rewind()
                key = await offload(lambda: _digest(past, game, viewer, most_bytes))
                film = self._films.get(key)
                if film is None:
                    film = await Studio(driver, game.id, past, viewer).film(most_bytes)
                    await offload(memory.trim)
                self._films[key] = film
                return film

    @contextmanager
    def _place_for(self, user: str) -> Iterator[None]:
        if user in self._waiting:
            raise UserError("I am still drawing the replay that you asked for. It will come in a moment.")
        if len(self._waiting) >= _MOST_WAITING:
            raise UserError("Many replays are being drawn just now. Please try again in a minute.")
        self._waiting.add(user)
        try:
            yield
        finally:
            self._waiting.remove(user)


def _digest(past: Past, game: Record, viewer: Viewer, most_bytes: int) -> bytes:
    """Of all that a film is made from, so that none is shown again after an undo, an erasure or a new name."""
    linked = [past.records.stored(kind.kind, key) for kind, key in game.links()]
    made_from = past.first, past.steps, past.last, past.whole, linked, viewer, most_bytes
    return blake2s(msgspec.msgpack.encode(made_from)).digest()


_PROJECTOR = _Projector()


@dataclass(frozen=True)
class Replays:
    driver: Driver[Any]

    def actions(self) -> list[Action[...]]:
        key = self.driver.system
        return [
            action(f"{key}.replay", Nature.READS)(self._watch),
            action(f"{key}.uncover", Nature.READS)(self._uncover),
            action(f"{key}.share", Nature.READS)(self._share),
        ]

    async def _watch(self, turn: Turn, game: str) -> None:
        match = self._finished(turn, game)
        film = await self._film(turn, match, TABLE)
        controls = [Button("Share", self._route("share", game, False), Style.MAIN)]
        if _may_uncover(turn):
            controls.append(Button("Uncover secrets", self._route("uncover", game)))
        lines = [f"### Replay: {bold(match.title)}", "As the table saw it.", *self._notes(film)]
        turn.reply(Card("\n".join(lines), controls, picture=_picture(match, film)))

    async def _uncover(self, turn: Turn, game: str) -> None:
        if not _may_uncover(turn):
            turn.require_gm()
        match = self._finished(turn, game)
        film = await self._film(turn, match, ANY_GM)
        lines = [
            f"### Replay: {bold(match.title)}, uncovered",
            f"Only you can see this. Showing it gives away {self.driver.layout.secrets}.",
            f"Your notes, and all that had no part in this {self.driver.noun}, stay secret.",
            *self._notes(film),
        ]
        show = Button("Show the table", self._route("share", game, True), Style.DANGER)
        turn.reply(Card("\n".join(lines), [show], Tone.SECRET, picture=_picture(match, film)))

    async def _share(self, turn: Turn, game: str, uncovered: bool) -> None:
        if uncovered and not _may_uncover(turn):
            turn.require_gm()
        match = self._finished(turn, game)
        if (game, turn.pressed) in _PROJECTOR.shared:
            raise UserError("You have shared that already.")
        film = await self._film(turn, match, ANY_GM if uncovered else TABLE)
        if turn.pressed:
            _PROJECTOR.shared[game, turn.pressed] = True
        how = "with the secrets uncovered" if uncovered else "as the table saw it"
        lines = [f"### Replay: {bold(match.title)}", f"Shared by {turn.who}, {how}.", *self._notes(film)]
        turn.refresh("Shared with the channel.")
        turn.post(Card("\n".join(lines), picture=_picture(match, film)))

    def _route(self, name: str, *arguments: object) -> Route:
        return Route.to(f"{self.driver.system}.{name}", *arguments)

    def _finished(self, turn: Turn, game: str) -> AnyMatch:
        match: AnyMatch = self.driver.match.load(turn.records, game)
        if turn.records.veiled and turn.records.is_hidden(match.record):
            raise UserError(f"That {self.driver.noun} is no longer there.")
        if not match.is_over(match.record):
            raise UserError(f"That {self.driver.noun} is not over, so it has no replay yet.")
        return match

    async def _film(self, turn: Turn, match: AnyMatch, viewer: Viewer) -> Film:
        if not turn.access.may_attach:
            raise UserError("A replay is a file, and I need the Attach Files permission in this channel to send one.")
        film = await _PROJECTOR.film(turn, self.driver, match.record, viewer)
        # Drawing takes seconds, in which the ending may have been undone or somebody erased.
        if match.record not in await turn.load(match.kind):
            raise UserError(f"That {self.driver.noun} changed while I was drawing it. Please press Replay again.")
        return film

    def _notes(self, film: Film) -> list[str]:
        notes = []
        if not film.whole:
            shown = f"its last {counted(film.steps, 'step')}" if film.steps else "how it ended"
            notes.append(f"The record of this {self.driver.noun} is not whole, so this shows only {shown}.")
        if film.shown < film.steps:
            notes.append(f"To keep it short, it shows {film.shown:,} of {counted(film.steps, 'step')}.")
        if film.shown:
            notes.append(f"-# {counted(film.shown, 'step')} in {counted(round(film.milliseconds / 1000), 'second')}")
        return notes


def _may_uncover(turn: Turn) -> bool:
    """A solo game has no GM but the computer, and its site is never played again."""
    return turn.is_gm or turn.campaign.is_solo


def _picture(match: AnyMatch, film: Film) -> Picture:
    return Picture(film.gif, f"An animation of the job at {match.title}. Its ending: {match.ending}.", FILE_NAME)
