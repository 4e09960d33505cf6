"""Compels: a complication that comes of an aspect, for a fate point."""

from msgspec.structs import replace

from bot.core import UserError, names
from bot.core.world import Character, Viewer, name_of
from bot.rules.heist.scene.records import MAX_OPEN, Compel
from bot.rules.heist.scene.stage import Stage
from bot.rules.heist.terms import Happened


def offer(stage: Stage, compel: Compel) -> None:
    _keep(stage, compel)
    _note(stage, Happened.COMPEL_OFFERED, compel)


def propose(stage: Stage, compel: Compel, by: Viewer, name: str) -> None:
    """A player's, which the GM must agree to."""
    volunteered = stage.records.need(Character, compel.character).owner == by.user
    _keep(stage, replace(compel, agreed=False, volunteered=volunteered))
    _note(stage, Happened.COMPEL_PROPOSED, compel, name)


def _keep(stage: Stage, compel: Compel) -> None:
    name, others = name_of(stage.records, compel.character), stage.records.linked_to(Compel, [compel.character])
    if any(names.fold(other.aspect) == names.fold(compel.aspect) for other in others):
        raise UserError(f"A compel of that aspect on {name} is waiting for an answer already.")
    if len(others) >= MAX_OPEN:
        raise UserError(f"{name} has {MAX_OPEN} compels waiting for an answer, which is the most.")
    stage.require_room_for_a_question()
    stage.records.save(compel)


def accept(stage: Stage, compel: Compel) -> None:
    """When the GM accepts a proposal about another player's character, it is then that player's to answer."""
    if not (compel.agreed or compel.volunteered) and stage.is_crew(compel.character):
        stage.records.save(replace(compel, agreed=True))
        _note(stage, Happened.COMPEL_OFFERED, compel)
        return
    stage.records.delete(compel)
    _note(stage, Happened.COMPEL_ACCEPTED, compel)
    stage.gain_fate(compel.character, 1)


def refuse(stage: Stage, compel: Compel) -> None:
    if not compel.agreed:
        drop(stage, compel)
        return
    if not stage.sheet(compel.character).fate_points:
        name = name_of(stage.records, compel.character)
        raise UserError(f"Refusing costs a fate point, and {name} has none. Accept it, or ask for it to be withdrawn.")
    stage.records.delete(compel)
    stage.note(Happened.COMPEL_REFUSED, compel.character, text=compel.aspect)
    stage.gain_fate(compel.character, -1)


def drop(stage: Stage, compel: Compel) -> None:
    """Ruling: this is the default too, since silence should cost neither a fate point nor a complication."""
    stage.records.delete(compel)
    stage.note(Happened.COMPEL_DROPPED, compel.character, text=compel.aspect)


def _note(stage: Stage, what: Happened, compel: Compel, by: str | None = None) -> None:
    stage.note(what, compel.character, text=compel.aspect, other=by)
    if compel.complication:
        stage.note(Happened.COMPLICATION, text=compel.complication)
