"""The path of a command, written once for slash commands, buttons, menus and forms."""

import asyncio
import dataclasses
import inspect
import logging
from collections.abc import Mapping
from typing import Any

import discord
import msgspec
from msgspec.structs import replace

from bot.campaign import campaigns
from bot.campaign.caller import Caller
from bot.campaign.visibility import Visibility, require_keepable
from bot.core.dice import Dice, WatchedDice
from bot.core.errors import NotationError, UserError
from bot.core.names import fold
from bot.core.records import Record, Records, new_id
from bot.core.text import escape, shorten
from bot.core.world import Calendar, Character, Site
from bot.ui import incoming
from bot.ui.boards import Boards
from bot.ui.cards import Card, Item, Outbox, Post, Route, Tone
from bot.ui.flood import FloodLimit
from bot.ui.handlers import Action, Handler
from bot.ui.offload import offload
from bot.ui.options import Suggest
from bot.ui.render import MAX_ITEMS
from bot.ui.responder import Responder
from bot.ui.turn import System, Turn
from data import journal, news, records
from data.batches import Batches
from data.campaigns import Campaign
from data.store import Db, Store, fault

log = logging.getLogger(__name__)

OUTDATED = UserError("That is from an older Footpad and no longer works. Please run the command again.")

_CHOICE_LENGTH = 100


class _DroppedError(Exception):
    """The turn must neither take effect nor be answered: it was delivered before, or Discord has given up on it."""


class Table:
    def __init__(self, store: Store, dice: Dice, flood: FloodLimit) -> None:
        self._flood = flood
        self.store = store
        self.dice = dice
        self.systems: list[System] = []
        self.kinds: list[type[Record]] = [Calendar, Site, Character]
        self.actions: dict[str, Action[...]] = {}
        self._batches = Batches(store)
        self._boards = Boards(store, self.systems, self.kinds)
        self._running: dict[int, asyncio.Future[None]] = {}
        self._closing = False

    async def play(
        self,
        interaction: discord.Interaction,
        handler: Handler[...],
        arguments: Mapping[str, Any],
        pinned: str | None = None,
    ) -> None:
        """Take one turn, commit it, and only then answer."""
        if interaction.id in self._running:
            return
        self._running[interaction.id] = asyncio.get_running_loop().create_future()
        responder = Responder(interaction)
        try:
            try:
                if self._closing:
                    raise UserError("Footpad is restarting. Please try again in a moment.")
                outbox = await self._take_turn(interaction, handler, arguments, pinned, responder)
                outbox.replies = [await _drawn(card) for card in outbox.replies]
                outbox.refreshed = outbox.refreshed and await _drawn(outbox.refreshed)
            except _DroppedError:
                return
            except Exception as error:
                outbox = explain(error, handler.name)
            await responder.deliver(outbox)
            await self._show_boards(interaction, outbox, responder)
        finally:
            responder.stop()
            self._running.pop(interaction.id).set_result(None)

    async def route(self, interaction: discord.Interaction) -> None:
        """Take a press or a form to its action. All it needs is in the custom id, so a restart changes nothing."""
        route = Route.parse(incoming.data_of(interaction).get("custom_id", ""))
        try:
            action = self.actions[route.action]
            arguments = action.arguments(route)
        except (KeyError, ValueError):
            await Responder(interaction).deliver(explain(OUTDATED, route.action))
        else:
            await self.play(interaction, action, arguments, route.campaign or None)

    async def suggest(
        self, interaction: discord.Interaction, handler: Handler[...], suggest: Suggest, typed: str
    ) -> list[Item]:
        caller = incoming.caller_of(interaction)
        try:
            turn = await self._begin(interaction, handler, caller, await self._look_up(caller, None), self.store.reader)
            offered = suggest(turn)
            offered = await offered if inspect.isawaitable(offered) else offered
        except UserError:
            return []
        wanted = fold(typed)
        items = (Item(item, item) if isinstance(item, str) else item for item in offered)
        fitting = [item for item in items if wanted in fold(item.label) and len(item.value) <= _CHOICE_LENGTH]
        fitting.sort(key=lambda item: not fold(item.label).startswith(wanted))
        return [item._replace(label=shorten(item.label, _CHOICE_LENGTH)) for item in fitting[:MAX_ITEMS]]

    async def finish(self, patience: float) -> None:
        """Refuse new turns, and let the running ones commit and answer."""
        self._closing = True
        if self._running:
            await asyncio.wait(list(self._running.values()), timeout=patience)

    async def _show_boards(self, interaction: discord.Interaction, outbox: Outbox, responder: Responder) -> None:
        client, campaign = interaction.client, outbox.campaign
        if outbox.board and interaction.channel_id:
            await self._boards.bring(
                client,
                campaign,
                outbox.board,
                interaction.channel_id,
                lambda card: responder.post(Post(card), campaign),
            )
        for game in dict.fromkeys(outbox.stale_boards):
            if game != outbox.board:
                await self._boards.refresh(client, campaign, game)

    async def _take_turn(
        self,
        interaction: discord.Interaction,
        handler: Handler[...],
        arguments: Mapping[str, Any],
        pinned: str | None,
        responder: Responder,
    ) -> Outbox:
        caller = incoming.caller_of(interaction)
        self._flood.admit(caller.user, caller.server)
        if handler.reads or arguments.get("odds"):
            campaign = await self._look_up(caller, pinned)
            turn = await self._begin(interaction, handler, caller, campaign, self.store.reader)
            await _run(handler, turn, arguments)
            if turn.sequel is None:
                await self._keep_roll(turn, responder)
                return turn.outbox
            handler, arguments = dataclasses.replace(handler, run=turn.sequel), {}
        async with self.store.transaction() as db:
            turn = await self._begin(interaction, handler, caller, await campaigns.ensure(db, caller, pinned), db)
            await _run(handler, turn, arguments)
            await _save(handler, turn)
            if responder.failed:
                raise _DroppedError
        return turn.outbox

    async def _keep_roll(self, turn: Turn, responder: Responder) -> None:
        """A turn that changed nothing is journalled only if it rolled."""
        if turn.entry.visibility and not await self._batches.add(turn.entry, lambda: responder.failed):
            # This refuses, if the cause was that the campaign has just been deleted.
            await self._look_up(turn.caller, turn.campaign.id)
            raise _DroppedError

    async def _look_up(self, caller: Caller, pinned: str | None) -> Campaign:
        if campaign := await campaigns.current(self.store.reader, caller, pinned):
            return campaign
        async with self.store.transaction() as db:
            return await campaigns.ensure(db, caller)

    async def _begin(
        self, interaction: discord.Interaction, handler: Handler[...], caller: Caller, campaign: Campaign, db: Db
    ) -> Turn:
        if handler.gm:
            campaigns.require_gm(campaign, caller)
        kinds = self.kinds if handler.needs is None else handler.needs
        return Turn(
            caller=caller,
            campaign=campaign,
            records=Records(kinds, await records.load(db, campaign.id, [kind.kind for kind in kinds])),
            db=db,
            dice=WatchedDice(self.dice),
            systems=self.systems,
            entry=journal.Entry(
                id=interaction.id,
                campaign=campaign.id,
                channel=caller.channel,
                room=caller.room,
                user=caller.user,
                user_name=caller.name,
                at=int(discord.utils.utcnow().timestamp()),
                command=handler.name.replace(".", " "),
            ),
            fields=incoming.fields_of(interaction),
            chosen=incoming.data_of(interaction).get("values", []),
            pressed=interaction.message.id if interaction.message else None,
            pressed_in_private=bool(interaction.message and interaction.message.flags.ephemeral),
            access=incoming.Access(interaction),
            kinds=self.kinds,
            outbox=Outbox(campaign.id),
        )


