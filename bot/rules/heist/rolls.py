"""A roll, from the dice through the invokes to what it does."""

from copy import deepcopy
from typing import NamedTuple

from msgspec.structs import replace

from bot.core.checks import Check, Modifier, Side, Throw
from bot.rules.heist import fate, layout
from bot.rules.heist.fate import MILD, MODERATE, SEVERE, STYLE, Absorption, Consequence, Outcome, Track
from bot.rules.heist.game import Event, Game, Happened
from bot.rules.heist.records import Aspect, Body, Effort, Guard, Hit, Mood, Roll, Status, Verb

ORDINARY = 2
"""Ruling: the opposition to an overcome or an advantage for which the GM has named none."""
_SOCIAL = ("Deceive", "Empathy", "Provoke", "Rapport")
_HARM = {
    Track.PHYSICAL: {MILD: "Bruised", MODERATE: "Sprained wrist", SEVERE: "Broken ribs"},
    Track.MENTAL: {MILD: "Rattled", MODERATE: "Badly shaken", SEVERE: "Nerve gone"},
}


class Invokable(NamedTuple):
    name: str
    free: bool
    source: Aspect | Guard | None = None
    """What holds its free invokes."""


def dash_path(game: Game, member: int, zone: int) -> list[int]:
    runner = game.play.members[member]
    blocked = [z for z in range(len(game.play.zones)) if game.blocker(runner, z)]
    return layout.paths(game.play, runner.zone, blocked)[zone]


def prepare(game: Game, verb: Verb, member: int, skill: str, target: int, opposition: int | None = None) -> Roll:
    """A roll before its dice. `target` is a guard's number, or for a dash a zone."""
    play, house, who = game.play, game.house, game.play.members[member]
    helpers = [i for i in game.active() if play.members[i].helping == member]
    mine = Effort(skill, game.sheets[member].skill(skill))
    roll = Roll(verb, member, mine, Effort("opposition", ORDINARY if opposition is None else opposition))

    def opposed_by(guard: int, guard_skill: str) -> None:
        roll.guard, roll.house = guard, Effort(guard_skill, house.guard_skill(guard_skill))

    if roll.crew_acts:
        mine.help = sum(game.sheets[helper].skill(skill) >= 1 for helper in helpers)
    if verb is Verb.TASK and (task := play.zones[who.zone].task):
        roll.house.value, roll.text = task.opposition or 0, task.text
    elif verb in (Verb.DISARM, Verb.HIDE_BODY):
        roll.house = Effort("Security", house.security)
    elif verb is Verb.DASH:
        # Ruling: the opposition is the number of zones, or else whoever blocks, with one more for each further zone.
        roll.target, roll.house.value = target, len(dash_path(game, member, target))
        if blocker := game.blocker(who, who.zone):
            further = roll.house.value - 1
            opposed_by(blocker.number, "Athletics")
            roll.house.value += further
    elif verb in (Verb.CALM, Verb.DETECT):
        opposed_by(target, "Empathy" if skill in _SOCIAL else "Notice")
    elif verb is Verb.STRIKE:
        opposed_by(target, "Fight")
    elif verb is Verb.ATTACK:
        defences = {"Fight": ("Fight", "Athletics"), "Provoke": ("Empathy",)}.get(skill, ("Athletics",))
        opposed_by(target, max(defences, key=house.guard_skill))
    return roll


def check(roll: Roll) -> Check[Outcome]:
    crew = Side(fate.FOUR_DICE, (Modifier(roll.crew.skill, roll.crew.value + roll.crew.help),))
    house = Side(fate.FOUR_DICE if roll.guard is not None else (), (Modifier(roll.house.skill, roll.house.value),))
    return fate.check(crew, house) if roll.crew_acts else fate.check(house, crew)


def _faces(throw: Throw) -> list[int]:
    return [chain[0] - 2 for chain in throw.chains]


def throw(game: Game, roll: Roll) -> None:
    result = check(roll).roll(game.dice)
    actor, defender = (roll.crew, roll.house) if roll.crew_acts else (roll.house, roll.crew)
    actor.faces, defender.faces = _faces(result.actor), _faces(result.against)
    game.play.roll = roll
    game.note(Event(Happened.ROLLED, roll.member, roll.guard, roll=deepcopy(roll)))


