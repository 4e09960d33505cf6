"""What players type: the quick check, casing, and the moves of a turn."""

from enum import StrEnum
from functools import partial
from typing import Annotated

from bot.core import UserError
from bot.core.games import GM, Move
from bot.core.text import bold, escape
from bot.core.views import TABLE
from bot.core.world import Character, Site, sheet_of, today
from bot.rules.raid import casing, geometry, moves, opening
from bot.rules.raid.checks import MAX_SCORE, Attempt
from bot.rules.raid.facts import Casing, Made, QuickCheck
from bot.rules.raid.match import RaidMatch
from bot.rules.raid.records import Cased, RaidSheet, Zone
from bot.rules.raid.terms import Skill, Verb
from bot.rules.raid.view.offers import RaidOffer
from bot.ui import (
    Actor,
    Audience,
    Button,
    Card,
    Item,
    Nature,
    Option,
    ReadyRoll,
    SiteName,
    Turn,
    Visibility,
    action,
    command,
)
from bot.ui.cards import Style
from bot.ui.checks import forecast, forecast_then_roll
from bot.ui.offload import offload
from cogs.raid import panels
from cogs.raid.board import DRIVER
from cogs.raid.options import FigureName, figure_called, require_no_question, zone_at
from cogs.raid.setup.zones import show_gms_map
from cogs.raid.wording import offers, steps
from data import journal

Tally = Annotated[int, Option("How many", 0, 9)]


class Research(StrEnum):
    APPEARANCE = "appearance"
    SCHOLARSHIP = "scholarship"


