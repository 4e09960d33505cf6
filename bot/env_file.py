"""The `.env` file in the working folder: reading it as its writer meant it, and saving the token there."""

import os
import re
import tempfile
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream

PATH = Path(".env")
NOT_UTF_8 = "it is not UTF-8 text (PowerShell's echo and > write UTF-16), so save it again as UTF-8"

_OUR_SETTING = re.compile(r"\s*(?:export\s+)?((?:DISCORD|FOOTPAD)_\w+)\s*=\s*(.*)", re.DOTALL)


class UnreadableError(Exception):
    """The message is the reason, and how to mend it."""


def read() -> dict[str, str | None]:
    text = _text()
    for line in parse_stream(StringIO(text)):
        _check(line)
    return dotenv_values(stream=StringIO(text))


def save(name: str, value: str) -> None:
    """Set one value and keep the other lines. The file is replaced whole, by one that only its owner can read."""
    others = "".join(line.original.string for line in parse_stream(StringIO(_text())) if line.key != name)
    if others and not others.endswith("\n"):
        others += "\n"
    target = PATH.resolve()
    descriptor, draft = tempfile.mkstemp(prefix=".env.", dir=target.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(f"{others}{name}={value}\n")
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _text() -> str:
    try:
        # A folder of this name is somebody's virtual environment.
        return PATH.read_text(encoding="utf-8-sig") if PATH.exists() and not PATH.is_dir() else ""
    except UnicodeError as error:
        raise UnreadableError(f"{NOT_UTF_8} or delete it") from error
    except OSError as error:
        raise UnreadableError(error.strerror) from error


def _check(line: Binding) -> None:
    """Refuse a line that would be dropped or altered, since the bot might then start on an empty database."""
    if line.key and not line.key.isprintable():
        raise UnreadableError("a setting's name is garbled (PowerShell's >> adds UTF-16), so type that line again")
    setting = _OUR_SETTING.match(line.original.string)
    if setting is None:
        return
    name, typed = setting.groups()
    if line.error:
        raise UnreadableError(f"the quotes around {name} do not pair up, so write it without them")
    if line.value and typed.startswith(("'", '"')):
        with_doubled_backslashes = line.value.replace("\\", "\\\\")
        if not typed[1:].startswith((line.value, with_doubled_backslashes)):
            raise UnreadableError(f"quotes change the backslashes in {name}, so write it without the quotes")
