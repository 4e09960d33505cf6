"""A roll, from its dice to what it does."""

from msgspec.structs import replace

from bot.core.checks import Check, Modifier, Side
from bot.core.errors import UserError
from bot.core.world import Viewer
from bot.rules.heist import fate, invokes, orders
from bot.rules.heist.facts import Event, Result
from bot.rules.heist.fate import Absorption
from bot.rules.heist.fate import Consequence as Consequence
from bot.rules.heist.floor import Ways
from bot.rules.heist.game import Game
from bot.rules.heist.invokes import Invokable
from bot.rules.heist.records import Aspect, Body, Effort, Guard, Hit, Roll
from bot.rules.heist.terms import (
    ACTIVE,
    ALERTED,
    CREW,
    GUARDS_ROLLS,
    HOUSE,
    MILD,
    SECURITY,
    STYLE,
    Ask,
    Happened,
    Outcome,
    Status,
    Track,
    Verb,
)

ORDINARY = 2
"""Ruling: the opposition to casing or an overcome for which the GM has named none, and the least to an advantage."""
_SOCIAL = ("Deceive", "Empathy", "Provoke", "Rapport")
_BOOST_ON_A_TIE = (Verb.ATTACK, Verb.ADVANTAGE)


def blocked_zones(game: Game, member: int) -> tuple[int, ...]:
    authority = game.play.members[member].authority
    blocked = {guard.zone for guard in game.play.guards if guard.mood is ALERTED and guard.zone not in authority}
    return tuple(sorted(blocked)) if blocked else ()


def dash_paths(game: Game, member: int) -> Ways:
    return game.floor.dashes(game.play.members[member].zone, blocked_zones(game, member))


def prepare(game: Game, verb: Verb, member: int, skill: str, target: int, opposition: int | None = None) -> Roll:
    """A roll before its dice. `target` is a guard's number, or for a dash a zone."""
    play, house, who = game.play, game.house, game.play.members[member]
    mine = Effort(skill, game.sheets[member].skill(skill))
    roll = Roll(verb, member, mine, Effort("opposition", ORDINARY if opposition is None else opposition))

    if verb in GUARDS_ROLLS:
        _oppose(game, roll, target, _guards_skill(game, roll, target))
        return roll
    for helper in _helpers(game, member):
        mine.help += can_help(game, helper, skill)
    if verb is Verb.TASK and (task := play.zones[who.zone].task):
        roll.house.value, roll.text = task.opposition or 0, task.text
    elif verb is Verb.DASH:
        # Ruling: the opposition is the number of zones, or else whoever blocks, with one more for each further zone.
        roll.target, roll.house.value = target, len(dash_paths(game, member)[target])
        if blocker := game.blocker(who, who.zone):
            further = roll.house.value - 1
            _oppose(game, roll, blocker.number, "Athletics")
            roll.house.value += further
    elif verb in (Verb.CALM, Verb.ATTACK):
        _oppose(game, roll, target, _guards_skill(game, roll, target))
    elif verb in (Verb.DISARM, Verb.HIDE_BODY):
        roll.house = Effort(SECURITY, house.security)
    elif verb is Verb.ADVANTAGE and opposition is None:
        # Ruling: the House grows wary, or a crew could stay Outside until it had invokes enough for anything.
        roll.house = Effort(SECURITY, max(ORDINARY, house.security) + play.advantages_tried)
    return roll


def _oppose(game: Game, roll: Roll, guard: int, skill: str) -> None:
    roll.guard, roll.house.skill, roll.house.value = guard, skill, game.guard_skill(guard, skill)


def _guards_skill(game: Game, roll: Roll, guard: int) -> str:
    if roll.verb is Verb.STRIKE:
        return "Fight"
    if roll.verb is Verb.ATTACK:
        defences = {"Fight": ("Fight", "Athletics"), "Provoke": ("Empathy",)}.get(roll.crew.skill, ("Athletics",))
        return max(defences, key=lambda defence: game.guard_skill(guard, defence))
    return "Empathy" if roll.crew.skill in _SOCIAL else "Notice"


def _helpers(game: Game, member: int) -> list[int]:
    members = enumerate(game.play.members)
    return [index for index, helper in members if helper.helping == member and helper.status is ACTIVE]


