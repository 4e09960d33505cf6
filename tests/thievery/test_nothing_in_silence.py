"""Whoever a thing concerns is told of it: rulings, warnings, stand-in numbers and options that would do nothing."""

import pytest

from bot.core.names import MAX_NAME, MAX_PHRASE
from bot.rules.thievery.tasks import MAX_WAITING
from tests.support.secrecy import assert_secret
from tests.thievery.conftest import PIT, headline, lay, play, set_up


async def inbox(seat):
    return (await seat("/inbox")).private


async def test_trying_again_keeps_your_own_improvised_tool_but_not_another_s(den):
    failed = await play(den, den.ada, "pick", 4, 4, lock="Vault", improvised=True)
    den.next_dice(6, 2)
    bos = await den.bo.press("Try again", on=failed)
    assert "Bo picks Vault\nd6 + d2: " in bos.public
    assert "with proper picks" in bos.private
    den.next_dice(4, 4)
    assert "improvised tool\nd4 + d6 with Impotence" in (await den.ada.press("Try again", on=failed)).public


@pytest.mark.parametrize("step", ["Dominance", "Impotence"])
async def test_trying_again_does_not_hand_over_another_s_dominance_or_impotence(den, step):
    failed = await play(den, den.ada, "trial", 1, 2, attribute="Agility", dc=9, **{step.lower(): True})
    den.next_dice(1, 2)
    bos = await den.bo.press("Try again", on=failed)
    assert ("d4 + d4: " in bos.public, f"The {step} was not Bo's" in bos.private) == (True, True)
    den.next_dice(1, 2)
    assert f"with {step}" in (await den.ada.press("Try again", on=failed)).public


async def test_a_veto_is_told_in_private_to_the_setter_and_to_whoever_noticed_it(den):
    await lay(den)
    await play(den, den.bo, "trap notice", 4, 5, visibility="gm")
    await den.gm("/thievery trap list")
    vetoed = await den.gm.choose("Veto", "Pit")
    assert "Pit" not in vetoed.public
    assert len(vetoed.messages[-1].pings) == 2
    assert "The GM vetoed Ada's trap Pit. It was never set, and the supplies are back" in await inbox(den.ada)
    assert "The GM removed Pit, which Bo knew of" in await inbox(den.bo)
    await den.ada.press("Open 1")
    assert await inbox(den.ada) == await inbox(den.cy) == "Nothing is waiting for you."


async def test_undoing_a_veto_takes_its_word_back(den):
    await lay(den)
    await den.gm("/thievery trap list")
    await den.gm.choose("Veto", "Pit")
    await den.gm("/undo")
    await den.gm.press("Undo")
    assert await inbox(den.ada) == "Nothing is waiting for you."


async def test_rulings_on_a_paper_are_told_to_those_who_handled_it(den):
    await play(den, den.ada, "encode", 1, name="Note", message="Run")
    await play(den, den.bo, "decipher", 1, 2, code="Note")
    await den.gm("/thievery papers")
    await den.gm.choose("Allow another try", "Note")
    await den.gm.choose("Remove", "Note")
    assert (await inbox(den.bo)).endswith("1. The GM allows Bo another try at Note")
    assert (await inbox(den.ada)).endswith("1. The GM removed Note, which Ada knew of")


@pytest.mark.parametrize(
    ("victim", "visibility", "warning"),
    [("Bo", "gm", "Bo knows of Pit"), ("Ada", "gm", "Ada set Pit"), ("Cy", "public", "Cy knows of Pit")],
)
async def test_the_gm_is_asked_before_springing_a_trap_on_someone_who_knows_of_it(den, victim, visibility, warning):
    await den.cy("/thievery sheet", mastery="Basic")
    await lay(den)
    await play(den, den.bo, "trap notice", 4, 5, visibility=visibility)
    asked = await play(den, den.gm, "trap spring", trap="Pit", victim=victim)
    assert (asked.private.startswith(warning), asked.public) == (True, "")
    den.next_dice(1, 1, 2, 2)
    assert f"Sprung\n{victim} walks into Pit" in (await den.gm.press("Spring it anyway")).public
    assert "no longer there" in (await den.gm.press("Spring it anyway")).private


async def test_a_guard_does_not_know_of_a_trap_because_the_table_does(den):
    await den.gm("/guard add", name="Brom", site="Bank")
    await lay(den)
    await play(den, den.bo, "trap notice", 4, 5)
    assert headline(await play(den, den.gm, "trap spring", 1, 1, 2, 2, trap="Pit", victim="Brom")) == "Sprung"


