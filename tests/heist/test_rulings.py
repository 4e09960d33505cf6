"""The rulings of docs/heist.md that no other test holds.

At Security 3 a guard has Notice 3, Fight 2, Athletics 2 and Empathy 1.
"""

import pytest

from bot.core.games import GM
from bot.rules.heist import engine, layout, moves
from bot.rules.heist.records import OUTSIDE, Body, Ending, Heading, House, Mood, Status, Verb, Zone
from tests.heist.conftest import EAST, MIDDLE, WEST, corridor, do, fudge, offered, planned, run_guards
from tests.support.dice import Faces

FURTHER, FURTHEST = 4, 5


def long_corridor(*guards, **options):
    game = corridor(*guards, **options)
    game.play.zones += [Zone("Further", cell=(3, 0)), Zone("Furthest", cell=(4, 0))]
    return game


@pytest.fixture
async def mint(table):
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/heist house", site="Mint", security=3, details="One; Two; Three")
    await table.gm("/heist plan", site="Mint")
    await table.ada("/heist sheet", skills="Lore 2")
    await table.ada.press("Join")
    return table


@pytest.mark.parametrize(("faces", "details"), [("-000", 0), ("0000", 1), ("++00", 1), ("+++0", 2)])
async def test_casing_is_against_fair_and_a_tie_uncovers_as_much_as_a_success(mint, faces, details):
    mint.next_dice(*fudge(faces))
    assert (await mint.ada("/heist case", skill="Lore")).public.count("Uncovered:") == details


async def test_the_gm_can_name_another_opposition_to_casing(mint):
    mint.next_dice(*fudge("0000"))
    assert (await mint.gm("/heist case", skill="Lore", character="Ada", opposition=3)).verdict == "Fail"


async def test_there_is_one_try_at_authority_and_a_success_earns_one_zone(mint):
    mint.next_dice(*fudge("++00"))
    assert "Authority in 1 zone" in (await mint.ada("/heist case", skill="Lore", authority=True)).public
    assert "had their try" in (await mint.ada("/heist case", skill="Lore", authority=True)).private


def test_authority_can_still_be_claimed_during_the_first_exchange():
    game = planned(2)
    game.play.members[0].authority_owed = 1
    do(game, Verb.LAY_OUT, actor=GM)
    do(game, Verb.BEGIN, actor=GM)
    do(game, Verb.AUTHORITY, target=2)
    assert game.play.members[0].authority == [2]


@pytest.mark.parametrize(
    ("security", "opposition", "against", "aspect"),
    [(0, None, 2, (True, 2)), (4, None, 4, (True, 1)), (6, None, 6, (False, 1)), (6, 2, 2, (True, 2))],
    ids=["at least Fair", "Security", "a failure gives the House an invoke", "the GM names another"],
)
def test_an_advantage_is_against_security(security, opposition, against, aspect):
    game = corridor()
    game.house = House(security)
    game.dice = Faces(*fudge("++00"))
    burglary = game.sheets[0].skill_names.index("Burglary")
    (move,) = (move for move in offered(game, Verb.ADVANTAGE) if move.detail == burglary)
    engine.apply(game, move, opposition=opposition)
    assert game.events[0].roll.house.total == against
    assert [(one.crew, one.free) for one in game.play.aspects] == [aspect]


def test_a_task_can_be_tried_with_any_skill():
    game = corridor(skills={"Lore": 5})
    assert len(offered(game, Verb.TASK)) == len(game.sheets[0].skill_names)
    do(game, Verb.TASK, "0000", skill="Lore")
    assert game.play.zones[WEST].task.done


def test_cards_lie_at_most_five_across():
    game = planned(4)

    def column(place):
        beside, _ = game.play.zones[place.target].cell
        eastward, _ = list(Heading)[place.detail].step
        return beside + eastward

    do(game, Verb.LAY_OUT, actor=GM, target=1)
    while layout.unplaced(game.play):
        (placer,) = moves.waiting_for(game)
        engine.apply(game, max(offered(game, Verb.PLACE, placer), key=column))
    assert {zone.cell[0] for zone in game.play.zones[1:]} == {0, 1, 2, 3, 4}


