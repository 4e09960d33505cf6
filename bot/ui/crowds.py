"""Sharing one space among tokens, so that none lies on another."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from PIL import Image

from bot.ui.drawing import SLATE, Shape, token


class Places(NamedTuple):
    size: int
    """Of each token."""
    corners: Sequence[tuple[int, int]]

    def of(self, pieces: Sequence[Image.Image]) -> Iterator[tuple[Image.Image, tuple[int, int]]]:
        """Each piece with its corner. With too few places, the last counts those that are left out."""
        shown = list(pieces)
        if len(shown) > len(self.corners):
            kept = len(self.corners) - 1
            shown[kept:] = [token(Shape.SQUARE, f"+{len(pieces) - kept}", SLATE, self.size)]
        return zip(shown, self.corners, strict=True)


def packed(count: int, width: int, height: int, *, largest: int, smallest: int) -> Places:
    """Rows of tokens from the left, as large as will fit, at the foot of the space."""
    size = next(
        (size for size in range(largest, smallest, -1) if (width // size) * (height // size) >= count), smallest
    )
    across = width // size
    count = min(count, across * (height // size))
    top = height - ceil(count / across) * size
    return Places(size, [(place % across * size, top + place // across * size) for place in range(count)])
