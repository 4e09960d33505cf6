"""The GM's last word. Each change that changes anything is noted, so that the table is told just what it was."""

from msgspec.structs import replace

from bot.core import UserError, names
from bot.rules.heist import layout, rolls
from bot.rules.heist.facts import Event
from bot.rules.heist.fate import FateSheet
from bot.rules.heist.game import Game, Staff
from bot.rules.heist.records import MAX_GUARDS, Aspect, Body, Guard, Hit, Task
from bot.rules.heist.terms import Happened, Heading, Mood, Phase, Status

_STATUS_EVENTS = {
    Status.ACTIVE: Happened.RETURNED,
    Status.BENCHED: Happened.BENCHED,
    Status.CAPTURED: Happened.CAPTURED,
    Status.TAKEN_OUT: Happened.TAKEN_OUT,
}


def require_laid_out(game: Game) -> None:
    if game.play.phase in (Phase.PLANNING, Phase.LAYING_OUT):
        raise UserError("Lay out the cards first, with /heist start.")


# The crew.


def set_status(game: Game, index: int, status: Status) -> None:
    member = game.play.members[index]
    if member.status is not status:
        member.status = status
        game.note(Event(_STATUS_EVENTS[status], index))
        if status is Status.ACTIVE:
            game.activate(index)


def skip_turn(game: Game, index: int) -> None:
    member = game.play.members[index]
    if not (member.acted and member.moved):
        member.acted = member.moved = True
        game.note(Event(Happened.SKIPPED, index))


def give_turn_back(game: Game, index: int) -> None:
    """Before the heist, that is another try at casing and at authority."""
    play, member = game.play, game.play.members[index]
    if member.acted or member.moved or member.cased or member.sought_authority or play.phase is Phase.GUARDS:
        member.acted = member.moved = member.passed = member.cased = member.sought_authority = False
        member.errand = None
        if play.phase is Phase.GUARDS:
            play.phase = Phase.CREW
        game.note(Event(Happened.TURN_GIVEN_BACK, index))


def clear_stress(game: Game, index: int) -> None:
    member = game.play.members[index]
    if any(member.stress.values()) or game.sheets[index].stress:
        member.stress = {}
        game.sheets[index] = replace(game.sheets[index], stress={})
        game.note(Event(Happened.STRESS_CLEARED, index))


def set_authority(game: Game, index: int, zones: int) -> None:
    member = game.play.members[index]
    if member.authority or (member.authority_owed and not zones):
        game.note(Event(Happened.AUTHORITY_REVOKED, index))
    if zones and (member.authority or zones != member.authority_owed):
        game.note(Event(Happened.AUTHORITY_EARNED, index, number=zones))
    member.authority, member.authority_owed = [], zones


def move_member(game: Game, index: int, zone: int) -> None:
    if game.play.members[index].zone != zone:
        game.enter(index, zone)


def deal_hit(game: Game, hit: Hit) -> None:
    status = game.play.members[hit.member].status
    if status is not Status.ACTIVE:
        raise UserError(f"That character is {status}.")
    rolls.strike(game, hit)


def note_sheet_change(game: Game, index: int, before: FateSheet) -> None:
    """The sheet has been edited in mid-heist. A consequence that is cleared takes its free invokes with it."""
    after = game.sheets[index]
    if after.fate_points != before.fate_points:
        game.note(Event(Happened.FATE_POINTS_SET, index, number=after.fate_points, text=str(before.fate_points)))
    still_there = {consequence.text for consequence in after.consequences}
    for consequence in before.consequences:
        if consequence not in after.consequences:
            game.note(Event(Happened.RECOVERED, index, text=consequence.text))
        if consequence.text not in still_there:
            gone = index, consequence.text
            game.play.aspects = [aspect for aspect in game.play.aspects if (aspect.member, aspect.name) != gone]


# Aspects.


def set_aspect(game: Game, aspect: Aspect) -> None:
    if aspect not in game.play.aspects:
        _drop_aspects_called(game, aspect.name)
        game.add_aspect(aspect)
        what = Happened.ASPECT_SET if aspect.crew else Happened.HOUSE_ASPECT_SET
        game.note(Event(what, number=aspect.free, text=aspect.name))


def remove_aspect(game: Game, name: str) -> None:
    name = names.find(name, game.play.aspects, "aspect on the board").name
    _drop_aspects_called(game, name)
    game.note(Event(Happened.ASPECT_REMOVED, text=name))


def _drop_aspects_called(game: Game, name: str) -> None:
    game.play.aspects = [aspect for aspect in game.play.aspects if names.fold(aspect.name) != names.fold(name)]


# Guards.


def add_guard(game: Game, zone: int, who: Staff | None = None) -> Guard:
    if len(game.play.guards) >= MAX_GUARDS:
        raise UserError(f"A House holds at most {MAX_GUARDS} guards.")
    guard = layout.post_guard(game.play, zone)
    game.enlist(guard, who)
    game.note(Event(Happened.ARRIVED, guard=guard.number, zone=zone))
    return guard


