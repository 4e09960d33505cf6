import pytest

from tests.burglary.steps import set_up


@pytest.fixture
async def hall(table):
    await set_up(table)
    return table
