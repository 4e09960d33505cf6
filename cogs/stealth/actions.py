"""The commands that roll, and the buttons that let the rest of the crew follow."""

from dataclasses import replace
from typing import Annotated
from zlib import crc32

from bot.campaign import roster
from bot.core import UserError
from bot.core.names import fold, valid_phrase
from bot.core.text import bold
from bot.core.world import Character, Site
from bot.rules.stealth import contests, play, scenes, view
from bot.rules.stealth.contests import Attempt
from bot.rules.stealth.facts import Attempted
from bot.rules.stealth.records import StealthSheet
from bot.rules.stealth.scenes import Scene
from bot.rules.stealth.terms import LIMIT, MAX_DISTRACTION, Ability, Attention
from bot.ui import (
    Actor,
    Audience,
    Button,
    Card,
    Nature,
    Option,
    ReadyRoll,
    Route,
    Turn,
    Visibility,
    action,
    command,
    options,
)
from bot.ui.checks import forecast_then_roll
from cogs.stealth import wording

Where = Annotated[str | None, Option("The site: against every guard there", suggest=options.sites)]
Post = Annotated[str, Option("Only the guards at this post", suggest=options.posts)]
Observer = Annotated[str | None, Option("Only this guard or character", suggest=options.characters)]
Modifier = Annotated[int, Option("Anything else that the GM adds or takes away", -LIMIT, LIMIT)]
FullSpeed = Annotated[bool, Option("Sneak at full speed, which halves your total")]


