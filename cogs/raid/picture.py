"""The zone as a map."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial

from PIL import Image, ImageDraw

from bot.rules.raid.geometry import ROW, Facing
from bot.rules.raid.terms import ON_THE_MAP, Sight, Status
from bot.rules.raid.view.board import FigureView, RaidView
from bot.ui.crowds import Places, packed
from bot.ui.drawing import (
    AMBER,
    CREW,
    GOLD,
    GREEN,
    INK,
    MIST,
    NIGHT,
    PAPER,
    RED,
    SLATE,
    STEEL,
    Shape,
    font,
    header,
    initials,
    png,
    put,
    token,
    write,
)

_WIDTH, _LARGEST_CELL, _MARGIN, _HEADER, _KEY = 884, 72, 34, 62, 84
# By whether a square is dark, and whether it is seen.
_FLOORS = {(False, False): "#ddd6c3", (True, False): "#4b5468", (False, True): "#e9a898", (True, True): "#7d4a58"}
_DOOR, _FOG = "#8a5a2b", "#8a93a6"
_BRICK, _MORTAR, _GRIEF = "#3d2f29", "#14100e", "#ff3df0"
_TRAP, _SAMPLE = "#ff7a70", 30

_Piece = Callable[[int], Image.Image]
"""Draws a token to fit a square of this size."""


@lru_cache(maxsize=256)
def _tile(
    size: int,
    *,
    dark: bool = False,
    seen: bool = False,
    cover: bool = False,
    secured: bool = False,
    fog: bool = False,
) -> Image.Image:
    """Each kind of ground has a pattern as well as a colour."""
    tile = Image.new("RGB", (size, size), _FLOORS[dark, seen])
    pen, third = ImageDraw.Draw(tile), size // 3
    if seen:
        for offset in (-size // 2, 0, size // 2):
            pen.line((offset, size, offset + size, 0), "#b5483c", max(1, size // 28))
    if cover:
        pen.rounded_rectangle((size // 6, size // 6, size - size // 6, size - size // 6), size // 9, "#6f8256", INK, 2)
        pen.line((third, third, size - third, size - third), INK, 2)
        pen.line((third, size - third, size - third, third), INK, 2)
    if secured:
        for x, y in ((x, y) for x in (size // 5, size - size // 5) for y in (size // 5, size - size // 5)):
            pen.rectangle((x - 3, y - 3, x + 3, y + 3), "#2f7fd6")
    if fog:
        tile = Image.blend(tile, Image.new("RGB", tile.size, _FOG), 0.3)
        pen = ImageDraw.Draw(tile)
        for x, y in ((size // 4, size // 4), (size - size // 4, size - size // 4)):
            pen.ellipse((x - 2, y - 2, x + 2, y + 2), _FOG)
    pen.rectangle((0, 0, size, size), None, SLATE)
    return tile


@lru_cache(maxsize=32)
def _wall(size: int) -> Image.Image:
    """Courses of brick that carry on from one square to the next."""
    tile = Image.new("RGB", (size, size), _BRICK)
    pen = ImageDraw.Draw(tile)
    for course in range(4):
        top, bottom = size * course // 4, size * (course + 1) // 4
        pen.line((0, top, size, top), _MORTAR)
        for joint in (0, 2) if course % 2 else (1, 3):
            pen.line((size * joint // 4, top, size * joint // 4, bottom), _MORTAR)
    return tile


@lru_cache(maxsize=64)
def _flare(size: int, strength: float) -> Image.Image:
    """A tint that deepens with the strength, in a frame that thickens, so that it reads without its colour."""
    flare = Image.new("RGBA", (size, size), f"{_GRIEF}{round(25 + 85 * strength):02x}")
    ImageDraw.Draw(flare).rectangle((0, 0, size - 1, size - 1), None, _GRIEF, 1 + round(size * strength / 6))
    return flare


def _faded(piece: Image.Image, strength: float) -> Image.Image:
    faded = piece.copy()
    faded.putalpha(piece.getchannel("A").point(lambda alpha: int(alpha * strength)))
    return faded


def _places(count: int, cell: int) -> Places:
    if count == 2:
        # In opposite corners, two can be larger than they could side by side.
        size = cell * 3 // 5
        return Places(size, [(0, 0), (cell - size, cell - size)])
    return packed(count, cell, cell, largest=cell // 2, smallest=cell // 3)


def _mark(shape: Shape, label: str, colour: str, size: int) -> Image.Image:
    return token(shape, label, colour, size * 11 // 12)


def _figure(figure: FigureView, label: str, size: int) -> Image.Image:
    piece = _solid_figure(figure, label, size)
    return _faded(piece, 0.5) if figure.faded or figure.unseen else piece


def _solid_figure(figure: FigureView, label: str, size: int) -> Image.Image:
    colour = CREW[(figure.number - 1) % len(CREW)]
    if figure.faded is Sight.GONE:
        return token(Shape.SQUARE, label, STEEL, size, mark="?")
    if figure.status is Status.DOWN:
        return token(Shape.CROSS, "", RED, size)
    if figure.hidden:
        return token(Shape.RING, label, PAPER, size)
    if figure.intruder:
        return token(Shape.ROUND, label, colour, size)
    if figure.asleep:
        return token(Shape.SQUARE, label, STEEL, size, mark="z")
    # Its arrow reaches just into the next square, as far as the clear margin of a token there.
    mark = "*" if figure.light else ""
    return token(Shape.SQUARE, label, colour if figure.played else RED, size * 8 // 7, figure.facing.step, mark)


def draw(view: RaidView, state: str = "", moving: int | None = None) -> bytes:
    """`moving` is the square that a panel's arrows start from."""
    painter = _Painter(view)
    header(painter.image, view.title, state or _state(view), urgent=view.aware and not view.recap)
    painter.coordinates()
    painter.ground()
    if moving is not None:
        painter.frame(moving)
    painter.pieces()
    painter.key()
    return png(painter.image)


