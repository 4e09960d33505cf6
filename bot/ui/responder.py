"""Answering one interaction in time, and to the right people."""

import asyncio
import logging
from collections.abc import Awaitable
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.ui import incoming, render
from bot.ui.cards import Card, Outbox, Post

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
"""Seconds. Discord allows three."""

_NETWORK_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
_DONE = Card("Done.")
_TOO_SLOW_FOR_A_FORM = Card("I was too slow to open that form. Please try again.")


class Responder:
    """Answers directly when the turn is quick, and holds Discord off with a deferral when it is not."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)
        self._deferral: asyncio.Task[bool] | None = None
        self._placeholder = False

    @property
    def failed(self) -> bool:
        """Whether Discord has already told the caller that the command failed."""
        return self._deferral is not None and self._deferral.done() and not self._deferral.result()

    def stop(self) -> None:
        self._timer.cancel()

    def _start_deferring(self) -> None:
        # Deferring fixes who sees the first reply, so it is always the caller alone. A press needs no placeholder.
        self._placeholder = self._interaction.message is None
        deferring = self._interaction.response.defer(ephemeral=self._placeholder, thinking=self._placeholder)
        self._deferral = asyncio.create_task(self._attempt(deferring))

    async def deliver(self, outbox: Outbox) -> None:
        """Send the caller's part and then the public part: Discord shows everyone the options of a public reply."""
        self.stop()
        if self._deferral:
            await self._deferral
        interaction, replies = self._interaction, list(outbox.replies)
        if outbox.form and self._deferral:
            replies.append(_TOO_SLOW_FOR_A_FORM)
        elif outbox.form:
            await self._attempt(interaction.response.send_modal(render.modal(outbox.form, outbox.campaign)))
        if outbox.refreshed and interaction.message and interaction.message.flags.ephemeral:
            await self._attempt(self._refresh(outbox.refreshed, outbox.campaign))
        elif outbox.refreshed:
            replies.insert(0, outbox.refreshed)
        answered_in_public = not replies and not interaction.response.is_done() and self._opens_here(outbox)
        if not replies and not answered_in_public and (self._placeholder or not interaction.response.is_done()):
            replies.append(_DONE)
        for card in replies:
            await self._attempt(self._reply(card, outbox.campaign))
        for post in outbox.posts:
            await self._attempt(self._post(post, outbox.campaign, as_answer=answered_in_public))
            answered_in_public = False

    def _opens_here(self, outbox: Outbox) -> bool:
        spoke_first = outbox.form or outbox.refreshed
        return (
            not spoke_first and bool(outbox.posts) and outbox.posts[0].channel is None and not outbox.posts[0].anonymous
        )

    async def _refresh(self, card: Card, campaign: str) -> None:
        interaction = self._interaction
        edit = interaction.edit_original_response if self._deferral else interaction.response.edit_message
        await edit(**self._render(card, campaign, editing=True))

    async def _reply(self, card: Card, campaign: str) -> None:
        interaction = self._interaction
        if self._placeholder:
            self._placeholder = False
            await interaction.edit_original_response(**self._render(card, campaign, editing=True))
        elif interaction.response.is_done():
            await interaction.followup.send(**self._render(card, campaign), ephemeral=True)
        else:
            await interaction.response.send_message(**self._render(card, campaign), ephemeral=True)

    async def _post(self, post: Post, campaign: str, *, as_answer: bool) -> None:
        interaction = self._interaction
        if as_answer:
            await interaction.response.send_message(**self._render(post.card, campaign))
            return
        channel = post.channel or (interaction.channel_id if self._may_post() else None)
        if channel is not None:
            sending = interaction.client.get_partial_messageable(channel).send(**self._render(post.card, campaign))
            if await self._attempt(sending):
                return
        if not post.anonymous:
            await interaction.followup.send(**self._render(post.card, campaign))

    def _render(self, card: Card, campaign: str, *, editing: bool = False) -> dict[str, Any]:
        if card.picture and self._interaction.guild_id and not self._interaction.app_permissions.attach_files:
            card = replace(card, picture=None)
        return render.message(card, campaign, editing=editing)

    def _may_post(self) -> bool:
        interaction = self._interaction
        return (
            interaction.guild_id is not None
            and interaction.client.get_guild(interaction.guild_id) is not None
            and incoming.may_post(
                interaction.app_permissions, in_thread=isinstance(interaction.channel, discord.Thread)
            )
        )

    async def _attempt(self, sending: Awaitable[object]) -> bool:
        """One message that fails must not stop the rest: the turn has committed."""
        try:
            await sending
        except _NETWORK_FAULTS as error:
            log.warning("A message for interaction %s was not delivered: %s", self._interaction.id, error)
            return False
        return True
