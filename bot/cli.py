"""The `footpad` command."""

import argparse
import asyncio
import logging
import os
import sys
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import discord

from bot import first_run, logs, simulator
from bot.settings import HostError, Settings
from data import upkeep
from data.schema import StoreError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    logs.set_up()
    # Footpad has no use for voice, so discord.py need not warn that it is missing.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        options.run(options)
    except (HostError, StoreError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="footpad", description="The Discord dice bot for heists.")
    parser.add_argument("--version", action="version", version=f"Footpad {version('footpad')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    run = commands.add_parser("run", help="connect to Discord with DISCORD_TOKEN, and keep campaigns in FOOTPAD_DB")
    run.set_defaults(run=lambda _: first_run.run())
    demo = commands.add_parser("demo", help="try the bot on an offline Discord, with no token")
    demo.add_argument("--script", metavar="FILE", help="play lines such as 'ada: /roll dice:2d6' (- is standard input)")
    start = demo.add_mutually_exclusive_group()
    start.add_argument("--empty", action="store_true", help="start with no campaign, as the browser does anyway")
    start.add_argument(
        "--samples", action="store_true", help="start with every system's sample, as a script does anyway"
    )
    demo.add_argument("--db", type=Path, metavar="FILE", help="keep the game in this file, and go on with it next time")
    demo.add_argument("--port", type=int, help="the port for the browser page (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="print the page's address without opening it")
    demo.set_defaults(run=_demo)
    backup = commands.add_parser("backup", help="copy the database safely, even while the bot is running")
    backup.add_argument("path", metavar="PATH", type=Path, help="a new file, or a folder to put a dated one in")
    backup.set_defaults(run=_back_up)
    simulate = commands.add_parser("simulate", help="let the computer play a job many times, and count the endings")
    simulate.add_argument("game", metavar="GAME", help="heist or raid")
    simulate.add_argument("--games", type=_between(1, 10**6), default=200, metavar="N", help="how many (default: 200)")
    simulate.add_argument("--seed", type=int, default=1, metavar="N", help="the same seed plays the same games")
    simulate.add_argument(
        "--security", type=_between(0, 12), metavar="N", help="a heist's Security, in place of its own"
    )
    simulate.add_argument(
        "--export", type=Path, metavar="FILE", help="play a site from /campaign export, with its crew"
    )
    simulate.add_argument("--site", metavar="NAME", help="which site, if the file has several")
    simulate.add_argument("--json", action="store_true", help="print the result as JSON")
    simulate.set_defaults(run=_simulate)
    commands.add_parser("check", help="check the settings and the database, without connecting").set_defaults(
        run=_check
    )
    return parser


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(typed: str) -> int:
        if not low <= int(typed) <= high:
            raise argparse.ArgumentTypeError(f"it must be from {low} to {high:,}")
        return int(typed)

    return number


def _simulate(options: argparse.Namespace) -> None:
    job = simulator.find_job(options.game, options.export, options.site, options.security)
    print(simulator.run(job, options.games, options.seed, as_json=options.json))


def _back_up(options: argparse.Namespace) -> None:
    copy = options.path / f"footpad-{datetime.now(UTC):%Y%m%d-%H%M%S}.db" if options.path.is_dir() else options.path
    database = Settings.load().database
    for leftover in upkeep.clear_leftovers(copy):
        print(f"Removed {leftover}, which an interrupted backup left.")
    upkeep.back_up(database, copy)
    print(f"Copied to {copy}: {upkeep.check(copy)}.")


def _check(_: argparse.Namespace) -> None:
    settings = Settings.load()
    database, systems = settings.database, settings.systems
    nearest = next(path for path in (database, *database.resolve().parents) if path.exists())
    if not os.access(nearest, os.W_OK) or (nearest != database and not nearest.is_dir()):
        raise HostError(f"Cannot use the database {database}: {nearest} cannot be written to.")
    print(f"Database {database}: {upkeep.check(database) if database.exists() else 'not made yet'}.")
    limit = f"{settings.rate_limit} commands a minute" if settings.rate_limit else "none"
    print(f"Flood limit: {limit}. API: {settings.api_base or 'Discord'}.")
    if systems is not None:
        print(f"Systems: {', '.join(systems) or 'none'}.")
    print(f"Token: set, {len(settings.token)} characters long. Only footpad run can tell whether Discord accepts it.")


def _demo(options: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise HostError("The demo needs Footpad's demo extra: in its folder, run pip install '.[demo]'.")
    # Importing simcord builds a client with no intents, which discord.py warns about.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    from bot.sandbox import demo

    database = options.db.expanduser() if options.db else None
    if options.script is None:
        open_page = not options.no_browser
        asyncio.run(
            demo.in_browser(empty=not options.samples, port=options.port, open_page=open_page, database=database)
        )
    else:
        asyncio.run(demo.in_terminal(options.script, empty=options.empty, database=database))