def invokables(game: Game, roll: Roll, *, crew: bool) -> list[Invokable]:
    """What one side could invoke now, the free ones first. An aspect can be paid for once a roll."""
    play, zone = game.play, game.play.members[roll.member].zone
    near = [g for g in play.guards if g.number == roll.guard or zone in (g.zone, g.disturbance)]
    relevant = [
        aspect
        for aspect in play.aspects
        if aspect.crew == crew and aspect.member in (None, roll.member) and aspect.guard in (None, roll.guard)
    ]
    found = [Invokable(aspect.name, True, aspect) for aspect in relevant if aspect.free]
    paid = [aspect.name for aspect in relevant if not aspect.free and not aspect.boost]
    if crew:
        paid += game.sheets[roll.member].aspects
    else:
        moods = [
            (f"Guard {g.number}: {'Alerted!' if g.mood is Mood.ALERTED else 'Suspicious'}", g)
            for g in near
            if g.mood is not Mood.CALM
        ]
        found += [Invokable(name, True, guard) for name, guard in moods if guard.invokes]
        paid += [name for name, guard in moods if not guard.invokes] + [
            c.text for c in game.sheets[roll.member].consequences
        ]
    paid += [
        *(game.house.guard_aspects if roll.guard is not None else ()),
        *(d.text for d in game.house.details if d.known),
    ]
    if game.sheets[roll.member].fate_points if crew else play.gm_fate_points:
        skipped = {*roll.paid, *(one.name for one in found)}
        found += [Invokable(name, False) for name in dict.fromkeys(paid) if name not in skipped]
    return found


def awaited(game: Game, roll: Roll) -> bool | None:
    """Whether the crew (or else the GM) may still invoke. None when nobody may, and the roll stands."""
    improvable = roll.shifts < STYLE or roll.verb is Verb.STRIKE
    if roll.shifts > 0:
        order = [not roll.crew_acts, *[roll.crew_acts] * (improvable and roll.verb is not Verb.DETECT)]
    else:
        order = [roll.crew_acts, *[not roll.crew_acts] * (roll.shifts == 0)]
    for crew in order:
        asked = not roll.crew.stands if crew else game.play.gm_prompts and not roll.house.stands
        if asked and invokables(game, roll, crew=crew):
            return crew
    return None


def invoke(game: Game, roll: Roll, chosen: Invokable, *, crew: bool, reroll: bool) -> None:
    effort = roll.crew if crew else roll.house
    if isinstance(chosen.source, Guard):
        chosen.source.invokes -= 1
    elif chosen.source:
        chosen.source.free -= 1
        game.play.aspects = [aspect for aspect in game.play.aspects if aspect.free or not aspect.boost]
    elif crew:
        game.gain_fate(roll.member, -1)
    else:
        game.play.gm_fate_points -= 1
    roll.paid += [] if chosen.free else [chosen.name]
    if reroll:
        effort.faces = _faces(Side(fate.FOUR_DICE).throw(game.dice))
    else:
        effort.invoked += 2
    roll.crew.stands = roll.house.stands = False
    what = Happened.REROLLED if reroll else Happened.INVOKED
    game.note(Event(what, roll.member if crew else None, number=not chosen.free, text=chosen.name))
    game.note(Event(Happened.ROLLED, roll.member, roll.guard, roll=deepcopy(roll)))


def settle(game: Game, roll: Roll) -> None:
    game.play.roll = None
    if not roll.crew_acts:
        _settle_guards_roll(game, roll, game.guard(roll.guard))
        return
    play, member, shifts = game.play, roll.member, roll.shifts
    zone = play.members[member].zone
    if roll.verb is Verb.ATTACK:
        _settle_attack(game, roll, game.guard(roll.guard))
    elif roll.verb is Verb.ADVANTAGE and shifts > 0:
        game.add_aspect(Aspect(roll.text or f"{roll.crew.skill} pays off", crew=True, free=1 + (shifts >= STYLE)))
        game.note(
            Event(
                Happened.ADVANTAGE,
                member,
                number=1 + (shifts >= STYLE),
                text=roll.text or f"{roll.crew.skill} pays off",
            )
        )
    elif roll.verb is not Verb.ADVANTAGE and shifts >= 0:
        _overcome(game, roll)
    if (shifts == 0 and roll.verb in (Verb.ATTACK, Verb.ADVANTAGE)) or (
        shifts >= STYLE and roll.verb is not Verb.ADVANTAGE
    ):
        _boost(game, member, None)
    if roll.verb is Verb.TASK and shifts <= 0:
        game.disturb(zone)
    if shifts < 0:
        for guard in game.guards_in(zone):
            game.alert(guard)
        if roll.verb is Verb.TASK and (task := play.zones[zone].task):
            strike(game, Hit(member, -shifts, task.track))
        if roll.verb is Verb.ATTACK and -shifts >= STYLE:
            _boost(game, None, roll.guard)