def guard_numbered(game: Game, number: int) -> Guard:
    if number not in [guard.number for guard in game.play.guards]:
        raise UserError(f"There is no Guard {number} on the board.")
    return game.guard(number)


def guard_called(game: Game, name: str, zone: int | None) -> Guard:
    """One who is on the board, or one of the site's own who now comes on in that zone."""
    on_the_board = {game.guard_name(guard.number): guard for guard in game.play.guards}
    reserve = {one.name: one for one in game.reserve()}
    name = names.find(name, map(names.Called, [*on_the_board, *reserve]), "guard in this House").name
    if name in on_the_board:
        return on_the_board[name]
    if zone is None:
        raise UserError(f"{name} is not on the board. Give a zone to bring them on.")
    return add_guard(game, zone, reserve[name])


def move_guard(game: Game, guard: Guard, zone: int) -> None:
    if guard.zone != zone:
        guard.zone = zone
        game.note(Event(Happened.GUARD_WALKED, guard=guard.number, zone=zone))


def turn_guard(game: Game, guard: Guard, heading: Heading) -> None:
    if guard.heading is not heading:
        guard.heading = heading
        game.note(Event(Happened.GUARD_TURNED, guard=guard.number, text=heading))


def set_mood(game: Game, guard: Guard, mood: Mood) -> None:
    if (guard.mood, guard.invokes) == (mood, mood.invokes):
        return
    if mood is Mood.CALM:
        game.calm(guard)
        return
    # The rules never make an alerted guard merely suspicious, but the GM may.
    guard.mood = Mood.CALM
    if mood is Mood.SUSPICIOUS:
        game.make_suspicious(guard, guard.zone)
    else:
        game.alert(guard)


def set_guards_invokes(game: Game, guard: Guard, invokes: int) -> None:
    if invokes > guard.mood.invokes:
        raise UserError(f"A guard who is {guard.mood} gives at most {guard.mood.invokes} free invokes.")
    if guard.invokes != invokes:
        guard.invokes = invokes
        game.note(Event(Happened.GUARD_INVOKES_SET, guard=guard.number, number=invokes))


def set_hurt(game: Game, guard: Guard, *, hurt: bool) -> None:
    if guard.hurt != hurt:
        guard.hurt = hurt
        game.note(Event(Happened.GUARD_HURT if hurt else Happened.GUARD_RECOVERED, guard=guard.number))


def remove_guard(game: Game, guard: Guard) -> None:
    game.note(Event(Happened.GUARD_REMOVED, guard=guard.number))
    game.remove_guard(guard)


# Cards.


def set_alarm(game: Game, zone: int, name: str) -> None:
    """An empty name takes the alarm away."""
    card = game.play.zones[zone]
    if card.alarm != name:
        what = Happened.ALARM_PLACED if name else Happened.ALARM_REMOVED
        game.note(Event(what, zone=zone, text=name or card.alarm))
        card.alarm = name


def set_entrance(game: Game, zone: int, *, entrance: bool) -> None:
    card = game.play.zones[zone]
    if card.entrance != entrance:
        card.entrance = entrance
        game.cards_moved()
        game.note(Event(Happened.WAY_IN_OPENED if entrance else Happened.WAY_IN_CLOSED, zone=zone))
    if not any(other.entrance for other in game.play.zones):
        raise UserError("The House needs a way in. Make another card an entrance first.")


def set_bodies(game: Game, zone: int, count: int) -> None:
    elsewhere = [body for body in game.play.bodies if body.zone != zone]
    if len(elsewhere) + count != len(game.play.bodies):
        game.play.bodies = elsewhere + [Body(zone, None) for _ in range(count)]
        game.note(Event(Happened.BODIES_SET, zone=zone, number=count))


def set_opposition(game: Game, zone: int, opposition: int) -> None:
    task = _task_in(game, zone)
    if task.opposition != opposition:
        task.opposition = opposition
        game.note(Event(Happened.OPPOSITION, number=opposition, text=task.text))


def set_done(game: Game, zone: int, *, done: bool) -> None:
    task = _task_in(game, zone)
    if task.done != done:
        task.done = done
        game.note(Event(Happened.TASK_DONE if done else Happened.TASK_REOPENED, text=task.text))


def _task_in(game: Game, zone: int) -> Task:
    card = game.play.zones[zone]
    if card.task is None:
        raise UserError(f"{card.name} has no task.")
    return card.task


# The House.


def set_sounded(game: Game, *, sounded: bool) -> None:
    if game.play.sounded != sounded:
        game.play.sounded = sounded
        game.note(Event(Happened.ALARM_SOUNDED if sounded else Happened.ALARM_SILENCED))


def set_gms_fate_points(game: Game, points: int) -> None:
    if game.play.gm_fate_points != points:
        game.play.gm_fate_points = points
        game.note(Event(Happened.GMS_FATE_POINTS_SET, number=points))