def can_help(game: Game, helper: int, skill: str) -> bool:
    return game.sheets[helper].skill(skill) >= 1


def note_wasted_help(game: Game, roll: Roll) -> None:
    for helper in _helpers(game, roll.member):
        if not can_help(game, helper, roll.crew.skill):
            game.note(Event(Happened.HELP_WASTED, helper, text=roll.crew.skill))


def require_fair(opposition: int | None, viewer: Viewer) -> None:
    if opposition is not None and opposition < ORDINARY and not viewer.is_gm:
        raise UserError("Only the GM can make it easier than Fair (+2), by running this with the character option.")


def may_name_opposition(verb: Verb, viewer: Viewer) -> bool:
    """A player who named Fair for every advantage would never meet the House's Security."""
    return viewer.is_gm or verb is not Verb.ADVANTAGE


def check(roll: Roll) -> Check[Outcome]:
    crew = Side(fate.FOUR_DICE, (Modifier(roll.crew.skill, roll.crew.value + roll.crew.help),))
    house = Side(fate.FOUR_DICE if roll.guard is not None else (), (Modifier(roll.house.skill, roll.house.value),))
    return fate.check(crew, house) if roll.crew_acts else fate.check(house, crew)


def throw(game: Game, roll: Roll) -> None:
    game.play.roll = roll
    roll_dice(game, roll)


def roll_dice(game: Game, roll: Roll) -> None:
    actor, defender = (roll.crew, roll.house) if roll.crew_acts else (roll.house, roll.crew)
    actor.faces = fate.faces(game.dice)
    if roll.guard is not None:
        defender.faces = fate.faces(game.dice)
    game.note(Event(Happened.ROLLED, roll=Result.of(roll)))


def invokables(game: Game, roll: Roll, *, crew: bool) -> list[Invokable]:
    """Release 0.1.0's form of `invokes.available`."""
    return invokes.available(game, roll, CREW if crew else HOUSE)


def settle(game: Game, roll: Roll) -> None:
    game.play.roll = game.asking = None
    verb, shifts = roll.verb, roll.shifts
    if verb in GUARDS_ROLLS:
        _settle_guards_roll(game, roll, game.guard(roll.guard), shifts)
        return
    zone = game.play.members[roll.member].zone
    if verb is Verb.ATTACK:
        _settle_attack(game, roll, game.guard(roll.guard))
    elif verb is Verb.ADVANTAGE:
        _settle_advantage(game, roll)
    elif shifts >= 0:
        _overcome(game, roll)
    earns_a_boost = shifts == 0 if verb in _BOOST_ON_A_TIE else shifts >= STYLE
    if earns_a_boost:
        _boost(game, roll.member, None)
    if shifts <= 0 and verb is Verb.TASK:
        game.disturb(zone)
    if shifts < 0:
        _fail(game, roll, zone)


def _fail(game: Game, roll: Roll, zone: int) -> None:
    for guard in game.guards_in(zone):
        game.alert(guard)
    if roll.verb is Verb.TASK and (task := game.play.zones[zone].task):
        strike(game, Hit(roll.member, -roll.shifts, task.track))
    if roll.verb is Verb.ATTACK and -roll.shifts >= STYLE:
        _boost(game, None, roll.guard)


def _settle_advantage(game: Game, roll: Roll) -> None:
    if roll.shifts > 0:
        name = roll.text or f"{roll.crew.skill} pays off"
        free = 2 if roll.shifts >= STYLE else 1
        game.add_aspect(Aspect(name, crew=True, free=free))
        game.note(Event(Happened.ADVANTAGE, number=free, text=name))
    elif roll.shifts < 0:
        name = roll.text or f"{roll.crew.skill} goes wrong"
        game.add_aspect(Aspect(name, crew=False, free=1))
        game.note(Event(Happened.BACKFIRED, number=1, text=name))


def _overcome(game: Game, roll: Roll) -> None:
    play, member = game.play, roll.member
    zone = play.members[member].zone
    if roll.verb is Verb.DASH:
        for step in dash_paths(game, member)[roll.target]:
            game.enter(member, step)
    elif roll.verb is Verb.TASK and (task := play.zones[zone].task):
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
    if roll.shifts == 0 and roll.verb is not Verb.TASK and not game.computer_gm:
        game.note(Event(Happened.MINOR_COST))


