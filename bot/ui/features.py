"""What the shared parts of the bot ask of a cog: of any feature, and of a rules system."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from bot.campaign import roster
from bot.core.asks.checks import Checks
from bot.core.design import Designer
from bot.core.lineup import OpenJob
from bot.core.records import Record, Records
from bot.core.text import bold, quote
from bot.core.world import Character, Site
from bot.ui.cards import Button, Card, Picture, Route, Style
from bot.ui.jobs import Job
from bot.ui.telling import Teller

if TYPE_CHECKING:
    from bot.ui.sheets import SheetEditor
    from bot.ui.turn import Turn

JOIN = "play.join"
SCENE = "play.scene"
MOST_QUEUED = 100
"""Waits of one sort in a queue, since all are gone through after each change. The rest begin as these end."""


class Waiting(NamedTuple):
    """Something in a person's inbox, and where opening it leads."""

    text: str
    route: Route
    news: str = ""
    """For what needs only reading: a key that drops it from the inbox once it is in `Turn.seen`."""
    subject: str = ""
    """The subject of the `Wait` that this is, so that its deadline can be shown."""
    key: str = ""
    """That wait's key, if its subject has several for one person."""


class Wait(NamedTuple):
    """Something that cannot go on until a person acts. With a pace, it has a reminder and a deadline."""

    subject: str
    """The id of the record that is held up, or a name for a queue. What falls due in it together is told together."""
    key: str
    """The same for as long as the same thing is awaited. A new key is a new wait, with its time ahead of it."""
    user: str | None
    """None is whichever GM comes first."""
    text: str
    """Who is awaited and for what, such as "**Moth**'s move at **The Mint**". It is for that person and the GMs."""
    has_default: bool = False
    """Whether `Feature.lapse` decides it at the deadline. Otherwise the person is only reminded."""
    opens: Button | None = None
    """For a wait that the whole table knows of: the way to it. Its reminder then gives its text too."""
    blocked: bool = False
    """They cannot act until another wait has ended, so their deadline cannot pass."""
    silent: bool = False
    """Nobody is pinged about it, by a reminder or a nudge. It is for a wait whose very existence is a secret."""
    shares_time: bool = False
    """Begun late, it has only the time that its subject's other waits have left."""
    news: str = ""
    """For the GMs: once one of them has opened this news, there is no reminder."""


class UnderWay(NamedTuple):
    """A job that is open, for `/play`."""

    site: str
    """Its name."""
    route: Route
    """To the caller's part in it, or else to joining it."""
    has_joined: bool
    board: Route | None = None


class Feature:
    """A cog's part in the history, pages, inbox, boards and deadlines. It overrides only what it has."""

    key: ClassVar[str]
    """Its command, without the slash."""
    title: ClassVar[str]
    kinds: ClassVar[Sequence[type[Record]]] = ()
    tellers: Sequence[Teller[Any, Any]] = ()
    """One for each kind of fact that it journals."""
    game: ClassVar[type[Record] | None] = None
    """The kind of record that has a board: a public card that is redrawn whenever that record changes."""

    def character_page(self, turn: "Turn", character: Character) -> list[str]:
        """Its lines in `/character show`, for the caller's eyes."""
        return []

    def site_page(self, turn: "Turn", site: Site) -> list[str]:
        """Its lines in `/site show`, for the caller's eyes."""
        return []

    def campaign_page(self, turn: "Turn") -> list[str]:
        """Its lines in `/campaign show`, for the caller's eyes."""
        return []

    def jobs(self, turn: "Turn") -> list[Job]:
        """Those that the caller knows of, at every site, for sites' pages and for recaps."""
        return []

    def board(self, records: Records, game: str) -> Card:
        """A game's board, from what every player knows. This runs off the event loop."""
        raise NotImplementedError

    def boards_showing(self, records: Records, keys: Collection[str]) -> list[str]:
        """The games in play whose boards show any of these characters or sites."""
        return []

    def inbox(self, turn: "Turn") -> list[Waiting]:
        return []

    def waits(self, records: Records) -> list[Wait]:
        """All that it is waiting for, hidden things included. It is asked after every change to its kinds."""
        return []

    async def lapse(self, turn: "Turn", waits: Sequence[Wait]) -> None:
        """Take the default for these waits, which have one subject, and say so. The turn's caller is the clock."""
        raise NotImplementedError

    def is_deserted(self, records: Records, waits: Sequence[Wait]) -> bool:
        """After several deadlines with nobody acting: whether to pause, and not let these waits lapse too."""
        return True

    def dawn(self, turn: "Turn") -> list[str]:
        """A new day has begun: make its changes, and give the table's lines about them."""
        return []

    async def pace_changed(self, turn: "Turn") -> None:
        """A GM has just set the campaign's pace."""