async def test_players_cannot_tell_a_guard_with_no_sheet_from_an_ordinary_one():
    async def story(table, has_a_sheet):
        await set_up(table)
        await table.gm("/thievery guard" if has_a_sheet else "/guard add", name="Brom", site="Bank")
        await table.gm("/thievery trap place", dc=9, **PIT)
        await play(table, table.ada, "forge", 6, 2, name="Pass", dc=6)
        for seat, command, faces, options in (
            (table.ada, "pickpocket", (), {"target": "Brom", "odds": True}),
            (table.ada, "pickpocket", (1, 2), {"target": "Brom"}),
            (table.ada, "cheat", (4, 4), {"site": "Bank"}),
            (table.ada, "examine", (1, 2), {"forgery": "Pass", "character": "Brom"}),
            (table.gm, "pick", (4, 2), {"lock": "Vault", "character": "Brom"}),
            (table.gm, "trial", (4, 2), {"attribute": "Agility", "dc": 5, "character": "Brom"}),
            (table.gm, "trap notice", (1, 2), {"character": "Brom"}),
            (table.gm, "trap spring", (1, 1, 2, 2), {"trap": "Pit", "victim": "Brom"}),
        ):
            reply = await play(table, seat, command, *faces, **options)
            assert not reply.refused
            assert ("Brom has no Thievery sheet" in reply.private) == (seat is table.gm and not has_a_sheet)
            assert seat is not table.gm or reply.messages[0].only_for == "gm"

    await assert_secret(story, False, True)


async def test_the_gm_is_told_when_a_players_roll_meets_a_guard_with_no_sheet(den):
    await den.gm("/guard add", name="Brom", site="Bank")
    assert headline(await play(den, den.ada, "pickpocket", 2, 2, target="Brom")) == "Caught by Brom"
    seen = (await den.gm.press("GM view")).private
    assert "Brom: d4 + d4: [2, 2] = 4, against DC 4: beaten by 0 (ordinary numbers" in seen
    assert "Brom has no Thievery sheet" in await inbox(den.gm)
    assert "tier 3 in everything" in (await den.gm.press("Open 1")).private
    await play(den, den.ada, "pickpocket", 2, 2, target="Brom")
    assert await inbox(den.gm) == "Nothing is waiting for you."


async def test_an_option_that_would_do_nothing_is_refused(den):
    await play(den, den.ada, "encode", 1, name="Note", message="Run")
    await play(den, den.ada, "forge", 6, 2, name="Pass", dc=6)
    readings = [("decipher", {"code": "Note"}), ("examine", {"forgery": "Pass"}), ("trap notice", {})]
    cases = [
        *((command, options | {"tier": 3, "luck": True}, "no luck to spend") for command, options in readings),
        *((command, options | {"tier": 3, "character": "Bo"}, "not both") for command, options in readings),
        ("decipher", {"code": "Note", "level": 3}, "give their tier too"),
        ("examine", {"forgery": "Pass", "level": 3}, "give their tier too"),
        ("trap notice", {"danger_sense": 3}, "give their tier too"),
        ("pickpocket", {"target": "Bo", "danger_sense": 3}, "give their tier too"),
        ("cheat", {"watchers": 3}, "give their tier too"),
        ("decipher", {"tier": 3}, "give the code too"),
        ("grant", {"character": "Bo", "gs": 1, "sets": 3}, "give their tier too"),
    ]
    for command, options, reason in cases:
        reply = await play(den, den.gm, command, **options)
        assert (reply.refused, reason in reply.private) == (True, True), (command, options)


@pytest.mark.parametrize(
    ("command", "option", "noun"),
    [
        ("trial", "about", "What you are attempting"),
        ("contacts", "seeking", "What you are seeking"),
        ("trace", "person", "A description of whom you are tracing"),
    ],
)
async def test_a_long_phrase_is_taken_and_a_longer_one_refused_as_what_it_is(den, command, option, noun):
    others = {"attribute": "Agility"} if command == "trial" else {}
    refusal = await play(den, den.ada, command, **others, **{option: "*" * (MAX_PHRASE + 1)})
    assert refusal.private == f"{noun} can be at most 200 characters long."
    await den.ada("/character rename", character="Ada", name="*" * MAX_NAME)
    for _ in range(MAX_WAITING):
        assert "*" * MAX_PHRASE in (await play(den, den.ada, command, **others, **{option: "*" * MAX_PHRASE})).public
    (page,) = (await den.gm("/inbox")).messages
    assert not page.files
    await den.gm.press("Open 1")
    den.next_dice(2, 2)
    assert "*" * MAX_PHRASE in (await den.gm.choose("Roll it", "4")).public


async def test_no_roll_for_a_secret_request_does_not_name_the_character(den):
    await den.ada("/character rename", character="Ada", name="Wren")
    await play(den, den.ada, "trace", visibility="gm")
    await den.gm.press("Set the DC")
    assert (await den.gm.press("No roll")).public == "GM calls for no roll from Ada."


async def test_a_grant_is_told_to_the_player_alone(den):
    granted = await den.gm("/thievery grant", character="Bo", gs=2, supplies=3, sets=2)
    assert granted.private.endswith("Word of it is in their /inbox. Nothing was posted.")
    assert granted.public == ""
    await den.gm("/thievery grant", character="Bo", gs=-1)
    assert (await den.bo("/inbox")).private.splitlines()[1:] == [
        "1. The GM changed what Bo has: +2 gs and +2 sets of tier 3 supplies",
        "2. The GM changed what Bo has: −1 gs",
    ]
    assert (await den.ada("/inbox")).private == "Nothing is waiting for you."
