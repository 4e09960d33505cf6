"""The games' short cuts, as a table over the dice language. They mean what they mean in Dice Maiden."""

import re
from typing import NamedTuple

from bot.core.notation.syntax import Verdict


class ShortCut(NamedTuple):
    """In `typed`, `{n}`, `{t}` and `{x}` each stand for a number, and `{a}` and `{b}` for one digit."""

    game: str
    typed: str
    dice: str
    repeats: int = 1
    verdicts: tuple[Verdict, ...] = ()


_FAILURE = Verdict("Failure", 1)
_ACTION = (Verdict("Critical success", 6, dice=2), Verdict("Success", 6), Verdict("Partial success", 4), _FAILURE)
_ZERO_DICE = (Verdict("Success", 6, dice=2), Verdict("Partial success", 4, dice=2), _FAILURE)

SHORT_CUTS = (
    ShortCut("AGE", "age", "2d6+1d6"),
    ShortCut("Alien", "alien{n}", "{n}d6t6"),
    ShortCut("Alien", "{n}d6 alien", "{n}d6t6"),
    ShortCut("Chronicles of Darkness", "{n}cod", "{n}d10!t8"),
    ShortCut("Chronicles of Darkness", "{n}cod{x}", "{n}d10!>={x}t8"),
    ShortCut("Chronicles of Darkness", "{n}codr", "{n}d10!ro<=7t8"),
    ShortCut("Cyberpunk Red", "cpr", "1d10i1!o"),
    ShortCut("Cyberpunk Red", "1d10 cpr", "1d10i1!o"),
    ShortCut("D&D", "attack", "1d20"),
    ShortCut("D&D", "save", "1d20"),
    ShortCut("D&D", "skill", "1d20"),
    ShortCut("D&D", "dndstats", "4d6kh3", repeats=6),
    ShortCut("D6 Legends", "{n}d6l", "({n}-1)d6t4+1d6!t4f1"),
    ShortCut("D6 System", "d6s{n}", "{n}d6+1d6!"),
    ShortCut("Dark Heresy", "dh {n}d{x}", "{n}d{x}!"),
    ShortCut("Exalted", "ex{n}", "{n}d10t7ds10"),
    ShortCut("Exalted", "ex{n}t{t}ds{x}", "{n}d10t{t}ds{x}"),
    ShortCut("Exalted", "ex{n}t{t}d{x}", "{n}d10t{t}ds{x}"),
    ShortCut("Exalted", "ex{n}t{t}", "{n}d10t{t}ds10"),
    ShortCut("Exalted", "ex{n}ds{x}", "{n}d10t7ds{x}"),
    ShortCut("Exalted", "ex{n}d{x}", "{n}d10t7ds{x}"),
    ShortCut("Exalted", "ex{n}d{x}t{t}", "{n}d10t{t}ds{x}"),
    ShortCut("Fate", "{n}d3 fudge", "{n}dF"),
    ShortCut("Forged in the Dark", "fitd0", "2d6kl1", verdicts=_ZERO_DICE),
    ShortCut("Forged in the Dark", "2d6 fitd0", "2d6kl1", verdicts=_ZERO_DICE),
    ShortCut("Forged in the Dark", "0d6 fitd", "2d6kl1", verdicts=_ZERO_DICE),
    ShortCut("Forged in the Dark", "fitd{n}", "{n}d6kh1", verdicts=_ACTION),
    ShortCut("Forged in the Dark", "{n}d6 fitd", "{n}d6kh1", verdicts=_ACTION),
    ShortCut("Lasers & Feelings", "{n}lf{t}", "{n}d6tl{t}"),
    ShortCut("Lasers & Feelings", "{n}lf{t}l", "{n}d6tl{t}"),
    ShortCut("Lasers & Feelings", "{n}lf{t}f", "{n}d6t{t}"),
    ShortCut("Savage Worlds", "sw{x}", "(1d{x}!!,1d6!!)kh1"),
    ShortCut("Shadowrun", "sr{n}", "{n}d6t5"),
    ShortCut("Storypath", "sp{n}", "{n}d10!t8"),
    ShortCut("Storypath", "sp{n}t{t}", "{n}d10!t{t}"),
    ShortCut("Sunsails", "snm{n}", "{n}d6!t4"),
    ShortCut("Tens and units", "dd{a}{b}", "1d{a}*10+1d{b}"),
    ShortCut("Warhammer", "{n}wh{t}+", "{n}d6t{t}"),
    ShortCut("World of Darkness", "{n}wod{t}", "{n}d10t{t}f1"),
    ShortCut("World of Darkness", "{n}wod{t}c", "{n}d10t{t}f1c"),
    ShortCut("Year Zero", "{n}yz", "{n}d6t6"),
)

