"""A roll away from the board, from its dice to what it does."""

from msgspec.structs import replace

from bot.core import UserError
from bot.core.records import Records, new_id
from bot.core.world import Character, name_of
from bot.rules.heist import fate, invokes
from bot.rules.heist.facts import Contender, Contest, Rolled, SceneEvent
from bot.rules.heist.game import Invokable
from bot.rules.heist.records import Effort, House
from bot.rules.heist.rolls import ORDINARY
from bot.rules.heist.scene import asking, harm
from bot.rules.heist.scene.records import MAX_OPEN, Attempt, OpenHit, OpenRoll, SceneAspect, Side
from bot.rules.heist.scene.stage import Stage, sheet_or_blank
from bot.rules.heist.terms import STYLE, Action, Happened, Track, outcome

_OPPOSED_BY = {
    "Burglary": ("Notice",),
    "Deceive": ("Empathy",),
    "Empathy": ("Deceive",),
    "Fight": ("Athletics", "Fight"),
    "Investigate": ("Deceive", "Stealth"),
    "Notice": ("Stealth",),
    "Provoke": ("Will",),
    "Rapport": ("Will", "Rapport"),
    "Shoot": ("Athletics",),
    "Stealth": ("Notice",),
}
"""Ruling: the other character uses the better of these, and meets any other skill with the same one."""
_DEFENDS_AGAINST = {"Athletics": ("Fight", "Shoot"), "Will": ("Provoke",)}
_MENTAL = ("Deceive", "Empathy", "Provoke", "Rapport", "Will")


def side(records: Records, who: Character, skill: str) -> Side:
    return Side(who.id, Effort(skill, _rating(records, who, skill)))


def _rating(records: Records, who: Character, skill: str) -> int:
    """A guard of a House has its numbers for whatever their own sheet leaves out."""
    sheet, house = sheet_or_blank(records, who.id), records.get(House, who.site)
    return house.guard_skill(skill) if house and skill not in sheet.skills else sheet.skill(skill)


def number(opposition: int | None) -> Side:
    return Side(None, Effort("opposition", ORDINARY if opposition is None else opposition))


def opposing_skill(records: Records, who: Character, action: Action, skill: str) -> str:
    if action is Action.DEFEND:
        skills = _DEFENDS_AGAINST.get(skill, ("Fight",))
    else:
        skills = _OPPOSED_BY.get(skill, ("Athletics",) if action is Action.ATTACK else (skill,))
    return max(skills, key=lambda one: _rating(records, who, one))


def usual_track(skill: str) -> Track:
    return Track.MENTAL if skill in _MENTAL else Track.PHYSICAL


def throw(stage: Stage, attempt: Attempt, stunt: str | None = None) -> str:
    """Gives the id that the roll has while it is open, and that its hit has after that."""
    _require_possible(stage, attempt)
    _make_room(stage, attempt)
    attempt.roller.effort.faces = fate.faces(stage.dice)
    if attempt.against.character:
        attempt.against.effort.faces = fate.faces(stage.dice)
    if stunt:
        attempt.roller.effort.stunts.append(stunt)
    _note_roll(stage, attempt)
    if stunt:
        stage.note(Happened.STUNT, attempt.roller.character, text=stunt)
    key = new_id()
    _carry_on(stage, attempt, key)
    return key


def _require_possible(stage: Stage, attempt: Attempt) -> None:
    if attempt.roller.character == attempt.against.character:
        raise UserError("A character cannot roll against themselves.")
    if attempt.action in (Action.ATTACK, Action.DEFEND):
        for key in filter(None, (attempt.roller.character, attempt.against.character)):
            harm.require_in_the_fight(stage.records, stage.records.need(Character, key))
    if attempt.action is Action.ADVANTAGE:
        stage.require_room_for(attempt.about)


def _make_room(stage: Stage, attempt: Attempt) -> None:
    """Past the most, the oldest that waits for the roller stands. Nobody else's choice is ever made for them."""
    roller = attempt.roller.character or ""
    theirs = [roll for roll in stage.records.all(OpenRoll) if roll.attempt.roller.character == roller]
    theirs.sort(key=lambda roll: roll.attempt.place)
    attempt.place = theirs[-1].attempt.place + 1 if theirs else 0
    if len(theirs) >= MAX_OPEN:
        oldest = next((roll for roll in theirs if roll.asks_roller), None)
        if oldest:
            stage.note(Happened.LEFT_TO_STAND, roller, MAX_OPEN)
            stand(stage, oldest)
        if oldest is None or stage.records.get(OpenRoll, oldest.id) or stage.records.get(OpenHit, oldest.id):
            name = name_of(stage.records, roller)
            raise UserError(f"{name} has {MAX_OPEN} rolls open, which is the most. One must be answered first.")
    stage.require_room_for_a_question()


