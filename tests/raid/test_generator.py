"""Generated zones, and the designer that opens raids for the computer."""

import os
import pickle
from itertools import pairwise

import pytest

from bot.campaign import generation
from bot.campaign.themes import themes
from bot.core import UserError
from bot.core.design import Difficulty
from bot.core.records import Records
from bot.core.simulation import simulate
from bot.core.themes import Shape
from bot.core.views import ANY_GM
from bot.core.world import Calendar, Character, Site, posted_at
from bot.rules.raid import maps, sites, zone_text
from bot.rules.raid.design import RaidDesigner
from bot.rules.raid.generator import defences
from bot.rules.raid.geometry import Ground
from bot.rules.raid.records import Caper, Raid, RaidSheet, Zone
from cogs.raid.panels import RaidLayout
from tests.raid.conftest import square
from tests.raid.test_at_the_table import board

KINDS = (Site, Character, Calendar, RaidSheet, Zone, Raid, Caper)
LONG_RUN = int(os.environ.get("FOOTPAD_GAMES", "0"))
DESIGNER = RaidDesigner()
CREW = generation.ready_made_crew(DESIGNER)
ONE_OF_EACH_SHAPE = {theme.shape: theme for theme in themes()}


class Untried(RaidDesigner):
    def chance(self, records, site, crew, seed):
        return 0


def installed(generated):
    records = CREW.added_to(Records(KINDS))
    return records, generation.install(records, generated)


def made(theme, seed, hardness):
    return installed(generation.attempt(KINDS, Untried(), CREW, theme, seed, 0, hardness))


def zone_of(theme, seed, hardness):
    records, site = made(theme, seed, hardness)
    return records.need(Zone, site.id)


def drawn(text):
    records, site = CREW.added_to(Records(KINDS)), Site("Mint")
    records.save(site, sites.draw(None, site.id, text))
    return records, site


@pytest.mark.parametrize("shape", Shape)
def test_every_zone_has_its_parts_and_can_be_won_without_treading_on_a_trap(shape):
    plans = set()
    for seed in range(LONG_RUN or 31):
        hardness = seed % (DESIGNER.hardest + 1)
        records, site = made(ONE_OF_EACH_SHAPE[shape], seed, hardness)
        zone = records.need(Zone, site.id)
        zone.check(records)
        chart, text = zone.chart, "\n".join(zone.rows)
        assert zone_text.read(text) == (zone.rows, ())
        assert all(mark in text for mark in "EOAa+*,&"), text
        assert "T" in text or chart.segments, text
        assert ("B" in text) == ("b" in text) == defences.at(hardness).second_lock, text
        assert maps.unreachable(chart, keyless=chart.where("T")) == [], text
        # A decoy that starts beside the entry must not have to step on it, and so leave, to get anywhere.
        inside = chart.floor - set(chart.where("EX"))
        assert maps.flood(Ground(inside), chart.where("O")).keys() == inside, text
        without_its_key = maps.chart(tuple(row.replace("a", ",") for row in zone.rows))
        assert any("objective" in lost for lost in maps.unreachable(without_its_key)), text

        guards = posted_at(records, site.id)
        assert len(guards) == defences.at(hardness).sentries
        assert {sentry.guard for sentry in zone.sentries} == {guard.id for guard in guards}
        game = DESIGNER.open(records, site, CREW.characters).game
        assert all(game.ground.blocked(sentry.square, chart.where("E")[0]) for sentry in zone.sentries), text
        assert all(len(figure.spots) == 2 for figure in game.play.figures if figure.intruder), text
        plans.add(chart.floor)
    assert len(plans) > 25


def test_the_same_seed_gives_the_same_building_at_every_hardness_and_each_step_adds_something():
    theme = themes()[0]
    assert zone_of(theme, 5, 12).rows == zone_of(theme, 5, 12).rows
    easiest, hardest = zone_of(theme, 5, 0), zone_of(theme, 5, DESIGNER.hardest)
    assert easiest.chart.floor == hardest.chart.floor
    assert {one.square for one in easiest.sentries} < {one.square for one in hardest.sentries}
    assert all(one != harder for one, harder in pairwise(map(defences.at, range(DESIGNER.hardest + 1))))


@pytest.mark.parametrize("theme", themes(), ids=lambda theme: theme.title)
def test_the_computer_wins_the_easiest_zone_of_every_theme(theme):
    records, site = made(theme, len(theme.title), 0)
    start = pickle.loads(pickle.dumps(DESIGNER)).open(records, site, CREW.characters)
    assert any(simulate(start, [seed]).endings[DESIGNER.win] for seed in range(3))


@pytest.mark.skipif(not LONG_RUN, reason="it takes minutes")
@pytest.mark.parametrize("difficulty", Difficulty)
def test_over_thirty_sites_each_level_is_as_hard_as_it_promises(difficulty):
    shares = []
    for seed in range(30):
        records, site = installed(generation.generate(KINDS, DESIGNER, CREW, difficulty, seed))
        fresh = [f"fresh {seed} {game}" for game in range(12)]
        shares.append(simulate(DESIGNER.open(records, site, CREW.characters), fresh).share(DESIGNER.win))
    assert sum(shares) / len(shares) == pytest.approx(difficulty.chance, abs=0.1)


def test_a_crew_that_is_in_a_raid_already_can_be_tried_in_another():
    records, site = drawn("E,,\n,,O")
    first, second = (DESIGNER.open(records, site, CREW.characters) for _ in range(2))
    assert first.record.id != second.record.id
    assert second.waiting_for() == [0, 1, 2, 3]


def test_a_zone_with_no_objective_cannot_be_tried():
    with pytest.raises(UserError, match="has no objective"):
        DESIGNER.open(*drawn("E,,"), CREW.characters)


def test_grief_is_shaded_and_its_worst_squares_are_named():
    view = DESIGNER.open(*drawn("E,,,\n,,,O"), CREW.characters).view(ANY_GM)
    clean, shaded = (RaidLayout().shaded(view, grief) for grief in ({}, {square("C1"): 0.1, square("C2"): 0.5}))
    assert clean.alt == "A map of Mint. No crew came to grief."
    assert shaded.alt == "A map of Mint. Crews came to grief most at C2 (50% of games) and C1 (10% of games)."
    assert clean[0] != shaded[0]


async def test_a_generated_site_is_opened_in_the_channel_with_its_key_known_and_no_sentry(table):
    await table.gm("/campaign start", name="Night Work")
    assert not (await table.gm("/site generate", system="raid", difficulty="easy", seed=3)).public
    assert "Its key is kept in the" in (await table.gm.press("Open")).public
    await table.ada("/raid sheet", subterfuge=12)
    await table.ada.press("Join")
    shown = board(table.ada).in_words
    assert "Ada: decoys at" in shown
    assert "Keys: " in shown
    assert "facing" not in shown
