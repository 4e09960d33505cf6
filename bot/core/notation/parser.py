"""From what was typed to a `Request`: phone spellings, several rolls, and where the label starts."""

import re
import string
from functools import lru_cache

from bot.core.errors import NotationError, UserError
from bot.core.notation.grammar import Grammar, StuckError
from bot.core.notation.syntax import MAX_LENGTH, MAX_REPEATS, Request
from bot.core.text import tidy

# A fixed table, because NFKC would turn 2² into 22. One character each, so that places in the text still match.
_PLAIN = (
    {0xFF01 + i: chr(0x21 + i).lower() for i in range(94)}
    | str.maketrans(string.ascii_uppercase + "−–—‐‑➖➕×✖÷➗", string.ascii_lowercase + "------+**//")
    | dict.fromkeys(map(ord, "\t\n\r\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000"), " ")
)
_TWO_LETTERS = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!="})

_SIGNED_DIE = {
    "+d20": "A leading `+` is only a sign. For advantage, write `1d20 adv`.",
    "-d20": "A leading `-` is only a sign. For disadvantage, write `1d20 dis`.",
}
"""Dice Maiden reads these as advantage and disadvantage."""

_END = re.compile(r" *(?:(;)|(#)|(?<= )(!)|$)")
_SPACED_EXPLOSION = re.compile(r"(?:[!op](?![a-z'’])|[<>=]*[0-9])")
_LOOKS_LIKE_NOTATION = re.compile(r"[-+*/%^<>=!()\[\]{}]|\.?[0-9]|[a-z]{1,3}[0-9]|[xd] +[0-9]")
_NOTATION_IN_LABEL = re.compile(
    r"""
      (?<![a-z0-9]) (?: [0-9]*d(?:[0-9]|%|f\b) | [0-9]+d\b | (?:[kd][hl]|k|t|r[or]?)[0-9]+\b )
    | (?: [-+<>=] | (?<=\ )[*/] ) \ * [0-9]
    | \b (?:vs|dc) [ .:]* (?:ac\ *)? [0-9]
    | \b (?:adv|dis|disadv|advantage|disadvantage) \b
    | \b (?:keep|drop) [ -]* (?:the\ +)? (?: [0-9] | (?:one|two|three|four|highest|lowest) \b )
    """,
    re.VERBOSE,
)


@lru_cache(maxsize=1024)
def parse(typed: str) -> Request:
    if len(typed) > MAX_LENGTH:
        raise UserError(f"A roll can be at most {MAX_LENGTH} characters long.")
    if typed.isascii() and typed.isprintable():
        text = typed.lower()
    else:
        typed = typed.translate(_TWO_LETTERS)
        text = typed.translate(_PLAIN)
    readings: dict[str, str] = {}
    if text[:4] in _SIGNED_DIE:
        readings["sign"] = _SIGNED_DIE[text[:4]]
    try:
        grammars, label_at = _read(typed, text, readings)
    except StuckError as stuck:
        grammars, label_at = _read_before_label(typed, text, stuck)
    expressions, rolls = [], 0
    for grammar in grammars:
        expressions.append(grammar.finish(readings.__setitem__))
        rolls += expressions[-1].repeats
    if rolls > MAX_REPEATS:
        raise UserError(f"One command can make at most {MAX_REPEATS} rolls.")
    label = typed[label_at:]
    return Request(tuple(expressions), label and tidy(label), tuple(readings.values()))


def _read(typed: str, text: str, readings: dict[str, str]) -> tuple[list[Grammar], int]:
    """Read expressions up to the end or to a marked label, and give the place where the label starts."""
    grammars = [Grammar(typed, text, 0)]
    while end := _END.match(text, grammars[-1].at):
        if end[1]:
            grammars.append(Grammar(typed, text, end.end()))
            continue
        if end[3] and _SPACED_EXPLOSION.match(text, end.end()):
            raise NotationError("To explode, ! must touch the dice. To start a label, use #.", typed, end.start(3))
        if end[3] and not text[end.end() :].strip():
            readings["!"] = "After a space, `!` starts a label. To explode, let it touch the dice, as in `1d6!`."
        return grammars, end.end()
    rest = text[grammars[-1].at :].lstrip(" ")
    if re.match(r"x *[0-9]", rest):
        reason = "x can mean two things here. To multiply, use *. To explode, use !."
    else:
        reason = "I cannot read the roll from here. Join dice with +, separate rolls with ; and start a label with #."
    raise StuckError(reason, typed, len(text) - len(rest))


def _read_before_label(typed: str, text: str, stuck: StuckError) -> tuple[list[Grammar], int]:
    """Take the word where reading stuck as the start of the label, unless it could be a slip in the notation."""
    start = text.rfind(" ", 0, stuck.at) + 1
    if start in (0, len(text)) or text[start].isdigit() or _LOOKS_LIKE_NOTATION.match(text, start):
        raise stuck
    try:
        grammars, _ = _read(typed, text[:start], {})
    except StuckError:
        raise stuck from None
    if suspect := _NOTATION_IN_LABEL.search(text, start):
        raise NotationError(
            "This looks like part of the roll, but it comes after the label has started. "
            "Move it before the words, or put # in front of the label.",
            typed,
            suspect.start(),
        )
    return grammars, start
