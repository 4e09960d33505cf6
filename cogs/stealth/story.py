"""2D Stealth as a recap tells it."""

from collections.abc import Sequence

from bot.core.text import bold, escape
from bot.rules.stealth import view
from bot.rules.stealth.terms import Ability, Ruse, Setting, Verdict
from bot.ui.stories import a_few, tries


def quick(rolls: Sequence[view.QuickView]) -> list[str]:
    return [f"{bold(seen.roller.name)} tries to {seen.ability}: **{seen.verdict.value}**." for seen in rolls]


def attempts(rolls: Sequence[view.AttemptView]) -> list[str]:
    return tries((_deed(seen), _attempt(seen), seen.contest.verdict in (None, Verdict.UNNOTICED)) for seen in rolls)


def _attempt(seen: view.AttemptView) -> str:
    verdict = seen.contest.verdict
    who = a_few(escape(answer.observer) for answer in seen.contest.answers if answer.verdict is verdict)
    if verdict is Verdict.NOTICED:
        return f"{_deed(seen)}, and is **noticed** by {who}."
    if verdict is Verdict.UNCERTAIN:
        return f"{_deed(seen)}, and leaves {who} **uncertain**."
    return f"{_deed(seen)}, **unnoticed**." if verdict else f"{_deed(seen)}."


def _deed(seen: view.AttemptView) -> str:
    who = bold(seen.roller.name)
    if seen.ability is Ability.SNEAK:
        return f"{who} sneaks past {_observers(seen.setting)}"
    if seen.ability is Ability.SWIPE:
        return f"{who} tries sleight of hand on {_observers(seen.setting)}"
    what = " something" if seen.hides_a_thing else ""
    if seen.thing or seen.other:
        what = f" {bold(seen.thing or seen.other)}"
    return f"{who} hides{what}{_at(seen.setting)}"


def ruses(rolls: Sequence[view.RuseView]) -> list[str]:
    return tries(map(_ruse, rolls))


def _ruse(seen: view.RuseView) -> tuple[str, str, bool]:
    who = bold(seen.roller.name)
    failure = f"{who} fails to distract {_observers(seen.setting)}."
    fooled = a_few(escape(answer.observer) for answer in seen.contest.answers if answer.verdict is Ruse.DISTRACTED)
    return failure, f"{who} distracts {fooled}{_at(seen.setting)}." if fooled else failure, bool(fooled)


def searches(rolls: Sequence[view.SearchView]) -> list[str]:
    return tries(map(_search, rolls))


def _search(seen: view.SearchView) -> tuple[str, str, bool]:
    deed = f"{bold(seen.roller.name)} searches{_at(seen.setting)}"
    if seen.found:
        outcome = f"finds {a_few(map(bold, seen.found))}"
    elif seen.uneasy:
        outcome = "feels that something is not quite right"
    else:
        outcome = "finds none of the crew" if seen.crew_only else "finds nothing"
    return deed, f"{deed}, and {outcome}.", bool(seen.found)


def _observers(setting: Setting) -> str:
    return bold(setting.observer) if setting.observer else f"the guards{_at(setting)}"


def _at(setting: Setting) -> str:
    post = f" ({escape(setting.post)})" if setting.post else ""
    return f" at {bold(setting.site)}{post}" if setting.site else ""
