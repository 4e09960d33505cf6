from fractions import Fraction

import pytest

from bot.core.games import GM
from bot.rules.heist import fate, guards, layout, moves, rolls
from bot.rules.heist.fate import FateSheet, Outcome, Track
from bot.rules.heist.records import OUTSIDE, Aspect, Body, Ending, Heading, Hit, Mood, Status, Task, Verb
from tests.heist.conftest import EAST, MIDDLE, WEST, corridor, do, offered, planned, run_guards
from tests.support.dice import brute_force


def moods(game):
    return [(guard.mood, guard.invokes) for guard in game.play.guards]


def ways(game):
    return [(way.box, *(slot.shifts for slot in way.slots)) for way in rolls.absorptions(game, game.play.hit)]


@pytest.mark.parametrize(("players", "counts"), [(4, (8, 2, 2)), (3, (6, 1, 1)), (1, (2, 0, 0)), (8, (16, 4, 4))])
def test_the_layout_has_2n_zones_and_half_n_alarms_and_guards(players, counts):
    game = planned(players)
    do(game, Verb.LAY_OUT, actor=GM)
    zones = game.play.zones
    assert (len(zones) - 1, sum(bool(zone.alarm) for zone in zones), len(game.play.guards)) == counts
    assert not any(zone.alarm and zone.task for zone in zones)
    assert len(layout.paths(game.play, OUTSIDE)) == len(zones)


def test_by_hand_the_final_card_goes_first_and_then_players_and_gm_take_turns():
    game, placers = planned(3), []
    game.play.final = 2
    do(game, Verb.LAY_OUT, actor=GM, target=1)
    assert [zone.cell for zone in game.play.zones if zone.cell] == [game.play.zones[2].cell]
    while layout.unplaced(game.play):
        placers += moves.waiting_for(game)
        do(game, Verb.PLACE, actor=placers[-1])
    assert placers == [0, GM, 1, GM, 2]


def test_a_calm_guard_patrols_one_zone_and_turns_back_or_aside_but_never_goes_outside():
    game, walked = corridor(MIDDLE, at=OUTSIDE), []
    for _ in range(4):
        run_guards(game)
        walked.append(game.play.guards[0].zone)
    assert walked == [EAST, MIDDLE, WEST, MIDDLE]
    game.play.guards[0].heading = Heading.NORTH
    run_guards(game)
    assert game.play.guards[0].zone == EAST


def test_the_first_entry_rolls_an_opposition_that_then_stands():
    game = corridor(at=OUTSIDE, crew=2)
    game.play.zones[WEST].task.opposition = None
    do(game, Verb.WALK, "++0-")
    do(game, Verb.WALK, actor=1)
    assert game.play.zones[WEST].task.opposition == 4
    assert not offered(game, Verb.WALK)


def test_a_failed_task_costs_stress_and_makes_the_nearest_guard_suspicious():
    game = corridor(EAST, MIDDLE)
    do(game, Verb.TASK, "--00", skill="Burglary")
    assert (game.play.hit, moods(game)) == (Hit(0, 3, Track.PHYSICAL), [(Mood.CALM, 0), (Mood.SUSPICIOUS, 1)])
    assert ways(game) == [(1, 2), (2, 2), (0, 4), (0, 6)]
    do(game, Verb.ABSORB)
    assert (game.play.members[0].stress, [c.shifts for c in game.sheets[0].consequences]) == (
        {Track.PHYSICAL: [1]},
        [2],
    )
    assert not offered(game, Verb.TASK)


@pytest.mark.parametrize("faces", ["--00", "+000"])
def test_a_failure_or_a_tie_alerts_the_guards_who_are_present_instead(faces):
    game = corridor(WEST, WEST, MIDDLE)
    do(game, Verb.TASK, faces, skill="Burglary")
    assert moods(game) == [(Mood.ALERTED, 2), (Mood.ALERTED, 2), (Mood.CALM, 0)]
    assert game.play.zones[WEST].task.done == (faces == "+000")


