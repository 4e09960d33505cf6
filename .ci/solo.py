"""Plays a solo job of each kind to its end, with whichever Footpad is installed."""

import asyncio

from bot.sandbox import demo

_MOST_PRESSES = 600


async def play(system: str) -> None:
    async with demo.table(empty=True) as table:
        shown = await table.ada("/play", solo=system)
        for _ in range(_MOST_PRESSES):
            if "Another job" in shown.buttons:
                print(f"The solo {system} was played to its end.")
                return
            shown = await table.ada.press("Play on" if "Play on" in shown.buttons else "Play for me")
    raise SystemExit(f"The solo {system} did not end.")


asyncio.run(play("heist"))
asyncio.run(play("raid"))
