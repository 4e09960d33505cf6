import pytest

from bot.core.errors import UserError
from bot.ui.flood import SERVER_SHARE, FloodLimit
from tests.support.loopback import Discord, text_of


def test_a_person_gets_a_minutes_worth_and_then_an_even_rate():
    now = 0.0
    limit = FloodLimit(6, lambda: now)
    for _ in range(6):
        limit.admit("ada", 1)
    with pytest.raises(UserError, match=r"You are .* wait 10 seconds"):
        limit.admit("ada", 1)
    now = 10.0
    limit.admit("ada", 1)
    with pytest.raises(UserError):
        limit.admit("ada", 1)


def test_a_flooding_server_is_limited_and_another_is_not():
    limit = FloodLimit(1, lambda: 0.0)
    for person in range(SERVER_SHARE):
        limit.admit(str(person), 1)
    with pytest.raises(UserError, match="This server is"):
        limit.admit("ada", 1)
    limit.admit("ada", 2)


async def test_suggestions_have_a_limit_of_their_own(tmp_path):
    async with Discord.serve() as discord, discord.footpad(tmp_path, FOOTPAD_RATE_LIMIT="1"):
        offered = []
        for _ in range(4):
            payload = discord.interaction("/help", topic="raid")
            payload["data"]["options"][0]["focused"] = True
            offered.append(len((await discord.send(payload | {"type": 4}))["data"]["choices"]))
        assert offered == [1, 1, 1, 0]
        assert "Raid" in text_of(await discord.slash("/help", topic="raid"))
