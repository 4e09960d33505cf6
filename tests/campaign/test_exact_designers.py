"""What the designers of Burglary, Thievery and 2D Stealth have in common."""

import os
import pickle
import re
from statistics import mean

import pytest
from msgspec.structs import replace

from bot.campaign import generation
from bot.campaign.themes import themes
from bot.core.design import Difficulty
from bot.core.records import Records
from bot.core.world import Calendar, Character, Site
from bot.rules.burglary.records import BurglarySheet
from bot.rules.burglary.terms import Stealth as Level
from bot.rules.stealth.records import StealthSheet
from bot.rules.thievery.sheets import Thief
from bot.rules.thievery.terms import DISCIPLINES, Attribute, Mastery, Talent
from cogs.burglary import Burglary
from cogs.stealth import Stealth
from cogs.thievery import Thievery
from tests.support.secrecy import assert_secret
from tests.support.state import campaign_rows

SITES_A_LEVEL = 30 if os.environ.get("FOOTPAD_GAMES") else 1

OTHER_CREWS = {
    Burglary: (
        [BurglarySheet(Level.OBVIOUS)],
        [BurglarySheet(Level.AVERAGE), BurglarySheet(Level.QUIET, pick_locks=True)],
        [BurglarySheet(Level.MASTER_THIEF, pick_locks=True, safecracker=True)],
    ),
    Thievery: (
        [Thief(Mastery.UNSKILLED)],
        [Thief(Mastery.SKILLED, talents=(Talent.BREACHING,))] * 2,
        [Thief(Mastery.GRAND_MASTER, dict.fromkeys(Attribute, 7), DISCIPLINES, danger_sense=7)] * 4,
    ),
    Stealth: ([StealthSheet(-20)], [StealthSheet(2), StealthSheet(12, sneak=6)], [StealthSheet(99, sneak=99)] * 2),
}

each_system = pytest.mark.parametrize("system", OTHER_CREWS, ids=lambda system: system.key)


def kinds_of(system):
    return (Site, Character, Calendar, *system.kinds)


def crews(system):
    yield generation.ready_made_crew(system.designer)
    yield generation.ready_made_crew(system.designer, generation.MAX_CREW)
    for sheets in OTHER_CREWS[system]:
        characters = [Character(f"Thief {number}") for number in range(len(sheets))]
        own = [replace(sheet, id=character.id) for sheet, character in zip(sheets, characters, strict=True)]
        yield generation.Crew(characters, own, ready_made=False)


@each_system
@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_level_keeps_its_promise_for_any_crew(system, difficulty):
    for crew in crews(system):
        sites = (
            generation.generate(kinds_of(system), system.designer, crew, difficulty, n) for n in range(SITES_A_LEVEL)
        )
        assert mean(site.chance for site in sites) == pytest.approx(difficulty.chance, abs=0.1)


@each_system
def test_a_site_of_any_theme_and_hardness_is_sound_and_wholly_hidden(system):
    designer, crew = system.designer, generation.ready_made_crew(system.designer)
    records = Records(kinds_of(system))
    crew.save_in(records)
    for seed, theme in enumerate(themes()):
        hardness = designer.hardest * seed // (len(themes()) - 1)
        made = generation.attempt(kinds_of(system), designer, crew, theme, seed, 0, hardness)
        site = generation.install(records, made)
        assert all(records.is_hidden(part) for part in made.parts)
        assert designer.is_ready(records, site)
        assert designer.chance(records, site, crew.characters, "") == pytest.approx(made.chance)
    assert records.problem() is None


@each_system
def test_the_same_seed_gives_the_same_site_in_the_worker_too(system):
    def made_by(designer):
        crew = generation.ready_made_crew(designer)
        made = generation.generate(kinds_of(system), designer, crew, Difficulty.FAIR, 5)
        return sorted(re.sub("'[0-9a-f]{10}'", "", repr(record)) for record in (made.site, *made.parts))

    assert made_by(system.designer) == made_by(pickle.loads(pickle.dumps(system.designer)))


async def test_each_sample_is_a_fair_job_for_its_own_system_alone(table):
    for system in OTHER_CREWS:
        await table.gm("/campaign sample", system=system.key)
    for site, chance in {"Marlowe House": "57.9%", "Guild Archive": "61.6%", "Customs House": "58.2%"}.items():
        report = (await table.gm("/site test", site=site)).private
        assert re.findall(r"exact chance of .* is (.*)\.", report) == [chance]


async def test_a_site_with_only_guards_has_nothing_to_test(game):
    await game.gm("/guard add", name="Brom", site="Bank")
    assert (await game.gm("/site test", site="Bank")).refused


async def test_players_cannot_tell_generated_sites_from_none():
    async def story(table, seed):
        await table.gm("/campaign sample", system="thievery")
        await table.ada.press("Join")
        for system in OTHER_CREWS if seed else ():
            await table.gm("/site generate", system=system.key, seed=seed)
            await table.gm.press("Test")
        for command in ("/thievery papers", "/thievery trap list", "/burglary plan"):
            await table.ada(command)

    await assert_secret(story, 7, None, players=["ada"])


async def test_generated_sites_are_exported_and_imported(game):
    for system in OTHER_CREWS:
        await game.gm("/site generate", system=system.key, seed=7)
    await game.gm("/campaign export")
    (file,) = game.log[-1].files.items()
    await game.gm("/campaign import", file=file)
    await game.gm.press("Import")
    assert campaign_rows(game, "Night Work 2") == campaign_rows(game, "Night Work")
