import pytest

from tests.stealth.conftest import attempt, aware, set_the_scene
from tests.support.secrecy import assert_secret
from tests.support.state import rows


async def test_one_roll_meets_every_guard_and_the_worst_verdict_leads(bank):
    await bank.gm("/stealth guard", name="Cole", site="Bank", awareness=5)
    reply = await attempt(bank, bank.ada, "sneak", 2, 2, 3, 4)
    assert reply.public.splitlines() == [
        "Noticed",
        "Ada sneaks past the guards at Bank",
        "[2, 2] + 5 Awareness + 2 Sneak = 11",
        "- Brom: Unnoticed",
        "- Cole: Noticed",
    ]
    await bank.restart()
    assert "Cole: Noticed, 11 against [3, 4] + 5 Awareness = 12" in (await bank.gm.press("GM view")).private
    assert (await bank.ada.press("GM view")).refused
    assert await aware(bank) == ["- Cole: aware of Ada"]
    assert (await attempt(bank, bank.ada, "sneak", 2, 2, post="gate")).verdict == "Unnoticed"


async def test_uncertain_sets_a_guard_searching_but_not_a_player(bank):
    assert (await attempt(bank, bank.ada, "sneak", 1, 1)).verdict == "Uncertain"
    assert await aware(bank) == ["- Brom: searching"]
    assert (await attempt(bank, bank.ada, "swipe", 3, 4, 4, 3, observer="Bo")).verdict == "Uncertain"
    assert "attentive" in (await bank.bo("/stealth sheet")).text


async def test_surroundings_count_for_sneak_and_hide_only(bank):
    await bank.gm("/stealth surroundings", site="Bank", modifier=-10)
    verdicts = [(await attempt(bank, bank.ada, command, 5, 5)).verdict for command in ("sneak", "hide", "swipe")]
    assert verdicts == ["Noticed", "Noticed", "Unnoticed"]
    bank.next_dice(5, 5)
    assert "− 10 surroundings" in (await bank.ada("/stealth sneak", observer="Brom")).public


async def test_the_rest_of_the_crew_follow_with_a_button(bank):
    await bank.gm("/stealth guard", name="Cole", site="Bank", awareness=5)
    await attempt(bank, bank.ada, "sneak", 2, 2, post="Gate")
    bank.next_dice(1, 2, 6, 5)
    assert (await bank.bo.press("Sneak too")).public.startswith("Noticed\nBo sneaks past the guards at Bank (Gate)")
    assert (await bank.ada.press("Hide")).public.startswith("Unnoticed\nAda hides from the guards at Bank (Gate)")
    assert "no character" in (await bank.cy.press("Sneak too")).private


@pytest.mark.parametrize(
    ("faces", "state"),
    [
        ((2, 2, 2, 2), "- Brom: distracted +3"),
        ((5, 6, 1, 1), "- Brom: distracted +5"),
        ((6, 6, 6, 5), "- Brom: distracted +5"),
        ((1, 1, 2, 3), "Nobody has noticed anybody."),
        ((5, 6, 6, 6), "Nobody has noticed anybody."),
    ],
)
async def test_a_distraction_is_worth_its_margin_up_to_five(bank, faces, state):
    await attempt(bank, bank.bo, "distract", *faces)
    assert await aware(bank) == [state]


async def test_the_best_distraction_helps_each_ally_once_and_never_its_maker(bank):
    await attempt(bank, bank.bo, "distract", 2, 2, 2, 2)
    await attempt(bank, bank.bo, "distract", 1, 1, 2, 2)
    assert (await attempt(bank, bank.bo, "swipe", 1, 2)).verdict == "Noticed"
    assert (await attempt(bank, bank.ada, "swipe", 1, 1)).verdict == "Unnoticed"
    assert "10 with +3 distraction" in (await bank.gm.press("GM view")).private
    assert (await attempt(bank, bank.ada, "swipe", 1, 1)).verdict == "Noticed"


async def test_the_gm_sets_and_clears_distractions_and_awareness(bank):
    await bank.gm("/stealth distraction", observer="Brom", bonus=4)
    await bank.gm("/stealth aware", observer="Brom", of="Bo")
    await bank.gm("/stealth aware", observer="Ada", of="Brom")
    assert await aware(bank) == ["- Ada: aware of Brom", "- Brom: aware of Bo · distracted +4"]
    await bank.gm("/stealth aware", observer="Brom", of="Bo", noticed=False)
    assert (await bank.gm.choose("Clear an observer", "Ada")).private.endswith("whom\n- Brom: distracted +4")
    assert "Nobody" in (await bank.gm.press("Clear all")).private


