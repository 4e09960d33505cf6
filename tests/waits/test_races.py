"""A deadline acts once or not at all, whatever it overlaps with."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.rules.burglary.records import GameTurn
from bot.ui import deadlines
from bot.ui.requests import CLOCK, CLOCKS_NAME, Request
from tests.support import direct
from tests.support.state import query, records_of
from tests.waits.steps import card, stored_waits

pytestmark = pytest.mark.parametrize("clock_first", [True, False])


async def race(table, seat, custom_id, clock_first):
    """Two wakings of the clock and a press, all under way together. Gives the press's outbox, and all public text.

    The write lock is held until all three are waiting for it, so only their order in the line differs.
    """
    ((campaign, due),) = query(table.database, "SELECT DISTINCT campaign, due FROM waits")
    clock = replace(direct.caller(table, table.gm), user=CLOCK, name=CLOCKS_NAME)
    await table.bot.desk.clock.close()

    def wake(number):
        request = Request(number, clock, due, campaign)
        return table.bot.table.take(request, deadlines.WAKE, {"subject": GameTurn.ID, "awake_since": 0})

    press = direct.press(table, seat, custom_id)
    store, tasks = table.bot.table.store, []
    async with store.transaction():
        for step in [wake(1), press, wake(2)] if clock_first else [press, wake(1), wake(2)]:
            tasks.append(asyncio.create_task(step))
            while len(store._lock._waiters or ()) < len(tasks):
                await store.reader.one("SELECT 1")
    outboxes = await asyncio.gather(*tasks)
    return outboxes[1 if clock_first else 0], "\n".join(post.card.text for one in outboxes for post in one.posts)


def game_turn(table):
    return records_of(table).get(GameTurn, GameTurn.ID)


async def test_against_the_press_that_ends_the_wait(turn, clock_first):
    await turn.bo.press("Sit out")
    pressed, public = await race(turn, turn.cy, card(turn).buttons["Sit out"], clock_first)
    assert public.count("is closed") == 1
    assert ("its deadline has passed" if clock_first else "everyone has answered") in public
    assert pressed.failed == clock_first
    assert (game_turn(turn).number, game_turn(turn).stage) == (1, "closed")


async def test_against_an_undo_of_what_opened_the_wait(turn, clock_first):
    (offer,) = (await turn.gm("/undo")).messages
    _, public = await race(turn, turn.gm, offer.buttons["Undo"], clock_first)
    assert (public.count("is closed"), public.count("undid")) == ((1, 0) if clock_first else (0, 1))
    assert (game_turn(turn) is not None) == clock_first
    assert len(stored_waits(turn)) == (1 if clock_first else 0)


async def test_against_the_erasure_of_someone_awaited(turn, clock_first):
    (warning,) = (await turn.bo("/privacy erase")).messages
    pressed, public = await race(turn, turn.bo, warning.buttons["Erase my data"], clock_first)
    assert not pressed.failed
    assert public.count("is closed") == 1
    assert str(turn.bo.id) not in repr(stored_waits(turn))
    assert records_of(turn).problem() is None


async def test_against_the_deletion_of_the_campaign(turn, clock_first):
    (warning,) = (await turn.gm("/campaign delete")).messages
    pressed, public = await race(turn, turn.gm, warning.buttons["Delete campaign"], clock_first)
    assert not pressed.failed
    assert public.count("is closed") == (1 if clock_first else 0)
    assert stored_waits(turn) == []
