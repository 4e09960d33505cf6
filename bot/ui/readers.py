"""Comparing who can read two channels, from their permissions alone: the bot has no list of a server's members."""

import discord

Channel = discord.abc.GuildChannel


def may_repeat(server: discord.Guild | None, source: int, target: int) -> bool:
    """Whether everyone who can read the target is known to be able to read the source."""
    if source == target:
        return True
    if server is None:
        return False
    said_in, told_in = server.get_channel_or_thread(source), server.get_channel_or_thread(target)
    if isinstance(said_in, discord.Thread):
        said_in = None if said_in.is_private() else said_in.parent
    if isinstance(told_in, discord.Thread):
        told_in = told_in.parent
    if said_in is None or not _is_known(said_in):
        return False
    if is_open(said_in):
        return True
    if told_in is None or not _is_known(told_in):
        return False
    let_in_no_more = _named(told_in, may_view=True) <= _named(said_in, may_view=True)
    return let_in_no_more and _named(said_in, may_view=False) <= _named(told_in, may_view=False)


def is_open(channel: Channel) -> bool:
    """Whether everyone in its server can read it."""
    everyone = channel.guild.default_role.permissions
    return _is_known(channel) and everyone.view_channel and not _named(channel, may_view=False)


def _is_known(channel: Channel) -> bool:
    """Discord hides the permissions of a channel that the bot cannot view."""
    return channel.permissions_for(channel.guild.me).view_channel


def _named(channel: Channel, *, may_view: bool) -> set[int]:
    """The roles and people that the channel itself lets in, or keeps out. The bot is no reader."""
    me = channel.guild.me
    own = {me.id, *(role.id for role in me.roles if role.is_bot_managed())}
    return {who.id for who, overwrite in channel.overwrites.items() if overwrite.view_channel is may_view} - own
