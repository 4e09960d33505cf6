"""Text in pictures. Each character is set in the first typeface that has it, or else spelt in Latin letters."""

import re
import unicodedata
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from math import ceil, floor
from typing import Any, NamedTuple

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont


class Typeface(Enum):
    """A package and its file, in the order in which they are tried. None is opened until a character needs it."""

    SANS = "fontpkg_noto_sans", "files/NotoSans[wdth,wght].ttf"
    EMOJI = "manimgx_fonts", "NotoEmoji[wght].ttf"
    CJK = "noto_cjk_sans_jp_regular", "NotoSansCJKjp-Regular.otf"
    """It has Chinese, both simplified and traditional, and Korean as well as Japanese."""

    @property
    def path(self) -> str:
        package, name = self.value
        return str(files(package) / name)


_PROBE_SIZE = 16
_IN_NO_TYPEFACE = "\U0010ffff"
_EMOJI_MODIFIERS = re.compile("[\u200c\u200d\u20e3\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
"""Joiners, keycaps, variations, skin tones and tags. Without a shaping library each would be drawn as a sign."""
_FLAG_LETTERS = {0x1F1E6 + index: letter for index, letter in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZ")}


class Run(NamedTuple):
    text: str
    font: ImageFont.FreeTypeFont
    stroke: float = 0
    """An outline that stands in for a bold weight, which would take another 16 MB."""


class Face(ImageFont.FreeTypeFont):
    """Noto Sans at one size and weight, which measures text as `shape` will draw it, other typefaces included."""

    def __init__(self, size: int, *, bold: bool) -> None:
        super().__init__(Typeface.SANS.path, size, layout_engine=ImageFont.Layout.BASIC)
        self.set_variation_by_name("Bold" if bold else "Regular")
        self.bold = bold

    def runs(self, text: str) -> list[Run]:
        runs = []
        for typeface, characters in groupby(legible(text), _typeface_of):
            if typeface is None or typeface is Typeface.SANS:
                runs.append(Run("".join(characters), self))
            else:
                stroke = self.size / 60 if self.bold and typeface is Typeface.CJK else 0
                runs.append(Run("".join(characters), _fallback(typeface, int(self.size), self.bold), stroke))
        return runs

    def getlength(self, text: str | bytes, *arguments: Any, **options: Any) -> float:
        measure = ImageFont.FreeTypeFont.getlength
        if isinstance(text, bytes) or text.isascii():
            return measure(self, text, *arguments, **options)
        return sum(measure(run.font, run.text, *arguments, **options) for run in self.runs(text))


@cache
def face(size: int, bold: bool) -> Face:
    return Face(size, bold=bold)


@lru_cache(maxsize=3)
def _fallback(typeface: Typeface, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    """Few are kept open, because each size of a large typeface takes memory of its own."""
    font = ImageFont.truetype(typeface.path, size, layout_engine=ImageFont.Layout.BASIC)
    if typeface is Typeface.EMOJI and bold:
        font.set_variation_by_name("Bold")
    return font


@cache
def _probe(typeface: Typeface) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(typeface.path, _PROBE_SIZE, layout_engine=ImageFont.Layout.BASIC)


def _imprint(font: ImageFont.FreeTypeFont, character: str) -> tuple[float, bytes]:
    image = Image.new("L", (2 * _PROBE_SIZE, 2 * _PROBE_SIZE))
    ImageDraw.Draw(image).text((0, 0), character, 255, font)
    return font.getlength(character), image.tobytes()


@lru_cache(maxsize=4096)
def _typeface_of(character: str) -> Typeface | None:
    """Pillow cannot say what a font has, but whatever a font lacks is drawn as one and the same box."""
    if character.isascii():
        return Typeface.SANS
    for typeface in Typeface:
        font = _probe(typeface)
        if _imprint(font, character) != _imprint(font, _IN_NO_TYPEFACE):
            return typeface
    return None


def legible(text: str) -> str:
    """The text with nothing in it that would be drawn as a box."""
    if text.isascii():
        return text
    plain = _EMOJI_MODIFIERS.sub("", unicodedata.normalize("NFC", text)).translate(_FLAG_LETTERS)
    return "".join(character if _typeface_of(character) else _spelt(character) for character in plain)


def _spelt(character: str) -> str:
    if spelling := anyascii(character):
        return str(spelling)
    is_mark_or_silent_letter = unicodedata.category(character)[0] in "ML"
    return "" if is_mark_or_silent_letter else "?"


@lru_cache(maxsize=1024)
def shape(text: str, font: ImageFont.FreeTypeFont, anchor: str) -> tuple[Image.Image, int, int]:
    """A mask of the text, and how far its corner is from the anchor."""
    runs = font.runs(text) if isinstance(font, Face) else []
    if all(run.font is font for run in runs):
        return _plain_shape(legible(text), font, anchor)

    # Every run stands on the baseline that Noto Sans alone would have had.
    x = -font.getlength(text) * {"l": 0, "m": 0.5, "r": 1}[anchor[0]]
    baseline = font.getbbox("X", anchor=f"l{anchor[1]}")[1] - font.getbbox("X", anchor="ls")[1]
    margin = ceil(font.size / 2)
    left, top = floor(x) - margin, int(baseline) - 3 * margin
    mask = Image.new("L", (ceil(font.getlength(text)) + 2 * margin, 4 * margin))
    for run in runs:
        ImageDraw.Draw(mask).text((x - left, baseline - top), run.text, 255, run.font, "ls", stroke_width=run.stroke)
        x += run.font.getlength(run.text)
    return mask, left, top


def _plain_shape(text: str, font: ImageFont.FreeTypeFont, anchor: str) -> tuple[Image.Image, int, int]:
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor)
    return mask, left, top