def test_two_invokes_turn_a_failure_into_a_success_and_an_aspect_is_paid_for_once():
    game = corridor(MIDDLE, fate_points=2, aspects=("Deft", "Cool"))
    do(game, Verb.TASK, "--00", skill="Burglary")
    do(game, Verb.INVOKE)
    assert [one.name for one in rolls.invokables(game, game.play.roll, crew=True)] == ["Cool"]
    do(game, Verb.INVOKE)
    assert (game.play.zones[WEST].task.done, game.play.hit, moods(game)) == (True, None, [(Mood.CALM, 0)])
    assert game.sheets[0].fate_points == 0


def test_a_reroll_a_boost_and_the_gms_answer():
    game = corridor(MIDDLE)
    game.play.aspects, game.play.gm_prompts = [Aspect("Boost", True, 1, boost=True, member=0)], True
    game.make_suspicious(game.play.guards[0], WEST)
    do(game, Verb.TASK, "----", skill="Burglary")
    do(game, Verb.REROLL, "++00")
    assert (game.play.aspects, moves.waiting_for(game)) == ([], [GM])
    do(game, Verb.INVOKE, actor=GM)
    assert game.play.hit.shifts == 1


def test_a_task_can_wait_on_another():
    game = corridor()
    game.play.zones[EAST].task = Task("Key", "Stealth", Track.MENTAL)
    game.play.zones[WEST].task.after = EAST
    assert not offered(game, Verb.TASK)
    game.play.zones[EAST].task.done = True
    assert offered(game, Verb.TASK)


def test_only_a_helper_with_the_skill_adds_one():
    game = corridor(crew=3)
    game.sheets[2] = FateSheet(fate_points=0)
    for helper in (1, 2):
        do(game, Verb.HELP, actor=helper, target=0)
    do(game, Verb.TASK, "0000", skill="Burglary")
    assert game.events[2].roll.crew.total == 4


@pytest.mark.parametrize(("faces", "free", "boost"), [("+++0", 2, False), ("+000", 1, False), ("0000", 1, True)])
def test_creating_an_advantage(faces, free, boost):
    game = corridor()
    do(game, Verb.ADVANTAGE, faces, skill="Burglary")
    assert [(aspect.free, aspect.boost) for aspect in game.play.aspects] == [(free, boost)]


def test_failing_any_action_alerts_every_guard_in_the_zone():
    game = corridor(WEST, WEST, MIDDLE)
    do(game, Verb.OVERCOME, "0000", skill="Lore")
    assert moods(game) == [(Mood.ALERTED, 2), (Mood.ALERTED, 2), (Mood.CALM, 0)]


@pytest.mark.parametrize(("faces", "mood"), [("++00", Mood.CALM), ("0000", Mood.ALERTED)])
def test_suspicion_can_be_removed_and_failing_to_alerts(faces, mood):
    game = corridor(WEST)
    game.make_suspicious(game.play.guards[0], WEST)
    do(game, Verb.CALM, faces, "0000", skill="Deceive")
    assert game.play.guards[0].mood is mood


def test_a_guard_takes_one_mild_consequence_and_then_is_out_leaving_a_body():
    game = corridor(WEST, WEST, crew=3, skills={"Fight": 2})
    do(game, Verb.ATTACK, "++00", "0000", skill="Fight", target=1)
    assert (game.guard(1).hurt, moods(game)) == (True, [(Mood.ALERTED, 2), (Mood.CALM, 0)])
    do(game, Verb.ATTACK, "+000", "0000", skill="Fight", target=1, actor=1)
    do(game, Verb.STAND, actor=1)
    do(game, Verb.ATTACK, "+++0", "0000", skill="Fight", target=2, actor=2)
    assert (game.play.guards, len(game.play.bodies)) == ([], 2)
    do(game, Verb.NO_BODY, actor=2)
    do(game, Verb.RULE_ON_BODY, actor=GM)
    assert len(game.play.bodies) == 1


def test_a_body_alerts_whoever_comes_upon_it_unless_it_is_hidden():
    for faces, mood in (("+++0", Mood.CALM), ("0000", Mood.ALERTED)):
        game = corridor(WEST, at=MIDDLE)
        game.play.bodies, game.play.members[0].authority = [Body(MIDDLE, None)], [MIDDLE]
        do(game, Verb.HIDE_BODY, faces, skill="Deceive")
        run_guards(game)
        assert game.play.guards[0].mood is mood


