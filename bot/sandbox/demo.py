"""`footpad demo`: a table with every system's sample on it, in the browser or in the terminal."""

import asyncio
import signal
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.sandbox import script
from bot.sandbox.seat import SandboxError
from bot.sandbox.table import Sandbox
from bot.settings import HostError


@asynccontextmanager
async def table(*, empty: bool) -> AsyncIterator[Sandbox]:
    with TemporaryDirectory(prefix="footpad-") as folder:
        async with Sandbox.open(Path(folder) / "demo.db") as sandbox:
            if not empty:
                for system in sandbox.bot.table.systems:
                    invitation = (await sandbox.gm("/campaign sample", system=system.key)).messages[0]
                for player in (sandbox.ada, sandbox.bo, sandbox.cy):
                    await player.press("Join", on=invitation)
            yield sandbox


async def in_browser(*, empty: bool, port: int | None, open_page: bool) -> None:
    stopping = asyncio.Event()
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    async with table(empty=empty) as sandbox, sandbox.in_browser(port) as page:
        print(f"The table is set: {page.url}")
        print("Type / for a command, and switch between the GM and the players at the top. Ctrl+C stops.", flush=True)
        if open_page:
            await asyncio.to_thread(webbrowser.open, page.url)
        waits = [asyncio.create_task(page.wait_closed()), asyncio.create_task(stopping.wait())]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)


async def in_terminal(source: str, *, empty: bool) -> None:
    """Play a script. At a keyboard a slip is reported and play goes on; otherwise it stops the script."""
    interactive = source == "-" and sys.stdin.isatty()
    lines = sys.stdin if source == "-" else _read(source)
    async with table(empty=empty) as sandbox:
        for number, typed in enumerate(lines, start=1):
            line = typed.strip().removeprefix("\ufeff")
            if not interactive:
                print(line)
            try:
                for answer in await script.play(sandbox, line):
                    print(answer, flush=True)
            except SandboxError as error:
                if not interactive:
                    raise HostError(f"Line {number}: {str(error).rstrip('.')}.") from error
                print(error, file=sys.stderr)


def _read(source: str) -> list[str]:
    try:
        return Path(source).read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise HostError(f"Cannot read the script {source}: it must be a readable UTF-8 text file.") from error