CHARTED = {
    "Alien's stress dice": r"alien[0-9]+s[0-9]+p?|aliens[0-9]+",
    "Brave New World": r"bnw[0-9]*",
    "Conan": r"conan[0-9]*(?:cd[0-9]+)?|cd[0-9]*",
    "Cyberpunk Red's damage": r"cpd[0-9]*",
    "Cypher System": r"cs +[0-9]+",
    "Daggerheart": r"dheart(?:gm)?",
    "Earthdawn": r"ed(?:4e)?[0-9]+",
    "Essence20": r"ess[0-9]*d[0-9]+s?|esss?[0-9]+",
    "Godbound": r"gbs?",
    "Hero System": r"[0-9.]*hs[nkh][0-9]*",
    "Level Up": r"a5e",
    "Marvel Multiverse": r"mm(?:[et][0-9]*)?",
    "Mothership": r"ms[0-9]*[ad]?",
    "Mutants & Masterminds": r"mnm",
    "Open Legend": r"ol[0-9]+(?:[ad][0-9]+)?",
    "Plotweaver": r"[0-9]*dp|plot",
    "Shadowrun's glitches": r"shadowrun[0-9]+",
    "Silhouette": r"sil[0-9]*",
    "The Darkest House": r"tdh[0-9]*[bn]?c?",
    "The Witcher": r"wit",
    "Vampire": r"vtm[0-9]+(?:p[0-9]+)?h[0-9]+",
    "Warhammer Fantasy": r"wfrp[0-9]+",
    "Wild Worlds": r"ww[0-9]*(?:c[0-9]+)?",
    "Wrath & Glory": r"wng(?:w[0-9]+)?(?:dn[0-9]+)?t?",
}
"""The short cuts that need a game's own chart or special dice. They are refused by name."""

EVERYDAY_WORDS = {"alien": "[0-9]+d6", "conan": "[2-5]d20", "plot": "[0-9]+d6", "wit": "1d10"}
"""Short cuts that also make good labels, and the dice after which Dice Maiden takes each for a rule."""

SENTENCE_WORDS = {"age", "attack", "save", "skill"}
"""Short cuts that can as well start a sentence."""


def _pattern(typed: str) -> str:
    numbers = {name: f"(?P<{name}>0|[1-9][0-9]{{0,8}})" for name in "ntx"}
    digits = {name: f"(?P<{name}>[0-9])" for name in "ab"}
    return typed.replace("+", r"\+").replace(" ", " +").format_map(numbers | digits)


_WORD_END = r"(?![\w'’])"
_ROWS = [(row, re.compile(_pattern(row.typed) + _WORD_END)) for row in SHORT_CUTS]
_CHARTED = {game: re.compile(f"(?:{pattern}){_WORD_END}") for game, pattern in CHARTED.items()}


def find(text: str, at: int) -> tuple[ShortCut, re.Match[str]] | None:
    for row, pattern in _ROWS:
        if match := pattern.match(text, at):
            return row, match
    return None


def find_charted(text: str, at: int) -> tuple[str, re.Match[str]] | None:
    for game, pattern in _CHARTED.items():
        if match := pattern.match(text, at):
            return game, match
    return None


def with_suffix(word: str) -> ShortCut | None:
    """The usual short cut that is written as dice and then this word."""
    return next((row for row in reversed(SHORT_CUTS) if row.typed.endswith(f" {word}")), None)


def example(row: ShortCut, number: str = "4") -> str:
    return row.typed.format(n=number, t=6, x=8, a=6, b=6)


def no_chart(game: str, typed: str) -> str:
    return f"“{typed}” is Dice Maiden's short cut for {game}, and Footpad does not have the rules that it needs."
