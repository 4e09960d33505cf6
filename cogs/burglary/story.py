"""Burglary as a recap tells it."""

from collections.abc import Sequence

from bot.core.text import bold, quote
from bot.rules.burglary.terms import Verdict
from bot.rules.burglary.view import QuickRollView, ResultView
from bot.ui.stories import a_few

_ENDINGS = {
    Verdict.SUCCESS: "in and out, with what they came for",
    Verdict.SEEN: "they get away, but with nothing",
    Verdict.CAPTURED: "they are caught",
}


def quick(jobs: Sequence[QuickRollView]) -> list[str]:
    return [f"{bold(seen.job.roller.name)} breaks in. **{seen.verdict}**: {_ENDINGS[seen.verdict]}." for seen in jobs]


def results(jobs: Sequence[ResultView]) -> list[str]:
    return list(map(_result, jobs))


def _result(seen: ResultView) -> str:
    deed = f"{a_few(map(bold, seen.crew))} {'breaks' if len(seen.crew) == 1 else 'break'} into {bold(seen.title)}"
    surprise = " Something was not as they believed." if seen.surprising else ""
    told = f"{deed}. **{seen.verdict}**: {_ENDINGS[seen.verdict]}.{surprise}"
    return f"{told}\n{quote(seen.write_up)}" if seen.write_up else told
