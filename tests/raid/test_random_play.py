"""Seeded random play of legal moves, with fog and without. `FOOTPAD_GAMES=400` plays more."""

import os
import random

import pytest
from msgspec.structs import replace

from bot.core.games import GM, Move
from bot.core.records import Records
from bot.core.views import ANY_GM, TABLE
from bot.core.world import Calendar, Character, Site
from bot.rules.raid import engine, maps, moves, sites
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import Caper, Figure, Order, Picking, Question, Raid, RaidSheet, Status, Verb
from bot.rules.raid.terms import Facing, Happened, Sight
from tests.support.dice import seeded

WEIGHTS = {Verb.END: 0.001, Verb.GO: 6, Verb.ATTACK: 0.3, Verb.RUN: 0.5, Verb.OBJECTIVE: 9}


def generated(chooser):
    size = chooser.randint(2, 10)
    marks = chooser.choices(",,,,,,,,....%&=_####++/AaT*OX^v<>", k=size * size)
    marks[chooser.randrange(len(marks))] = "E"
    return "\n".join("".join(marks[row * size :][:size]) for row in range(size))


def opened(seed, chooser):
    """Of every four raids, two have fog, one has none, and in one the players are the watch."""
    text = list(maps.READY_MADE.values())[seed // 8 % 3] if seed % 8 < 4 else generated(chooser)
    zone = sites.draw(None, "site", text)
    cased = [measure for measure in sites.measures(zone) if chooser.random() < 0.3]
    zone = replace(zone, known=tuple(cased))
    play = sites.set_up(zone, 1, players_watch=seed % 4 == 3, fog=seed % 4 < 2)
    play.picking = chooser.choice(list(Picking))
    for sentry in play.figures:
        sentry.light, sentry.asleep = chooser.random() < 0.2, chooser.random() < 0.1
        sentry.keys = chooser.choice(["", "a"])
    records = Records([Calendar, Site, Character, RaidSheet, Raid, Caper])
    records.save(Site("Mint", id="site"))
    match = RaidMatch(records, Raid("site", play), seeded(seed))
    for name in "abc"[: chooser.randint(1, 3)]:
        records.save(Character(name, "1", id=name), RaidSheet({}, *chooser.choices(list(Order), k=3), id=name))
        if play.players_watch:
            match.game.admit(None)
            engine.carry_on(match.game)
        else:
            match.join(records.need(Character, name), TABLE)
    return match


def known_to_players(match):
    inside = [match.seats.actor(index) for index in match.game.side(intruders=True)]
    offers = [match.offers(actor, TABLE) for actor in inside]
    public = [match.offer(move, TABLE) for move in (*match.rulings(), match.default(GM)) if move]
    waiting = [match.name(actor) for actor in match.waiting_for()]
    return match.view(TABLE), offers, public, waiting


def with_other_secrets(match, chooser):
    """The same raid with one more unknown sentry ahead of the rest in the list, and those out of sight elsewhere."""
    twin = RaidMatch(match.records, match.record)
    play = twin.play
    unseen = [square for square in sorted(twin.game.ground.open) if not twin.game.sees(square)]
    if not unseen:
        return twin
    number = sum(not figure.intruder for figure in play.figures) + 1
    play.figures.insert(0, Figure(False, number, [0], sight=Sight.UNKNOWN))
    for prompt in play.prompts:
        prompt.figure, prompt.other = prompt.figure + 1, prompt.other + 1
        prompt.target += prompt.verb is Verb.DISTRACT
    for figure in play.figures:
        if figure.sight is not Sight.SEEN:
            figure.spots, figure.facing = [chooser.choice(unseen)], chooser.choice(list(Facing))
            figure.light, figure.asleep = chooser.random() < 0.5, chooser.random() < 0.5
    if twin.game.chart.marks[square := chooser.choice(unseen)] not in maps.KEYS:
        play.keys[square] = "b"
    return twin


def check_invariants(match, events):
    game, play = match.game, match.play
    match.record.check(None)
    choosing = [prompt.figure for prompt in play.prompts if prompt.question is Question.WHERE]
    for index, figure in enumerate(play.figures):
        if figure.status is Status.ACTIVE:
            assert not figure.hidden or index in choosing or not any(map(game.watched, figure.spots))
            assert not set(figure.spots) & set(play.shut)
            assert figure.hidden or not figure.intruder or play.aware
        if figure.status is Status.ACTIVE and not figure.intruder and not play.ending:
            assert (figure.sight is Sight.SEEN) == (figure.shovable or game.sees(figure.spots[0]))
    for event in events:
        if not event.secret and event.what is not Happened.KEY_SEEN:
            assert all(play.figures[i].sight is not Sight.UNKNOWN for i in (event.figure, event.other) if i is not None)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FOOTPAD_GAMES", "24"))))
def test_it_never_crashes_or_sticks_and_keeps_the_invariants(seed):
    chooser = random.Random(seed)
    match = opened(seed, chooser)
    for step in range(150):
        match.store()
        match.report(None)
        events, match = match.game.events, RaidMatch(match.records, match.record, match.dice)
        check_invariants(match, events)
        if match.ending:
            break
        if match.play.fog and step % 5 == 0:
            assert known_to_players(with_other_secrets(match, chooser)) == known_to_players(match)
        waiting = match.waiting_for()
        assert waiting
        assert all(match.legal(actor) for actor in waiting)
        assert moves.waiting_for(match.game) == [GM] or all(match.default(actor) for actor in waiting)
        actor = chooser.choice([*waiting * 5, *match.sentries_by_hand() * 3, GM])
        legal = match.legal(actor) or match.legal(waiting[0])
        verbs = list(dict.fromkeys(move.verb for move in legal))
        (verb,) = chooser.choices(verbs, [WEIGHTS.get(verb, 1) for verb in verbs])
        move = chooser.choice([move for move in legal if move.verb is verb])
        assert match.offer(move, ANY_GM).move == move
        match.apply(move)


@pytest.mark.parametrize("seed", range(4, 64, 8))
def test_checking_one_move_agrees_with_listing_them_all(seed):
    chooser = random.Random(seed)
    match = opened(seed, chooser)
    for _ in range(12):
        if match.ending:
            break
        actor = chooser.choice(match.to_play())
        offers = match.offers(actor, ANY_GM)
        assert [match.offer(offer.move, ANY_GM) for offer in offers] == offers
        legal, squares = {offer.move for offer in offers}, sorted(match.game.chart.floor)
        tries = [Move(Verb.GO, actor, at, decoy) for at in squares for decoy in range(3)]
        for figure in range(12):
            tries += [Move(Verb.DISTRACT, actor, figure), Move(Verb.DONE, actor, figure)]
            tries += [Move(Verb.TURN, actor, figure, facing) for facing in range(-1, 9)]
            tries += [Move(Verb.SHOVE, actor, figure, at) for at in squares]
        assert all((match.refusal(move) is None) == (move in legal) for move in tries)
        match.apply(match.choose(actor).move)
