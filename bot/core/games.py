"""What a board game is. The driver, the tests and computer players know a game only through `Match`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from hashlib import blake2s
from typing import Annotated, ClassVar, Generic, NamedTuple, Self, TypeVar

import msgspec
from msgspec import Meta

from bot.core.dice import Dice, fair_dice
from bot.core.errors import UserError
from bot.core.facts import Fact
from bot.core.records import Id, Part, Record, Records
from bot.core.views import View
from bot.core.world import Character, Day, Viewer

GM = -1
"""The actor of a move that is no player's."""
MAX_KNOCKING = 10
NOT_POSSIBLE = "That is not possible now. My turn shows what is."


class State(msgspec.Struct, forbid_unknown_fields=True):
    """Part of a game in play. An engine changes these in place, on a copy of what is stored."""

    def copy(self) -> Self:
        return msgspec.json.decode(msgspec.json.encode(self), type=type(self))


class Move(NamedTuple):
    """One entry in a list of legal moves. Each game's verbs say what `target` and `detail` are."""

    verb: StrEnum
    actor: int = GM
    target: int = 0
    detail: int = 0

    def __str__(self) -> str:
        return f"{self.verb}.{self.actor:d}.{self.target:d}.{self.detail:d}"

    def require_among(self, legal: Collection[Self]) -> None:
        if self not in legal:
            raise UserError(NOT_POSSIBLE)

    @classmethod
    def parse(cls, text: str, verbs: type[StrEnum]) -> Self:
        verb, actor, target, detail = text.split(".")
        return cls(verbs(verb), int(actor), int(target), int(detail))


class Promise(NamedTuple):
    """What a move's label tells a player. It travels in a button, so it is made only from what the table knows."""

    about: tuple[object, ...] = ()
    """Whatever must be the same for the move to mean the same. Empty if the move itself says it all."""
    risks: Mapping[str, int] = {}
    """How great each risk is, under the sentence that says that it has grown."""

    @property
    def meaning(self) -> str:
        """A digest of what it is about, short enough for a button."""
        if not self.about:
            return ""
        return blake2s(msgspec.json.encode(self.about), digest_size=3).hexdigest()


class Offer(View, frozen=True):
    """A legal move. Each game adds what its label needs, as far as the viewer may know it."""

    move: Move
    promise: Promise


class Report(NamedTuple):
    """All that has happened in a match since it was loaded."""

    fact: Fact
    new_round: bool = False
    needs_gm: bool = False
    """Something awaits a GM's ruling, though it holds nobody up."""
    quiet: bool = False
    """The board says it all, so it needs no message of its own."""
    continues: str | None = None
    """The game's name for an earlier roll that this step carried on, such as by an invoke."""
    leaves_open: str | None = None
    """The game's name for a roll whose verdict a later step may change."""
    may_answer: int | None = None
    """An actor who is offered answers to this step, though nobody waits for them."""


class Choice(NamedTuple):
    """What a computer player does."""

    move: Move
    reason: str = ""
    """A plain sentence for a hint, which says no more than the seat may know."""


class Flow(Part, frozen=True):
    """How much a game does without being asked."""

    quiet: bool = False
    """It asks only what matters, holds moves that are chosen during a question, and keeps to one message a round."""
    guards_run: bool = False
    """The GM's side takes its turn by itself, once everyone has acted."""


QUIET = Flow(quiet=True, guards_run=True)


class Held(Part, frozen=True):
    """A move that was chosen while someone else's question was open."""

    actor: int
    press: Annotated[str, Meta(max_length=100)]
    label: Annotated[str, Meta(max_length=300)]
    words: Annotated[str, Meta(max_length=200)] = ""
    number: Annotated[int, Meta(ge=-99, le=99)] | None = None
    """With `words`, what a typed command gave besides the move."""


class StandingOrder(NamedTuple):
    """How one kind of question is answered for a seat."""

    key: str
    title: str
    choices: Mapping[str, str]
    """By value: its label."""
    chosen: str


