"""What the command path is asked to do, whoever or whatever is asking."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.campaign.caller import Caller

CLOCK = "0"
"""In place of a user, for a turn that a deadline takes."""
CLOCKS_NAME = "The deadline"


class Picked(NamedTuple):
    """As much of a person or a channel as any command looks at."""

    id: int
    bot: bool = False


class Posting(Enum):
    """Whether the bot can post in a channel."""

    ALLOWED = auto()
    REFUSED = auto()
    NO_SUCH_CHANNEL = auto()


class Access:
    """Who can do what in the server's other channels. With no interaction to ask, nobody is known to do anything."""

    def posting_in(self, channel: int) -> Posting:
        return Posting.REFUSED

    async def ask_about(self, channel: int) -> Posting:
        """As `posting_in`, but it asks Discord about a channel that is in no cache, as an archived thread is."""
        return self.posting_in(channel)

    def bot_may_post(self, channel: int) -> bool | None:
        """Release 0.1.0's form of `posting_in`."""
        return {Posting.ALLOWED: True, Posting.REFUSED: False}.get(self.posting_in(channel))

    def knows_readers_of(self, channel: int) -> bool:
        """Discord hides the permissions of a channel that the bot cannot view."""
        return False

    def caller_may_read(self, channel: int) -> bool:
        return False

    def caller_may_post(self, channel: int) -> bool:
        return False

    def is_open(self, channel: int) -> bool:
        """Whether everyone in the server can read it."""
        return False

    def may_repeat(self, source: int, target: int) -> bool:
        """Whether everyone who can read the target can read the source."""
        return source == target

    @property
    def largest_file(self) -> int:
        return 0

    @property
    def may_attach(self) -> bool:
        return False


@dataclass(frozen=True)
class Request:
    id: int
    """A request acts only once, however often it arrives."""
    caller: Caller
    at: int
    """Seconds since 1970."""
    campaign: str | None = None
    """The campaign that it was made for. None is whichever is played in the caller's channel."""
    fields: Mapping[str, str] = field(default_factory=dict)
    """A form's answers, or during autocomplete the options typed so far."""
    chosen: Sequence[str] = ()
    """What was picked from a menu."""
    people: Mapping[str, str] = field(default_factory=dict)
    """The names of those whom its options mention, by id."""
    pressed: int | None = None
    """The message whose control it came from."""
    pressed_in_private: bool = False
    access: Access = field(default_factory=Access)
    abandoned: Callable[[], bool] = lambda: False
    """Whether the caller has been told that it failed, in which case it must not take effect."""
    picked: Mapping[str, object] = field(default_factory=dict)
    """By id: the people, channels and files that were picked on a form, as a command takes them."""
    from_home: bool = False
    """Whether it came from a private card that `/play` has led to."""
