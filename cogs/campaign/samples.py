"""`/campaign sample`, and the Join button that hands out its characters."""

from dataclasses import replace
from typing import Annotated

from bot.campaign import campaigns, samples
from bot.core import names
from bot.core.text import bold
from bot.ui import Button, Nature, Option, Style, Turn, action, command, options
from bot.ui.campaign import take_ready_made
from data import campaigns as stored


@command("campaign sample", Nature.CHANGES)
async def sample(turn: Turn, system: Annotated[str, Option("The rules system", suggest=options.systems)]) -> None:
    """Set up a system's example, ready to play. In a new campaign this makes you the GM"""
    chosen = options.system_called(turn, system)
    if turn.campaign.channel is None:
        name = names.numbered("Sample campaign", await stored.in_server(turn.db, turn.caller.server))
        turn.campaign = await campaigns.start(turn.db, turn.caller, turn.campaign, name)
    turn.require_gm()
    if chosen.game:
        await turn.require_free_channel(chosen.games_in_play(turn.records), chosen.game.noun)
    card = chosen.sample(turn, samples.ready_made_crew(turn.records))
    text = f"{card.text}\n-# Run by {turn.who}. Players: press **Join** for a ready-made character."
    turn.post(replace(card, text=text, controls=[Button("Join", join.route(), Style.MAIN), *card.controls]))


@action("campaign.join", Nature.CHANGES)
def join(turn: Turn) -> None:
    character = take_ready_made(turn)
    turn.post(f"{turn.who} joins as {bold(character.name)}.\n-# `/character show` has the sheet.")
