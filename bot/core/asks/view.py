"""What one viewer may know of an ask."""

from collections import Counter
from collections.abc import Sequence

from bot.core.asks.records import Answered, Ask, Asked, Closed, Question, Result
from bot.core.asks.terms import Grade as Grade
from bot.core.asks.terms import Secrecy as Secrecy
from bot.core.asks.terms import Together as Together
from bot.core.records import Records
from bot.core.views import Roller, View
from bot.core.world import Character, Viewer


class QuestionView(View, frozen=True):
    dice: str
    title: str
    reason: str
    against: str | None
    """None where it is hidden from this viewer, and empty where there is no difficulty."""
    secrecy: Secrecy


class ResultView(View, frozen=True):
    total: int
    working: str
    verdict: str
    grade: Grade | None
    against: str | None
    absent: bool


class GroupView(View, frozen=True):
    verdict: str
    """Empty for rolls that have only totals."""
    grade: Grade | None
    together: Together
    counts: tuple[tuple[str, int], ...]
    highest: int
    lowest: int


class AskView(View, frozen=True):
    id: str
    question: QuestionView
    rolled: tuple[tuple[str, ResultView | None], ...]
    missing: tuple[str, ...]
    group: GroupView | None
    closed: bool


class AnswerView(View, frozen=True):
    question: QuestionView
    roller: Roller
    result: ResultView


def ask(records: Records, stored: Ask, viewer: Viewer) -> AskView:
    question, rolled = stored.question, []
    sees_all = _sees_all(question, viewer, revealed=stored.revealed)
    results = [(records.need(Character, place.character), place.result) for place in stored.places if place.result]
    for character, result in results:
        is_own = character.owner == viewer.user and question.secrecy is Secrecy.GM
        rolled.append((character.name, _result(question, result, viewer) if sees_all or is_own else None))
    group = _group(question, [result for _, result in results]) if sees_all else None
    missing = tuple(character.name for character in stored.missing(records))
    return AskView(stored.id, _question(question, viewer), tuple(rolled), missing, group, stored.closed)


def asked(fact: Asked, viewer: Viewer) -> QuestionView:
    return _question(fact.question, viewer)


def answered(fact: Answered, viewer: Viewer) -> AnswerView:
    """The roll's entry in the journal decides who may see it at all."""
    return AnswerView(_question(fact.question, viewer), fact.roller, _result(fact.question, fact.result, viewer))


def closed(fact: Closed, viewer: Viewer) -> AskView:
    question = fact.question
    sees_all = _sees_all(question, viewer, revealed=fact.revealed)
    rolled = tuple((name, _result(question, result, viewer) if sees_all else None) for name, result in fact.results)
    group = _group(question, [result for _, result in fact.results]) if sees_all else None
    return AskView("", _question(question, viewer), rolled, fact.missing, group, closed=True)


def _sees_all(question: Question, viewer: Viewer, *, revealed: bool) -> bool:
    return viewer.is_gm or revealed or question.secrecy is Secrecy.PUBLIC


def _question(question: Question, viewer: Viewer) -> QuestionView:
    against = None if question.hidden and not viewer.is_gm else question.against
    return QuestionView(question.dice, question.title, question.reason, against, question.secrecy)


def _result(question: Question, result: Result, viewer: Viewer) -> ResultView:
    against = None if question.hidden and not viewer.is_gm else result.against
    return ResultView(result.total, result.working, result.verdict, result.grade, against, result.absent)


def _group(question: Question, results: Sequence[Result]) -> GroupView | None:
    if not results:
        return None
    best_first = sorted(results, key=lambda result: result.rank)
    place = {Together.BEST: 0, Together.HALF: (len(results) - 1) // 2, Together.WORST: -1}[question.together]
    counts = Counter(result.verdict for result in best_first)
    totals, standing = [result.total for result in results], best_first[place]
    return GroupView(
        standing.verdict, standing.grade, question.together, tuple(counts.items()), max(totals), min(totals)
    )