def draw_grief(view: RaidView, grief: Mapping[int, float]) -> bytes:
    """`grief` gives squares, each with the share of games that went wrong there."""
    painter = _Painter(view)
    header(painter.image, view.title, "Where crews come to grief", urgent=False)
    painter.coordinates()
    painter.ground()
    painter.grief(grief)
    painter.pieces()
    painter.key_to_grief(grief)
    return png(painter.image)


def _state(view: RaidView) -> str:
    if view.recap:
        return view.recap.ending
    return f"AWARE · Round {view.round}" if view.aware else f"Round {view.round}"


class _Painter:
    def __init__(self, view: RaidView) -> None:
        self.view = view
        self.columns, self.rows = view.size
        self.cell = min(_LARGEST_CELL, _WIDTH // max(view.size))
        width = max(660, self.columns * self.cell + 2 * _MARGIN)
        self.image = Image.new("RGB", (width, _HEADER + _MARGIN + self.rows * self.cell + _KEY + 12), NIGHT)
        self.left = (width - self.columns * self.cell) // 2
        self.top = _HEADER + _MARGIN - 6

    def _corner(self, square: int) -> tuple[int, int]:
        return self.left + square % ROW * self.cell, self.top + square // ROW * self.cell

    def _place(self, square: int, piece: Image.Image) -> None:
        x, y = self._corner(square)
        put(self.image, piece, (x + (self.cell - piece.width) / 2, y + (self.cell - piece.height) / 2))

    def coordinates(self) -> None:
        face = font(19, bold=True)
        for x in range(self.columns):
            write(self.image, (self.left + (x + 0.5) * self.cell, self.top - 14), chr(ord("A") + x), MIST, face, "mm")
        for y in range(self.rows):
            write(self.image, (self.left - 16, self.top + (y + 0.5) * self.cell), str(y + 1), MIST, face, "mm")

    def ground(self) -> None:
        ground, watched, unseen = self.view.ground, self.view.watched(), self.view.out_of_sight()
        secured = frozenset[int]().union(*self.view.segments)
        for square in (y * ROW + x for y in range(self.rows) for x in range(self.columns)):
            if square not in ground.floor:
                # Solid wall that touches no floor is left blank, which shows the outline of the place.
                if any(square + facing.offset in ground.floor for facing in Facing):
                    self.image.paste(_wall(self.cell), self._corner(square))
                continue
            tile = _tile(
                self.cell,
                dark=square in ground.unlit,
                seen=square in watched,
                cover=square in ground.cover,
                secured=square in secured,
                fog=square in unseen,
            )
            self.image.paste(tile, self._corner(square))

    def grief(self, shares: Mapping[int, float]) -> None:
        for square, share in shares.items():
            self._place(square, _flare(self.cell, round(share / max(shares.values()), 1)))

    def pieces(self) -> None:
        """Whatever shares a square is drawn smaller, side by side."""
        crowds: dict[int, list[_Piece]] = defaultdict(list)
        for square, piece in (*self._figures(), *self._things()):
            crowds[square].append(piece)
        for square, crowd in crowds.items():
            if len(crowd) == 1:
                self._place(square, crowd[0](self.cell))
                continue
            (x, y), places = self._corner(square), _places(len(crowd), self.cell)
            for drawn, (across, down) in places.of([piece(places.size) for piece in crowd]):
                margin = (places.size - drawn.width) / 2
                put(self.image, drawn, (x + across + margin, y + down + margin))

    def _things(self) -> Iterator[tuple[int, _Piece]]:
        view = self.view
        yield from ((door, partial(self._door, door)) for door in sorted(view.doors))
        marks = [
            *((square, Shape.ROUND, "*", AMBER) for square in view.lights),
            *((square, Shape.RING, "T", _TRAP) for square in view.traps),
            *((square, Shape.SQUARE, "E", GREEN) for square in view.entries if square not in view.exits),
            *((square, Shape.SQUARE, "X", GREEN) for square in view.exits),
            *((square, Shape.RING, key, GOLD) for square, key in view.keys.items()),
            *((square, Shape.RING, "O", GOLD) for square in view.objectives),
            *((square, Shape.RING, "–", STEEL) for square in view.objectives_done),
        ]
        yield from ((square, partial(_mark, shape, label, colour)) for square, shape, label, colour in marks)

    def _door(self, door: int, size: int) -> Image.Image:
        if door not in self.view.ground.shut:
            return token(Shape.RING, "/", _DOOR, size * 5 // 9)
        label = "+"
        if door in self.view.locks:
            label = self.view.locks[door] or "L"
        return token(Shape.SQUARE, label, _DOOR, size * 7 // 6)

    def _figures(self) -> Iterator[tuple[int, _Piece]]:
        figures = [figure for figure in self.view.figures.values() if figure.status in ON_THE_MAP or figure.faded]
        for figure, letters in zip(figures, initials([figure.name for figure in figures]), strict=True):
            piece = partial(_figure, figure, letters if figure.named else str(figure.number))
            yield from ((spot, piece) for spot in figure.spots)

    def frame(self, square: int) -> None:
        (x, y), cell = self._corner(square), self.cell
        ImageDraw.Draw(self.image).rectangle((x - 2, y - 2, x + cell + 1, y + cell + 1), None, GOLD, max(3, cell // 14))

    def key(self) -> None:
        """The ground, and under it those of the things that are on this map."""
        view = self.view
        ground = {
            "seen": _tile(26, seen=True),
            "dark": _tile(26, dark=True),
            "cover": _tile(26, cover=True),
            "secured": _tile(26, secured=True),
            "decoy": token(Shape.RING, "", PAPER, 28),
        }
        if view.fog:
            ground["fog"] = _tile(26, fog=True)
        things = [
            ("objective", Shape.RING, "O", GOLD, view.objectives),
            ("in or out", Shape.SQUARE, "E", GREEN, view.entries),
            ("way out", Shape.SQUARE, "X", GREEN, view.exits),
            ("door", Shape.SQUARE, "+", _DOOR, view.doors),
            ("light", Shape.ROUND, "*", AMBER, view.lights),
            ("trap", Shape.RING, "T", _TRAP, view.traps),
        ]
        self._key(ground, 0)
        self._key({name: token(shape, sign, colour, _SAMPLE) for name, shape, sign, colour, some in things if some}, 1)

    def key_to_grief(self, shares: Mapping[int, float]) -> None:
        if not shares:
            self._key({"No decoy was lost in any game": token(Shape.RING, "", PAPER, 28)}, 0.5)
            return
        worst = f"in {max(shares.values()):.0%} of games"
        self._key({"a decoy lost, or worse: seldom": _flare(26, 0), worst: _flare(26, 1)}, 0.5)

    def _key(self, samples: Mapping[str, Image.Image], row: float) -> None:
        face, gap = font(20), 18
        widths = [33 + face.getlength(label) + gap for label in samples]
        x, middle = (self.image.width - sum(widths) + gap) / 2, self.image.height - _KEY + 17 + 40 * row
        for (label, sample), width in zip(samples.items(), widths, strict=True):
            put(self.image, sample.convert("RGBA"), (x, middle - sample.height / 2))
            write(self.image, (x + 33, middle), label, MIST, face, "lm")
            x += width
