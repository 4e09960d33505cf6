"""Answering one interaction in time, and to the right people."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import discord

from bot.ui import incoming, render
from bot.ui.cards import Card, Outbox, Post, Tone
from bot.ui.courier import NETWORK_FAULTS, Couriers, Sent

log = logging.getLogger(__name__)

T = TypeVar("T")
_Edit = Callable[..., Awaitable[discord.Message]]

DEFER_AFTER = 1.5
"""Seconds. Discord allows three."""
TOKEN_LIFE = 14 * 60
"""Seconds for which an interaction's messages can be edited through it. Discord allows 15 minutes."""

_DONE = Card("Done.")
_TOO_SLOW_FOR_A_FORM = Card("I was too slow to open that form. Please try again.")


class Responder:
    """Answers directly when the turn is quick, and holds Discord off with a deferral when it is not."""

    def __init__(self, interaction: discord.Interaction, couriers: Couriers) -> None:
        self.expired = False
        """The interaction came too late to be answered, so nobody has seen anything of it."""
        self.undelivered: list[Post] = []
        """What could go neither through its channel nor through the interaction."""
        self._interaction = interaction
        self._couriers = couriers
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)
        self._deferral: asyncio.Task[object] | None = None
        self._placeholder = False
        self._spoken = False
        self._private_answer: int | None = None
        """The id of the first private reply that got through."""
        self._followed_up: discord.WebhookMessage | None = None
        """The first private reply, if it could not be the direct answer."""

    @property
    def failed(self) -> bool:
        """Whether Discord has already told the caller that the command failed."""
        return self._deferral is not None and self._deferral.done() and not self._deferral.result()

    @property
    def channel(self) -> int | None:
        return self._interaction.channel_id

    @property
    def has_access(self) -> bool:
        interaction = self._interaction
        if self.channel is None or interaction.client.get_guild(interaction.guild_id or 0) is None:
            return False
        allowed = incoming.may_post(
            interaction.app_permissions, in_thread=isinstance(interaction.channel, discord.Thread)
        )
        return allowed and self.channel not in self._couriers.shut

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
        board_comes_here = outbox.board and (outbox.page is None or outbox.page.channel == self.channel)
        if board_comes_here and not (replies or outbox.posts or outbox.refreshed):
            return
        await self._stop_waiting()
        if outbox.form and self._deferral:
            replies.append(_TOO_SLOW_FOR_A_FORM)
        elif outbox.form:
            await self._attempt(interaction.response.send_modal(render.modal(outbox.form, outbox.campaign)))
        if outbox.refreshed and interaction.message and interaction.message.flags.ephemeral:
            await self._attempt(self._refresh(interaction.message.id, outbox.refreshed, outbox.campaign))
        else:
            await self._reset_menu()
            if outbox.refreshed:
                replies.insert(0, outbox.refreshed)
        for card in replies:
            await self.reply(card, outbox.campaign)
        self._spoken = bool(self._spoken or outbox.form or outbox.refreshed)
        for post in outbox.posts:
            await self.post(post, outbox.campaign)
        for card in outbox.postscripts:
            await self.reply(card, outbox.campaign)
        if outbox.on_boards and interaction.message and not (self._spoken or self._deferral):
            # The board that was pressed is about to show the result.
            self._spoken = True
            await self._attempt(interaction.response.defer())
        await self._acknowledge(outbox.campaign)

    async def reply(self, card: Card, campaign: str) -> None:
        """Tell the caller alone."""
        self._spoken = True
        if not self.expired:
            await self._attempt(self._reply(card, campaign))

    async def post(self, post: Post, campaign: str, *, as_layout: bool = False) -> Sent | None:
        """Say something in public: as the answer, or else through the channel, or else as a follow-up."""
        await self._stop_waiting()
        sent = None
        may_show_the_caller = not (post.channel or post.anonymous)
        if may_show_the_caller and not (self._spoken or self._deferral):
            sent = await self._answer_in_public(post.card, campaign, as_layout)
        await self._acknowledge(campaign)
        if sent or self.expired:
            return sent
        if channel := post.channel or (self.channel if self.has_access else None):
            sent = await self._couriers.to(channel).post(post, campaign, as_layout=as_layout)
        if sent is None and may_show_the_caller:
            sent = await self._follow_up_in_public(post.card, campaign, as_layout)
        if sent is None:
            self.undelivered.append(post)
        return sent

    async def _answer_in_public(self, card: Card, campaign: str, as_layout: bool) -> Sent | None:
        self._spoken = True
        interaction = self._interaction
        message = self._render(card, campaign, as_layout=as_layout)
        answer = await self._attempt(interaction.response.send_message(**message))
        if answer is None or answer.message_id is None:
            return None
        edit = partial(self._edit, answer.message_id, interaction.edit_original_response, campaign)
        return Sent(answer.message_id, edit, partial(self._delete, interaction.delete_original_response))

    async def _follow_up_in_public(self, card: Card, campaign: str, as_layout: bool) -> Sent | None:
        message = self._render(card, campaign, as_layout=as_layout)
        sent = await self._attempt(self._interaction.followup.send(**message, wait=True))
        if sent is None:
            return None
        return Sent(sent.id, partial(self._edit, sent.id, sent.edit, campaign), partial(self._delete, sent.delete))

    async def _edit(self, message: int, edit: _Edit, campaign: str, card: Card) -> bool:
        editing = self._attempt(edit(**self._render(card, campaign, editing=True, as_layout=True)))
        return await self._couriers.editing(message, editing)

    async def _delete(self, delete: Callable[[], Awaitable[None]]) -> bool:
        async def remove() -> bool:
            await delete()
            return True

        return bool(await self._attempt(remove()))

    async def _reset_menu(self) -> None:
        """A menu goes on showing what was picked, and picking that again sends nothing, until it is redrawn."""
        interaction = self._interaction
        if interaction.message is None or "values" not in incoming.data_of(interaction):
            return
        self._spoken = True
        # A later edit has redrawn the menu already, and this copy would put the older text and picture back.
        if not self._couriers.has_changed(interaction.message):
            await self._attempt(self._redraw_controls(interaction.message))
        if not (interaction.response.is_done() or self.expired):
            await self._attempt(interaction.response.defer())

    async def _redraw_controls(self, message: discord.Message) -> None:
        interaction, view = self._interaction, render.same_controls(message)
        if not interaction.response.is_done():
            await interaction.response.edit_message(view=view)
            return
        # Discord does not promise that a pick which was answered with a form still has a message to edit.
        with suppress(discord.NotFound):
            await interaction.edit_original_response(view=view)

    async def redraw(self, campaign: str, card: Card) -> None:
        """Turn the first private reply into this card. If none got through, the direct answer may be public."""
        if self._private_answer is not None:
            edit = self._followed_up.edit if self._followed_up else self._interaction.edit_original_response
            await self._edit(self._private_answer, edit, campaign, card)

    async def _stop_waiting(self) -> None:
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    async def _acknowledge(self, campaign: str) -> None:
        """Discord wants some answer, even when all that there is to say goes elsewhere."""
        if self._placeholder or not (self._spoken or self._deferral):
            await self.reply(_DONE, campaign)

    async def _refresh(self, message: int, card: Card, campaign: str) -> None:
        interaction = self._interaction
        edit = interaction.edit_original_response if self._deferral else interaction.response.edit_message
        await edit(**self._render(card, campaign, editing=True, as_layout=True))
        self._private_answer = message

    async def _reply(self, card: Card, campaign: str) -> None:
        interaction = self._interaction
        # A private card with controls is edited in place, and should not change its looks at the first press.
        message = self._render(card, campaign, editing=self._placeholder, as_layout=bool(card.controls))
        if self._placeholder:
            self._placeholder = False
            sent = (await interaction.edit_original_response(**message)).id
        elif interaction.response.is_done():
            follow_up = await interaction.followup.send(**message, ephemeral=True, wait=True)
            sent = follow_up.id
            if self._private_answer is None:
                self._followed_up = follow_up
        else:
            sent = (await interaction.response.send_message(**message, ephemeral=True)).message_id or interaction.id
        if self._private_answer is None:
            self._private_answer = sent

    def _render(self, card: Card, campaign: str, *, editing: bool = False, as_layout: bool) -> dict[str, Any]:
        interaction, commands = self._interaction, self._couriers.commands
        if card.tone is Tone.REFUSAL:
            commands = commands.except_in([*incoming.fields_of(interaction).values(), interaction.user.display_name])
        return render.message(
            card,
            campaign,
            editing=editing,
            as_layout=as_layout,
            commands=commands,
            may_attach=interaction.guild_id is None or interaction.app_permissions.attach_files,
        )

    async def _attempt(self, sending: Awaitable[T]) -> T | None:
        """One message that fails must not stop the rest: the turn has committed."""
        try:
            return await sending
        except NETWORK_FAULTS as error:
            if isinstance(error, discord.NotFound) and not self._interaction.response.is_done():
                self.expired = True
            log.warning("A message for interaction %s was not delivered: %s", self._interaction.id, error)
            return None
