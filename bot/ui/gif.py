"""An animated GIF, written a frame at a time. Pillow's own writer would hold every frame until the end."""

import struct
from collections.abc import Iterable

from PIL import GifImagePlugin, Image, ImageChops

_CLEAR = 255
"""The place in the palette that lets the frame before show through."""
_LEAVE_IN_PLACE = 1
_HAS_256_COLOURS = 0xF7
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_END = b";"
_WHERE_SAME = [255] + [0] * 255


def palette_of(samples: Iterable[Image.Image]) -> Image.Image:
    """One palette for all the frames, so that what has not changed keeps its colour and costs nothing."""
    colours: dict[tuple[int, ...], None] = {}
    for sample in samples:
        found = sample.quantize(_CLEAR, Image.Quantize.FASTOCTREE).convert("RGB").getcolors() or []
        colours |= {colour: None for _, colour in found if isinstance(colour, tuple)}
    strip = Image.frombytes("RGB", (len(colours), 1), b"".join(map(bytes, colours)))
    chosen = strip.quantize(_CLEAR, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(chosen[: 3 * _CLEAR])
    return palette


class Gif:
    def __init__(self, size: tuple[int, int], palette: Image.Image) -> None:
        self._palette = palette
        self._shown: Image.Image | None = None
        screen = struct.pack("<HHBBB", *size, _HAS_256_COLOURS, 0, 0)
        colours = bytes(palette.getpalette() or []).ljust(3 * 256, b"\0")
        self._written = bytearray(b"GIF89a" + screen + colours + _LOOP_FOR_EVER)

    def __len__(self) -> int:
        return len(self._written) + len(_END)

    def add(self, frame: Image.Image, milliseconds: int) -> None:
        """Only what differs from the frame before is written."""
        indexed = frame.quantize(palette=self._palette, dither=Image.Dither.NONE)
        now = Image.frombytes("L", indexed.size, indexed.tobytes())
        patch, box = now.copy(), (0, 0, *now.size)
        if self._shown:
            changed = ImageChops.difference(now, self._shown)
            patch.paste(_CLEAR, mask=changed.point(_WHERE_SAME))
            box = changed.getbbox() or (0, 0, 1, 1)
        self._shown = now
        options = {"duration": milliseconds, "transparency": _CLEAR, "disposal": _LEAVE_IN_PLACE}
        self._written += b"".join(GifImagePlugin.getdata(patch.crop(box), box[:2], **options))

    def finished(self) -> bytes:
        return bytes(self._written) + _END
