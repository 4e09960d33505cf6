"""The zone as a map."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.rules.raid.geometry import ROW, Facing
from bot.rules.raid.terms import ON_THE_MAP, Sight, Status
from bot.rules.raid.view.board import FigureView, RaidView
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

_WIDTH, _LARGEST_CELL, _MARGIN, _HEADER, _KEY = 884, 72, 34, 62, 44
# By whether a square is dark, and whether it is seen.
_FLOORS = {(False, False): "#ddd6c3", (True, False): "#4b5468", (False, True): "#e9a898", (True, True): "#7d4a58"}
_DOOR, _FOG = "#8a5a2b", "#8a93a6"
_BRICK, _MORTAR, _GRIEF = "#3d2f29", "#14100e", "#ff3df0"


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


def draw(view: RaidView, state: str = "", moving: int | None = None) -> bytes:
    """`moving` is the square that a panel's arrows start from."""
    painter = _Painter(view)
    header(painter.image, view.title, state or _state(view), urgent=view.aware and not view.recap)
    painter.coordinates()
    painter.ground()
    painter.things()
    painter.figures()
    if moving is not None:
        painter.frame(moving)
    painter.key()
    return png(painter.image)


def draw_grief(view: RaidView, grief: Mapping[int, float]) -> bytes:
    """`grief` gives squares, each with the share of games that went wrong there."""
    painter = _Painter(view)
    header(painter.image, view.title, "Where crews come to grief", urgent=False)
    painter.coordinates()
    painter.ground()
    painter.things()
    painter.figures()
    painter.grief(grief)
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

    def _place(self, square: int, piece: Image.Image, nudge: int = 0) -> None:
        x, y = self._corner(square)
        put(self.image, piece, (x + (self.cell - piece.width) / 2 + nudge, y + (self.cell - piece.height) / 2 + nudge))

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

    def things(self) -> None:
        view, small = self.view, self.cell * 5 // 6
        for door in sorted(view.doors):
            self._place(door, self._door(door))
        marks = [
            *((square, Shape.ROUND, "*", AMBER) for square in view.lights),
            *((square, Shape.RING, "T", "#ff7a70") for square in view.traps),
            *((square, Shape.SQUARE, "E", GREEN) for square in view.entries),
            *((square, Shape.SQUARE, "X", GREEN) for square in view.exits),
            *((square, Shape.RING, key, GOLD) for square, key in view.keys.items()),
            *((square, Shape.RING, "O", GOLD) for square in view.objectives),
            *((square, Shape.RING, "–", STEEL) for square in view.objectives_done),
        ]
        for square, shape, label, colour in marks:
            self._place(square, token(shape, label, colour, small))

    def _door(self, door: int) -> Image.Image:
        if door not in self.view.ground.shut:
            return token(Shape.RING, "/", _DOOR, self.cell * 5 // 9)
        label = "+"
        if door in self.view.locks:
            label = self.view.locks[door] or "L"
        return token(Shape.SQUARE, label, _DOOR, self.cell * 7 // 6)

    def figures(self) -> None:
        figures = [figure for figure in self.view.figures.values() if figure.status in ON_THE_MAP or figure.faded]
        crowd = Counter[int]()
        for figure, letters in zip(figures, initials([figure.name for figure in figures]), strict=True):
            piece = self._figure(figure, letters if figure.named else str(figure.number))
            if figure.faded or figure.unseen:
                piece = _faded(piece, 0.5)
            for spot in figure.spots:
                self._place(spot, piece, crowd[spot] * self.cell // 6)
                crowd[spot] += 1

    def _figure(self, figure: FigureView, label: str) -> Image.Image:
        if figure.faded is Sight.GONE:
            return token(Shape.SQUARE, label, STEEL, self.cell, mark="?")
        if figure.status is Status.DOWN:
            return token(Shape.CROSS, "", RED, self.cell)
        if figure.hidden:
            return token(Shape.RING, label, PAPER, self.cell)
        if figure.intruder:
            return token(Shape.ROUND, label, CREW[(figure.number - 1) % len(CREW)], self.cell)
        size = self.cell * 5 // 4
        if figure.asleep:
            return token(Shape.SQUARE, label, STEEL, size, mark="z")
        colour = CREW[(figure.number - 1) % len(CREW)] if figure.played else RED
        return token(Shape.SQUARE, label, colour, size, figure.facing.step, "*" if figure.light else "")

    def frame(self, square: int) -> None:
        (x, y), cell = self._corner(square), self.cell
        ImageDraw.Draw(self.image).rectangle((x - 2, y - 2, x + cell + 1, y + cell + 1), None, GOLD, max(3, cell // 14))

    def key(self) -> None:
        samples = {
            "seen": _tile(26, seen=True),
            "dark": _tile(26, dark=True),
            "cover": _tile(26, cover=True),
            "secured": _tile(26, secured=True),
            "decoy": token(Shape.RING, "", PAPER, 28),
        }
        if self.view.fog:
            samples["fog"] = _tile(26, fog=True)
        self._key(samples)

    def key_to_grief(self, shares: Mapping[int, float]) -> None:
        if not shares:
            self._key({"No decoy was lost in any game": token(Shape.RING, "", PAPER, 28)})
            return
        worst = f"in {max(shares.values()):.0%} of games"
        self._key({"a decoy lost, or worse: seldom": _flare(26, 0), worst: _flare(26, 1)})

    def _key(self, samples: Mapping[str, Image.Image]) -> None:
        widths = [33 + font(18).getlength(label) + 28 for label in samples]
        x, y = (self.image.width - sum(widths) + 28) / 2, self.image.height - _KEY + 4
        for (label, sample), width in zip(samples.items(), widths, strict=True):
            put(self.image, sample.convert("RGBA"), (x, y))
            write(self.image, (x + 33, y + 13), label, MIST, font(18), "lm")
            x += width
