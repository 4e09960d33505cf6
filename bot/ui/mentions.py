"""A mention inside an embed shows as a raw id on a client that does not know the person. So cards print names."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.core.text import bold
from bot.ui.cards import Card
from bot.ui.turn import Turn
from data import people

# Users' own text never matches this, because escaping breaks up its mentions.
_MENTION = re.compile(r"<@([0-9]+)>")


async def print_names(turn: Turn, known: Mapping[str, str]) -> None:
    """Put a name in place of each mention in the outbox. One stays only if no name is stored for it."""
    outbox = turn.outbox
    cards = [*outbox.replies, *(post.card for post in outbox.posts), outbox.refreshed]
    if not any(card and "<@" in card.text for card in cards):
        return
    outbox.replies = [await _named(turn, card, known) for card in outbox.replies]
    outbox.posts = [post._replace(card=await _named(turn, post.card, known)) for post in outbox.posts]
    if outbox.refreshed:
        outbox.refreshed = await _named(turn, outbox.refreshed, known)


async def _named(turn: Turn, card: Card, known: Mapping[str, str]) -> Card:
    for user in set(_MENTION.findall(card.text)):
        name = turn.caller.name if user == turn.caller.user else known.get(user)
        if name := name or await people.name_of(turn.db, turn.caller.server, user):
            card = replace(card, text=card.text.replace(f"<@{user}>", bold(name)))
    return card
