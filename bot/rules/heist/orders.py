"""Standing orders: which rolls and hits stop the game for a question."""

from collections.abc import Sequence

from bot.core.games import GM, StandingOrder
from bot.rules.heist.game import Game
from bot.rules.heist.records import Roll
from bot.rules.heist.terms import ALWAYS, BONUS, CREW, STYLE, Ask, Party

INVOKES, HITS = "invokes", "hits"

_BEST_DICE = 4
_INVOKES = {
    Ask.ALWAYS: "Ask after every roll",
    Ask.MATTERS: "Ask when I could turn a loss or a tie",
    Ask.NEVER: "Never ask, and never invoke",
}
_GMS_INVOKES = _INVOKES | {Ask.NEVER: "Never ask: guards invoke by themselves"}
_HITS = {
    Ask.ALWAYS: "Ask about every hit",
    Ask.MATTERS: "Ask when stress alone cannot take it",
    Ask.NEVER: "Never ask: take it the gentlest way",
}


def _or_usual(game: Game, order: Ask | None) -> Ask:
    return order or (Ask.MATTERS if game.flow.quiet else ALWAYS)


def on_invokes(game: Game, actor: int) -> Ask:
    if actor != GM:
        return _or_usual(game, game.sheets[actor].invokes)
    return _or_usual(game, game.play.gm_invokes) if game.play.gm_prompts else Ask.NEVER


def on_hits(game: Game, actor: int) -> Ask:
    return _or_usual(game, game.sheets[actor].hits)


def of(game: Game, actor: int) -> list[StandingOrder]:
    if actor == GM:
        return [_standing(INVOKES, "Invokes", _GMS_INVOKES, on_invokes(game, GM))]
    return [
        _standing(INVOKES, "Invokes", _INVOKES, on_invokes(game, actor)),
        _standing(HITS, "Hits", _HITS, on_hits(game, actor)),
    ]


def _standing(key: str, title: str, labels: dict[Ask, str], chosen: Ask) -> StandingOrder:
    return StandingOrder(key, title, {order.value: label for order, label in labels.items()}, chosen.value)


def could_turn(roll: Roll, party: Party, invokes: int) -> bool:
    """Whether so many invokes could make a tie or better of this side's loss, or a win of its tie.

    Against Security only the verdict is used, since being asked would otherwise give the margin away.
    """
    lead = max(-1, min(roll.lead, STYLE)) if roll.against_security else roll.lead
    if roll.against_security and 0 < lead < STYLE:
        lead = 1
    behind = -lead if party is CREW else lead
    return could_make_up(behind, roll.effort(party).faces, invokes)


def could_make_up(behind: int, faces: Sequence[int], invokes: int) -> bool:
    if behind < 0 or not invokes:
        return False
    by_rerolling = _BEST_DICE - sum(faces) if faces else 0
    return max(BONUS, by_rerolling) + BONUS * (invokes - 1) >= behind
