"""`/campaign sample`, and the Join button that hands out its characters."""

from dataclasses import replace
from typing import Annotated

from bot.campaign import campaigns, samples
from bot.core import lineup
from bot.core.lineup import OpenJob
from bot.core.text import bold
from bot.core.world import Site
from bot.ui import Button, Nature, Option, Style, Turn, action, command, options
from bot.ui.campaign import take_ready_made


@command("campaign sample", Nature.CHANGES, offered=lambda turn: turn.is_gm or turn.campaign.channel is None)
async def sample(turn: Turn, system: Annotated[str, Option("The rules system", suggest=options.systems)]) -> None:
    """Set up a system's example, ready to play. In a new campaign this makes you the GM"""
    chosen = options.system_called(turn, system)
    if turn.campaign.channel is None:
        turn.campaign = await campaigns.begin_trial(turn.db, turn.caller, turn.campaign, "Sample campaign")
    turn.require_gm()
    lineup.include(turn.records, chosen.key)
    if chosen.game:
        await turn.require_free_channel(chosen.games_in_play(turn.records), chosen.game.noun)
    card = chosen.sample(turn, samples.ready_made_crew(turn.records))
    if job := turn.records.get(OpenJob, chosen.key):
        site = turn.records.need(Site, job.site)
        card = replace(card, controls=chosen.buttons_for_all(chosen.scene(turn, site), site))
    text = f"{card.text}\n-# Run by {turn.who}. Players: press **Join** for a ready-made character."
    turn.post(replace(card, text=text, controls=[Button("Join", join.route(), Style.MAIN), *card.controls]))


@action("campaign.join", Nature.CHANGES)
def join(turn: Turn) -> None:
    character = take_ready_made(turn)
    turn.post(f"{turn.who} joins as {bold(character.name)}.\n-# `/play` has the sheet, and what to do next.")
