"""The path of a command: a plain request goes in, and an outbox comes out once all of it has committed."""

import asyncio
import dataclasses
import inspect
import logging
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

import msgspec
from cachetools import LRUCache
from msgspec.structs import replace

from bot.campaign import campaigns, prep, undo
from bot.campaign.visibility import Visibility, require_keepable
from bot.core.dice import Dice, WatchedDice
from bot.core.errors import NotationError, UserError
from bot.core.lineup import Lineup, OpenJob
from bot.core.records import Change, Record, Records, new_id
from bot.core.text import bold, escape, listed
from bot.core.tracks import Track
from bot.core.world import Calendar, Character, Pace, Site
from bot.ui import ahead, home, mentions, strays, suggestions, waits
from bot.ui.cards import MAX_ITEMS, Card, Item, Outbox, Tone
from bot.ui.features import Feature, System
from bot.ui.handlers import Action, Command, Handler, Nature
from bot.ui.handover import Handover
from bot.ui.offload import offload
from bot.ui.options import Suggest
from bot.ui.requests import Request
from bot.ui.suggestions import LARGE, aside
from bot.ui.turn import Turn
from bot.worker.process import Worker
from data import journal, news, people, records
from data.batches import Batches
from data.campaigns import Campaign
from data.store import Db, Store, fault

log = logging.getLogger(__name__)

_PLACES_REMEMBERED = 2_000


class _VoidError(Exception):
    """Rolls back a request that has acted before, or that its sender has given up on."""


