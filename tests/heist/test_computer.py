"""Computer players. `FOOTPAD_GAMES=2000` plays more."""

import os
import random

import pytest
from msgspec.structs import replace

from bot.campaign import generation
from bot.campaign.themes import themes
from bot.core.dice import seeded_dice
from bot.core.games import GM, Move
from bot.core.records import Records
from bot.core.simulation import next_move, play_out
from bot.rules.heist import design
from bot.rules.heist.fate import SKILLS, FateSheet
from bot.rules.heist.match import HeistMatch
from bot.rules.heist.records import Body, Detail, Guard, Heist, Hit, Play
from bot.rules.heist.terms import OUTSIDE, Ending, Heading, Mood, Track, Verb
from tests.heist.conftest import DESIGNER, KINDS, fudge, simulated
from tests.support.dice import Faces

GAMES = int(os.environ.get("FOOTPAD_GAMES", "0"))
JUNIPER, MOTH, TALLOW, WREN = range(4)
WALL, BALLROOM, STEWARD, VAULT, HALL, KITCHENS, GALLERY, BARRACKS = range(1, 9)


class Untried(design.HeistDesigner):
    def chance(self, records, site, crew, seed):
        return 0


def generated(seed):
    """Of every theme, size and hardness in turn. Every third crew has sheets that were made at random."""
    chooser, crew = random.Random(seed), generation.ready_made_crew(DESIGNER, seed % 8 + 1)
    if seed % 3 == 0:
        skills = [{name: chooser.randint(-2, 6) for name in chooser.sample(SKILLS, seed % 7)} for _ in crew.sheets]
        crew = crew._replace(
            sheets=[FateSheet(own, id=sheet.id) for own, sheet in zip(skills, crew.sheets, strict=True)]
        )
    theme, hardness = themes()[seed // 8 % len(themes())], chooser.randint(0, DESIGNER.hardest)
    records = crew.added_to(Records(KINDS))
    site = generation.install(records, generation.attempt(KINDS, Untried(), crew, theme, seed, 0, hardness))
    match = DESIGNER.open(records, site, crew.characters)
    return HeistMatch(records, match.record, seeded_dice(seed))


def alone(zones, guards=()):
    """The sample with each thief in the zone given, the others Outside, and only the guards given."""
    match = simulated()
    match.play.guards[:] = guards
    for actor, zone in zones.items():
        match.play.members[actor].zone = zone
    for zone in match.play.zones:
        if zone.task:
            zone.task.opposition = 4
    return match


def roll(match, move, *rolls):
    match.game.dice = Faces(*fudge(*rolls))
    match.apply(move)


def deed(match, actor):
    move = match.choose(actor).move
    return move.verb, move.target


def test_it_finishes_generated_sites_with_legal_moves_and_a_reason_for_each():
    for seed in range(GAMES or 8 * len(themes())):
        match = generated(seed)
        while not match.ending:
            choice = next(filter(None, map(match.choose, match.to_play())))
            assert choice.reason.endswith(".")
            assert seed % 10 or choice.move in match.legal(choice.move.actor)
            match.apply(choice.move)
            assert match.round <= 50, seed
        match.store()
        assert match.records.problem() is None


def test_it_takes_over_from_wherever_random_play_has_left_a_game():
    for seed in range(GAMES or 40):
        match, chooser = generated(seed), random.Random(seed)
        match.record = replace(match.record, computer=())
        match.play.gm_prompts = seed % 2 == 0
        match.play.members[0].authority_owed = 1
        match.store()
        for _ in range(chooser.randrange(80)):
            legal = match.legal(chooser.choice([*match.waiting_for() * 5, GM]))
            verbs = sorted({move.verb for move in legal} - {Verb.END, Verb.CONCEDE})
            if verbs:
                verb = chooser.choice(verbs)
                match.apply(chooser.choice([move for move in legal if move.verb is verb]))
        match.record = replace(match.record, computer=(GM,))
        match.store()
        play_out(HeistMatch(match.records, match.record, seeded_dice(seed)))


def test_it_takes_over_a_plan_that_has_no_tasks_yet_but_leaves_people_to_write_theirs():
    start = simulated(2)
    match = HeistMatch(start.records, Heist(start.record.site, Play(), computer=(GM,)), seeded_dice(1))
    start.records.save(replace(start.cast[0], owner="1"))
    for character in start.cast:
        match.add(character)
    assert match.choose(GM) is None
    match.record = replace(match.record, computer=(GM, 0))
    play_out(match)
    assert match.round > 1


def test_two_houses_that_differ_only_in_secrets_get_the_same_moves_until_a_roll_tells_them_apart():
    def public(match):
        """The table is told no numbers of a roll against Security, and only a guard's total."""
        return [(event.what, event.number, event.roll and event.roll.shifts) for event in match.game.events]

    compared = 0
    for seed in range(30):
        plain, other = simulated(security=4), simulated(security=4 + seed % 2)
        secrets = {
            "guard_skills": {"Notice": 1, "Empathy": 4},
            "details": (plain.game.house.details[0], Detail("Dogs")),
        }
        other.game.house = replace(other.game.house, **secrets)
        plain.game.dice, other.game.dice = seeded_dice(seed), seeded_dice(seed)
        for match in (plain, other):
            for zone in match.play.zones:
                if zone.task:
                    zone.task.opposition = 2 + seed % 4
        while not plain.ending and public(plain) == public(other):
            assert [plain.choose(actor) for actor in range(4)] == [other.choose(actor) for actor in range(4)]
            move = next_move(plain, plain.to_play())
            plain.apply(move)
            other.apply(move)
            compared += 1
    assert compared > 150


def test_a_thief_answers_a_roll_against_security_without_knowing_by_how_much_it_failed():
    answers = []
    for security in (5, 9):
        match = simulated(security=security)
        roll(match, Move(Verb.ADVANTAGE, JUNIPER, 0, SKILLS.index("Burglary")), "0000")
        answers.append(match.choose(JUNIPER))
    assert answers[0] == answers[1]


@pytest.mark.parametrize(("actor", "zone"), [(MOTH, STEWARD), (TALLOW, BALLROOM), (WREN, WALL)])
def test_each_does_the_task_that_suits_them_with_its_own_skill(actor, zone):
    match = alone({actor: zone})
    move = match.choose(actor).move
    assert (move.verb, SKILLS[move.detail]) == (Verb.TASK, match.play.zones[zone].task.skill)


def test_a_thief_waits_for_a_patrol_to_pass():
    assert deed(alone({}), WREN) == (Verb.WALK, WALL)
    assert deed(alone({}, [Guard(1, GALLERY, Heading.WEST)]), WREN) == (Verb.PASS, 0)


def test_help_comes_before_the_hard_task_that_it_is_for():
    match = alone({JUNIPER: VAULT, MOTH: VAULT})
    for zone in (WALL, BALLROOM, STEWARD):
        match.play.zones[zone].task.done = True
    match.play.zones[VAULT].task.opposition = 7
    assert [actor for actor in match.to_play() if actor in (JUNIPER, MOTH)] == [MOTH, JUNIPER]
    assert deed(match, MOTH) == (Verb.HELP, JUNIPER)


def test_an_alerted_guard_is_followed_and_talked_down():
    match = alone({TALLOW: WALL}, [Guard(1, GALLERY, Heading.EAST, Mood.ALERTED)])
    assert deed(match, TALLOW) == (Verb.WALK, GALLERY)
    match.apply(match.choose(TALLOW).move)
    assert match.choose(TALLOW).move == Move(Verb.CALM, TALLOW, 1, SKILLS.index("Deceive"))


@pytest.mark.parametrize(("opposition", "verb"), [(1, Verb.ADVANTAGE), (5, Verb.PASS)])
def test_an_idle_thief_makes_an_advantage_only_where_the_house_looks_weak(opposition, verb):
    match = alone({})
    for zone in (WALL, BALLROOM, STEWARD, VAULT):
        match.play.zones[zone].task.opposition, match.play.zones[zone].task.done = opposition, zone != BALLROOM
    assert deed(match, WREN) == (verb, 0)


@pytest.mark.parametrize(
    ("verb", "faces", "answer"),
    [(Verb.TASK, "-000", Verb.INVOKE), (Verb.TASK, "----", Verb.REROLL), (Verb.OVERCOME, "---0", Verb.STAND)],
)
def test_fate_points_are_kept_for_rolls_that_matter(verb, faces, answer):
    match = alone({MOTH: STEWARD})
    roll(match, Move(verb, MOTH, 0, SKILLS.index("Stealth")), faces)
    assert deed(match, MOTH) == (answer, 0)


def test_a_hit_goes_on_the_smallest_box_that_will_take_it():
    match = alone({})
    match.play.hit = Hit(WREN, 2, Track.PHYSICAL)
    match.apply(match.choose(WREN).move)
    assert match.play.members[WREN].stress == {Track.PHYSICAL: [2]}


@pytest.mark.parametrize(("faces", "asked"), [("0000", GM), ("-000", GM), ("--00", None)])
def test_the_computer_gm_is_asked_only_when_its_invoke_would_win(faces, asked):
    match = alone({MOTH: GALLERY}, [Guard(1, GALLERY, Heading.EAST)])
    match.game.sheets[MOTH] = replace(match.game.sheets[MOTH], fate_points=0)
    roll(match, Move(Verb.DETECT, GM, 1, MOTH), faces, "0000")
    assert match.asked() == asked
    assert asked is None or deed(match, GM) == (Verb.INVOKE, 0)


@pytest.mark.parametrize(("guard_at", "bodies"), [(KITCHENS, 0), (BARRACKS, 1)])
def test_the_computer_gm_lets_a_body_go_unless_another_guard_is_near(guard_at, bodies):
    match = alone({WREN: GALLERY}, [Guard(1, guard_at, Heading.EAST)])
    match.play.bodies.append(Body(GALLERY, WREN))
    match.apply(match.choose(WREN).move)
    assert match.to_play()[0] == GM
    match.apply(match.choose(GM).move)
    assert len(match.play.bodies) == bodies


def test_the_computer_gm_waits_for_a_step_after_an_action():
    match = alone({MOTH: STEWARD})
    for actor in (JUNIPER, TALLOW, WREN):
        match.apply(Move(Verb.PASS, actor))
    roll(match, Move(Verb.TASK, MOTH, 0, SKILLS.index("Stealth")), "++++")
    assert (match.waiting_for(), match.choose(GM)) == ([MOTH], None)
    match.apply(match.default(MOTH))
    assert deed(match, GM) == (Verb.RUN, 0)


def test_a_crew_with_no_hope_walks_out_and_the_gm_ends_it():
    match = alone({JUNIPER: WALL})
    match.game.dice = seeded_dice(1)
    match.play.zones[VAULT].task.opposition = 20
    play_out(match)
    assert (match.ending, match.round, match.play.members[JUNIPER].zone) == (Ending.FOILED, 2, OUTSIDE)


def test_grief_is_where_a_guard_was_alerted():
    match = alone({MOTH: STEWARD}, [Guard(1, STEWARD, Heading.EAST)])
    match.game.sheets[MOTH] = replace(match.game.sheets[MOTH], fate_points=0)
    roll(match, Move(Verb.TASK, MOTH, 0, SKILLS.index("Stealth")), "-000")
    assert match.grief() == [STEWARD]
