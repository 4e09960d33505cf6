"""`footpad run`: the bot as a process, from logging in to a clean stop."""

import asyncio
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from filelock import FileLock, Timeout

from bot import logs
from bot.app import Footpad, create_bot
from bot.settings import HostError, Settings

log = logging.getLogger(__name__)

_THREAD_TURN = 0.0001
"""Seconds that a busy thread may keep the interpreter. A command waits this long for it at every query and socket
call while a board is being drawn, so the default of 5 ms adds up to seconds."""
_AUTHENTICATION_FAILED = 4004
_REFUSED = "Discord refused the token, so copy a new one from the developer portal into DISCORD_TOKEN."


async def serve(settings: Settings) -> None:
    token, api_base, rate_limit = settings.token, settings.api_base, settings.rate_limit
    logs.set_up(token)
    sys.setswitchinterval(_THREAD_TURN)
    with _sole_owner(settings.database):
        bot = create_bot(settings.database, rate_limit=rate_limit)
        stopping = asyncio.Event()
        for signal_number in (signal.SIGTERM, signal.SIGINT):
            # Windows has no such handlers. There, Ctrl+C cancels this task instead.
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(signal_number, stopping.set)
        running = asyncio.create_task(_connect(bot, token, api_base))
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


async def _connect(bot: Footpad, token: str, api_base: str | None) -> None:
    await bot.table.store.open()
    if api_base:
        Route.BASE = api_base
    try:
        await bot.login(token)
        if api_base:
            # discord.py goes back to this address whenever it identifies again, whatever Route.BASE is.
            _, gateway, _ = await bot.http.get_bot_gateway()
            DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
        print(f"Add Footpad to a server: {bot.invite_link}", flush=True)
        logging.getLogger().setLevel(logging.INFO)
        await bot.connect()
    except discord.LoginFailure as error:
        raise HostError(_REFUSED) from error
    except discord.ConnectionClosed as error:
        refused = error.code == _AUTHENTICATION_FAILED
        raise HostError(_REFUSED if refused else f"Discord closed the connection with code {error.code}.") from error
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise HostError(f"Cannot connect to Discord: {' '.join(str(error).split()).rstrip('.')}.") from error


@contextmanager
def _sole_owner(database: Path) -> Iterator[None]:
    lock = FileLock(f"{database.resolve()}.lock", timeout=0)
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise HostError(f"Another Footpad is already running on the database {database}.") from error
    except OSError as error:
        raise HostError(f"Cannot open the database {database}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()
