"""What is waiting for a person, for `/inbox` and for `/play`."""

from bot.core.text import bold
from bot.ui.cards import Route
from bot.ui.features import Waiting
from bot.ui.suggestions import aside
from bot.ui.turn import VIEW, Turn
from data import journal, news

_MOST_ROLLS = 200


async def waiting_for(turn: Turn) -> list[Waiting]:
    seen = await news.seen(turn.db, turn.campaign.id, turn.caller.user)
    everything = await aside(turn, lambda: [item for feature in turn.features for item in feature.inbox(turn)])
    waiting = [item for item in everything if item.news not in seen]
    if turn.is_gm:
        for entry in await journal.unread(turn.db, turn.campaign.id, _MOST_ROLLS):
            waiting.append(
                Waiting(f"A secret roll by {bold(entry.user_name)}, <t:{entry.at}:R>", Route.to(VIEW, entry.id))
            )
    return waiting