def _settle_attack(game: Game, roll: Roll, guard: Guard) -> None:
    physical = roll.crew.skill != "Provoke"
    enough = 1 if guard.hurt else MILD + 1
    if roll.shifts >= enough:
        _take_out(game, guard, Body(guard.zone, roll.member) if physical else None)
        # Ruling: style trades a shift for a boost only where the guard goes down without that shift.
        if roll.shifts >= STYLE and roll.shifts > enough:
            game.note(Event(Happened.SPARE_SHIFT, roll.member))
            _boost(game, roll.member, None)
        return
    if roll.shifts > 0:
        guard.hurt = True
        game.add_aspect(Aspect(f"{game.guard_name(guard.number)} is hurt", crew=True, free=1, guard=guard.number))
        game.note(Event(Happened.GUARD_HURT, guard=guard.number))
    if physical:
        game.alert(guard)


def _take_out(game: Game, guard: Guard, body: Body | None) -> None:
    game.remove_guard(guard)
    for named in game.play.named:
        if named.number == guard.number:
            named.taken_out = True
    if body:
        game.play.bodies.append(body)
    game.note(Event(Happened.GUARD_FELLED if body else Happened.GUARD_DOWN, guard=guard.number))


def _settle_guards_roll(game: Game, roll: Roll, guard: Guard, shifts: int) -> None:
    if shifts <= -STYLE:
        _boost(game, roll.member, None)
    elif shifts < 0:
        return
    elif roll.verb is Verb.DETECT and shifts > 0:
        game.alert(guard)
    elif roll.verb is Verb.DETECT:
        game.make_suspicious(guard, guard.zone)
    elif shifts > 0:
        strike(game, Hit(roll.member, shifts, Track.PHYSICAL))
    else:
        _boost(game, None, guard.number)


def _boost(game: Game, member: int | None, guard: int | None) -> None:
    """Ruling: a character's boost lasts to the end of the next exchange, so that they cannot be hoarded."""
    lapses = None if member is None else game.play.exchange + 1
    game.add_aspect(Aspect("Boost", member is not None, free=1, boost=True, member=member, guard=guard, lapses=lapses))
    game.note(Event(Happened.BOOST, member, guard))


def absorptions(game: Game, hit: Hit) -> list[Absorption]:
    marked = game.play.members[hit.member].stress.get(hit.track, [])
    return game.sheets[hit.member].ways_to_absorb(hit.shifts, hit.track, marked)


def strike(game: Game, hit: Hit) -> None:
    game.note(Event(Happened.HIT, hit.member, number=hit.shifts, text=hit.track))
    game.play.hit = hit
    follow_order(game, hit)


def follow_order(game: Game, hit: Hit) -> None:
    """Take a hit without asking, if there is no choice or the standing order has made it."""
    ways, order = absorptions(game, hit), orders.on_hits(game, hit.member)
    if not ways:
        absorb(game, hit, None)
    elif goes_without_asking(order, ways[0]):
        absorb(game, hit, ways[0])


def goes_without_asking(order: Ask, gentlest: Absorption) -> bool:
    return order is Ask.NEVER or (order is Ask.MATTERS and not gentlest.slots)


def absorb(game: Game, hit: Hit, way: Absorption | None) -> None:
    """With no way, the character is taken out."""
    member, sheet = game.play.members[hit.member], game.sheets[hit.member]
    game.play.hit = None
    if way is None:
        member.status = Status.TAKEN_OUT
        game.grief.append(member.zone)
        game.note(Event(Happened.TAKEN_OUT, hit.member))
        return
    if way.box:
        member.stress.setdefault(hit.track, []).append(way.box)
    taken = fate.consequences_of(way, hit.track)
    member.consequences_taken += len(taken)
    game.sheets[hit.member] = replace(sheet, consequences=(*sheet.consequences, *taken))
    for consequence in taken:
        game.add_aspect(Aspect(consequence.text, crew=False, free=1, member=hit.member))
    game.note(Event(Happened.ABSORBED, hit.member, number=way.box, text=", ".join(c.text for c in taken)))