class System(Feature, ABC):
    """All that the rest of the bot asks of a rules system."""

    blurb: ClassVar[str]
    guide: ClassVar[str]
    """Its page of `/help`, credit included."""
    guard_command: ClassVar[str] = ""
    """The command that gives the campaign's guards their numbers, if they have any of their own in it."""
    designer: ClassVar[Designer | None] = None
    """What `/site generate` and `/site test` use."""
    checks: ClassVar[Checks | None] = None
    """What `/ask` can ask for."""
    editor: ClassVar["SheetEditor[Any] | None"] = None
    """With the designer's ready-made sheets, this lets Join offer characters."""

    @abstractmethod
    def sample(self, turn: "Turn", crew: Sequence[Character]) -> Card:
        """Set up an example, give the ready-made crew their sheets, and tell everyone what to try."""

    def numbers(self, records: Records, character: Character) -> Mapping[str, int]:
        """What dice can use by name from the character's sheet, if they have one. Only sheets are sure to be loaded."""
        return {}

    async def open_job(self, turn: "Turn", site: Site) -> None:
        """Put a site that has just been revealed before the table, with what to try there."""
        turn.records.save(OpenJob(site.id, id=self.key))
        turn.post(self.invitation(turn, site))

    def open_site(self, records: Records) -> Site | None:
        """Where the job that was last opened is, if the table knows of it."""
        job = records.get(OpenJob, self.key)
        site = records.get(Site, job.site) if job else None
        return site if site and not site.hidden else None

    def invitation(self, turn: "Turn", site: Site) -> Card:
        """The scene as a public card."""
        scene = self.scene(turn, site)
        join = Button("Join", Route.to(JOIN, self.key, site.id), Style.MAIN)
        return replace(scene, controls=[join, *self.buttons_for_all(scene, site)])

    def scene(self, turn: "Turn", site: Site) -> Card:
        """What everyone knows of a job, with a button for each thing to try. The blue one is the first."""
        return Card(f"### {self.title}: {bold(site.name)}\n{quote(site.description)}")

    def buttons_for_all(self, scene: Card, site: Site) -> list[Button]:
        """A scene's buttons for a public card, where the blue one is Join."""
        buttons = [one._replace(style=Style.PLAIN) for one in scene.controls if isinstance(one, Button)]
        return [*buttons, Button("More…", Route.to(SCENE, self.key, site.id))]

    def under_way(self, turn: "Turn") -> list[UnderWay]:
        site = self.open_site(turn.records)
        if site is None:
            return []
        has_joined = turn.is_gm or self.has_sheet(turn.records, roster.active(turn.records, turn.caller.user))
        return [UnderWay(site.name, Route.to(SCENE if has_joined else JOIN, self.key, site.id), has_joined)]

    def has_sheet(self, records: Records, character: Character | None) -> bool:
        if character is None or self.editor is None:
            return character is not None
        return records.get(type(self.editor.blank), character.id) is not None

    def picture_of(
        self, records: Records, site: Site, crew: Sequence[Character], grief: Mapping[int, float] | None = None
    ) -> Picture | None:
        """A site as a job there would begin, for the GM. It may change the records, and runs off the event loop."""
        return None

    def games_in_play(self, records: Records) -> Sequence[Record]:
        return []

    def welcome(self, turn: "Turn", character: Character) -> None:
        """A player has just taken this ready-made character."""
