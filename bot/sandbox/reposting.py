"""Putting a kept campaign's open jobs and boards back into a channel that has lost its messages."""

from bot.campaign import campaigns
from bot.campaign.caller import Caller
from bot.core.asks.records import Ask
from bot.core.initiative import Fight
from bot.core.records import Record, Records
from bot.sandbox.table import Sandbox
from bot.ui import Feature, Nature, Turn
from bot.ui.games.system import BoardSystem
from bot.ui.handlers import Handler
from bot.ui.requests import CLOCK, CLOCKS_NAME
from data import boards


async def bring_back(sandbox: Sandbox) -> None:
    """The caller is no GM, so nothing is posted that a player may not know."""
    server = sandbox.channel.guild
    assert server is not None
    nobody = Caller(CLOCK, CLOCKS_NAME, server.id, personal=False, channel=sandbox.channel.id)
    if campaign := await campaigns.current(sandbox.bot.table.store.reader, nobody):
        await sandbox.as_the_bot(sandbox.bot.desk.act(nobody, campaign.id, Handler("repost", _repost, Nature.READS)))


async def _repost(turn: Turn) -> None:
    for system in turn.played:
        if site := system.open_site(turn.records):
            turn.post(system.invitation(turn, site))
    posted = await boards.channels(turn.db, turn.campaign.id)
    for feature in turn.features:
        for game in turn.records.all(feature.game) if feature.game else ():
            if game.id in posted and _goes_on(feature, turn.records, game):
                turn.outbox.stale_boards.append(game.id)


def _goes_on(feature: Feature, records: Records, game: Record) -> bool:
    if isinstance(feature, BoardSystem):
        return game in feature.games_in_play(records)
    if isinstance(game, Ask):
        return not game.closed
    if isinstance(game, Fight):
        return not game.over
    return True
