"""Thievery as a recap tells it."""

from collections.abc import Sequence

from bot.core.text import bold, escape
from bot.core.views import Roller
from bot.rules.thievery.terms import Breach, Disarming, Job, PaperKind, Scrutiny, Verdict
from bot.rules.thievery.view import deeds
from bot.rules.thievery.view import results as views
from bot.ui.stories import a_few, tries

_AIMS = {
    Job.TRIAL: "pass a trial",
    Job.DECIPHER: "read an unknown script",
    Job.CONTACTS: "find the underworld",
    Job.CHEAT: "beat the odds",
    Job.FORGE: "make a forgery",
    Job.TRACE: "follow a trail",
    Job.CONSTRUCT: "build a trap",
    Job.SCROLL: "cast from a scroll",
}
_BREACHES = {
    Breach.OPENED: "picks {thing} open",
    Breach.BROKEN: "breaks {thing} in trying to pick it",
    Disarming.DISARMED: "disarms {thing}",
    Disarming.TRIGGERED: "sets off {thing} in trying to disarm it",
}
_STUDIES = {
    (PaperKind.CODE, Verdict.SUCCESS): "deciphers {paper}",
    (PaperKind.CODE, Verdict.FAILURE): "is baffled by {paper}",
    (PaperKind.FORGERY, Verdict.SUCCESS): "spots that {paper} is forged",
    (PaperKind.FORGERY, Verdict.FAILURE): "is fooled by {paper}",
    (PaperKind.DOCUMENT, Verdict.FAILURE): "finds nothing amiss with {paper}",
}


def quick(rolls: Sequence[views.QuickView]) -> list[str]:
    return [f"{_who(seen.deed.roller)} makes a trial: **{seen.verdict.value}**." for seen in rolls]


def tasks(rolls: Sequence[views.TaskView]) -> list[str]:
    return tries(map(_task, rolls))


def _task(seen: views.TaskView) -> tuple[str, str, bool]:
    who, aim = _who(seen.deed.roller), _AIMS[seen.deed.job]
    if seen.deed.about:
        aim += f" ({escape(seen.deed.about)})"
    worked = seen.verdict is Verdict.SUCCESS
    return who + aim, f"{who} {'manages' if worked else 'fails'} to {aim}.", worked


def breaches(rolls: Sequence[views.BreachView]) -> list[str]:
    return tries(map(_breach, rolls))


def _breach(seen: views.BreachView) -> tuple[str, str, bool]:
    who = _who(seen.deed.roller)
    thing = bold(seen.deed.lock if isinstance(seen.deed, deeds.Picking) else seen.deed.trap)
    outcome = _BREACHES.get(seen.verdict, "gets nowhere with {thing}").format(thing=thing)
    harm = _harm(seen.springing) if seen.springing else ""
    return who + thing, f"{who} {outcome}{harm}.", seen.verdict in _BREACHES


def sprung(rolls: Sequence[views.SprungView]) -> list[str]:
    return [f"{_who(seen.deed.victim)} walks into {bold(seen.deed.trap)}{_harm(seen.springing)}." for seen in rolls]


def _harm(seen: views.SpringingView) -> str:
    return f", and is left **{seen.condition}**" if seen.condition_tier else ""


def searches(rolls: Sequence[views.SearchView]) -> list[str]:
    return list(dict.fromkeys(map(_search, rolls)))


def _search(seen: views.SearchView) -> str:
    where = f" at {bold(seen.deed.site)}" if seen.deed.site else ""
    deed = f"{_who(seen.deed.searcher)} looks for traps{where}"
    if seen.noticed is None:
        return f"{deed}."
    return f"{deed}, and notices {a_few(bold(trap.name) for trap in seen.noticed) or 'none'}."


def codes(rolls: Sequence[views.EncodingView]) -> list[str]:
    return [f"{_who(seen.deed.roller)} makes the code {bold(seen.deed.code)}." for seen in rolls]


def studies(rolls: Sequence[views.StudyView]) -> list[str]:
    return tries(map(_study, rolls))


def _study(seen: views.StudyView) -> tuple[str, str, bool]:
    who, paper = _who(seen.deed.reader), bold(seen.deed.paper)
    outcome = _STUDIES[seen.deed.kind, seen.verdict].format(paper=paper)
    return who + paper, f"{who} {outcome}.", seen.verdict is Verdict.SUCCESS


def tricks(rolls: Sequence[views.TrickView]) -> list[str]:
    return list(map(_trick, rolls))


def _trick(seen: views.TrickView) -> str:
    deed = f"{_who(seen.deed.roller)} tries to {seen.deed.sleight or 'cheat'}"
    glances = zip(seen.deed.watchers, seen.glances, strict=True)
    catchers = a_few(escape(name) for name, glance in glances if name and glance.verdict is Scrutiny.CAUGHT)
    return f"{deed}: **{seen.verdict.value}**{f' by {catchers}' if catchers else ''}."


def _who(roller: Roller | None) -> str:
    return bold(roller.name) if roller else "Somebody"