class GameRecord(Record, frozen=True, kw_only=True):
    computer: Annotated[tuple[int, ...], Meta(max_length=100)] = ()
    """The actors that the computer plays. With the GM's seat goes every actor that no player has."""
    day: Day | None = None
    """When it ended."""
    flow: Flow | None = None
    """None until somebody chooses one, or the campaign has a pace."""
    held: Annotated[tuple[Held, ...], Meta(max_length=100)] = ()
    cut_short: bool = False
    """The moves that need nobody were too many for one request, and the rest wait for Play on."""
    away: Annotated[tuple[int, ...], Meta(max_length=100)] = ()
    """The actors who are on the bench, and whose players can bring them back without asking."""
    missed: Annotated[dict[int, int], Meta(max_length=100)] = msgspec.field(default_factory=dict)
    """By actor: how many deadlines in a row have passed without them."""
    knocking: Annotated[tuple[Id, ...], Meta(max_length=MAX_KNOCKING)] = ()
    """The characters who have asked the GM to let them in."""


R = TypeVar("R", bound=GameRecord)
V = TypeVar("V", bound=View)
O = TypeVar("O", bound=Offer)  # noqa: E741


class Match(ABC, Generic[R, V, O]):
    """One game, loaded from its record `R`. Actors are numbered from 0. `V` is its view and `O` its offers."""

    kind: type[R]
    verbs: ClassVar[type[StrEnum]]
    has_latecomers: ClassVar[bool] = False
    """Whether `needs_admitting` can ever be true. Only then does the game have the GM's buttons for that."""

    def __init__(self, records: Records, record: R, dice: Dice = fair_dice) -> None:
        self.records = records
        self.record = record
        """The game as it was loaded or last stored."""
        self.dice = dice
        self.by = ""
        """The name of whoever is making a change that is no move, for its fact."""

    @classmethod
    def load(cls, records: Records, key: str, dice: Dice = fair_dice) -> Self:
        return cls(records, records.need(cls.kind, key), dice)

    @classmethod
    def in_play(cls, records: Records, dice: Dice = fair_dice) -> list[Self]:
        return [cls(records, record, dice) for record in records.all(cls.kind) if not cls.is_over(record)]

    @staticmethod
    @abstractmethod
    def is_over(record: R) -> bool: ...

    @abstractmethod
    def store(self) -> None:
        """Save the game and all else that it has changed, and make `record` the saved one."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def ending(self) -> str | None: ...

    @property
    def round(self) -> int:
        """It goes up once everyone has had a turn."""
        return 0

    def grief(self) -> Sequence[int]:
        """The places where things went wrong for the crew since the match was loaded, as its picture numbers them."""
        return ()

    # Who plays.

    @property
    @abstractmethod
    def cast(self) -> Sequence[Character | None]:
        """The character of each actor, where it has one."""

    @abstractmethod
    def join(self, character: Character, by: Viewer, way_in: int | None = None) -> None:
        """Bring a character into the game, or refuse."""

    def welcome(self, character: Character) -> bool:
        """Seat a ready-made character who has just been taken, if a place is kept for them. Gives whether one was."""
        return False

    def must_borrow(self, own: Character, by: Viewer) -> bool:
        """Whether it is too late for a player's own character, though a ready-made one could still join."""
        return False

    def needs_admitting(self, character: Character) -> bool:
        """Whether it is too late for a player to join with this character unless the GM agrees."""
        return False

    def is_benched(self, actor: int) -> bool:
        return False

    def is_away(self, actor: int) -> bool:
        """Whether their player could come back to them without asking the GM."""
        return actor in self.record.computer or (actor in self.record.away and self.is_benched(actor))

    def bench(self, actor: int) -> None:
        """Let the game go on as if the actor were not in it, or refuse."""
        raise UserError("Nobody can sit this game out, but a stand-in can play for you.")

    def unbench(self, actor: int) -> None:
        raise NotImplementedError

    def is_last_one_in(self, actor: int) -> bool:
        """Whether benching this actor would leave none of the crew in play."""
        return False

    def character(self, actor: int) -> Character | None:
        cast = self.cast
        return cast[actor] if 0 <= actor < len(cast) else None

    def name(self, actor: int) -> str:
        if actor == GM:
            return "The GM"
        character = self.character(actor)
        return character.name if character else "Somebody"

    def player(self, actor: int) -> str | None:
        """None for an actor whom the GM plays."""
        character = self.character(actor)
        return character.owner if character else None

    def played_by(self, user: str) -> list[int]:
        return [actor for actor, character in enumerate(self.cast) if character and character.owner == user]

    def actor_of(self, character: Character) -> int:
        if character not in self.cast:
            raise UserError(f"{character.name} is not in this game. Press Join on its board.")
        return self.cast.index(character)

    def may_move(self, viewer: Viewer, actor: int) -> bool:
        return viewer.is_gm or self.player(actor) == viewer.user

    def is_computers(self, actor: int) -> bool:
        seats = self.record.computer
        return actor in seats or (GM in seats and self.player(actor) is None)

    def seats_to_hand_over(self) -> list[int]:
        """The actors that the computer could stand in for, apart from the GM."""
        return [actor for actor, character in enumerate(self.cast) if character and not character.site]

    # Whose move it is.

    @property
    def begun(self) -> bool:
        """Until then, nobody is told that it waits for them."""
        return any(self.cast)

    def asked(self) -> int | None:
        """The actor whose answer to a question holds up the game, if any."""
        return None

    @abstractmethod
    def due(self) -> list[int]:
        """The actors whose turn it is, or will be again once any question is answered."""

    def waiting_for(self) -> list[int]:
        asked = self.asked()
        return self.due() if asked is None else [asked]

    def to_play(self) -> list[int]:
        """As `waiting_for`, but for the computer, so with a GM who has a ruling to make and any actor who is secret."""
        if self.asked() is None and self.rulings():
            return [GM, *self.waiting_for()]
        return self.waiting_for()

    # Moves.

    @abstractmethod
    def legal(self, actor: int) -> list[Move]: ...

    def can_move(self, actor: int) -> bool:
        return bool(self.legal(actor))

    @abstractmethod
    def refusal(self, move: Move) -> str | None:
        """Why this move is not legal, or None if it is. It does not list every move to find out."""

    @abstractmethod
    def default(self, actor: int) -> Move | None:
        """The move that lets the game go on with the least done. For the GM it is the next step."""

    def choose(self, actor: int) -> Choice | None:
        """The computer's move for a seat, made from that seat's view and legal moves alone, and with no dice."""
        move = self.default(actor)
        return Choice(move) if move else None

    def rulings(self) -> list[Move]:
        """The GM's moves that await a ruling, though they hold nobody up."""
        return []

    def promise(self, move: Move) -> Promise:
        """What a legal move means now."""
        return Promise()

    @abstractmethod
    def apply(self, move: Move) -> None:
        """Make a move, or raise `UserError` with its refusal."""

    def apply_with(self, move: Move, words: str, number: int | None) -> None:
        """As `apply`, for a move that a command has spelled out."""
        self.apply(move)

    # Keeping things moving.

    @property
    def flow(self) -> Flow:
        return self.record.flow or Flow()

    @property
    def is_quiet(self) -> bool:
        """Whether its steps are told on its board. Before the first round they never are."""
        return self.flow.quiet and self.round > 0

    def as_if_free(self) -> Self:
        """A copy in which the open question was never asked, to show the others what they could do after it."""
        return type(self)(self.records, self.record)

    def routine(self) -> Move | None:
        """The next move that nobody need be asked for: a step of an errand, or with `Flow.guards_run` the guards'.

        It is asked only while no question is open. An errand that something has interrupted is ended here.
        """
        return self.default(GM) if self.flow.guards_run and self.due() == [GM] else None

    def errands(self, actor: int) -> list[Move]:
        """The places that an actor can head for. These are moves like any other, but `legal` leaves them out."""
        return []

    def errand_of(self, actor: int) -> str | None:
        """What the actor is carrying on with from turn to turn, such as "heading for the Vault"."""
        return None

    def drop_errand(self, actor: int) -> None:
        raise NotImplementedError

    def shortcuts(self) -> list[Move]:
        """Moves for the board itself to offer. One that is for anyone must have the same promise for every actor."""
        return []

    def standing_orders(self, actor: int) -> list[StandingOrder]:
        return []

    def give_order(self, actor: int, key: str, value: str) -> None:
        """One of `standing_orders`, with one of its choices. It answers a question that is open, too."""
        raise NotImplementedError

    # What can be seen.

    @abstractmethod
    def view(self, viewer: Viewer) -> V: ...

    @abstractmethod
    def offer(self, move: Move, viewer: Viewer) -> O: ...

    def offers(self, actor: int, viewer: Viewer) -> list[O]:
        return [self.offer(move, viewer) for move in self.legal(actor)]

    def offers_on_panel(self, actor: int, viewer: Viewer, focus: int) -> list[O]:
        """A game whose offers are costly may leave out those that belong to another part of the panel."""
        return self.offers(actor, viewer)

    @abstractmethod
    def report(self, move: Move | None) -> Report:
        """`move` is None for a change that was no move, such as a GM's ruling."""