def test_burglary_against_security_removes_an_alarm():
    game = corridor(at=EAST)
    do(game, Verb.DISARM, "0000")
    assert game.play.zones[EAST].alarm == ""


def test_going_further_or_past_an_alerted_guard_is_an_athletics_overcome():
    game = corridor()
    assert [move.target for move in offered(game, Verb.DASH)] == [EAST]
    do(game, Verb.DASH, "++00")
    assert (game.play.members[0].zone, game.yet_to_act()) == (EAST, [])
    game = corridor(WEST)
    game.alert(game.play.guards[0])
    assert not offered(game, Verb.WALK)
    do(game, Verb.DASH, "0000", "0000", target=MIDDLE)
    assert game.play.members[0].zone == WEST


@pytest.mark.parametrize(("faces", "mood"), [("--00", Mood.ALERTED), ("---0", Mood.SUSPICIOUS), ("----", Mood.CALM)])
def test_a_guard_makes_one_attempt_to_detect(faces, mood):
    game = corridor(WEST, at=MIDDLE)
    run_guards(game, faces, "0000")
    assert (game.play.guards[0].mood, game.play.exchange) == (mood, 2)


def test_empathy_meets_deceive_and_authority_stops_the_attempt():
    game = corridor(WEST, at=MIDDLE, crew=2, skills={"Deceive": 2})
    game.play.members[0].authority = [MIDDLE]
    run_guards(game, "0000", "0000")
    roll = next(event.roll for event in game.events if event.roll)
    assert (roll.member, roll.house.skill, roll.house.value, roll.crew.skill) == (1, "Empathy", 1, "Deceive")


def test_a_suspicious_guard_heads_for_the_disturbance_and_resumes_if_nobody_is_there():
    game = corridor(EAST, at=OUTSIDE)
    game.make_suspicious(game.play.guards[0], WEST)
    for expected in ((MIDDLE, Mood.SUSPICIOUS), (WEST, Mood.CALM)):
        run_guards(game)
        assert (game.play.guards[0].zone, game.play.guards[0].mood) == expected


def test_an_alerted_guard_sounds_the_alarm_and_then_hunts_while_alerted_guards_pour_in():
    game = corridor(MIDDLE, at=MIDDLE)
    game.alert(game.play.guards[0])
    run_guards(game)
    assert (game.play.sounded, moods(game)) == (True, [(Mood.ALERTED, 2)] * 2)
    del game.play.guards[1]
    run_guards(game, "0000", "0000")
    assert (game.guard(1).zone, game.play.hit) == (MIDDLE, Hit(0, 2, Track.PHYSICAL))
    do(game, Verb.ABSORB)
    assert (game.play.exchange, len(game.play.guards)) == (3, 2)


def test_with_no_alarm_left_it_is_sounded_outside():
    game = corridor(WEST, at=EAST)
    game.play.zones[EAST].alarm = ""
    assert not offered(game, Verb.STRIKE, GM) + offered(game, Verb.SOUND, GM)
    game.alert(game.play.guards[0])
    run_guards(game)
    assert (game.guard(1).zone, game.play.sounded) == (OUTSIDE, True)


def test_the_house_rolls_only_while_there_are_fewer_guards_than_players():
    game = corridor(at=OUTSIDE, players=1)
    do(game, Verb.RUN, actor=GM, target=1)
    for faces, expected in ((["+000"], 0), (["++00"], 1), ([], 1)):
        run_guards(game, *faces)
        assert len(game.play.guards) == expected


@pytest.mark.parametrize(("security", "ways_in_81"), [(3, 15), (5, 50), (7, 76)])
def test_the_chance_of_a_new_guard(security, ways_in_81):
    check = guards.reinforcement(security)
    assert 1 - check.odds().get(Outcome.FAIL, 0) == Fraction(ways_in_81, 81)
    assert check.odds() == brute_force(lambda dice: check.roll(dice).verdict)