async def test_a_searcher_has_one_try_until_the_gm_allows_another(bank):
    hiding = await attempt(bank, bank.ada, "hide", 4, 4, thing="the key")
    assert hiding.messages[0].only_for == "ada"
    assert "key" not in hiding.public
    await bank.restart()
    assert (await attempt(bank, bank.bo, "locate", 3, 4)).verdict == "Nothing found"
    assert (await attempt(bank, bank.bo, "locate", 6, 5)).verdict == "Nothing found"
    assert "the key at 13 · missed by Bo" in (await bank.gm("/stealth hidden")).private
    await bank.gm.choose("Allow another try", "the key")
    assert (await attempt(bank, bank.bo, "locate", 6, 5)).public.startswith("Found: the key")
    assert "Nothing is hidden" in (await bank.gm.choose("Remove", "the key")).private


async def test_what_is_hidden_keeps_its_double_six(bank):
    await attempt(bank, bank.ada, "hide", 6, 6)
    assert (await attempt(bank, bank.bo, "locate", 6, 5, modifier=50)).verdict == "Nothing found"
    assert (await attempt(bank, bank.gm, "locate", 6, 6, character="Brom")).verdict == "Uncertain"


async def test_a_guard_who_finds_someone_is_aware_of_them_and_sneaking_off_ends_hiding(bank):
    await attempt(bank, bank.ada, "hide", 3, 3, other="Bo")
    found = await attempt(bank, bank.gm, "locate", 2, 2, character="Brom")
    assert found.public == "Found: Bo\nBrom (GM) searches Bank"
    assert await aware(bank) == ["- Brom: aware of Bo"]
    await attempt(bank, bank.bo, "sneak", 5, 5)
    assert "Nothing is hidden" in (await bank.gm("/stealth hidden")).private


async def test_what_a_guard_finds_is_for_the_gm_and_a_witness_can_find_a_thing_again(bank):
    await attempt(bank, bank.ada, "hide", 1, 1, 5, 5, thing="ruby", observer="Bo")
    assert (await attempt(bank, bank.gm, "locate", 6, 5, character="Brom")).public == (
        "None of the crew found\nBrom (GM) searches Bank"
    )
    assert "Found: ruby" in (await bank.gm.press("GM view")).private
    assert "Found earlier: ruby" in (await attempt(bank, bank.bo, "locate", 1, 1)).public


async def test_a_button_keeps_to_its_post_when_a_guard_moves(bank):
    await bank.gm("/stealth guard", name="Cole", site="Bank", post="Gate", awareness=1, attention="inattentive")
    await attempt(bank, bank.ada, "sneak", 3, 3, post="Gate")
    await bank.gm("/guard move", guard="Brom", site="Bank", post="Roof")
    bank.next_dice(1, 1)
    assert (await bank.bo.press("Sneak too")).public.startswith("Unnoticed\nBo sneaks past the guards at Bank (Gate)")


async def test_a_mistyped_guard_is_flagged_as_new(bank):
    assert "If you meant Brom" in (await bank.gm("/stealth guard", name="Bromm", site="Bank", awareness=1)).private
    assert "A new guard" not in (await bank.gm("/stealth guard", name="brom", awareness=1)).private


async def test_removing_a_searcher_leaves_what_they_searched_for(bank):
    await bank.gm("/stealth stash", site="Bank", thing="gold", total=20)
    await attempt(bank, bank.bo, "locate", 1, 1)
    await bank.bo("/character remove", character="Bo")
    await bank.bo.press("Remove")
    assert (await bank.gm("/stealth hidden")).private == "Hidden\n- Bank: gold at 20"


async def test_a_private_attempt_is_only_the_gms_dry_run(bank):
    before = rows(bank)
    assert "cannot be kept from the GM" in (await attempt(bank, bank.ada, "sneak", visibility="private")).private
    assert (await attempt(bank, bank.gm, "swipe", 1, 1, character="Ada", visibility="private")).verdict == "Noticed"
    assert rows(bank) == before


async def test_reveal_posts_only_the_players_view(bank):
    assert "Unnoticed" not in (await attempt(bank, bank.ada, "sneak", 2, 2, visibility="blind")).text
    assert "Awareness 9" in (await bank.gm.press("View")).private
    assert (await bank.gm.press("Reveal")).public.splitlines()[2:] == [
        "[2, 2] + 5 Awareness + 2 Sneak = 11",
        "Revealed by GM",
    ]


@pytest.mark.parametrize("command", ["sneak", "hide", "swipe", "distract", "locate"])
async def test_a_campaigns_only_site_goes_without_saying(bank, command):
    assert "Bank" in (await bank.ada(f"/stealth {command}")).public


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("sneak", {}, "give a site or an observer"),
        ("hide", {}, "give a site"),
        ("hide", {"other": "Brom", "observer": "Brom"}, "from themselves"),
        ("sneak", {"site": "Bnak"}, "Did you mean Bank?"),
        ("sneak", {"site": "Bank", "post": "Roof"}, "The posts are Gate"),
        ("swipe", {"observer": "Ada"}, "their own observer"),
        ("hide", {"thing": "key", "other": "Bo"}, "not both"),
        ("sneak", {"site": "Bank", "character": "Bo"}, "not your character"),
    ],
)
async def test_a_refusal_says_how_to_put_it_right(bank, command, options, cause):
    await bank.gm("/site add", name="Docks")
    assert cause in (await bank.ada(f"/stealth {command}", **options)).private


