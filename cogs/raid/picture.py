"""The zone as a map."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.rules.raid.geometry import ROW
from bot.rules.raid.records import Status
from bot.ui import drawing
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
    put,
    token,
    write,
)
from cogs.raid.view import View

_WIDTH, _LARGEST_CELL, _MARGIN, _HEADER, _KEY = 884, 72, 34, 62, 44
_FLOORS = {(False, False): "#ddd6c3", (True, False): "#4b5468", (False, True): "#e9a898", (True, True): "#7d4a58"}
_DOOR = "#8a5a2b"


@lru_cache(maxsize=256)
def _tile(
    size: int, *, wall: bool = False, dark: bool = False, seen: bool = False, cover: bool = False, secured: bool = False
) -> Image.Image:
    """Each kind of ground has a pattern as well as a colour."""
    tile = Image.new("RGB", (size, size), "#0c0e14" if wall else _FLOORS[dark, seen])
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
    pen.rectangle((0, 0, size, size), None, SLATE)
    return tile


def draw(view: View, title: str, state: str, names: Sequence[str], moving: int | None = None) -> bytes:
    """`moving` is the square that a panel's arrows start from."""
    game = view.game
    play, chart, ground = game.play, game.chart, game.ground
    columns, rows = len(chart.rows[0]), len(chart.rows)
    cell = min(_LARGEST_CELL, _WIDTH // max(columns, rows))
    width = max(660, columns * cell + 2 * _MARGIN)
    image = Image.new("RGB", (width, _HEADER + _MARGIN + rows * cell + _KEY + 12), NIGHT)
    left, top = (width - columns * cell) // 2, _HEADER + _MARGIN - 6
    drawing.header(image, title, state, urgent=play.aware and not play.ending)
    for x in range(columns):
        write(image, (left + (x + 0.5) * cell, top - 14), chr(ord("A") + x), MIST, font(19, bold=True), "mm")
    for y in range(rows):
        write(image, (left - 16, top + (y + 0.5) * cell), str(y + 1), MIST, font(19, bold=True), "mm")

    def corner(square: int) -> tuple[int, int]:
        return left + square % ROW * cell, top + square // ROW * cell

    def place(square: int, piece: Image.Image, nudge: int = 0) -> None:
        x, y = corner(square)
        put(image, piece, (x + (cell - piece.width) / 2 + nudge, y + (cell - piece.height) / 2 + nudge))

    watched, secured = game.all_watched(), frozenset[int]().union(*view.segments)
    for square in chart.marks:
        dark, seen = square in ground.unlit, square in watched
        tile = _tile(
            cell,
            wall=square not in chart.floor,
            dark=dark,
            seen=seen,
            cover=square in chart.cover,
            secured=square in secured,
        )
        image.paste(tile, corner(square))
    small = cell * 5 // 6
    for door in chart.doors:
        piece = token(Shape.SQUARE, (view.locks[door] or "L") if door in view.locks else "+", _DOOR, cell + cell // 6)
        place(door, piece if door in ground.shut else token(Shape.RING, "/", _DOOR, small * 2 // 3))
    marks = [(s, Shape.ROUND, "*", AMBER) for s in play.lights] + [(s, Shape.RING, "T", "#ff7a70") for s in view.traps]
    marks += [(s, Shape.SQUARE, chart.marks[s], GREEN) for s in chart.where("EX")]
    marks += [(s, Shape.RING, key, GOLD) for s, key in play.keys.items()]
    marks += [
        (s, Shape.RING, "–" if s in play.taken else "O", STEEL if s in play.taken else GOLD) for s in chart.where("O")
    ]
    for square, shape, label, colour in marks:
        place(square, token(shape, label, colour, small))
    labels, crowd = drawing.initials(names), Counter[int]()
    for index, figure in enumerate(play.figures):
        label = labels[index] if figure.character else str(figure.number)
        colour = CREW[(figure.number - 1) % len(CREW)]
        if figure.status is Status.DOWN:
            piece = token(Shape.CROSS, "", RED, cell)
        elif figure.intruder:
            piece = token(Shape.RING if figure.hidden else Shape.ROUND, label, PAPER if figure.hidden else colour, cell)
        else:
            mark = "z" if figure.asleep else "*" * figure.light
            piece = token(
                Shape.SQUARE,
                label,
                STEEL if figure.asleep else RED,
                cell * 5 // 4,
                None if figure.asleep else figure.facing.step,
                mark,
            )
        for spot in figure.spots if figure.status is not Status.OUT else ():
            place(spot, piece, crowd[spot] * cell // 6)
            crowd[spot] += 1
    if moving is not None:
        x, y = corner(moving)
        ImageDraw.Draw(image).rectangle((x - 2, y - 2, x + cell + 1, y + cell + 1), None, GOLD, max(3, cell // 14))
    key = {
        "seen": _tile(26, seen=True),
        "dark": _tile(26, dark=True),
        "cover": _tile(26, cover=True),
        "secured": _tile(26, secured=True),
    }
    for number, (label, tile) in enumerate([*key.items(), ("decoy", token(Shape.RING, "", PAPER, 28))]):
        x, y = width // 2 - 300 + number * 124, image.height - _KEY + 4
        put(image, tile.convert("RGBA"), (x, y))
        write(image, (x + 33, y + 13), label, MIST, font(18), "lm")
    return drawing.png(image)
