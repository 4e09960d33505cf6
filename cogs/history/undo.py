"""`/undo`."""

from collections import Counter

from bot.campaign import undo
from bot.core.text import bold, escape, plain, shorten
from bot.ui import Button, Card, Style, Turn, Visibility, action, command
from data import journal

_MOST_LINES = 12


@command("undo", gm=True, reads=True)
async def show_latest(turn: Turn) -> None:
    """See the latest change made in this channel, and take it back"""
    await _offer(turn, "")


async def _offer(turn: Turn, lead: str) -> None:
    entry = await journal.latest_move(turn.db, turn.campaign.id, turn.caller.channel)
    if entry is None:
        turn.refresh(f"{lead}There is nothing {'more ' * bool(lead)}to undo in this channel.")
        return
    lines = [f"{lead}### The latest change here", f"`{entry.command}` by {bold(entry.user_name)}, <t:{entry.at}:R>"]
    if entry.text:
        lines.append(f"> {escape(shorten(' · '.join(plain(entry.secret or entry.text).splitlines()), 300))}")
    effects = Counter(undo.describe(turn.records, change) for change in undo.changes_of(entry))
    shown = sorted(f"- {escape(effect)}{f' ({n})' * (n > 1)}" for effect, n in effects.items())
    lines += shown[:_MOST_LINES] or ["It changed no record. Undoing it marks the roll as undone."]
    lines += [f"- and {len(shown) - _MOST_LINES} more"] * (len(shown) > _MOST_LINES)
    turn.refresh(Card("\n".join(lines), [Button("Undo", confirm.route(entry.id), Style.DANGER)]))


@action("undo.confirm", gm=True)
async def confirm(turn: Turn, entry: int) -> None:
    latest = await journal.latest_move(turn.db, turn.campaign.id, turn.caller.channel)
    if latest is None or latest.id != entry:
        await _offer(turn, "That is no longer the latest change, so nothing was undone.\n")
        return
    undo.restore(turn.records, latest)
    await journal.mark_undone(turn.db, entry)
    turn.undoable = False
    await _offer(turn, "Undone.\n")
    # Anything but a public roll may have been a secret, even who did it.
    public = latest.visibility == Visibility.PUBLIC
    what = f"{bold(latest.user_name)}'s roll: {escape(plain(latest.text).splitlines()[0])}" if public else "a change"
    turn.post(f"{turn.who} undid {what}.")
