"""What each actor may do now. The buttons, Run guards and the tests all choose from these lists.

A move's target is a zone, a guard's number, a member, or a place in a list. Its detail is, for a member's roll, the
skill's place on their sheet, and for a guard's order the zone or the member.

A verb is first tested for an obstacle, which is also the reason for a refusal, and only then are its moves listed.
"""

from collections.abc import Callable, Collection, Iterable, Sequence

from bot.core.games import GM, NOT_POSSIBLE, Move
from bot.rules.heist import casing, invokes, layout, rolls, suggestions
from bot.rules.heist.fate import SKILLS
from bot.rules.heist.game import Game
from bot.rules.heist.records import Guard, Member
from bot.rules.heist.terms import (
    ACTIVE,
    ALERTED,
    ANSWERS,
    CALM,
    CREW,
    HOUSE,
    ORDERS,
    OUTSIDE,
    TAKEN_OUT,
    Heading,
    Phase,
)
from bot.rules.heist.terms import MAX_DASH as MAX_DASH
from bot.rules.heist.terms import Verb as Verb

_CALMING = ("Deceive", "Rapport", "Provoke", "Stealth")
_ATTACKING = ("Fight", "Shoot", "Provoke")

_ACTIONS = (
    Verb.TASK, Verb.CALM, Verb.ATTACK, Verb.DISARM, Verb.HIDE_BODY, Verb.DASH, Verb.ADVANTAGE, Verb.OVERCOME,
    Verb.HELP, Verb.PASS,
)  # fmt: skip
_STEPS = (Verb.WALK, Verb.DASH)
_MEMBERS_VERBS = (Verb.PLACE, Verb.AUTHORITY, Verb.WALK, *_ACTIONS, Verb.NO_BODY, Verb.CONCEDE)
_GMS_VERBS = (Verb.LAY_OUT, Verb.PLACE, Verb.BEGIN, Verb.RUN, *ORDERS, Verb.RULE_ON_BODY, Verb.PROMPTS, Verb.END)

_UNDER_WAY = (Phase.CREW, Phase.GUARDS)
_PHASES: dict[Verb, tuple[Phase, ...]] = {
    Verb.LAY_OUT: (Phase.PLANNING, Phase.LAYING_OUT),
    Verb.PLACE: (Phase.LAYING_OUT,),
    Verb.BEGIN: (Phase.READY,),
    Verb.AUTHORITY: (Phase.READY, *_UNDER_WAY),
    **dict.fromkeys((Verb.WALK, *_ACTIONS, Verb.NO_BODY), (Phase.CREW,)),
    **dict.fromkeys((Verb.RUN, *ORDERS, Verb.RULE_ON_BODY, Verb.CONCEDE), _UNDER_WAY),
    **dict.fromkeys((Verb.PROMPTS, Verb.END), tuple(Phase)),
}
_OUT_OF_PHASE = {
    Phase.PLANNING: "The heist is still being planned.",
    Phase.LAYING_OUT: "The cards are still being laid out.",
    Phase.READY: "The cards are down, and the heist has yet to begin.",
    Phase.CREW: "The heist is under way.",
    Phase.GUARDS: "It is the guards' turn.",
}


def legal(game: Game, actor: int) -> list[Move]:
    """While a roll or a hit waits, the only moves are the answers of whoever it waits for."""
    verbs: Iterable[Verb] = _GMS_VERBS if actor == GM else _MEMBERS_VERBS
    if game.play.roll or game.play.hit:
        verbs = ANSWERS
    elif invokes.open_roll(game, actor):
        verbs = (*verbs, *ANSWERS)
    return [move for verb in verbs if obstacle(game, actor, verb) is None for move in _moves(game, actor, verb)]


def legal_with(game: Game, actor: int, verb: Verb) -> list[Move]:
    """The legal moves of one verb."""
    return [] if obstacle(game, actor, verb) else _moves(game, actor, verb)


