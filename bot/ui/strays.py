"""Saying so when a button plays a campaign other than the one that its channel now plays."""

from dataclasses import replace

from bot.campaign import campaigns
from bot.core.text import bold
from bot.ui.cards import Card, Outbox
from bot.ui.requests import Request
from data import campaigns as stored
from data.store import Db


async def warning(db: Db, request: Request) -> str:
    """Empty unless the request came from a control that an import, a binding or a new campaign has left behind."""
    from_a_control = request.pressed is not None or bool(request.fields)
    if request.campaign is None or request.campaign.startswith(stored.SOLO) or not from_a_control:
        return ""
    here = await campaigns.current(db, request.caller)
    if here and here.id == request.campaign:
        return ""
    theirs = await stored.get(db, request.caller.server, request.campaign)
    if theirs is None:
        return ""
    if here is None:
        return f"That button belongs to {bold(theirs.name)}, which this channel no longer plays."
    return (
        f"That button belongs to {bold(theirs.name)}. This channel now plays {bold(here.name)}: "
        "use a command for that, and not the older buttons."
    )


def warn(outbox: Outbox, text: str) -> None:
    """Put the warning under the presser's answer, and under whatever the channel is told."""

    def marked(card: Card) -> Card:
        return replace(card, text=f"{card.text}\n-# {text}")

    outbox.posts = [post if post.channel else post._replace(card=marked(post.card)) for post in outbox.posts]
    if outbox.refreshed:
        outbox.refreshed = marked(outbox.refreshed)
    elif outbox.replies:
        outbox.replies[0] = marked(outbox.replies[0])
    elif not outbox.form and all(post.channel for post in outbox.posts):
        # A form cannot be given a second answer, so there the warning comes once it is sent.
        outbox.replies.append(Card(text))