def _overcome(game: Game, roll: Roll) -> None:
    play, member = game.play, roll.member
    zone = play.members[member].zone
    if roll.verb is Verb.TASK and (task := play.zones[zone].task):
        task.done = True
        game.note(Event(Happened.TASK_DONE, member, text=task.text))
    elif roll.verb is Verb.CALM:
        game.calm(game.guard(roll.guard))
    elif roll.verb is Verb.DISARM:
        game.note(Event(Happened.DISARMED, member, text=play.zones[zone].alarm))
        play.zones[zone].alarm = ""
    elif roll.verb is Verb.HIDE_BODY:
        play.bodies.remove(next(body for body in play.bodies if body.zone == zone))
        game.note(Event(Happened.BODY_HIDDEN, zone=zone))
    elif roll.verb is Verb.DASH:
        for step in dash_path(game, member, roll.target):
            game.enter(member, step)
    if roll.shifts == 0 and roll.verb is not Verb.TASK:
        game.note(Event(Happened.MINOR_COST))


def _settle_attack(game: Game, roll: Roll, guard: Guard) -> None:
    physical = roll.crew.skill != "Provoke"
    if roll.shifts > MILD or (roll.shifts > 0 and guard.hurt):
        game.play.guards.remove(guard)
        game.play.aspects = [aspect for aspect in game.play.aspects if aspect.guard != guard.number]
        game.play.bodies += [Body(guard.zone, roll.member)] * physical
        game.note(Event(Happened.GUARD_DOWN, guard=guard.number, number=physical))
        return
    if roll.shifts > 0:
        guard.hurt = True
        game.add_aspect(Aspect(f"Guard {guard.number} is hurt", crew=True, free=1, guard=guard.number))
        game.note(Event(Happened.GUARD_HURT, guard=guard.number))
    if physical:
        game.alert(guard)


def _settle_guards_roll(game: Game, roll: Roll, guard: Guard) -> None:
    if roll.verb is Verb.DETECT and roll.shifts > 0:
        game.alert(guard)
    elif roll.verb is Verb.DETECT and roll.shifts == 0:
        game.make_suspicious(guard, guard.zone)
    elif roll.verb is Verb.STRIKE and roll.shifts > 0:
        strike(game, Hit(roll.member, roll.shifts, Track.PHYSICAL))
    if roll.verb is Verb.STRIKE and (roll.shifts == 0 or roll.shifts >= STYLE):
        _boost(game, None, guard.number)
    if roll.lead >= STYLE:
        _boost(game, roll.member, None)


def _boost(game: Game, member: int | None, guard: int | None) -> None:
    game.add_aspect(Aspect("Boost", crew=member is not None, free=1, boost=True, member=member, guard=guard))
    game.note(Event(Happened.BOOST, member, guard))


def absorptions(game: Game, hit: Hit) -> list[Absorption]:
    sheet, marked = game.sheets[hit.member], game.play.members[hit.member].stress.get(hit.track, [])
    return fate.absorptions(
        hit.shifts, [box for box in sheet.boxes(hit.track) if box not in marked], sheet.free_slots(hit.track)
    )


def strike(game: Game, hit: Hit) -> None:
    game.note(Event(Happened.HIT, hit.member, number=hit.shifts, text=hit.track))
    game.play.hit = hit
    if not absorptions(game, hit):
        absorb(game, hit, None)


def absorb(game: Game, hit: Hit, way: Absorption | None) -> None:
    """With no way, the character is taken out."""
    member, sheet = game.play.members[hit.member], game.sheets[hit.member]
    game.play.hit = None
    if way is None:
        member.status = Status.TAKEN_OUT
        game.note(Event(Happened.TAKEN_OUT, hit.member))
        return
    member.stress.setdefault(hit.track, []).extend(filter(None, [way.box]))
    taken = [Consequence(_HARM[hit.track][slot.shifts], slot.shifts, slot.extra) for slot in way.slots]
    member.consequences_taken += len(taken)
    game.sheets[hit.member] = replace(sheet, consequences=(*sheet.consequences, *taken))
    for consequence in taken:
        game.add_aspect(Aspect(consequence.text, crew=False, free=1, member=hit.member))
    game.note(Event(Happened.ABSORBED, hit.member, number=way.box, text=", ".join(c.text for c in taken)))
