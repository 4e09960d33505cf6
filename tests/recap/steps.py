import discord
from simcord.builders import Overwrite, OverwriteType


async def roll(seat, label, **options):
    """A d1, so that no dice need scripting."""
    return await seat("/roll", dice=f"1d1 {label}", **options)


async def note(gm, text, visibility="Public"):
    await gm("/recap", day="1")
    await gm.press("Add note")
    return await gm.submit(text=text, visibility=visibility)


def file_of(reply):
    (content,) = reply.messages[0].files.values()
    return content.decode()


def told(reply):
    return [line.strip().removeprefix("- ") for line in reply.text.splitlines() if line.strip().startswith("- ")]


async def closed_channel(table, name):
    """One that only the GM and the bot can read."""
    let_in = discord.PermissionOverwrite(view_channel=True)
    channel = await table.add_channel(name, view_channel=False)
    for member in (table.gm.id, table.bot.user.id):
        overwrite = Overwrite(member, OverwriteType.MEMBER, let_in.pair()[0].value, 0)
        table._env.backend.set_overwrite(channel.id, overwrite)
    await table._env.settle()
    return channel
