"""`/campaign sample`, and the Join button that hands out its characters."""

from dataclasses import replace
from typing import Annotated

from bot.campaign import campaigns, samples
from bot.core import UserError, names
from bot.core.text import bold, listed
from bot.ui import Button, Item, Nature, Option, Style, Turn, action, command
from bot.ui.campaign import take_ready_made
from data import campaigns as stored


def _systems(turn: Turn) -> list[Item]:
    return [Item(system.title, system.key) for system in turn.systems]


@command("campaign sample", Nature.CHANGES)
async def sample(turn: Turn, system: Annotated[str, Option("The rules system", suggest=_systems)]) -> None:
    """Set up a system's example, ready to play. In a new campaign this makes you the GM"""
    chosen = next((s for s in turn.systems if names.fold(system) in (s.key, names.fold(s.title))), None)
    if chosen is None:
        raise UserError(f"The systems are {listed(s.key for s in turn.systems)}. Pick one from the list as you type.")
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
