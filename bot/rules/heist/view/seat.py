"""What one seat needs to know for its next move, and no more. Computer players are given these."""

from collections.abc import Mapping, Sequence

from bot.core.games import GM
from bot.core.views import View
from bot.rules.heist import invokes, layout, moves, rolls
from bot.rules.heist.floor import Floor
from bot.rules.heist.game import Game
from bot.rules.heist.records import Hit, Roll
from bot.rules.heist.terms import OUTSIDE, Heading, Mood, Party, Phase, Status, Verb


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
    guards: Sequence[Watcher]
    jobs: Sequence[Job]
    oppositions: Sequence[int]
    """Of every task for which one has been rolled, done or not."""
    alarms: Sequence[int]
    bodies: Sequence[int]
    free_invokes: int
    """Those that any of the crew may use."""


class TurnView(View, frozen=True):
    scene: Scene
    me: Thief | None
    """None for someone who is out of the heist."""
    skill_names: Sequence[str]
    authority_owed: int


class DirectionView(View, frozen=True):
    """The GM's, between rolls."""

    scene: Scene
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
    gms: bool
    verb: Verb
    lead: int | None
    """How far this side is ahead. None where that would give away the House's Security."""
    losing: bool
    dice: int | None
    """The sum of this side's faces, if it has any."""
    free: int
    paid: int
    """How many invokes it could make for nothing, and how many more for fate points."""
    fate_points: int
    watched: bool
    """A guard who is not yet alerted is in the zone."""
    guard_hurt: bool
    sounded: bool


class HitQuestion(View, frozen=True):
    ways: Sequence[tuple[int, int]]
    """For each way to absorb it, the stress box and the shifts of consequences that it takes."""


def see_scene(game: Game) -> Scene:
    play, active = game.play, Status.ACTIVE
    crew = [
        Thief(index, one.zone, one.moved, one.acted, one.helping, sheet.fate_points, sheet.skills, one.authority)
        for index, (one, sheet) in enumerate(zip(play.members, game.sheets, strict=True))
        if one.status is active
    ]
    jobs, oppositions, alarms = [], [], []
    for index, zone in enumerate(play.zones):
        if zone.alarm:
            alarms.append(index)
        if task := zone.task:
            if task.opposition is not None:
                oppositions.append(task.opposition)
            if not task.done:
                jobs.append(Job(index, task.skill, task.opposition, task.after))
    guards = [Watcher(one.number, one.zone, one.heading, one.mood, one.disturbance, one.hurt) for one in play.guards]
    bodies = [body.zone for body in play.bodies]
    free = sum([one.free for one in play.aspects if one.crew and one.member is None and one.guard is None])
    return Scene(layout.floor(play), play.exchange, play.sounded, crew, guards, jobs, oppositions, alarms, bodies, free)


def see_turn(game: Game, actor: int) -> TurnView:
    scene = see_scene(game)
    me = next((thief for thief in scene.crew if thief.actor == actor), None)
    return TurnView(scene, me, game.sheets[actor].skill_names, game.play.members[actor].authority_owed)


def see_direction(game: Game) -> DirectionView:
    crew = [game.play.members[index] for index in game.active()]
    idle = all(one.zone == OUTSIDE and one.passed and not one.moved for one in crew)
    return DirectionView(see_scene(game), moves.due(game) == [GM], idle, game.finished())


def see_planning(game: Game, actor: int, *, people: bool) -> PlanningView:
    unwritten = len(game.active()) + 1 - len(game.play.zones) if game.play.phase is Phase.PLANNING else 0
    return PlanningView(actor == GM, unwritten, people)


def see_question(game: Game, actor: int) -> RollQuestion | HitQuestion:
    if game.play.hit:
        return _hit(game, game.play.hit)
    assert game.play.roll is not None
    return _roll(game, game.play.roll, Party.HOUSE if actor == GM else Party.CREW)


def _hit(game: Game, hit: Hit) -> HitQuestion:
    return HitQuestion([(way.box, sum(slot.shifts for slot in way.slots)) for way in rolls.absorptions(game, hit)])


def _roll(game: Game, roll: Roll, party: Party) -> RollQuestion:
    gms, play = party is Party.HOUSE, game.play
    lead = -roll.lead if gms else roll.lead
    faces, choices = roll.effort(party).faces, invokes.available(game, roll, party)
    present = game.guards_in(play.members[roll.member].zone)
    return RollQuestion(
        gms=gms,
        verb=roll.verb,
        lead=lead if gms or not roll.against_security else None,
        losing=lead < 0,
        dice=sum(faces) if faces else None,
        free=invokes.free_invokes(choices),
        paid=invokes.paid_invokes(game, roll, party, choices),
        fate_points=play.gm_fate_points if gms else game.sheets[roll.member].fate_points,
        watched=any(guard.mood is not Mood.ALERTED for guard in present),
        guard_hurt=any(guard.hurt and guard.number == roll.guard for guard in present),
        sounded=play.sounded,
    )


def in_a_good_order(game: Game, due: Sequence[int]) -> list[int]:
    """Steps come before deeds, and help before the task that it is for. Steps after a deed come last."""
    play = game.play
    order = []
    for actor, member in enumerate(play.members):
        if member.acted:
            if game.may_still_step(member):
                order.append((2, 0, actor))
        elif actor in due:
            task = play.zones[member.zone].task
            rating = game.sheets[actor].skills.get(task.skill, 0) if task and not task.done else 0
            order.append((int(member.moved or rating > 2), rating, actor))
    order.sort()
    actors = [actor for _, _, actor in order]
    return [*actors, GM] if GM in due else actors
