"""Errands, sentries that run by themselves, standing orders and the bench, on the match itself."""

import os
import random

import pytest
from msgspec.structs import replace

from bot.core import UserError
from bot.core.games import GM, QUIET, Flow, Move
from bot.core.records import Records
from bot.core.views import TABLE
from bot.core.world import Calendar, Character, Site
from bot.rules.raid import sites
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import Caper, Figure, Placed, Raid, RaidSheet
from bot.rules.raid.terms import KEEP_DECOYS, Ending, Halt, Happened, Measure, Order, Question, Skill, Status, Verb
from tests.raid.conftest import FAIL, PASS, spots, square, totals
from tests.raid.test_random_play import WEIGHTS, check_invariants, opened, with_other_secrets
from tests.support.dice import Faces

ADA, BO = 0, 1
HALL = "E,,,,,,,,,,,O\n,,,,,,,,,,,,,"


def begun(text, *crew, flow=QUIET, known=(), **orders):
    """In fog, with an intruder of speed 4 for each string of squares."""
    zone = replace(sites.draw(None, "site", text), known=tuple(Placed(measure, square(at)) for measure, at in known))
    play = sites.set_up(zone, 1, fog=True)
    records = Records([Calendar, Site, Character, RaidSheet, Raid, Caper])
    records.save(Site("Mint", id="site"))
    for number, (name, decoys) in enumerate(zip(("ada", "bo"), crew, strict=False), 1):
        records.save(Character(name.title(), "1", id=name), RaidSheet({Skill.SUBTERFUGE: 9}, id=name, **orders))
        play.figures.append(Figure(True, number, list(map(square, decoys.split())), name, hidden=True))
    match = RaidMatch(records, Raid("site", play, flow=flow), Faces())
    match.game.look()
    match.game.events.clear()
    return match


def run(match, move=None, *rolls):
    """As the driver does."""
    match.game.dice = Faces(*totals(*rolls))
    if move:
        match.apply(move)
    while match.asked() is None and (move := match.routine()):
        match.apply(move)
    assert match.game.dice.left == []


def head(where, actor=ADA):
    return Move(Verb.HEAD, actor, square(where))


def figure(match, actor=ADA):
    return match.play.figures[match.seats.index(actor)]


def halts(match):
    return [event.text for event in match.game.events if event.what is Happened.HALTED]


def test_an_errand_moves_both_decoys_ends_the_turn_and_carries_on_until_they_are_beside_the_objective():
    match = begun(HALL, "B1 B2", "A2")
    assert Verb.HEAD not in {move.verb for move in match.legal(ADA)}
    assert match.errands(ADA) == [head("M1"), head("A1")]
    run(match, head("M1"), PASS)
    assert (spots(figure(match)), match.due()) == (["F1", "F2"], [BO])
    assert match.errand_of(ADA) == "heading for the objective at M1"
    run(match, Move(Verb.DONE, BO), PASS)
    run(match, Move(Verb.DONE, BO), PASS)
    assert (sorted(spots(figure(match))), match.errand_of(ADA), match.due()) == (["L1", "L2"], None, [BO])
    run(match, Move(Verb.DONE, BO))
    assert match.refusal(head("M1")) == "You are as near to M1 as you can safely get."
    assert match.offer(Move(Verb.OBJECTIVE, ADA, square("M1")), TABLE).loses is None


def test_it_goes_round_a_known_trap_and_past_no_way_out_but_its_goal():
    match = begun("E,T,X,,\n,,,,,,,", "B1", known=[(Measure.TRAP, "C1")])
    run(match, head("G1"), PASS, PASS)
    assert (spots(figure(match)), figure(match).status, halts(match)) == (["G1"], Status.ACTIVE, [])
    run(match, head("E1"), PASS)
    assert match.ending is Ending.SUCCESS


def test_a_last_decoy_on_the_way_out_steps_off_and_on_again():
    match = begun("E,,", "A1")
    run(match, head("A1"), PASS)
    assert figure(match).status is Status.OUT


def test_the_second_decoy_stops_beside_a_key_and_whoever_was_beaten_to_it_is_told():
    match = begun("E,,,,,,,,,a\n,,,,,,,,,,,", "B1 B2", "H1 H2")
    run(match, head("K1"), PASS)
    run(match, head("K1", BO), PASS)
    assert (figure(match, BO).keys, spots(figure(match, BO))[0], halts(match)) == ("a", "K1", [Halt.DONE])
    assert len(set(figure(match, BO).spots)) == 2


@pytest.mark.parametrize(
    ("text", "rolls", "halt", "stop"),
    [
        ("E,,T,,,,O", [PASS], Halt.TRAP, "B1"),
        ("E,,,A,,,O", [PASS], Halt.LOCK, "D1"),
        ("E,,,,,\n#####,\n#####,\nO,,,,v", [PASS], Halt.SIGHTED, "E1"),
    ],
)
def test_what_is_found_on_the_way_ends_the_errand_and_leaves_the_turn(text, rolls, halt, stop):
    match = begun(text, "C1 B1", reveal=Order.NO)
    run(match, match.errands(ADA)[0], *rolls)
    assert (halts(match), spots(figure(match))[0], match.due(), match.round) == ([halt], stop, [ADA], 1)


