from contextlib import suppress
from unittest.mock import patch

import d20
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.core import UserError, roll
from tests.core import notation
from tests.support.dice import seeded

FRAGMENTS = st.sampled_from(notation.FRAGMENTS)
NOTATION_SOUP = st.builds(
    "{}{}".format, st.sampled_from(notation.OPENINGS), st.lists(FRAGMENTS, max_size=7).map("".join)
)


@st.composite
def shared_pools(draw):
    """Dice that mean the same to d20. It rerolls and explodes in rounds, so chains are for single dice."""
    count, sides = draw(st.integers(1, 6)), draw(st.sampled_from([4, 6, 8, 20]))
    face = draw(st.integers(2, sides - 1))
    first = ["", f"ro{face}", f"ro<{face}", f"mi{face}", f"ma{face}"]
    if count == 1:
        first += [f"rr{face}", f"rr<{face}", f"e{face}", f"e>{face}", f"ra{face}"]
    kept = draw(st.integers(1, count))
    then = ["", f"kh{kept}", f"kl{kept}", f"k>{face}", f"p<{face}", f"p{face}", f"ph{kept - 1}", f"pl{kept - 1}"]
    return f"{count}d{sides}{draw(st.sampled_from(first))}{draw(st.sampled_from(then))}"


SHARED = st.recursive(
    shared_pools() | st.integers(0, 20).map(str),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from(["+", " - ", "*"]), inner).map("".join),
        st.tuples(inner, st.sampled_from(["//", "%"]), st.integers(1, 5).map(str)).map("".join),
        inner.map("(-{})".format),
        st.tuples(inner, inner, st.sampled_from(["", "kh1", "kl1"])).map(lambda parts: "({},{}){}".format(*parts)),
    ),
    max_leaves=5,
)


@given(SHARED, st.integers())
@settings(max_examples=500)
def test_it_agrees_with_d20_on_the_same_faces(text, seed):
    dice = seeded(seed)
    with patch("random.randrange", lambda sides: dice(1, sides)[0] - 1):
        expected = d20.roll(text).total
    assert roll(text, seeded(seed)).totals == [expected]


@given(NOTATION_SOUP | SHARED, st.integers())
@settings(max_examples=1500)
def test_the_canonical_spelling_parses_back_to_the_same_roll(text, seed):
    try:
        first = roll(text, seeded(seed))
    except UserError:
        return
    second = roll(first.expression, seeded(seed))
    assert (second.expression, second.outcomes, second.label) == (first.expression, first.outcomes, "")


@given(st.text() | st.lists(FRAGMENTS, max_size=12).map("".join) | st.text().map("1d6 ".__add__))
@example("-" * 499 + "1")
@example("1" + "*1" * 249)
@example("1" + "[]" * 249)
@example("d6" + "k" * 498)
@example("d6 \ud800")
@example("2" + "^2" * 249)
@example("sw8" + "+sw8" * 124)
@example("d6 # " + ";" * 495)
@settings(max_examples=1500)
def test_any_text_gives_a_result_or_a_refusal(text):
    with suppress(UserError):
        assert 0 < len(str(roll(text, seeded(1))).encode().decode()) <= 4000
