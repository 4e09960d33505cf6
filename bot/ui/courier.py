"""Sending through a channel, which needs no interaction."""

import logging
from dataclasses import replace
from typing import Any, Protocol

import aiohttp
import discord

from bot.ui import render
from bot.ui.cards import Card, Post

log = logging.getLogger(__name__)

NETWORK_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)


class Poster(Protocol):
    """A way to say things in public, in one channel unless a post names another."""

    @property
    def channel(self) -> int | None: ...

    async def post(self, post: Post, campaign: str) -> int | None:
        """Give the message's id if it got through."""


class Courier:
    def __init__(self, client: discord.Client, channel: int) -> None:
        self._client = client
        self.channel = channel

    async def post(self, post: Post, campaign: str) -> int | None:
        channel = post.channel or self.channel
        try:
            sent = await self._client.get_partial_messageable(channel).send(
                **self._render(post.card, campaign, channel)
            )
        except NETWORK_FAULTS as error:
            log.warning("A message for channel %s was not delivered: %s", channel, error)
            return None
        return sent.id

    async def edit(self, message: int, card: Card, campaign: str) -> None:
        await self._message(message).edit(**self._render(card, campaign, self.channel, editing=True))

    async def delete(self, message: int) -> None:
        await self._message(message).delete()

    def _message(self, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(self.channel).get_partial_message(message)

    def _render(self, card: Card, campaign: str, channel: int, *, editing: bool = False) -> dict[str, Any]:
        known = self._client.get_channel(channel)
        if card.picture and isinstance(known, discord.abc.GuildChannel | discord.Thread):
            may_attach = known.permissions_for(known.guild.me).attach_files
            card = card if may_attach else replace(card, picture=None)
        return render.message(card, campaign, editing=editing)
