"""The `footpad` command."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec

import discord

from bot.serve import serve
from bot.settings import HostError, Settings
from data.schema import StoreError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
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
    run.set_defaults(run=lambda _: asyncio.run(serve(Settings.load())))
    demo = commands.add_parser("demo", help="try the bot on an offline Discord, with no token")
    demo.add_argument("--script", metavar="FILE", help="play lines such as 'ada: /roll dice:2d6' (- is standard input)")
    demo.add_argument("--empty", action="store_true", help="start with no campaign and no samples")
    demo.add_argument("--port", type=int, help="the port for the browser page (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="print the page's address without opening it")
    demo.set_defaults(run=_demo)
    return parser


def _demo(options: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise HostError("The demo needs Footpad's demo extra: in its folder, run pip install '.[demo]'.")
    # Importing simcord builds a client with no intents, which discord.py warns about.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    from bot.sandbox import demo

    if options.script is None:
        asyncio.run(demo.in_browser(empty=options.empty, port=options.port, open_page=not options.no_browser))
    else:
        asyncio.run(demo.in_terminal(options.script, empty=options.empty))
