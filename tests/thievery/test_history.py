"""Results outlive their records, and the undo and removal cards name Thievery's records in the table's words."""

import pytest

from tests.thievery.conftest import PIT, lay, play

# A command and its dice and options, then what the history tells a player, and what it tells the GM.
ROLLS = [
    ("trap notice", (4, 5), {}, "Noticed: Pit", "Bo looks for traps at Bank · Pit: [4, 5] = 9, against DC 9"),
    ("pick", (3, 2), {"lock": "Vault"}, "Bo picks Vault · d6 + d2: [3, 2] = 5 · It is now 4 harder", "now DC 14"),
    ("pickpocket", (1, 2), {"target": "Brom"}, "Bo tries to pick a pocket, watched by Brom", "Brom: d4 + d4: [1, 2]"),
    ("encode", (1,), {"name": "Note", "message": "Run"}, "Bo makes the code Note", "Note, at DC 5"),
    ("decipher", (1, 2), {"code": "Runes"}, "Bo works on Runes · d6 + d2: [1, 2] = 3", "against DC 7: missed by 4"),
    ("trace", (2, 2), {"dc": 6}, "Bo traces somebody", "against DC 6: missed by 2 · The trail is cold."),
    ("trap disarm", (1, 1, 3, 4, 2, 2), {"trap": "Pit"}, "Strength trial [2, 2] = 4. They are", "4, against DC 9"),
]


async def rename_them(table):
    await table.gm("/character rename", character="Bo", name="Quill")
    await table.gm("/site rename", site="Bank", name="Mint")


async def remove_them(table):
    await table.gm("/character remove", character="Bo")
    await table.gm.press("Remove")
    await table.gm("/site remove", site="Bank")
    await table.gm.press("Remove")


@pytest.mark.parametrize("change", [rename_them, remove_them])
async def test_the_history_tells_each_result_under_the_names_of_the_time(den, change):
    await lay(den)
    await den.gm("/thievery guard", name="Brom", site="Bank")
    await den.gm("/thievery script", name="Runes", message="Turn back", dc=7)
    for command, faces, options, _, _ in ROLLS:
        await play(den, den.bo, command, *faces, **options)
    await change(den)
    assert "Bo" not in await den.gm.suggestions("/thievery grant", "character")

    players = (await den.cy("/history")).private
    gms = (await den.gm("/history")).private
    for _, _, _, for_a_player, for_the_gm in ROLLS:
        assert for_a_player in players
        assert for_the_gm in gms
    # The one DC that a player sees is the one that Bo gave.
    assert (players.count("DC"), "against DC 6" in players) == (1, True)


def bullets(reply):
    return [line.removeprefix("- ") for line in reply.private.splitlines() if line.startswith("- ")]


@pytest.mark.parametrize(
    ("command", "faces", "options", "effects"),
    [
        ("lock", (), {"name": "Gate", "dc": 4}, ["Removes the lock Gate"]),
        ("pick", (3, 3), {"lock": "Vault", "character": "Ada"}, ["Takes back the change to the lock Vault at Bank"]),
        ("trap place", (), PIT | {"name": "Net", "dc": 4}, ["Removes the trap Net at Bank"]),
        ("trap spring", (1, 1, 1, 2), {"trap": "Pit", "tier": 3}, ["Brings back Ada's trap Pit at Bank"]),
        ("script", (), {"name": "Runes", "message": "Run", "dc": 4}, ["Removes the code Runes"]),
        ("forge", (4, 2), {"name": "Pass", "dc": 4, "character": "Ada"}, ["Removes the forgery Pass"]),
        ("trace", (), {"person": "Pell", "character": "Ada"}, ["Removes Ada's request for a DC (Pell)"]),
        ("settings", (), {"exploding_damage": True}, ["Removes the ruling on whether traps' damage explodes"]),
        (
            "grant",
            (),
            {"character": "Ada", "gs": 1},
            ["Removes the word to Ada about +1 gs", "Takes back the change to Ada's Thievery sheet"],
        ),
    ],
)
async def test_the_undo_card_names_each_kind_of_record(den, command, faces, options, effects):
    await lay(den)
    await play(den, den.gm, command, *faces, **options)
    assert bullets(await den.gm("/undo")) == effects


async def test_the_removal_card_names_secret_records_to_the_gm_alone(den):
    await lay(den)
    await play(den, den.ada, "encode", 1, name="Note", message="Run")
    await play(den, den.ada, "trace", person="Pell")
    assert bullets(await den.ada("/character remove", character="Ada")) == ["Ada's Thievery sheet"]
    assert (await den.gm("/character remove", character="Ada")).private.splitlines()[1:] == [
        "These go too:",
        "- Ada's request for a DC (Pell)",
        "- Ada's Thievery sheet",
        "- the word to Ada about +1 set of tier 3 supplies",
        "These stay, but will no longer mention it:",
        "- the code Note",
        "- the trap Pit at Bank",
    ]
    assert bullets(await den.gm("/site remove", site="Bank")) == ["Ada's trap Pit at Bank", "the lock Vault at Bank"]
