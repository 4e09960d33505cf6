import gc
import logging

import pytest
from hypothesis import HealthCheck, settings

from bot.sandbox.table import Sandbox
from tests.support import limits

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

_YOUNG_OBJECTS = 50_000
"""New objects between collections. At the default of 700, a tenth of the suite's time goes on collecting."""
gc.set_threshold(_YOUNG_OBJECTS)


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


@pytest.fixture
async def table(tmp_path):
    """An empty server. Whatever a test does there, every reply must fit Discord and every scripted die be rolled."""
    async with Sandbox.open(tmp_path / "footpad.db") as sandbox:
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
