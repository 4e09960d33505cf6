"""The computer finishes whole raids. `FOOTPAD_GAMES=500` plays more."""

import os
import random

import pytest
from msgspec.structs import replace

from bot.campaign import generation
from bot.campaign.themes import themes
from bot.core.games import GM
from bot.core.records import Records
from bot.core.simulation import next_move
from bot.core.world import Calendar, Character, Site
from bot.rules.raid import engine, opening
from bot.rules.raid.computer import clock
from bot.rules.raid.design import RaidDesigner
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import Caper, Raid, RaidSheet, Zone
from bot.rules.raid.terms import Order, Skill, Verb
from tests.raid.test_random_play import opened, with_other_secrets
from tests.support.dice import seeded

GAMES = int(os.environ.get("FOOTPAD_GAMES", "16"))
KINDS = [Calendar, Site, Character, RaidSheet, Zone, Raid, Caper]
MOST_MOVES_IN_A_ROUND = 400


class Untried(RaidDesigner):
    def chance(self, records, site, crew, seed):
        return 0


def finish(match, each_move=lambda move: None):
    """Applying a move refuses one that is not legal."""
    this_round, moves = match.round, 0
    while not match.ending:
        move = next_move(match, match.to_play())
        assert move is not None
        each_move(move)
        match.apply(move)
        moves = moves + 1 if match.round == this_round else 0
        this_round = match.round
        assert moves < MOST_MOVES_IN_A_ROUND
    assert match.round <= clock.last_round(match.game.chart.floor) + 1
    match.store()
    match.record.check(None)


def generated(seed):
    """Every theme and crew size. Of every four raids, two have fog, one has none, and in one the players watch."""
    designer, chooser = Untried(), random.Random(seed)
    crew = generation.ready_made_crew(designer, chooser.randint(1, 8))
    theme, hardness = themes()[seed % len(themes())], chooser.randint(0, designer.hardest)
    made = generation.attempt(KINDS, designer, crew, theme, seed, 0, hardness)
    records = crew.added_to(Records(KINDS))
    site = generation.install(records, made)
    kind = chooser.randrange(4)
    records.save(replace(records.need(Zone, site.id), fog=kind < 2))
    if kind < 3:
        return RaidMatch(records, designer.open(records, site, crew.characters).record, seeded(seed))
    match = RaidMatch(records, opening.raid_on(records, records.need(Zone, site.id), players_watch=True), seeded(seed))
    for character in crew.characters[: len(match.play.figures)]:
        match.join(character, None)
    for _ in crew.characters:
        match.game.admit(None)
    engine.carry_on(match.game)
    return match


@pytest.mark.parametrize("seed", range(GAMES))
def test_it_finishes_a_generated_site(seed):
    finish(generated(seed))


@pytest.mark.parametrize("seed", range(GAMES * 2))
def test_it_takes_over_any_crew_on_any_zone_from_wherever_random_play_has_left_it(seed):
    chooser = random.Random(seed)
    match = opened(seed, chooser)
    for key in match.game.sheets:
        scores = {skill: chooser.choice([1, 8, 12, 12, 16]) for skill in Skill}
        match.game.sheets[key] = RaidSheet(scores, *chooser.choices(list(Order), k=3), id=key)
    for _ in range(chooser.randrange(40)):
        actors = [*match.to_play(), GM]
        if legal := [move for move in match.legal(chooser.choice(actors)) if move.verb is not Verb.END]:
            verb = chooser.choice([move.verb for move in legal if move.verb is not Verb.GO] + [legal[0].verb] * 3)
            match.apply(chooser.choice([move for move in legal if move.verb is verb]))

    def is_listed(move):
        assert seed % 8 or move in match.legal(move.actor)

    finish(match, is_listed)


@pytest.mark.parametrize("seed", [seed for seed in range(GAMES) if seed % 4 < 2])
def test_an_intruder_chooses_alike_whatever_the_fog_hides(seed):
    chooser = random.Random(seed)
    match = opened(seed, chooser)
    for _ in range(60):
        match.store()
        if match.ending:
            break
        twin = with_other_secrets(match, chooser)
        twin.play.traps.append(chooser.choice(sorted(twin.game.chart.floor - set(twin.play.traps))))
        for actor in map(match.seats.actor, match.game.side(intruders=True)):
            assert twin.choose(actor) == match.choose(actor)
        match.apply(next_move(match, match.to_play()))
