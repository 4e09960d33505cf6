"""Generated Houses, suggested tasks, and opening a heist for the computer."""

import pickle
from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.campaign import generation
from bot.core.design import Difficulty
from bot.core.games import GM, Move
from bot.core.records import Records
from bot.core.simulation import simulate
from bot.core.themes import Shape
from bot.core.views import ANY_GM
from bot.core.world import Site
from bot.rules.heist import planning, sample
from bot.rules.heist.floor import Floor
from bot.rules.heist.match import HeistMatch
from bot.rules.heist.outlines import outline
from bot.rules.heist.records import SPAN, Heist, House, Play, Suggestion, Task
from bot.rules.heist.terms import OUTSIDE, Phase, Track, Verb
from cogs.heist.panels import HeistLayout
from tests.heist.conftest import DESIGNER, KINDS, board, simulated
from tests.heist.test_computer import GAMES, generated
from tests.support.secrecy import assert_secret
from tests.support.state import records_of


def cards(play):
    return [(zone.name, zone.cell, zone.alarm, zone.entrance, zone.task) for zone in play.zones], play.guards


def own_house(size):
    records, crew, site = Records(KINDS), generation.ready_made_crew(DESIGNER, size), Site("Mint")
    crew.save_in(records)
    records.save(site, House(3, id=site.id))
    return records, site, crew.characters


async def plan_at_the_palazzo(table):
    """The sample's House, with a new plan in place of the sample's heist."""
    await table.gm("/heist end")
    await table.gm.press("End the heist")
    await table.gm("/heist plan", site="Palazzo Lunare")
    for player in (table.ada, table.bo):
        await player.press("Join")


@pytest.mark.parametrize("shape", Shape)
def test_every_outline_is_in_one_piece_and_fits_the_table(shape):
    for count in range(2, 17, 2):
        for seed in range(12):
            cells = outline(shape, count, Random(seed))
            floor = Floor(((None, False), *((cell, cell == cells[0]) for cell in cells)))
            assert len(set(cells)) == len(floor.ways(OUTSIDE)) - 1 == count
            assert all(max(axis) - min(axis) < SPAN for axis in zip(*cells, strict=True))


def test_layouts_vary_from_site_to_site():
    layouts = {tuple(zone.cell for zone in generated(seed).play.zones) for seed in range(3, 163, 8)}
    assert len(layouts) == 20


def test_a_site_is_laid_out_in_play_as_it_was_in_testing():
    tested = generated(20)
    played = HeistMatch(tested.records, Heist(tested.record.site, Play()))
    for character in tested.cast:
        played.add(character)
    played.apply(Move(Verb.LAY_OUT))
    assert cards(played.play) == cards(tested.play)


@pytest.mark.parametrize("size", [1, 2, 3, 4])
async def test_the_sample_is_dealt_at_a_table_as_it_is_simulated(table, size):
    await table.gm("/campaign sample", system="heist")
    for player in [table.ada, table.bo, table.cy, await table.seat("di")][:size]:
        await player.press("Join")
    (heist,) = records_of(table).all(Heist)
    (zones, guards), (expected, expected_guards) = cards(heist.play), cards(simulated(size).play)
    assert (sorted(zones), guards) == (sorted(expected), expected_guards)


def test_the_same_seed_gives_the_same_house_from_a_designer_that_has_been_pickled():
    crew, designer = generation.ready_made_crew(DESIGNER, 1), pickle.loads(pickle.dumps(DESIGNER))
    one, other = (generation.generate(KINDS, maker, crew, Difficulty.EASY, 5) for maker in (DESIGNER, designer))
    houses = [replace(part, id="x") for site in (one, other) for part in site.parts if isinstance(part, House)]
    assert houses[0] == houses[1]


@pytest.mark.skipif(not GAMES, reason="it takes minutes")
@pytest.mark.parametrize("size", [1, 2, 4])
@pytest.mark.parametrize("difficulty", Difficulty)
def test_generated_sites_are_as_hard_as_they_promise(size, difficulty):
    crew, shares = generation.ready_made_crew(DESIGNER, size), []
    for seed in range(30):
        records = crew.added_to(Records(KINDS))
        site = generation.install(records, generation.generate(KINDS, DESIGNER, crew, difficulty, seed))
        fresh = [f"fresh {seed} {game}" for game in range(40)]
        shares.append(simulate(DESIGNER.open(records, site, crew.characters), fresh).share(DESIGNER.win))
    assert sum(shares) / len(shares) == pytest.approx(difficulty.chance, abs=0.1)


