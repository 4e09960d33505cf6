from itertools import takewhile

import pytest

from bot.core.names import MAX_NAME
from bot.ui import Card, render
from tests.support import limits
from tests.support.text import assert_inert, nasty


async def test_the_command_tree_fits_discord_and_works_everywhere(table):
    assert 0 < len(table.commands) <= 100
    for command in table.commands:
        assert limits.check_command(command) <= 8000, command["name"]
        assert (command["contexts"], command["integration_types"]) == ([0, 1, 2], [0, 1])


@pytest.mark.parametrize(
    ("topic", "page"), [("roll", "Dice"), ("undo", "Odds"), ("/macro", "Odds"), ("fate", "Fate"), ("raid", "Raid")]
)
async def test_help_finds_a_page_from_a_word_or_a_command(table, topic, page):
    assert (await table.ada("/help", topic=topic)).private.startswith(page)


async def test_every_help_page_opens_and_names_only_real_commands(table):
    for title in await table.ada.suggestions("/help", "topic"):
        page = await table.ada("/help", topic=title)
        assert page.private.startswith(title)
        for mention in page.messages[0].markdown.split("`")[1::2]:
            words = list(takewhile(lambda word: ":" not in word, mention.split()))
            if mention.startswith("/") and len(words) > 1:
                assert table.options_of(" ".join(words)[1:]) is not None


async def test_long_lists_are_paged_and_suggestions_capped(game):
    for number in range(1, 31):
        await game.gm("/site add", name=f"{number} ".ljust(MAX_NAME, "*"))
    pages = [await game.ada("/site list")]
    while "Next" in pages[-1].buttons:
        pages.append(await game.ada.press("Next"))
    assert pages[-1].buttons == ["Previous"]
    assert [line.split()[1] for page in pages for line in page.text.splitlines() if line[0] == "-"] == [
        *map(str, range(1, 31)),
        "Bank",
    ]
    assert len(await game.ada.suggestions("/site show", "site")) == 25
    assert await game.ada.suggestions("/site show", "site", "BAN") == ["Bank"]


async def test_users_text_pings_nobody_and_breaks_no_formatting(table):
    rogue = await table.seat("rogue", "**b** @everyone `")
    site, guard, post, thief = map(nasty, ("site", "guard", "post", "thief"))
    await rogue("/campaign start", name=nasty("campaign"))
    await rogue("/site add", name=site, description=nasty("one") + "\n" + nasty("two"), notes=nasty("notes"))
    await rogue("/guard add", name=guard, site=site, post=post)
    await rogue("/character create", name=thief)
    await rogue("/stealth sheet", awareness=50)
    await rogue("/stealth guard", name=guard, awareness=1)
    await rogue("/roll", dice=f"d6[`**b** @everyone] # {nasty('label')}")
    await rogue("/roll", dice="d6 + ``` @everyone")
    await rogue("/roll", dice=f"d6 # {nasty('label')}", visibility="gm")
    await rogue.press("Reveal")
    for command in ("distract", "sneak", "swipe", "hide"):
        await rogue(f"/stealth {command}", site=site, post=post)
        await rogue.press("GM view")
    await rogue("/stealth hide", site=site, thing=nasty("thing"))
    await rogue("/stealth stash", site=site, thing=nasty("stash"), total=-9)
    await rogue("/stealth locate", site=site)
    await rogue("/stealth aware", observer=guard, of=thief)
    for command in ("campaign show", "campaign list", "campaign day", "site list", "guard list", "character list"):
        await rogue(f"/{command}")
    await rogue("/stealth hidden")
    await rogue("/site show", site=site)
    await rogue("/site show", site=nasty("sight"))
    await rogue("/guard show", guard=guard)
    await rogue("/site remove", site=site)
    assert_inert(table)
    assert all(message.pings == [] for message in table.log)


def test_a_card_with_very_many_pings_still_fits_a_message():
    card = Card("Roll!", pings=[str(10**19 + number) for number in range(200)])
    assert len(render.message(card, "")["content"]) <= 2_000
