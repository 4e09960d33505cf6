"""`footpad run`: the bot as a process, from logging in to a clean stop."""

import asyncio
import gc
import logging
import signal
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot import logs, memory, portal
from bot.app import Footpad, create_bot
from bot.ownership import sole_owner
from bot.settings import HostError, Settings, TokenError
from data import disk, schema, store, upkeep

log = logging.getLogger(__name__)

_THREAD_TURN = 0.0001
"""Seconds that a busy thread may keep the interpreter. A command waits this long for it at every query and socket
call while a board is being drawn, so the default of 5 ms adds up to seconds."""
_YOUNG_OBJECTS = 10_000
"""New objects between collections. At the default of 700, those of every waiting command are gone through again and
again."""
_AUTHENTICATION_FAILED = 4004
_REFUSED = "Discord refused the token, so copy a new one from the developer portal into DISCORD_TOKEN."


async def serve(settings: Settings, on_accepted: Callable[[], None] | None = None) -> None:
    """Run until told to stop. `on_accepted` is called once Discord has accepted the token."""
    token, api_base, rate_limit = settings.token, settings.api_base, settings.rate_limit
    systems = settings.systems
    logs.set_up(token)
    sys.setswitchinterval(_THREAD_TURN)
    memory.return_freed_memory()
    gc.set_threshold(_YOUNG_OBJECTS)
    with _explaining_faults(settings.database), sole_owner(settings.database):
        bot = create_bot(settings.database, rate_limit=rate_limit, systems=systems)
        stopping = asyncio.Event()
        for signal_number in (signal.SIGTERM, signal.SIGINT):
            # Windows has no such handlers. There, Ctrl+C cancels this task instead.
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(signal_number, stopping.set)
        running = asyncio.create_task(_connect(bot, token, api_base, on_accepted))
        running.add_done_callback(lambda _: stopping.set())
        try:
            await stopping.wait()
        finally:
            if bot.application is None:
                running.cancel()
            await bot.close()
            running.cancel()
        with suppress(asyncio.CancelledError):
            await running
        log.info("Stopped")


async def _connect(bot: Footpad, token: str, api_base: str | None, on_accepted: Callable[[], None] | None) -> None:
    await bot.table.store.open()
    if api_base:
        Route.BASE = api_base
    try:
        await _log_in(bot, token, on_accepted)
        if api_base:
            # discord.py goes back to this address whenever it identifies again, whatever Route.BASE is.
            _, gateway, _ = await bot.http.get_bot_gateway()
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
        print(f"Add Footpad to a server: {bot.invite_link}", flush=True)
        logging.getLogger().setLevel(logging.INFO)
        # What is loaded by now stays for good, so full collections need not go through it again.
        gc.collect()
        gc.freeze()
        await bot.connect()
    except discord.LoginFailure as error:
        raise TokenError(_REFUSED) from error
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise TokenError(_REFUSED) from error
        raise HostError(f"Discord closed the connection with code {error.code}.") from error
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise HostError(f"Cannot connect to Discord: {' '.join(str(error).split()).rstrip('.')}.") from error


async def _log_in(bot: Footpad, token: str, on_accepted: Callable[[], None] | None) -> None:
    try:
        await bot.login(token)
    finally:
        # Logging in ends with syncing the commands. If that fails the token is still good, and the portal may be why.
        if bot.application is not None:
            if on_accepted:
                on_accepted()
            for fault in portal.faults(bot.application, bot.invite_link):
                log.warning("In the developer portal: %s", fault)


@contextmanager
def _explaining_faults(database: Path) -> Iterator[None]:
    """A fault of the disk can come at any step of starting, and reads the same at each."""
    try:
        yield
    except (HostError, schema.StoreError, sqlite3.Error) as error:
        if isinstance(error.__cause__, upkeep.NoRoomError):
            raise HostError(
                f"Cannot upgrade the database {database}, which is copied first: {error.__cause__.reason}."
            ) from error
        if reason := disk.trouble(error) or store.fault(error):
            raise HostError(f"Cannot open the database {database}: {reason}.") from error
        raise
