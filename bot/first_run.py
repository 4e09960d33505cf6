"""Asking the host for a token at the terminal, and saving it once Discord has accepted it."""

import asyncio
import getpass
import sys
from functools import partial

from bot import env_file
from bot.serve import serve
from bot.settings import NO_TOKEN, HostError, Settings, TokenError
from data import disk, schema

_NOT_A_TOKEN = "That is not a token that Discord accepts. Copy it again, or press Ctrl+C to stop."


def run() -> None:
    settings = Settings.load()
    try:
        asyncio.run(serve(settings))
        return
    except TokenError:
        if not (sys.stdin and sys.stdin.isatty()) or settings.token_is_set_elsewhere:
            raise
    if settings.has_token:
        _say(f"The token in {env_file.PATH} does not work.")
    _say("In https://discord.com/developers/applications, open your application, then Bot, and choose Reset Token.")
    while True:
        if not (token := _ask()):
            continue
        try:
            asyncio.run(serve(settings.with_token(token), on_accepted=partial(_save, token)))
            return
        except TokenError:
            _say(_NOT_A_TOKEN)


def _ask() -> str:
    try:
        return getpass.getpass("Paste the token (it will not be shown) and press Enter: ").strip()
    except EOFError as error:
        raise HostError(NO_TOKEN) from error
    except UnicodeError:
        _say(_NOT_A_TOKEN)
        return ""


def _save(token: str) -> None:
    path = env_file.PATH.absolute()
    try:
        env_file.save("DISCORD_TOKEN", token)
    except (OSError, env_file.UnreadableError) as error:
        reason = disk.trouble(error) or schema.reason(error)
        _say(f"Cannot save the token in {path}, so it will serve for this run only: {reason}.")
    else:
        _say(f"Saved the token in {path}.")


def _say(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)
