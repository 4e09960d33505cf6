"""The table, the history and undo tell the same story."""

import pytest

from tests.heist.conftest import fudge
from tests.heist.test_at_the_table import boards, fail_at_the_wall


async def headlines(seat, **options):
    return (await seat("/history", **options)).private.splitlines()[1::2]


async def test_the_history_has_one_entry_for_a_roll_with_the_verdict_that_stood(ball):
    await fail_at_the_wall(ball)
    await ball.ada.choose("Invoke for", "No Lock")
    ball.next_dice(*fudge("000-"))
    await ball.gm.choose("Reroll by", "Counts")
    await ball.restart()
    await ball.ada.press("Let it stand")
    history = (await ball.bo("/history", words="attempts")).private.splitlines()
    assert len(history) == 3
    assert history[1].startswith("Success (+1): Juniper attempts")
    assert "invokes No Lock Has Said No Twice for +2" in history[2]
    assert await headlines(ball.bo, words="fail") == ["No rolls match."]
    assert len(await headlines(ball.bo, words="success", player=ball.ada)) == 1
    await ball.gm("/undo")
    for _ in range(2):
        await ball.gm.press("Undo")
    assert (await headlines(ball.bo))[0].startswith("Tie (+0): Juniper attempts")


async def test_each_roll_of_run_guards_has_its_own_entry_and_only_the_gm_sees_their_dice(ball):
    await ball.gm("/heist sheet", character="Juniper", fate_points=0)
    await ball.gm("/heist alarm", fate_points=0)
    await ball.gm("/heist guard", number=1, zone="Kitchens", heading="north")
    await ball.gm("/heist guard", zone="Kitchens")
    await ball.gm("/heist crew", character="Juniper", zone="Kitchens")
    ball.next_dice(*fudge("0000", "0000", "-000", "0000"))
    await ball.gm.press("Run guards")
    await ball.ada("/character rename", character="Juniper", name="June")
    assert [line.split(" <")[0] for line in (await ball.ada("/history")).private.splitlines() if "<t:" in line] == [
        "Fail (−2): Guard 2 tries to detect Juniper",
        "Fail (−1): Guard 1 tries to detect Juniper",
    ]
    assert "Notice" not in (await ball.ada("/history")).private
    assert "[−, 0, 0, 0] + 2 Notice" in (await ball.gm("/history")).private


@pytest.mark.parametrize(
    ("command", "options", "told"),
    [
        ("alarm", {"sounded": True}, "The alarm sounds."),
        ("alarm", {"fate_points": 1}, "The GM now has 1 fate point."),
        ("crew", {"character": "Moth", "status": "benched"}, "Moth is benched, and sits out until brought back."),
        ("crew", {"character": "Moth", "status": "captured"}, "Moth is captured."),
        ("crew", {"character": "Moth", "acted": True}, "Moth is skipped."),
        ("guard", {"number": 1, "remove": True}, "Guard 1 leaves the House."),
        ("guard", {"number": 1, "mood": "alerted"}, "Guard 1 is Alerted! The GM has 2 free invokes of that."),
        ("zone", {"zone": "Kitchens", "name": "Terrace"}, "Kitchens is now called Terrace."),
        ("zone", {"zone": "Kitchens", "bodies": 2}, "Kitchens now holds 2 bodies."),
        ("aspect", {"name": "Fog", "invokes": 1}, "Fog is the crew's to invoke, with 1 free invoke."),
    ],
)
async def test_a_ruling_says_what_it_changed_and_so_does_its_undoing(ball, command, options, told):
    await ball.gm("/heist aspect", name="Moonless")
    assert (await ball.gm(f"/heist {command}", **options)).messages[0].text.splitlines()[:2] == [told, "By GM"]
    offer = (await ball.gm("/undo")).private
    assert "- Takes back the change to the heist at Palazzo Lunare" in offer
    assert f"GM undid this: {told}" in (await ball.gm.press("Undo")).public


async def test_undoing_a_pass_an_ending_or_a_day_names_it(ball):
    await ball.ada.press("My turn")
    await ball.ada.press("Pass")
    await ball.gm("/heist end")
    await ball.gm.press("End the heist")
    await ball.gm("/campaign day")
    assert "- Goes back to day 1" in (await ball.gm("/undo")).private
    for named in ("Day 2.", "Foiled: Palazzo Lunare.", "Juniper waits."):
        assert f"GM undid this: {named}" in (await ball.gm.press("Undo")).public


async def test_a_change_to_a_sheet_in_mid_heist_is_told_and_shown(ball):
    await ball.gm("/heist hit", character="Juniper", shifts=2)
    await ball.ada.press("Mild")
    assert "Juniper now has 7 fate points, and had 3.\nBy Ada" in (await ball.ada("/heist sheet", fate_points=7)).public
    assert "Juniper 7 · Moth 3\nFree to Join: Tallow and Wren\n- Juniper: hurt: Bruised" in boards(ball)[0].in_words
    assert "Juniper recovers from Bruised." in (await ball.ada.choose("Clear a consequence", "Bruised")).public
    assert "Bruised" not in boards(ball)[0].in_words
    await ball.gm("/undo")
    for _ in range(2):
        await ball.gm.press("Undo")
    assert "Juniper 3 · Moth 3\nFree to Join: Tallow and Wren\n- Juniper: hurt: Bruised" in boards(ball)[0].text


async def test_renaming_a_character_or_the_site_redraws_the_board(ball):
    await ball.ada("/character rename", character="Juniper", name="June")
    assert "Fate points: June 3" in boards(ball)[0].in_words
    await ball.gm("/site rename", site="Palazzo Lunare", name="Palazzo Solare")
    assert boards(ball)[0].text.startswith("Palazzo Solare")
