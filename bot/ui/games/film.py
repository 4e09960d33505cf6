"""Drawing a game's past as an animation, within a budget of frames, seconds and bytes."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple, TypeVar

from PIL import Image, ImageDraw

from bot.core.errors import UserError
from bot.core.simulation import AnyMatch
from bot.core.text import plain
from bot.core.world import Viewer
from bot.ui import gif
from bot.ui.drawing import AMBER, CREW, GOLD, GREEN, NIGHT, PAPER, RED, SLATE, STEEL, font, uncompressed, wrapped, write
from bot.ui.games import captions
from bot.ui.games.captions import Scene
from bot.ui.games.driver import Driver
from bot.ui.games.rewind import Moment, Past
from bot.ui.offload import offload

T = TypeVar("T")

MOST_SECONDS = 10.0
"""Of processor time, for each cut. A film that falls behind skips steps, so that it still covers the whole game."""
_HEAD_START = 0.25
"""The share of that time which can be spent before any step is skipped."""

_MARGIN, _ROW, _BAR = 20, 34, 6
_WIDTH = captions.WIDTH + 2 * _MARGIN
_CAPTION = _BAR + captions.ROWS * _ROW + 20
_TALLEST_BOARD = 860
_ROWS_OF_TEXT = 12


class Cut(NamedTuple):
    width: int
    most_steps: int


CUTS = (Cut(_WIDTH, 100), Cut(560, 40), Cut(420, 12), Cut(420, 0))
"""Each is tried in turn, until one is small enough."""


class Film(NamedTuple):
    gif: bytes
    steps: int
    """How many the game had."""
    shown: int
    whole: bool
    milliseconds: int


class Studio:
    """Makes one film. Each board is a job of its own for the thread, so that other slow work gets its turn."""

    def __init__(self, driver: Driver[Any], game: str, past: Past, viewer: Viewer) -> None:
        self._driver, self._game, self._past, self._viewer = driver, game, past, viewer
        self._seconds = 0.0
        self._height = 0
        """Of the room for the board, which is the same in every frame."""
        self._opening = self._ending = Scene(past.last, [])

    async def film(self, most_bytes: int) -> Film:
        ending, steps = await self._work(self._read_the_past)
        palette = await self._work(partial(self._palette, steps))
        for cut in CUTS:
            scenes = await self._work(partial(captions.scenes, steps, ending, cut.most_steps))
            if film := await self._shoot(scenes, len(steps), palette, cut.width, most_bytes):
                return film
        raise UserError("Files here must be so small that no replay fits in one.")

    async def _work(self, job: Callable[[], T]) -> T:
        def timed() -> T:
            start = time.thread_time()
            result = job()
            self._seconds += time.thread_time() - start
            return result

        return await offload(timed)

    async def _shoot(
        self, scenes: list[Scene], steps: int, palette: Image.Image, width: int, most_bytes: int
    ) -> Film | None:
        size = width, (self._height + _CAPTION) * width // _WIDTH
        self._seconds = 0
        reel, shown, milliseconds = gif.Gif(size, palette), 0, 0
        if self._past.first != self._past.last:
            milliseconds += await self._work(partial(self._add, reel, size, self._opening, 0))
        for place, scene in enumerate(scenes, 1):
            progress = place / (len(scenes) + 1)
            if len(reel) > most_bytes:
                return None
            if self._seconds <= MOST_SECONDS * (_HEAD_START + (1 - _HEAD_START) * progress):
                shown += 1
                milliseconds += await self._work(partial(self._add, reel, size, scene, progress))
        milliseconds += await self._work(partial(self._add, reel, size, self._ending, 1))
        if len(reel) > most_bytes:
            return None
        return Film(reel.finished(), steps, shown, self._past.whole, milliseconds)

    def _match(self, moment: Moment) -> AnyMatch:
        self._past.go_to(moment)
        match: AnyMatch = self._driver.match.load(self._past.records, self._game)
        return match

    def _read_the_past(self) -> tuple[str, list[Moment]]:
        """Gives the name of the ending, and the steps that have something to say."""
        past, match = self._past, self._match(self._past.last)
        ending = str(match.ending)
        recap = plain(self._driver.layout.board(match.view(self._viewer))).splitlines()
        self._ending = Scene(past.last, [captions.page_of([f"{ending}: {match.title}", *recap[1:2]])], is_ending=True)
        how = f"The {self._driver.noun} begins." if past.whole else "What came before this is no longer recorded."
        self._opening = Scene(past.first, [captions.page_of([match.title, how])])
        board = self._picture(past.last)
        self._height = min(_TALLEST_BOARD, board.height * _WIDTH // board.width)
        return ending, [step for step in past.steps if captions.lines_of(step.told, ending)]

    def _palette(self, steps: list[Moment]) -> Image.Image:
        def samples() -> Iterator[Image.Image]:
            for moment in (self._past.first, *steps[len(steps) // 2 :][:1], self._past.last):
                yield self._frame(self._board(moment), self._ending.pages[0], 1, is_ending=True)
            # A token of any of these may come and go between the samples.
            yield from (Image.new("RGB", (1, 1), colour) for colour in (*CREW, AMBER, GREEN, RED, STEEL))

        return gif.palette_of(samples())

    def _add(self, reel: gif.Gif, size: tuple[int, int], scene: Scene, progress: float) -> int:
        """Gives how long the scene lasts."""
        board = self._board(scene.moment)
        for page in scene.pages:
            frame = self._frame(board, page, progress, is_ending=scene.is_ending)
            reel.add(frame.resize(size, Image.Resampling.HAMMING), scene.milliseconds(page))
        return sum(map(scene.milliseconds, scene.pages))

    def _picture(self, moment: Moment) -> Image.Image:
        layout, view = self._driver.layout, self._match(moment).view(self._viewer)
        with uncompressed():
            picture = layout.picture(view)
        if picture is None:
            return _in_words(plain(layout.board(view)))
        image = Image.open(BytesIO(picture.png))
        return image if image.mode == "RGB" else image.convert("RGB")

    def _board(self, moment: Moment) -> Image.Image:
        picture = self._picture(moment)
        scale = min(_WIDTH / picture.width, self._height / picture.height)
        return picture.resize((round(picture.width * scale), round(picture.height * scale)), Image.Resampling.HAMMING)

    def _frame(self, board: Image.Image, page: list[str], progress: float, *, is_ending: bool) -> Image.Image:
        frame, top = Image.new("RGB", (_WIDTH, self._height + _CAPTION), NIGHT), self._height
        frame.paste(board, ((_WIDTH - board.width) // 2, 0))
        pen = ImageDraw.Draw(frame)
        pen.rectangle((0, top, _WIDTH, frame.height), SLATE)
        pen.rectangle((0, top, round(_WIDTH * progress), top + _BAR - 1), GOLD)
        for number, row in enumerate(page):
            colour = GOLD if is_ending and number == 0 else PAPER
            write(frame, (_MARGIN, top + _BAR + 8 + number * _ROW), row, colour, font(captions.TYPE_SIZE), keep=False)
        return frame


def _in_words(text: str) -> Image.Image:
    """The board of a game that has no picture."""
    image = Image.new("RGB", (_WIDTH, 2 * _MARGIN + _ROWS_OF_TEXT * _ROW), NIGHT)
    rows = [row for line in text.splitlines() for row in wrapped(line, captions.WIDTH, captions.TYPE_SIZE, 2)]
    for number, row in enumerate(rows[:_ROWS_OF_TEXT]):
        write(image, (_MARGIN, _MARGIN + number * _ROW), row, PAPER if number else GOLD, font(captions.TYPE_SIZE))
    return image
