"""Where faces come from."""

import os
import secrets
from collections.abc import Callable
from functools import cache
from random import Random
from typing import TypeAlias

Dice: TypeAlias = Callable[[int, int], list[int]]
"""Takes a count and a number of sides, and gives that many faces from 1. A Fate die is a d3 minus 2."""

_BYTE = 256


def fair_dice(count: int, sides: int) -> list[int]:
    """Draw faces from the operating system's generator, without modulo bias."""
    if sides >= _BYTE:
        return [secrets.randbelow(sides) + 1 for _ in range(count)]
    to_face, rejected = _byte_faces(sides)
    faces = b""
    while len(faces) < count:
        faces += os.urandom(count + count // 2 + 4).translate(to_face, rejected)
    return list(faces[:count])


def seeded_dice(seed: int | str) -> Dice:
    """For simulation and generation alone. No table's dice take a seed."""
    draw = Random(seed).random
    return lambda count, sides: [int(draw() * sides) + 1 for _ in range(count)]


class WatchedDice:
    """Dice that remember what they drew, by number of sides."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.drawn: dict[int, list[int]] = {}

    def __call__(self, count: int, sides: int) -> list[int]:
        faces = self._dice(count, sides)
        self.drawn.setdefault(sides, []).extend(faces)
        return faces


@cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """Each byte's face, and the top few bytes that must be thrown away because they would favour low faces."""
    return bytes(byte % sides + 1 for byte in range(_BYTE)), bytes(range(_BYTE - _BYTE % sides, _BYTE))
