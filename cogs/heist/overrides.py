"""The GM's last word on a heist under way."""

from typing import Annotated

from bot.core import UserError, names
from bot.core.games import Move
from bot.core.text import shorten
from bot.core.world import Character
from bot.rules.heist import overrides, planning
from bot.rules.heist.facts import Event
from bot.rules.heist.match import HeistMatch
from bot.rules.heist.records import Aspect, Hit
from bot.rules.heist.scene import harm
from bot.rules.heist.scene.records import SceneAspect
from bot.rules.heist.scene.stage import scene_of
from bot.rules.heist.terms import HIGHEST, Happened, Heading, Mood, Status, Track, Verb
from bot.ui import Nature, Option, Turn, command, options
from bot.ui.cards import MAX_CHOICE
from bot.ui.games.driver import NO_CHANGE
from cogs.heist import panels
from cogs.heist.board import DRIVER
from cogs.heist.options import ZoneName, has_a_board, heist_with
from cogs.heist.scene import questions
from cogs.heist.scene.commands import scene_card


async def _in_hand(turn: Turn) -> HeistMatch:
    match = await DRIVER.here(turn)
    planning.require_quiet(match.play)
    return match


async def _laid_out(turn: Turn) -> HeistMatch:
    match = await _in_hand(turn)
    overrides.require_laid_out(match.game)
    return match


async def _tell(turn: Turn, match: HeistMatch) -> None:
    if not match.game.events:
        raise UserError(NO_CHANGE)
    match.by = turn.caller.name
    await DRIVER.step(turn, match)


@command("heist end", Nature.READS, gm=True)
async def end(turn: Turn) -> None:
    """End the heist, after confirming"""
    if not HeistMatch.in_play(turn.records):
        turn.reply(scene_card(turn, "No heist is under way, but you can end the scene."))
        return
    match = await _in_hand(turn)
    DRIVER.ask(turn, match, Move(Verb.END), panels.end_now(match.view(turn.viewer)))


@command("heist crew", Nature.CHANGES, gm=True)
async def change_member(
    turn: Turn,
    character: Annotated[str, Option("A member, or someone to add", suggest=options.characters)],
    status: Annotated[Status | None, Option("Bench them, or bring them back")] = None,
    zone: ZoneName | None = None,
    acted: Annotated[bool | None, Option("Skip their turn, or give it back")] = None,
    authority: Annotated[int | None, Option("Zones of authority to choose afresh. 0 revokes it", 0, 2)] = None,
    clear_stress: Annotated[bool, Option("Clear their stress boxes")] = False,
) -> None:
    """Add, bench, skip or move a member of the crew"""
    needs_a_heist = (zone, acted, authority) != (None, None, None) or status not in (None, Status.ACTIVE)
    if (clear_stress or status) and not (needs_a_heist or HeistMatch.in_play(turn.records)):
        _restore(turn, turn.acting(character), clear_stress=clear_stress, bring_back=status is not None)
        return
    match, who = await _in_hand(turn), turn.acting(character)
    game, member = match.game, planning.member_of(match.play, who)
    if member is None:
        member = match.add(who)
        game.note(Event(Happened.ADDED, member))
    if status is not None:
        overrides.set_status(game, member, status)
    if acted is True:
        overrides.skip_turn(game, member)
    if acted is False:
        overrides.give_turn_back(game, member)
    if authority is not None:
        overrides.set_authority(game, member, authority)
    if clear_stress:
        overrides.clear_stress(game, member)
    if zone is not None:
        overrides.require_laid_out(game)
        overrides.move_member(game, member, planning.zone_called(match.play, zone))
    await _tell(turn, match)


def _restore(turn: Turn, who: Character, *, clear_stress: bool, bring_back: bool) -> None:
    stage = questions.stage_of(turn)
    if clear_stress:
        harm.clear_stress(stage, who)
    if bring_back:
        harm.bring_back(stage, who)
    questions.announce(turn, stage)


@command("heist hit", Nature.CHANGES, gm=True)
async def deal_hit(
    turn: Turn,
    character: Annotated[str, Option("Who is hit", suggest=options.characters)],
    shifts: Annotated[int, Option("How hard", 1, 20)],
    stress: Annotated[Track, Option("Which kind")] = Track.PHYSICAL,
) -> None:
    """Deal a hit, which they take as stress or consequences"""
    who = turn.acting(character)
    match = await heist_with(turn, who)
    if match is None:
        stage = questions.stage_of(turn)
        await questions.tell(turn, stage, harm.deal(stage, who, shifts, stress).id, by=turn.caller.name)
        return
    planning.require_quiet(match.play)
    overrides.require_laid_out(match.game)
    overrides.deal_hit(match.game, Hit(match.actor_of(who), shifts, stress))
    await _tell(turn, match)


async def _aspects(turn: Turn) -> list[str]:
    found = [aspect.name for aspect in (await DRIVER.here(turn)).view(turn.viewer).aspects] if has_a_board(turn) else []
    found += [aspect.name for aspect in scene_of(turn.records).aspects]
    return list(dict.fromkeys(shorten(name, MAX_CHOICE) for name in found))


async def _guards(turn: Turn) -> list[str]:
    view = (await DRIVER.here(turn)).view(turn.viewer)
    on_the_board = [guard.name for zone in view.zones for guard in zone.guards]
    return list(dict.fromkeys([*on_the_board, *(guard.name for guard in view.staff)]))


