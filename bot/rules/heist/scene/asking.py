"""Invoking on a roll away from the board: who is asked, with what, and what it costs."""

from msgspec.structs import replace

from bot.core.records import Records
from bot.core.world import Character
from bot.rules.heist import invokes, orders
from bot.rules.heist.game import Invokable
from bot.rules.heist.scene.records import Attempt, SceneAspect, Side
from bot.rules.heist.scene.stage import Stage, gms_fate_points, scene_of, sheet_or_blank
from bot.rules.heist.terms import BONUS, STYLE, Action, Ask

_WORST_DICE = (-1, -1, -1, -1)


def actor_and_shifts(attempt: Attempt) -> tuple[Side, int]:
    """Whoever acts, and how far ahead they are. When the roller defends, that is the other side."""
    if attempt.action is Action.DEFEND:
        return attempt.against, -attempt.shifts
    return attempt.roller, attempt.shifts


def available(records: Records, attempt: Attempt, side: Side) -> list[Invokable]:
    """Stunts, then free invokes, then what costs a fate point."""
    free = dict.fromkeys(aspect.name for aspect in _with_free_invokes(records, attempt, side))
    choices = [Invokable(name, True) for name in free]
    if _purse(records, side):
        invokes.add_paid(choices, _to_pay_for(records, attempt, side), attempt.paid)
    if side.character is None:
        return choices
    return invokes.stunts_for(sheet_or_blank(records, side.character), side.effort) + choices


def _is_crew(records: Records, side: Side) -> bool:
    return side.character is not None and records.need(Character, side.character).owner is not None


def _purse(records: Records, side: Side) -> int:
    return sheet_or_blank(records, side.character).fate_points if side.character else gms_fate_points(records)


def _with_free_invokes(records: Records, attempt: Attempt, side: Side) -> list[SceneAspect]:
    found, crew = [], _is_crew(records, side)
    for aspect in scene_of(records).aspects:
        if aspect.holder:
            is_theirs = aspect.holder == side.character
        elif aspect.is_fleeting:
            is_theirs = aspect.crew == crew and aspect.against == attempt.other(side).character
        else:
            is_theirs = aspect.crew == crew and (aspect.against is None or aspect.against != side.character)
        if is_theirs and aspect.free:
            found.append(aspect)
    return found


def _to_pay_for(records: Records, attempt: Attempt, side: Side) -> list[str]:
    """The aspects of a GM's character are secret until the GM invokes them. Consequences were taken in the open."""
    names = list(sheet_or_blank(records, side.character).aspects) if side.character else []
    names += [aspect.name for aspect in scene_of(records).aspects if not aspect.is_fleeting]
    other = attempt.other(side)
    if other.character:
        sheet = sheet_or_blank(records, other.character)
        names += [consequence.text for consequence in sheet.consequences]
        if _is_crew(records, other):
            names += sheet.aspects
    return names


def next_to_ask(stage: Stage, attempt: Attempt) -> Side | None:
    """None when neither side is to be asked, and the roll stands."""
    actor, shifts = actor_and_shifts(attempt)
    is_an_attack = attempt.action in (Action.ATTACK, Action.DEFEND)
    sides = invokes.order_of_asking(actor, attempt.other(actor), shifts, could_do_better=is_an_attack or shifts < STYLE)
    if attempt.action is Action.DEFEND and 0 < attempt.shifts < STYLE:
        sides.append(attempt.roller)
    return next((side for side in sides if not side.effort.stands and _is_to_be_asked(stage, attempt, side)), None)


def _is_to_be_asked(stage: Stage, attempt: Attempt, side: Side) -> bool:
    records = stage.records
    choices = available(records, attempt, side)
    if not choices or not (stage.is_crew(side.character) or _is_worth_asking_the_gm(stage, attempt, side, choices)):
        return False
    order = stage.or_usual(stage.sheet(side.character).invokes) if side.character else stage.scene.gm_invokes
    if order is not Ask.MATTERS:
        return order is Ask.ALWAYS
    behind = attempt.other(side).effort.total - side.effort.total
    stunts = sum(choice.stunt for choice in choices)
    free = sum(aspect.free for aspect in _with_free_invokes(records, attempt, side))
    paid = min(_purse(records, side), sum(not choice.free for choice in choices))
    if not free + paid:
        return 0 <= behind <= BONUS * stunts
    # Whether a reroll could help would give away a GM's character's dice, and so their skill.
    faces = side.effort.faces if side.character is None or _is_crew(records, side) else _WORST_DICE
    return orders.could_make_up(behind, faces, stunts + free + paid)


def _is_worth_asking_the_gm(stage: Stage, attempt: Attempt, side: Side, choices: list[Invokable]) -> bool:
    """Ruling: as on the board, the GM is not stopped for a character's own aspects alone.

    Against a number, it takes something of the GM's, or a consequence.
    """
    if side.character:
        other = attempt.other(side).character
        theirs = stage.sheet(other).aspects if stage.is_crew(other) and other else ()
        return any(choice.free or choice.name not in theirs for choice in choices)
    if not attempt.has_gm or not stage.is_crew(attempt.roller.character):
        return False
    worth = [aspect.name for aspect in stage.scene.aspects if not aspect.crew]
    worth += [consequence.text for consequence in stage.sheet(attempt.roller.character or "").consequences]
    return any(choice.free or choice.name in worth for choice in choices)


def pay(stage: Stage, attempt: Attempt, side: Side, chosen: Invokable) -> None:
    if chosen.stunt:
        return
    if chosen.free:
        stage.spend(next(one for one in _with_free_invokes(stage.records, attempt, side) if one.name == chosen.name))
        return
    attempt.paid.append(chosen.name)
    left = _purse(stage.records, side) - 1
    if side.character:
        stage.records.save(replace(stage.sheet(side.character), fate_points=left))
    else:
        stage.records.save(replace(stage.scene, gm_fate_points=left))
    other = attempt.other(side).character
    is_their_own = side.character is not None and chosen.name in stage.sheet(side.character).aspects
    if other and not is_their_own and invokes.is_about(stage.sheet(other), chosen.name):
        stage.records.save(replace(stage.sheet(other), fate_owed=stage.sheet(other).fate_owed + 1))