def test_a_latecomer_does_not_raise_the_number_of_guards_that_the_house_wants():
    game = corridor(MIDDLE, at=OUTSIDE, crew=2, players=1)
    run_guards(game)
    assert len(game.play.guards) == 1


def test_a_dash_covers_up_to_three_zones():
    assert [move.target for move in offered(long_corridor(), Verb.DASH)] == [EAST, FURTHER]


@pytest.mark.parametrize(("faces", "ends_in"), [("++00", WEST), ("+++0", FURTHER)])
def test_a_dash_is_against_the_number_of_zones(faces, ends_in):
    game = long_corridor()
    do(game, Verb.DASH, faces, target=FURTHER)
    assert game.play.members[0].zone == ends_in


def test_a_guard_who_is_only_suspicious_does_not_block():
    game = corridor(WEST)
    game.make_suspicious(game.guard(1), WEST)
    assert [move.target for move in offered(game, Verb.WALK)] == [OUTSIDE, MIDDLE]


@pytest.mark.parametrize(("faces", "ends_in"), [("0000", WEST), ("+000", MIDDLE)])
def test_an_alerted_guard_opposes_a_dash_with_athletics(faces, ends_in):
    game = corridor(WEST)
    game.house = House(3, guard_skills={"Athletics": 1, "Empathy": 3})
    game.alert(game.guard(1))
    do(game, Verb.DASH, faces, "0000", target=MIDDLE)
    assert game.play.members[0].zone == ends_in


@pytest.mark.parametrize(
    ("skill", "mood"),
    [("Deceive", Mood.CALM), ("Rapport", Mood.CALM), ("Provoke", Mood.CALM), ("Stealth", Mood.ALERTED)],
)
def test_a_guard_meets_talk_with_empathy_and_stealth_with_notice(skill, mood):
    game = corridor(WEST)
    game.make_suspicious(game.guard(1), WEST)
    do(game, Verb.CALM, "++00", "0000", skill=skill)
    assert game.guard(1).mood is mood


@pytest.mark.parametrize("skills", [{"Athletics": 3, "Fight": 1}, {"Athletics": 1, "Fight": 3}])
def test_a_character_defends_with_the_better_of_athletics_and_fight(skills):
    game = corridor(WEST, skills=skills)
    game.alert(game.guard(1))
    do(game, Verb.STRIKE, "++00", "0000", actor=GM)
    assert game.play.hit.shifts == 1


@pytest.mark.parametrize("guard_skills", [{"Athletics": 3, "Fight": 1}, {"Athletics": 1, "Fight": 3}])
@pytest.mark.parametrize(("faces", "hurt"), [("0000", False), ("+000", True)])
def test_a_guard_defends_with_its_better_skill(guard_skills, faces, hurt):
    game = corridor(WEST, skills={"Fight": 3})
    game.house = House(3, guard_skills=guard_skills)
    do(game, Verb.ATTACK, faces, "0000", skill="Fight")
    assert [guard.hurt for guard in game.play.guards] == [hurt]


def test_an_attack_with_provoke_is_met_with_empathy_and_does_not_alert():
    game = corridor(WEST, skills={"Provoke": 2})
    do(game, Verb.ATTACK, "0000", "0000", skill="Provoke")
    assert (game.guard(1).hurt, game.guard(1).mood) == (True, Mood.CALM)


def test_an_attack_with_provoke_leaves_no_body():
    game = corridor(WEST, skills={"Provoke": 2})
    do(game, Verb.ATTACK, "+++0", "0000", skill="Provoke")
    assert (game.play.guards, game.play.bodies) == ([], [])


@pytest.fixture
def knocked_out():
    """The first of two characters has just put the only guard down."""
    game = corridor(WEST, crew=2, skills={"Fight": 2})
    do(game, Verb.ATTACK, "+++0", "0000", skill="Fight")
    return game


def test_it_is_for_the_attacker_to_say_that_there_is_no_body(knocked_out):
    assert len(offered(knocked_out, Verb.NO_BODY, actor=0)) == 1
    assert offered(knocked_out, Verb.NO_BODY, actor=1) == []
    assert offered(knocked_out, Verb.RULE_ON_BODY, actor=GM) == []


