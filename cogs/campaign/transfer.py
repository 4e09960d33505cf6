"""`/campaign export` and `/campaign import`."""

import re
from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

import discord

from bot import memory
from bot.campaign import campaigns, staging, transfer
from bot.core import UserError, names
from bot.core.records import new_id
from bot.core.text import bold, code, counted, escape, shorten, tidy
from bot.ui import Button, Card, File, Nature, Option, Style, Turn, action, command
from bot.ui.incoming import download
from bot.ui.offload import offload
from bot.worker.queue import FairQueue
from data import campaigns as stored
from data import imports, news, records, waits

T = TypeVar("T")

_SMALL = 50_000
"""Bytes. A campaign up to this size takes less time to read or write than to send to the worker."""
_TRANSFERS = FairQueue()
"""One file is written or checked at a time, which bounds the memory that they take."""


async def _work(turn: Turn, size: int, job: Callable[[], T]) -> T:
    return job() if size <= _SMALL else await turn.compute(job)


@command("campaign export", Nature.READS, gm=True, needs=())
async def export(turn: Turn) -> None:
    """Download this campaign, secrets included, as a file"""
    db = turn.db.store.slow_reader
    async with _TRANSFERS.turn(turn.caller.server, turn.caller.user):
        rows = await records.load(db, turn.campaign.id, [kind.kind for kind in turn.kinds])
        seen = await news.seen_by_everyone(db, turn.campaign.id)
        job = partial(
            transfer.export, turn.campaign.name, turn.kinds, rows, seen, turn.caller.user, turn.access.largest_file
        )
        content = await _work(turn, sum(len(body) for _, _, _, body, _ in rows), job)
    name = "-".join(re.findall("[a-z0-9]+", " ".join(map(names.fold, turn.campaign.name.split())))) or "campaign"
    text = f"All of {bold(turn.campaign.name)} but its rolls. It holds every secret, so keep it from the players."
    turn.reply(Card(text, download=File(f"{name}.json", content)))


def _has_a_say(turn: Turn) -> bool:
    """Anyone could start a campaign that has never had a GM, so anyone can import in its place."""
    return campaigns.can_be_started(turn.campaign) or campaigns.has_authority(turn.campaign, turn.caller)


@command("campaign import", Nature.READS, needs=(), offered=_has_a_say)
async def check_file(turn: Turn, file: Annotated[discord.Attachment, Option("A file from /campaign export")]) -> None:
    """Bring in an exported campaign, as a new one in this channel"""
    _require_say(turn)
    transfer.require_readable_size(file.size)
    async with _TRANSFERS.turn(turn.caller.server, turn.caller.user):
        if file.size > _SMALL:
            # Checking a large file is when the bot and its worker together are at their largest.
            await offload(memory.trim)
        content = await download(file)
        transfer.require_readable(content)
        checked = await _work(turn, len(content), partial(staging.check, content, turn.kinds))
    turn.sequel = partial(_stage, checked)


async def _stage(checked: staging.Checked, turn: Turn) -> None:
    key = new_id()
    await imports.stage(turn.db, turn.caller.user, key, turn.campaign.id, turn.entry.at, checked.name, checked.rows)
    counts = "".join(f" · {noun}: {count}" for noun, count in sorted(checked.counts.items()))
    lines = [
        f"### {bold(checked.name)} is ready to import",
        f"{counted(sum(checked.counts.values()), 'record')}{counts}",
        *_tidying(checked),
        f"It becomes a new campaign in this channel, with you as GM. {bold(turn.campaign.name)} is kept.",
    ]
    turn.reply(Card("\n".join(lines), [Button("Import", confirm.route(key), Style.MAIN)]))


def _tidying(checked: staging.Checked) -> list[str]:
    if not checked.tidied:
        return []
    lines = [f"I took stray spaces or invisible characters out of {counted(checked.tidied, 'text')}:"]
    for place, text in checked.first_tidied:
        lines.append(f"- “{escape(shorten(tidy(text), names.MAX_NAME))}” at {code(shorten(tidy(place), 100))}")
    if more := checked.tidied - len(checked.first_tidied):
        lines.append(f"- and {more:,} more")
    return lines


@action("campaign.import", Nature.READS, needs=())
async def confirm(turn: Turn, key: str) -> None:
    """The file is read and unpacked before the write lock is taken."""
    rows = await imports.rows_of(turn.db, turn.caller.user, key)
    contents = await offload(partial(staging.unpack, rows), quick=True) if rows else None
    turn.sequel = partial(_bring_in, key, contents)


async def _bring_in(key: str, contents: staging.Staged | None, turn: Turn) -> None:
    turn.campaign = await campaigns.ensure(turn.db, turn.caller)
    _require_say(turn)
    name = await imports.claim(turn.db, turn.caller.user, key)
    if name is None or contents is None:
        raise UserError("That file has been imported already, or has expired. Send it again with /campaign import.")
    name = names.numbered(name, await stored.in_server(turn.db, turn.caller.server))
    campaign = await campaigns.found(turn.db, turn.caller, name)
    await records.write(turn.db, campaign.id, contents.changes, new_id())
    for reader, opened in contents.read.items():
        await news.mark_seen(turn.db, campaign.id, turn.caller.user if reader == transfer.GM else reader, opened)
    if not turn.caller.personal:
        await waits.work_out_soon(turn.db, campaign.id, turn.caller.channel, turn.caller.room)
        turn.outbox.sets_deadlines = True
    turn.refresh(f"{bold(name)} is imported. `/campaign bind` goes back to {bold(turn.campaign.name)}.")
    turn.post(
        f"{turn.who} imported {bold(name)}, which this channel now plays.\n"
        "-# Older buttons and boards keep to their own campaign. `/inbox` has what is waiting in this one."
    )


def _require_say(turn: Turn) -> None:
    if not _has_a_say(turn):
        campaigns.require_authority(turn.campaign, turn.caller)