def test_it_stops_short_of_a_watched_square_and_is_then_refused_with_the_reason():
    text = "E,,.,,O\n###.###\n###^###"
    match = begun(text, "B1", flow=Flow(quiet=True), known=[(Measure.SENTRY, "D3")], shove=Order.NO)
    run(match, head("G1"), PASS)
    run(match, Move(Verb.RUN), FAIL)
    assert (spots(figure(match)), halts(match), match.due()) == (["C1"], [Halt.SEEN], [ADA])
    with pytest.raises(UserError, match="You cannot head for G1: the next step would be seen"):
        match.apply(head("G1"))
    assert match.errands(ADA) == [head("A1")]


def test_a_failed_snap_asks_and_giving_up_the_action_keeps_the_errand_but_losing_a_decoy_ends_it():
    match = begun(HALL, "B1 B2", reveal=Order.NO)
    run(match, head("M1"), FAIL)
    run(match, Move(Verb.ANSWER, ADA, KEEP_DECOYS), FAIL)
    assert (match.round, match.asked(), spots(figure(match))) == (2, ADA, ["B1", "B2"])
    run(match, Move(Verb.ANSWER, ADA, 1))
    assert (halts(match), spots(figure(match)), match.due()) == ([Halt.DECOY_LOST], ["F1"], [ADA])


def test_an_errand_that_gets_no_nearer_is_given_up():
    match = begun(HALL, "B1 B2")
    run(match, head("M1"), FAIL)
    for rolls in ([FAIL], [FAIL], [FAIL], []):
        run(match, Move(Verb.ANSWER, ADA, KEEP_DECOYS), *rolls)
    assert (halts(match), match.round, match.due()) == ([Halt.NO_NEARER], 5, [ADA])


def test_another_move_ends_it_and_so_does_the_alarm():
    match = begun(HALL, "B1 B2", "A2")
    match.apply(head("M1"))
    run(match, Move(Verb.SEARCH, ADA), PASS, PASS)
    run(match, head("M1"))
    assert (halts(match), match.due()) == ([Halt.CHOSEN], [BO])
    run(match, Move(Verb.GO, BO, square("B2")), FAIL)
    run(match, Move(Verb.ANSWER, BO, 0))
    assert halts(match) == [Halt.CHOSEN, Halt.AWARE]


def test_the_sentries_run_once_everyone_has_ended_their_turn():
    match = begun("E,,,,,>,,", "B1", "C1", duck=Order.NO)
    run(match, Move(Verb.DONE, ADA))
    run(match, Move(Verb.DONE, BO), PASS)
    assert (match.round, spots(match.play.figures[0])) == (2, ["I1"])


def test_aware_sentries_hunt_in_one_move_and_the_hit_is_left_to_the_gm():
    match = begun("E....<\n######\n,,,,,<", "D1")
    match.game.sweep()
    match.apply(Move(Verb.DONE, ADA))
    match.game.dice = Faces(*totals(PASS, FAIL))
    match.apply(match.routine())
    assert (match.round, match.routine(), len(match.rulings()), figure(match).status) == (2, None, 2, Status.ACTIVE)


def test_the_gms_intruders_wait_for_a_watch_answer_for_themselves_and_skip_no_players_sentry():
    match = begun("E,,,,,,,,,,O\n############\n,,>,,,,>,,,,")
    play = sites.set_up(sites.with_rows(None, "site", match.play.rows), 1, players_watch=True)
    match = RaidMatch(match.records, replace(match.record, play=play))
    match.game.admit(None)
    assert match.routine() is None
    match.records.save(Character("Ada", "1", id="ada"), RaidSheet(id="ada"))
    match.join(match.records.need(Character, "ada"), TABLE)
    run(match, None, FAIL, FAIL)
    assert (match.asked(), [match.name(actor) for actor in match.due()], match.round) == (None, ["Ada"], 1)


def test_as_if_free_is_this_turn_during_an_intruders_question_and_the_next_during_the_sentries():
    match = begun("E,,,,,>,,", "B1 C1", "A1", duck=Order.ASK)
    run(match, Move(Verb.GO, ADA, square("D1")), FAIL)
    assert (match.as_if_free().refusal(Move(Verb.DONE, BO)), match.asked()) == (None, ADA)
    run(match, Move(Verb.ANSWER, ADA, KEEP_DECOYS))
    run(match, Move(Verb.DONE, ADA))
    run(match, Move(Verb.DONE, BO), PASS)
    promised = match.as_if_free().promise(Move(Verb.DONE, BO))
    match.give_order(ADA, "duck", "no")
    assert (match.round, match.promise(Move(Verb.DONE, BO))) == (2, promised)
    assert match.records.need(RaidSheet, "ada").duck is Order.NO
    assert [order.chosen for order in match.standing_orders(ADA)] == ["no", "ask", "yes"]


