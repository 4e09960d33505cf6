"""The legal moves, with what their labels say and what they promise."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from bot.core.games import GM, Move, Offer, Promise
from bot.core.world import Viewer
from bot.rules.heist import engine, errands, fate, invokes, layout, rolls
from bot.rules.heist.game import Game
from bot.rules.heist.invokes import Invokable
from bot.rules.heist.records import Roll
from bot.rules.heist.terms import ANSWERS, ORDERS, ROLLED, TAKEN_OUT, Outcome, Party, Phase, Verb

_GUARDS_THERE = "There are more guards there than when you chose, or warier ones."
_WORSE_ODDS = "The odds are worse than when you chose."
_SKIPS_MORE = "That would now skip someone who has yet to act."


class HeistOffer(Offer, frozen=True):
    subject: str = ""
    """The name of what the move is about: a zone, a guard, a member, a task or an aspect."""
    other: str = ""
    """For a guard's order, the zone or the member. For heading somewhere, a guarded zone that the first step enters."""
    skill: str = ""
    rating: int = 0
    help: int = 0
    usual: bool = False
    """Whether this is the skill that is meant for the job."""
    odds: Mapping[Outcome, Fraction] | None = None
    """Only against opposition that the viewer knows."""
    free: bool = False
    """For an invoke, whether it costs no fate point."""
    box: int = 0
    slots: tuple[int, ...] = ()
    """For a hit, the stress box and the size of each consequence that take it."""
    helps_with: tuple[str, ...] = ()
    """For help, the skills with which it would count. `skill` is then that of the task at hand, if there is one."""
    switched_on: bool = False
    """For the GM's prompts, whether they are on. For laying out, whether that has begun. For a pass, whether
    they have acted, and so give up only their step. For heading somewhere, whether they are there already."""
    stunt: bool = False


def see_offer(game: Game, move: Move, names: Sequence[str], viewer: Viewer) -> HeistOffer:
    play, promised = game.play, promise(game, move)
    if move.verb in ROLLED:
        return _rolled(game, move, promised, viewer)
    if move.verb in ORDERS:
        return HeistOffer(move, promised, game.guard_name(move.target), _object_of_order(game, move, names))
    match move.verb:
        case Verb.WALK | Verb.AUTHORITY | Verb.PLACE:
            return HeistOffer(move, promised, play.zones[move.target].name)
        case Verb.HEAD:
            return _heading(game, move, promised)
        case Verb.HELP:
            return _help(game, move, promised, names[move.target])
        case Verb.STAND if move.actor == GM:
            return HeistOffer(move, promised, "GM")
        case Verb.CONCEDE | Verb.STAND:
            return HeistOffer(move, promised, names[move.actor])
        case Verb.ABSORB if move.target == TAKEN_OUT:
            return HeistOffer(move, promised, names[move.actor])
        case Verb.RULE_ON_BODY:
            return HeistOffer(move, promised, play.zones[play.bodies[move.target].zone].name)
        case Verb.INVOKE | Verb.REROLL if roll := invokes.open_roll(game, move.actor):
            chosen = _invoked(game, roll, move)
            return HeistOffer(move, promised, chosen.name, free=chosen.free, stunt=chosen.stunt)
        case Verb.ABSORB if play.hit:
            way = rolls.absorptions(game, play.hit)[move.target]
            return HeistOffer(move, promised, box=way.box, slots=tuple(slot.shifts for slot in way.slots))
        case Verb.PASS:
            return HeistOffer(move, promised, switched_on=play.members[move.actor].acted)
        case Verb.PROMPTS:
            return HeistOffer(move, promised, switched_on=play.gm_prompts)
        case Verb.LAY_OUT:
            return HeistOffer(move, promised, switched_on=play.phase is Phase.LAYING_OUT)
    return HeistOffer(move, promised)


def see_odds(roll: Roll, viewer: Viewer) -> Mapping[Outcome, Fraction] | None:
    opposed = roll.guard is not None
    if (opposed or roll.against_security) and not viewer.is_gm:
        return None
    return fate.chances(roll.lead, opposed=opposed)


