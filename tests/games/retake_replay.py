"""Retakes docs/images/replay.gif: the sample heist with seeded dice, where three people do as the computer would."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.core.simulation import next_move
from bot.core.views import ANY_GM
from bot.sandbox.table import Sandbox
from bot.ui.games.presses import Press
from tests.support import direct
from tests.support.dice import seeded
from tests.support.state import records_of

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "replay.gif"
SEED = 1


async def play_out(table, system):
    """One press for each move, until the game is over. Gives the game's last outbox."""
    driver = next(one for one in table.bot.table.systems if one.key == system).driver
    while matches := driver.match.in_play(records_of(table)):
        (match,) = matches
        routes, move = driver.cards(match).routes, next_move(match, match.to_play())
        route = routes.to("confirm", routes.stamp, Press.of(match.offer(move, ANY_GM)))
        outbox = await direct.press(table, table.gm, route.custom_id(""))
    return outbox


async def retake(seed):
    with TemporaryDirectory() as folder:
        async with Sandbox.open(Path(folder) / "footpad.db") as table:
            table.dice.otherwise = seeded(seed)
            await table.gm("/campaign sample", system="heist")
            for player in (table.ada, table.bo, table.cy):
                await player.press("Join")
            last = await play_out(table, "heist")
            await table.bot.desk.couriers.to(table.channel.id).post(last.posts[-1], last.campaign)
            await table.ada("/inbox")
            replay = await table.ada.press("Replay")
            PICTURE.write_bytes(replay.messages[0].files["replay.gif"])
            print(f"{last.posts[-1].card.text}\n{replay.private}\n{PICTURE.stat().st_size:,} bytes")


if __name__ == "__main__":
    asyncio.run(retake(int(sys.argv[1]) if sys.argv[1:] else SEED))
