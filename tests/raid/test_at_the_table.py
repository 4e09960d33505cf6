import re

import pytest

from bot.core.games import GM
from bot.core.views import ANY_GM
from bot.rules.raid.match import RaidMatch
from bot.ui.games import automatic, computer
from cogs.raid.board import DRIVER
from tests.raid.conftest import FAIL, PASS, open_floor, totals
from tests.support.secrecy import assert_secret
from tests.support.state import records_of
from tests.support.text import assert_inert, nasty


def board(seat):
    return [message for message in seat.sees if message.only_for is None and "picture.png" in message.files][-1]


async def draw(table, text, site="Mint"):
    await table.gm("/raid zone", site=site)
    return await table.gm.submit(map=text)


async def set_up(table, text, site="Mint", fog=True):
    await table.gm("/campaign start", name="Night Work")
    await draw(table, text, site)
    if not fog:
        await table.gm("/raid rules", site=site, fog=False)
    for player in (table.ada, table.bo):
        await player("/raid sheet", subterfuge=12, scholarship=11, reveal="no")


@pytest.mark.parametrize(("faces", "headline"), [((3, 3, 4), "Success by 0"), ((3, 4, 4), "Failure by 1")])
async def test_quick(table, faces, headline):
    table.next_dice(*faces)
    assert (await table.ada("/raid quick", score=10)).public.startswith(headline)
    assert "so 12" in (await table.ada("/raid quick", score=10, bonuses=3, penalties=1, odds=True)).private


async def test_the_sample_is_played_from_the_entry_to_the_objective_and_out_with_a_restart_each_round(table):
    await table.gm("/campaign sample", system="raid")
    await table.ada.press("Join")
    assert "picture.png" in (await table.ada("/raid board")).messages[0].files
    await table.ada("/raid sheet", reveal="no")
    # One decoy is left at the entry. Both sentries lose every check, and the inner one is shoved into a corner.
    for step in ("C6", "door", "shove", "D3", "G2", "H2", "objective", "E2", "C6", "A9"):
        table.dice.otherwise = lambda count, _: [1] * count
        await table.ada.press("My turn")
        if step == "door":
            await table.ada.press("Switch")
            assert "Sentry 2 comes into sight at D2" in (await table.ada.choose("Act", "Open the door")).public
        elif step == "shove":
            for menu, choice in (("Move the sentry", "Move Sentry 2 to B1"), ("Turn the", "Turn Sentry 2 north-west")):
                await table.ada.press("Shove")
                await table.ada.choose("Which sentry", "Sentry 2")
                await table.ada.choose(menu, choice)
        elif step == "objective":
            await table.ada.choose("Act", "Do the objective")
        else:
            assert not (await table.ada("/raid move", square=step)).refused
        await table.restart()
        table.dice.otherwise = lambda count, _: [5] * count
        if step not in ("A9", "shove"):
            await table.gm.press("Run sentries")
    assert board(table.ada).text.startswith("Job done")
    assert not any("is revealed" in message.text for message in table.log)
    await table.ada.press("Loot and heat")
    assert "- Loot +1, now 1\n- Heat +1, now 1" in (await table.ada.press("Take them")).public


async def test_the_sample_can_be_played_to_discovery_with_the_direction_buttons(table):
    await table.gm("/campaign sample", system="raid")
    await table.ada.press("Join")
    table.dice.otherwise = lambda count, _: [1] * count
    for _ in range(2):
        await table.ada.press("My turn")
        for arrow in ("→", "→"):
            panel = await table.ada.press(arrow)
        assert "→" in re.findall("Into sight: (.*)", panel.private)[0]
        reply = await table.ada.press("→")
        if "Stay hidden" in reply.buttons:
            assert (await table.bo.press("Stay hidden")).refused
            await table.restart()
            await table.gm.press("Stay hidden")
    assert "is revealed at" in reply.public
    assert "Juniper: at D" in (await table.gm("/raid end", outcome="a chase")).public


async def test_autocomplete_marks_each_square_safe_or_seen(table):
    await set_up(table, "E,,,\n,,.<")
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    offered = await table.ada.suggestions("/raid move", "square")
    assert {"B2: safe", "C2: seen"} <= set(offered)


async def test_saving_warns_of_what_cannot_be_reached_and_a_file_works_too(table):
    await set_up(table, "E..")
    assert "Nobody can reach the objective at C1" in (await draw(table, "E#O")).private
    assert "Row 1, column 2" in (await draw(table, "E?")).private
    reply = await table.gm("/raid zone", site="Mint", file=("zone.txt", "E.v\r\n".encode("utf-16")))
    assert "Sentry 1 at C1" in reply.private


async def test_casing_shows_exactly_the_measures_earned_and_an_alert_lapses_on_the_right_day(table):
    await set_up(table, open_floor(",", E5="^", C3="A", G7="=", B2="T", H2="T"))
    table.next_dice(*totals(8, 15))
    cased = await table.ada("/raid case", site="Mint")
    assert cased.public.splitlines()[3:] == [
        "- a locked door at C3",
        "- a secured segment around G7",
        "- a trap at B2",
    ]
    assert "alerted for 4 days" in (await table.ada("/raid case", site="Mint")).public
    assert "add secret measures" in (await table.gm("/inbox")).private
    await table.gm("/raid measure", site="Mint", kind="sentry", square="I1")
    for _ in range(4):
        assert "For the alert: a sentry at I1" in (await table.gm("/site show", site="Mint")).private
        await table.gm("/campaign day")
    assert "lert" not in (await table.gm("/site show", site="Mint")).private
    assert "Sentry 2" not in (await table.gm("/raid start", site="Mint")).public


