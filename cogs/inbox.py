"""What awaits a person: `/inbox` with its Nudge, and the View and Reveal buttons of a secret roll."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.campaign import prep, visibility
from bot.core import UserError
from bot.core.views import TABLE
from bot.ui import Button, Card, Nature, Style, TableCog, Turn, Wait, Waiting, action, command, deadlines, waits
from bot.ui.inbox import waiting_for
from bot.ui.paging import page_buttons
from bot.ui.turn import INBOX, REVEAL, VIEW
from data import journal
from data import waits as stored_waits
from data.waits import GMS, Timer

_PAGE = 10


@command("inbox", Nature.READS)
async def inbox(turn: Turn) -> None:
    """See what is waiting for you in this campaign"""
    await _show_inbox(turn, 0)


open_inbox = inbox.as_action(INBOX)


@action("inbox.page", Nature.READS)
async def inbox_page(turn: Turn, number: int) -> None:
    await _show_inbox(turn, number)


async def _show_inbox(turn: Turn, number: int) -> None:
    waiting = await waiting_for(turn)
    timers = await stored_waits.of(turn.db, turn.campaign.id)
    held_up = _held_up(turn, timers) if turn.is_gm else []
    if not waiting and not held_up:
        turn.refresh("Nothing is waiting for you.")
        return
    number = min(number, (len(waiting) + len(held_up) - 1) // _PAGE)
    shown = range(number * _PAGE, (number + 1) * _PAGE)
    lines = [f"### Waiting for you: {len(waiting)}" if waiting else "Nothing is waiting for you."]
    buttons: list[Button] = []
    for place, item in enumerate(waiting):
        if place in shown:
            lines.append(f"{place + 1}. {item.text}{_deadline_of(turn, item, timers)}")
            buttons.append(Button(f"Open {place + 1}", item.route, Style.PLAIN if buttons else Style.MAIN))
    others = [(place, one) for place, one in enumerate(held_up, start=len(waiting)) if place in shown]
    if others:
        lines.append("### Holding things up")
    for place, (timer, wait) in others:
        lines.append(f"{place + 1}. {wait.text}, since <t:{timer.since}:R>. {waits.deadline([timer])}".rstrip())
        label = "Nudge" if len(held_up) == 1 else f"Nudge {place + 1}"
        if not wait.silent:
            buttons.append(Button(label, nudge.route(timer.subject, timer.user)))
    buttons += page_buttons(number, shown.stop < len(waiting) + len(held_up), inbox_page.route)
    turn.refresh(Card("\n".join(lines), buttons))


def _deadline_of(turn: Turn, item: Waiting, timers: Sequence[Timer]) -> str:
    mine = (turn.caller.user, GMS) if turn.is_gm else (turn.caller.user,)
    theirs = [timer for timer in timers if timer.subject == item.subject and timer.user in mine]
    line = waits.deadline([timer for timer in theirs if item.key in ("", timer.key)])
    return f" · {line}" if line else ""


def _held_up(turn: Turn, timers: Sequence[Timer]) -> list[tuple[Timer, Wait]]:
    """For each subject, the other people whom it waits for, the longest wait first."""
    theirs = [timer for timer in timers if timer.user not in (GMS, turn.caller.user) and not timer.blocked]
    keys = {timer.feature for timer in theirs}
    current = waits.current((feature for feature in turn.features if feature.key in keys), turn.records)
    found: dict[tuple[str, str], tuple[Timer, Wait]] = {}
    for timer in theirs:
        if (timer.subject, timer.key) in current:
            found.setdefault((timer.subject, timer.user), (timer, current[timer.subject, timer.key][1]))
    return sorted(found.values(), key=lambda pair: (pair[0].since, pair[1].text))


@action("wait.nudge", Nature.CHANGES, gm=True)
async def nudge(turn: Turn, subject: str, user: str) -> None:
    timers = await stored_waits.of(turn.db, turn.campaign.id, subject)
    theirs = [timer for timer, wait in _held_up(turn, timers) if timer.user == user and not wait.silent]
    if not theirs:
        raise UserError("That is not waiting for them any more.")
    if turn.entry.at - theirs[0].nudged < waits.HOUR:
        raise UserError("They were nudged less than an hour ago.")
    await stored_waits.put(turn.db, turn.campaign.id, [replace(theirs[0], nudged=turn.entry.at)])
    turn.reply("Nudged.")
    await deadlines.call(turn, turn.features, theirs, "A nudge from the GM.")


@action(VIEW, Nature.CHANGES, needs=())
async def view(turn: Turn, entry: int) -> None:
    stored = await _stored(turn, entry)
    if not visibility.may_see(stored, turn.viewer):
        raise UserError("That roll is secret. You will see it if it is revealed.")
    if stored.visibility == visibility.Visibility.PUBLIC and not turn.is_gm:
        raise UserError("The other side's numbers are for the GM.")
    if turn.is_gm:
        await journal.mark_read(turn.db, entry)
    can_reveal = visibility.may_reveal(stored, turn.viewer) and not stored.revealed and not stored.undone
    told = turn.tellers.retell(stored, turn.viewer)
    text = f"{told.text}\n-# This roll has been undone." if stored.undone else told.text
    buttons = [Button("Reveal", reveal.route(entry))] if can_reveal else []
    if stored.visibility != visibility.Visibility.PUBLIC and not stored.undone:
        buttons += turn.tellers.aftermath(stored, turn.viewer).buttons(entry)
    turn.reply(Card(text, buttons, told.tone))


@action(REVEAL, Nature.CHANGES)
async def reveal(turn: Turn, entry: int) -> None:
    stored = await _stored(turn, entry)
    if not visibility.may_reveal(stored, turn.viewer):
        roller = " or whoever rolled it" if stored.visibility == visibility.Visibility.GM else ""
        raise UserError(f"Only a GM{roller} can reveal that roll.")
    if stored.undone:
        raise UserError("That roll has been undone.")
    if stored.revealed:
        raise UserError("That roll has been revealed already.")
    await journal.mark_revealed(turn.db, entry)
    turn.tellers.reveal(stored, turn.records)
    prep.name_again(turn.records, stored.named.split())
    told = turn.tellers.retell(stored, TABLE)
    offers = turn.tellers.aftermath(stored, TABLE).buttons(entry)
    turn.post(Card(f"{told.text}\n-# Revealed by {turn.who}", offers, told.tone), stored.channel)


async def _stored(turn: Turn, entry: int) -> journal.Entry:
    if stored := await journal.in_campaign(turn.db, turn.campaign.id, entry):
        return stored
    raise UserError("That roll is no longer stored.")


class Inbox(TableCog):
    pass
