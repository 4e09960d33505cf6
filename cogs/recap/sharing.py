"""A story that leaves the caller's own screen: “Previously…”, and the chronicle."""

from functools import partial

from msgspec.structs import replace

from bot.core import UserError
from bot.core.text import bold, counted
from bot.ui import Card, File, Nature, Turn, action, reading
from bot.ui.jobs import Job
from bot.ui.offload import offload
from bot.worker.queue import FairQueue
from cogs.recap import chapters, layout, scopes
from cogs.recap.chapters import Scope
from data import chronicle, journal
from data.journal import Search

_LONG_READS = FairQueue()
"""One is made at a time, which bounds the memory and the share of the event loop that they take."""


async def _jobs_that_players_know(turn: Turn) -> list[Job]:
    turn.records.veiled = True
    return [job for job in await scopes.known(turn) if not job.story]


@action("recap.post", Nature.READS, gm=True)
async def previously(turn: Turn, key: str) -> None:
    scope = await scopes.named(turn, key, await scopes.known(turn))
    known = await _jobs_that_players_know(turn)
    async with _LONG_READS.turn(turn.caller.server, turn.caller.user):
        told = await chapters.tell(turn, await reading.as_channel(turn), scope, known, chapters.MOST_IN_A_RECAP)
    if not told.lines:
        raise UserError("None of that is known to everyone who can read this channel, so nothing was posted.")
    latest = layout.last_page(told.lines)
    lines = [f"### Previously… in {bold(turn.campaign.name)}", *layout.laid_out(latest)]
    if told.cut or len(latest) < len(told.lines):
        lines.append("-# This is the latest part. `/recap` has what came before.")
    turn.post("\n".join(lines))


@action("recap.chronicle", Nature.READS)
async def own_chronicle(turn: Turn) -> None:
    known = await scopes.known(turn)
    if turn.is_gm:
        name, preface = "chronicle-gm.md", "The GM's version. It holds secrets, so keep it from the players."
    else:
        name, preface = "chronicle.md", "The story as far as you know it."
    await _send(turn, await reading.as_caller(turn), known, name, preface)


@action("recap.players", Nature.READS, gm=True)
async def players_chronicle(turn: Turn) -> None:
    """It is made to be handed out, so asking for it in a room of the GMs' own must not put that room in it."""
    search = await reading.as_channel(turn)
    closed = [room for room in search.rooms if not turn.access.is_open(room)]
    played = await chronicle.played_in(turn.db.store.slow_reader, turn.campaign.id, closed, turn.campaign.gms)
    search = replace(search, rooms=[room for room in search.rooms if room in played or room not in closed])
    remark = "It has only what every reader of this channel may know."
    if left_out := len(await journal.rooms(turn.db, turn.campaign.id)) - len(search.rooms):
        remark += f" That leaves out {counted(left_out, 'channel')} with other readers, or where only GMs have played."
    known = await _jobs_that_players_know(turn)
    await _send(turn, search, known, "chronicle-players.md", "The players' version.", remark)


async def _send(turn: Turn, search: Search, known: list[Job], name: str, preface: str, remark: str = "") -> None:
    async with _LONG_READS.turn(turn.caller.server, turn.caller.user):
        lines, cut = await chapters.tell(turn, search, Scope(""), known, chapters.MOST_IN_A_CHRONICLE)
        while True:
            said = f"{preface} Its earliest part is left out, for length: `/recap` has each day." if cut else preface
            content = await offload(partial(layout.markdown, turn.campaign.name, said, lines))
            if len(content) <= turn.access.largest_file or not lines:
                break
            lines, cut = lines[len(lines) // 4 + 1 :], True
    turn.reply(Card(f"{said} {remark}".strip(), download=File(name, content)))