@pytest.mark.parametrize(("flow", "asked"), [(QUIET, []), (Flow(), [Question.REVEAL])])
def test_a_quiet_game_does_not_ask_about_being_revealed_where_that_would_only_lose_the_action(flow, asked):
    match = begun(HALL, "L1 B1", flow=flow)
    run(match, Move(Verb.OBJECTIVE, ADA, square("M1")), PASS)
    assert [prompt.question for prompt in match.play.prompts] == asked


def test_one_who_sits_out_leaves_their_keys_holds_nobody_up_and_does_not_stop_the_ending():
    match = begun("E,,,,", "E1", "B1")
    figure(match).keys = "a"
    match.bench(ADA)
    assert (match.due(), figure(match, BO).keys, match.is_last_one_in(BO)) == ([BO], "a", True)
    run(match, Move(Verb.GO, BO, square("A1")), PASS)
    assert (match.ending, figure(match).status) == (Ending.SUCCESS, Status.AWAY)


def test_one_who_sits_out_is_not_found_and_comes_back_where_they_were_or_as_near_as_is_safe():
    match = begun("E,,,,,<\n,,,,,,,", "D1 B2", "A2", duck=Order.NO)
    match.bench(ADA)
    run(match, Move(Verb.DONE, BO), PASS)
    match.unbench(ADA)
    assert (match.play.aware, spots(figure(match)), match.due()) == (False, ["C1", "B2"], [ADA, BO])


def test_the_bench_lets_a_question_lapse_but_is_no_escape_for_one_who_is_revealed():
    match = begun(HALL, "B1 B2", "A2")
    run(match, head("M1"), FAIL)
    match.bench(ADA)
    assert (match.asked(), match.errand_of(ADA), spots(figure(match))) == (None, None, ["B1", "B2"])
    match.game.reveal(match.seats.index(BO), square("A2"))
    with pytest.raises(UserError, match="Bo has been revealed"):
        match.bench(BO)


def errands_known(match):
    actors = [match.seats.actor(index) for index in match.game.side(intruders=True)]
    anywhere = sorted(match.game.chart.floor)[::7]
    refusals = [match.refusal(Move(Verb.HEAD, actor, at)) for actor in actors for at in anywhere]
    return match.shortcuts(), list(map(match.errands, actors)), refusals


@pytest.mark.parametrize("seed", range(int(os.environ.get("FOOTPAD_GAMES", "16"))))
def test_random_quiet_play_never_sticks_walks_into_known_sight_or_tells_what_is_unseen(seed):
    chooser = random.Random(seed)
    match = opened(seed, chooser)
    match.record = replace(match.record, flow=QUIET)
    if match.play.players_watch and match.game.side(intruders=False):
        match.join(match.records.need(Character, "a"), TABLE)
    for step in range(60):
        for _ in range(2_000):
            if match.asked() is not None or (move := match.routine()) is None:
                break
            told = len(match.game.events)
            match.apply(move)
            happened = {event.what for event in match.game.events[told:]}
            if move.actor != GM and not match.play.fog and happened & {Happened.DECOY_LOST, Happened.REVEALED}:
                assert happened & {Happened.TRAPPED, Happened.INTERFERENCE}
        else:
            pytest.fail("The routine never ended.")
        match.store()
        match.report(None)
        events, match = match.game.events, RaidMatch(match.records, match.record, match.dice)
        check_invariants(match, events)
        if match.ending:
            return
        if match.play.fog and step % 5 == 0:
            assert errands_known(with_other_secrets(match, chooser)) == errands_known(match)
        _do_anything(match, chooser)


def _do_anything(match, chooser):
    actor = chooser.choice(match.waiting_for())
    benched = [one for one in range(8) if match.is_benched(one)]
    anywhere = Move(Verb.HEAD, actor, chooser.choice(sorted(match.game.chart.floor)))
    errands = [move for move in (*match.errands(actor), anywhere) if match.refusal(move) is None]
    if benched and (actor == GM or chooser.random() < 0.3):
        match.unbench(chooser.choice(benched))
    elif errands and chooser.random() < 0.5:
        match.apply(chooser.choice(errands))
    elif errands and figure(match, actor).hidden and not figure(match, actor).hit and chooser.random() < 0.2:
        match.bench(actor)
    else:
        legal = match.legal(actor)
        verbs = list(dict.fromkeys(move.verb for move in legal))
        (verb,) = chooser.choices(verbs, [WEIGHTS.get(verb, 1) for verb in verbs])
        match.apply(chooser.choice([move for move in legal if move.verb is verb]))
