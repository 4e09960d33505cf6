"""The commands that roll."""

from dataclasses import replace
from typing import Annotated
from zlib import crc32

from bot.campaign import roster
from bot.core import UserError
from bot.core.checks import V
from bot.core.names import fold, valid_name
from bot.core.text import bold
from bot.core.world import Character, Site
from bot.rules.stealth import play
from bot.rules.stealth.contests import Ability, Attempt
from bot.rules.stealth.play import Contested, Scene
from bot.rules.stealth.records import LIMIT, MAX_DISTRACTION, Attention, StealthSheet
from bot.ui import (
    Actor,
    Audience,
    Button,
    Nature,
    OddsOnly,
    Option,
    Route,
    Turn,
    Visibility,
    action,
    command,
    options,
)
from bot.ui.checks import forecast_then_roll
from cogs.stealth import forecasts, wording

Where = Annotated[str | None, Option("The site: against every guard there", suggest=options.sites)]
Post = Annotated[str, Option("Only the guards at this post", suggest=options.posts)]
Observer = Annotated[str | None, Option("Only this guard or character", suggest=options.characters)]
Modifier = Annotated[int, Option("Anything else that the GM adds or takes away", -LIMIT, LIMIT)]
FullSpeed = Annotated[bool, Option("Sneak at full speed, which halves your total")]


@command("stealth quick", Nature.ROLLS, needs=())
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
    odds: OddsOnly = False,
) -> None:
    """Roll against one observer, with no set-up"""
    if full_speed and ability is not Ability.SNEAK:
        raise UserError("Only a sneak can be made at full speed.")
    actor = StealthSheet(awareness, sneak=bonus, hide=bonus, swipe=bonus)
    watcher = StealthSheet(observer, locate=locate, attention=attention)
    check = Attempt(ability, full_speed, surroundings).against(actor, watcher, distraction)
    deed = f"{turn.who} tries to {ability}{' at full speed' * full_speed}"
    again = quick_again.route(
        ability, awareness, observer, attention, bonus, locate, surroundings, distraction, full_speed, visibility
    ).anywhere()
    if odds:
        turn.reply(forecast_then_roll(f"If {deed}:", check.odds(), again))
        return
    result = check.roll(turn.dice)
    text = wording.quick(deed, attention, result)
    turn.announce(text, wording.TONES[result.verdict], next_steps=[Button("Roll again", again)])


quick_again = quick.as_action("stealth.quick")