@command("stealth quick", Nature.ROLLS, needs=(), odds=True)
def quick(
    turn: Turn,
    ability: Annotated[Ability, Option("What you attempt")],
    awareness: Annotated[int, Option("Your Awareness", -LIMIT, LIMIT)],
    observer: Annotated[int, Option("The observer's Awareness", -LIMIT, LIMIT)],
    attention: Annotated[Attention, Option("How hard the observer is looking")],
    bonus: Annotated[int, Option("Your bonus in that ability", -LIMIT, LIMIT)] = 0,
    locate: Annotated[int, Option("The observer's Locate bonus, which counts when searching", -LIMIT, LIMIT)] = 0,
    surroundings: Annotated[int, Option("For Sneak and Hide: echoing hall -10, loud jungle 5", -LIMIT, LIMIT)] = 0,
    distraction: Annotated[int, Option("The bonus from an ally's distraction", 0, MAX_DISTRACTION)] = 0,
    full_speed: FullSpeed = False,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Roll against one observer, with no set-up"""
    attempt = Attempt(ability, full_speed, surroundings)
    watcher = StealthSheet(observer, locate=locate, attention=attention)
    check = contests.quick(attempt, awareness, bonus, watcher, distraction)
    again = quick_again.route(
        ability, awareness, observer, attention, bonus, locate, surroundings, distraction, full_speed, visibility
    ).anywhere()

    def odds() -> Card:
        deed = wording.quick_deed(turn.roller(), ability, full_speed=full_speed)
        return forecast_then_roll(f"If {deed}:", check.odds(), again)

    def roll() -> None:
        fact = play.quick(check, attempt, attention, turn.roller(), turn.dice)
        turn.tell(fact, next_steps=[Button("Roll again", again)])

    return ReadyRoll(odds, roll)


quick_again = quick.as_action("stealth.quick")


@command("stealth sneak", Nature.CHANGES, odds=True)
def sneak(
    turn: Turn,
    site: Where = None,
    post: Post = "",
    observer: Observer = None,
    full_speed: FullSpeed = False,
    modifier: Modifier = 0,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Slip past the guards at a site, or past one observer"""
    scene = _scene(turn, turn.acting(character), site, post, observer)
    return _sneak(turn, scene, modifier, full_speed=full_speed)


def _sneak(turn: Turn, scene: Scene, modifier: int = 0, *, full_speed: bool = False) -> ReadyRoll:
    scenes.require_observers(scene)
    attempt = scenes.attempt_in(turn.records, scene, Ability.SNEAK, modifier, full_speed=full_speed)

    def roll() -> None:
        fact = _attempt(turn, scene, attempt)
        sneak_too = _follow_button(turn, "Sneak too", Ability.SNEAK, scene)
        turn.tell(fact, next_steps=[sneak_too, _follow_button(turn, "Hide", Ability.HIDE, scene)])

    return ReadyRoll(lambda: _attempt_odds(turn, scene, attempt), roll)


@command("stealth hide", Nature.CHANGES, odds=True)
def hide(
    turn: Turn,
    site: Where = None,
    thing: Annotated[str | None, Option("An object to hide, in place of yourself. Only the GM is told what")] = None,
    other: Annotated[str | None, Option("Someone to hide, in place of yourself", suggest=options.characters)] = None,
    post: Post = "",
    observer: Observer = None,
    modifier: Modifier = 0,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Hide yourself, someone else or an object. The roll stands against later searches"""
    actor = turn.acting(character)
    if thing is not None and other is not None:
        raise UserError("Hide a thing or another character, not both at once.")
    what: Character | str = actor
    if thing is not None:
        what = valid_phrase(thing, "A hidden thing")
    elif other is not None:
        what = turn.records.find(Character, other)
    return _hide(turn, _scene(turn, actor, site, post, observer), what, modifier)


def _hide(turn: Turn, scene: Scene, what: Character | str, modifier: int = 0) -> ReadyRoll:
    scene = scenes.for_hiding(scene, what)
    if scene.site is None:
        # Searches go by site, so a hiding place needs one even when only an observer was named.
        scene = replace(scene, site=roster.whereabouts(turn.records, None, scene.actor.site))
    attempt = scenes.attempt_in(turn.records, scene, Ability.HIDE, modifier)
    standing = play.place_that_stands(turn.records, turn.viewer, scene.actor, what)

    def roll() -> None:
        fact = _attempt(turn, scene, attempt)
        if standing:
            fact = play.hide_in_vain(turn.records, fact, standing)
        else:
            fact = play.conceal(turn.records, scene, fact, what, public=_in_public(turn))
        if isinstance(what, Character):
            turn.tell(fact, next_steps=[_follow_button(turn, "Hide too", Ability.HIDE, scene)])
            return
        if _in_public(turn):
            # Answering in private first keeps the command's options, and so the thing, from the table.
            turn.reply(f"You hide {bold(what)}. Only the GM is told what it is.")
        turn.tell(fact)

    return ReadyRoll(lambda: _attempt_odds(turn, scene, attempt), roll)


@command("stealth swipe", Nature.CHANGES, odds=True)
def swipe(
    turn: Turn,
    observer: Observer = None,
    site: Where = None,
    post: Post = "",
    modifier: Modifier = 0,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Take, plant or palm something under someone's nose"""
    scene = _scene(turn, turn.acting(character), site, post, observer)
    scenes.require_observers(scene)
    attempt = scenes.attempt_in(turn.records, scene, Ability.SWIPE, modifier)

    def roll() -> None:
        turn.tell(_attempt(turn, scene, attempt))

    return ReadyRoll(lambda: _attempt_odds(turn, scene, attempt), roll)


@command("stealth distract", Nature.CHANGES, odds=True)
def distract(
    turn: Turn,
    observer: Observer = None,
    site: Where = None,
    post: Post = "",
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Pit your Willpower against theirs, to give each ally up to +5 on their next attempt"""
    scene = _scene(turn, turn.acting(character), site, post, observer)
    scenes.require_observers(scene)

    def odds() -> str:
        return wording.odds(view.ruse_odds(turn.records, scene, turn.viewer))

    def roll() -> None:
        fact = play.distract(turn.records, scene, turn.roller(scene.actor), turn.dice, public=_in_public(turn))
        turn.tell(fact, next_steps=[_follow_button(turn, "Sneak past", Ability.SNEAK, scene)])

    return ReadyRoll(odds, roll)


@command("stealth locate", Nature.CHANGES, odds=True)
def locate(
    turn: Turn,
    site: Annotated[str | None, Option("The site to search", suggest=options.sites)] = None,
    modifier: Modifier = 0,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Search for whoever or whatever is hidden"""
    searcher = turn.acting(character)
    return _locate(turn, Scene(searcher, roster.whereabouts(turn.records, site, searcher.site)), modifier)


@action("stealth.search", Nature.CHANGES)
def search(turn: Turn, site: str) -> ReadyRoll:
    """The presser's own search."""
    return _locate(turn, Scene(turn.acting(None), scenes.named_by_button(turn.records, Site, site)))


def _locate(turn: Turn, scene: Scene, modifier: int = 0) -> ReadyRoll:
    def odds() -> str:
        return wording.odds(view.search_odds(turn.records, scene, modifier, turn.viewer))

    def roll() -> None:
        roller = turn.roller(scene.actor)
        turn.tell(play.locate(turn.records, scene, modifier, roller, turn.dice, public=_in_public(turn)))

    return ReadyRoll(odds, roll)


@action("stealth.follow", Nature.CHANGES)
def follow(turn: Turn, ability: Ability, site: str, post: str, observer: str, visibility: Visibility) -> ReadyRoll:
    """The presser's own attempt, in the same scene."""
    actor = turn.acting(None)
    where = scenes.named_by_button(turn.records, Site, site) if site else None
    watcher = scenes.named_by_button(turn.records, Character, observer) if observer else None
    scene = scenes.scene(turn.records, actor, where, _post_with_key(turn, post), watcher)
    if ability is Ability.SNEAK:
        return _sneak(turn, scene)
    return _hide(turn, scene, actor)


def _follow_button(turn: Turn, label: str, ability: Ability, scene: Scene) -> Button:
    observer = scene.singled_out.id if scene.singled_out else ""
    return Button(label, follow.route(ability, scene.site_id or "", _key(scene.post), observer, turn.visibility))


def sneak_past(site: Site, post: str) -> Route:
    return follow.route(Ability.SNEAK, site.id, _key(post), "", Visibility.PUBLIC)


def _key(post: str) -> str:
    """A button holds a checksum of a post's name, since the name may be too long for it."""
    return f"{crc32(fold(post).encode()):x}" if post else ""


def _post_with_key(turn: Turn, key: str) -> str:
    """If no guard has that post any longer, the key stands in for its name, and is refused as an unknown post."""
    for guard in roster.guards(turn.records):
        if _key(guard.post) == key:
            return guard.post
    return key


def _scene(turn: Turn, actor: Character, site: str | None, post: str, observer: str | None) -> Scene:
    placed_already = site is None and (observer is not None or actor.site is not None)
    where = None if placed_already else roster.site_or_only(turn.records, site)
    watcher = None if observer is None else turn.records.find(Character, observer)
    return scenes.scene(turn.records, actor, where, post, watcher)


def _attempt(turn: Turn, scene: Scene, attempt: Attempt) -> Attempted:
    return play.make_attempt(turn.records, scene, attempt, turn.roller(scene.actor), turn.dice, public=_in_public(turn))


def _attempt_odds(turn: Turn, scene: Scene, attempt: Attempt) -> str:
    return wording.odds(view.attempt_odds(turn.records, scene, attempt, turn.viewer))


def _in_public(turn: Turn) -> bool:
    return turn.visibility is Visibility.PUBLIC
