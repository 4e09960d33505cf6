"""Messages and forms as plain data. Handlers make these; only `render` knows Discord's shapes."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Self

MAX_ITEMS = 25
"""In a menu, or a list of suggestions."""
MAX_CHOICE = 100
"""Characters in one of them."""
_ROWS, _BUTTONS_IN_A_ROW = 5, 5


class Tone(StrEnum):
    """The colour of a card's edge. The words always say the same."""

    PLAIN = "plain"
    GOOD = "good"
    MIXED = "mixed"
    BAD = "bad"
    SECRET = "secret"
    REFUSAL = "refusal"


class Style(Enum):
    PLAIN = "secondary"
    MAIN = "primary"
    DANGER = "danger"


class Route(NamedTuple):
    """Where a button, menu or form leads. Any client can read this, so it never holds a secret."""

    action: str
    arguments: tuple[str, ...] = ()
    campaign: str | None = None
    """None stands for the campaign of the turn that sends it; empty, for whichever the presser is in."""

    @classmethod
    def to(cls, action: str, *arguments: object) -> Self:
        """The arguments can be text, numbers, flags and enums."""
        return cls(action, tuple(map(_spell, arguments)))

    def anywhere(self) -> Self:
        """Not tied to a campaign. Where Footpad is only a user's app, whoever presses it uses their own."""
        return self._replace(campaign="")

    def custom_id(self, campaign: str) -> str:
        return ":".join([self.action, campaign if self.campaign is None else self.campaign, *self.arguments])

    @classmethod
    def parse(cls, custom_id: str) -> Self:
        action, _, rest = custom_id.partition(":")
        campaign, *arguments = rest.split(":")
        return cls(action, tuple(arguments), campaign)


def _spell(argument: object) -> str:
    if isinstance(argument, Enum):
        return str(argument.value)
    if isinstance(argument, bool):
        return str(int(argument))
    return str(argument)


class Button(NamedTuple):
    label: str
    route: Route
    style: Style = Style.PLAIN
    row: int | None = None
    enabled: bool = True


class Item(NamedTuple):
    """Something to choose. Discord shows it as plain text, so it needs no escaping."""

    label: str
    value: str
    detail: str = ""
    chosen: bool = False


class Menu(NamedTuple):
    prompt: str
    route: Route
    items: Sequence[Item]
    many: bool = False
    exactly: int = 1
    """How many must be picked, unless `many` allows any number."""


def room_for_buttons(controls: Sequence[Button | Menu]) -> int:
    """How many more a message could hold. Each menu takes a whole row."""
    buttons = sum(isinstance(control, Button) for control in controls)
    return (_ROWS - (len(controls) - buttons)) * _BUTTONS_IN_A_ROW - buttons


def last_row_with_room(controls: Sequence[Button | Menu]) -> int | None:
    """Of the rows that the buttons name. On a phone, only the last can wrap without moving the others."""
    filled = Counter(control.row for control in controls if isinstance(control, Button) and control.row is not None)
    return max((row for row, count in filled.items() if count < _BUTTONS_IN_A_ROW), default=None)


class File(NamedTuple):
    name: str
    content: bytes


class Picture(NamedTuple):
    """A PNG. It only ever repeats the card's text, so it can be left out where files are not allowed."""

    png: bytes
    alt: str
    name: str = "picture.png"
    """Its ending tells Discord the format, for one that is no PNG."""


@dataclass(frozen=True)
class Card:
    text: str
    """Markdown, with users' text already escaped."""
    controls: Sequence[Button | Menu] = ()
    tone: Tone = Tone.PLAIN
    pings: Sequence[str] = ()
    """The only people whom the message can notify."""
    download: File | None = None
    picture: Picture | None = None
    drawing: Callable[[], Picture | None] | None = None
    """For a reply's picture that is to be drawn off the event loop, once the turn has committed."""
    awaits: str = ""
    """The subject of some waits, whose deadline is to be shown under the text."""


class Picker(Enum):
    """What Discord itself offers to choose from."""

    PERSON = auto()
    CHANNEL = auto()
    FILE = auto()


class Field(NamedTuple):
    """One question on a form: text, or a choice if it has items or a picker."""

    key: str
    label: str
    value: str = ""
    limit: int = 100
    required: bool = True
    items: Sequence[Item] = ()
    picker: Picker | None = None
    """Its answer is an id."""
    hint: str = ""


class Form(NamedTuple):
    title: str
    route: Route
    fields: Sequence[Field]


class Post(NamedTuple):
    card: Card
    channel: int | None = None
    """None is the channel of the command."""
    anonymous: bool = False
    """Never sent as an answer or a follow-up, which would show who ran the command."""


class Page(NamedTuple):
    """A board that tells a story is to be left behind with it, and the next is to begin with this turn."""

    entry: int
    channel: int
    pings: Sequence[str] = ()
    is_last: bool = False
    """The new board is an ordinary one."""


@dataclass
class Outbox:
    """All that one turn has to say. None of it is sent until the turn has committed."""

    campaign: str = ""
    form: Form | None = None
    refreshed: Card | None = None
    replies: list[Card] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    postscripts: list[Card] = field(default_factory=list)
    """For the caller alone, after the posts, which then look the same whether or not there are any."""
    board: str | None = None
    """The game whose board is to be posted here, after the rest."""
    page: Page | None = None
    on_boards: list[Post] = field(default_factory=list)
    """What the table is told by a board, with no message of its own."""
    stale_boards: list[str] = field(default_factory=list)
    panel_of: str | None = None
    """The game whose panel `refreshed` is."""
    is_home: bool = False
    """`refreshed` is the first screen of `/play`."""
    open_panels: dict[tuple[str, str], Card] = field(default_factory=dict)
    """By game and person: what their panel should now show, if they have one open."""
    log: int | None = None
    """The channel that gets a copy of the public results."""
    sets_deadlines: bool = False
    """The clock may have to ring sooner."""
    failed: bool = False
    """The turn changed nothing, and this only says why."""
