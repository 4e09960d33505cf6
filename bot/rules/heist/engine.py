"""Applying one move, and then whatever follows from it by itself."""

from msgspec.structs import replace

from bot.core.errors import UserError
from bot.core.games import GM, Move
from bot.rules.heist import casing, errands, fate, guards, invokes, layout, moves, rolls, suggestions
from bot.rules.heist.facts import Event
from bot.rules.heist.game import Game
from bot.rules.heist.records import Guard, Roll
from bot.rules.heist.terms import (
    ACTIVE,
    ANSWERS,
    CREW,
    HOUSE,
    ORDERS,
    ROLLED,
    TAKEN_OUT,
    Ending,
    Happened,
    Heading,
    Phase,
    Span,
    Status,
    Verb,
)

_HEAD = Verb.HEAD


def apply(game: Game, move: Move, *, opposition: int | None = None, text: str = "") -> None:
    """`opposition` and `text` are for an ordinary overcome or advantage that has been spelled out."""
    if move.verb is _HEAD:
        errands.begin(game, move)
        return
    if refusal := moves.refusal(game, move):
        raise UserError(refusal)
    if game.play.sample and move.verb not in (Verb.PROMPTS, Verb.END):
        game.play.sample = False
    if move.verb in ROLLED:
        member = game.play.members[move.actor]
        roll = prepared(game, move, opposition)
        roll.text = roll.text or text
        member.acted = True
        if move.verb is Verb.DASH:
            member.moved = True
        if roll.against_security and move.verb is Verb.ADVANTAGE:
            _make_the_house_wary(game)
        rolls.throw(game, roll)
        rolls.note_wasted_help(game, roll)
    elif move.verb in ANSWERS:
        _answer(game, move)
    elif move.verb in ORDERS:
        _end_the_crews_turn(game)
        _rouse(game, game.guard(move.target))
        _order(game, game.guard(move.target), move)
    elif move.actor == GM or move.verb is Verb.PLACE:
        _direct(game, move)
    else:
        _act(game, move)
    carry_on(game)


def _make_the_house_wary(game: Game) -> None:
    if game.play.advantages_tried:
        game.note(Event(Happened.HOUSE_WARY, number=game.play.advantages_tried))
    game.play.advantages_tried += 1


def prepared(game: Game, move: Move, opposition: int | None = None) -> Roll:
    skill = game.sheets[move.actor].skill_names[move.detail]
    return rolls.prepare(game, _verb(move), move.actor, skill, move.target, opposition)


def _verb(move: Move) -> Verb:
    assert isinstance(move.verb, Verb)
    return move.verb


def carry_on(game: Game) -> None:
    """Settle a roll that nobody can invoke on, and keep Run guards going, until somebody has a choice to make."""
    play = game.play
    while not play.hit:
        if play.roll:
            game.asking = invokes.next_to_ask(game, play.roll)
            if game.asking is None:
                rolls.settle(game, play.roll)
            elif game.asking.party is HOUSE and invokes.is_automatic(game):
                invokes.invoke(game, play.roll, HOUSE, game.asking.choices[0], reroll=False)
            else:
                return
        elif not play.running:
            return
        elif _run_guards(game):
            if not play.skip_house:
                guards.house_acts(game)
            next_exchange(game)


def _run_guards(game: Game) -> bool:
    """Gives whether they have all had their turn, or else one of them has made a roll."""
    for guard in game.play.guards:
        _rouse(game, guard)
        while not (guard.moved and guard.acted):
            order = guards.next_order(game, guard)
            if order is None:
                guard.moved = guard.acted = True
                continue
            _order(game, guard, order)
            if game.play.roll:
                return False
    return True


def _rouse(game: Game, guard: Guard) -> None:
    """A guard's turn begins with what is in front of them."""
    if not guard.moved and not guard.acted:
        guards.look_around(game, guard)


def _end_the_crews_turn(game: Game) -> None:
    if game.play.phase is Phase.CREW:
        for member in game.yet_to_act():
            game.note(Event(Happened.SKIPPED, member))
    game.play.phase = Phase.GUARDS


def next_exchange(game: Game) -> None:
    play = game.play
    for member in play.members:
        member.moved = member.acted = member.passed = False
        member.helping = None
        if play.exchange:
            # Ruling: authority lapses unless it is claimed in the first exchange.
            member.authority_owed = 0
    for aspect in list(play.aspects):
        if aspect.lapses is not None and aspect.lapses <= play.exchange:
            play.aspects.remove(aspect)
            game.note(Event(Happened.BOOST_LAPSED, aspect.member))
    play.phase, play.running, play.exchange = Phase.CREW, False, play.exchange + 1
    for guard in play.guards:
        guard.moved = guard.acted = False
    for body in play.bodies:
        body.by, body.disputed = None, False
    game.note(Event(Happened.EXCHANGE, number=play.exchange))


def _answer(game: Game, move: Move) -> None:
    play = game.play
    party = HOUSE if move.actor == GM else CREW
    if play.hit and move.target == TAKEN_OUT:
        rolls.absorb(game, play.hit, None)
    elif play.hit:
        rolls.absorb(game, play.hit, rolls.absorptions(game, play.hit)[move.target])
    elif play.roll and move.verb is Verb.STAND:
        play.roll.effort(party).stands = True
    elif play.roll:
        chosen = invokes.available(game, play.roll, party)[move.target]
        invokes.invoke(game, play.roll, party, chosen, reroll=move.verb is Verb.REROLL)
    else:
        casing.answer(game, move)


