"""Every theme's file, held to what the five systems need of it."""

import re
from collections import Counter

import pytest

from bot.campaign.generation import MAX_CREW
from bot.campaign.samples import READY_MADE
from bot.campaign.themes import themes
from bot.core import names
from bot.core.themes import Approach, Shape, Theme

LONGEST_ROOM = 18
LONGEST_TASK = 33

each_theme = pytest.mark.parametrize("theme", themes(), ids=lambda theme: theme.title)


def repeated(words):
    return [word for word, times in Counter(names.fold(word) for word in words).items() if times > 1]


def rooms_of(theme):
    return [*theme.rooms, *(job.room for job in (*theme.tasks, *theme.prizes))]


def test_there_are_many_themes_and_every_shape_is_used():
    assert len(themes()) >= 9
    assert {theme.shape for theme in themes()} == set(Shape)


def test_no_two_themes_share_a_title_a_site_or_a_guard():
    assert not repeated(theme.title for theme in themes())
    assert not repeated(name for theme in themes() for name in theme.names)
    assert not repeated([*READY_MADE, *(guard for theme in themes() for guard in theme.guards)])


@each_theme
def test_nothing_is_listed_twice(theme):
    assert not repeated(rooms_of(theme))
    assert not repeated(job.task for job in (*theme.tasks, *theme.prizes))
    assert not repeated(prize.name for prize in theme.prizes)
    assert not repeated([*theme.hooks, *theme.guard_aspects, *theme.details])
    assert not repeated([*theme.alarms, *theme.locks, *theme.traps, *theme.papers, *theme.things])


@each_theme
def test_every_line_is_stored_as_it_is_written(theme):
    lists = [getattr(theme, field) for field in Theme.__struct_fields__ if field not in ("title", "shape")]
    lines = [line for found in lists for line in found if isinstance(line, str)]
    for line in (*lines, *rooms_of(theme)):
        assert names.valid_phrase(line, "A line") == line


@each_theme
def test_rooms_and_tasks_fit_on_a_note_card(theme):
    assert [room for room in rooms_of(theme) if len(room) > LONGEST_ROOM] == []
    assert [job.task for job in (*theme.tasks, *theme.prizes) if len(job.task) > LONGEST_TASK] == []


@each_theme
def test_each_hook_reads_right_with_each_prize(theme):
    for prize in theme.prizes:
        assert re.match("(the|an?) ", prize.name)
    for hook in theme.hooks:
        assert re.findall("{.*?}", hook) == ["{prize}"]
        before, after = hook.split("{prize}")
        assert before[0].isupper()
        assert after.endswith((".", "?"))
        # A prize brings its own article, and begins with a small letter.
        assert not re.search(r"(\b(the|an?)|[.?!]) $", before)
        # A prize may be one thing, several or a person, so nothing after it may have to agree with it.
        assert not re.match(r" (is|are|was|were|has|have|itself)\b", after)
        assert all(len(hook.format(prize=prize.name)) <= names.MAX_PHRASE for prize in theme.prizes)


@each_theme
def test_there_is_work_for_every_kind_of_thief_in_the_largest_crew(theme):
    assert {job.approach for job in theme.tasks} == set(Approach)
    assert len(theme.tasks) >= MAX_CREW
    assert len(theme.guards) >= MAX_CREW
