"""Plain requests, for what the sandbox's Discord cannot do: many at once, or thousands quickly."""

import itertools
import random

from bot.campaign.caller import Caller
from bot.core.games import GM
from bot.core.views import ANY_GM
from bot.ui import Route
from bot.ui.games.presses import Press
from bot.ui.requests import Request
from tests.support.state import records_of

_IDS = itertools.count(2**61)


def caller(table, seat):
    return Caller(str(seat.id), seat.name, table.channel.guild.id, personal=False, channel=table.channel.id)


async def press(table, seat, custom_id, *chosen):
    """Press a control on a private panel, and give the outbox. Nothing is sent."""
    route = Route.parse(custom_id)
    action = table.bot.table.actions[route.action]
    request = Request(
        next(_IDS), caller(table, seat), 1_800_000_000, route.campaign or None, chosen=chosen, pressed_in_private=True
    )
    return await table.bot.table.take(request, action, action.arguments(route))


async def suggestions(table, seat, command, suggest):
    return await table.bot.table.suggest(Request(next(_IDS), caller(table, seat), table.now), command, suggest, "")


async def play_at_random(table, system, steps, seed, avoiding=("end", "concede", "prompts")):
    """The GM presses a legal move for whoever is waited for. Gives how many were made before the game ended."""
    driver = next(one for one in table.bot.table.systems if one.key == system).driver
    chooser = random.Random(seed)
    for step in range(steps):
        (match,) = driver.match.in_play(records_of(table))
        actor = chooser.choice(match.waiting_for())
        legal = [move for move in match.legal(actor) if move.verb not in avoiding]
        if not legal:
            return step
        verb = chooser.choice(sorted({move.verb for move in legal}))
        move = chooser.choice([move for move in legal if move.verb == verb])
        if actor == GM:
            move = match.default(GM) or move
        if move.verb in avoiding:
            return step
        routes = driver.cards(match).routes
        route = routes.to("confirm", routes.stamp, Press.of(match.offer(move, ANY_GM)))
        outbox = await press(table, table.gm, route.custom_id(""))
        assert not outbox.replies, outbox.replies
    return steps
