import asyncio
import threading
from io import BytesIO

import pytest
from PIL import Image

from bot.ui.offload import offload


async def test_it_gives_the_chance_mean_range_and_a_chart(table):
    (message,) = (await table.ada("/odds", dice="2d6+1 vs 9")).messages
    assert message.only_for == "ada"
    assert message.text.splitlines()[:3] == [
        "Odds of 2d6+1 >= 9",
        "41.7% to succeed (5 in 12)",
        "Mean 8 · range 3 to 13",
    ]
    assert Image.open(BytesIO(message.files["picture.png"])).size == (800, 400)


@pytest.mark.parametrize(
    ("dice", "summary"),
    [
        ("1d6!", "Mean 4.2 · range 1 or more"),
        ("4dF+2 vs 2", "38.3% to succeed (31 in 81) · 23.5% to tie (19 in 81)"),
        ("fitd2", "Critical success 2.8% · Success 27.8% · Partial success 44.4% · Failure 25%"),
        ("4d6+1 t5", "+1 goes on each die"),
        ("5", "Mean 5 · range 5 to 5"),
        ("-1d2*999999999", "range -1999999998 to"),
    ],
)
async def test_odd_shapes_are_summed_up_and_drawn(table, dice, summary):
    reply = await table.ada("/odds", dice=dice, share=True)
    assert summary in reply.public
    assert reply.messages[0].files


async def test_without_attach_files_the_text_stands_alone(table):
    (message,) = (await table.ada.at(await table.add_channel("plain", attach_files=False))("/odds", dice="d6")).messages
    assert (message.files, "Mean 3.5" in message.text) == ({}, True)


async def test_work_over_the_budget_is_refused_to_the_caller(table):
    reply = await table.ada("/odds", dice="1000d1000", share=True)
    assert ("too many outcomes" in reply.private, reply.public) == (True, "")


async def test_the_event_loop_runs_while_slow_work_does():
    released = threading.Event()
    asyncio.get_running_loop().call_soon(released.set)
    assert await offload(lambda: released.wait(timeout=30))
