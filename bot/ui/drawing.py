"""What every picture shares: the palette, fitted text, tokens and the way to a small PNG."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from math import hypot
from threading import Lock

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw, ImageFont

from bot.ui import lettering

NIGHT = "#171b24"
SLATE = "#2a3140"
STEEL = "#6f7f9e"
MIST = "#aab4c8"
PAPER = "#f3eee2"
GOLD = "#f0b63f"
INK = "#23262e"
RED = "#c2352f"
AMBER = "#a8650a"
GREEN = "#2c7a4b"
CREW = ("#1f6fc4", "#178a7a", "#8347b8", "#b83a7c", "#4d7c1f", "#3d4fb5", "#0f7f9c", "#8a5a2b")

_WORD = re.compile("( ?)([\u3040-\u9fff][\u3001-\u303f\uff01-\uff1f]*|[^ \u3040-\u9fff]+)")
"""The space before it, and a word. Chinese and Japanese have no spaces, so a line can end after any character."""
_RECENT_PICTURES = 16
_UNCOMPRESSED = ContextVar("uncompressed", default=False)


def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    """For a name or anything else that a person has typed, use it with `write`, which draws no empty boxes."""
    return lettering.face(size, bold)


def png(image: Image.Image) -> bytes:
    if not _UNCOMPRESSED.get():
        return _compressed(image)
    encoded = BytesIO()
    image.save(encoded, "BMP")
    return encoded.getvalue()


def _fingerprint(image: Image.Image) -> tuple[object, ...]:
    return image.mode, image.size, sha256(image.tobytes()).digest()


@cached(LRUCache(_RECENT_PICTURES), key=_fingerprint, lock=Lock())
def _compressed(image: Image.Image) -> bytes:
    """Compressing is most of a picture's cost, and many steps of a game change only the words beside it."""
    encoded = BytesIO()
    image.save(encoded, "PNG", compress_level=2)
    return encoded.getvalue()


@contextmanager
def uncompressed() -> Iterator[None]:
    """In here `png` gives a bitmap, for a picture that is opened again at once. That halves the time for a board."""
    before = _UNCOMPRESSED.set(True)
    try:
        yield
    finally:
        _UNCOMPRESSED.reset(before)


def fitted(
    text: str, width: float, size: int, *, lines: int = 1, bold: bool = False
) -> tuple[list[str], ImageFont.FreeTypeFont]:
    """Wrap text into so many lines, in smaller type if it must be, and only then cut it short."""
    words = _WORD.findall(" ".join(text.split()))
    for attempt in (size, size * 7 // 8, size * 3 // 4):
        face, wrapped = font(attempt, bold=bold), [""]
        for space, word in words:
            longer = wrapped[-1] + space + word
            if wrapped[-1] and len(wrapped) < lines and _length(longer, face) > width:
                wrapped.append(word)
            else:
                wrapped[-1] = longer
        if all(_length(line, face) <= width for line in wrapped):
            return wrapped, face
    return [_cut(line, width, face) for line in wrapped if line], face


def wrapped(text: str, width: float, size: int, lines: int) -> list[str]:
    """As `fitted`, but always in type of this size."""
    face, rows = font(size), [""]
    for space, word in _WORD.findall(" ".join(text.split())):
        longer = rows[-1] + space + word
        if rows[-1] and len(rows) < lines and face.getlength(longer) > width:
            rows.append(word)
        else:
            rows[-1] = longer
    return [_cut(row, width, face) for row in rows if row]


def _cut(line: str, width: float, face: ImageFont.FreeTypeFont) -> str:
    if _length(line, face) <= width:
        return line
    return line[: bisect(range(len(line)), width, key=lambda end: _length(line[:end] + "…", face)) - 1].rstrip() + "…"


@lru_cache(maxsize=4096)
def _length(text: str, face: ImageFont.FreeTypeFont) -> float:
    return face.getlength(text)


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    colour: str,
    face: ImageFont.FreeTypeFont,
    anchor: str = "la",
    *,
    keep: bool = True,
) -> None:
    """Text. A board is redrawn after every move with much the same words, so their shapes are usually kept."""
    shape = lettering.shape if keep else lettering.shape.__wrapped__
    mask, left, top = shape(text, face, anchor)
    image.paste(colour, (round(at[0]) + left, round(at[1]) + top), mask)


