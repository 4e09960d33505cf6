"""`FOOTPAD_SYSTEMS`: a host leaves some systems out."""

import pytest

from bot import cli
from bot.settings import HostError, Settings
from tests.play.steps import TITLES, open_a_job, options
from tests.support.state import rows


async def host(table, systems):
    table.systems = systems
    await table.restart()


def registered(table):
    return {command["name"] for command in table.commands} & set(TITLES)


async def test_only_the_hosts_systems_are_registered_and_offered(table):
    await host(table, ["heist", "stealth"])
    assert registered(table) == {"heist", "stealth"}
    assert options(await table.gm("/play"), "Run a game") == ["Fate heist", "2D Stealth"]
    assert "Join" in (await open_a_job(table, "stealth")).buttons
    assert options(await table.gm("/campaign systems"), "Play") == ["Fate heist", "2D Stealth"]
    assert "Thievery" not in (await table.ada("/help")).text
    assert (await table.gm("/campaign sample", system="raid")).refused
    assert (await table.ada("/play", solo="raid")).refused


async def test_a_system_that_is_left_out_keeps_its_data_and_comes_back_with_it(table):
    await table.gm("/campaign sample", system="thievery")
    await table.ada.press("Join")
    before = rows(table)
    await host(table, ["heist"])
    assert not (await table.gm("/play")).refused
    (export,) = (await table.gm("/campaign export")).messages[0].files.values()
    assert b"Strongbox" in export
    await host(table, None)
    assert (registered(table), rows(table)) == (set(TITLES), before)
    assert not (await table.ada("/thievery pick", lock="Strongbox")).refused


async def test_with_no_system_it_is_still_a_dice_bot(table):
    await host(table, [])
    assert registered(table) == set()
    assert (await table.ada("/play")).messages[0].menus.keys() <= {"Everything else…"}
    await table.ada.press("Just roll")
    assert "rolled 2d6" in (await table.ada.submit()).public


@pytest.fixture
def setting(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "a-token")
    return lambda text: monkeypatch.setenv("FOOTPAD_SYSTEMS", text)


@pytest.mark.parametrize(("text", "systems"), [("", None), ("none", []), (" Heist, raid,", ["heist", "raid"])])
def test_the_setting_is_read_as_people_type_it(setting, text, systems):
    setting(text)
    assert Settings.load().systems == systems


@pytest.mark.parametrize(("text", "cause"), [("heist, fate", "names “fate”"), ("none, raid", "but not both")])
def test_a_wrong_setting_is_named(setting, text, cause):
    setting(text)
    with pytest.raises(HostError, match=cause):
        _ = Settings.load().systems


def test_check_says_which_systems_are_offered(setting, capsys, monkeypatch):
    monkeypatch.setattr(cli.logs, "set_up", lambda: None)
    setting("raid")
    assert cli.main(["check"]) == 0
    assert "Systems: raid.\n" in capsys.readouterr().out
