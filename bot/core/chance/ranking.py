"""Keeping and dropping: the sum of the dice at certain places, once they are sorted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import comb

from bot.core.chance.spread import Calculator, Spread
from bot.core.notation.syntax import Middle, Rank, Value


def window(ranks: Iterable[Rank | Middle], count: int) -> range:
    """The places that survive, among `count` dice sorted from the highest."""
    places = range(count)
    for rank in ranks:
        if isinstance(rank, Middle):
            stop = len(places) - rank.dropped_below(len(places))
            places = places[max(0, stop - rank.count) : stop]
        else:
            cut = rank.count if rank.highest else max(0, len(places) - rank.count)
            places = places[:cut] if rank.keep == rank.highest else places[cut:]
    return places


def ranked_sum(calculator: Calculator, faces: Sequence[tuple[int, int]], count: int, places: range) -> Spread:
    """`faces` gives each face's score and weight, from the highest face down.

    Deal the faces out in order, tracking how many dice have been placed and their score. Once the window is full the
    other dice need only be lower, so they are counted without being dealt.
    """
    start, stop = places.start, places.stop
    if count - start < stop:
        faces, start, stop = faces[::-1], count - stop, count - start
    later = sum(weight for _, weight in faces)
    whole = later**count
    if stop <= start:
        return Spread({0: 1}, 1)
    bits = whole.bit_length()
    # Scores with counts packed above them seldom add up to the same sum, so nearly every step takes new memory.
    cost = 12 if max(score for score, _ in faces) > 2**60 else 1
    done: dict[Value, int] = defaultdict(int)
    dealt: list[dict[int, int]] = [{0: 1}, *({} for _ in range(stop - 1))]
    for score, weight in faces:
        later -= weight
        steps = sum((len(sums) + 8) * (stop - n + 1) for n, sums in enumerate(dealt) if sums)
        calculator.spend(steps * cost, bits, bits // 4)
        after: list[dict[int, int]] = [defaultdict(int) for _ in range(stop)]
        for placed, sums in enumerate(dealt):
            if not sums:
                continue
            left = count - placed
            filling = (weight + later) ** left
            for showing in range(stop - placed):
                ways = comb(left, showing) * weight**showing
                filling -= ways * later ** (left - showing)
                gain, target = score * max(0, placed + showing - max(placed, start)), after[placed + showing]
                for total, so_far in sums.items():
                    target[total + gain] += so_far * ways
            gain = score * (stop - max(placed, start))
            for total, so_far in sums.items():
                done[total + gain] += so_far * filling
        dealt = after
    return Spread(dict(done), whole)
