"""What the computer does in each seat of a raid."""

from collections import Counter

import pytest
from msgspec.structs import replace

from bot.core.games import GM, Move
from bot.core.records import Records
from bot.core.simulation import next_move, play_out
from bot.core.views import TABLE
from bot.core.world import Character, Site
from bot.rules.raid import engine, overrides, sample, sites
from bot.rules.raid.geometry import name
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import Raid, RaidSheet
from bot.rules.raid.terms import Ending, Facing, Happened, Picking, Skill, Status, Verb
from tests.raid.conftest import square
from tests.raid.test_computer_games import KINDS
from tests.support.dice import seeded

FIRST_WAREHOUSE = "..%...#,,\n...v..+,O\n.%....#,,\n......###\n##+##,,,,\n,,,,#,&,,\n,,,,,,,T,\n,&,,,,,,,\nE,,,,*,<,"
EXPERT = RaidSheet({Skill.SUBTERFUGE: 14, Skill.ATTACK: 14})


def tens(count, _sides):
    """An expert passes every check, and an ordinary sentry fails."""
    return [3, 3, 4][:count]


def raid(text, crew=(EXPERT,), dice=tens, fog=True, computer=(), **rules):
    records = Records(KINDS)
    records.save(Site("Mint", id="site"))
    play = sites.set_up(replace(sites.draw(None, "site", text), **rules), 1, fog=fog)
    match = RaidMatch(records, Raid("site", play, computer=computer), dice)
    for key, sheet in zip("abcdefgh", crew, strict=False):
        records.save(Character(key, "1", id=key), replace(sheet, id=key))
        match.join(records.need(Character, key), TABLE)
    return match


def played(match, until=lambda: False):
    moves = []
    while not match.ending and not until():
        moves.append(next_move(match, match.to_play()))
        match.apply(moves[-1])
    return moves


def doers(match, what):
    return [match.play.figures[event.figure].character for event in match.game.events if event.what is what]


def test_the_sample_crew_takes_the_first_warehouse_unseen_nine_times_in_ten():
    start = raid(FIRST_WAREHOUSE, sample.CREW)
    start.store()
    results = Counter()
    for seed in range(20):
        match = RaidMatch(start.records, start.record, seeded(seed))
        play_out(match)
        results[match.ending, match.play.aware] += 1
    assert results[Ending.SUCCESS, False] >= 18


def test_objectives_are_shared_out():
    match = raid("O,,,,,,E,,,,,,O\n,,,,,,,,,,,,,,,", [EXPERT] * 3)
    played(match)
    assert (match.ending, len(set(doers(match, Happened.OBJECTIVE)))) == (Ending.SUCCESS, 2)


def test_it_explores_for_a_key_that_it_has_not_seen():
    match = raid("E,,,A,O\n,,#####\n,,,,,,,\n######+\na,,,,,,")
    played(match)
    assert (match.ending, match.play.aware) == (Ending.SUCCESS, False)


def test_it_picks_a_lock_where_that_is_allowed_and_otherwise_gives_up():
    for picking, ending in ((Picking.COMPLICATION, Ending.SUCCESS), (Picking.KEY, Ending.ENDED)):
        match = raid("E,,A,O\n,,,###", picking=picking)
        played(match)
        assert (match.ending, match.round < 12) == (ending, True)


def test_with_no_key_to_be_found_it_downs_sentries_and_searches_each_once():
    match = raid("E,,,A,O\n,,,,###\n,,,,,,>\n,,,,,,>")
    match.play.figures[1].keys = "a"
    takes = [move.target for move in played(match) if move.verb is Verb.TAKE]
    assert (match.ending, len(takes)) == (Ending.SUCCESS, len(set(takes)))


def test_it_distracts_and_shoves_a_sentry_off_its_path_and_loses_no_decoy():
    match = raid("E,,...,O\n,,,...##\n,,,.^.##", [EXPERT] * 2)
    verbs = {move.verb for move in played(match)}
    assert {Verb.DISTRACT, Verb.TURN} <= verbs
    assert (match.ending, match.grief()) == (Ending.SUCCESS, [])


def test_one_who_is_revealed_out_of_sight_vanishes_again_and_the_square_is_a_grief():
    match = raid("E,,,,,,,O\n,,,,,,,,,")
    overrides.set_hidden(match.game, 0, hidden=False)
    assert (match.choose(0).move.verb, list(map(name, match.grief()))) == (Verb.VANISH, ["A1"])


