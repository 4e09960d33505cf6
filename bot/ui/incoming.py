"""Reading an interaction: who sent it, from where, and what they filled in."""

from collections.abc import Iterator
from typing import Any, cast

import discord

from bot.campaign.caller import Caller
from bot.core.text import tidy


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    name = tidy(user.display_name) or user.name
    here = interaction.channel_id or user.id
    if interaction.guild_id is None or not _bot_is_member(interaction, interaction.guild_id):
        return Caller(str(user.id), name, server=user.id, personal=True, channel=here)
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    holder = channel.parent if isinstance(channel, discord.Thread) else channel
    return Caller(
        str(user.id),
        name,
        server=interaction.guild_id,
        personal=False,
        channel=here,
        parent=parent,
        category=getattr(holder, "category_id", None),
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
    )


def _bot_is_member(interaction: discord.Interaction, server: int) -> bool:
    if interaction.is_guild_integration():
        return True
    return not interaction.is_user_integration() and interaction.client.get_guild(server) is not None


def may_post_in(interaction: discord.Interaction, channel: int) -> bool | None:
    """Whether the bot can post in a channel of this server, or None if it knows of no such channel."""
    guild = interaction.guild
    if guild is None or (found := guild.get_channel_or_thread(channel)) is None:
        return None
    return may_post(found.permissions_for(guild.me), in_thread=isinstance(found, discord.Thread))


def may_post(allowed: discord.Permissions, *, in_thread: bool) -> bool:
    return allowed.embed_links and (allowed.send_messages_in_threads if in_thread else allowed.send_messages)


def data_of(interaction: discord.Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data or {})


def fields_of(interaction: discord.Interaction) -> dict[str, str]:
    """A form's answers by key, or the options typed so far into a command."""
    return dict(_answers(data_of(interaction)))


def _answers(node: dict[str, Any]) -> Iterator[tuple[str, str]]:
    children = [*node.get("components", []), *node.get("options", []), *filter(None, [node.get("component")])]
    for child in children:
        if "value" in child or "values" in child:
            answer = child["value"] if "value" in child else ",".join(child["values"])
            yield child.get("custom_id") or child["name"], "" if answer is None else str(answer)
        yield from _answers(child)
