"""One message when the bot joins a server."""

from datetime import timedelta

import discord

from bot.ui import Button, Card, Style, TableCog, home, incoming
from bot.ui.cards import Post
from bot.ui.cog import Host
from bot.ui.memory import short_memory

HELLO = Card(
    "### Footpad is here\n"
    "I roll dice, keep the GM's secrets and move the guards.\n"
    "Press **Play** to run a heist, play one alone, or just roll. `/play` does the same at any time.",
    [Button("Play", home.BUTTON.route, Style.MAIN)],
)
_NEW_FOR = timedelta(minutes=10)


class Hello(TableCog):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._couriers = host.desk.couriers
        self._greeted = short_memory(_NEW_FOR.total_seconds())

    @TableCog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """After a lost connection Discord can announce a server again, so the time of joining is what counts."""
        joined = guild.me.joined_at
        if joined is not None and discord.utils.utcnow() - joined > _NEW_FOR:
            return
        if (guild.id, joined) in self._greeted:
            return
        self._greeted[guild.id, joined] = True
        if channel := _where_to_speak(guild):
            await self._couriers.to(channel.id).post(Post(HELLO), "")


def _where_to_speak(guild: discord.Guild) -> discord.TextChannel | None:
    """The server's own channel for welcomes, or else the first where everyone can talk, or else the first of all."""
    allowed = [
        channel
        for channel in guild.text_channels
        if not channel.is_news() and incoming.may_post(channel.permissions_for(guild.me), in_thread=False)
    ]
    if guild.system_channel in allowed:
        return guild.system_channel
    public = [channel for channel in allowed if channel.permissions_for(guild.default_role).send_messages]
    return next(iter(public or allowed), None)
