"""`python -m tests.releases.write` keeps this release's database and export, with every kind of record."""

import asyncio
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.sandbox import script
from bot.sandbox.table import Sandbox
from data import upkeep
from tests.support.monkey import Monkey
from tests.support.state import records_of
from tests.test_docs import ROOT, STEP, TRANSCRIPT

LOOSE_ENDS = """
gm: /campaign systems
gm: [Play] Burglary | Fate heist | Raid | 2D Stealth | Thievery
gm: /campaign pace hours:48
ada: /macro save name:lockpick dice:1d20+5
gm: /macro save name:alarm dice:2d6 campaign:True
ada: /roll dice:lockpick visibility:gm
gm: /character create name:Fence npc:True
gm: /character create name:Informer npc:True hidden:True
cy: /character create name:Magpie
cy: /heist sheet skills:Rapport 2 aspects:Cannot Resist a Bargain
gm: /heist aspect name:Thick Fog scene:True
dice: 1 1 1 1
cy: /heist roll skill:Rapport opposition:0
cy: /heist sheet hits:always
gm: /heist hit character:Magpie shifts:3
gm: /heist compel character:Magpie aspect:Cannot Resist a Bargain
gm: /ask dice:2d6 vs:7 hidden:True
cy: [Roll]
gm: /track add name:Heat max:6
gm: /track add name:Suspicion max:4 hidden:True
cy: /track add name:Coin start:30
cy: /initiative roll:9
gm: /initiative name:Archer roll:12 hidden:True
gm: /raid caper add caper:The Long Night spot:The docks objective:Meet the fence
gm: /thievery settings exploding_damage:True
cy: /thievery sheet mastery:Expert
gm: /thievery grant character:Magpie gs:2
cy: /thievery pickpocket target:Fence
cy: /thievery trial attribute:Agility
gm: /burglary turn
gm: [Open a turn]
gm: /recap
gm: [Add note]
gm: form text:The Duke doubles the watch.
"""
"""What the worked examples and the samples do not leave behind."""


async def play_examples(table):
    for system in ("burglary", "thievery", "stealth"):
        for transcript in TRANSCRIPT.findall((ROOT / "docs" / "examples" / f"{system}.md").read_text("utf-8")):
            for line, _ in STEP.findall(transcript):
                if "/campaign start" not in line:
                    await script.play(table, line)
        table.dice.queue.clear()


async def play_everything(table):
    await table.gm("/campaign start", name="Night Work")
    await play_examples(table)
    monkey = Monkey(table, seed=1)
    monkey.commands = [name for name in monkey.commands if not name.endswith((" remove", " end"))]
    await monkey.set_up_every_sample()
    await monkey.play(changes=30)
    for line in LOOSE_ENDS.strip().splitlines():
        answer = await script.play(table, line)
        assert not answer or not table.log[-1].refusal, (line, answer)
    stored = records_of(table)
    missing = [key for key, kind in stored.kinds.items() if not stored.all(kind)]
    assert not missing, f"Nothing made a record of these kinds: {missing}"


async def main():
    with TemporaryDirectory() as scratch:
        async with Sandbox.open(Path(scratch) / "footpad.db") as table:
            await play_everything(table)
            (export,) = (await table.gm("/campaign export")).messages
            folder = Path(__file__).parent / version("footpad")
            folder.mkdir()
            (folder / "campaign.json").write_bytes(export.files["night-work.json"])
            upkeep.back_up(table.database, folder / "footpad.sqlite")


if __name__ == "__main__":
    asyncio.run(main())
