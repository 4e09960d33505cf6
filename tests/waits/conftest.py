import pytest

from tests.waits.steps import set_up, submit


@pytest.fixture
async def paced(table):
    """Three burglars and a pace of 24 hours."""
    await set_up(table)
    return table


@pytest.fixture
async def turn(paced):
    """Turn 1 has just opened, with Ada's plan."""
    await submit(paced.ada)
    return paced
