"""The controls that only a campaign with a pace has, pressed in a known order on the largest games."""

import msgspec

from bot.core.games import Held
from bot.rules.heist.terms import Status
from bot.rules.raid.geometry import ROW

_AMONG_THE_SENTRIES = 8 * ROW + 1
"""The square B9."""


async def play(tour, world, game):
    """The records are put back afterwards."""
    gm, ada, rows = world.gm, world.ada, world.rows()
    await tour.run(world, gm, "campaign pace", f"with a {game} in play", hours=1)
    await tour.press(world, gm, await tour.run(world, gm, "inbox", "with everyone awaited"), "Nudge")
    (key,) = world.ids_for(game, game)
    with world.database() as db:
        db.execute("UPDATE waits SET paused = 1 WHERE campaign = ?", [world.campaign])
    await tour.press_built(world, ada, "wait.resume", key)

    paced = world.rows()
    for part in (_options, _held_move, *_OWN_PARTS[game], _a_round):
        await part(tour, world, game, await world.run(gm, f"{game} board"))
        world.put_back(paced)
    world.put_back(rows)


async def _options(tour, world, game, board):
    gm, ada = world.gm, world.ada
    options = await tour.press(world, ada, board, "Options")
    await tour.use(world, ada, options, f"{game}.order")
    await tour.press(world, ada, await tour.press(world, ada, options, "Away: stand-in"), "I'm back")
    await tour.press(world, gm, await tour.press(world, gm, board, "Options"), "I run the guards")


async def _held_move(tour, world, game, board):
    """Ada joined first, and so is actor 0."""
    held = msgspec.to_builtins(Held(0, "wait", "Wait"))
    world.amend(f"{game}.game", world.specimen(f"{game}.game") | {"held": [held]})
    await tour.use(world, world.ada, await tour.press(world, world.ada, board, "My turn"), f"{game}.cancel")


async def _a_round(tour, world, game, board):
    """The last to pass sets all the guards going."""
    (key,) = world.ids_for(game, game)
    await tour.use(world, world.ada, board, f"{game}.yours")
    for seat in world.players:
        await tour.use(world, seat, board, f"{game}.mine")
    await tour.press_built(world, world.gm, f"{game}.on", key)
    with world.database() as db:
        sql = "SELECT id FROM journal WHERE campaign = ? AND game = ? ORDER BY position"
        steps = [step for (step,) in db.execute(sql, [world.campaign, key])]
    await tour.press_built(world, world.gm, f"{game}.page", steps[0], steps[-1])


async def _latecomer(tour, world, game, board):
    record = world.specimen("heist.game")
    latecomer = record["play"]["members"][-1]
    latecomer["status"] = Status.BENCHED
    world.amend("heist.game", record)
    await tour.press(world, world.players[-1], board, "Join")
    asked = await tour.use(world, world.gm, await world.run(world.gm, "inbox"), "heist.knock")
    await tour.press(world, world.gm, asked, "Admit")


async def _far_errand(tour, world, game, board):
    panel = await tour.press(world, world.ada, board, "My turn")
    form = (await tour.use(world, world.ada, panel, "raid.head")).form
    await tour.send(world, "raid.heading", tour.client.submit(world.ada, form, lambda _: "Z1"))


async def _aware_sentries(tour, world, game, board):
    record = world.specimen("raid.game")
    record["play"]["aware"] = True
    for number, intruder in enumerate(figure for figure in record["play"]["figures"] if figure["intruder"]):
        intruder |= {"spots": [_AMONG_THE_SENTRIES + 3 * number], "hidden": False}
    world.amend("raid.game", record)
    await _a_round(tour, world, game, await world.run(world.gm, "raid board"))


_OWN_PARTS = {"heist": [_latecomer], "raid": [_far_errand, _aware_sentries]}