def invoke(stage: Stage, roll: OpenRoll, chosen: Invokable, *, reroll: bool) -> None:
    roll = replace(roll, attempt=roll.attempt.copy())
    attempt, asked = roll.attempt, roll.asked
    asking.pay(stage, attempt, asked, chosen)
    what = invokes.improve(asked.effort, chosen, stage.dice, reroll=reroll)
    attempt.roller.effort.stands = attempt.against.effort.stands = False
    stage.note(what, asked.character, 0 if chosen.free else 1, chosen.name)
    _note_roll(stage, attempt)
    _carry_on(stage, attempt, roll.id)


def stand(stage: Stage, roll: OpenRoll) -> None:
    """For the side that is asked. The other may be asked next."""
    roll = replace(roll, attempt=roll.attempt.copy())
    roll.asked.effort.stands = True
    if asking.next_to_ask(stage, roll.attempt):
        _carry_on(stage, roll.attempt, roll.id)
    else:
        close(stage, roll)


def close(stage: Stage, roll: OpenRoll) -> None:
    """The roll stands for both sides."""
    stage.note(Happened.STOOD, roll.attempt.roller.character, text=outcome(roll.attempt.shifts).value)
    _settle(stage, roll.attempt, roll.id)


def _carry_on(stage: Stage, attempt: Attempt, key: str) -> None:
    if asked := asking.next_to_ask(stage, attempt):
        stage.records.save(OpenRoll(attempt, asked is attempt.roller, id=key))
    else:
        _settle(stage, attempt, key)


def _note_roll(stage: Stage, attempt: Attempt) -> None:
    patient = name_of(stage.records, attempt.treatment.patient) if attempt.treatment else ""
    roller, against = _contender(stage, attempt.roller), _contender(stage, attempt.against)
    contest = Contest(attempt.action, roller, against, attempt.about, patient)
    stage.events.append(SceneEvent(Happened.ROLLED, contest=contest))


def _contender(stage: Stage, one: Side) -> Contender:
    name = name_of(stage.records, one.character) if one.character else ""
    return Contender(name, Rolled.of(one.effort), gms=not stage.is_crew(one.character))


def _settle(stage: Stage, attempt: Attempt, key: str) -> None:
    if roll := stage.records.get(OpenRoll, key):
        stage.records.delete(roll)
    if attempt.action is Action.OVERCOME:
        _settle_overcome(stage, attempt)
    elif attempt.action is Action.ADVANTAGE:
        _settle_advantage(stage, attempt)
    else:
        _settle_attack(stage, attempt, key)


def _settle_overcome(stage: Stage, attempt: Attempt) -> None:
    if attempt.treatment and attempt.shifts >= 0:
        harm.treat(stage, attempt.treatment, attempt.about)
    if attempt.shifts == 0:
        stage.note(Happened.MINOR_COST)
    elif attempt.shifts >= STYLE:
        _boost(stage, attempt, attempt.roller)


def _settle_advantage(stage: Stage, attempt: Attempt) -> None:
    if attempt.shifts == 0:
        _boost(stage, attempt, attempt.roller)
        return
    winner = attempt.roller if attempt.shifts > 0 else attempt.against
    crew, free = _is_for_the_crew(stage, attempt, winner), 2 if attempt.shifts >= STYLE else 1
    # A GM's character's skill is secret, so it names nothing.
    cause = attempt.roller.effort.skill if stage.is_crew(attempt.roller.character) else "A ploy"
    name = attempt.about or f"{cause} {'pays off' if attempt.shifts > 0 else 'goes wrong'}"
    stage.add_aspect(SceneAspect(name, crew, free, against=attempt.other(winner).character))
    if crew:
        stage.note(Happened.ADVANTAGE, number=free, text=name)
    else:
        stage.note(Happened.BACKFIRED if attempt.shifts < 0 else Happened.HOUSE_ASPECT_SET, number=free, text=name)


def _settle_attack(stage: Stage, attempt: Attempt, key: str) -> None:
    attacker, shifts = asking.actor_and_shifts(attempt)
    defender = attempt.other(attacker)
    if shifts > 0 and defender.character:
        by_crew = _is_for_the_crew(stage, attempt, attacker)
        harm.strike(stage, OpenHit(defender.character, shifts, attempt.track, by_crew, id=key))
    elif shifts > 0:
        stage.note(Happened.HIT_DEALT, number=shifts)
    elif shifts == 0:
        _boost(stage, attempt, attacker)
    elif shifts <= -STYLE:
        _boost(stage, attempt, defender)


def _is_for_the_crew(stage: Stage, attempt: Attempt, one: Side) -> bool:
    """A number is on the other side from whoever rolls against it."""
    return stage.is_crew(one.character) if one.character else not stage.is_crew(attempt.roller.character)


def _boost(stage: Stage, attempt: Attempt, one: Side) -> None:
    """A number's boost is the GM's, to use against the same character."""
    if one.character:
        stage.note(Happened.BOOST, one.character)
        stage.add_aspect(SceneAspect("Boost", stage.is_crew(one.character), 1, boost=True, holder=one.character))
    elif attempt.has_gm and stage.is_crew(attempt.roller.character):
        stage.note(Happened.BOOST)
        stage.add_aspect(SceneAspect("Boost", False, 1, boost=True, against=attempt.roller.character))
