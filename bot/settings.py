"""The host's settings, from the environment or a `.env` file in the working folder."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import platformdirs
from dotenv import dotenv_values

USUAL_RATE_LIMIT = 120
"""Commands a minute for each person. Two a second is above even a raid played by its direction buttons."""


class HostError(Exception):
    """Something that only the host can put right. The message is one plain sentence."""


class Settings:
    def __init__(self, values: Mapping[str, str | None]) -> None:
        self._values = {key: value.strip() for key, value in values.items() if value and value.strip()}

    @classmethod
    def load(cls) -> Self:
        try:
            written = dotenv_values(".env", encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise HostError("Cannot read .env: it must be a readable UTF-8 text file.") from error
        return cls(written | {key: value for key, value in os.environ.items() if value})

    @property
    def token(self) -> str:
        token = self._values.get("DISCORD_TOKEN", "")
        if not token and (file := self._values.get("DISCORD_TOKEN_FILE")):
            try:
                token = Path(file).read_text(encoding="utf-8-sig").strip()
            except (OSError, UnicodeError) as error:
                raise HostError(f"Cannot read the token from DISCORD_TOKEN_FILE ({file}).") from error
        if not token:
            raise HostError("There is no bot token: set DISCORD_TOKEN in the environment or in a .env file.")
        if not token.isascii() or not token.isprintable():
            raise HostError("DISCORD_TOKEN holds characters that no token has, so copy it again.")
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
    def api_base(self) -> str | None:
        chosen = self._values.get("DISCORD_API_BASE", "").rstrip("/")
        if chosen and not chosen.startswith(("http://", "https://")):
            raise HostError("DISCORD_API_BASE must start with http:// or https://.")
        return chosen or None
