"""The host's settings, from the environment or a `.env` file in the working folder."""

import os
import pkgutil
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import platformdirs

from bot import env_file, rules

USUAL_RATE_LIMIT = 120
"""Commands a minute for each person. Two a second is above even a raid played by its direction buttons."""
NO_TOKEN = "There is no bot token: start footpad run in a terminal, which asks for it, or set DISCORD_TOKEN."


class HostError(Exception):
    """Something that only the host can put right. The message is one plain sentence."""


class TokenError(HostError):
    """The token is missing, malformed or refused."""


class Settings:
    def __init__(self, values: Mapping[str, str | None]) -> None:
        self._values = {key: value.strip() for key, value in values.items() if value and value.strip()}

    @classmethod
    def load(cls) -> Self:
        try:
            written = env_file.read()
        except env_file.UnreadableError as error:
            raise HostError(f"Cannot read {env_file.PATH}: {error}.") from error
        return cls(written | {key: value for key, value in os.environ.items() if value})

    def with_token(self, token: str) -> Self:
        return type(self)(self._values | {"DISCORD_TOKEN": token})

    @property
    def has_token(self) -> bool:
        return "DISCORD_TOKEN" in self._values

    @property
    def token_is_set_elsewhere(self) -> bool:
        """Whether the token comes from the environment or a file of its own, so that `.env` is not where to mend it."""
        return bool(os.environ.get("DISCORD_TOKEN")) or (not self.has_token and "DISCORD_TOKEN_FILE" in self._values)

    @property
    def token(self) -> str:
        token = self._values.get("DISCORD_TOKEN", "")
        if not token and (file := self._values.get("DISCORD_TOKEN_FILE")):
            try:
                token = Path(file).read_text(encoding="utf-8-sig").strip()
            except (OSError, UnicodeError) as error:
                reason = error.strerror if isinstance(error, OSError) else env_file.NOT_UTF_8
                raise HostError(f"Cannot read the token from DISCORD_TOKEN_FILE ({file}): {reason}.") from error
            if not token:
                raise HostError(f"There is no bot token in DISCORD_TOKEN_FILE ({file}).")
        if not token:
            raise TokenError(NO_TOKEN)
        if not token.isascii() or not token.isprintable():
            raise TokenError("DISCORD_TOKEN holds characters that no token has, so copy it again.")
        return token

    @property
    def database(self) -> Path:
        chosen = self._values.get("FOOTPAD_DB")
        return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("footpad") / "footpad.db"

    @property
    def rate_limit(self) -> int:
        chosen = self._values.get("FOOTPAD_RATE_LIMIT", str(USUAL_RATE_LIMIT))
        if not chosen.isdecimal() or len(chosen) > 9:
            raise HostError("FOOTPAD_RATE_LIMIT must be a whole number of commands a minute, or 0 for no limit.")
        return int(chosen)

    @property
    def systems(self) -> list[str] | None:
        """Those whose commands are registered. None is all of them."""
        chosen = self._values.get("FOOTPAD_SYSTEMS", "").lower().replace(",", " ").split()
        known = [found.name for found in pkgutil.iter_modules(rules.__path__)]
        if chosen == ["none"]:
            return []
        if "none" in chosen:
            raise HostError("FOOTPAD_SYSTEMS takes either some systems or none, but not both.")
        if unknown := [key for key in chosen if key not in known]:
            raise HostError(f"FOOTPAD_SYSTEMS names “{unknown[0]}”, but it takes any of {', '.join(known)}, or none.")
        return chosen or None

    @property
    def api_base(self) -> str | None:
        chosen = self._values.get("DISCORD_API_BASE", "").rstrip("/")
        if chosen and not chosen.startswith(("http://", "https://")):
            raise HostError("DISCORD_API_BASE must start with http:// or https://.")
        return chosen or None
