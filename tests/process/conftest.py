import pytest

from tests.support.loopback import Discord


@pytest.fixture
async def discord():
    async with Discord.serve() as stand_in:
        yield stand_in