def refusal(game: Game, move: Move) -> str | None:
    verb, actor, target, detail = move
    if not isinstance(verb, Verb):
        return NOT_POSSIBLE
    if reason := obstacle(game, actor, verb):
        return reason
    if verb in _TARGETS:
        possible = detail == 0 and target in _TARGETS[verb](game, actor)
    elif verb in _SKILLED:
        names = game.sheets[actor].skill_names
        targets, skills = _SKILLED[verb](game, actor, names)
        possible = target in targets and 0 <= detail < len(names) and names[detail] in skills
    else:
        possible = move in _moves(game, actor, verb)
    return None if possible else NOT_POSSIBLE


def asked(game: Game) -> int | None:
    """The actor for whom a roll or a hit is waiting."""
    play = game.play
    if play.hit:
        return play.hit.member
    if game.asking and game.asking.roll is play.roll:
        return GM if game.asking.party is HOUSE else game.asking.roll.member
    if play.roll and invokes.is_automatic(game):
        return play.roll.member
    if play.roll:
        party = invokes.may_invoke(game, play.roll)
        # A roll that waited for the GM may not be worth asking the computer about, but somebody must let it stand.
        return GM if party is HOUSE or (party is None and game.computer_gm) else play.roll.member
    return None


def due(game: Game) -> list[int]:
    """Whose turn it is, leaving aside any roll or hit that is waiting."""
    phase = game.play.phase
    if phase is Phase.CREW and not game.finished():
        return (sorted(still_to_move(game)) if game.waits_for_steps() else game.yet_to_act()) or [GM]
    if phase is Phase.LAYING_OUT:
        return [_placer(game)]
    return [] if phase is Phase.OVER else [GM]


def still_to_move(game: Game) -> list[int]:
    """Those with an action or a free step left, in a good order for the computer to play them.

    Steps come before deeds, and so that help can come before the task that it is for, whoever is best at the task in
    their zone goes after the others. A step after a deed comes last.
    """
    zones, order = game.play.zones, []
    for actor, member in enumerate(game.play.members):
        if member.passed or member.status is not ACTIVE:
            continue
        if not member.acted:
            task = zones[member.zone].task
            rating = game.sheets[actor].skills.get(task.skill, 0) if task and not task.done else 0
            order.append((1 if member.moved or rating > 2 else 0, rating, actor))
        elif not member.moved and game.may_still_step(member):
            order.append((2, 0, actor))
    order.sort()
    return [actor for _, _, actor in order]


def waiting_for(game: Game) -> list[int]:
    actor = asked(game)
    return due(game) if actor is None else [actor]


def default(game: Game, actor: int) -> Move | None:
    """Let a roll stand, take a hit the gentlest way, pass, or for the GM take the next step."""
    if game.play.roll or game.play.hit:
        return next(iter(legal(game, actor)), None)
    wanted: tuple[Verb, ...] = (Verb.PLACE, Verb.PASS)
    if actor == GM:
        wanted = (Verb.END,) if game.play.exchange and game.finished() else (Verb.LAY_OUT, Verb.BEGIN, Verb.RUN)
    for verb in wanted:
        if obstacle(game, actor, verb) is None and (moves := _moves(game, actor, verb)):
            return moves[0]
    return None


def orders(game: Game, guard: Guard) -> list[Move]:
    """All that the GM could have one guard do."""
    play, moves = game.play, []
    alerted = guard.mood is ALERTED
    if not guard.moved:
        for zone in layout.neighbours(play, guard.zone):
            if zone != OUTSIDE or guard.mood is not CALM:
                moves.append(Move(Verb.PATROL, GM, guard.number, zone))
    if not guard.acted:
        verb = Verb.STRIKE if alerted else Verb.DETECT
        moves += [Move(verb, GM, guard.number, member) for member in game.targets_in(guard.zone)]
        if can_sound(game, guard):
            moves.append(Move(Verb.SOUND, GM, guard.number))
    if not (guard.moved and guard.acted):
        moves.append(Move(Verb.HOLD, GM, guard.number))
    return moves


