"""What awaits a person: `/inbox`, and the View and Reveal buttons of a secret roll."""

from bot.campaign import visibility
from bot.core import UserError
from bot.core.text import bold
from bot.core.views import TABLE
from bot.ui import Button, Card, Nature, Style, TableCog, Turn, Waiting, action, command
from bot.ui.paging import page_buttons
from bot.ui.turn import INBOX, REVEAL, VIEW
from data import journal, news

_PAGE = 10
_MOST_ROLLS = 200


@command("inbox", Nature.READS)
async def inbox(turn: Turn) -> None:
    """See what is waiting for you in this campaign"""
    await _show_inbox(turn, 0)


open_inbox = inbox.as_action(INBOX)


@action("inbox.page", Nature.READS)
async def inbox_page(turn: Turn, number: int) -> None:
    await _show_inbox(turn, number)


async def _show_inbox(turn: Turn, number: int) -> None:
    seen = await news.seen(turn.db, turn.campaign.id, turn.caller.user)
    waiting = [item for feature in turn.features for item in feature.inbox(turn) if item.news not in seen]
    if turn.is_gm:
        waiting += [
            Waiting(f"A secret roll by {bold(entry.user_name)}, <t:{entry.at}:R>", view.route(entry.id))
            for entry in await journal.unread(turn.db, turn.campaign.id, _MOST_ROLLS)
        ]
    if not waiting:
        turn.refresh("Nothing is waiting for you.")
        return
    number = min(number, (len(waiting) - 1) // _PAGE)
    page = list(enumerate(waiting, start=1))[number * _PAGE :][:_PAGE]
    lines = [f"{n}. {item.text}" for n, item in page]
    buttons = [Button(f"Open {n}", item.route, Style.MAIN) for n, item in page]
    buttons += page_buttons(number, page[-1][0] < len(waiting), inbox_page.route)
    turn.refresh(Card("\n".join([f"### Waiting for you: {len(waiting)}", *lines]), buttons))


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
    turn.reply(Card(text, [Button("Reveal", reveal.route(entry))] if can_reveal else [], told.tone))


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
    told = turn.tellers.retell(stored, TABLE)
    turn.post(Card(f"{told.text}\n-# Revealed by {turn.who}", tone=told.tone), stored.channel)


async def _stored(turn: Turn, entry: int) -> journal.Entry:
    if stored := await journal.in_campaign(turn.db, turn.campaign.id, entry):
        return stored
    raise UserError("That roll is no longer stored.")


class Inbox(TableCog):
    pass
