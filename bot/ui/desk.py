"""Between Discord and the table: requests are made here, and their outboxes are sent from here."""

import asyncio
import secrets
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.campaign.caller import Caller
from bot.core.errors import UserError
from bot.ui import incoming
from bot.ui.boards import Boards
from bot.ui.cards import Card, Item, Outbox, Route
from bot.ui.courier import Courier
from bot.ui.flood import FloodLimit
from bot.ui.handlers import Handler
from bot.ui.offload import offload
from bot.ui.options import Suggest
from bot.ui.panels import OpenPanels, Whose
from bot.ui.requests import Request
from bot.ui.responder import Responder
from bot.ui.table import Table, explain

OUTDATED = UserError("That is from an older Footpad and no longer works. Please run the command again.")

_SPARE_BITS = 22
"""The part of a Discord id that is not its time."""


class Desk:
    def __init__(self, client: discord.Client, table: Table, flood: FloodLimit) -> None:
        self._client = client
        self._table = table
        self._flood = flood
        self._boards = Boards(client, table)
        self._panels = OpenPanels()
        self._running: dict[int, asyncio.Future[None]] = {}
        self._closing = False

    async def play(
        self,
        interaction: discord.Interaction,
        handler: Handler[...],
        arguments: Mapping[str, Any],
        campaign: str | None = None,
    ) -> None:
        """Take an interaction's turn, and answer once it has committed."""
        if interaction.id in self._running:
            return
        responder = Responder(interaction)
        with self._run(interaction.id), closing(responder):
            try:
                request = incoming.request_of(interaction, campaign, lambda: responder.failed)
                self._require_open()
                self._flood.admit(request.caller.user, request.caller.server)
                outbox = await self._table.take(request, handler, arguments)
                if outbox is None:
                    return
                await _draw_pictures(outbox)
            except Exception as error:
                outbox = explain(error, handler.name)
            await responder.deliver(outbox)
            if outbox.panel_of:
                whose = Whose(outbox.campaign, outbox.panel_of, str(interaction.user.id))
                self._panels.remember(whose, partial(responder.redraw, outbox.campaign))
            await self._redraw_panels(outbox)
            await self._boards.show(outbox, responder)

    async def route(self, interaction: discord.Interaction) -> None:
        """Take a press or a form to its action. All it needs is in the custom id, so a restart changes nothing."""
        route = Route.parse(incoming.data_of(interaction).get("custom_id", ""))
        try:
            action = self._table.actions[route.action]
            arguments = action.arguments(route)
        except (KeyError, ValueError):
            await Responder(interaction).deliver(explain(OUTDATED, route.action))
        else:
            await self.play(interaction, action, arguments, route.campaign or None)

    async def suggest(
        self, interaction: discord.Interaction, handler: Handler[...], suggest: Suggest, typed: str
    ) -> list[Item]:
        return await self._table.suggest(incoming.request_of(interaction), handler, suggest, typed)

    async def act(self, caller: Caller, campaign: str, handler: Handler[...], **arguments: Any) -> Outbox | None:
        """Take a turn that no interaction asked for. What is public is posted, and the rest is only returned."""
        self._require_open()
        now = discord.utils.utcnow()
        key = discord.utils.time_snowflake(now) + secrets.randbits(_SPARE_BITS)
        with self._run(key):
            outbox = await self._table.take(Request(key, caller, int(now.timestamp()), campaign), handler, arguments)
            if outbox is not None:
                courier = Courier(self._client, caller.channel)
                for post in outbox.posts:
                    await courier.post(post, outbox.campaign)
                await self._redraw_panels(outbox)
                await self._boards.show(outbox, courier)
        return outbox

    async def finish(self, patience: float) -> None:
        """Refuse new turns, and let the running ones commit and answer."""
        self._closing = True
        if self._running:
            await asyncio.wait(list(self._running.values()), timeout=patience)

    async def _redraw_panels(self, outbox: Outbox) -> None:
        for (game, user), card in outbox.open_panels.items():
            if redraw := self._panels.find(Whose(outbox.campaign, game, user)):
                await redraw(await _drawn(card))

    def _require_open(self) -> None:
        if self._closing:
            raise UserError("Footpad is restarting. Please try again in a moment.")

    @contextmanager
    def _run(self, key: int) -> Iterator[None]:
        self._running[key] = asyncio.get_running_loop().create_future()
        try:
            yield
        finally:
            self._running.pop(key).set_result(None)


async def _draw_pictures(outbox: Outbox) -> None:
    outbox.replies = [await _drawn(card) for card in outbox.replies]
    if outbox.refreshed:
        outbox.refreshed = await _drawn(outbox.refreshed)


async def _drawn(card: Card) -> Card:
    if card.drawing is None:
        return card
    return replace(card, picture=await offload(card.drawing, quick=True))
