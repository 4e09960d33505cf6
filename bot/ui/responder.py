"""Answering one interaction in time, and to the right people."""

import asyncio
import logging
from collections.abc import Awaitable
from dataclasses import replace
from typing import Any, TypeVar

import discord

from bot.ui import incoming, render
from bot.ui.cards import Card, Outbox, Post
from bot.ui.courier import NETWORK_FAULTS

log = logging.getLogger(__name__)

T = TypeVar("T")

DEFER_AFTER = 1.5
"""Seconds. Discord allows three."""

_DONE = Card("Done.")
_TOO_SLOW_FOR_A_FORM = Card("I was too slow to open that form. Please try again.")


class Responder:
    """Answers directly when the turn is quick, and holds Discord off with a deferral when it is not."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)
        self._deferral: asyncio.Task[object] | None = None
        self._placeholder = False
        self._spoken = False
        self._answered_in_private = False
        self._followed_up: discord.WebhookMessage | None = None
        """The first private reply, if it could not be the direct answer."""

    @property
    def failed(self) -> bool:
        """Whether Discord has already told the caller that the command failed."""
        return self._deferral is not None and self._deferral.done() and not self._deferral.result()

    @property
    def channel(self) -> int | None:
        return self._interaction.channel_id

    def close(self) -> None:
        self._timer.cancel()

    def _start_deferring(self) -> None:
        # Deferring fixes who sees the first reply, so it is always the caller alone. A press needs no placeholder.
        self._placeholder = self._interaction.message is None
        deferring = self._interaction.response.defer(ephemeral=self._placeholder, thinking=self._placeholder)
        self._deferral = asyncio.create_task(self._attempt(deferring))

    async def deliver(self, outbox: Outbox) -> None:
        """Send the caller's part and then the public part: Discord shows everyone the options of a public reply."""
        interaction, replies = self._interaction, list(outbox.replies)
        if outbox.board and not (replies or outbox.posts or outbox.refreshed):
            return
        await self._stop_waiting()
        if outbox.form and self._deferral:
            replies.append(_TOO_SLOW_FOR_A_FORM)
        elif outbox.form:
            await self._attempt(interaction.response.send_modal(render.modal(outbox.form, outbox.campaign)))
        if outbox.refreshed and interaction.message and interaction.message.flags.ephemeral:
            await self._attempt(self._refresh(outbox.refreshed, outbox.campaign))
        elif outbox.refreshed:
            replies.insert(0, outbox.refreshed)
        for card in replies:
            await self._attempt(self._reply(card, outbox.campaign))
        self._spoken = bool(replies or outbox.form or outbox.refreshed)
        for post in outbox.posts:
            await self.post(post, outbox.campaign)
        await self._acknowledge(outbox.campaign)

    async def post(self, post: Post, campaign: str) -> int | None:
        """Say something in public, and give the message's id if it got through."""
        await self._stop_waiting()
        interaction = self._interaction
        if not (self._spoken or self._deferral or post.channel or post.anonymous):
            self._spoken = True
            answer = await self._attempt(interaction.response.send_message(**self._render(post.card, campaign)))
            return answer.message_id if answer else None
        await self._acknowledge(campaign)
        sent: discord.Message | None = None
        if channel := post.channel or (interaction.channel_id if self._may_post() else None):
            sent = await self._attempt(
                interaction.client.get_partial_messageable(channel).send(**self._render(post.card, campaign))
            )
        if sent is None and not post.anonymous:
            sent = await self._attempt(interaction.followup.send(**self._render(post.card, campaign), wait=True))
        return sent.id if sent else None

    async def redraw(self, campaign: str, card: Card) -> None:
        """Turn the first private reply into this card. If none got through, the direct answer may be public."""
        if self._answered_in_private:
            edit = self._followed_up.edit if self._followed_up else self._interaction.edit_original_response
            await self._attempt(edit(**self._render(card, campaign, editing=True)))

    async def _stop_waiting(self) -> None:
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    async def _acknowledge(self, campaign: str) -> None:
        """Discord wants some answer, even when all that there is to say goes elsewhere."""
        if self._placeholder or not (self._spoken or self._deferral):
            self._spoken = True
            await self._attempt(self._reply(_DONE, campaign))

    async def _refresh(self, card: Card, campaign: str) -> None:
        interaction = self._interaction
        edit = interaction.edit_original_response if self._deferral else interaction.response.edit_message
        await edit(**self._render(card, campaign, editing=True))
        self._answered_in_private = True

    async def _reply(self, card: Card, campaign: str) -> None:
        interaction = self._interaction
        if self._placeholder:
            self._placeholder = False
            await interaction.edit_original_response(**self._render(card, campaign, editing=True))
        elif interaction.response.is_done():
            sent = await interaction.followup.send(**self._render(card, campaign), ephemeral=True, wait=True)
            if not self._answered_in_private:
                self._followed_up = sent
        else:
            await interaction.response.send_message(**self._render(card, campaign), ephemeral=True)
        self._answered_in_private = True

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

    async def _attempt(self, sending: Awaitable[T]) -> T | None:
        """One message that fails must not stop the rest: the turn has committed."""
        try:
            return await sending
        except NETWORK_FAULTS as error:
            log.warning("A message for interaction %s was not delivered: %s", self._interaction.id, error)
            return None