def can_sound(game: Game, guard: Guard) -> bool:
    play = game.play
    within_reach = guard.zone == OUTSIDE or bool(play.zones[guard.zone].alarm)
    return within_reach and guard.mood is ALERTED and not play.sounded


def obstacle(game: Game, actor: int, verb: Verb) -> str | None:
    play = game.play
    if play.ending:
        return "That heist is over."
    if verb in ANSWERS:
        is_open = asked(game) == actor or (play.roll is None and invokes.open_roll(game, actor))
        return None if is_open else "The heist has moved on, and that choice is no longer open."
    if play.roll or play.hit:
        return f"A {'hit' if play.hit else 'roll'} is waiting for an answer. Try again once that is settled."
    if verb not in (_GMS_VERBS if actor == GM else _MEMBERS_VERBS) or not GM <= actor < len(play.members):
        return NOT_POSSIBLE
    if play.phase not in _PHASES[verb]:
        return _OUT_OF_PHASE[play.phase]
    return None if actor == GM else _members_obstacle(game, play.members[actor], verb)


def _members_obstacle(game: Game, member: Member, verb: Verb) -> str | None:
    if member.status is not ACTIVE:
        return f"That character is {member.status}."
    if member.acted and verb in _ACTIONS:
        gives_up_step = verb is Verb.PASS and game.waits_for_steps() and game.may_still_step(member)
        return None if gives_up_step else "That character has acted already in this exchange."
    if verb not in _STEPS:
        return None
    if member.moved:
        return "That character has moved already in this exchange."
    if verb is Verb.WALK and game.blocker(member, member.zone):
        return "An alerted guard blocks the way, so it takes a dash to get past."
    return None


def _moves(game: Game, actor: int, verb: Verb) -> list[Move]:
    if verb in ORDERS:
        return [order for guard in game.play.guards for order in orders(game, guard) if order.verb is verb]
    if verb in _SKILLED:
        names = game.sheets[actor].skill_names
        targets, skills = _SKILLED[verb](game, actor, names)
        return [Move(verb, actor, target, names.index(skill)) for target in targets for skill in skills]
    if verb in _TARGETS:
        return [Move(verb, actor, target) for target in _TARGETS[verb](game, actor)]
    if verb is Verb.PLACE:
        return _placements(game, actor)
    if verb is Verb.RULE_ON_BODY:
        disputed = [index for index, body in enumerate(game.play.bodies) if body.disputed]
        return [Move(verb, GM, index, agreed) for index in disputed for agreed in (1, 0)]
    return [Move(verb, actor)]


