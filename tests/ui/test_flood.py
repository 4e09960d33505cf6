import pytest

from bot.core.errors import UserError
from bot.ui.flood import SERVER_SHARE, FloodLimit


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
