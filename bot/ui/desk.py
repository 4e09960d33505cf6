"""Between Discord and the table: requests are made here, and their outboxes are sent from here."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from cachetools import TTLCache

from bot.campaign.caller import Caller
from bot.core.errors import UserError
from bot.ui import deadlines, incoming, render
from bot.ui.advice import Advice
from bot.ui.boards import Boards
from bot.ui.cards import Card, Item, Outbox, Route
from bot.ui.clock import Clock
from bot.ui.copies import Copies
from bot.ui.courier import Couriers
from bot.ui.flood import FloodLimit
from bot.ui.handlers import Handler
from bot.ui.memory import short_memory
from bot.ui.offload import offload
from bot.ui.options import Suggest
from bot.ui.requests import Request
from bot.ui.responder import TOKEN_LIFE, Responder
from bot.ui.table import Table, explain
from data import privacy

OUTDATED = UserError("That is from an older Footpad and no longer works. Please run the command again.")

_SPARE_BITS = 22
"""The part of a Discord id that is not its time."""
_KEYSTROKES = 3
"""How many requests for suggestions a person may make for each command that they may send."""
_PATIENCE_WITH_COPIES = 2
_NOTE_USE_EVERY = 60 * 60
"""Seconds."""


class Desk:
    def __init__(self, client: discord.Client, table: Table, flood: FloodLimit) -> None:
        self.couriers = Couriers(client)
        self.copies = Copies(self.couriers)
        self.clock = Clock(table.store, self._wake)
        self._client = client
        self._table = table
        self._flood = flood
        self._typing = flood.times(_KEYSTROKES)
        self._boards = Boards(self.couriers, table)
        self._advice = Advice()
        self._panels: TTLCache[tuple[str, str, str], Callable[[Card], Awaitable[None]]] = short_memory(TOKEN_LIFE)
        """By campaign, game and person: how to redraw their open panel. Without it, a panel is mended when pressed."""
        self._used_lately: TTLCache[int, bool] = short_memory(_NOTE_USE_EVERY)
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
        responder = Responder(interaction, self.couriers)
        with self._run(interaction.id), closing(responder):
            try:
                request = incoming.request_of(interaction, campaign, lambda: responder.failed)
                self._require_open()
                self._flood.admit(request.caller.user, request.caller.server)
                outbox = await self._table.take(request, handler, arguments)
                if outbox is None:
                    return
                if outbox.sets_deadlines:
                    self.clock.look()
                await _draw_pictures(outbox)
            except Exception as error:
                outbox = explain(error, handler.name)
            await self._send(interaction, responder, outbox)

    async def refuse(self, interaction: discord.Interaction, error: Exception, during: str) -> None:
        """Answer an interaction that never reached the table."""
        await Responder(interaction, self.couriers).deliver(explain(error, during))

    async def route(self, interaction: discord.Interaction) -> None:
        """Take a press or a form to its action. All it needs is in the custom id, so a restart changes nothing."""
        custom_id = incoming.data_of(interaction).get("custom_id", "")
        if interaction.type is discord.InteractionType.modal_submit:
            custom_id = render.without_nonce(custom_id)
        route = Route.parse(custom_id)
        try:
            action = self._table.actions[route.action]
            arguments = action.arguments(route)
        except (KeyError, ValueError):
            await self.refuse(interaction, OUTDATED, route.action)
        else:
            await self.play(interaction, action, arguments, route.campaign or None)

    async def suggest(
        self, interaction: discord.Interaction, handler: Handler[...], suggest: Suggest, typed: str
    ) -> list[Item]:
        request = incoming.request_of(interaction)
        try:
            self._typing.admit(request.caller.user, request.caller.server)
        except UserError:
            return []
        return await self._table.suggest(request, handler, suggest, typed)

    async def act(self, caller: Caller, campaign: str, handler: Handler[...], **arguments: Any) -> Outbox | None:
        """Take a turn that no interaction asked for. What is public is posted, and the rest is only returned."""
        self._require_open()
        now = discord.utils.utcnow()
        key = discord.utils.time_snowflake(now) + secrets.randbits(_SPARE_BITS)
        with self._run(key):
            outbox = await self._table.take(Request(key, caller, int(now.timestamp()), campaign), handler, arguments)
            if outbox is not None:
                if outbox.sets_deadlines:
                    self.clock.look()
                await self._send_by_courier(outbox, caller.channel)
        return outbox

    async def _wake(self, caller: Caller, campaign: str, subject: str, awake_since: int) -> bool:
        outbox = await self.act(caller, campaign, deadlines.WAKE, subject=subject, awake_since=awake_since)
        return outbox is not None and not outbox.failed

    async def finish(self, patience: float) -> None:
        """Refuse new turns, and let the running ones commit and answer."""
        self._closing = True
        self.clock.stop()
        if self._running:
            await asyncio.wait(list(self._running.values()), timeout=patience)
        await self.copies.finish(_PATIENCE_WITH_COPIES)
        await self.clock.close()

    async def _send(self, interaction: discord.Interaction, responder: Responder, outbox: Outbox) -> None:
        await responder.deliver(outbox)
        if outbox.board and not responder.expired:
            await self._boards.bring(outbox, responder)
        if responder.expired:
            await self._make_up_for_lateness(interaction, responder, outbox)
            return
        self.copies.of_posts(outbox, interaction.channel_id or 0)
        if outbox.panel_of:
            whose = outbox.campaign, outbox.panel_of, str(interaction.user.id)
            self._panels[whose] = partial(responder.redraw, outbox.campaign)
        await self._redraw_panels(outbox)
        shut_out_of = await self._boards.refresh(outbox, responder)
        await self._advise(interaction, responder, shut_out_of)

    async def _make_up_for_lateness(
        self, interaction: discord.Interaction, responder: Responder, outbox: Outbox
    ) -> None:
        """The caller was told that it failed, and will try again. Only Discord's answer shows that, never a clock."""
        if await self._table.take_back(outbox.campaign, interaction.id):
            # Another turn may have drawn a board in the meantime.
            outbox = Outbox(outbox.campaign, stale_boards=outbox.stale_boards)
        if responder.channel and responder.has_access:
            await self._send_by_courier(outbox, responder.channel)

    async def _send_by_courier(self, outbox: Outbox, channel: int) -> None:
        for post in outbox.posts:
            await self.couriers.to(post.channel or channel).post(post, outbox.campaign)
        self.copies.of_posts(outbox, channel)
        await self._boards.bring(outbox, self.couriers.to(channel))
        await self._redraw_panels(outbox)
        await self._boards.refresh(outbox, self.couriers.to(channel))

    async def _advise(self, interaction: discord.Interaction, responder: Responder, shut_out_of: set[int]) -> None:
        user, lost = str(interaction.user.id), responder.undelivered
        if interaction.guild_id and incoming.lacks_bot_user(interaction):
            await self._note_use(interaction.guild_id)
            card = self._advice.on_server(user, interaction.guild_id, invite_link(self._client), lost)
        else:
            for post in lost:
                if post.channel and not self.couriers.to(post.channel).has_access:
                    shut_out_of.add(post.channel)
                if not post.channel and responder.channel and not responder.has_access:
                    shut_out_of.add(responder.channel)
            card = self._advice.on_channels(user, shut_out_of, lost)
        if card and interaction.response.is_done():
            await responder.reply(card, "")

    async def _note_use(self, server: int) -> None:
        """Looking things up is use too, though it leaves nothing in the journal."""
        if server not in self._used_lately:
            self._used_lately[server] = True
            async with self._table.store.transaction() as db:
                await privacy.note_use(db, server, int(discord.utils.utcnow().timestamp()))

    async def _redraw_panels(self, outbox: Outbox) -> None:
        for (game, user), card in outbox.open_panels.items():
            if redraw := self._panels.get((outbox.campaign, game, user)):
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


def invite_link(client: discord.Client) -> str:
    permissions = discord.Permissions(
        view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
    )
    return discord.utils.oauth_url(client.application_id or 0, permissions=permissions)


async def _draw_pictures(outbox: Outbox) -> None:
    outbox.replies = [await _drawn(card) for card in outbox.replies]
    if outbox.refreshed:
        outbox.refreshed = await _drawn(outbox.refreshed)


async def _drawn(card: Card) -> Card:
    if card.drawing is None:
        return card
    return replace(card, picture=await offload(card.drawing, quick=True))
