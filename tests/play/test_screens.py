"""The one mechanism behind every command's screen."""

import json

import pytest

from bot.core.records import Records
from bot.core.world import Character, Site
from data import records
from tests.play.steps import blue, open_a_job, options, rows, screen
from tests.support.secrecy import assert_secret


@pytest.fixture
async def archive(table):
    await table.gm("/campaign sample", system="thievery")
    await table.ada.press("Join")
    return table


async def test_a_screen_rolls_what_the_command_would(archive):
    ada = archive.ada
    shown = await screen(ada, "For Thievery", "Pick")
    assert blue(shown.messages[0]) == []
    lock = options(shown, "Lock")[0]
    await ada.choose("Lock", lock)
    assert "- Improvised: yes" in (await ada.choose("More options", "Improvised: switch on")).text
    archive.next_dice(1, 1)
    by_screen = await ada.press("Roll")
    await archive.gm("/undo")
    await archive.gm.press("Undo")
    archive.next_dice(1, 1)
    assert by_screen.public == (await ada("/thievery pick", lock=lock, improvised=True)).public


async def test_odds_come_under_the_screen_and_roll_nothing(archive):
    await screen(archive.ada, "For 2D Stealth", "Quick")
    await archive.ada.choose("Ability", "Sneak")
    await archive.ada.choose("Attention", "Attentive")
    await archive.ada.press("Awareness, observer, bonus…")
    await archive.ada.submit(awareness="5", observer="5")
    odds = await archive.ada.press("Odds")
    assert "%" in odds.messages[-1].text
    assert blue(archive.ada.sees[-2]) == ["Roll"]
    assert rows(archive, "SELECT 1 FROM journal WHERE visibility IS NOT NULL") == []


async def test_a_refusal_keeps_all_that_was_typed(game):
    await screen(game.gm, "Sites", "Add")
    await game.gm.press("Fill it in…")
    refused = await game.gm.submit(name="Bank", notes="The vault is a decoy")
    assert "There is already a site called Bank." in refused.text
    assert "- Notes: The vault is a decoy" in refused.text
    await game.gm.press("Name, description, notes…")
    await game.gm.submit(name="Mint")
    await game.gm.press("Do it")
    assert "The vault is a decoy" in (await game.gm("/site show", site="Mint")).text


@pytest.mark.parametrize("typed", ["soon", "721", "-1", "1.5"])
async def test_a_number_is_held_to_the_commands_bounds(game, typed):
    await screen(game.gm, "Campaign", "Pace")
    refused = await game.gm.submit(hours=typed)
    assert f"Hours takes a whole number from 0 to 720, and not “{typed}”." in refused.private
    assert refused.public == ""


async def test_a_doubled_press_acts_once_and_again_acts_again(game):
    shown = await screen(game.gm, "Campaign", "Day")
    handle, button = game.handle(shown.messages[0]), shown.messages[0].buttons["Do it"]
    assert (await game.gm.press("Do it")).public.startswith("Day 2")
    await game.gm.press("Again")
    handle._message.components = shown.messages[0].components
    doubled, _ = await game.watch(game.gm.actor.click(handle, custom_id=button))
    assert doubled.text.startswith("That press has been sent already.")
    assert (await game.gm.press("Do it")).public.startswith("Day 3")


async def test_a_screen_outlives_a_restart_at_every_step(game):
    await screen(game.gm, "Guards", "Add")
    await game.restart()
    await game.gm.choose("Site", "Bank")
    await game.restart()
    await game.gm.choose("More options", "Hidden: switch on")
    await game.restart()
    await game.gm.press("Fill it in…")
    await game.restart()
    assert (await game.gm.submit(name="Brom")).text.startswith("Brom stands guard at Bank. They are hidden")
    await game.restart()
    assert (await game.gm.press("Home")).text.startswith("Night Work")


async def test_a_screen_expires_after_a_day_and_starts_afresh(game):
    await screen(game.gm, "Guards", "Add")
    await game.gm.choose("Site", "Bank")
    await game.pass_time(days=1.3)
    assert rows(game, "SELECT * FROM drafts") == []
    assert (await game.gm.choose("Site", "Bank")).text.startswith("That screen had expired")


async def test_people_channels_and_files_are_picked_on_a_form(game):
    await screen(game.gm, "Campaign", "GM add")
    assert (await game.gm.submit(user=game.bo)).public == "GM made Bo a GM of Night Work."
    log = await game.add_channel("log")
    await screen(game.gm, "Campaign", "Log")
    await game.gm.press("Channel…")
    assert f"made <#{log.id}> the log" in (await game.gm.submit(channel=log)).public
    exported = await screen(game.gm, "Campaign", "Export")
    await screen(game.gm, "Campaign", "Import")
    await game.gm.submit(file=("saved.json", exported.messages[0].files["night-work.json"]))
    assert "imported Night Work 2" in (await game.gm.press("Import")).public


async def test_a_command_that_opens_a_form_still_can_after_a_typed_answer(game):
    await screen(game.gm, "Sites", "Edit")
    await game.gm.choose("Site", "Type it…")
    await game.gm.submit(site="bank")
    assert (await game.gm.press("Go on")).questions["name"]["value"] == "Bank"


async def test_a_player_is_not_shown_the_gms_options_and_a_former_gm_cannot_send(game):
    assert (await screen(game.ada, "Characters", "Create")).questions.keys() == {"name"}
    await game.gm("/campaign gm add", user=game.bo)
    await screen(game.bo, "Campaign", "Day")
    await game.gm("/campaign gm remove", user=game.bo)
    assert (await game.bo.press("Do it")).text.startswith("Only a GM can do that.")


