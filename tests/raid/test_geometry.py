import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core import UserError
from bot.rules.raid import geometry, maps, shadows
from bot.rules.raid.geometry import ROW, Facing, Ground, Line
from bot.rules.raid.watchers import Watchers
from tests.raid.conftest import open_floor, raid, square

SQUARES = [y * ROW + x for y in range(7) for x in range(7)]
SOME = st.frozensets(st.sampled_from(SQUARES), max_size=14)


@pytest.mark.parametrize(
    ("text", "end", "line"),
    [
        (open_floor(), "E2", Line.CLEAR),
        (open_floor(), "A5", Line.CLEAR),
        (open_floor(), "E6", Line.PENALTY),
        (open_floor(E3="%"), "E2", Line.PENALTY),
        (open_floor(E3="#"), "E2", Line.BLOCKED),
        (open_floor(E3="+"), "E2", Line.BLOCKED),
        (open_floor(E3="/"), "E2", Line.CLEAR),
        (open_floor(","), "E2", Line.PENALTY),
        (open_floor(",", G1="*"), "E2", Line.CLEAR),
        (open_floor(",", H1="*"), "E2", Line.PENALTY),
        (open_floor(E4="#", F5="#"), "G3", Line.BLOCKED),
    ],
)
def test_lines_from_e5_facing_north(text, end, line):
    assert raid(text, "A9").ground.line(square("E5"), Facing.NORTH, square(end)) is line


@given(SOME, SOME)
@settings(max_examples=40)
def test_a_line_is_blocked_in_both_directions_or_in_neither(walls, doors):
    ground = Ground(frozenset(SQUARES) - walls, doors)
    assert all(ground.blocked(a, b) == ground.blocked(b, a) for a in SQUARES for b in SQUARES)


@given(SOME, SOME)
@settings(max_examples=40)
def test_no_path_crosses_a_wall_or_a_locked_door_or_cuts_a_corner(walls, locked):
    ground = Ground(frozenset(SQUARES) - walls, locked)
    for path in ground.paths(SQUARES[24], 5, barred=locked).values():
        assert len(path) <= 5
        for a, b in zip([SQUARES[24], *path], path, strict=False):
            touched = {b, a // ROW * ROW + b % ROW, b // ROW * ROW + a % ROW} - {a}
            assert not touched & (walls | locked)


def traced(ground, start, end):
    """Whether a line is blocked, found the slow way."""
    obstacles = shadows.crossing(*geometry.gap(start, end), ROW)
    return any(all(start + offset not in ground.open for offset in obstacle) for obstacle in obstacles)


@pytest.mark.parametrize("seed", range(3))
def test_shadows_agree_with_traced_lines_across_the_largest_zone(seed):
    chooser = random.Random(seed)
    every = [y * ROW + x for y in range(26) for x in range(26)]
    floor = frozenset(every) - set(chooser.sample(every, 10 + 60 * seed))
    lights = frozenset(chooser.sample(sorted(floor), 20))
    ground = Ground(floor, dark=floor, lights=lights)
    for start in (min(floor), max(floor), *chooser.sample(sorted(floor), 4)):
        assert all(ground.blocked(start, end) == traced(ground, start, end) for end in floor)
    lit = {s for light in lights for s in floor if geometry.distance(light, s) <= 2 and not traced(ground, light, s)}
    assert ground.unlit == floor - lit


@given(SOME, SOME, SOME, SOME, st.sampled_from(Facing))
@settings(max_examples=60)
def test_what_is_watched_once_doors_are_open_is_what_the_zone_would_then_show(walls, doors, opened, lights, facing):
    floor = frozenset(SQUARES) - walls | {SQUARES[0], SQUARES[24], SQUARES[-1]}
    ground = Ground(floor, doors & floor | opened & floor, dark=floor, lights=lights & floor)
    after = replace(ground, shut=ground.shut - opened)
    watchers = Watchers(ground, ((SQUARES[24], facing),))
    assert all(watchers.see(end, opened) == after.watches(SQUARES[24], facing, end) for end in floor)


ZONE = "E.#\n.+O\n,,T"


@pytest.mark.parametrize(
    "messy",
    [ZONE.replace("\n", "\r\n"), f"\ufeff{ZONE}", f"```text\n{ZONE}\n```", f"```{ZONE}```", f"\n\n{ZONE}\n \n",
     ZONE.replace("\n", "  \n"), "\n".join(map("\t".join, ZONE.splitlines())), "\t" + ZONE.replace("\n", "\n\t")],
)  # fmt: skip
@pytest.mark.parametrize("codec", ["utf-8", "utf-16"])
def test_a_zone_saved_in_the_usual_messy_ways_is_the_same(messy, codec):
    assert maps.read(maps.decode(messy.encode(codec))) == tuple(ZONE.splitlines())


@pytest.mark.parametrize(
    ("text", "cause"),
    [("E..\n.?.", "Row 2, column 2"), ("E..\n..", "Row 2, column 3"), ("E\n\n..", "Row 2, column 2"),
     ("E" + "." * 26, "Row 1, column 27"), ("E\n" * 27, "Row 27, column 1"), ("...", "needs an entry"), ("", "empty")],
)  # fmt: skip
def test_a_wrong_zone_is_refused_by_row_and_column(text, cause):
    with pytest.raises(UserError, match=cause):
        maps.read(text)


def test_what_cannot_be_reached_is_named_and_the_ready_zones_have_nothing_of_the_kind():
    assert maps.unreachable(maps.chart(("EaAbBO", "######", "cC..#X"))) == ["the key at A3", "the exit at F3"]
    assert [maps.unreachable(maps.chart(maps.read(text))) for text in maps.READY_MADE.values()] == [[], [], []]
