"""The scene itself, compels, and conceding away from the board."""

from typing import Annotated

from msgspec.structs import replace

from bot.campaign import roster
from bot.core import UserError, names
from bot.core.text import bold, counted, shorten
from bot.core.world import Character
from bot.rules.heist.scene import compels, endings, harm
from bot.rules.heist.scene.records import Compel
from bot.rules.heist.scene.stage import place_in_a_heist, scene_of, sheet_or_blank
from bot.rules.heist.terms import Ask, Span
from bot.rules.heist.view.scene import see_scene
from bot.ui import Button, Card, Nature, Option, Turn, action, command, options
from bot.ui.cards import MAX_CHOICE, Style
from cogs.heist.options import typed_character
from cogs.heist.scene import questions
from cogs.heist.wording import scene


@command("heist scene", Nature.CHANGES)
def show_or_end(
    turn: Turn,
    end: Annotated[Span | None, Option("GM: a scene clears stress and aspects, and a session refreshes too")] = None,
    invokes: Annotated[Ask | None, Option("GM: when a roll against a number asks if you invoke")] = None,
) -> None:
    """See the scene's aspects and who is hurt, or end it"""
    if invokes is not None:
        turn.require_gm()
        turn.records.save(replace(scene_of(turn.records), gm_invokes=invokes))
    if end is None:
        turn.reply(scene_card(turn))
    else:
        _end(turn, end)


def scene_card(turn: Turn, lead: str = "") -> Card:
    may_end = turn.is_gm or not turn.campaign.gms
    buttons = [Button(f"End the {span}", end_by_button.route(span)) for span in Span] if may_end else []
    return Card(f"{lead}\n{scene.scene(see_scene(turn.records, turn.viewer))}".strip(), buttons)


@action("heist.span", Nature.CHANGES)
async def end_by_button(turn: Turn, span: Span) -> None:
    await turn.require_first_press()
    _end(turn, span)


def _end(turn: Turn, span: Span) -> None:
    if turn.campaign.gms:
        turn.require_gm()
    stage = questions.stage_of(turn)
    endings.end(stage, span)
    questions.announce(turn, stage)


def _aspects_of(turn: Turn, who: Character | None) -> list[str]:
    """Those that the caller may know of, and that could be compelled."""
    found: list[str] = []
    if who:
        sheet, place = sheet_or_blank(turn.records, who.id), place_in_a_heist(turn.records, who.id)
        found += sheet.aspects if who.owner or turn.is_gm else ()
        found += [consequence.text for consequence in sheet.consequences]
        found += [aspect.name for aspect in place[0].play.aspects if not aspect.boost] if place else ()
    return found + [aspect.name for aspect in scene_of(turn.records).aspects if not aspect.is_fleeting]


def _compellable(turn: Turn) -> list[str]:
    return list(dict.fromkeys(shorten(name, MAX_CHOICE) for name in _aspects_of(turn, typed_character(turn))))


@command("heist compel", Nature.CHANGES)
async def compel(
    turn: Turn,
    character: Annotated[str, Option("Whose life gets harder", suggest=options.characters)],
    aspect: Annotated[str, Option("Theirs or the scene's", suggest=_compellable, anything=True)],
    complication: Annotated[str, Option("What goes wrong")] = "",
) -> None:
    """Offer a complication for a fate point, or as a player propose one"""
    who = turn.records.find(Character, character)
    known = {names.fold(shorten(name, MAX_CHOICE)): name for name in _aspects_of(turn, who)}
    offered = Compel(
        who.id,
        known.get(names.fold(aspect)) or names.valid_phrase(aspect, "An aspect"),
        names.valid_phrase(complication, "A complication") if complication.strip() else "",
    )
    if who.owner is None:
        turn.require_a_gm_to_exist()
    stage = questions.stage_of(turn)
    if turn.is_gm or not turn.campaign.gms:
        compels.offer(stage, offered)
    else:
        compels.propose(stage, offered, turn.viewer, turn.caller.name)
    await questions.tell(turn, stage, offered.id, by="" if turn.campaign.gms else turn.caller.name)


def ask_to_concede(turn: Turn, who: Character) -> None:
    harm.require_free_to_concede(turn.records, who)
    points = counted(1 + sheet_or_blank(turn.records, who.id).consequences_taken, "fate point")
    text = f"{bold(who.name)} gives up the fight until the scene ends, and earns {points}. Concede?"
    turn.reply(Card(text, [Button("Concede", concede.route(who.id), Style.DANGER)]))


@action("heist.yield", Nature.CHANGES)
def concede(turn: Turn, character: str) -> None:
    who = turn.records.need(Character, character)
    roster.require_control(turn.viewer, who)
    place = place_in_a_heist(turn.records, who.id)
    if place and place[0].play.exchange:
        raise UserError(f"{who.name} is in a heist now. Run /heist concede again to give up there.")
    turn.records.asked_for.append(who)
    stage = questions.stage_of(turn)
    harm.concede(stage, who)
    questions.announce(turn, stage)
