"""`/undo`."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from bot.campaign import undo
from bot.core.text import bold, escape, plain, shorten
from bot.core.views import TABLE
from bot.ui import Button, Card, Nature, Style, Turn, Visibility, action, ahead, command
from data import journal
from data.journal import Entry

_MOST_LINES = 12
_LONGEST_QUOTE = 300
_NOTHING_MORE = "There is nothing more to undo in this channel."


@command("undo", Nature.READS, gm=True)
async def show_latest(turn: Turn) -> None:
    """See the latest change made in this channel, and take it back"""
    await _offer(turn, "", "There is nothing to undo in this channel.")


@action("undo.confirm", Nature.READS, gm=True)
async def confirm(turn: Turn, entry: int) -> None:
    turn.undoable = False
    if latest := await _still_the_latest(turn, entry):
        restore = await ahead.work_out(turn, lambda records: undo.restore(records, latest))
        turn.sequel = partial(_undo, entry, restore)


async def _still_the_latest(turn: Turn, entry: int) -> Entry | None:
    latest = await journal.latest_move(turn.db, turn.campaign.id, turn.caller.channel)
    if latest and latest.id == entry:
        return latest
    await _offer(turn, "That is no longer the latest change, so nothing was undone.\n", _NOTHING_MORE)
    return None


async def _undo(entry: int, restore: Callable[[Turn], None], turn: Turn) -> None:
    latest = await _still_the_latest(turn, entry)
    if latest is None:
        return
    restore(turn)
    await journal.mark_undone(turn.db, entry)
    turn.undoable = False
    await _offer(turn, "Undone.\n", _NOTHING_MORE)
    turn.post(f"{turn.who} undid {_in_public(turn, latest).removesuffix('.')}.")


async def _offer(turn: Turn, lead: str, otherwise: str) -> None:
    entry = await journal.latest_move(turn.db, turn.campaign.id, turn.caller.channel)
    if entry is None:
        turn.refresh(lead + otherwise)
        return
    lines = [f"{lead}### The latest change here", f"By {bold(entry.user_name)}, <t:{entry.at}:R>"]
    if told := plain(turn.tellers.retell(entry, turn.viewer).text):
        lines.append(f"> {escape(shorten(' · '.join(told.splitlines()), _LONGEST_QUOTE))}")
    lines += _effects(turn, entry)
    turn.refresh(Card("\n".join(lines), [Button("Undo", confirm.route(entry.id), Style.DANGER)]))


def _effects(turn: Turn, entry: Entry) -> list[str]:
    lines = []
    for effect, count in sorted(Counter(undo.effects(turn.records, entry)).items()):
        lines.append(f"- {escape(effect)} ({count})" if count > 1 else f"- {escape(effect)}")
    if len(lines) > _MOST_LINES:
        return [*lines[:_MOST_LINES], f"- and {len(lines) - _MOST_LINES} more"]
    return lines or ["It changed nothing else. Undoing it marks the roll as undone."]


def _in_public(turn: Turn, entry: Entry) -> str:
    """Only what the table was told is named. Of anything else, even who did it may be a secret."""
    if entry.visibility not in (None, Visibility.PUBLIC):
        return "a change"
    headline = plain(turn.tellers.retell(entry, TABLE).text).partition("\n")[0]
    if not headline:
        return "a change"
    if entry.visibility and not entry.game:
        return f"{bold(entry.user_name)}'s roll: {escape(headline)}"
    return f"this: {escape(headline)}"
