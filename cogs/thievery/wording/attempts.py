"""Who attempts what, and the odds of it."""

from bot.core.text import bold, escape, listed
from bot.core.views import Roller
from bot.rules.thievery.terms import Job, PaperKind
from bot.rules.thievery.view import deeds, odds
from bot.ui.checks import chances, forecast, playing

_DOING = {
    Job.TRIAL: "makes a trial",
    Job.DECIPHER: "works on an unknown script",
    Job.CONTACTS: "seeks out the underworld",
    Job.CHEAT: "plays the odds",
    Job.FORGE: "forges",
    Job.TRACE: "traces",
    Job.CONSTRUCT: "builds a trap",
    Job.SCROLL: "reads a scroll",
}
_STUDYING = {PaperKind.CODE: "works on", PaperKind.FORGERY: "examines", PaperKind.DOCUMENT: "examines"}


def deed(seen: deeds.Deed) -> str:
    match seen:
        case deeds.QuickTrial():
            return f"{playing(seen.roller)} makes a trial, as {seen.mastery} with tier {seen.tier}"
        case deeds.Undertaking():
            return _undertaking(seen)
        case deeds.Picking():
            tool = " with an improvised tool" if seen.improvised else ""
            return f"{playing(seen.roller)} picks {bold(seen.lock)}{tool}"
        case deeds.Disabling():
            return f"{playing(seen.roller)} works on {bold(seen.trap)}"
        case deeds.Encoding():
            return f"{playing(seen.roller)} makes the code {bold(seen.code)}"
        case deeds.Studying():
            return f"{_somebody(seen.reader)} {_STUDYING[seen.kind]} {bold(seen.paper)}"
        case deeds.Searching():
            where = f" at {bold(seen.site)}" if seen.site else ""
            return f"{_somebody(seen.searcher)} looks for traps{where}"
        case deeds.Stumbling():
            return f"{_somebody(seen.victim)} walks into {bold(seen.trap)}"
        case deeds.Trick():
            return _trick(seen)


def _somebody(roller: Roller | None) -> str:
    return playing(roller) if roller else "Somebody"


def _undertaking(seen: deeds.Undertaking) -> str:
    text = f"{playing(seen.roller)} {_DOING[seen.job]}"
    if seen.about:
        joint = " " if seen.job in (Job.FORGE, Job.TRACE) else ": "
        text += joint + escape(seen.about)
    luck = ", with luck" if seen.lucky else ""
    return f"{text} ({seen.attribute} + Thievery{luck})"


def _trick(seen: deeds.Trick) -> str:
    doing = f"tries to {seen.sleight}" if seen.sleight else "cheats"
    calls = []
    if seen.inattentive:
        calls.append("an inattentive target")
    if seen.awkward:
        calls.append("awkward")
    if calls:
        doing += f" ({listed(calls)})"
    return f"{playing(seen.roller)} {doing}, watched by {listed(watchers(seen))}"


def watchers(seen: deeds.Trick) -> list[str]:
    """What to call each of them, in order."""
    if seen.watchers == (None,):
        return ["the target"]
    return [escape(name) if name else f"Watcher {number}" for number, name in enumerate(seen.watchers, 1)]


def the_odds(seen: odds.Odds) -> str:
    match seen:
        case odds.AgainstDc():
            return forecast(against_dc(seen), seen.chances)
        case odds.AgainstWatchers():
            return forecast(f"{deed(seen.deed)}:", seen.chances)
        case odds.AgainstTraps():
            rows = [f"- {escape(trap)}: {chances(each)}" for trap, each in seen.by_trap]
            return _table(deed(seen.deed), rows)
        case odds.AgainstGuessedDcs():
            rows = [f"- DC {dc}: {chances(each)}" for dc, each in seen.by_dc.items()]
            return _table(deed(seen.deed), [*rows, "-# The true DC is the GM's."])
        case odds.AgainstGuessedWatchers():
            rows = [f"- Perception tier {tier}: {chances(each)}" for tier, each in seen.by_tier.items()]
            return _table("Against one watcher", [*rows, "-# The true numbers are the GM's."])


def against_dc(seen: odds.AgainstDc) -> str:
    subject = deed(seen.deed)
    if isinstance(seen.deed, deeds.Stumbling):
        subject += ", and resists"
    return f"{subject}, against DC {seen.dc}:"


def _table(subject: str, rows: list[str]) -> str:
    return "\n".join(["### The odds", f"{subject}:", *rows])
