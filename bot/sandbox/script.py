"""Playing a sandbox from lines of text, and writing down what everyone sees.

ada: /roll dice:2d6+3 visibility:gm     a command
gm: [Reveal]                            a button
gm: [Clear an observer] Dozy Fenn       a menu, and what to pick from it (several: a | b)
gm: form notes:The key is a fake        the form that is open
dice: 3 4                               the next faces
restart                                 a new bot on the same database
hours: 24                               time passes
"""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType as Kind

from bot.core.text import counted
from bot.sandbox.messages import Message, Reply
from bot.sandbox.seat import SandboxError, Seat
from bot.sandbox.table import Sandbox

_LINE = re.compile(r"(\w+):\s*(.*)")
_CONTROL = re.compile(r"\[(.+?)\]\s*(.*)")
_COMMAND = re.compile(r"/([a-z]+(?: +[a-z]+(?![\w:]))*)\s*(.*)")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_INDENT = "    "


async def play(sandbox: Sandbox, line: str) -> list[str]:
    """Play one line, and give the lines of the bot's answer."""
    line = line.strip()
    if not line or line.startswith("#"):
        return []
    if line == "restart":
        await sandbox.restart()
        return []
    if (match := _LINE.fullmatch(line)) is None:
        raise SandboxError("a line looks like ada: /roll dice:2d6")
    who, rest = match[1].lower(), match[2]
    if who == "dice" and all(face.isdecimal() for face in rest.split()):
        sandbox.next_dice(*map(int, rest.split()))
        return []
    if who == "hours" and rest.isdecimal() and len(rest) < 5:
        return list(_transcribe(sandbox, await sandbox.pass_time(hours=int(rest)), who))
    if who not in sandbox.seats:
        raise SandboxError(f"the people here are {', '.join(sandbox.seats)}")
    return list(_transcribe(sandbox, await _act(sandbox, sandbox.seats[who], rest), who))


async def _act(sandbox: Sandbox, seat: Seat, text: str) -> Reply:
    if control := _CONTROL.fullmatch(text):
        if control[2]:
            return await seat.choose(control[1], *(label.strip() for label in control[2].split("|")))
        return await seat.press(control[1])
    if command := _COMMAND.fullmatch(text):
        declared = sandbox.options_of(command[1])
        options = {key: _typed(sandbox, declared[key], value) for key, value in _pairs(command[2], declared).items()}
        return await seat(command[1], **options)
    if text.split()[:1] == ["form"]:
        answers = _pairs(text.removeprefix("form"), seat.open_form.questions)
        return await seat.submit(**{key: value.replace("\\n", "\n") for key, value in answers.items()})
    raise SandboxError("expected a /command, a [Button], a [Menu] choice or form key:answer")


def _pairs(text: str, keys: Collection[str]) -> dict[str, str]:
    """Split `key:some words other:more`. A value runs up to the next known key, as it does in Discord."""
    before, *rest = re.split(rf"(?:^|\s)({'|'.join(map(re.escape, keys)) or '(?!)'}):", text)
    if before.strip():
        raise SandboxError(f"cannot place “{before.strip()}”; the options are: {', '.join(keys) or 'none'}")
    return {key: value.strip() for key, value in zip(rest[::2], rest[1::2], strict=True)}


def _typed(sandbox: Sandbox, option: dict[str, Any], value: str) -> object:
    kind = Kind(option["type"])
    try:
        if kind is Kind.boolean:
            return _FLAGS[value.lower()]
        if kind is Kind.user:
            return sandbox.seats[value.removeprefix("@").lower()]
        if kind is Kind.channel:
            return {sandbox.channel.name: sandbox.channel}[value.removeprefix("#")]
        if kind is Kind.attachment:
            sent = (message.files[value] for message in reversed(sandbox.log) if value in message.files)
            return Path(value).name, next(sent, None) or Path(value).read_bytes()
        if kind is Kind.integer and not (option.get("choices") and value[:1].isalpha()):
            return int(value)
    except (KeyError, ValueError, OSError):
        raise SandboxError(f"{option['name']} takes a value of type {kind.name}, not “{value}”") from None
    return value


def _transcribe(sandbox: Sandbox, reply: Reply, who: str) -> Iterator[str]:
    if reply.form:
        yield f"  to {who} only, a form: {reply.form['title']} ({', '.join(reply.questions)})"
    for message in reply.messages:
        if message.edited and message.only_for is None:
            yield "  (the board is redrawn)"
            continue
        audience = f"{message.only_for} only" if message.only_for else "everyone"
        pings = f", pinging {', '.join(message.pings)}" if message.pings else ""
        edited = " (edited)" if message.edited else ""
        yield f"  to {audience}{pings}{edited}:"
        yield from (f"{_INDENT}{line}".rstrip() for line in _body(sandbox, message))


def _body(sandbox: Sandbox, message: Message) -> Iterator[str]:
    text = re.sub(r"<t:(\d+):\w>", lambda time: _relative(int(time[1]) - sandbox.now), message.text)
    for seat in sandbox.seats.values():
        text = text.replace(f"<@{seat.id}>", f"@{seat.name}")
    yield from text.replace(f"<#{sandbox.channel.id}>", f"#{sandbox.channel.name}").splitlines()
    yield from (f"(file: {name})" for name in message.files)
    for prompt, menu in message.menus.items():
        yield f"[{prompt}] {' | '.join(option['label'] for option in menu['options'])}"
    if message.buttons:
        yield " ".join(f"[{label}]" for label in message.buttons)


def _relative(seconds: int) -> str:
    hours = round(seconds / 3_600)
    if hours == 0:
        return "just now"
    return f"in {counted(hours, 'hour')}" if hours > 0 else f"{counted(-hours, 'hour')} ago"
