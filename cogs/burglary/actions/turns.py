"""Burglary's turn: opening it, what each player says in it, and closing it."""

from msgspec.structs import replace

from bot.core import UserError
from bot.core.world import name_of, pace_of
from bot.rules.burglary import turns, view
from bot.rules.burglary.records import GameTurn, Plan
from bot.rules.burglary.terms import Stage, Standing
from bot.ui import Nature, Turn, action, command
from cogs.burglary import board, notices, panels
from data import boards


@command("burglary turn", Nature.CHANGES)
def show(turn: Turn) -> None:
    """See who has handed in this turn. A GM can open one"""
    running = turns.running(turn.records)
    if running and turn.is_gm:
        turn.bring_board(running)
    elif running:
        # Reminders follow the card, so a player does not move it: they may be in their crew's own thread.
        turn.reply(board.card(view.game_turn(turn.records, running)))
    elif turn.is_gm:
        gms_panel.run(turn)
    else:
        raise UserError("No turn is open, so hand in a plan whenever you like. A GM can open one with this command.")


@action("burglary.turn.in", Nature.CHANGES)
async def hand_in(turn: Turn, number: int) -> None:
    running = turns.at_stage(turn.records, number, Stage.OPEN)
    if any(turns.is_in_a_crew(turn.records, plan, turn.caller.user) for plan in turns.plans_in(turn.records)):
        turn.reply(f"You have handed in for turn {number}.")
        await _say(turn, running, Standing.HANDED_IN)
    else:
        turn.reply(f"None of your plans is with the GM yet. **Submit** one to hand in for turn {number}.")
        turn.reply(panels.own_plans(view.summaries(turn.records, turn.viewer), 0))


@action("burglary.turn.out", Nature.CHANGES)
async def sit_out(turn: Turn, number: int) -> None:
    running = turns.at_stage(turn.records, number, Stage.OPEN)
    turn.reply(f"You are sitting turn {number} out. {_plans_stand(turn)}")
    await _say(turn, running, Standing.SITTING_OUT)


@action("burglary.turn.away", Nature.CHANGES)
async def go_away(turn: Turn, away: bool) -> None:
    running = _running(turn)
    if away:
        turn.reply(f"No turn will wait for you, or ping you, until you press **I'm back**. {_plans_stand(turn)}")
        await _say(turn, running, Standing.AWAY)
    elif turns.standings(turn.records, running).get(turn.caller.user) is Standing.AWAY:
        turn.reply("Welcome back.")
        await _say(turn, running, Standing.AWAITED)
    else:
        raise UserError("You are not away.")


def _plans_stand(turn: Turn) -> str:
    if any(turns.is_in_a_crew(turn.records, plan, turn.caller.user) for plan in turns.plans_in(turn.records)):
        return "What you have with the GM stays there, unless you **Withdraw** it."
    return "You can still **Submit** a plan."


async def _say(turn: Turn, running: GameTurn, standing: Standing) -> None:
    after = turns.with_standing(turn.records, running, turn.caller.user, standing)
    turn.records.save(after)
    if after.stage is Stage.OPEN and turns.is_complete(turn.records, after):
        await _close(turn, after, "everyone has answered")


@action("burglary.turn.run", Nature.READS, gm=True)
def gms_panel(turn: Turn) -> None:
    running = turns.running(turn.records)
    crews = {name_of(turn.records, member) for plan in turns.plans_in(turn.records) for member in plan.crew}
    turn.refresh(board.gms_panel(view.game_turn(turn.records, running) if running else None, sorted(crews)))


@action("burglary.turn.open", Nature.CHANGES, gm=True)
async def open_by_hand(turn: Turn) -> None:
    if running := turns.running(turn.records):
        raise UserError(f"Turn {running.number} is {running.stage} already.")
    turn.bring_board(turns.following(turn.records))
    await _open(turn, turns.following(turn.records), turn.caller.channel)
    gms_panel.run(turn)


@action("burglary.turn.close", Nature.CHANGES, gm=True)
async def close_by_hand(turn: Turn, number: int) -> None:
    await _close(turn, turns.at_stage(turn.records, number, Stage.OPEN), "the GM has called time")
    gms_panel.run(turn)


@action("burglary.turn.next", Nature.CHANGES, gm=True)
async def next_by_hand(turn: Turn, number: int) -> None:
    turns.at_stage(turn.records, number, Stage.CLOSED)
    await _open(turn, turns.following(turn.records), await _channel(turn), board.RESULTS)
    gms_panel.run(turn)


@action("burglary.turn.stop", Nature.CHANGES, gm=True)
async def stop_by_hand(turn: Turn) -> None:
    await stop(turn, _running(turn))
    gms_panel.run(turn)


