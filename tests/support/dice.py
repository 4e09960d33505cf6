import random
from collections import Counter
from fractions import Fraction


class Faces:
    """Dice that give exactly these faces."""

    def __init__(self, *faces):
        self.left = list(faces)

    def __call__(self, count, sides):
        drawn, self.left = self.left[:count], self.left[count:]
        assert len(drawn) == count, "more dice were drawn than scripted"
        assert all(1 <= face <= sides for face in drawn)
        return drawn


def seeded(seed):
    generator = random.Random(seed)
    return lambda count, sides: [generator.randint(1, sides) for _ in range(count)]


class _NeedsAnotherDieError(Exception):
    pass


def brute_force(rolling, most_dice=99):
    """The chance of each result of `rolling(dice)`, by running it on every sequence of faces.

    Sequences longer than `most_dice` are counted under None.
    """
    chances = Counter()
    pending = [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        left = list(faces)

        def dice(count, sides, left=left):
            if count > len(left):
                raise _NeedsAnotherDieError(sides)
            return [left.pop(0) for _ in range(count)]

        try:
            chances[rolling(dice)] += chance
        except _NeedsAnotherDieError as need:
            (sides,) = need.args
            if len(faces) == most_dice:
                chances[None] += chance
            else:
                pending += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return dict(chances)
