import asyncio
import gc
import logging
import os
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from simcord import gateway
from simcord.http import router

from bot.campaign import generation
from bot.sandbox.table import Sandbox
from data.store import Store
from tests.support import limits

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

_YOUNG_OBJECTS = 50_000
"""New objects between collections. At the default of 700, a tenth of the suite's time goes on collecting."""
gc.set_threshold(_YOUNG_OBJECTS)


# simcord copies every request and event, and with `deepcopy` that takes a twentieth of the suite's time.
router.copy = gateway.copy = SimpleNamespace(deepcopy=lambda data: pickle.loads(pickle.dumps(data)))


def pytest_configure(config):
    """Each query is handed to a thread and back, which is cheaper when a parallel run's worker keeps to one core."""
    if hasattr(config, "workerinput") and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        number = int(config.workerinput["workerid"].removeprefix("gw"))
        os.sched_setaffinity(0, [cores[number % len(cores)]])


def pytest_collection_finish():
    """The modules and the tests stay for good, so later collections need not go through them."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def logged_errors(caplog):
    """Fails a test that logs an error. A test that expects one takes it off this list."""
    errors = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = errors.append
    logging.getLogger().addHandler(handler)
    yield errors
    logging.getLogger().removeHandler(handler)
    assert [logging.Formatter().format(error) for error in errors] == []


@pytest.fixture(autouse=True)
def seeded_sites(monkeypatch):
    """A site that is generated with no seed gets 1, and the next 2."""
    monkeypatch.setattr(generation, "any_seed", count(1).__next__)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, which is a third of the work of starting a bot."""
    store = Store(tmp_path_factory.mktemp("empty") / "footpad.db")

    async def migrate():
        await store.open()
        await store.close()

    # On a thread, so as to leave alone the event loop that the tests use.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, migrate()).result()
    return store.path


@pytest.fixture
async def table(tmp_path, empty_database):
    """An empty server. Whatever a test does there, every reply must fit Discord and every scripted die be rolled."""
    async with Sandbox.open(shutil.copy(empty_database, tmp_path / "footpad.db")) as sandbox:
        yield sandbox
        for message in sandbox.log:
            limits.check_message(message)
        assert not sandbox.dice.queue


@pytest.fixture
async def game(table):
    """A campaign with a GM and one site, the Bank."""
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/site add", name="Bank")
    return table