def test_a_house_with_no_suggestions_gets_plain_tasks_that_suit_the_crew():
    match = DESIGNER.open(*own_house(3))
    assert [zone.task.skill for zone in match.play.zones if zone.task] == ["Burglary", "Stealth", "Deceive"]
    assert (match.play.phase, match.round) == (Phase.CREW, 1)


@pytest.mark.parametrize(
    ("size", "texts"), [(1, ["Rob it"]), (2, ["Dig", "Rob it"]), (3, ["Dig", "Rob it", "Pick the lock"])]
)
def test_a_heist_that_is_being_planned_lends_its_tasks(size, texts):
    records, site, crew = own_house(size)
    planned = HeistMatch(records, Heist(site.id, Play()))
    planning.write_task(planned.game, "Drain", Task("Dig", "Physique", Track.PHYSICAL))
    planning.write_task(planned.game, "Press", Task("Rob it", "Burglary", Track.PHYSICAL, after=1))
    planned.store()
    play = DESIGNER.open(records, site, crew).play
    assert [zone.task.text for zone in play.zones if zone.task] == texts
    assert play.zones[play.final or play.players].name == "Press"


def test_a_board_that_is_laid_out_is_tested_as_it_lies():
    records, site, crew = own_house(2)
    planned = HeistMatch(records, Heist(site.id, Play(), computer=(GM,)))
    for character in crew:
        planned.add(character)
    planned.apply(Move(Verb.LAY_OUT))
    planning.swap(planned.game, 1, 2)
    planned.store()
    assert cards(DESIGNER.open(records, site, crew).play) == cards(planned.play)


async def test_laying_out_fills_a_short_plan_and_says_so(ball):
    await plan_at_the_palazzo(ball)
    await ball.ada("/heist task", zone="Moat", task="Swim across")
    told = (await ball.gm("/heist start")).public
    assert "a task is added for Moon Vault: Open the moon lock (Burglary, physical stress, the final" in told
    assert "Swim across" in board(ball).in_words
    assert "Get a rope" not in board(ball).in_words


async def test_only_a_gm_is_offered_the_suggestions_and_can_take_one_by_its_zone(ball):
    await plan_at_the_palazzo(ball)
    assert "Ballroom" in await ball.gm.suggestions("/heist task", "zone")
    assert "Ballroom" not in await ball.ada.suggestions("/heist task", "zone")
    assert "Give the task" in (await ball.ada("/heist task", zone="Ballroom")).private
    assert "A task for Ballroom: Keep the Duke talking" in (await ball.gm("/heist task", zone="Ballroom")).public
    assert (
        "Moon Vault: Open the moon lock (Burglary, after"
        in (await ball.gm("/site show", site="Palazzo Lunare")).private
    )


async def test_a_suggested_task_that_is_not_in_the_plan_is_the_gms_secret(monkeypatch):
    *others, final = sample.HOUSE.suggestions

    async def story(table, zone):
        spare = Suggestion(zone, "Dig", "Physique", Track.PHYSICAL)
        monkeypatch.setattr(sample, "HOUSE", replace(sample.HOUSE, suggestions=(*others, spare, final)))
        await table.gm("/campaign sample", system="heist")
        for player in (table.ada, table.bo):
            await player.press("Join")
        await plan_at_the_palazzo(table)
        await table.ada("/heist task", zone="Orangery")
        await table.gm("/heist start")

    await assert_secret(story, "Orangery", "Attic")


def test_the_shaded_board_is_darker_where_more_goes_wrong_and_says_so_in_words():
    view = simulated().view(ANY_GM)
    pictures = [HeistLayout().shaded(view, grief) for grief in ({}, {6: 0.4, 1: 0.1})]
    pale, dark = (Image.open(BytesIO(picture[0])).getpixel((120, 190))[2] for picture in pictures)
    assert pale > dark
    assert pictures[1][1].endswith("Kitchens 40% and Garden Wall 10%.")
