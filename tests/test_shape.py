"""What every system keeps to, beyond what the import contracts can see."""

import importlib
import inspect
import pkgutil
import typing
from pathlib import Path

import pytest

import bot.rules
from bot.core.facts import Fact
from bot.core.games import State
from bot.core.records import Part, Record
from bot.core.views import View

ROOT = Path(__file__).parent.parent
SYSTEMS = [found.name for found in pkgutil.iter_modules(bot.rules.__path__)]
NOUNS = {
    "sheet",
    "setup",
    "actions",
    "board",
    "panels",
    "overrides",
    "options",
    "sample",
    "scene",
    "wording",
    "story",
    "picture",
    "notices",
    "waits",
    "aftermath",
}


def defined_in(system, base):
    package = importlib.import_module(f"bot.rules.{system}")
    for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        for _, member in inspect.getmembers(importlib.import_module(found.name), inspect.isclass):
            if issubclass(member, base) and member.__module__ == found.name:
                yield member


def types_within(annotation):
    yield annotation
    for argument in typing.get_args(annotation):
        yield from types_within(argument)


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_view_holds_a_record_a_state_or_a_fact(system):
    views = list(defined_in(system, View))
    held = [
        f"{view.__name__}.{field}"
        for view in views
        for field, annotation in typing.get_type_hints(view).items()
        for kind in types_within(annotation)
        if inspect.isclass(kind) and issubclass(kind, Record | Part | State | Fact)
    ]
    assert views
    assert held == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_cog_uses_the_same_names_for_the_same_jobs(system):
    names = {found.name for found in pkgutil.iter_modules([str(ROOT / "cogs" / system)])}
    assert {"sheet", "setup", "actions", "sample", "wording"} <= names <= NOUNS


async def test_every_kind_of_fact_has_a_teller(table):
    told = {teller.kind for system in table.bot.table.systems for teller in system.tellers}
    assert told == {fact for system in SYSTEMS for fact in defined_in(system, Fact) if hasattr(fact, "kind")}