@command("raid quick", Nature.ROLLS, needs=(), odds=True)
def quick(
    turn: Turn,
    score: Annotated[int, Option("Your score", 1, MAX_SCORE)],
    bonuses: Tally = 0,
    penalties: Tally = 0,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Roll 3d6 at or under a score, with no set-up"""
    attempt = Attempt("score", score, tuple("+2" for _ in range(bonuses)), tuple("−2" for _ in range(penalties)))
    again = quick_again.route(score, bonuses, penalties, visibility).anywhere()

    def odds() -> Card:
        against = steps.quick_target(score, bonuses, penalties, attempt.target)
        return forecast_then_roll(f"Against {against}:", attempt.check.odds(), again)

    def roll() -> None:
        result = attempt.roll(turn.dice)
        fact = QuickCheck(turn.caller.name, Made.of(result), result.interference)
        turn.tell(fact, next_steps=[Button("Roll again", again)])

    return ReadyRoll(odds, roll)


quick_again = quick.as_action("raid.quick")


@command("raid case", Nature.CHANGES, odds=True)
def case(
    turn: Turn,
    site: SiteName,
    skill: Annotated[Research, Option("Visit in disguise, or research it")] = Research.SCHOLARSHIP,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Case a site. A failure alerts it"""
    return _case(turn, turn.acting(character), turn.records.find(Site, site), skill)


@action("raid.case", Nature.CHANGES)
async def case_on_arrival(turn: Turn, raid: str, actor: int, skill: Research) -> None:
    match = await DRIVER.by_id(turn, raid)
    DRIVER.require_say(turn, match, actor)
    who = match.character(actor)
    if who is None or not casing.is_in_time(match.play):
        DRIVER.turn_down(turn, match, actor, "The sentries have moved, so it is too late to case this raid.")
    elif turn.pressed and await journal.repeated_since(turn.db, turn.entry, turn.pressed):
        DRIVER.turn_down(turn, match, actor, "You have cased it already.")
    else:
        _case(turn, who, turn.records.need(Site, match.record.site), skill, shows_map=False).roll()
        DRIVER.show_panel(turn, await DRIVER.by_id(turn, raid), actor)


def _case(turn: Turn, who: Character, where: Site, skill: Research, *, shows_map: bool = True) -> ReadyRoll:
    attempt = Attempt(skill, sheet_of(turn.records, RaidSheet, who).score(Skill(skill)))
    zone = zone_at(turn, where)

    def roll() -> None:
        turn.require_not_blind()
        result, day = attempt.roll(turn.dice), today(turn.records)
        in_public = turn.visibility is Visibility.PUBLIC
        cased, learnt = casing.case(zone, result, day, secretly_by=None if in_public else who.id)
        turn.records.save(cased)
        if in_public:
            _tell_open_raid(turn, where, learnt)
        if result.passed and shows_map:
            note = "" if in_public else " Only what is revealed before a raid opens is put on its board."
            _show_cased_map(turn, cased, casing.known_by(cased, [who.id]), note)
        fact = Casing(
            roller=turn.roller(who),
            by_a_player=who.owner is not None,
            site=where.name,
            check=Made.of(result),
            size=zone.chart.size,
            entries=tuple(zone.chart.where("E")),
            learnt=learnt.measures,
            alerted_for=max(0, learnt.calm_on - day),
            zone=zone.id,
            calm_on=learnt.calm_on,
        )
        # A ping on the notice of a secret roll would show that it had failed.
        turn.tell(fact, pings=turn.other_gms if in_public and not result.passed else [])

    return ReadyRoll(lambda: forecast(f"{turn.playing(who)} cases {bold(where.name)}:", attempt.check.odds()), roll)


def _tell_open_raid(turn: Turn, where: Site, learnt: Cased) -> None:
    for match in RaidMatch.in_play(turn.records):
        if match.record.site == where.id and casing.is_in_time(match.play):
            casing.put_on_board(match.play, learnt)
            match.store()


@command("raid map", Nature.READS)
def show_map(turn: Turn, site: SiteName) -> None:
    """See a site's zone, as far as you know it"""
    where = turn.records.find(Site, site)
    zone = turn.records.get(Zone, where.id)
    if turn.is_gm:
        show_gms_map(turn, where, zone_at(turn, where))
    elif zone and (known := casing.known_to(turn.records, zone, turn.viewer)).layout:
        _show_cased_map(turn, zone, known)
    else:
        raise UserError(f"Nobody has a map of {where.name} yet. Try /raid case.")


def _show_cased_map(turn: Turn, zone: Zone, known: Cased, note: str = "") -> None:
    view = RaidMatch(turn.records, opening.as_cased(turn.records, zone, known)).view(TABLE)
    turn.reply(Card(f"The zone, as far as it is known.{note}", drawing=partial(panels.map_of, view, "As cased")))


async def _squares(turn: Turn) -> list[Item]:
    match = await DRIVER.here(turn)
    typed_decoy = turn.fields.get("decoy", "")
    decoy = int(typed_decoy) if typed_decoy in ("1", "2") else None
    actor = _actor(turn, match, turn.fields.get("character"))
    match = DRIVER.free(match, actor)

    def labelled() -> list[Item]:
        walks = _offered(turn, match, actor, Verb.GO, decoy)
        # The safer way to a square comes last, and so is the one that is kept.
        best = {walk.move.target: walk for walk in sorted(walks, key=_danger, reverse=True)}
        places = panels.destinations(match.view(turn.viewer), [best[square] for square in sorted(best)])
        return [Item(label, geometry.name(walk.move.target)) for label, walk in places]

    # Two fast decoys on a large zone have over a thousand walks between them.
    return await offload(labelled, quick=True)


@command("raid move", Nature.CHANGES)
async def walk(
    turn: Turn,
    square: Annotated[str, Option("Where to, such as C4. The safest path is taken", suggest=_squares)],
    decoy: Annotated[int | None, Option("Which decoy. Otherwise the one that gets there more safely", 1, 2)] = None,
    character: Actor = None,
) -> None:
    """Move yourself, or one of your decoys"""
    match = await DRIVER.here(turn)
    wanted = Move(Verb.GO, _actor(turn, match, character), match.game.chart.square(square))
    free = DRIVER.free(match, wanted.actor)
    too_far = all(free.refusal(wanted._replace(detail=spot)) for spot in (0, 1))
    if too_far and free.refusal(errand := wanted._replace(verb=Verb.HEAD)) is None:
        offer = free.offer(errand, turn.viewer)
        button = DRIVER.cards(match).routes.button(offers.label(offer), offer, Style.MAIN)
        turn.reply(Card(f"{moves.why_not(wanted)} You can head for it over several turns.", [button]))
    else:
        await DRIVER.play_or_hold(turn, match, min(_ways_to(turn, match, wanted, decoy), key=_danger).move)


async def _hiding_places(turn: Turn) -> list[Item]:
    match = await DRIVER.here(turn)
    actor = _actor(turn, match, turn.fields.get("character"))
    match = DRIVER.free(match, actor)
    places = {square for offer in match.offers_to(Verb.VANISH, actor, turn.viewer) for square in offer.decoys}
    watched, here = match.view(TABLE).watched(), match.play.figures[match.seats.index(actor)].spots
    return [
        Item(f"{geometry.name(square)}: {'seen' if square in watched else 'safe'}", geometry.name(square))
        for square in sorted(places - set(here))
    ]


@command("raid vanish", Nature.CHANGES, odds=True)
async def vanish(
    turn: Turn,
    character: Actor = None,
    square: Annotated[str | None, Option("Where a decoy goes. Otherwise the safest", suggest=_hiding_places)] = None,
    second: Annotated[str | None, Option("Where the other goes", suggest=_hiding_places)] = None,
) -> ReadyRoll:
    """Hide as two decoys, or add a second"""
    match = await DRIVER.here(turn)
    actor = _actor(turn, match, character)
    _ways_to(turn, match, Move(Verb.VANISH, actor))
    wanted = {match.game.chart.square(typed) for typed in (square, second) if typed is not None}
    for offer in DRIVER.free(match, actor).offers_to(Verb.VANISH, actor, turn.viewer):
        if wanted <= set(offer.decoys):
            return _ready(turn, match, offer)
    raise UserError("A new decoy needs a free square next to you, with no known trap. A last decoy stays where it is.")


@command("raid attack", Nature.CHANGES, odds=True)
async def attack(
    turn: Turn,
    target: FigureName,
    decoy: Annotated[
        int | None, Option("From which decoy, or at which. Otherwise the one with the better odds", 1, 2)
    ] = None,
    character: Actor = None,
) -> ReadyRoll:
    """Attack. From hiding it is a surprise attack, which reveals you"""
    match = await DRIVER.here(turn)
    enemy = match.seats.known_as(figure_called(turn, match, target))
    ways = _ways_to(turn, match, Move(Verb.ATTACK, _actor(turn, match, character), enemy), decoy)
    return _ready(turn, match, max(ways, key=lambda way: way.chance.target if way.chance else 0))


def _actor(turn: Turn, match: RaidMatch, character: str | None) -> int:
    actor = match.actor_of(turn.acting(character)) if character else DRIVER.own_seat(match, turn.viewer)
    if actor == GM:
        raise UserError("None of your figures is due to act. Name a character, or use the GM button on the board.")
    return actor


def _offered(turn: Turn, match: RaidMatch, actor: int, verb: Verb, decoy: int | None) -> list[RaidOffer]:
    """People count decoys from 1."""
    return [offer for offer in match.offers_to(verb, actor, turn.viewer) if decoy in (None, offer.move.detail + 1)]


def _ways_to(turn: Turn, match: RaidMatch, wanted: Move, decoy: int | None = None) -> list[RaidOffer]:
    """The legal moves with that verb and target: one for each decoy that could make it. With none, it refuses."""
    match = DRIVER.free(match, wanted.actor)
    require_no_question(turn, match)
    verb = Verb(wanted.verb)
    tries = [wanted._replace(detail=detail) for detail in (0, 1) if decoy in (None, detail + 1)]
    ways = [match.offer(move, turn.viewer) for move in tries if match.refusal(move) is None]
    if not ways:
        raise UserError(moves.obstacle(match.game, match.seats.index(wanted.actor), verb) or moves.why_not(wanted))
    return ways


def _danger(walk: RaidOffer) -> tuple[int, int, int]:
    return walk.seen + walk.traps, len(walk.path), walk.move.detail


def _ready(turn: Turn, match: RaidMatch, offer: RaidOffer) -> ReadyRoll:
    return ReadyRoll(
        odds=lambda: f"### The odds\n{escape(offers.label(offer))}. {offers.odds(offer.chance)}",
        roll=lambda: DRIVER.play_or_hold(turn, match, offer.move),
    )
