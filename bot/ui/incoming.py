"""Reading an interaction: who sent it, from where, and what they filled in."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

import aiohttp
import discord

from bot.campaign.caller import Caller
from bot.core.errors import UserError
from bot.core.text import tidy
from bot.ui import home, readers
from bot.ui.requests import Access, Picked, Posting, Request


def request_of(
    interaction: discord.Interaction, campaign: str | None = None, abandoned: Callable[[], bool] = lambda: False
) -> Request:
    message = interaction.message
    return Request(
        id=interaction.id,
        caller=caller_of(interaction),
        at=int(discord.utils.utcnow().timestamp()),
        campaign=campaign,
        fields=fields_of(interaction),
        chosen=data_of(interaction).get("values", []),
        people=_people_of(interaction),
        pressed=message.id if message else None,
        pressed_in_private=message is not None and message.flags.ephemeral,
        access=_KnownAccess(interaction),
        abandoned=abandoned,
        picked=_picked(interaction),
        from_home=message is not None and message.flags.ephemeral and _leads_home(message.components),
    )


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    name = tidy(user.display_name) or user.name
    here = interaction.channel_id or user.id
    if interaction.guild_id is None or not _is_installed_in(interaction, interaction.guild_id):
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
        in_private_thread=isinstance(channel, discord.Thread) and channel.is_private(),
    )


def _people_of(interaction: discord.Interaction) -> dict[str, str]:
    resolved = data_of(interaction).get("resolved", {})
    people = {}
    for key, user in resolved.get("users", {}).items():
        nickname = resolved.get("members", {}).get(key, {}).get("nick")
        people[key] = tidy(nickname or user.get("global_name") or "") or user["username"]
    return people


def _picked(interaction: discord.Interaction) -> dict[str, object]:
    if interaction.type is not discord.InteractionType.modal_submit:
        return {}
    resolved = data_of(interaction).get("resolved", {})
    picked: dict[str, object] = {key: Picked(int(key)) for key in resolved.get("channels", {})}
    for key, user in resolved.get("users", {}).items():
        picked[key] = Picked(int(key), user.get("bot", False))
    for key, file in resolved.get("attachments", {}).items():
        picked[key] = discord.Attachment(data=file, state=interaction._state)
    return picked


def _leads_home(components: Iterable[object]) -> bool:
    for component in components:
        if home.is_of_home(getattr(component, "custom_id", None) or ""):
            return True
        if _leads_home(getattr(component, "children", ())):
            return True
    return False


def lacks_bot_user(interaction: discord.Interaction) -> bool:
    """Whether the server has added the commands alone. One that is only unavailable is still known."""
    server = interaction.guild_id
    return server is not None and interaction.is_guild_integration() and interaction.client.get_guild(server) is None


def _is_installed_in(interaction: discord.Interaction, server: int) -> bool:
    if interaction.is_guild_integration():
        return True
    return not interaction.is_user_integration() and interaction.client.get_guild(server) is not None


class _KnownAccess(Access):
    """As far as Discord has told the bot."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction

    def posting_in(self, channel: int) -> Posting:
        guild = self._interaction.guild
        return _posting_in(guild.get_channel_or_thread(channel) if guild else None)

    async def ask_about(self, channel: int) -> Posting:
        if (known := self.posting_in(channel)) is not Posting.NO_SUCH_CHANNEL:
            return known
        try:
            return _posting_in(await self._interaction.client.fetch_channel(channel))
        except discord.NotFound:
            return Posting.NO_SUCH_CHANNEL
        except (discord.DiscordException, aiohttp.ClientError, OSError):
            return Posting.REFUSED

    def knows_readers_of(self, channel: int) -> bool:
        guild = self._interaction.guild
        found = guild.get_channel(channel) if guild else None
        return found is not None and found.permissions_for(found.guild.me).view_channel

    def caller_may_read(self, channel: int) -> bool:
        guild, user = self._interaction.guild, self._interaction.user
        found = guild.get_channel(channel) if guild else None
        return found is not None and isinstance(user, discord.Member) and found.permissions_for(user).view_channel

    def caller_may_post(self, channel: int) -> bool:
        guild, user = self._interaction.guild, self._interaction.user
        found = guild.get_channel(channel) if guild else None
        return found is not None and isinstance(user, discord.Member) and found.permissions_for(user).send_messages

    def is_open(self, channel: int) -> bool:
        guild = self._interaction.guild
        found = guild.get_channel(channel) if guild else None
        return found is not None and readers.is_open(found)

    def may_repeat(self, source: int, target: int) -> bool:
        return readers.may_repeat(self._interaction.guild, source, target)

    @property
    def largest_file(self) -> int:
        return self._interaction.filesize_limit

    @property
    def may_attach(self) -> bool:
        return self._interaction.guild_id is None or self._interaction.app_permissions.attach_files


def _posting_in(channel: object) -> Posting:
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return Posting.NO_SUCH_CHANNEL
    in_thread = isinstance(channel, discord.Thread)
    if isinstance(channel, discord.Thread) and channel.locked:
        return Posting.REFUSED
    allowed = may_post(channel.permissions_for(channel.guild.me), in_thread=in_thread)
    return Posting.ALLOWED if allowed else Posting.REFUSED


def may_post(allowed: discord.Permissions, *, in_thread: bool) -> bool:
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.view_channel and allowed.embed_links and may_send


async def download(attachment: discord.Attachment) -> bytes:
    try:
        return await attachment.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        raise UserError("Discord would not give me that file. Please attach it again.") from error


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
