"""`python -m tests.releases.write` keeps this release's database and export, from playing every system."""

import asyncio
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.sandbox import script
from bot.sandbox.table import Sandbox
from data import upkeep
from tests.support.monkey import Monkey
from tests.test_docs import ROOT, STEP, TRANSCRIPT


async def main():
    folder = Path(__file__).parent / version("footpad")
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        async with Sandbox.open(Path(scratch) / "footpad.db") as table:
            await table.gm("/campaign start", name="Night Work")
            for system in ("burglary", "thievery", "stealth"):
                for transcript in TRANSCRIPT.findall((ROOT / "docs" / f"{system}.md").read_text("utf-8")):
                    for line, _ in STEP.findall(transcript):
                        if "/campaign start" not in line:
                            await script.play(table, line)
                table.dice.queue.clear()
            monkey = Monkey(table, seed=1)
            monkey.commands = [name for name in monkey.commands if not name.endswith((" remove", " end"))]
            await monkey.set_up_every_sample()
            await table.ada("/macro save", name="lockpick", dice="1d20+5")
            await table.gm("/macro save", name="alarm", dice="2d6", campaign=True)
            await table.ada("/roll", dice="lockpick", visibility="gm")
            await monkey.play(changes=30)
            (export,) = (await table.gm("/campaign export")).messages
            (folder / "campaign.json").write_bytes(export.files["night-work.json"])
            upkeep.back_up(table.database, folder / "footpad.sqlite")


asyncio.run(main())