class Table:
    """Every system, kind of record and handler that the cogs have brought, and the one way to run a handler."""

    def __init__(self, store: Store, dice: Dice, hosted: Collection[str] | None = None) -> None:
        self.store = store
        self.dice = dice
        self.hosted = hosted
        """The systems whose commands are registered. None is all of them."""
        self.systems: list[System] = []
        self.extras: list[Feature] = []
        """The features that are not rules systems."""
        self.kinds: list[type[Record]] = [Calendar, Site, Character, Pace, Lineup, OpenJob]
        self.actions: dict[str, Action[...]] = {}
        self.commands: dict[str, Command[...]] = {}
        self.worker = Worker()
        self._batches = Batches(store)
        self._large_changes = asyncio.Lock()
        """They go one at a time, which bounds their memory, and lets other tables write between them."""
        self._lately: LRUCache[tuple[int, ...], tuple[int, Campaign]] = LRUCache(_PLACES_REMEMBERED)

    @property
    def features(self) -> list[Feature]:
        return [*self.systems, *self.extras]

    def withholds(self, system: System) -> bool:
        return self.hosted is not None and system.key not in self.hosted

    async def take(self, request: Request, handler: Handler[...], arguments: Mapping[str, Any]) -> Outbox | None:
        """Take one turn, and give what is to be said of it. None if the request was void and nothing is."""
        warning = ""
        try:
            warning = await strays.warning(self.store.reader, request)
            outbox = await self._take(request, handler, arguments)
        except _VoidError:
            return None
        except Exception as error:
            outbox = explain(error, handler.name)
        if warning:
            strays.warn(outbox, warning)
        if request.from_home:
            home.add_way_back(outbox)
        return outbox

    async def take_back(self, campaign: str, request: int) -> bool:
        """Make a turn that nobody has seen as if it had never been. False if it did more than undo can take back."""
        try:
            async with self.store.transaction() as db:
                entry = await journal.in_campaign(db, campaign, request)
                if entry is None or (entry.overwritten is None and entry.visibility is None):
                    return False
                loaded = await self.load(db, campaign)
                if undo.differences_of(entry):
                    undo.restore(loaded, entry)
                await records.write(db, campaign, loaded.changes(), loaded.new_stamp)
                await waits.after_changes(db, self.features, loaded, loaded.changes(), entry)
                await journal.remove(db, request)
        except UserError:
            return False
        return True

    async def load(self, db: Db, campaign: str) -> Records:
        return Records(self.kinds, await records.load(db, campaign, [kind.kind for kind in self.kinds]))

    async def suggest(self, request: Request, handler: Handler[...], suggest: Suggest, typed: str) -> list[Item]:
        try:
            turn = await self._begin(request, handler, await self._look_up(request), self.store.reader)
        except UserError:
            return []
        return (await suggestions.fitting(turn, suggest, typed))[:MAX_ITEMS]

    async def _take(self, request: Request, handler: Handler[...], arguments: Mapping[str, Any]) -> Outbox:
        if handler.nature is not Nature.CHANGES or _wants_odds(handler, arguments):
            look_up = self._recall if handler.nature is Nature.ROLLS and request.campaign is None else self._look_up
            turn = await self._begin(request, handler, await look_up(request), self.store.reader)
            await _run(handler, turn, arguments)
            await mentions.print_names(turn, request.people)
            _require_true_to_nature(handler, turn)
            if turn.handover:
                return await self._hand_over(request, turn.handover)
            if turn.sequel is None:
                await waits.show_deadlines(turn)
                await self._keep_roll(request, turn)
                return turn.outbox
            handler, arguments = dataclasses.replace(handler, run=turn.sequel, nature=Nature.CHANGES), {}
        reader = self.store.reader
        campaign = await campaigns.current(reader, request.caller, request.campaign) if handler.needs is None else None
        if campaign is None or await records.count(reader, campaign.id) <= LARGE:
            return await self._change(request, handler, arguments)
        async with self._large_changes:
            early = await ahead.load(reader, campaign.id, self.kinds, veiled=request.caller.user not in campaign.gms)
            return await self._change(request, handler, arguments, early)

    async def _hand_over(self, request: Request, handover: Handover) -> Outbox:
        as_typed = dataclasses.replace(request, fields={}, chosen=(), pressed=None, pressed_in_private=False)
        try:
            outbox = await self._take(as_typed, handover.command, handover.arguments)
        except UserError as error:
            outbox = explain(error, handover.command.name)
            outbox.campaign = request.campaign or ""
        return handover.settle(outbox, from_a_form=bool(request.fields))

    async def _change(
        self, request: Request, handler: Handler[...], arguments: Mapping[str, Any], early: ahead.Loaded | None = None
    ) -> Outbox:
        async with self.store.transaction() as db:
            campaign = await campaigns.ensure(db, request.caller, request.campaign)
            turn = await self._begin(request, handler, campaign, db, early)
            await _run(handler, turn, arguments)
            await mentions.print_names(turn, request.people)
            await _save(handler, turn)
            await people.name(db, turn.campaign.id, request.people)
            if request.abandoned():
                raise _VoidError
        if turn.page_after:
            turn.db = self.store.reader
            await aside(turn, partial(turn.page_after, turn))
            await mentions.print_names(turn, request.people)
        return turn.outbox

    async def _keep_roll(self, request: Request, turn: Turn) -> None:
        """A turn that changed nothing is journalled only if it rolled."""
        if turn.entry.visibility and not await self._batches.add(turn.entry, request.abandoned):
            # This refuses, if the cause was that the campaign has just been deleted.
            await self._look_up(dataclasses.replace(request, campaign=turn.campaign.id))
            raise _VoidError

    async def _recall(self, request: Request) -> Campaign:
        """A run of rolls needs its campaign looked up only once, until anything else is written."""
        place, edition = (request.caller.server, *request.caller.places), self.store.edition
        if place in self._lately and self._lately[place][0] == edition:
            return self._lately[place][1]
        campaign = await self._look_up(request)
        self._lately[place] = edition, campaign
        return campaign

    async def _look_up(self, request: Request) -> Campaign:
        if campaign := await campaigns.current(self.store.reader, request.caller, request.campaign):
            return campaign
        async with self.store.transaction() as db:
            return await campaigns.ensure(db, request.caller)

    async def _begin(
        self, request: Request, handler: Handler[...], campaign: Campaign, db: Db, early: ahead.Loaded | None = None
    ) -> Turn:
        caller = request.caller
        if handler.gm:
            campaigns.require_gm(campaign, caller)
        kinds = self.kinds if handler.needs is None else handler.needs
        if early and await early.still_holds(db, campaign.id):
            loaded = early.records
        else:
            loaded = Records(kinds, await records.load(db, campaign.id, [kind.kind for kind in kinds]))
        loaded.veiled = caller.user not in campaign.gms
        return Turn(
            caller=caller,
            campaign=campaign,
            records=loaded,
            db=db,
            dice=WatchedDice(self.dice),
            systems=self.systems,
            entry=journal.Entry(
                id=request.id,
                campaign=campaign.id,
                channel=caller.channel,
                room=caller.room,
                user=caller.user,
                user_name=caller.name,
                at=request.at,
                command=handler.name.replace(".", " "),
            ),
            fields=request.fields,
            chosen=request.chosen,
            pressed=request.pressed,
            pressed_in_private=request.pressed_in_private,
            access=request.access,
            kinds=self.kinds,
            worker=self.worker,
            extras=self.extras,
            commands=self.commands,
            withheld=[system.key for system in self.systems if self.withholds(system)],
            picked=request.picked,
            from_home=request.from_home,
            outbox=Outbox(campaign.id, log=campaign.log),
        )


def _wants_odds(handler: Handler[...], arguments: Mapping[str, Any]) -> bool:
    return handler.odds_option is not None and bool(arguments.get(handler.odds_option))


async def _run(handler: Handler[...], turn: Turn, arguments: Mapping[str, Any]) -> None:
    wants_odds = _wants_odds(handler, arguments)
    if handler.audience_option:
        turn.visibility = arguments.get(handler.audience_option, Visibility.PUBLIC)
    if not wants_odds:
        in_game = handler.needs is None and not handler.open_numbers
        require_keepable(turn.visibility, turn.campaign, turn.caller, in_game=in_game)
    if handler.odds:
        arguments = {name: value for name, value in arguments.items() if name != handler.odds_option}

    if handler.nature is Nature.READS or wants_odds:
        if inspect.iscoroutinefunction(handler.run) and turn.records.count() > LARGE:
            # It has to run on the event loop, but its decoding and sorting need not.
            await offload(turn.records.prepare)
        ready = await aside(turn, lambda: handler.run(turn, **arguments))
    else:
        ready = handler.run(turn, **arguments)
    if inspect.isawaitable(ready):
        ready = await ready
    if ready and wants_odds:
        turn.reply(await aside(turn, ready.odds))
    elif ready and inspect.isawaitable(rolling := ready.roll()):
        await rolling

    if turn.dice.drawn:
        turn.entry = replace(turn.entry, faces=msgspec.json.encode(turn.dice.drawn).decode())


