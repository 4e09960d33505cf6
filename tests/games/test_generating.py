"""`/site generate`, `/site test` and `footpad simulate`."""

import json
import re

import pytest

from bot import cli
from bot.core.simulation import Tally
from cogs.campaign import testing
from tests.games.conftest import hurry
from tests.support import direct
from tests.support.secrecy import assert_secret
from tests.support.state import records_of

SYSTEMS = ["burglary", "heist", "raid", "stealth", "thievery"]


@pytest.fixture
async def started(hurried, monkeypatch):
    monkeypatch.setattr(testing, "SLICE", 0)
    await hurried.gm("/campaign start", name="Night Work")
    return hurried


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_site_is_previewed_in_private_tested_and_opened(started, system):
    preview = await started.gm("/site generate", system=system, seed=3)
    name = preview.verdict
    assert (preview.public, preview.buttons) == ("", ["Open", "Another", "Edit", "Test"])
    assert "None yet" in (await started.ada("/site list")).private
    tested = (await started.gm.press("Test")).messages[0]
    on_a_board = system in ("heist", "raid")
    assert ("time for 8 games" if on_a_board else "the exact chance of") in tested.text
    assert bool(tested.files) == bool(preview.messages[0].files) == on_a_board
    assert name in (await started.gm.press("Open")).public
    assert name in (await started.ada("/site list")).private
    assert records_of(started).problem() is None


async def test_the_same_seed_and_crew_give_the_same_site_and_taken_names_get_numbers(started):
    first = await started.gm("/site generate", system="heist", difficulty="hard", seed=7)
    await started.gm("/undo")
    await started.gm.press("Undo")
    again = await started.gm("/site generate", system="heist", difficulty="hard", seed=7)
    assert (again.text, again.messages[0].files) == (first.text, first.messages[0].files)
    assert (await started.gm("/site generate", system="heist", seed=7)).verdict == f"{first.verdict} 2"
    assert records_of(started).problem() is None


async def test_it_is_balanced_for_the_players_who_have_that_systems_sheet(started):
    await started.ada("/stealth sheet", awareness=5)
    await started.bo("/heist sheet", skills="Burglary 2")
    assert "for Ada: the chance" in (await started.gm("/site generate", system="2D Stealth", seed=1)).private


async def test_another_replaces_the_preview_but_never_a_site_that_has_been_opened(started):
    first = await started.gm("/site generate", system="stealth", seed=1)
    second = await started.gm.press("Another")
    assert f"It replaces {first.verdict}" in second.private
    await started.gm.press("Edit")
    await started.gm.submit(name="The Mint")
    assert "The Mint" in (await started.gm.press("Open")).public
    third = await direct.press(started, started.gm, second.messages[0].buttons["Another"])
    assert "It replaces" not in third.refreshed.text
    assert len((await started.gm("/site list")).private.splitlines()) == 3


async def test_players_learn_nothing_of_generated_sites():
    async def story(table, seed):
        hurry(table)
        await table.gm("/campaign start", name="Night Work")
        for system in SYSTEMS:
            await table.gm("/site generate", system=system, seed=seed)
        for system in table.bot.table.systems:
            del system.designer

    await assert_secret(story, 1, 2)


async def test_a_site_with_nothing_to_test_says_what_to_do(game):
    assert "nothing to test yet" in (await game.gm("/site test", site="Bank")).private


@pytest.mark.parametrize(("wins", "games", "margin"), [(50, 100, 0.0962), (0, 10, 0.1822), (600, 1000, 0.0303)])
def test_the_margin_of_error(wins, games, margin):
    tally = Tally()
    tally.endings.update({"won": wins, "lost": games - wins})
    assert tally.margin("won") == pytest.approx(margin, abs=1e-4)


def simulate(capsys, *arguments):
    status = cli.main(["simulate", *arguments])
    out, err = capsys.readouterr()
    return status, out or err


@pytest.fixture
def terminal(capsys, monkeypatch):
    monkeypatch.setattr(cli.logs, "set_up", lambda: None)
    return capsys


@pytest.mark.parametrize("system", ["heist", "raid"])
def test_the_simulator_plays_the_same_games_for_the_same_seed(terminal, system):
    def run(seed):
        result = json.loads(simulate(terminal, system, "--games", "4", "--seed", seed, "--json")[1])
        assert (result["games"], sum(result["endings"].values()), result.pop("seconds") > 0) == (4, 4, True)
        return result

    assert run("1") == run("1") != run("2")


def test_security_is_for_a_heist(terminal):
    assert re.search(r"Clean getaway +5 +100.0%", simulate(terminal, "heist", "--games", "5", "--security", "0")[1])
    assert simulate(terminal, "raid", "--security", "3") == (1, "A raid has no Security, so leave out --security.\n")
    assert simulate(terminal, "chess") == (1, "The games that can be simulated are heist and raid.\n")


def test_the_simulator_takes_a_site_from_an_export(terminal, tmp_path):
    export = "tests/releases/0.1.0/campaign.json"
    status, report = simulate(terminal, "heist", "--games", "2", "--export", export)
    assert (status, report.startswith("Palazzo Lunare, for ")) == (0, True)
    assert "Say which site" in simulate(terminal, "heist", "--export", export, "--site", "Nowhere")[1]
    (tmp_path / "junk").write_text("[]")
    assert "not a file from /campaign export" in simulate(terminal, "raid", "--export", str(tmp_path / "junk"))[1]
