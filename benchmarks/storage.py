"""What a step of a game costs on disk."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bot.sandbox.table import Sandbox
from tests.support import growth


async def growth_of_games() -> None:
    for system, set_up in (("heist", growth.sample_heist), ("raid", growth.large_raid)):
        with TemporaryDirectory() as folder:
            async with Sandbox.open(Path(folder) / "footpad.db") as table:
                await set_up(table)
                cost, played = await growth.bytes_a_step(table, system, steps=300)
        print(f"{system}: {cost:,.0f} bytes a step, over {played} steps")
