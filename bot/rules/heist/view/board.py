"""A heist as it stands."""

from collections.abc import Mapping, Sequence

from bot.core.views import View
from bot.core.world import Character, Viewer
from bot.rules.heist import layout, moves
from bot.rules.heist.facts import Fate, Recap
from bot.rules.heist.game import Game
from bot.rules.heist.records import BELOW_SECURITY, Guard, Task
from bot.rules.heist.terms import OUTSIDE, Ending, Heading, Mood, Phase, Question, Status, Track
from bot.rules.heist.view.pages import HouseView, SheetView, marked_boxes, see_house, see_sheet
from bot.rules.heist.view.steps import RecapView, see_recap


class TaskView(View, frozen=True):
    text: str
    skill: str
    opposition: int | None
    """None until it has been rolled."""
    after: str | None
    done: bool


class GuardView(View, frozen=True):
    number: int
    name: str
    heading: Heading
    mood: Mood
    invokes: int
    hurt: bool
    named: bool
    """Whether they are one of the site's own."""


class ZoneView(View, frozen=True):
    name: str
    cell: tuple[int, int] | None
    task: TaskView | None
    alarm: str
    entrance: bool
    final: bool
    bodies: int
    crew: tuple[int, ...]
    guards: tuple[GuardView, ...]
    ways: tuple[int, ...]


class MemberView(View, frozen=True):
    name: str
    status: Status
    zone: int
    acted: bool
    removed: bool
    """Their character has left the campaign."""
    free_to_join: bool
    fate_points: int
    stress: Mapping[Track, tuple[int, ...]]
    fate_owed: int
    aspects: tuple[str, ...]
    consequences: tuple[str, ...]
    may_invoke_casing: bool
    authority: tuple[int, ...]
    authority_owed: int
    sheet: SheetView | None
    """For their player and the GM."""
    may_case: bool = False


class AspectView(View, frozen=True):
    name: str
    free: int
    crews: bool
    """Whether it is the crew's to invoke, or else the GM's."""
    member: str | None


class StaffView(View, frozen=True):
    """One of the site's own guards, for the GM."""

    name: str
    number: int | None
    """None while they are in reserve."""
    skills: Mapping[str, int] | None
    """None for one who has no sheet, and so has the House's ordinary numbers."""


class HeistView(View, frozen=True):
    title: str
    phase: Phase
    dealt: bool
    exchange: int
    sounded: bool
    zones: tuple[ZoneView, ...]
    members: tuple[MemberView, ...]
    aspects: tuple[AspectView, ...]
    house: HouseView
    gm_fate_points: int | None
    staff: tuple[StaffView, ...]
    waiting_for: tuple[str, ...]
    question: Question | None
    next_card: str | None
    outlook: Ending
    """How it would end if it ended now."""
    finished: bool
    recap: RecapView | None


def see_heist(game: Game, title: str, cast: Sequence[Character | None], viewer: Viewer) -> HeistView:
    play = game.play
    names = [character.name if character else "Somebody" for character in cast]
    crews_sheets = [game.sheets[index] for index in game.active()]
    recap = recap_of(game, title, names)
    return HeistView(
        title=title,
        phase=play.phase,
        dealt=play.players > 0,
        exchange=play.exchange,
        sounded=play.sounded,
        zones=tuple(_zone(game, index) for index in range(len(play.zones))),
        members=tuple(_member(game, index, names[index], character, viewer) for index, character in enumerate(cast)),
        aspects=tuple(
            AspectView(aspect.name, aspect.free, aspect.crew, None if aspect.member is None else names[aspect.member])
            for aspect in play.aspects
        ),
        house=see_house(game.house, viewer, crews_sheets),
        gm_fate_points=play.gm_fate_points if viewer.is_gm else None,
        staff=_staff(game) if viewer.is_gm else (),
        waiting_for=tuple(names[actor] if actor >= 0 else "The GM" for actor in moves.waiting_for(game)),
        question=_question(game),
        next_card=play.zones[layout.unplaced(play)[0]].name if play.phase is Phase.LAYING_OUT else None,
        outlook=game.ending(),
        finished=game.finished(),
        recap=see_recap(recap) if recap else None,
    )


def recap_of(game: Game, title: str, names: Sequence[str]) -> Recap | None:
    play = game.play
    if play.ending is None:
        return None
    tasks = [zone.task for zone in play.zones if zone.task]
    fates = [
        Fate(name, member.status, inside=member.zone != OUTSIDE)
        for name, member in zip(names, play.members, strict=True)
        if member.status is not Status.BENCHED
    ]
    done = sum(task.done for task in tasks)
    return Recap(title, play.ending, len(tasks), done, play.exchange, play.sounded, tuple(fates))


def _question(game: Game) -> Question | None:
    if game.play.hit:
        return Question.HIT
    return Question.INVOKE if game.play.roll else None


def _zone(game: Game, index: int) -> ZoneView:
    play, zone = game.play, game.play.zones[index]
    on_the_table = zone.cell is not None or index == OUTSIDE
    return ZoneView(
        name=zone.name,
        cell=zone.cell,
        task=_task(game, zone.task) if zone.task else None,
        alarm=zone.alarm,
        entrance=zone.entrance,
        final=index == (play.final or play.players),
        bodies=sum(body.zone == index for body in play.bodies),
        crew=tuple(member for member in game.active() if play.members[member].zone == index),
        guards=tuple(_guard(game, guard) for guard in game.guards_in(index)),
        ways=tuple(layout.neighbours(play, index)) if on_the_table else (),
    )


def _task(game: Game, task: Task) -> TaskView:
    after = None if task.after is None else game.play.zones[task.after].name
    return TaskView(task.text, task.skill, task.opposition, after, task.done)


def _guard(game: Game, guard: Guard) -> GuardView:
    name, named = game.guard_name(guard.number), game.staff_member(guard.number) is not None
    return GuardView(guard.number, name, guard.heading, guard.mood, guard.invokes, guard.hurt, named)


def _staff(game: Game) -> tuple[StaffView, ...]:
    seen = []
    for guard in game.play.guards:
        if who := game.staff_member(guard.number):
            skills = {skill: game.guard_skill(guard.number, skill) for skill in BELOW_SECURITY}
            seen.append(StaffView(who.name, guard.number, skills if who.sheet else None))
    return (*seen, *(StaffView(who.name, None, None) for who in game.reserve()))


def _member(game: Game, index: int, name: str, character: Character | None, viewer: Viewer) -> MemberView:
    member, sheet = game.play.members[index], game.sheets[index]
    unclaimed = character is not None and character.ready_made and character.owner is None
    return MemberView(
        name=name,
        status=member.status,
        zone=member.zone,
        acted=member.acted,
        removed=character is None,
        free_to_join=unclaimed and member.status is Status.BENCHED,
        fate_points=sheet.fate_points,
        stress=marked_boxes(sheet, member.stress),
        fate_owed=member.fate_owed,
        aspects=sheet.aspects,
        may_invoke_casing=member.casing is not None,
        consequences=tuple(consequence.text for consequence in sheet.consequences),
        authority=tuple(member.authority),
        authority_owed=member.authority_owed,
        sheet=see_sheet(sheet, member.stress) if character and viewer.controls(character) else None,
        may_case=not (game.play.exchange or member.cased) and member.status is Status.ACTIVE,
    )