class Shape(Enum):
    """A token's shape says what it is, so that colour never has to."""

    ROUND = auto()
    SQUARE = auto()
    RING = auto()
    CROSS = auto()


@lru_cache(maxsize=512)
def token(
    shape: Shape, label: str, colour: str, size: int, pointing: tuple[int, int] | None = None, mark: str = ""
) -> Image.Image:
    """A playing piece, drawn large and shrunk for smooth edges. `pointing` adds an arrow, and `mark` a badge."""
    big = size * 4
    image = Image.new("RGBA", (big, big))
    pen, middle, reach = ImageDraw.Draw(image), big / 2, big * (0.3 if pointing else 0.42)
    box = (middle - reach, middle - reach, middle + reach, middle + reach)
    if pointing:
        x, y = (axis / hypot(*pointing) * big for axis in pointing)
        # A diagonal arrow must clear the corner of a square.
        base, tip, spread = (0.36, 0.68, 0.22) if x and y else (0.2, 0.5, 0.3)
        wings = [(middle + x * base + y * side, middle + y * base - x * side) for side in (-spread, spread)]
        pen.polygon([(middle + x * tip, middle + y * tip), *wings], colour, NIGHT, 5)
    if shape is Shape.CROSS:
        for top, bottom in ((box[1], box[3]), (box[3], box[1])):
            pen.line(
                (box[0] + reach / 3, top * 0.8 + middle * 0.2, box[2] - reach / 3, bottom * 0.8 + middle * 0.2),
                colour,
                big // 7,
            )
    elif shape is Shape.SQUARE:
        pen.rounded_rectangle(box, reach / 3, colour, NIGHT, 5)
    else:
        pen.ellipse(
            box, colour if shape is Shape.ROUND else NIGHT, PAPER if shape is Shape.ROUND else colour, big // 18
        )
    face = _token_face(int(reach * _label_scale(label)))
    write(image, (middle, middle), label, colour if shape is Shape.RING else PAPER, face, "mm", keep=False)
    if mark:
        # Any larger, and it would cover the end of the label.
        pen.ellipse((big * 0.66, 0, big - 1, big * 0.34), GOLD, NIGHT, 5)
        pen.text((big * 0.83, big * 0.17), mark, NIGHT, _token_face(int(big * 0.31)), "mm")
    return image.resize((size, size), Image.Resampling.LANCZOS)


@lru_cache(maxsize=4)
def _token_face(size: int) -> ImageFont.FreeTypeFont:
    """Tokens come in many sizes and are kept once drawn, so their large lettering would only take up memory."""
    return lettering.Face(size, bold=True)


def _label_scale(label: str) -> float:
    if len(label) > 1:
        return 0.85 if _is_wide(label[0]) else 1.0
    return 1.15 if label and _is_wide(label) else 1.35


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF" or unicodedata.category(character) == "So"


def put(image: Image.Image, piece: Image.Image, at: tuple[float, float]) -> None:
    image.paste(piece, (round(at[0]), round(at[1])), piece)


def initials(people: Sequence[str]) -> list[str]:
    """A short label for each name, no two alike."""
    labels = [_initial(name) for name in people]
    return [label if labels.count(label) == 1 else f"{label[0]}{index + 1}" for index, label in enumerate(labels)]


def _initial(name: str) -> str:
    """Two letters, or one character that is as wide as two. A name with no letters is known by its first emoji."""
    drawn = lettering.legible(name)
    letters = [character for character in drawn if character.isalnum()]
    signs = [character for character in drawn if unicodedata.category(character) == "So"]
    first_two = (letters or signs or ["?"])[:2]
    if any(map(_is_wide, first_two)):
        return first_two[0].title()
    return "".join(first_two).title()


def header(image: Image.Image, title: str, state: str, *, urgent: bool) -> None:
    """A board's name, and the state of play in a pill."""
    face, right = font(22, bold=True), image.width - 20
    edge = right - face.getlength(state) - 28
    ImageDraw.Draw(image).rounded_rectangle((edge, 16, right, 54), 19, RED if urgent else SLATE)
    write(image, (right - 14, 35), state, PAPER, face, "rm")
    (title,), face = fitted(title, edge - 40, 32, bold=True)
    write(image, (20, 35), title, GOLD, face, "lm")