async def test_a_caper_carries_an_early_result_into_a_later_raid(table):
    await set_up(table, "EO", "Gate")
    for site in ("Stable", "Vault"):
        await draw(table, "E,,,O", site)
    add = {"caper": "The Big One", "objective": "Get in"}
    await table.gm("/raid caper add", spot="Gate", site="Gate", affects="Vault", **add)
    await table.gm("/raid caper add", spot="Stable", site="Stable", alongside="Gate", **add)
    await table.gm("/raid caper add", spot="Vault", site="Vault", **add)
    one, two = [await table.add_thread(name, table.channel) for name in ("gate", "stable")]
    for thread, site, player in ((one, "Gate", table.ada), (two, "Stable", table.bo)):
        await table.gm.at(thread)("/raid start", site=site)
        await player.at(thread).press("Join")
    assert "in a raid already" in (await table.ada.at(two).press("Join")).private
    assert "comes after Gate and Stable" in (await table.gm("/raid start", site="Vault")).private
    ada = table.ada.at(one)
    table.next_dice(*totals(PASS, PASS))
    await ada.press("My turn")
    await ada.choose("Act", "Do the objective")
    await ada.press("End turn")
    assert "Job done" in (await ada("/raid move", square="A1")).public
    await table.gm.at(two)("/raid end", outcome="called off")
    settled = await table.gm(
        "/raid caper settle", caper="The Big One", spot="Stable", succeeded=False, consequence="They know"
    )
    assert "a bonus from Gate · to do" in settled.public
    await table.gm("/raid start", site="Vault")
    await table.ada.press("Join")
    table.next_dice(*totals(PASS))
    assert "bonus: Gate" in (await table.ada("/raid move", square="C1")).public


async def test_the_players_can_be_the_watch(table):
    await set_up(table, open_floor(",", E5="^", B2="T"))
    await table.gm("/raid start", site="Mint", intruders=1)
    await table.ada.press("Join")
    assert "Traps: B2" in board(table.ada).in_words
    await table.gm.press("My turn")
    assert [m.pings for m in (await table.gm.press("End turn")).messages if m.pings] == [["ada"]]
    await table.ada.press("My turn")
    table.next_dice(*totals(PASS, FAIL))
    await table.ada.choose("Act", "Check perception")
    await table.ada.press("↑")
    assert "Ada: at E4" in board(table.ada).in_words


async def test_what_has_not_been_cased_or_found_stays_secret_in_pictures_paths_and_suggestions():
    async def story(table, guarded):
        secrets = {"C8": "T", "A6": "A", "D9": "_", "H8": "T"} if guarded else {"A6": "+"}
        await set_up(table, open_floor(",", G2="^", **secrets))
        await table.gm("/raid sentry", site="Mint", square="G2", perception=9 + guarded, keys="a" * guarded)
        table.next_dice(*totals(11, 15))
        for _ in range(2):
            await table.ada("/raid case", site="Mint")
        if guarded:
            await table.gm("/raid measure", site="Mint", kind="trap", square="B6")
        await table.gm("/raid start", site="Mint")
        await table.ada.press("Join")
        await table.ada.press("Map in text")
        table.next_dice(*totals(PASS, FAIL))
        await table.ada("/raid move", square="A7")
        await table.gm.press("Run sentries")
        await table.ada.press("My turn")

    await assert_secret(story, False, True)


async def test_users_text_stays_text(table):
    site, name = nasty("site"), nasty("thief")
    await set_up(table, "E,,v", site)
    await table.ada("/character rename", character="Ada", name=name)
    await table.gm("/raid caper add", caper=nasty("caper"), spot=nasty("spot"), objective=nasty("aim"), site=site)
    await table.ada("/raid case", site=site)
    await table.gm("/raid start", site=site)
    await table.ada.press("Join")
    await table.ada("/raid attack", target="Sentry 1")
    await table.gm("/raid end", outcome="called off")
    assert_inert(table)


async def test_a_suggestions_label_does_as_well_as_its_value_even_when_it_is_stale(table):
    await set_up(table, "E,,,a\n,,,,,\n,,,,O")
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    table.next_dice(*totals(PASS))
    assert "Ada finds 1 key" in (await table.ada("/raid move", square="E1: safe, a key")).public
    await table.ada("/raid move", square="B2: seen, through a door", decoy=1)
    assert "decoys at B2 and E1" in board(table.ada).in_words
    await table.ada.press("End turn")
    await table.gm("/raid figure", name="Ada", square="C2", hidden=False)
    table.next_dice(*totals(PASS))
    await table.ada("/raid vanish", square="C1: safe", second="D3: seen")
    assert {"C1", "D3"} <= set(board(table.ada).alt.replace(",", " ").split())


async def test_a_gm_who_has_handed_over_is_not_led_to_the_unseen_sentries(table):
    await set_up(table, "E,,#,,\n,,,#v,\n,,O#,,")
    await table.gm("/raid start", site="Mint")
    await table.ada.press("Join")
    await table.gm("/raid figure", name="Ada", hidden=False)
    await table.ada("/raid board")
    await table.ada.press("My turn")
    await table.ada.press("End turn")
    match = RaidMatch.in_play(records_of(table))[0]
    assert DRIVER.awaited_seats(match, ANY_GM) == match.sentries_by_hand() != []
    computer.seat(match, [GM])
    assert DRIVER.awaited_seats(match, ANY_GM) == []
    automatic.play_on(match)
    assert (match.round, match.waiting_for()) == (2, [0])
