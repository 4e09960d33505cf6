"""`footpad demo`: an offline table, in the browser or in the terminal."""

import asyncio
import errno
import os
import signal
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import simcord

from bot import env_file
from bot.sandbox import keeping, script, welcome
from bot.sandbox.seat import SandboxError
from bot.sandbox.table import Sandbox
from bot.settings import HostError
from data import demo as stored
from data import disk

_ROOM_MB = 5
"""Enough for the samples and a full write-ahead log."""


def _try_room(folder: Path | None) -> None:
    """So that a full disk does not stop the samples half way. None is the temporary folder."""
    try:
        with TemporaryFile(dir=folder) as trial:
            trial.write(os.urandom(_ROOM_MB * 1_000_000))
    except OSError as error:
        where = f"the folder {folder}" if folder else "the temporary folder (TMPDIR)"
        reason = disk.trouble(error) or "the disk is full or read-only"
        raise HostError(f"The demo needs {_ROOM_MB} MB in {where}, but {reason}.") from error


@asynccontextmanager
async def table(*, empty: bool, database: Path | None = None) -> AsyncIterator[Sandbox]:
    """Unless it is to be `empty`, a table at which nothing has been played yet gets the samples."""
    async with AsyncExitStack() as stack:
        if database is None:
            _try_room(None)
            folder = stack.enter_context(TemporaryDirectory(prefix="footpad-"))
            sandbox = await stack.enter_async_context(Sandbox.open(Path(folder) / "demo.db"))
        else:
            sandbox = await stack.enter_async_context(keeping.table(database))
            _try_room(database.parent)
        if not empty:
            await _lay_samples(sandbox)
        yield sandbox


async def _lay_samples(sandbox: Sandbox) -> None:
    if await stored.has_been_played(sandbox.bot.table.store.reader):
        print(f"No samples were added, because {sandbox.database} holds a game already.", file=sys.stderr)
        return
    for system in sandbox.bot.table.systems:
        invitation = (await sandbox.gm("/campaign sample", system=system.key)).messages[0]
    for player in (sandbox.ada, sandbox.bo, sandbox.cy):
        await player.press("Join", on=invitation)


async def in_browser(*, empty: bool, port: int | None, open_page: bool, database: Path | None = None) -> None:
    if port is not None and not 0 <= port <= 65535:
        raise HostError(f"There is no port {port}: choose one from 1024 to 65535, or leave --port out.")
    stopping = asyncio.Event()
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    async with table(empty=empty, database=database) as sandbox, AsyncExitStack() as stack:
        await welcome.post(sandbox, kept=database is not None)
        try:
            page = await stack.enter_async_context(sandbox.in_browser(port))
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            state = "is in use" if error.__cause__.errno == errno.EADDRINUSE else "cannot be opened"
            raise HostError(f"Port {port or 0} {state}: choose another with --port, or leave that out.") from error
        print(f"The table is set: {page.url}")
        print('Press a button on the welcome card, or type /play. "Viewing as" changes who you are.')
        print(f"Ctrl+C stops, and {f'the game is kept in {database}' if database else 'nothing is kept'}.", flush=True)
        if open_page:
            await asyncio.to_thread(webbrowser.open, page.url)
        waits = [asyncio.create_task(page.wait_closed()), asyncio.create_task(stopping.wait())]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)


async def in_terminal(source: str, *, empty: bool, database: Path | None = None) -> None:
    """Play a script. At a keyboard a slip is reported and play goes on; otherwise it stops the script."""
    interactive = source == "-" and sys.stdin.isatty()
    lines = sys.stdin if source == "-" else _read(source)
    async with table(empty=empty, database=database) as sandbox:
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
            if database is not None:
                await keeping.note_time(sandbox)


def _read(source: str) -> list[str]:
    try:
        return Path(source).read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else env_file.NOT_UTF_8
        raise HostError(f"Cannot read the script {source}: {reason}.") from error
