"""`/privacy`, and erasing the servers that have removed the bot."""

import logging
from datetime import timedelta

import discord
from discord.ext import tasks

from bot.campaign import privacy
from bot.core import UserError
from bot.core.text import bold, counted, listed
from bot.ui import Button, Card, File, Host, Nature, Style, TableCog, Tone, Turn, action, command
from bot.worker.queue import FairQueue
from data import deletion, drafts, imports
from data import privacy as stored
from data.store import fault

log = logging.getLogger(__name__)

GRACE = timedelta(days=30)
UNFINISHED_KEPT = timedelta(days=1)
"""For a file that was never imported, and for what is on a screen."""
_MOST_NAMED = 15

_DOWNLOADS = FairQueue()
"""One file is put together at a time, which bounds the memory that they take."""


@command("privacy show", Nature.READS, needs=())
async def show(turn: Turn) -> None:
    """Download what Footpad stores about you, in every server"""
    user, largest = turn.caller.user, turn.access.largest_file
    async with _DOWNLOADS.turn(turn.caller.server, user):
        dossier = await privacy.dossier(turn.db.store.slow_reader, user, turn.kinds, turn.tellers.result, largest)
    commands = f"{counted(dossier.commands_stored, 'command')}, with the name that you had at the time"
    if len(dossier.latest_commands) < dossier.commands_stored:
        commands += f" (the file lists the latest {len(dossier.latest_commands):,})"
    lines = [
        "### What Footpad stores about you",
        f"- Your Discord id, and your part in {counted(len(dossier.campaigns), 'campaign')}, characters included",
        f"- {commands}",
        f"- {counted(len(dossier.saved_rolls), 'saved roll')}",
    ]
    if dossier.screens:
        lines.append(f"- What you filled in on {counted(len(dossier.screens), 'screen')}, for a day")
    lines.append("`/privacy erase` erases all of it.")
    turn.reply(Card("\n".join(lines), download=File("about-you.json", privacy.as_file(dossier))))


@command("privacy erase", Nature.READS, needs=())
async def erase(turn: Turn) -> None:
    """Erase what Footpad stores about you, in every server, after confirming"""
    warning = (
        "Erase your rolls, saved rolls and characters in **every** server, and your own campaigns outside servers? "
        "You also stop being a GM anywhere. This cannot be undone."
    )
    warning += await _left_with_no_gm(turn, "It would leave")
    turn.reply(Card(warning, [Button("Erase my data", confirm_erase.route().anywhere(), Style.DANGER)], Tone.BAD))


@action("privacy.erase", Nature.READS, needs=())
async def confirm_erase(turn: Turn) -> None:
    """It is no move in this campaign, and has transactions of its own, which no missed deadline takes back."""
    store, orphans = turn.db.store, await _left_with_no_gm(turn, "That leaves")
    async with store.transaction() as db:
        await stored.begin_erasure(db, turn.caller.user)
    try:
        await privacy.erase(store, turn.caller.user, turn.kinds)
    except Exception as error:
        log.exception("An erasure was cut short, and the next sweep will finish it")
        raise UserError("Your erasure has begun, but I could not finish it now. I will try again by myself.") from error
    # Games that were waiting for them now wait for someone else.
    turn.outbox.sets_deadlines = True
    turn.refresh(f"Erased. Messages that are already in Discord stay there.{orphans}")


async def _left_with_no_gm(turn: Turn, lead: str) -> str:
    """A line to follow the rest, if the caller is any campaign's only GM."""
    campaigns = await stored.run_alone_by(turn.db, turn.caller.user)
    if not campaigns:
        return ""
    named = [bold(name) for name in campaigns[:_MOST_NAMED]]
    if len(campaigns) > _MOST_NAMED:
        named.append(f"{len(campaigns) - _MOST_NAMED} more")
    return f"\n{lead} {listed(named)} with no GM. Someone with Manage Server can appoint one with `/campaign gm add`."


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
                await imports.expire(db, _ago(UNFINISHED_KEPT))
                await drafts.expire(db, _ago(UNFINISHED_KEPT))
            erased = True
            while erased:
                async with self._store.transaction() as db:
                    erased = await stored.erase_one_departed(db, _ago(GRACE))
            for user in await stored.unfinished_erasures(self._store.reader):
                await privacy.erase(self._store, user, self._host.table.kinds)
            await deletion.clear_away(self._store)
        except Exception as error:
            # An error would otherwise end the loop for good.
            if trouble := fault(error):
                log.error("The sweep for expired data will run again later, because %s", trouble)
            else:
                log.exception("The sweep for expired data failed, and will run again later")
