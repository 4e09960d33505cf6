"""The themes of generated sites, one to a TOML file."""

from functools import cache
from importlib.resources import files

import msgspec

from bot.core.themes import Theme


@cache
def themes() -> tuple[Theme, ...]:
    found = sorted((file for file in files(__name__).iterdir() if file.name.endswith(".toml")), key=lambda f: f.name)
    return tuple(msgspec.toml.decode(file.read_bytes(), type=Theme) for file in found)