async def stop(turn: Turn, running: GameTurn) -> None:
    turn.records.save(replace(running, stage=Stage.STOPPED))
    sentences = ["Burglary's turns have stopped. Plans that were handed in stay with the GM."]
    if running.stage is Stage.CLOSED:
        sentences.append(board.RESULTS)
    if pace_of(turn.records):
        sentences.append("With a pace, the next plan starts them again.")
    turn.post(" ".join(sentences), await _channel(turn))


async def open_with_a_job(turn: Turn) -> None:
    if _opens_by_itself(turn):
        await _open(turn, turns.following(turn.records), turn.caller.channel)


async def after_submitting(turn: Turn, plan: Plan) -> None:
    """Only the one who submits has handed in. Marking their crew at the same moment would show who is in it."""
    running, user = turns.running(turn.records), turn.caller.user
    counts = turns.is_in_a_crew(turn.records, plan, user) and not turn.records.is_hidden(plan)
    if counts and running and running.stage is Stage.OPEN:
        await _say(turn, running, Standing.HANDED_IN)
    elif counts and _opens_by_itself(turn):
        first = turns.with_standing(turn.records, turns.following(turn.records), user, Standing.HANDED_IN)
        # A crew may be plotting in a private thread, where a ping would let their rivals in.
        here, home = turn.caller.channel, turn.campaign.channel
        channel = here if turn.access.is_open(here) or home is None else home
        await _open(turn, first, channel)
        if turns.is_complete(turn.records, first):
            await _close(turn, first, "everyone has answered")
    else:
        notices.call_the_gm(turn, plan)


def after_withdrawing(turn: Turn, plan: Plan) -> str:
    """Gives a footnote for the one who withdrew it. As in submitting, their crew is left as it was."""
    running, user = turns.running(turn.records), turn.caller.user
    if running is None or running.stage is not Stage.OPEN or turn.records.is_hidden(plan):
        return ""
    if turns.standings(turn.records, running).get(user) is not Standing.HANDED_IN:
        return ""
    turn.records.save(turns.with_standing(turn.records, running, user, Standing.AWAITED))
    return f"Turn {running.number} is waiting for you to hand in again."


async def after_ruling(turn: Turn, plan: Plan) -> None:
    """A closed turn's results are announced together. Counting their notices would show who shared a plan."""
    running = turns.running(turn.records)
    if running is None or running.stage is Stage.OPEN or turn.records.is_hidden(plan):
        notices.send_word(turn, plan)
    elif not turns.plans_in(turn.records):
        await _open(turn, turns.following(turn.records), await _channel(turn), board.RESULTS)


async def pass_deadline(turn: Turn) -> None:
    running = _running(turn)
    if turns.has_work_for_the_gm(turn.records, running):
        await _close(turn, running, "its deadline has passed")
    else:
        before = f"Nobody handed in by the deadline of turn {running.number}."
        await _open(turn, turns.following(turn.records), await _channel(turn), before)


def _opens_by_itself(turn: Turn) -> bool:
    return pace_of(turn.records) > 0 and turns.running(turn.records) is None and not turn.caller.personal


def _running(turn: Turn) -> GameTurn:
    if running := turns.running(turn.records):
        return running
    raise UserError("Burglary's turns have stopped.")


async def _open(turn: Turn, opened: GameTurn, channel: int, before: str = "") -> None:
    turn.records.save(opened)
    standings = turns.standings(turn.records, opened)
    pings = [user for user, standing in standings.items() if standing is not Standing.AWAY and user != turn.caller.user]
    turn.post(board.opened(view.game_turn(turn.records, opened), before, pings), channel)
    await _post_card_afresh(turn, channel)


async def _close(turn: Turn, running: GameTurn, why: str) -> None:
    closed = replace(running, stage=Stage.CLOSED)
    turn.records.save(closed)
    card = board.closed(view.game_turn(turn.records, closed), why, turn.other_gms)
    turn.post(card, await _channel(turn))


async def _channel(turn: Turn) -> int:
    """The card's, wherever the GM or a player is working."""
    place = await boards.of(turn.db, turn.campaign.id, GameTurn.ID)
    return place.channel if place else turn.campaign.channel or turn.caller.channel


async def _post_card_afresh(turn: Turn, channel: int) -> None:
    """Unlike `Turn.bring_board`, this can be in another channel than the caller's."""
    old = await boards.of(turn.db, turn.campaign.id, GameTurn.ID)
    if old and old.message:
        await boards.add_old(turn.db, turn.campaign.id, GameTurn.ID, old.channel, old.message)
    await boards.put(turn.db, turn.campaign.id, GameTurn.ID, channel, None)
