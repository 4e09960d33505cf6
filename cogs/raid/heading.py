"""Heading for any square, which is typed into a form."""

from bot.core.games import Move
from bot.rules.raid import geometry
from bot.rules.raid.terms import Verb
from bot.ui import Nature, Turn, action
from bot.ui.cards import Field, Form
from cogs.raid.board import DRIVER


@action("raid.head", Nature.READS)
async def ask_where(turn: Turn, raid: str, actor: int) -> None:
    match = await DRIVER.by_id(turn, raid)
    DRIVER.require_say(turn, match, actor)
    nearest = "".join(geometry.name(move.target) for move in DRIVER.free(match, actor).errands(actor)[:1])
    field = Field("square", "Which square, such as C4", nearest, 10)
    turn.ask(Form("Head for…", set_out.route(raid, actor), [field]))


@action("raid.heading", Nature.CHANGES)
async def set_out(turn: Turn, raid: str, actor: int) -> None:
    match = await DRIVER.by_id(turn, raid)
    DRIVER.require_say(turn, match, actor)
    move = Move(Verb.HEAD, actor, match.game.chart.square(turn.fields.get("square", "")))
    await DRIVER.play_or_hold(turn, match, move)
