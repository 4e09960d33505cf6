"""Who sent a command, and from where."""

from msgspec import Struct


class Caller(Struct, frozen=True):
    user: str
    name: str
    server: int
    """Whose campaigns are in play: the server's, or the person's own where the bot is not in a server."""
    personal: bool
    channel: int
    parent: int | None = None
    """The channel of a thread."""
    category: int | None = None
    manages_server: bool = False
    in_private_thread: bool = False

    @property
    def room(self) -> int:
        """The channel whose readers can see what is said here."""
        return self.channel if self.parent is None or self.in_private_thread else self.parent

    @property
    def places(self) -> list[int]:
        """Everywhere that a campaign could be bound, nearest first."""
        return [place for place in (self.channel, self.parent, self.category) if place is not None]