async def test_fifty_guards_with_long_names_still_get_an_answer(bank):
    for number in range(49):
        await bank.gm(
            "/stealth guard", name=f"{number} ".ljust(80, "*"), site="Bank", awareness=1, attention="inattentive"
        )
    (message,) = (await attempt(bank, bank.ada, "sneak", 3, 3)).messages
    assert message.files["message.txt"].count(b": Unnoticed") == 50
    assert "Next" in (await bank.gm("/site show", site="Bank")).buttons


async def test_the_gm_gets_true_odds_and_a_player_a_range_and_nothing_is_rolled(bank):
    await bank.gm("/stealth guard", name="Cole", site="Bank", awareness=7)
    before = rows(bank)
    true = (await bank.gm("/stealth sneak", site="Bank", character="Ada", odds=True)).private
    assert true.splitlines()[-2:] == [
        "- Brom: Unnoticed 97.2% · Uncertain 2.8%",
        "- Cole: Unnoticed 44.4% · Uncertain 11.3% · Noticed 44.4%",
    ]
    guessed = await bank.ada("/stealth sneak", site="Bank", odds=True)
    assert "- 5: Unnoticed 66.2% · Uncertain 9.5% · Noticed 24.3%" in guessed.private
    assert (guessed.public, rows(bank)) == ("", before)
    assert "no rolls" in (await bank.gm("/history")).private


async def test_players_learn_no_secret():
    async def story(table, secret):
        await set_the_scene(table, awareness=secret)
        await table.gm(
            "/stealth guard", name="Brom", attention="attentive" if secret == 1 else "searching", willpower=secret
        )
        await table.gm("/stealth distraction", observer="Brom", bonus=secret - 1)
        if secret == 2:
            await table.gm("/stealth stash", site="Bank", thing="gold", total=40)
            await table.gm("/stealth aware", observer="Brom", of="Bo")
        await attempt(table, table.bo, "distract", 2, 3, secret, 2)
        await attempt(table, table.ada, "sneak", 5, 5, secret, 1)
        await attempt(table, table.ada, "sneak", *((5, 5, 1, 1) if secret == 1 else (1, 1, 6, 6)), visibility="blind")
        await attempt(table, table.gm, "sneak", secret, 1, 6, 5, character="Brom", observer="Ada")
        await attempt(table, table.bo, "locate", 3, 3)
        await attempt(table, table.bo, "locate", 3, 3)
        for command in ("sneak", "hide", "swipe", "distract", "locate"):
            await table.ada(f"/stealth {command}", site="Bank", odds=True)
        await table.bo("/character remove", character="Bo")
        await table.gm("/undo")
        for _ in range(4):
            await table.gm.press("Undo")

    await assert_secret(story, 1, 2)


async def test_one_player_learns_nothing_of_anothers_sheet_or_hidden_thing():
    async def story(table, secret):
        await set_the_scene(table)
        await table.ada("/stealth sheet", swipe=len(secret))
        await attempt(table, table.ada, "hide", 5, 5, thing=secret)
        await attempt(table, table.bo, "locate", 1, 1)

    await assert_secret(story, "gold", "a letter", players=("bo", "cy"))


async def test_a_later_search_does_not_give_away_what_a_blind_one_found():
    async def story(table, total):
        await set_the_scene(table)
        await table.gm("/stealth stash", thing="the will", site="Bank", total=total)
        await attempt(table, table.ada, "locate", 3, 4, visibility="blind")
        await attempt(table, table.ada, "locate", 3, 4)

    await assert_secret(story, 5, 30)


async def test_a_player_who_is_the_observer_sees_their_own_dice(bank):
    bank.next_dice(3, 3, 4, 5)
    assert "Ada: Noticed, with [4, 5] + 5 Awareness = 14" in (await bank.bo("/stealth swipe", observer="Ada")).public


async def test_a_sneak_at_full_speed_is_halved(bank):
    assert "15, halved to 7" in (await attempt(bank, bank.ada, "sneak", 4, 4, full_speed=True)).public


async def test_an_undone_secret_roll_leaves_the_inbox_and_cannot_be_revealed(bank):
    await attempt(bank, bank.ada, "sneak", 4, 4, visibility="gm")
    await bank.gm("/undo")
    await bank.gm.press("Undo")
    assert "Nothing is waiting" in (await bank.gm("/inbox")).private
    assert "undone" in (await bank.ada.press("Reveal")).private
    assert "undone" in (await bank.ada.press("View")).private
