"""The odds before a roll. A GM gets the true ones. A player knows no observer's numbers, and gets a range of them."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from bot.core.checks import Check, V, odds_of_worst
from bot.core.text import bold, escape
from bot.core.world import Character, Site, sheet_of
from bot.rules.stealth import contests, play
from bot.rules.stealth.contests import Attempt
from bot.rules.stealth.play import Scene
from bot.rules.stealth.records import Hidden, StealthSheet
from bot.ui import Turn
from bot.ui.checks import chances, forecast
from cogs.stealth import wording

_GUESSES = (-3, 0, 3)


def attempt(turn: Turn, actor: Character, where: Scene, what: Attempt) -> None:
    sheet = sheet_of(turn.records, StealthSheet, actor)
    if turn.is_gm and where.observers:
        _known(turn, f"{bold(actor.name)}, to {what.ability}", where, play.checks(turn.records, actor, where, what))
    else:
        against = "an attentive, undistracted observer with Awareness"
        _guessed(turn, actor, against, sheet.awareness, lambda n: what.against(sheet, StealthSheet(n)))


def ruse(turn: Turn, actor: Character, where: Scene) -> None:
    sheet = sheet_of(turn.records, StealthSheet, actor)
    if turn.is_gm:
        _known(turn, f"{bold(actor.name)}, to distract", where, play.ruses(turn.records, actor, where))
    else:
        _guessed(
            turn, actor, "Willpower", sheet.willpower, lambda n: contests.ruse(sheet, StealthSheet(0, willpower=n))
        )


def search(turn: Turn, searcher: Character, site: Site | None, modifier: int) -> None:
    side = play.searching(turn.records, searcher, modifier)
    if turn.is_gm and (things := play.unsearched(turn.records, searcher, site)):
        each = ((play.what_is(turn.records, thing), contests.search(side, thing).odds()) for thing in things)
        turn.reply("\n".join(["### The odds", f"{bold(searcher.name)}, to find:", *_rows(each)]))
    else:
        against = "something hidden with a total of"
        _guessed(turn, searcher, against, side.bonus + 7, lambda n: contests.search(side, Hidden(None, n, thing="it")))


def _known(turn: Turn, subject: str, where: Scene, checks: list[Check[V]]) -> None:
    lines = [forecast(f"{subject}, against {wording.observers(where)}:", odds_of_worst(checks))]
    if len(checks) > 1:
        lines += _rows((observer.name, check.odds()) for observer, check in zip(where.observers, checks, strict=True))
    turn.reply("\n".join(lines))


def _guessed(turn: Turn, actor: Character, against: str, middle: int, check: Callable[[int], Check[V]]) -> None:
    rows = _rows((str(middle + step), check(middle + step).odds()) for step in _GUESSES)
    turn.reply(
        "\n".join(
            ["### The odds", f"{bold(actor.name)} against {against}:", *rows, "-# The true numbers are the GM's."]
        )
    )


def _rows(cases: Iterable[tuple[str, Mapping[V, Fraction]]]) -> list[str]:
    return [f"- {escape(name)}: {chances(odds)}" for name, odds in cases]