def _rolled(game: Game, move: Move, promised: Promise, viewer: Viewer) -> HeistOffer:
    roll = engine.prepared(game, move)
    task = game.play.zones[game.play.members[move.actor].zone].task
    subject, usual_skill = roll.text, ""
    if move.verb is Verb.TASK and task:
        usual_skill = task.skill
    elif move.verb is Verb.HIDE_BODY:
        usual_skill = "Deceive"
    elif move.verb is Verb.DASH:
        subject = game.play.zones[move.target].name
    elif move.verb in (Verb.CALM, Verb.ATTACK):
        subject = game.guard_name(move.target)
    mine = roll.crew
    usual, odds = mine.skill == usual_skill, see_odds(roll, viewer)
    return HeistOffer(move, promised, subject, "", mine.skill, mine.value, mine.help, usual, odds)


def _heading(game: Game, move: Move, promised: Promise) -> HeistOffer:
    member, zones = game.play.members[move.actor], game.play.zones
    first = errands.next_zone(game, member, move.target)
    meets_a_guard = first != move.target and not member.moved and game.guards_in(first)
    guarded = zones[first].name if meets_a_guard else ""
    return HeistOffer(move, promised, zones[move.target].name, guarded, switched_on=move.target == member.zone)


def _help(game: Game, move: Move, promised: Promise, helped: str) -> HeistOffer:
    skills = [skill for skill in game.sheets[move.actor].skill_names if rolls.can_help(game, move.actor, skill)]
    task = game.play.zones[game.play.members[move.actor].zone].task
    needed = task.skill if task and not task.done else ""
    return HeistOffer(move, promised, helped, skill=needed, helps_with=tuple(skills))


def _object_of_order(game: Game, move: Move, names: Sequence[str]) -> str:
    if move.verb is Verb.PATROL:
        return game.play.zones[move.detail].name
    return names[move.detail] if move.verb in (Verb.DETECT, Verb.STRIKE) else ""


def _invoked(game: Game, roll: Roll, move: Move) -> Invokable:
    return invokes.available(game, roll, Party.HOUSE if move.actor == GM else Party.CREW)[move.target]


def promise(game: Game, move: Move) -> Promise:
    play = game.play
    if move.verb in ROLLED:
        return _promise_of_a_roll(game, move)
    if move.verb in ANSWERS:
        return Promise((play.exchange, *_question_and_answer(game, move)))
    if move.verb is Verb.RUN or move.verb in ORDERS:
        skipped = len(game.yet_to_act()) if play.phase is Phase.CREW else 0
        return Promise((play.exchange,), {_SKIPS_MORE: skipped})
    match move.verb:
        case Verb.WALK | Verb.HEAD:
            return Promise(risks={_GUARDS_THERE: _wariness(game, move.target)})
        case Verb.PASS:
            return Promise((play.exchange,))
        case Verb.PLACE:
            return Promise((layout.unplaced(play)[0],))
        case Verb.NO_BODY | Verb.RULE_ON_BODY:
            return Promise((play.exchange, play.bodies[move.target].zone, play.bodies[move.target].by))
        case Verb.PROMPTS:
            return Promise((play.gm_prompts,))
        case Verb.END:
            return Promise((game.ending(),))
    return Promise()


def _promise_of_a_roll(game: Game, move: Move) -> Promise:
    roll, here = engine.prepared(game, move), game.play.members[move.actor].zone
    known_opposition = 0 if roll.guard is not None or roll.against_security else roll.house.value
    if move.verb is Verb.ADVANTAGE:
        known_opposition = game.play.advantages_tried
    guards = _wariness(game, here)
    if move.verb is Verb.DASH:
        guards += _wariness(game, move.target)
    about = roll.crew.skill, roll.text, here, roll.guard
    return Promise(about, {_WORSE_ODDS: known_opposition - roll.crew.total, _GUARDS_THERE: guards})


def _question_and_answer(game: Game, move: Move) -> list[object]:
    hit, roll = game.play.hit, invokes.open_roll(game, move.actor)
    if hit:
        way = None if move.target == TAKEN_OUT else rolls.absorptions(game, hit)[move.target]
        return [hit, way]
    assert roll is not None
    opposition = roll.house.invoked if roll.against_security else roll.house.total
    about: list[object] = [roll.verb, roll.member, roll.guard, roll.crew.faces, roll.crew.total, opposition]
    if move.verb is not Verb.STAND:
        chosen = _invoked(game, roll, move)
        about += [chosen.name, chosen.free]
    return about


def _wariness(game: Game, zone: int) -> int:
    """Each guard there counts one, and one more for each step from calm to alerted."""
    return sum(1 + guard.mood.invokes for guard in game.guards_in(zone))