@pytest.mark.parametrize(("skill", "boxes", "slots"), [(0, 2, 3), (1, 3, 3), (3, 4, 3), (5, 4, 4)])
def test_physique_adds_boxes_and_a_further_mild_slot(skill, boxes, slots):
    sheet = FateSheet({"Physique": skill})
    assert (len(sheet.boxes(Track.PHYSICAL)), len(sheet.free_slots(Track.PHYSICAL))) == (boxes, slots)
    assert len(sheet.boxes(Track.MENTAL)) == 2


def test_a_hit_that_cannot_be_absorbed_takes_the_character_out_and_conceding_earns_fate_points():
    game = corridor(crew=2)
    rolls.strike(game, Hit(0, 15, Track.MENTAL))
    rolls.strike(game, Hit(1, 4, Track.MENTAL))
    do(game, Verb.ABSORB, actor=1)
    do(game, Verb.CONCEDE, actor=1)
    assert ([m.status for m in game.play.members], game.sheets[1].fate_points) == (
        [Status.TAKEN_OUT, Status.CAPTURED],
        2,
    )


@pytest.mark.parametrize(
    ("change", "ending"),
    [
        (lambda game: None, Ending.CLEAN),
        (lambda game: game.alert(game.play.guards[0]), Ending.NOISY),
        (lambda game: setattr(game.play, "sounded", True), Ending.NOISY),
        (lambda game: do(game, Verb.CONCEDE), Ending.COSTLY),
        (lambda game: setattr(game.play.zones[WEST].task, "done", False), Ending.FOILED),
    ],
)
def test_the_endings_and_stress_clearing(change, ending):
    game = corridor(EAST, at=OUTSIDE, crew=2)
    game.play.zones[WEST].task.done, game.play.members[0].stress = True, {Track.MENTAL: [1]}
    change(game)
    do(game, Verb.END, actor=GM)
    assert (game.play.ending, game.play.members[0].stress) == (ending, {})


def test_the_ladder():
    assert [fate.rung(value) for value in (-3, -2, 0, 8, 9)] == [
        "−3",
        "Terrible (−2)",
        "Mediocre (+0)",
        "Legendary (+8)",
        "+9",
    ]


def test_a_guard_with_an_order_of_its_own_still_finds_a_body_and_is_not_run_again():
    game = corridor(MIDDLE, at=OUTSIDE)
    game.play.bodies.append(Body(MIDDLE, None))
    do(game, Verb.HOLD, actor=GM)
    run_guards(game)
    assert (moods(game), game.play.guards[0].zone) == ([(Mood.ALERTED, 2)], MIDDLE)


def test_authority_is_claimed_by_the_end_of_the_exchange_or_lapses():
    game = corridor()
    game.play.members[0].authority_owed = 2
    do(game, Verb.AUTHORITY, target=MIDDLE)
    run_guards(game)
    assert (game.play.members[0].authority, offered(game, Verb.AUTHORITY)) == ([MIDDLE], [])


def test_beginning_refreshes_fate_points_to_three_and_gives_the_gm_one_for_each_player():
    game = planned(2)
    game.sheets[:] = [FateSheet(fate_points=1), FateSheet(fate_points=5)]
    do(game, Verb.LAY_OUT, actor=GM)
    do(game, Verb.BEGIN, actor=GM)
    assert ([sheet.fate_points for sheet in game.sheets], game.play.gm_fate_points) == ([3, 5], 2)


def test_with_prompts_on_the_gm_pays_a_fate_point_to_invoke():
    game = corridor(WEST)
    game.play.gm_fate_points = 1
    do(game, Verb.PROMPTS, actor=GM)
    do(game, Verb.DETECT, "----", "0000", actor=GM)
    do(game, Verb.INVOKE, actor=GM)
    assert (game.play.gm_fate_points, moods(game)) == (0, [(Mood.ALERTED, 2)])


@pytest.mark.parametrize(("guard", "crew", "boosted"), [("--00", "0000", [False]), ("----", "+000", [True])])
def test_a_guards_tied_attack_gives_it_a_boost_and_a_defence_with_style_gives_the_crew_one(guard, crew, boosted):
    game = corridor(WEST)
    game.alert(game.play.guards[0])
    do(game, Verb.STRIKE, guard, crew, actor=GM)
    assert [aspect.crew for aspect in game.play.aspects if aspect.boost] == boosted
