import pytest

from tests.support.state import query, rows


async def playing(seat):
    return (await seat("/campaign show")).verdict


async def test_a_campaign_is_claimed_once_even_after_its_gm_has_left(game):
    assert "started already" in (await game.ada("/campaign start", name="Mine")).private
    await game.gm("/campaign gm remove", user=game.gm)
    await game.gm.press("Step down")
    assert (await game.ada("/campaign start", name="Mine")).refused
    assert (await game.ada("/campaign sample", system="stealth")).refused
    assert await playing(game.ada) == "Night Work"


async def test_every_gm_command_is_refused_to_a_player(game):
    before = rows(game)
    commands = [c for c in game.bot.tree.walk_commands() if c.description.startswith("GM: ")]
    assert len(commands) > 10
    for command in commands:
        required = {name: o for name, o in game.options_of(command.qualified_name).items() if o.get("required")}
        options = {
            name: o["choices"][0]["value"] if o.get("choices") else {3: "Bank", 4: 1, 5: True}[o["type"]]
            for name, o in required.items()
        }
        assert "Only a GM" in (await game.ada(command.qualified_name, **options)).private
    assert rows(game) == before


async def test_threads_follow_their_channel_and_channels_their_category(game):
    wing = await game.add_category("East wing")
    one, two = await game.add_channel("one", wing), await game.add_channel("two", wing)
    thread = await game.add_thread("aside", two)
    await game.gm.at(one)("/campaign create", name="Second")
    assert await playing(game.ada.at(thread)) == "Night Work"
    await game.gm.at(one)("/campaign bind", campaign="second", category=True)
    assert await playing(game.ada.at(thread)) == "Second"
    assert "None yet" in (await game.ada.at(thread)("/site list")).text
    await game.gm.at(thread)("/campaign bind", campaign="Night Work")
    assert [await playing(game.ada.at(place)) for place in (thread, two)] == ["Night Work", "Second"]
    await game.gm.at(thread)("/campaign unbind")
    assert await playing(game.ada.at(thread)) == "Second"
    assert (await game.ada("/campaign list")).text == "Campaigns\n- Night Work (default) (here)\n- Second"


async def test_rebinding_takes_a_gm_of_the_campaign_in_use_or_manage_server(game):
    owner, side = await game.seat("owner", manage_guild=True), await game.add_channel("side")
    assert (await game.ada.at(side)("/campaign create", name="Mine")).refused
    await owner.at(side)("/campaign create", name="Theirs")
    assert (await game.gm.at(side)("/campaign bind", campaign="Night Work")).refused
    assert (await game.gm.at(side)("/campaign day")).refused
    assert not (await game.gm("/campaign bind", campaign="Theirs")).refused


async def test_a_secret_roll_stays_with_its_campaign_when_the_channel_is_rebound(game):
    owner = await game.seat("owner", manage_guild=True)
    await game.ada("/roll", dice="d1", visibility="blind")
    await owner("/campaign create", name="Takeover")
    assert (await owner.press("View")).refused
    assert (await game.gm.press("View")).verdict == "1"


async def test_an_appointment_by_manage_server_is_posted_where_the_campaign_plays(game):
    owner = await game.seat("owner", manage_guild=True)
    assert (await game.ada("/campaign gm add", user=game.ada)).refused
    await owner.at(await game.add_channel("back room"))("/campaign gm add", user=owner)
    assert game.ada.sees[-1].text == "owner made owner a GM of Night Work."
    assert not (await owner("/campaign day")).refused


async def test_an_appointment_that_cannot_be_announced_is_refused(table):
    owner, quiet = await table.seat("owner", manage_guild=True), await table.add_channel("quiet", send_messages=False)
    await table.gm.at(quiet)("/campaign start", name="Night Work")
    assert "Run the command there" in (await owner("/campaign gm add", user=owner)).private
    assert (await owner("/campaign day")).refused


async def test_servers_and_direct_messages_share_nothing(game):
    for seat in (await game.other_server("gm"), game.direct("gm")):
        assert "None yet" in (await seat("/site list")).text
        assert "Night Work" not in (await seat("/campaign list")).text
        assert (await seat("/campaign bind", campaign="Night Work")).refused
        assert not (await seat("/campaign start", name="Night Work")).refused
        assert not (await seat("/site add", name="Bank")).refused
        await seat("/site remove", site="Bank")
    assert "Bank" in (await game.gm("/site list")).text


async def test_the_day_and_the_name_survive_a_restart(game):
    await game.gm("/campaign day")
    await game.gm("/campaign rename", name="Day Work")
    await game.restart()
    assert (await game.ada("/campaign show")).text.startswith("Day Work\nDay 2 · 0 characters · 1 site")


async def test_deleting_asks_first_and_then_leaves_nothing(game):
    await game.ada("/roll", dice="d6", visibility="gm")
    await game.gm("/campaign delete")
    assert rows(game)
    await game.gm.press("Delete campaign")
    for name in ("campaigns", "records", "journal", "gms"):
        assert query(game.database, f"SELECT * FROM {name}") == []
    assert "deleted" in (await game.ada.press("View")).private
    assert not (await game.ada("/campaign start", name="Afresh")).refused


async def test_the_only_gm_is_asked_before_stepping_down_and_one_of_two_is_not(game):
    await game.gm("/campaign gm add", user=game.ada)
    assert "removed" in (await game.ada("/campaign gm remove", user=game.ada)).public
    asked = await game.gm("/campaign gm remove", user=game.gm)
    assert (asked.public, asked.buttons) == ("", ["Step down"])
    assert not (await game.gm("/campaign day")).refused
    assert "It now has none" in (await game.gm.press("Step down")).public
    assert (await game.gm("/campaign day")).refused


@pytest.mark.parametrize(
    ("command", "options", "button"),
    [("bind", {"campaign": "Night Work"}, "Bind anyway"), ("unbind", {}, "Unbind anyway")],
)
async def test_a_gm_is_asked_before_putting_their_campaign_out_of_their_own_reach(game, command, options, button):
    await game.gm("/campaign create", name="Second")
    assert (await game.gm(f"/campaign {command}", **options)).public
    await game.gm("/campaign bind", campaign="Second")
    await game.gm("/campaign gm add", user=game.ada)
    asked = await game.ada(f"/campaign {command}", **options)
    assert (asked.public, asked.buttons, await playing(game.ada)) == ("", [button], "Second")
    await game.ada.press(button)
    assert await playing(game.ada) == "Night Work"
