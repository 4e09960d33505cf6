import random

import pytest


@pytest.fixture
def play_out(table):
    """Has the computer play a system's sample job to its end, with seeded dice."""

    async def play(system):
        chance = random.Random(4)
        table.dice.otherwise = lambda count, sides: [chance.randint(1, sides) for _ in range(count)]
        await table.gm("/campaign sample", system=system)
        for seat in (table.ada, table.bo, table.cy):
            await seat.press("Join")
        await table.gm.press("GM")
        menu = (await table.gm.press("Stand-ins")).messages[0].menus["The computer plays…"]
        reply = await table.gm.choose("The computer plays", *(option["label"] for option in menu["options"]))
        while "Play on" in reply.buttons:
            reply = await table.gm.press("Play on", on=reply)

    return play
