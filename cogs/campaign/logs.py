"""`/campaign log`: the channel that gets a copy of public results."""

from typing import Annotated

import discord

from bot.core import UserError
from bot.core.text import bold, listed
from bot.ui import Button, Card, Nature, Option, Turn, action, command
from bot.ui.requests import Posting
from data import campaigns as stored
from data import journal

_MOST_NAMED = 10
_CANNOT_POST = "I need View Channel, Send Messages and Embed Links there."

LogChannel = Annotated[discord.TextChannel | None, Option("Where the copies go. Leave it out to see or stop them")]


@command("campaign log", Nature.CHANGES, gm=True, needs=())
async def name_log(turn: Turn, channel: LogChannel = None) -> None:
    """Name a channel that gets a copy of public results"""
    if turn.caller.personal:
        raise UserError("A log channel needs a server with Footpad in it.")
    if channel is None:
        await _show(turn)
        return
    if turn.access.posting_in(channel.id) is not Posting.ALLOWED:
        raise UserError(f"I cannot post in that channel. {_CANNOT_POST}")
    if not turn.access.caller_may_post(channel.id):
        raise UserError("You cannot post in that channel yourself, so you cannot send copies there.")
    await stored.set_log(turn.db, turn.campaign.id, channel.id)
    turn.outbox.log = None
    lines = await _terms(turn, channel.id)
    if turn.campaign.log not in (None, channel.id):
        lines.insert(1, f"<#{turn.campaign.log}> gets no more.")
    turn.reply(Card("\n".join(lines), [Button("Stop copying", stop.route())]))
    turn.post(f"{turn.who} made <#{channel.id}> the log of {bold(turn.campaign.name)}.")


@action("campaign.unlog", Nature.CHANGES, gm=True, needs=())
async def stop(turn: Turn) -> None:
    if turn.campaign.log is None:
        raise UserError("This campaign has no log channel.")
    await stored.set_log(turn.db, turn.campaign.id, None)
    turn.outbox.log = None
    turn.refresh(f"<#{turn.campaign.log}> gets no more copies. Those that are there stay.")


async def _show(turn: Turn) -> None:
    turn.journalled = False
    if turn.campaign.log is None:
        turn.reply("This campaign has no log channel. Give `/campaign log` a `channel` to copy public results there.")
        return
    lines = await _terms(turn, turn.campaign.log)
    posting = turn.access.posting_in(turn.campaign.log)
    if posting is Posting.NO_SUCH_CHANNEL:
        lines = ["The log channel has been deleted, so **nothing is being copied**."]
    elif posting is Posting.REFUSED:
        lines = [f"I can no longer post in <#{turn.campaign.log}>, so **nothing is being copied**. {_CANNOT_POST}"]
    turn.reply(Card("\n".join(lines), [Button("Stop copying", stop.route())]))


async def _terms(turn: Turn, log: int) -> list[str]:
    lines = [
        f"<#{log}> gets a copy of each public result, with no buttons or pings.",
        "Nothing secret is copied, and nothing from a private thread or from a channel that has fewer readers.",
    ]
    rooms = {turn.caller.room, *await journal.rooms(turn.db, turn.campaign.id)}
    if narrower := [f"<#{room}>" for room in sorted(rooms) if not turn.access.may_repeat(room, log)]:
        if len(narrower) > _MOST_NAMED:
            narrower[_MOST_NAMED:] = [f"{len(narrower) - _MOST_NAMED:,} more"]
        lines.append(f"**That leaves out {listed(narrower)}.** To copy a channel, give the log the same readers.")
    return lines
