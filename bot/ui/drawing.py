"""What every picture shares: the palette, the font and the way to a small PNG."""

from functools import cache
from importlib.resources import as_file, files
from io import BytesIO

from PIL import Image, ImageFont

NIGHT = "#171b24"
SLATE = "#2a3140"
STEEL = "#6f7f9e"
MIST = "#aab4c8"
PAPER = "#f3eee2"
GOLD = "#f0b63f"


@cache
def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Noto Sans, which has Latin, Greek and Cyrillic."""
    with as_file(files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf") as path:
        face = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    face.set_variation_by_name("Bold" if bold else "Regular")
    return face


def png(image: Image.Image) -> bytes:
    encoded = BytesIO()
    image.save(encoded, "PNG", compress_level=3)
    return encoded.getvalue()