async def _drawn(card: Card) -> Card:
    return dataclasses.replace(card, picture=await offload(card.drawing, quick=True)) if card.drawing else card


async def _run(handler: Handler[...], turn: Turn, arguments: Mapping[str, Any]) -> None:
    turn.visibility = arguments.get("visibility", Visibility.PUBLIC)
    if not arguments.get("odds"):
        require_keepable(
            turn.visibility, turn.campaign, turn.caller, in_game=handler.needs is None and not handler.open_numbers
        )
    if inspect.isawaitable(running := handler.run(turn, **arguments)):
        await running
    if turn.dice.drawn:
        turn.entry = replace(turn.entry, faces=msgspec.json.encode(turn.dice.drawn).decode())


async def _save(handler: Handler[...], turn: Turn) -> None:
    private = turn.visibility is Visibility.PRIVATE
    changes = [] if private else turn.records.changes()
    await records.write(turn.db, turn.campaign.id, changes, turn.records.new_stamp)
    await news.mark_seen(turn.db, turn.campaign.id, turn.caller.user, turn.seen)
    games = {system.game.kind for system in turn.systems if system.game}
    turn.outbox.stale_boards += [change.id for change in changes if change.kind in games]
    # A roll in the game is a move even if it changed nothing: whether it did may be a secret.
    if turn.undoable and (changes or (handler.needs is None and turn.entry.visibility and not private)):
        turn.entry = replace(turn.entry, overwritten=msgspec.json.encode(changes).decode())
    if turn.journalled and not await journal.add(turn.db, [turn.entry]):
        raise _DroppedError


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
    return Outbox(replies=[Card(text, tone=Tone.REFUSAL)])