def test_the_second_decoy_starts_on_the_side_of_the_entry_that_leads_in():
    assert [name(spot) for spot in raid("O,,E,,").play.figures[0].spots] == ["D1", "C1"]


@pytest.mark.parametrize(
    ("secret", "shown_by"), [("v", Happened.SIGHTED), ("a", Happened.KEY_SEEN), ("T", Happened.TRAPPED)]
)
def test_two_raids_that_differ_in_a_secret_get_the_same_moves_until_it_is_revealed(secret, shown_by):
    zone = "E,,,,,,,,,\n,,,,,,,,,,\n#########+\n,,,,,,,,,,\n+#########\n,,,?,,,,,O"
    plain, other = (raid(zone.replace("?", mark), [EXPERT] * 2) for mark in (",", secret))
    moves = 0
    while not any(event.what is shown_by for event in other.game.events):
        actor = plain.to_play()[0]
        assert (other.to_play()[0], other.choose(actor)) == (actor, plain.choose(actor))
        move, moves = plain.choose(actor).move, moves + 1
        plain.apply(move)
        other.apply(move)
    assert moves > 10


def hunted(decoys):
    """The sentries are aware and it is their turn, with one behind a wall from the intruder."""
    match = raid("E,,,#,,,,,,\n,,,,#,,,,,,\n,,,,+,,,<,,\n,,,,#,,,,,,\nO,,,#,,,,,,")
    match.play.aware, match.play.figures[1].spots = True, list(map(square, decoys))
    match.apply(Move(Verb.DONE, 0))
    return match


def test_a_sentry_knows_nothing_of_decoys_that_none_has_a_line_to_but_hunts_one_who_is_revealed():
    north, south = hunted(["D1", "C1"]), hunted(["D5", "C4"])
    (sentry,) = north.to_play()
    assert (north.waiting_for(), north.choose(GM)) == ([GM], None)
    assert north.choose(sentry) == south.choose(sentry)
    for match in (north, south):
        overrides.set_hidden(match.game, 1, hidden=False)
        played(match, until=lambda match=match: any(event.what is Happened.SIGHTED for event in match.game.events))
        assert match.play.figures[0].spots[0] % 32 <= square("F1")


def test_the_gm_lets_a_character_stand_one_hit_and_then_ends_the_raid():
    match = raid("E..<\n....\n...O", [RaidSheet({Skill.SUBTERFUGE: 1, Skill.DEFENCE: 1})], fog=False)
    match.play.figures[0].scores[Skill.ATTACK] = 14
    while not match.ending:
        actor = match.to_play()[0]
        match.apply(match.default(actor) if actor == 1 else match.choose(actor).move)
    rulings = [event.what for event in match.game.events if event.what in (Happened.STANDS, Happened.DOWN)]
    assert (rulings, match.ending) == ([Happened.STANDS, Happened.DOWN], Ending.CAUGHT)


def test_the_gm_never_hurries_a_person_but_calls_off_a_raid_that_only_the_computer_is_stuck_in():
    for computer, choice in (((GM,), None), ((GM, 0), Move(Verb.END, GM, list(Ending).index(Ending.ENDED)))):
        match = raid("E#O", computer=computer)
        match.play.round = 500
        assert next_move(match, [actor for actor in match.to_play() if actor == GM]) == choice
    assert raid("E,O", computer=(GM,)).choose(GM) is None


def test_computer_crewmates_leave_the_shove_to_a_person():
    match = raid("E,,,,,,>\n,,,,,,,O", [EXPERT] * 2, computer=(GM, 1))
    match.apply(Move(Verb.RUN))
    assert match.to_play() == [0]
    match.apply(Move(Verb.DONE, 0))
    assert match.to_play() == [1]


def test_a_shove_that_meets_an_unseen_sentry_is_spent():
    match = raid("E,#,,,\n,,#>,,\n,,#,,O")
    hidden = replace(match.play.figures[0], number=2, spots=[square("E2")], facing=Facing.EAST, scores={})
    match.play.figures.append(hidden)
    match.play.known.clear()
    match.play.figures[0].shovable, match.play.figures[0].movement = True, [2]
    engine.carry_on(match.game)
    shove = Move(Verb.SHOVE, 0, match.seats.known_as(0), square("E2"))
    match.apply(shove)
    assert (name(match.play.figures[0].spots[0]), hidden.status) == ("D2", Status.ACTIVE)
    assert match.refusal(shove) == "That sentry can no longer be shoved there."