@command("stealth sneak", Nature.CHANGES)
def sneak(
    turn: Turn,
    site: Where = None,
    post: Post = "",
    observer: Observer = None,
    full_speed: FullSpeed = False,
    modifier: Modifier = 0,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Slip past the guards at a site, or past one observer"""
    actor = turn.acting(character)
    where = _require_observers(_scene(turn, actor, site, post, observer))
    attempt = Attempt(Ability.SNEAK, full_speed, play.surroundings(turn.records, where.site), modifier)
    (forecasts.attempt if odds else _sneak)(turn, actor, where, attempt)


def _sneak(turn: Turn, actor: Character, where: Scene, attempt: Attempt) -> None:
    outcome = play.make_attempt(turn.records, actor, where, attempt, turn.dice)
    deed = f"{turn.playing(actor)} sneaks past {wording.observers(where)}{' at full speed' * attempt.full_speed}"
    steps = [Button("Sneak too", _route(turn, Ability.SNEAK, where)), Button("Hide", _route(turn, Ability.HIDE, where))]
    _announce(turn, deed, actor, outcome, steps)


@command("stealth hide", Nature.CHANGES)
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
    odds: OddsOnly = False,
) -> None:
    """Hide yourself, someone else or an object. The roll stands against later searches"""
    actor = turn.acting(character)
    if thing is not None and other is not None:
        raise UserError("Hide a thing or another character, not both at once.")
    what = valid_name(thing) if thing is not None else actor if other is None else turn.records.find(Character, other)
    _hide(turn, actor, _scene(turn, actor, site, post, observer), what, modifier, odds=odds)


def _hide(
    turn: Turn, actor: Character, where: Scene, what: Character | str, modifier: int = 0, *, odds: bool = False
) -> None:
    if where.one and what in where.observers:
        raise UserError(f"{where.observers[0].name} cannot be hidden from themselves.")
    watching = [observer for observer in where.observers if observer != what]
    where = replace(where, site=where.site or roster.whereabouts(turn.records, None, actor.site), observers=watching)
    attempt = Attempt(Ability.HIDE, surroundings=play.surroundings(turn.records, where.site), modifier=modifier)
    if odds:
        forecasts.attempt(turn, actor, where, attempt)
        return
    outcome = play.make_attempt(turn.records, actor, where, attempt, turn.dice)
    play.conceal(turn.records, actor, where, outcome, what, public=turn.visibility is Visibility.PUBLIC)
    setting = (
        f" from {wording.observers(where)}" if where.observers else f" at {wording.place(where)}" * bool(where.site)
    )
    if isinstance(what, str):
        if turn.visibility is Visibility.PUBLIC:
            turn.reply(f"You hide {bold(what)}. Only the GM is told what it is.")
        _announce(turn, f"{turn.playing(actor)} hides something{setting}", actor, outcome, [], f"It is {bold(what)}.")
    else:
        deed = f"{turn.playing(actor)} hides{f' {bold(what.name)}' * (what.id != actor.id)}{setting}"
        _announce(turn, deed, actor, outcome, [Button("Hide too", _route(turn, Ability.HIDE, where))])


@command("stealth swipe", Nature.CHANGES)
def swipe(
    turn: Turn,
    observer: Observer = None,
    site: Where = None,
    post: Post = "",
    modifier: Modifier = 0,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Take, plant or palm something under someone's nose"""
    actor = turn.acting(character)
    where = _require_observers(_scene(turn, actor, site, post, observer))
    attempt = Attempt(Ability.SWIPE, modifier=modifier)
    if odds:
        forecasts.attempt(turn, actor, where, attempt)
        return
    outcome = play.make_attempt(turn.records, actor, where, attempt, turn.dice)
    _announce(turn, f"{turn.playing(actor)} tries sleight of hand on {wording.observers(where)}", actor, outcome, [])


@command("stealth distract", Nature.CHANGES)
def distract(
    turn: Turn,
    observer: Observer = None,
    site: Where = None,
    post: Post = "",
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Pit your Willpower against theirs, to give each ally up to +5 on their next attempt"""
    actor = turn.acting(character)
    where = _require_observers(_scene(turn, actor, site, post, observer))
    if odds:
        forecasts.ruse(turn, actor, where)
        return
    outcome = play.distract(turn.records, actor, where, turn.dice, public=visibility is Visibility.PUBLIC)
    deed = f"{turn.playing(actor)} tries to distract {wording.observers(where)}"
    _announce(turn, deed, actor, outcome, [Button("Sneak past", _route(turn, Ability.SNEAK, where))])


@command("stealth locate", Nature.CHANGES)
def locate(
    turn: Turn,
    site: Annotated[str | None, Option("The site to search", suggest=options.sites)] = None,
    modifier: Modifier = 0,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Search for whoever or whatever is hidden"""
    searcher = turn.acting(character)
    where = roster.whereabouts(turn.records, site, searcher.site)
    if odds:
        forecasts.search(turn, searcher, where, modifier)
        return
    known = {gm: play.already_found(turn.records, searcher, where, for_gm=gm) for gm in (False, True)}
    throw, findings = play.locate(
        turn.records, searcher, where, modifier, turn.dice, public=visibility is Visibility.PUBLIC
    )
    deed = f"{turn.playing(searcher)} searches{f' {bold(where.name)}' if where else ''}"
    text, secret = (wording.search(deed, searcher, throw, findings, known[gm], for_gm=gm) for gm in (False, True))
    turn.announce(text, wording.TONES[wording.search_verdict(f for f in findings if f.public)], secret=secret)


@action("stealth.follow", Nature.CHANGES)
def follow(turn: Turn, ability: Ability, site: str, post: str, observer: str, visibility: Visibility) -> None:
    """The presser's own attempt, in the same scene."""
    actor = turn.acting(None)
    at = turn.records.need(Site, site) if site else None
    if post:
        post = next((guard.post for guard in roster.guards(turn.records) if _key(guard.post) == post), post)
    where = play.scene(turn.records, actor, at, post, turn.records.need(Character, observer) if observer else None)
    if ability is Ability.SNEAK:
        _sneak(
            turn, actor, _require_observers(where), Attempt(ability, surroundings=play.surroundings(turn.records, at))
        )
    else:
        _hide(turn, actor, where, actor)


def _route(turn: Turn, ability: Ability, where: Scene) -> Route:
    site, observer = where.site.id if where.site else "", where.observers[0].id if where.one else ""
    return follow.route(ability, site, where.post and _key(where.post), observer, turn.visibility)


def _key(post: str) -> str:
    """A post's name may be too long for a button to hold."""
    return f"{crc32(fold(post).encode()):x}"


def _scene(turn: Turn, actor: Character, site: str | None, post: str, observer: str | None) -> Scene:
    placed_already = site is None and (observer is not None or actor.site is not None)
    at = None if placed_already else roster.site_or_only(turn.records, site)
    return play.scene(
        turn.records, actor, at, post, None if observer is None else turn.records.find(Character, observer)
    )


def _require_observers(where: Scene) -> Scene:
    if not where.observers and where.site:
        raise UserError(f"Nobody stands guard at {where.site.name}. A GM posts guards with /stealth guard.")
    if not where.observers:
        raise UserError("Say who is watching: give a site or an observer.")
    return where


def _announce(
    turn: Turn, deed: str, actor: Character, outcome: Contested[V], steps: list[Button], aside: str = ""
) -> None:
    text, secret = (wording.contested(deed, actor, outcome, for_gm=for_gm) for for_gm in (False, True))
    turn.announce(text, wording.TONES[outcome.verdict], secret=f"{secret}\n{aside}".strip(), next_steps=steps)
