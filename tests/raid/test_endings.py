"""How a raid ends, and what that settles."""

import pytest

from bot.core.names import MAX_NAME, MAX_PHRASE
from bot.rules.raid.records import Ending, Figure, Raid, Status, Verb
from tests.raid.conftest import FAIL, PASS, do, raid, square, totals
from tests.raid.test_at_the_table import board, set_up
from tests.support.state import records_of


async def add(table, spot, **options):
    return await table.gm("/raid caper add", caper="Big", spot=spot, objective="Rob", **options)


async def checklist(table):
    return (await table.ada("/raid caper show", caper="Big")).private


async def test_the_watch_are_told_who_they_are_and_win_their_hot_spot_by_catching_the_intruders(table):
    await set_up(table, "E,<,,,>O")
    await table.gm("/guard add", name="Bruno", site="Mint")
    await table.gm("/raid sentry", site="Mint", square="G1", guard="Bruno")
    await add(table, "Hold", site="Mint")
    await table.gm("/raid start", site="Mint", intruders=1)
    assert "The players are the watch: Join takes a sentry's post" in board(table.ada).in_words
    assert "Ada takes the post of Sentry 1, at C1" in (await table.ada.press("Join")).public
    assert "Bo takes the post of Bruno, at G1" in (await table.bo.press("Join")).public
    assert "The players are the watch: Ada is sentry 1 and Bo is sentry 2." in board(table.ada).in_words
    await table.gm("/raid figure", name="Intruder 1", hidden=False)
    await table.gm.press("Skip to the sentries")
    table.next_dice(*totals(PASS, FAIL))
    await table.ada("/raid attack", target="Intruder 1")
    told = (await table.gm.press("Intruder 1 is down")).public
    assert "Caught: Mint\n0 of 1 objective done in 1 round. The watch wins." in told
    assert "In Big, Hold has succeeded." in told


@pytest.mark.parametrize(
    ("intruders", "outcome", "result"),
    [(0, "caught", "failed"), (1, "caught", "succeeded"), (1, "a chase", "succeeded"), (1, "job done", "failed")],
)
async def test_a_hot_spot_succeeds_when_the_players_side_has_won(table, intruders, outcome, result):
    await set_up(table, "E,,>O")
    await add(table, "Hold", site="Mint")
    await table.gm("/raid start", site="Mint", intruders=intruders)
    told = (await table.gm("/raid end", outcome=outcome)).public
    assert (f"Hold has {result}" in told, "The intruders win" in told) == (True, outcome == "job done")


@pytest.mark.parametrize(("taken", "ending"), [([], Ending.CAUGHT), ([square("C1")], None)])
def test_with_one_down_and_one_away_they_are_caught_unless_the_job_was_done(taken, ending):
    game = raid("E.O", "B1", hidden=False)
    game.play.figures.insert(0, Figure(True, 2, [square("B1")], status=Status.DOWN))
    game.play.taken = taken
    do(game, Verb.GO, "A1")
    assert game.play.ending is ending


async def test_a_raid_called_off_before_anyone_acts_leaves_no_record(table):
    await set_up(table, "E,,>O")
    await table.gm("/guard add", name="Bruno", site="Mint")
    await add(table, "Hold", site="Mint")
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    assert "before it began, and leaves no record" in (await table.gm("/raid end", outcome="called off")).public
    assert records_of(table).all(Raid) == []
    assert "raid" not in (await table.ada("/site show", site="Mint")).private.lower()
    assert "to do" in await checklist(table)
    await table.gm("/undo")
    await table.gm.press("Undo")
    await table.gm.press("GM")
    assert "leaves no record" in (await table.gm.choose("End the raid", "Called off")).public


async def test_affects_is_shown_and_the_gm_is_warned_until_it_names_a_hot_spot(table):
    await set_up(table, "E,,O")
    await add(table, "Gate")
    await add(table, "Vault")
    added = await add(table, "Gate", affects="Valut")
    assert "affects Valut, which is not a hot spot yet (did you mean Vault?)" in added.private
    assert "Valut" not in added.public
    assert "Gate: Rob · settled by hand · affects Vault · to do" in (await add(table, "Gate", affects="vault")).public
    assert "cannot affect itself" in (await add(table, "Gate", affects="Gate")).private
    assert "Gate comes before Vault" in (await add(table, "Vault", affects="Gate")).private
    removed = await table.gm("/raid caper remove", caper="Big", spot="Vault")
    assert "Nothing is now affected by Gate" in removed.private


async def test_a_raid_settles_only_its_own_hot_spot_and_not_over_the_gms_ruling(table):
    await set_up(table, "E,,O")
    for spot in ("In", "Out"):
        await add(table, spot, site="Mint")
    await table.gm("/raid start", site="Mint")
    await table.gm("/raid caper settle", caper="Big", spot="In", succeeded=True)
    assert "In stays as the GM settled it: succeeded" in (await table.gm("/raid end", outcome="caught")).public
    assert "Out: Rob · a raid on Mint · to do" in await checklist(table)


async def test_a_second_try_mends_a_failed_hot_spot_and_the_end_says_what_follows(table):
    await set_up(table, "E,,O")
    await add(table, "In", site="Mint", affects="Getaway")
    await add(table, "Getaway")
    await table.gm("/raid start", site="Mint")
    assert "In has failed. That is a penalty at Getaway." in (await table.gm("/raid end", outcome="caught")).public
    assert "another try at In" in (await table.gm("/raid start", site="Mint")).public
    assert "In has succeeded. That is a bonus at Getaway." in (await table.gm("/raid end", outcome="job done")).public
    assert "This raid" not in (await table.gm("/raid start", site="Mint")).public


async def test_of_two_hot_spots_at_a_site_a_raid_is_for_the_next_unless_the_gm_names_the_other(table):
    await set_up(table, "E,,O")
    for spot in ("In", "Out"):
        await add(table, spot, site="Mint")
    await table.gm("/raid caper settle", caper="Big", spot="In", succeeded=False)
    assert "is for Out" in (await table.gm("/raid start", site="Mint")).public
    await table.gm("/raid end", outcome="called off")
    assert "another try at In" in (await table.gm("/raid start", site="Mint", spot="In")).public


async def test_the_longest_objectives_and_consequences_are_kept_and_paged(table):
    await set_up(table, "E,,O")
    words, names = "*" * MAX_PHRASE, [str(number).ljust(MAX_NAME, "*") for number in range(12)]
    for name in names:
        await table.gm("/raid caper add", caper="Big", spot=name, objective=words)
        await table.gm("/raid caper settle", caper="Big", spot=name, succeeded=True, consequence=words)
    pages = [await table.ada("/raid caper show", caper="Big")]
    while "Next" in pages[-1].buttons:
        pages.append(await table.ada.press("Next"))
    assert sum(page.text.count(words) for page in pages) == 24
    too_long = {"caper": "Big", "spot": names[0]}
    assert (
        "An objective can be at most 200" in (await table.gm("/raid caper add", objective=f"{words}!", **too_long)).text
    )
    refused = await table.gm("/raid caper settle", succeeded=True, consequence=f"{words}!", **too_long)
    assert "A consequence can be at most 200" in refused.text