def _require_true_to_nature(handler: Handler[...], turn: Turn) -> None:
    """Outside a transaction, a save or an unkept roll would be lost in silence."""
    if handler.nature is not Nature.CHANGES and turn.records.changes():
        raise RuntimeError(f"{handler.name} saved a record, but is declared as {handler.nature}")
    if handler.nature is Nature.READS and turn.dice.drawn:
        raise RuntimeError(f"{handler.name} rolled dice, but is declared as {handler.nature}")


async def _save(handler: Handler[...], turn: Turn) -> None:
    private = turn.visibility is Visibility.PRIVATE
    _settle_what_is_hidden(turn)
    changes = [] if private else turn.records.changes()
    await records.write(turn.db, turn.campaign.id, changes, turn.records.new_stamp)
    await news.mark_seen(turn.db, turn.campaign.id, turn.caller.user, turn.seen)
    turn.outbox.stale_boards += _boards_changed_by(changes, turn)
    if not (turn.campaign.is_solo or turn.caller.personal):
        waits.note_changes(turn, await waits.after_changes(turn.db, turn.features, turn.records, changes, turn.entry))
    await waits.show_deadlines(turn)

    # A roll in the game is a move even if it changed nothing: whether it did may be a secret.
    rolled_in_game = handler.needs is None and turn.entry.visibility is not None and not private
    if turn.undoable and (changes or rolled_in_game):
        turn.entry = replace(turn.entry, overwritten=turn.undo_data or undo.encode(turn.records, changes))
        _keep_headline(turn)
    if turn.journalled and not await journal.add(turn.db, [turn.entry]):
        raise _VoidError


def _settle_what_is_hidden(turn: Turn) -> None:
    if turn.records.veiled:
        prep.yield_names(turn.records)
        return
    if turn.visibility.for_gms:
        turn.entry = replace(turn.entry, named=" ".join(prep.hidden_and_named(turn.records)))
    told = turn.outbox.board or turn.outbox.on_boards or any(not post.anonymous for post in turn.outbox.posts)
    if told and turn.visibility is Visibility.PUBLIC and (revealed := prep.bring_into_play(turn.records)):
        turn.reply(f"Now in play, and so no longer hidden: {listed(bold(one.name) for one in revealed)}.")


def _boards_changed_by(changes: list[Change], turn: Turn) -> list[str]:
    """A board shows its own game, and the names and sheets of all that is in it."""
    game_kinds = {feature.game.kind for feature in turn.features if feature.game}
    games, public = [], set[str]()
    for change in changes:
        kind = turn.records.kinds[change.kind]
        if kind is Track:
            # Redrawing anything for a hidden track would show that there is one.
            known = [form for form in turn.records.forms(change) if not turn.records.is_hidden(form)]
            public.update(key for form in known for _, key in form.links())
            if known:
                games.append(change.id)
        elif change.kind in game_kinds:
            games.append(change.id)
        elif not kind.secret:
            public.add(change.id)
            for record in turn.records.forms(change):
                public.update(key for _, key in record.links())
    if public and game_kinds <= turn.records.kinds.keys():
        games += [game for feature in turn.features for game in feature.boards_showing(turn.records, public)]
    return games


def _keep_headline(turn: Turn) -> None:
    """A change that was announced in public can be named in public when it is undone."""
    here = (post for post in turn.outbox.posts if (post.channel or turn.caller.channel) == turn.entry.channel)
    announced = [post.card.text for post in here if not post.anonymous]
    if announced and not (turn.entry.visibility or turn.entry.fact or turn.entry.text):
        turn.sum_up(announced[0].partition("\n")[0])


def explain(error: Exception, during: str) -> Outbox:
    """What to tell the caller, and nobody else, about a turn that changed nothing."""
    if isinstance(error, NotationError):
        pointer = error.pointer.replace("`", "'").replace("@", "＠")
        text = f"{escape(error.reason)}\n```\n{pointer}\n```"
    elif isinstance(error, UserError):
        text = escape(str(error))
    elif trouble := fault(error):
        log.error("%s failed because %s", during, trouble)
        text = f"I cannot do that now, because {trouble}. Nothing was changed. Please tell whoever hosts Footpad."
    else:
        reference = new_id()
        log.error("Reference %s: %s failed", reference, during, exc_info=error)
        text = f"Sorry, that went wrong on my side, and nothing was changed. The host can look up `{reference}`."
    return Outbox(replies=[Card(text, tone=Tone.REFUSAL)], failed=True)