@command("heist aspect", Nature.CHANGES, gm=True)
async def change_aspect(
    turn: Turn,
    name: Annotated[str, Option("Such as Thick Fog", suggest=_aspects, anything=True)],
    invokes: Annotated[int, Option("How many free invokes it has", 0, 9)] = 0,
    crew: Annotated[bool, Option("Whether it is the crew's to invoke, or else yours")] = True,
    remove: Annotated[bool, Option("Take it away")] = False,
    scene: Annotated[bool, Option("On the scene, although a heist has a board")] = False,
) -> None:
    """Add, change or remove an aspect, on the board or else on the scene"""
    if scene or not has_a_board(turn):
        stage = questions.stage_of(turn)
        name = next((one.name for one in stage.scene.aspects if shorten(one.name, MAX_CHOICE) == name), name)
        if remove:
            stage.remove_aspect(name)
        else:
            stage.set_aspect(SceneAspect(names.valid_phrase(name, "An aspect"), crew, invokes))
        questions.announce(turn, stage)
        return
    match = await _laid_out(turn)
    name = next((aspect.name for aspect in match.play.aspects if shorten(aspect.name, MAX_CHOICE) == name), name)
    if remove:
        overrides.remove_aspect(match.game, name)
    else:
        overrides.set_aspect(match.game, Aspect(names.valid_phrase(name, "An aspect"), crew, invokes))
    await _tell(turn, match)


@command("heist guard", Nature.CHANGES, gm=True)
async def change_guard(
    turn: Turn,
    number: Annotated[int | None, Option("Leave it out for a new guard", 1, 9_999)] = None,
    zone: ZoneName | None = None,
    heading: Annotated[Heading | None, Option("Which way they patrol")] = None,
    mood: Annotated[Mood | None, Option("Their state")] = None,
    invokes: Annotated[int | None, Option("Free invokes of that state", 0, 2)] = None,
    hurt: Annotated[bool | None, Option("Whether their consequence is taken")] = None,
    remove: Annotated[bool, Option("Take them off the board")] = False,
    name: Annotated[str | None, Option("The guard by name, in place of a number", suggest=_guards)] = None,
) -> None:
    """Add, move, change or remove a guard on the board"""
    match = await _laid_out(turn)
    game = match.game
    where = None if zone is None else planning.zone_called(match.play, zone)
    if name is not None and number is not None:
        raise UserError("Give a guard's name or their number, not both.")
    if name is not None:
        guard = overrides.guard_called(game, name, where)
    elif number is not None:
        guard = overrides.guard_numbered(game, number)
    elif where is not None:
        guard = overrides.add_guard(game, where)
    else:
        raise UserError("Give a guard's name or number, or a zone for a new guard.")
    if where is not None:
        overrides.move_guard(game, guard, where)
    if heading is not None:
        overrides.turn_guard(game, guard, heading)
    if mood is not None:
        overrides.set_mood(game, guard, mood)
    if invokes is not None:
        overrides.set_guards_invokes(game, guard, invokes)
    if hurt is not None:
        overrides.set_hurt(game, guard, hurt=hurt)
    if remove:
        overrides.remove_guard(game, guard)
    await _tell(turn, match)


@command("heist zone", Nature.CHANGES, gm=True)
async def change_zone(
    turn: Turn,
    zone: ZoneName,
    name: Annotated[str | None, Option("A new name")] = None,
    alarm: Annotated[str | None, Option("The name of an alarm here, or none")] = None,
    entrance: Annotated[bool | None, Option("Whether it adjoins Outside")] = None,
    bodies: Annotated[int | None, Option("How many lie here", 0, 9)] = None,
    opposition: Annotated[int | None, Option("Its task's opposition", -9, HIGHEST + 4)] = None,
    done: Annotated[bool | None, Option("Whether its task is done")] = None,
) -> None:
    """Change a card on the board"""
    match = await _laid_out(turn)
    game, card = match.game, planning.on_the_table(match.play, planning.zone_called(match.play, zone))
    if name is not None:
        planning.rename(game, card, name)
    if alarm is not None:
        gone = names.fold(alarm) in ("", "none")
        overrides.set_alarm(game, card, "" if gone else names.valid_name(alarm, "An alarm's name"))
    if entrance is not None:
        overrides.set_entrance(game, card, entrance=entrance)
    if bodies is not None:
        overrides.set_bodies(game, card, bodies)
    if opposition is not None:
        overrides.set_opposition(game, card, opposition)
    if done is not None:
        overrides.set_done(game, card, done=done)
    await _tell(turn, match)


@command("heist alarm", Nature.CHANGES, gm=True)
async def change_alarm(
    turn: Turn,
    sounded: Annotated[bool | None, Option("Whether the alarm has sounded")] = None,
    fate_points: Annotated[int | None, Option("The GM's fate points", 0, 99)] = None,
) -> None:
    """Sound or silence the alarm, or set your own fate points"""
    if sounded is None and fate_points is not None and not has_a_board(turn):
        stage = questions.stage_of(turn)
        stage.set_gms_fate_points(fate_points)
        questions.announce(turn, stage)
        return
    match = await _laid_out(turn)
    if sounded is not None:
        overrides.set_sounded(match.game, sounded=sounded)
    if fate_points is not None:
        overrides.set_gms_fate_points(match.game, fate_points)
    await _tell(turn, match)
