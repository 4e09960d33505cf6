"""What a cog gives the driver: a game's words, its picture and the layout of its panel, all made from views."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeAlias

from bot.core.games import GM, Move, O, Offer, V
from bot.ui.cards import MAX_ITEMS, Button, Item, Menu, Picture, Route, Style
from bot.ui.games.presses import Press

Controls: TypeAlias = list[Button | Menu]

REFRESH, SMALL_REFRESH = "Refresh", "↻"

_MOST_BUTTONS = 15


@dataclass(frozen=True)
class Routes:
    """Makes the controls of one game, as it stands at one moment."""

    system: str
    game: str
    stamp: str
    """With the move, this tells one control from every other, so that a doubled press can be known."""

    def to(self, action: str, *arguments: object) -> Route:
        return Route.to(f"{self.system}.{action}", self.game, *arguments)

    def button(self, label: str, offer: Offer, style: Style = Style.PLAIN, row: int | None = None) -> Button:
        return Button(label, self.to("move", self.stamp, Press.of(offer)), style, row)

    def item(self, label: str, offer: Offer, detail: str = "") -> Item:
        return Item(label, str(Press.of(offer)), detail)

    def menu(self, prompt: str, items: Sequence[Item], action: str = "choose") -> Controls:
        """A menu of moves, if there are any. The start of its prompt keeps its custom id apart from the others'."""
        if not items:
            return []
        return [Menu(prompt, self.to(action, self.stamp, prompt[:12]), items[:MAX_ITEMS])]

    def for_anyone(self, label: str, offer: Offer) -> Button:
        """A button that makes the move for whoever presses it. A menu does so with the action `yours`."""
        return Button(label, self.to("mine", self.stamp, Press.of(offer)))

    def panel(self, label: str, actor: int, focus: int = 0, row: int | None = None) -> Button:
        return Button(label, self.to("panel", actor, focus), row=row)


@dataclass(frozen=True)
class Seat(Generic[V, O]):
    """All that one actor's controls are made from."""

    view: V
    actor: int
    offers: Sequence[O]
    default: Move | None
    routes: Routes
    focus: int = 0
    """Which part of the actor the panel is about, such as one of two decoys."""
    others: Sequence[Item] = ()
    """On the GM's panel, the actors who could be played for."""
    errands: Sequence[O] = ()
    """The places that the actor can head for."""
    quiet: bool = False

    def style(self, offer: Offer) -> Style:
        return Style.MAIN if offer.move == self.default else Style.PLAIN

    def play_for(self) -> Controls:
        if self.actor != GM or not self.others:
            return []
        return [Menu("Play for…", self.routes.to("for"), self.others[:MAX_ITEMS])]

    def refresh(self, row: int | None = None) -> Button:
        return self.routes.panel(REFRESH, self.actor, self.focus, row)

    def small_refresh(self, row: int) -> Button:
        """One sign wide, for the middle of a pad of arrows."""
        return self.routes.panel(SMALL_REFRESH, self.actor, self.focus, row)


class Piece(NamedTuple):
    """Something on a board that the GM can pick, and the command that changes it."""

    menu: str
    """The prompt of the menu that it is in."""
    label: str
    command: str
    answers: Mapping[str, str] = {}
    """The command's options that name it."""


class Layout(ABC, Generic[V, O]):
    """A small game needs only the first three. The rest give a button for each move, and no picture."""

    terms: ClassVar[Mapping[str, str]] = {}
    """For solo play: each word that a newcomer will meet, and one sentence that explains it."""
    secrets: ClassVar[str] = "all that the GM saw on this board and in its steps"
    """What a replay gives away once it is uncovered."""

    @abstractmethod
    def status(self, view: V) -> str:
        """One line on what the game is waiting for."""

    @abstractmethod
    def board(self, view: V) -> str:
        """The text of the board. Once the game is over, it is the recap."""

    @abstractmethod
    def label(self, offer: O) -> str:
        """A move in plain text."""

    def picture(self, view: V) -> Picture | None:
        return None

    def shaded(self, view: V, grief: Mapping[int, float]) -> Picture | None:
        """The picture, with each of `Match.grief`'s places shaded by the share of games that went wrong there."""
        return self.picture(view)

    def in_text(self, view: V) -> str:
        """All that the picture shows, for where there can be none."""
        return self.board(view)

    def ways_in(self, view: V) -> list[Item]:
        """The places to join at, by number. With fewer than two, nobody is asked."""
        return []

    def pieces(self, view: V) -> list[Piece]:
        """All that the GM can change by hand, in at most four menus."""
        return []

    def lines(self, seat: Seat[V, O]) -> list[str]:
        """The text of a panel, above the status."""
        return []

    def drawing(self, seat: Seat[V, O]) -> Callable[[], Picture] | None:
        """The picture on a panel."""
        return None

    def controls(self, seat: Seat[V, O]) -> Controls:
        """A panel's controls when no question is waiting."""
        return [*seat.play_for(), *self.answers(seat), seat.refresh()]

    def answers(self, seat: Seat[V, O]) -> Controls:
        """The controls for a question that waits for this seat."""
        offers = seat.offers[:_MOST_BUTTONS]
        return [seat.routes.button(self.label(offer), offer, seat.style(offer)) for offer in offers]

    def shortcuts(self, offers: Sequence[O], view: V, routes: Routes, /) -> Controls:
        """`Match.shortcuts` on a quiet game's board, made with `Routes.for_anyone`."""
        return []

    def is_for_anyone(self, move: Move) -> bool:
        """Whether a short cut is made for whoever picks it, and not for the actor that it names."""
        return True

    def follow_ups(self, view: V, routes: Routes) -> Controls:
        """Further buttons under what the table is told of a step."""
        return []

    def confirmation(self, view: V, offer: O) -> str | None:
        """The question to ask before a move that is hard to take back."""
        return None

    def leads_to_panel(self, move: Move) -> bool:
        """Whether the mover gets a panel even after pressing in public."""
        return False

    def focus_after(self, view: V, move: Move) -> int:
        return 0

    def focus_for(self, move: Move) -> int:
        """The part of a panel on which a move is offered."""
        return 0