def test_a_body_stays_if_the_gm_does_not_agree(knocked_out):
    do(knocked_out, Verb.NO_BODY)
    (refusal,) = (move for move in offered(knocked_out, Verb.RULE_ON_BODY, GM) if not move.detail)
    engine.apply(knocked_out, refusal)
    assert [body.zone for body in knocked_out.play.bodies] == [WEST]


def test_a_body_stays_if_the_gm_has_not_agreed_by_the_next_exchange(knocked_out):
    do(knocked_out, Verb.NO_BODY)
    run_guards(knocked_out)
    assert [body.zone for body in knocked_out.play.bodies] == [WEST]
    assert offered(knocked_out, Verb.RULE_ON_BODY, GM) == offered(knocked_out, Verb.NO_BODY) == []


@pytest.mark.parametrize(("faces", "bodies_left"), [("-000", 1), ("0000", 0)])
def test_hiding_a_body_is_against_security(faces, bodies_left):
    game = corridor()
    game.play.bodies = [Body(WEST, None)]
    do(game, Verb.HIDE_BODY, faces, skill="Burglary")
    assert len(game.play.bodies) == bodies_left


def test_a_calm_guard_turns_back_rather_than_aside():
    game = corridor(EAST, at=OUTSIDE)
    game.play.zones += [Zone("North", cell=(2, -1)), Zone("South", cell=(2, 1))]
    run_guards(game)
    assert game.guard(1).zone == MIDDLE


def test_a_calm_guard_cannot_be_sent_outside():
    assert [order.detail for order in offered(corridor(WEST, at=EAST), Verb.PATROL, GM)] == [MIDDLE]


@pytest.mark.parametrize("other_is_in", [OUTSIDE, EAST])
def test_a_guard_tries_to_detect_where_it_leaves_and_then_not_where_it_arrives(other_is_in):
    game = corridor(MIDDLE, at=MIDDLE, crew=2)
    game.play.members[1].zone = other_is_in
    run_guards(game, "----", "0000")
    assert (game.guard(1).zone, game.guard(1).mood, game.play.exchange) == (EAST, Mood.CALM, 2)


def test_a_suspicious_guard_does_not_resume_while_somebody_is_at_the_disturbance():
    game = corridor(MIDDLE)
    game.make_suspicious(game.guard(1), WEST)
    run_guards(game, "----", "++00")
    assert (game.guard(1).zone, game.guard(1).mood) == (WEST, Mood.SUSPICIOUS)


def test_an_alerted_guard_heads_for_the_nearest_alarm():
    game = long_corridor(FURTHER, at=OUTSIDE)
    game.play.zones[EAST].alarm = ""
    game.play.zones[WEST].alarm = game.play.zones[FURTHEST].alarm = "Gong"
    game.alert(game.guard(1))
    run_guards(game)
    assert (game.guard(1).zone, game.play.sounded) == (FURTHEST, True)


def test_after_the_alarm_a_guard_heads_for_the_nearest_intruder():
    game = long_corridor(EAST, crew=2)
    game.play.members[1].zone = FURTHER
    game.play.sounded = True
    game.alert(game.guard(1))
    run_guards(game, "----", "0000")
    assert game.guard(1).zone == FURTHER


def test_a_new_guard_arrives_where_none_of_the_crew_is():
    game = corridor(at=MIDDLE, players=1)
    run_guards(game, "++00")
    assert game.guard(1).zone == EAST


def test_a_new_guard_arrives_where_no_other_guard_is():
    game = corridor(WEST, at=OUTSIDE, players=2)
    run_guards(game, "++00")
    assert [guard.zone for guard in game.play.guards] == [MIDDLE, EAST]


@pytest.mark.parametrize(("status", "zone"), [(Status.TAKEN_OUT, OUTSIDE), (Status.ACTIVE, WEST)])
def test_an_escape_is_costly_if_someone_is_taken_out_or_left_inside(status, zone):
    game = corridor(at=OUTSIDE, crew=2)
    game.play.zones[WEST].task.done = True
    game.play.members[1].status = status
    game.play.members[1].zone = zone
    do(game, Verb.END, actor=GM)
    assert game.play.ending is Ending.COSTLY
