"""`/campaign export` and `/campaign import`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated

import discord
import msgspec

from bot.campaign import campaigns, transfer
from bot.core import UserError, names
from bot.core.records import Change, new_id
from bot.core.text import bold, counted
from bot.ui import Button, Card, File, Nature, Option, Style, Turn, action, command
from bot.ui.incoming import download
from bot.ui.offload import offload
from data import campaigns as stored
from data import imports, news, records


class _Staged(msgspec.Struct):
    changes: list[Change]
    read: Mapping[str, Sequence[str]]


@command("campaign export", Nature.READS, gm=True)
async def export(turn: Turn) -> None:
    """Download this campaign, secrets included, as a file"""
    seen = await news.seen_by_everyone(turn.db, turn.campaign.id)
    read = transfer.read_news(turn.records, seen, turn.caller.user)
    content = await offload(lambda: transfer.write(turn.campaign.name, turn.records, turn.access.largest_file, read))
    name = "-".join(re.findall("[a-z0-9]+", " ".join(map(names.fold, turn.campaign.name.split())))) or "campaign"
    text = f"All of {bold(turn.campaign.name)} but its rolls. It holds every secret, so keep it from the players."
    turn.reply(Card(text, download=File(f"{name}.json", content)))


@command("campaign import", Nature.READS, needs=())
async def check_file(turn: Turn, file: Annotated[discord.Attachment, Option("A file from /campaign export")]) -> None:
    """Bring in an exported campaign, as a new one in this channel"""
    _require_say(turn)
    transfer.require_readable_size(file.size)
    content = await download(file)
    turn.sequel = partial(_stage, await offload(lambda: transfer.read(content, turn.kinds)))


async def _stage(contents: transfer.Contents, turn: Turn) -> None:
    key, changes = new_id(), contents.records.changes()
    rows = msgspec.json.encode(_Staged(changes, contents.read)).decode()
    await imports.stage(turn.db, turn.caller.user, key, turn.campaign.id, turn.entry.at, contents.name, rows)
    kinds = Counter(contents.records.kinds[change.kind].noun for change in changes)
    lines = [
        f"### {bold(contents.name)} is ready to import",
        f"{counted(len(changes), 'record')}" + "".join(f" · {noun}: {n}" for noun, n in sorted(kinds.items())),
        f"It becomes a new campaign in this channel, with you as GM. {bold(turn.campaign.name)} is kept.",
    ]
    turn.reply(Card("\n".join(lines), [Button("Import", confirm.route(key), Style.MAIN)]))


@action("campaign.import", Nature.CHANGES, needs=())
async def confirm(turn: Turn, key: str) -> None:
    turn.campaign = await campaigns.ensure(turn.db, turn.caller)
    _require_say(turn)
    if (staged := await imports.take(turn.db, turn.caller.user, key)) is None:
        raise UserError("That file has been imported already, or has expired. Send it again with /campaign import.")
    name, rows = staged
    name = names.numbered(name, await stored.in_server(turn.db, turn.caller.server))
    campaign = await campaigns.found(turn.db, turn.caller, name)
    contents = _unstaged(rows)
    await records.write(turn.db, campaign.id, contents.changes, new_id())
    for reader, opened in contents.read.items():
        await news.mark_seen(turn.db, campaign.id, turn.caller.user if reader == transfer.GM else reader, opened)
    turn.refresh(f"{bold(name)} is imported. `/campaign bind` goes back to {bold(turn.campaign.name)}.")
    turn.post(
        f"{turn.who} imported {bold(name)}, which this channel now plays.\n"
        "-# Older buttons and boards keep to their own campaign. `/inbox` has what is waiting in this one."
    )


def _unstaged(rows: str) -> _Staged:
    if rows.startswith("["):
        # Release 0.1.0 staged the changes alone, and its Import buttons still work.
        return _Staged(msgspec.json.decode(rows, type=list[Change]), {})
    return msgspec.json.decode(rows, type=_Staged)


def _require_say(turn: Turn) -> None:
    """Anyone could start a campaign that has never had a GM, so anyone can import in its place."""
    if turn.campaign.channel is not None:
        campaigns.require_authority(turn.campaign, turn.caller)
