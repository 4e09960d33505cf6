"""Hits, conceding and recovery, away from the board."""

from msgspec.structs import replace

from bot.core import UserError, names
from bot.core.records import Records
from bot.core.world import Character
from bot.rules.heist import fate, rolls
from bot.rules.heist.fate import Absorption, Consequence
from bot.rules.heist.records import Heist
from bot.rules.heist.scene.records import MAX_OPEN, OpenHit, OpenRoll, SceneAspect, Treatment
from bot.rules.heist.scene.stage import Stage, place_in_a_heist, sheet_or_blank, stress_on_a_board
from bot.rules.heist.terms import Action, Happened, Out, Status, Track

ON_ONESELF = 2
"""How much harder it is to treat one's own consequence."""


def require_in_the_fight(records: Records, who: Character) -> None:
    place = place_in_a_heist(records, who.id)
    if place and place[1].status is not Status.ACTIVE:
        raise UserError(f"{who.name} is {place[1].status}.")
    if out := sheet_or_blank(records, who.id).out:
        raise UserError(f"{who.name} is out of the fight ({out}) until the scene ends, with /heist scene.")


def ways(records: Records, hit: OpenHit) -> list[Absorption]:
    on_a_board = stress_on_a_board(records, hit.character).get(hit.track, [])
    return sheet_or_blank(records, hit.character).ways_to_absorb(hit.shifts, hit.track, on_a_board)


def deal(stage: Stage, who: Character, shifts: int, track: Track) -> OpenHit:
    """A hit from the GM."""
    require_in_the_fight(stage.records, who)
    if len(stage.records.linked_to(OpenHit, [who.id])) >= MAX_OPEN:
        raise UserError(f"{who.name} has {MAX_OPEN} hits still to take, which is the most.")
    stage.require_room_for_a_question()
    hit = OpenHit(who.id, shifts, track, by_crew=not who.owner)
    strike(stage, hit)
    return hit


def strike(stage: Stage, hit: OpenHit) -> None:
    """The hit is left open, unless there is no choice or the standing order has made it."""
    stage.note(Happened.HIT, hit.character, hit.shifts, hit.track)
    possible = ways(stage.records, hit)
    if not possible or rolls.goes_without_asking(stage.or_usual(stage.sheet(hit.character).hits), possible[0]):
        take_gently(stage, hit)
    else:
        stage.records.save(hit)


def take_gently(stage: Stage, hit: OpenHit) -> None:
    absorb(stage, hit, next(iter(ways(stage.records, hit)), None))


def absorb(stage: Stage, hit: OpenHit, way: Absorption | None) -> None:
    """With no way, the character is taken out."""
    stage.records.delete(hit)
    if way is None:
        _take_out(stage, hit.character)
        return
    sheet, taken = stage.sheet(hit.character), fate.consequences_of(way, hit.track)
    if way.box:
        sheet = replace(sheet, stress=sheet.stress | {hit.track: (*sheet.stress.get(hit.track, ()), way.box)})
    count = sheet.consequences_taken + len(taken)
    stage.records.save(replace(sheet, consequences=(*sheet.consequences, *taken), consequences_taken=count))
    stage.note(Happened.ABSORBED, hit.character, way.box, ", ".join(one.text for one in taken))
    for one in taken:
        stage.add_aspect(SceneAspect(one.text, hit.by_crew, 1, against=hit.character, consequence=True))


def _take_out(stage: Stage, character: str) -> None:
    stage.note(Happened.TAKEN_OUT, character)
    if place := place_in_a_heist(stage.records, character):
        stage.records.save(_with_member_taken_out(place[0], character))
    else:
        stage.records.save(replace(stage.sheet(character), out=Out.TAKEN_OUT))


def _with_member_taken_out(heist: Heist, character: str) -> Heist:
    play = heist.play.copy()
    index = [member.character for member in play.members].index(character)
    play.members[index].status = Status.TAKEN_OUT
    if play.roll and play.roll.member == index:
        play.roll = None
    if play.hit and play.hit.member == index:
        play.hit = None
    return replace(heist, play=play)


def require_free_to_concede(records: Records, who: Character) -> None:
    require_in_the_fight(records, who)
    attempts = [roll.attempt for roll in records.linked_to(OpenRoll, [who.id])]
    fighting = any(attempt.action in (Action.ATTACK, Action.DEFEND) for attempt in attempts)
    if fighting or records.linked_to(OpenHit, [who.id]):
        raise UserError(f"Conceding comes before the dice. Settle {who.name}'s open attack or hit first, from /inbox.")


def concede(stage: Stage, who: Character) -> None:
    require_free_to_concede(stage.records, who)
    sheet = stage.sheet(who.id)
    stage.records.save(replace(sheet, out=Out.CONCEDED))
    stage.note(Happened.GAVE_IN, who.id)
    stage.gain_fate(who.id, 1 + sheet.consequences_taken)


def clear_stress(stage: Stage, who: Character) -> None:
    if stage.sheet(who.id).stress:
        stage.records.save(replace(stage.sheet(who.id), stress={}))
        stage.note(Happened.STRESS_CLEARED, who.id)


def bring_back(stage: Stage, who: Character) -> None:
    if stage.sheet(who.id).out:
        stage.records.save(replace(stage.sheet(who.id), out=None))
        stage.note(Happened.BACK_IN, who.id)


def to_treat(records: Records, patient: Character, typed: str | None) -> Consequence:
    """The consequence that was named, or else the mildest that has not been treated."""
    every = sorted(sheet_or_blank(records, patient.id).consequences, key=lambda one: one.shifts)
    if typed is not None:
        text = names.find(typed, [names.Called(one.text) for one in every], "consequence").name
        every = [one for one in every if one.text == text]
    if not every:
        raise UserError(f"{patient.name} has no consequence to recover from.")
    for consequence in every:
        if consequence.heals_in is None:
            return consequence
    raise UserError(f"{patient.name} has been treated already, and now needs only time.")


def opposition_to_treating(consequence: Consequence, healer: Character, patient: Character) -> int:
    return consequence.shifts + (ON_ONESELF if healer.id == patient.id else 0)


def treat(stage: Stage, treatment: Treatment, text: str) -> None:
    sheet = stage.sheet(treatment.patient)
    consequences = list(sheet.consequences)
    for place, one in enumerate(consequences):
        if one.text == text and one.heals_in is None:
            consequences[place] = replace(one, text=treatment.new_name or text, heals_in=2)
            stage.records.save(replace(sheet, consequences=tuple(consequences)))
            stage.note(Happened.TREATED, treatment.patient, one.shifts, consequences[place].text)
            stage.forget_cleared_consequences(treatment.patient)
            return
