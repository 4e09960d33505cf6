from tests.burglary import steps
from tests.support.secrecy import assert_secret
from tests.waits.steps import CLOSED, card, hours_left, said, set_up, stored_waits, submit

RESULTS = "Results are in the /inbox of those whom they concern."


def standings(table):
    return [line for line in card(table).text.splitlines()[1:] if ": " in line and "<t:" not in line]


async def test_the_first_plan_opens_a_turn_and_the_last_result_opens_the_next(paced):
    assert said(await submit(paced.ada))[0] == ("Burglary's turn 1 is open.", ["bo", "cy"])
    assert standings(paced) == ["Handed in: Ada", "Still to hand in: Bo and Cy"]
    assert "1. Burglary's turn 1: hand in a plan · Deadline" in (await paced.bo("/inbox")).private
    assert said(await submit(paced.bo)) == []
    deadline = await paced.pass_time(hours=24.1)
    assert said(deadline) == [("A reminder.", ["cy"]), CLOSED]
    assert "Cy did not hand in." in deadline.public
    assert standings(paced) == ["Handed in: Ada and Bo", "Did not hand in: Cy"]

    await steps.open_first(paced.gm)
    assert said(await steps.resolve(paced, 3)) == []
    await steps.open_first(paced.gm)
    assert said(await steps.resolve(paced, 3))[0] == (f"Burglary's turn 2 is open. {RESULTS}", ["ada", "bo", "cy"])
    assert standings(paced) == ["Still to hand in: Ada, Bo and Cy"]
    assert hours_left(paced) == 24


async def test_sitting_out_lasts_a_turn_and_being_away_until_they_are_back(turn):
    await turn.bo.press("Sit out")
    assert said(await turn.cy.press("I'm away")) == [("Burglary's turn 1 is closed: everyone has answered.", ["gm"])]
    await turn.gm("/burglary review")
    await steps.resolve(turn, 3)
    assert standings(turn) == ["Still to hand in: Ada and Bo", "Away: Cy"]
    assert said(await turn.pass_time(hours=13)) == [("A reminder.", ["ada", "bo"])]
    assert (await turn.bo.press("I'm back")).private == "You are not away."
    await turn.cy.press("I'm back")
    assert hours_left(turn) == 11
    next_turn = "Burglary's turn 3 is open. Nobody handed in by the deadline of turn 2."
    assert said(await turn.pass_time(hours=11.1))[0] == (next_turn, ["ada", "bo", "cy"])


async def test_nothing_runs_while_everyone_is_away(turn):
    await turn.ada.press("Withdraw")
    assert standings(turn) == ["Still to hand in: Ada, Bo and Cy"]
    for seat in (turn.ada, turn.bo, turn.cy):
        await seat.press("I'm away")
    assert stored_waits(turn) == []
    await turn.bo.press("I'm back")
    assert hours_left(turn) == 24


async def test_a_crewmate_hands_in_for_themselves(paced):
    await submit(paced.ada, paced.bo)
    assert standings(paced) == ["Handed in: Ada", "Still to hand in: Bo and Cy"]
    assert (await paced.cy.press("Hand in")).private.startswith("None of your plans is with the GM yet.")
    await paced.bo.press("Hand in")
    assert standings(paced) == ["Handed in: Ada and Bo", "Still to hand in: Cy"]


async def test_without_a_pace_a_turn_is_the_gms_to_open_close_and_stop(table):
    await steps.set_up(table)
    assert said(await submit(table.ada)) == [("Something is waiting for the GM.", ["gm"])]
    assert (await table.bo("/burglary turn")).refused
    assert "In a plan that is with you: Ada" in (await table.gm("/burglary turn")).private
    await table.gm.press("Open a turn")
    assert "Deadline" not in card(table).text
    assert (await table.pass_time(days=3)).messages == []
    assert (await table.bo.press("Run the turn")).refused
    first = await table.bo("/burglary turn")
    await table.gm.press("Run the turn")
    await table.gm.press("Close it now")
    await table.gm.press("Next turn")
    assert (await table.bo.press("Sit out", on=first)).private == "Turn 1 is over."
    await table.gm.press("Stop the turns")
    assert card(table).buttons == {}
    assert said(await submit(table.cy)) == [("Something is waiting for the GM.", ["gm"])]


async def test_the_card_stays_with_the_table_when_people_work_elsewhere(paced):
    den = await paced.add_channel("den", view_channel=True)
    await paced.gm("/burglary turn")
    await paced.gm.press("Open a turn")
    await submit(paced.ada.at(den))
    await paced.pass_time(hours=24.1)
    await paced.gm.at(den)("/burglary review")
    paced.next_dice(3)
    await paced.gm.at(den).press("Resolve")
    assert card(paced).text.startswith("Burglary: turn 2")
    assert [message for message in paced.history(den) if message.only_for is None] == []


async def test_a_first_plan_from_a_closed_channel_opens_the_turn_at_the_table(paced):
    den = await paced.add_channel("den", view_channel=False)
    dee = (await paced.seat("dee", "Dee", administrator=True)).at(den)
    await dee("/burglary sheet", stealth="Quiet")
    assert said(await submit(dee))[0] == ("Burglary's turn 1 is open.", ["ada", "bo", "cy"])
    assert said(await paced.pass_time(hours=24.1)) == [("A reminder.", ["ada", "bo", "cy"]), CLOSED]
    assert standings(paced) == ["Handed in: Dee", "Did not hand in: Ada, Bo and Cy"]
    assert [message for message in paced.history(den) if message.only_for is None] == []


async def test_an_erased_player_leaves_the_card(turn):
    await turn.bo("/privacy erase")
    await turn.bo.press("Erase my data")
    assert standings(turn) == ["Handed in: Ada", "Still to hand in: Cy"]
    assert said(await turn.pass_time(hours=24.1)) == [("A reminder.", ["cy"]), CLOSED]


async def test_a_rival_cannot_tell_one_crew_from_two_plans():
    async def story(table, together):
        await set_up(table)
        await table.gm("/burglary secure", site="Mint", level="Airtight")
        if together:
            await submit(table.ada, table.bo, text="Over the wall.")
            await table.bo.press("Hand in")
        else:
            await submit(table.ada, site="Mint")
            await submit(table.bo)
        await table.pass_time(hours=37)
        for _ in range(1 if together else 2):
            await steps.open_first(table.gm)
            await steps.resolve(table, 3)
        await table.pass_time(hours=13)

    await assert_secret(story, True, False, players=["cy"])
