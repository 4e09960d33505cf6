"""What a handler is given: the campaign as it stands, and ways to say things once it has committed."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from bot.campaign import campaigns, roster
from bot.campaign.caller import Caller
from bot.campaign.visibility import Visibility, may_see
from bot.core import facts, names
from bot.core.dice import WatchedDice
from bot.core.errors import UserError
from bot.core.facts import Fact
from bot.core.games import QUIET, Flow
from bot.core.lineup import Lineup
from bot.core.records import R, Record, Records
from bot.core.text import bold
from bot.core.views import ANY_GM, TABLE, Roller
from bot.core.world import Character, Viewer
from bot.ui import checks
from bot.ui.cards import Button, Card, Form, Menu, Outbox, Page, Post, Route, Style, Tone
from bot.ui.features import Feature
from bot.ui.features import System as System
from bot.ui.features import Waiting as Waiting
from bot.ui.requests import Access
from bot.ui.telling import Tellers, search_words
from bot.worker.process import Worker
from data import boards, journal, records
from data.campaigns import Campaign
from data.journal import Entry
from data.store import Db

if TYPE_CHECKING:
    from bot.ui.handlers import Command
    from bot.ui.handover import Handover

T = TypeVar("T")

INBOX = "inbox.open"
VIEW = "secret.view"
REVEAL = "secret.reveal"


@dataclass
class Turn:
    caller: Caller
    campaign: Campaign
    records: Records
    db: Db
    dice: WatchedDice
    systems: Sequence[System]
    entry: Entry
    """What the journal will say of this turn."""
    fields: Mapping[str, str]
    """A form's answers, or during autocomplete the options typed so far."""
    chosen: Sequence[str]
    """What was picked from a menu."""
    pressed: int | None
    """The message whose control this came from."""
    pressed_in_private: bool
    """Whether this came from a control on a message that only the caller can see."""
    access: Access
    kinds: Sequence[type[Record]]
    """Every kind of record that there is, loaded or not."""
    worker: Worker = field(default_factory=Worker, kw_only=True)
    extras: Sequence[Feature] = field(default=(), kw_only=True)
    """The features that are not rules systems."""
    commands: Mapping[str, "Command[...]"] = field(default_factory=dict, kw_only=True)
    """Every slash command, by its full name."""
    withheld: Collection[str] = field(default=(), kw_only=True)
    """The systems whose commands the host has left unregistered."""
    picked: Mapping[str, object] = field(default_factory=dict, kw_only=True)
    from_home: bool = field(default=False, kw_only=True)
    """These two are as in `Request`."""
    handover: "Handover | None" = field(default=None, kw_only=True)
    """Set by a handler that only reads, to have a command run next as if it had been typed."""
    visibility: Visibility = Visibility.PUBLIC
    journalled: bool = True
    undoable: bool = True
    undo_data: str | None = field(default=None, kw_only=True)
    """For a change that was worked out ahead."""
    sequel: Callable[["Turn"], Awaitable[None] | None] | None = None
    """Set by a handler that only reads, once its slow work is done, to finish the command in a transaction."""
    page_after: Callable[["Turn"], object] | None = field(default=None, kw_only=True)
    """Set by a handler that changes something, to make a page that may be long once the write lock is free."""
    seen: list[str] = field(default_factory=list)
    """The news that the caller has now opened."""
    outbox: Outbox = field(default_factory=Outbox)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.caller.user, self.is_gm)

    @property
    def is_gm(self) -> bool:
        return self.caller.user in self.campaign.gms

    @property
    def who(self) -> str:
        """The caller's name, ready for a card."""
        return bold(self.caller.name)

    @property
    def other_gms(self) -> list[str]:
        return [gm for gm in self.campaign.gms if gm != self.caller.user]

    @property
    def features(self) -> list[Feature]:
        return [*self.systems, *self.extras]

    @property
    def hosted(self) -> list[System]:
        return [system for system in self.systems if system.key not in self.withheld]

    @property
    def played(self) -> list[System]:
        """The systems that this campaign has chosen. The others are kept out of sight, and still work."""
        lineup = self.records.get(Lineup, Lineup.ID)
        return [system for system in self.hosted if lineup and system.key in lineup.systems] or self.hosted

    @property
    def shown_features(self) -> list[Feature]:
        """Those that have a part in pages."""
        return [*self.played, *self.extras]

    @property
    def first_flow(self) -> Flow | None:
        """For a game that this turn opens. One that is opened with a command is left to the campaign's pace."""
        return QUIET if self.from_home else None

    @cached_property
    def tellers(self) -> Tellers:
        return Tellers(teller for feature in self.features for teller in feature.tellers)

    def roller(self, character: Character | None = None) -> Roller:
        """Whom this turn's roll is for: the character, or else the person who makes it."""
        player = self.entry.user_name
        if character is None:
            return Roller(player)
        if names.fold(character.name) == names.fold(player):
            return Roller(character.name)
        return Roller(character.name, player)

    def playing(self, character: Character) -> str:
        """A character's name and who rolled for them, ready for a card."""
        return checks.playing(self.roller(character))

    def require_gm(self) -> None:
        campaigns.require_gm(self.campaign, self.caller)

    def acting(self, name: str | None) -> Character:
        return roster.acting(self.records, self.viewer, name)

    def acting_or_new(self, name: str | None) -> Character:
        """As `acting`, but someone with no character gets one named after them, so a first sheet is one command."""
        if name is None and not roster.owned(self.records, self.caller.user):
            name = names.numbered(self.caller.name, self.records.all(Character))
            return roster.create_character(self.records, name, self.caller.user)
        return self.acting(name)

    def reply(self, card: Card | str) -> None:
        """Tell the caller alone."""
        self.outbox.replies.append(_card(card))

    def refresh(self, card: Card | str) -> None:
        """Tell the caller alone, in place of the private message that they pressed if there is one."""
        self.outbox.refreshed = _card(card)

    def post(self, card: Card | str, channel: int | None = None) -> None:
        """Tell everyone. A command whose options hold a secret must `reply` too, which keeps the options unseen."""
        self.outbox.posts.append(Post(_card(card), None if channel == self.caller.channel else channel))

    def ask(self, form: Form) -> None:
        self.outbox.form = form

    def notify(self, text: str, pings: Sequence[str] = ()) -> None:
        """Tell the channel that something is in somebody's inbox, without showing who caused it."""
        card = Card(text, [Button("Inbox", Route(INBOX))], Tone.SECRET, pings)
        self.outbox.posts.append(Post(card, anonymous=True))

    def notify_gms(self) -> None:
        self.notify("Something is waiting for the GM.", self.other_gms)

    def require_a_gm_to_exist(self) -> None:
        if not self.campaign.gms:
            raise UserError("That needs a GM to answer it. " + campaigns.how_to_get_a_gm(self.campaign))

    def require_not_blind(self) -> None:
        if self.visibility is Visibility.BLIND:
            raise UserError("Players would see what this roll does, so it cannot be blind. Use visibility gm.")

    async def require_first_press(self) -> None:
        """For a button that costs something, and whose record's stamp would show players that a secret had changed."""
        if self.pressed and await journal.repeated_since(self.db, self.entry, self.pressed):
            raise UserError("You have tried again since then, so nothing was done. Use the newest result's buttons.")

    def keep_gms_numbers_unseen(self) -> bool:
        """Numbers that a GM types are secret, so answer in private first. Gives whether the caller is a GM."""
        if self.is_gm and self.visibility is Visibility.PUBLIC and not self.outbox.replies:
            self.reply("Rolled. **GM view** on the result has the numbers that players do not see.")
        return self.is_gm

    def bring_board(self, game: Record) -> None:
        if self.caller.personal:
            raise UserError("A game with a board needs a server with Footpad in it.")
        self.outbox.board = game.id

    def turn_page(self, game: Record, pings: Sequence[str] = (), *, is_last: bool = False) -> None:
        self.outbox.board = game.id
        self.outbox.page = Page(self.entry.id, self.entry.channel, pings, is_last)

    def redraw_board(self, game: Record) -> None:
        """For a change that shows on a board but is not in its game's record."""
        self.outbox.stale_boards.append(game.id)

    async def game_here(self, games: Sequence[R], noun: str, how: str) -> R:
        """The game whose board came to this channel last, or else the only one that there is."""
        channels = await boards.channels(self.db, self.campaign.id)
        by_id = {game.id: game for game in games}
        here = [by_id[game] for game, channel in channels.items() if game in by_id and channel == self.caller.channel]
        if not games:
            raise UserError(f"There is no {noun} yet. {how}")
        if not here and len(games) > 1:
            raise UserError(f"Say which {noun}: bring its board here first, with the board command and its site.")
        return (here or games)[-1]

    async def require_free_channel(self, games: Sequence[Record], noun: str) -> None:
        channels = await boards.channels(self.db, self.campaign.id)
        if any(channels.get(game.id) == self.caller.channel for game in games):
            raise UserError(f"There is a {noun} in this channel already. End it, or use another channel or a thread.")

    def move_to(self, campaign: Campaign) -> None:
        """Carry on in a campaign that this turn has just made, and that is empty."""
        self.campaign, self.records = campaign, Records(self.kinds)
        self.entry = replace(self.entry, campaign=campaign.id)
        self.outbox.campaign, self.outbox.log = campaign.id, campaign.log

    async def sit_at(self, game: Record) -> None:
        """Make this turn a move in the game's own channel, wherever it was made from."""
        where = await boards.of(self.db, self.campaign.id, game.id)
        if where and where.channel != self.caller.channel:
            self.entry = replace(self.entry, channel=where.channel, room=where.channel)

    async def load(self, kind: type[R]) -> list[R]:
        """To read a kind that the handler seldom needs, and so did not ask for."""
        return Records([kind], await records.load(self.db, self.campaign.id, [kind.kind])).all(kind)

    async def compute(self, job: Callable[[], T]) -> T:
        """Heavy work, done in the worker process when the caller's turn comes. Only for a handler that reads."""
        return await self.worker.run(self.caller.server, self.caller.user, job)

    async def earlier(self, entry: int) -> Entry | None:
        return await journal.in_campaign(self.db, self.campaign.id, entry)

    async def on_behalf_of(self, entry: int) -> None:
        """Give this turn's roll to whoever asked for it earlier: in their name and channel, with a ping."""
        if asked := await self.earlier(entry):
            self.entry = replace(
                self.entry, user=asked.user, user_name=asked.user_name, channel=asked.channel, room=asked.room
            )

    def players_of(self, characters: Iterable[Character | None]) -> list[str]:
        """Whom to ping for these characters: their players, or else the GMs. Never the caller."""
        people = set()
        for character in characters:
            if character and character.owner:
                people.add(character.owner)
            else:
                people.update(self.campaign.gms)
        return sorted(people - {self.caller.user})

    def keep(self, fact: Fact) -> Card:
        """Journal something that was no roll, and give the table's words for it, for the handler to post."""
        self.entry = replace(self.entry, fact=facts.encode(fact))
        return self.tellers.words(fact, TABLE)

    def keep_roll(self, fact: Fact, *, also_for: Iterable[str] = ()) -> None:
        """Put a roll in the history, for the turn's audience and these players, without sending it to anyone."""
        self.entry = replace(self.entry, told=" ".join(also_for))
        told = self.keep(fact)
        self._index_roll(told.text, self.tellers.words(fact, ANY_GM).text)

    def tell(self, fact: Fact, *, next_steps: Sequence[Button | Menu] = (), pings: Sequence[str] = ()) -> None:
        """Put a roll in the history, and show it to the turn's audience."""
        self.keep_roll(fact)
        self._show_roll(next_steps, pings)

    def announce(
        self,
        text: str,
        tone: Tone = Tone.PLAIN,
        *,
        secret: str = "",
        next_steps: Sequence[Button | Menu] = (),
        pings: Sequence[str] = (),
        again: str = "",
    ) -> None:
        """As `tell`, for a roll that is kept as words. `text` is the players' and `secret` the GMs'."""
        self.record_roll(text, tone, secret=secret, again=again)
        self._show_roll(next_steps, pings)

    def record_roll(self, text: str, tone: Tone, *, secret: str = "", again: str = "") -> None:
        """As `keep_roll`, for a roll that is kept as words."""
        self.entry = replace(self.entry, text=text, secret=secret, tone=tone, again=again)
        self._index_roll(text, secret)

    def narrate(self, card: Card, secret: str) -> None:
        """Tell a game's channel of a step that is kept as words. It is a roll only if dice were drawn."""
        if self.dice.drawn:
            gm_text = secret if secret != card.text else ""
            self.announce(card.text, card.tone, secret=gm_text, next_steps=card.controls, pings=card.pings)
        else:
            self.sum_up(card.text)
            self.post(card, self.entry.channel)

    def sum_up(self, text: str) -> None:
        """What `/undo` may say in public of a change that has no fact."""
        self.entry = replace(self.entry, text=text)

    def offers(self, viewer: Viewer) -> list[Button]:
        """The buttons for what this turn's result can lead to."""
        return self.tellers.aftermath(self.entry, viewer).buttons(self.entry.id)

    def gm_view(self) -> list[Button]:
        """The button for the GMs' part of this turn's roll, if it has one."""
        if self.campaign.gms and self.tellers.has_gms_part(self.entry):
            return [Button("GM view", Route.to(VIEW, self.entry.id))]
        return []

    def _index_roll(self, text: str, gm_text: str) -> None:
        words, gm_words = search_words(text, gm_text)
        unread = self.visibility.for_gms and not self.is_gm
        self.entry = replace(self.entry, visibility=self.visibility, unread=unread, words=words, gm_words=gm_words)

    def _show_roll(self, next_steps: Sequence[Button | Menu], pings: Sequence[str]) -> None:
        if self.entry.user != self.caller.user:
            pings = [self.entry.user]
        if self.visibility is Visibility.PUBLIC:
            told = self.tellers.retell(self.entry, TABLE)
            self.post(
                Card(told.text, [*next_steps, *self.offers(TABLE), *self.gm_view()], told.tone, pings),
                self.entry.channel,
            )
            return
        if may_see(self.entry, self.viewer):
            told = self.tellers.retell(self.entry, self.viewer)
            self.reply(Card(told.text, [*next_steps, *self.offers(self.viewer)], told.tone))
        else:
            self.reply(Card("Rolled blind. Only the GMs can see the result.", tone=Tone.SECRET))
        if self.visibility.for_gms:
            self._post_notice_of_roll(pings)

    def _post_notice_of_roll(self, pings: Sequence[str]) -> None:
        blind = self.visibility is Visibility.BLIND
        if blind and self.entry.unread:
            pings = self.other_gms
        notice = f"{bold(self.entry.user_name)} made a {'blind' if blind else 'secret'} roll for the GM."
        buttons = [
            Button("View", Route.to(VIEW, self.entry.id), Style.MAIN),
            Button("Reveal", Route.to(REVEAL, self.entry.id)),
        ]
        self.post(Card(notice, buttons, Tone.SECRET, pings), self.entry.channel)


def _card(card: Card | str) -> Card:
    return Card(card) if isinstance(card, str) else card