def _placer(game: Game) -> int:
    """The GM put the first card down, and then takes turns with the players."""
    down, active = sum(zone.cell is not None for zone in game.play.zones), game.active()
    return active[down // 2 % len(active)] if down % 2 and active else GM


def _placements(game: Game, actor: int) -> list[Move]:
    if _placer(game) != actor:
        return []
    places = layout.open_cells(game.play).values()
    return [Move(Verb.PLACE, actor, zone, list(Heading).index(side)) for zone, side in places]


# The targets of the verbs that take no skill.


def _ways_to_lay_out(game: Game, _: int) -> list[int]:
    """0 is automatically, and 1 is by hand."""
    if game.play.phase is Phase.LAYING_OUT:
        return [0]
    tasks = len(game.play.zones) - 1 + len(suggestions.wanted(game))
    return [0, 1] if 0 < len(game.active()) == tasks else []


def _ways_to_run(game: Game, _: int) -> list[int]:
    """0 is with the House, and 1 skips it."""
    return [0, 1] if game.active() else []


def _zones_to_claim(game: Game, actor: int) -> list[int]:
    member = game.play.members[actor]
    if not member.authority_owed:
        return []
    return [zone for zone in range(1, len(game.play.zones)) if zone not in member.authority]


def _members_to_help(game: Game, actor: int) -> list[int]:
    members = game.play.members
    return [other for other in game.yet_to_act() if other != actor and members[other].zone == members[actor].zone]


def _bodies_to_dispute(game: Game, actor: int) -> list[int]:
    return [index for index, body in enumerate(game.play.bodies) if body.by == actor and not body.disputed]


def _aspects_to_invoke(game: Game, actor: int) -> range:
    roll = invokes.open_roll(game, actor)
    if roll is None:
        return range(0)
    return range(len(invokes.available(game, roll, HOUSE if actor == GM else CREW)))


def _aspects_to_reroll_with(game: Game, actor: int) -> range:
    roll = invokes.open_roll(game, actor)
    if roll is None or not roll.effort(HOUSE if actor == GM else CREW).faces:
        return range(0)
    if game.play.roll is None and casing.earned(roll):
        # What casing has uncovered cannot be forgotten again.
        return range(0)
    choices = invokes.available(game, roll, HOUSE if actor == GM else CREW)
    return range(len([choice for choice in choices if not choice.stunt]))


def _ways_to_absorb(game: Game, _: int) -> list[int]:
    return [*range(len(rolls.absorptions(game, game.play.hit))), TAKEN_OUT] if game.play.hit else []


_TARGETS: dict[Verb, Callable[[Game, int], Iterable[int]]] = {
    Verb.LAY_OUT: _ways_to_lay_out,
    Verb.RUN: _ways_to_run,
    Verb.AUTHORITY: _zones_to_claim,
    Verb.WALK: lambda game, actor: game.floor.neighbours[game.play.members[actor].zone],
    Verb.HELP: _members_to_help,
    Verb.PASS: lambda game, actor: [0],
    Verb.NO_BODY: _bodies_to_dispute,
    Verb.STAND: lambda game, actor: [0] if invokes.open_roll(game, actor) else [],
    Verb.INVOKE: _aspects_to_invoke,
    Verb.REROLL: _aspects_to_reroll_with,
    Verb.ABSORB: _ways_to_absorb,
}


# The targets and skills of the verbs that roll.

_Uses = tuple[Collection[int], Sequence[str]]
"""The targets, and the skills with which each can be tried. Each function is given the names on the actor's sheet."""
_NO_USE: _Uses = (), ()


def _any_skill(_game: Game, _actor: int, names: Sequence[str]) -> _Uses:
    return [0], names


def _tasks(game: Game, actor: int, names: Sequence[str]) -> _Uses:
    zones = game.play.zones
    task = zones[game.play.members[actor].zone].task
    if task is None or task.done:
        return _NO_USE
    earlier = None if task.after is None else zones[task.after].task
    return ([0], names) if earlier is None or earlier.done else _NO_USE


def _calmings(game: Game, actor: int, names: Sequence[str]) -> _Uses:
    """Here and in an attack, a skill of the player's own invention may be tried too."""
    present = game.guards_in(game.play.members[actor].zone)
    return [guard.number for guard in present if guard.mood is not CALM], [*_CALMING, *names[len(SKILLS) :]]


def _attacks(game: Game, actor: int, names: Sequence[str]) -> _Uses:
    present = game.guards_in(game.play.members[actor].zone)
    return [guard.number for guard in present], [*_ATTACKING, *names[len(SKILLS) :]]


def _disarmings(game: Game, actor: int, _names: Sequence[str]) -> _Uses:
    return ([0], ["Burglary"]) if game.play.zones[game.play.members[actor].zone].alarm else _NO_USE


def _hidings(game: Game, actor: int, names: Sequence[str]) -> _Uses:
    here = game.play.members[actor].zone
    return ([0], names) if any(body.zone == here for body in game.play.bodies) else _NO_USE


def _dashes(game: Game, actor: int, _names: Sequence[str]) -> _Uses:
    return rolls.dash_paths(game, actor), ["Athletics"]


_SKILLED: dict[Verb, Callable[[Game, int, Sequence[str]], _Uses]] = {
    Verb.TASK: _tasks,
    Verb.CALM: _calmings,
    Verb.ATTACK: _attacks,
    Verb.DISARM: _disarmings,
    Verb.HIDE_BODY: _hidings,
    Verb.DASH: _dashes,
    Verb.ADVANTAGE: _any_skill,
    Verb.OVERCOME: _any_skill,
}
