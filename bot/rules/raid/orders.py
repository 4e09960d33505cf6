"""The standing orders of a Raid sheet, and the questions that need not be asked."""

from bot.core.games import StandingOrder
from bot.rules.raid.game import Game
from bot.rules.raid.records import Prompt, RaidSheet
from bot.rules.raid.terms import KEEP_DECOYS, NO, YES, Order, Question, Status, Verb

_ANSWERS = {Order.ASK: None, Order.YES: YES, Order.NO: NO}
_ORDERS = {
    "duck": ("When a sentry looks round", "Duck", "Do not duck"),
    "reveal": ("When you lose a decoy", "Be revealed there", "Stay hidden"),
    "shove": ("When you beat a sentry", "Turn it away", "Leave it as it is"),
}
"""By the field of the sheet: when it applies, and what yes and no mean."""


def of_sheet(sheet: RaidSheet) -> list[StandingOrder]:
    return [
        StandingOrder(key, title, {Order.YES: yes, Order.NO: no, Order.ASK: "Ask me"}, getattr(sheet, key))
        for key, (title, yes, no) in _ORDERS.items()
    ]


def foregone(game: Game, prompt: Prompt) -> int | None:
    """The answer to a question that need not be asked: it has lapsed, has one answer, or has a standing order."""
    figure, sheet = game.play.figures[prompt.figure], game.sheet(prompt.figure)
    if figure.status is Status.AWAY:
        return {Question.GIVE_UP: KEEP_DECOYS, Question.SHOVE: YES}.get(prompt.question, NO)
    if game.quiet and (answer := _plain_answer(game, prompt)) is not None:
        return answer
    if prompt.question is Question.LOSE:
        return None if figure.hidden and len(figure.spots) > 1 else 0
    if prompt.question is Question.WHERE:
        # One who has an order to be revealed where a decoy is lost appears at the first, and to stay hidden the last.
        orders = {Order.ASK: None, Order.YES: 0, Order.NO: 1}
        return orders[sheet.reveal] if figure.hidden and len(figure.spots) > 1 else 0
    if prompt.question is Question.GIVE_UP:
        return None if figure.hidden else KEEP_DECOYS
    if prompt.question is Question.SHOVE:
        return _ANSWERS[sheet.shove] if game.play.figures[prompt.other].shovable else NO
    if prompt.question is Question.DUCK:
        return _ANSWERS[sheet.duck] if figure.guard else NO
    return _ANSWERS[sheet.reveal] if figure.hidden and figure.status is Status.ACTIVE else NO


def _plain_answer(game: Game, prompt: Prompt) -> int | None:
    """For a question whose other answers gain nothing. Whether a duck could succeed is the GM's secret."""
    figure = game.play.figures[prompt.figure]
    together = len(set(figure.spots)) == 1
    if prompt.question is Question.LOSE and together:
        return figure.movement.index(min(figure.movement)) if figure.movement else 0
    if prompt.question is Question.GIVE_UP and prompt.verb is Verb.DISTRACT and len(figure.spots) == 1:
        # Acting would reveal them, and sentries who are aware cannot be distracted.
        return KEEP_DECOYS
    if prompt.question is Question.REVEAL and game.sheet(prompt.figure).reveal is Order.ASK:
        same_place = figure.spots == [prompt.number]
        needs_reach = prompt.verb in (Verb.OBJECTIVE, Verb.UNLOCK)
        forfeits = needs_reach and not game.ground.in_reach(prompt.number, prompt.target)
        return NO if same_place or forfeits or prompt.verb is Verb.DISTRACT else None
    return None
