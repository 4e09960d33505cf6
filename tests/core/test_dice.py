from collections import Counter
from itertools import cycle, islice

import pytest

from bot.core.dice import fair_dice


@pytest.mark.parametrize("sides", [1, 3, 6, 20, 100, 129, 255])
def test_evenly_spread_bytes_give_exactly_even_faces(sides, monkeypatch):
    stream = cycle(range(256))
    monkeypatch.setattr("os.urandom", lambda count: bytes(islice(stream, count)))
    each = 3 * (256 // sides)
    assert Counter(fair_dice(each * sides, sides)) == dict.fromkeys(range(1, sides + 1), each)


def test_a_large_die_reaches_both_ends_and_no_further():
    assert set(fair_dice(20_000, 256)) == set(range(1, 257))
