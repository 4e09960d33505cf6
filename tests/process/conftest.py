import pytest

from tests.support.loopback import Discord


@pytest.fixture
async def discord():
    async with Discord.serve() as stand_in:
        stand_in.keeps_time = False
        yield stand_in
