"""What one seat needs to know for its next move, and no more. Computer players are given these."""

from collections.abc import Mapping, Sequence

from bot.core.games import GM, Move
from bot.core.views import View
from bot.rules.heist import invokes, moves, rolls
from bot.rules.heist.floor import Floor
from bot.rules.heist.game import Game
from bot.rules.heist.terms import ACTIVE, ALERTED, CREW, HOUSE, OUTSIDE, Heading, Mood, Phase, Verb


class Legal:
    """A seat's legal moves, which are worked out only as far as they are asked about."""

    def __init__(self, game: Game, actor: int) -> None:
        self._game = game
        self._actor = actor

    def moves(self, verb: Verb) -> Sequence[Move]:
        return moves.legal_with(self._game, self._actor, verb)

    def move(self, verb: Verb, target: int = 0, skill: str | None = None) -> Move | None:
        """None if it is not legal."""
        detail = self._game.sheets[self._actor].skill_names.index(skill) if skill else 0
        move = Move(verb, self._actor, target, detail)
        return None if moves.refusal(self._game, move) else move

    def has_skill(self, skill: str) -> bool:
        return skill in self._game.sheets[self._actor].skill_names


class Thief(View, frozen=True):
    """A member who is still in the heist. A crew tells each other what they are good at."""

    actor: int
    zone: int
    moved: bool
    acted: bool
    helping: int | None
    fate_points: int
    skills: Mapping[str, int]
    authority: Sequence[int]


class Watcher(View, frozen=True):
    number: int
    zone: int
    heading: Heading
    mood: Mood
    disturbance: int | None
    hurt: bool


class Job(View, frozen=True):
    """A task that is still to be done."""

    zone: int
    skill: str
    opposition: int | None
    after: int | None


class Scene(View, frozen=True):
    """The board, as anyone at the table sees it."""

    floor: Floor
    exchange: int
    sounded: bool
    crew: Sequence[Thief]
    guards: tuple[Watcher, ...]
    jobs: Sequence[Job]
    oppositions: Sequence[int]
    """Of every task for which one has been rolled, done or not."""
    alarms: Sequence[int]
    bodies: Sequence[int]
    free_invokes: int
    """Those that any of the crew may use."""
    advantages_tried: int


class TurnView(View, frozen=True):
    scene: Scene
    me: Thief
    authority_owed: int


class DirectionView(View, frozen=True):
    """The GM's, between rolls."""

    scene: Scene | None
    """Only when there is something to judge: a body, or an idle crew."""
    crew_is_done: bool
    """Nobody has anything left to do in this exchange."""
    crew_is_idle: bool
    """They have all spent the exchange waiting Outside."""
    finished: bool


class PlanningView(View, frozen=True):
    gms: bool
    tasks_to_write: int
    people: bool
    """Whether any of the crew is played by a person."""


class RollQuestion(View, frozen=True):
    """It stands for the legal moves too: letting the roll stand, and any of the invokes that it counts."""

    actor: int
    verb: Verb
    lead: int | None
    """How far this side is ahead. None where that would give away the House's Security."""
    dice: int | None
    """The sum of this side's faces, if it has any."""
    free: int
    paid: int
    """How many invokes it could make for nothing, and how many more for fate points."""
    spent: int
    """The fate points that it has paid on this roll already."""
    watched: bool
    """A guard who is not yet alerted is in the zone."""
    guard_hurt: bool
    sounded: bool


class HitQuestion(View, frozen=True):
    actor: int
    consequence: bool | None
    """Whether the first and gentlest way to absorb it takes a consequence. None if there is no way."""


def see_scene(game: Game) -> Scene:
    play, sheets = game.play, game.sheets
    crew, jobs, oppositions, alarms, free = [], [], [], [], 0
    for index, one in enumerate(play.members):
        if one.status is ACTIVE:
            sheet = sheets[index]
            crew.append(
                Thief(
                    index, one.zone, one.moved, one.acted, one.helping, sheet.fate_points, sheet.skills, one.authority
                )
            )
    for index, zone in enumerate(play.zones):
        if zone.alarm:
            alarms.append(index)
        if task := zone.task:
            if task.opposition is not None:
                oppositions.append(task.opposition)
            if not task.done:
                jobs.append(Job(index, task.skill, task.opposition, task.after))
    for aspect in play.aspects:
        if aspect.crew and aspect.member is None and aspect.guard is None:
            free += aspect.free
    guards = tuple(
        [Watcher(one.number, one.zone, one.heading, one.mood, one.disturbance, one.hurt) for one in play.guards]
    )
    bodies = [body.zone for body in play.bodies] if play.bodies else []
    return Scene(
        game.floor,
        play.exchange,
        play.sounded,
        crew,
        guards,
        jobs,
        oppositions,
        alarms,
        bodies,
        free,
        play.advantages_tried,
    )


def see_turn(game: Game, actor: int) -> TurnView | None:
    """None for someone who is out of the heist."""
    scene = see_scene(game)
    for thief in scene.crew:
        if thief.actor == actor:
            return TurnView(scene, thief, game.play.members[actor].authority_owed)
    return None


def see_direction(game: Game) -> DirectionView:
    finished, idle = game.finished(), True
    for one in game.play.members:
        if one.status is ACTIVE and (one.zone != OUTSIDE or one.moved or not one.passed):
            idle = False
    scene = see_scene(game) if idle or game.play.bodies else None
    return DirectionView(scene, moves.due(game) == [GM], idle, finished)


def see_planning(game: Game, actor: int, *, people: bool) -> PlanningView:
    unwritten = len(game.active()) + 1 - len(game.play.zones) if game.play.phase is Phase.PLANNING else 0
    return PlanningView(actor == GM, unwritten, people)


def see_question(game: Game, actor: int) -> RollQuestion | HitQuestion:
    """For the actor who is being asked."""
    play = game.play
    if play.hit:
        ways = rolls.absorptions(game, play.hit)
        return HitQuestion(actor, bool(ways[0].slots) if ways else None)
    roll = play.roll
    assert roll is not None
    party, effort, lead = (HOUSE, roll.house, -roll.lead) if actor == GM else (CREW, roll.crew, roll.lead)
    choices, zone = invokes.available(game, roll, party), play.members[roll.member].zone
    watched = hurt = False
    for guard in play.guards:
        watched = watched or (guard.zone == zone and guard.mood is not ALERTED)
        hurt = hurt or (guard.hurt and guard.number == roll.guard)
    return RollQuestion(
        actor=actor,
        verb=roll.verb,
        lead=None if roll.against_security and actor != GM else lead,
        dice=sum(effort.faces) if effort.faces else None,
        free=invokes.free_invokes(choices),
        paid=invokes.paid_invokes(game, roll, party, choices),
        spent=effort.paid,
        watched=watched,
        guard_hurt=hurt,
        sounded=play.sounded,
    )