def _act(game: Game, move: Move) -> None:
    member = game.play.members[move.actor]
    if move.verb is Verb.WALK:
        member.moved = True
        game.enter(move.actor, move.target)
    elif move.verb is Verb.PASS:
        goes_without_saying = member.errand is not None or (member.moved and game.flow.quiet)
        if not (member.acted or goes_without_saying):
            game.note(Event(Happened.PASSED, move.actor))
        member.acted = member.passed = True
    elif move.verb is Verb.AUTHORITY:
        member.authority_owed -= 1
        member.authority.append(move.target)
        game.note(Event(Happened.AUTHORISED, move.actor, zone=move.target))
    elif move.verb is Verb.NO_BODY:
        game.play.bodies[move.target].disputed = True
        game.note(Event(Happened.BODY_DISPUTED, move.actor))
    elif move.verb is Verb.HELP:
        member.acted, member.helping = True, move.target
        game.note(Event(Happened.HELPING, move.actor, other=move.target))
    else:
        member.status = Status.CAPTURED
        game.grief.append(member.zone)
        game.gain_fate(move.actor, 1 + member.consequences_taken)
        game.note(Event(Happened.CONCEDED, move.actor, number=1 + member.consequences_taken))


def _order(game: Game, guard: Guard, move: Move) -> None:
    play = game.play
    if move.verb is Verb.PATROL:
        guard.heading = game.floor.heading(guard.zone, move.detail) or guard.heading
        guard.zone, guard.moved = move.detail, True
        game.note(Event(Happened.GUARD_WALKED, guard=guard.number, zone=guard.zone))
        guards.look_around(game, guard)
        return
    guard.acted = True
    if move.verb is Verb.HOLD:
        guard.moved = True
        game.note(Event(Happened.GUARD_HELD, guard=guard.number))
    elif move.verb is Verb.SOUND:
        play.sounded = guard.moved = True
        game.note(Event(Happened.SOUNDED, guard=guard.number))
    else:
        play.members[move.detail].targeted += 1
        # The character meets it with whichever skill is their better.
        verb, sheet = _verb(move), game.sheets[move.detail]
        usual, other = ("Stealth", "Deceive") if verb is Verb.DETECT else ("Athletics", "Fight")
        skill = other if sheet.skill(other) > sheet.skill(usual) else usual
        rolls.throw(game, rolls.prepare(game, verb, move.detail, skill, guard.number))


def _direct(game: Game, move: Move) -> None:
    play = game.play
    if move.verb is Verb.RUN:
        _end_the_crews_turn(game)
        play.running, play.skip_house = True, bool(move.target)
    elif move.verb in (Verb.LAY_OUT, Verb.PLACE):
        _lay_out(game, move)
    elif move.verb is Verb.BEGIN:
        _begin(game)
    elif move.verb is Verb.RULE_ON_BODY:
        body = play.bodies.pop(move.target)
        if move.detail:
            game.note(Event(Happened.BODY_HIDDEN, zone=body.zone))
        else:
            play.bodies.append(replace(body, by=None, disputed=False))
            game.note(Event(Happened.BODY_STAYS, zone=body.zone))
    elif move.verb is Verb.PROMPTS:
        play.gm_prompts = not play.gm_prompts
    else:
        _end(game)


def _begin(game: Game) -> None:
    for index, member in enumerate(game.play.members):
        member.casing, member.awaits_refresh = None, True
        if member.status is ACTIVE:
            game.refresh(index)
    next_exchange(game)


def _end(game: Game) -> None:
    game.play.ending, game.play.phase = game.ending(), Phase.OVER
    for index, member in enumerate(game.play.members):
        member.stress = {}
        if game.play.ending is not Ending.CALLED_OFF and member.status is not Status.BENCHED:
            _end_their_scene(game, index)
        if member.fate_owed and member.character:
            game.gain_fate(index, member.fate_owed)
            game.note(Event(Happened.REPAID, index, number=member.fate_owed))
        member.fate_owed = 0
    game.note(Event(Happened.ENDED))


def _end_their_scene(game: Game, index: int) -> None:
    """Ruling: a heist is a scene, so its end also ends what they brought into it."""
    sheet, healed = fate.after_the_end_of(Span.SCENE, game.sheets[index])
    game.play.members[index].fate_owed += sheet.fate_owed
    game.sheets[index] = fate.rested(sheet)
    for consequence in healed:
        game.note(Event(Happened.RECOVERED, index, text=consequence.text))


def _lay_out(game: Game, move: Move) -> None:
    play = game.play
    if play.phase is Phase.PLANNING:
        suggestions.fill_the_plan(game)
        layout.deal(play, game.house.zones)
        play.phase = Phase.LAYING_OUT
    if move.verb is Verb.PLACE:
        card, (x, y) = layout.unplaced(play)[0], play.zones[move.target].cell or (0, 0)
        east, south = list(Heading)[move.detail].step
        play.zones[card].cell = x + east, y + south
        game.note(Event(Happened.PLACED, zone=card))
    elif not move.target:
        layout.arrange(play, game.house)
    if not layout.unplaced(play):
        layout.furnish(play, game.house.alarms)
        game.man_the_house()
        play.phase = Phase.READY
        game.note(Event(Happened.LAID_OUT))
    game.cards_moved()
