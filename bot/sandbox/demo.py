"""`footpad demo`: a table with every system's sample on it, in the browser or in the terminal."""

import asyncio
import errno
import os
import signal
import sys
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import simcord

from bot import env_file
from bot.sandbox import script
from bot.sandbox.seat import SandboxError
from bot.sandbox.table import Sandbox
from bot.settings import HostError
from data import disk

_ROOM_MB = 5
"""Enough for the samples and a full write-ahead log."""


@contextmanager
def _folder() -> Iterator[Path]:
    """A temporary folder whose room has been tried, so that a full disk does not stop the samples half way."""
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(TemporaryDirectory(prefix="footpad-"))
            with TemporaryFile(dir=folder) as trial:
                trial.write(os.urandom(_ROOM_MB * 1_000_000))
        except OSError as error:
            reason = disk.trouble(error) or "the disk is full or read-only"
            raise HostError(f"The demo needs {_ROOM_MB} MB in the temporary folder (TMPDIR), but {reason}.") from error
        yield Path(folder)


@asynccontextmanager
async def table(*, empty: bool) -> AsyncIterator[Sandbox]:
    with _folder() as folder:
        async with Sandbox.open(folder / "demo.db") as sandbox:
            if not empty:
                for system in sandbox.bot.table.systems:
                    invitation = (await sandbox.gm("/campaign sample", system=system.key)).messages[0]
                for player in (sandbox.ada, sandbox.bo, sandbox.cy):
                    await player.press("Join", on=invitation)
            yield sandbox


async def in_browser(*, empty: bool, port: int | None, open_page: bool) -> None:
    if port is not None and not 0 <= port <= 65535:
        raise HostError(f"There is no port {port}: choose one from 1024 to 65535, or leave --port out.")
    stopping = asyncio.Event()
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    async with table(empty=empty) as sandbox, AsyncExitStack() as stack:
        try:
            page = await stack.enter_async_context(sandbox.in_browser(port))
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            state = "is in use" if error.__cause__.errno == errno.EADDRINUSE else "cannot be opened"
            raise HostError(f"Port {port or 0} {state}: choose another with --port, or leave that out.") from error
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
        reason = error.strerror if isinstance(error, OSError) else env_file.NOT_UTF_8
        raise HostError(f"Cannot read the script {source}: {reason}.") from error
