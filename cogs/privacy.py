"""`/privacy`, and erasing the servers that have removed the bot."""

import logging
from datetime import timedelta

import discord
import msgspec
from discord.ext import tasks

from bot.campaign import privacy
from bot.core.text import counted
from bot.ui import Button, Card, File, Host, Nature, Style, TableCog, Tone, Turn, action, command
from data import imports
from data import privacy as stored

log = logging.getLogger(__name__)

GRACE = timedelta(days=30)
IMPORTS_KEPT = timedelta(days=1)


@command("privacy show", Nature.READS, needs=())
async def show(turn: Turn) -> None:
    """Download what Footpad stores about you, in every server"""
    dossier = await privacy.dossier(turn.db, turn.caller.user, turn.kinds, turn.tellers.result)
    while (
        len(content := msgspec.json.format(msgspec.json.encode(dossier))) > turn.access.largest_file
        and dossier.latest_commands
    ):
        del dossier.latest_commands[: len(dossier.latest_commands) // 2 + 1]
    commands = f"{counted(dossier.commands_stored, 'command')}, with the name that you had at the time"
    if len(dossier.latest_commands) < dossier.commands_stored:
        commands += f" (the file lists the latest {len(dossier.latest_commands):,})"
    lines = [
        "### What Footpad stores about you",
        f"- Your Discord id, and your part in {counted(len(dossier.campaigns), 'campaign')}, characters included",
        f"- {commands}",
        f"- {counted(len(dossier.saved_rolls), 'saved roll')}",
        "`/privacy erase` erases all of it.",
    ]
    turn.reply(Card("\n".join(lines), download=File("about-you.json", content)))


@command("privacy erase", Nature.READS, needs=())
def erase(turn: Turn) -> None:
    """Erase what Footpad stores about you, in every server, after confirming"""
    warning = (
        "Erase your rolls, saved rolls and characters in **every** server, and your own campaigns outside servers? "
        "You also stop being a GM anywhere. This cannot be undone."
    )
    turn.reply(Card(warning, [Button("Erase my data", confirm_erase.route().anywhere(), Style.DANGER)], Tone.BAD))


@action("privacy.erase", Nature.CHANGES, needs=())
async def confirm_erase(turn: Turn) -> None:
    await privacy.erase(turn.db, turn.caller.user, turn.kinds)
    turn.journalled = False
    turn.refresh("Erased. Messages that are already in Discord stay there.")


def _ago(span: timedelta = timedelta()) -> int:
    return int((discord.utils.utcnow() - span).timestamp())


class Privacy(TableCog):
    groups = {"privacy": "What Footpad stores about you"}

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._host = host
        self._store = host.table.store

    async def cog_unload(self) -> None:
        self.sweep.cancel()
        await super().cog_unload()

    @TableCog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()

    @TableCog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        async with self._store.transaction() as db:
            await stored.set_left(db, guild.id, _ago())

    @TableCog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        async with self._store.transaction() as db:
            await stored.set_left(db, guild.id, None)

    @tasks.loop(hours=6)
    async def sweep(self) -> None:
        """A server may have come or gone while the bot was down. One that is only unavailable is still listed."""
        try:
            async with self._store.transaction() as db:
                await stored.note_presence(db, (guild.id for guild in self._host.guilds), _ago())
                await imports.expire(db, _ago(IMPORTS_KEPT))
            erased = True
            while erased:
                async with self._store.transaction() as db:
                    erased = await stored.erase_one_departed(db, _ago(GRACE))
            await self._store.scrub()
        except Exception:
            # An error would otherwise end the loop for good.
            log.exception("The sweep for expired data failed, and will run again later")