async def test_typed_text_stays_text(game):
    await screen(game.gm, "Sites", "Add")
    await game.gm.press("Fill it in…")
    shown = await game.gm.submit(name="Bank", description="**x** @everyone [a](http://b)")
    assert r"\*\*x\*\* @" + "\u200beveryone " + r"\[a\](http\://b)" in shown.messages[0].markdown


async def test_what_is_on_a_screen_is_shown_to_its_owner_and_erased(game):
    await screen(game.ada, "At the table", "Macro save")
    await game.ada.submit(name="sword", dice="1d")
    shown = json.loads((await game.ada("/privacy show")).messages[0].files["about-you.json"])
    assert shown["screens"] == [{"command": "macro save", "answers": {"name": "sword", "dice": "1d"}}]
    await game.ada("/privacy erase")
    await game.ada.press("Erase my data")
    assert rows(game, "SELECT * FROM drafts") == []


@pytest.fixture
async def crowded(game):
    """500 sites, and 500 guards at the first ten."""
    ((campaign,),) = rows(game, "SELECT id FROM campaigns")
    made = Records([Site, Character])
    sites = [Site(f"Site {number}") for number in range(1, 501)]
    made.save(*sites, *(Character(f"Guard {number + 1}", site=sites[number // 50].id) for number in range(500)))
    async with game.bot.table.store.transaction() as db:
        await records.write(db, campaign, made.changes(), "0")
    return game


async def page_to(seat, shown, prompt, label):
    while label not in options(shown, prompt):
        shown = await seat.choose(prompt, "More…")
    return await seat.choose(prompt, label)


async def test_the_last_of_500_sites_and_of_500_guards_can_be_picked(crowded):
    gm = crowded.gm
    assert (await page_to(gm, await gm("/play"), "Sites", "Site 500")).text.startswith("Site 500")
    dossier = await gm("/site show", site="Site 10")
    assert (await page_to(gm, dossier, "Guards", "Guard 500")).text.startswith("Guard 500")
    moving = await page_to(gm, await screen(gm, "Guards", "Move"), "Guard", "Guard 500")
    await page_to(gm, moving, "Site", "Site 499")
    assert (await gm.press("Do it")).text == "Guard 500 now stands guard at Site 499."


async def test_a_sites_menu_opens_a_command_with_the_site_filled_in(game):
    await game.gm("/play")
    await game.gm.choose("Sites", "Bank")
    shown = await page_to(game.gm, await game.gm("/site show", site="Bank"), "Change", "Heist house")
    assert "- Site: Bank" in shown.text


async def test_the_gm_changes_a_heist_by_picking_the_figure_or_the_card(table):
    sample = await table.gm("/campaign sample", system="heist")
    await table.ada.press("Join", on=sample.messages[0])
    await table.gm.press("GM")
    card = options(await table.gm.press("Change…"), "A card")[0]
    await table.gm.choose("Something else", "Add a guard")
    await table.gm.choose("Zone", card)
    await table.gm.press("Do it")
    await table.gm.press("GM")
    await table.gm.choose("A figure", options(await table.gm.press("Change…"), "A figure")[-1])
    await table.gm.choose("Mood", "Alerted")
    assert "Guard 1 is Alerted!" in (await table.gm.press("Do it")).public
    await table.gm.press("GM")
    await table.gm.press("Change…")
    assert f"- Zone: {card}" in (await table.gm.choose("A card", card)).text


async def test_the_gm_changes_a_raid_by_picking_the_figure(table):
    sample = await table.gm("/campaign sample", system="raid")
    await table.ada.press("Join", on=sample.messages[0])
    await table.gm.press("GM")
    await table.gm.press("Change…")
    await table.gm.choose("A figure", "Juniper")
    await table.gm.choose("More options", "Light")
    await table.gm.choose("Light", "Yes")
    assert "light" in (await table.gm.press("Do it")).public


async def test_a_players_screens_do_not_show_what_is_hidden():
    async def story(table, secret):
        await table.gm("/campaign sample", system="thievery")
        await table.ada.press("Join")
        await table.gm("/site add", name=secret, hidden=True)
        await table.gm("/guard add", name=f"{secret} guard", site=secret)
        await table.gm("/thievery lock", name=f"{secret} lock", dc=9, site=secret)
        home = await table.ada("/play")
        await table.ada.choose("Sites", options(home, "Sites")[0])
        for section, command in [("For Thievery", "Pick"), ("For Thievery", "Pickpocket"), ("Guards", "Show")]:
            await screen(table.ada, section, command)

    await assert_secret(story, "Mint", "Crypt")


async def test_a_campaign_shows_only_the_systems_that_it_plays(table):
    await open_a_job(table, "stealth")
    await table.ada("/heist sheet", skills="Fight 3")
    assert [one for one in options(await table.ada("/play"), "Everything") if "For " in one] == ["For 2D Stealth"]
    assert "Fight" not in (await table.ada("/character show")).text
    assert options(await table.ada("/help"), "Read about")[4:] == ["2D Stealth"]
    await table.gm("/campaign systems")
    assert (await table.gm.choose("Play")).text.endswith("A campaign plays at least one system.")
    chosen = await table.gm.choose("Play", "Fate heist", "Raid")
    assert chosen.public == "GM chose this campaign's systems: Fate heist and Raid."
    assert "Fight +3" in (await table.ada("/character show")).text
