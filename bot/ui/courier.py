"""Sending through a channel, which needs no interaction."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple, Protocol, TypeVar

import aiohttp
import discord
from cachetools import TTLCache

from bot.ui import incoming, render
from bot.ui.cards import Card, Post
from bot.ui.command_mentions import CommandMentions
from bot.ui.memory import short_memory

log = logging.getLogger(__name__)

T = TypeVar("T")

NETWORK_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)

_UNKNOWN_CHANNEL = 10003
_SHUT_FOR = 5 * 60
"""Seconds. Discord bans a bot that is refused too often, so a channel that has refused is left alone for a while."""
_EDITS_MATTER_FOR = 60
"""Seconds. Longer than any press takes to be answered."""
_UNDER_WAY = datetime.max.replace(tzinfo=UTC)


class Sent(NamedTuple):
    """A public message. One that went through an interaction can be changed through it, for as long as that lasts."""

    id: int
    edit: Callable[[Card], Awaitable[bool]] | None = None
    delete: Callable[[], Awaitable[bool]] | None = None


class Poster(Protocol):
    """A way to say things in public, in one channel."""

    @property
    def channel(self) -> int | None: ...

    @property
    def has_access(self) -> bool:
        """Whether the bot can use the channel by itself, as far as is known."""

    async def post(self, post: Post, campaign: str, *, as_layout: bool = False) -> Sent | None:
        """None if it did not get through. Every edit makes a layout, so what is to be edited may begin as one."""


class Couriers:
    """Gives the courier for each channel, and remembers which channels have refused one."""

    def __init__(self, client: discord.Client) -> None:
        self.client = client
        self.shut: TTLCache[int, bool] = short_memory(_SHUT_FOR)
        self.commands = CommandMentions()
        self._edits: TTLCache[int, datetime | None] = short_memory(_EDITS_MATTER_FOR)

    def to(self, channel: int) -> "Courier":
        return Courier(self, channel)

    def try_again(self, channel: int) -> None:
        self.shut.pop(channel, None)

    async def editing(self, message: int, edit: Awaitable[discord.Message | None]) -> bool:
        """Make an edit, and note it for `has_changed`."""
        self._edits[message], edited = _UNDER_WAY, None
        try:
            edited = await edit
        finally:
            self._edits[message] = edited.edited_at if edited else None
        return edited is not None

    def has_changed(self, shown: discord.Message) -> bool:
        """Whether the bot has edited a message since Discord sent this copy of it."""
        latest = self._edits.get(shown.id)
        return latest is not None and (shown.edited_at is None or latest > shown.edited_at)


class Courier:
    def __init__(self, couriers: Couriers, channel: int) -> None:
        self._couriers = couriers
        self._target = couriers.client.get_partial_messageable(channel)
        self.channel = channel

    @property
    def has_access(self) -> bool:
        if self.channel in self._couriers.shut:
            return False
        allowed = self._permissions()
        in_thread = isinstance(self._couriers.client.get_channel(self.channel), discord.Thread)
        return allowed is None or incoming.may_post(allowed, in_thread=in_thread)

    async def post(self, post: Post, campaign: str, *, as_layout: bool = False) -> Sent | None:
        sent = await self._attempt(lambda: self._target.send(**self._render(post.card, campaign, as_layout=as_layout)))
        return Sent(sent.id) if sent else None

    async def edit(self, message: int, card: Card, campaign: str) -> bool:
        target = self._target.get_partial_message(message)
        edit = self._attempt(lambda: target.edit(**self._render(card, campaign, editing=True, as_layout=True)))
        return await self._couriers.editing(message, edit)

    async def delete(self, message: int) -> bool:
        """Whether it is gone, which it may have been already."""

        async def remove() -> bool:
            with suppress(discord.NotFound):
                await self._target.get_partial_message(message).delete()
            return True

        return bool(await self._attempt(remove))

    async def _attempt(self, request: Callable[[], Awaitable[T]]) -> T | None:
        if not self.has_access:
            return None
        try:
            try:
                return await request()
            except discord.DiscordServerError:
                # discord.py does not retry a 503, which is most often over by the next request.
                return await request()
        except NETWORK_FAULTS as error:
            if isinstance(error, discord.Forbidden) or getattr(error, "code", None) == _UNKNOWN_CHANNEL:
                self._couriers.shut[self.channel] = True
            log.warning("A message for channel %s was not delivered: %s", self.channel, error)
            return None

    def _permissions(self) -> discord.Permissions | None:
        """None for a channel that is in no cache."""
        known = self._couriers.client.get_channel(self.channel)
        if isinstance(known, discord.abc.GuildChannel) or (isinstance(known, discord.Thread) and known.parent):
            return known.permissions_for(known.guild.me)
        return None

    def _render(self, card: Card, campaign: str, *, editing: bool = False, as_layout: bool) -> dict[str, Any]:
        allowed = self._permissions()
        return render.message(
            card,
            campaign,
            editing=editing,
            as_layout=as_layout,
            commands=self._couriers.commands,
            may_attach=allowed is None or allowed.attach_files,
        )
