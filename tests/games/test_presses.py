"""A press is judged on the present state, in the heist and the raid alike."""

import asyncio

import pytest

from bot.rules.heist.records import Heist
from bot.rules.raid.records import Raid
from tests.heist.conftest import fudge
from tests.raid.conftest import FAIL, PASS, open_floor, totals
from tests.raid.test_at_the_table import set_up
from tests.support import direct, growth
from tests.support.state import records_of


def option(panel, prompt, label):
    menu = panel.messages[0].menus[prompt]
    return menu["custom_id"], next(one["value"] for one in menu["options"] if one["label"].startswith(label))


async def crew_of_eight(table):
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/heist house", site="Mint", security=2)
    await table.gm("/heist plan", site="Mint")
    players = [await table.seat(f"thief{number}") for number in range(8)]
    for number, player in enumerate(players):
        await player("/heist sheet")
        await player.press("Join")
        await player("/heist task", zone=f"Room {number}", task="Search it")
    await table.gm("/heist start")
    await table.gm.press("Begin")
    return players


async def test_eight_in_a_heist_press_at_once_from_panels_opened_before_any_had_moved(table):
    players = await crew_of_eight(table)
    panels = {player: await player.press("My turn") for player in players}
    walks = [direct.press(table, player, *option(panel, "Move…", "Go to")) for player, panel in panels.items()]
    passes = [direct.press(table, player, panel.messages[0].buttons["Pass"]) for player, panel in panels.items()]
    doubles = [direct.press(table, player, panel.messages[0].buttons["Pass"]) for player, panel in panels.items()]
    outboxes = await asyncio.gather(*walks, *passes, *doubles)
    assert [len(outbox.posts) for outbox in outboxes] == [1] * 16 + [0] * 8
    (heist,) = records_of(table).all(Heist)
    assert [(member.zone > 0, member.acted) for member in heist.play.members] == [(True, True)] * 8


async def test_eight_in_a_raid_press_at_once_from_panels_opened_before_any_had_moved(table):
    players = await growth.large_raid(table)
    panels = {player: await player.press("My turn") for player in players}
    table.next_dice(*totals(*[PASS] * 8))
    presses = [
        direct.press(table, player, *option(panel, "Go to…", "")) for player, panel in panels.items() for _ in range(2)
    ]
    outboxes = await asyncio.gather(*presses)
    assert [len(outbox.posts) for outbox in outboxes] == [1, 0] * 8
    (raid,) = records_of(table).all(Raid)
    assert [bool(figure.movement) for figure in raid.play.figures if figure.intruder] == [True] * 8


@pytest.fixture
async def ball(table):
    await table.gm("/campaign sample", system="heist")
    for player in (table.ada, table.bo):
        await player.press("Join")
    return table


async def test_a_walk_is_refused_once_a_guard_has_come_to_its_zone(ball):
    await ball.ada.press("My turn")
    await ball.gm("/heist guard", number=1, zone="Garden Wall")
    refused = await ball.ada.choose("Move", "Go to Garden Wall")
    assert ("more guards there" in refused.private, refused.public) == (True, "")
    assert "Juniper goes to Garden Wall" in (await ball.ada.choose("Move", "Go to Garden Wall")).public


async def test_a_task_is_refused_once_its_odds_are_worse_but_not_once_they_are_better(ball):
    ball.next_dice(*fudge("0000"))
    await ball.gm("/heist crew", character="Juniper", zone="Garden Wall")
    await ball.ada.press("My turn")
    await ball.gm("/heist zone", zone="Garden Wall", opposition=5)
    assert "The odds are worse" in (await ball.ada.press("Get a rope over the spikes")).private
    await ball.gm("/heist zone", zone="Garden Wall", opposition=-1)
    ball.next_dice(*fudge("0000"))
    assert "Success with style" in (await ball.ada.press("Get a rope over the spikes")).public


async def test_a_move_is_refused_with_the_reason_while_anothers_roll_waits(ball):
    await ball.bo.press("My turn")
    ball.next_dice(*fudge("--00"))
    await ball.ada("/heist act", action="overcome", skill="Lore", about="a riddle")
    refused = await ball.bo.press("Pass")
    assert "A roll is waiting for an answer" in refused.private
    assert "Juniper can still invoke" in refused.private


async def test_run_guards_pressed_twice_or_in_a_later_exchange_runs_them_once(ball):
    ball.dice.otherwise = lambda count, _: [1] * count
    early = (await ball.gm.press("GM")).messages[0].buttons["Run guards"]
    await ball.ada.press("My turn")
    await ball.ada.press("Pass")
    run = (await ball.gm.press("GM")).messages[0].buttons["Run guards"]
    for custom_id in (run, run, early):
        await direct.press(ball, ball.gm, custom_id)
    assert records_of(ball).all(Heist)[0].play.exchange == 2


async def test_a_pass_from_an_earlier_exchange_does_not_spend_this_ones_turn(ball):
    await ball.ada.press("My turn")
    ball.dice.otherwise = lambda count, _: [1] * count
    old = next(message for message in reversed(ball.ada.sees) if "Pass" in message.buttons)
    await ball.gm.press("Run guards")
    assert "no longer means what it said" in (await ball.ada.press("Pass", on=old)).private


async def test_a_raiders_path_is_refused_once_it_has_come_into_sight(table):
    await set_up(table, open_floor(",", E5="^"))
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    assert "→" in (await table.ada.press("My turn")).buttons
    await table.gm("/raid figure", name="Sentry 1", square="C9", facing="West")
    refused = await table.ada.press("→")
    assert "more in the sentries' sight" in refused.private
    assert "Into sight: ↗\ufe0e →" in refused.private


@pytest.mark.parametrize("answerer", ["ada", "gm"])
async def test_answering_on_the_public_card_mends_the_panel_and_pings_nobody_again(table, answerer):
    await set_up(table, open_floor(",", E5="^"))
    await table.gm("/raid start", site="Mint")
    for player in (table.ada, table.bo):
        await player.press("Join")
    await table.ada.press("My turn")
    table.next_dice(*totals(FAIL))
    asked = await table.ada.press("→")
    panel, card = (message for message in asked.messages if "Give up the action" in message.buttons)
    answered = await table.seats[answerer].press("Give up the action", on=card)
    (mended,) = [message for message in answered.messages if message.only_for == "ada"]
    assert (mended.id, "End turn" in mended.buttons, "Give up the action" in mended.buttons) == (panel.id, True, False)
    assert [message.pings for message in answered.messages if message.pings] == []


async def test_a_request_with_no_interaction_plays_a_move_and_tells_the_channel(ball):
    route = (await ball.ada.press("My turn")).messages[0].buttons["Pass"].split(":")
    name, campaign, game, stamp, press = route
    handler = ball.bot.table.actions[name]
    await ball.bot.desk.act(direct.caller(ball, ball.ada), campaign, handler, game=game, stamp=stamp, press=press)
    told = (await ball.cy("/roll", dice="d1")).public
    assert "Juniper waits." in told
    assert "Exchange 1. Waiting for: Moth." in told


@pytest.mark.parametrize(
    ("system", "open_game", "steps", "budget"),
    [("heist", growth.sample_heist, 150, 1_000), ("raid", growth.large_raid, 60, 2_000)],
)
async def test_a_step_costs_little_on_disk(table, system, open_game, steps, budget):
    await open_game(table)
    cost, played = await growth.bytes_a_step(table, system, steps)
    assert (played, cost < budget) == (steps, True)
