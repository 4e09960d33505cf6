"""What can come before a roll's dice, in any order: flags, a repeat and a label in brackets."""

import re

from msgspec import Struct

from bot.core.notation import readings, shortcuts
from bot.core.notation.labels import HOLDS_DICE
from bot.core.notation.source import DICE, DIE_LETTER, Source
from bot.core.notation.syntax import Hidden, Reading

_PLAIN_START = re.compile(r"\(?[0-9]+d")
_FLAG = re.compile(r"(p|s|nr|ul) +(?=[^ ;])")
_LABEL = re.compile(r"\(([^()]*[^\W\d][^()]*)\)(?: +(?=[\w({]|[-+]d)|(?=[0-9]))")
_REPEAT = re.compile(r"([0-9]+)(?: *([#x]) *| +)")
_DICE = re.compile(rf"{DICE}|[0-9]+d|df")
_ONE_DIE = re.compile(rf"{DIE_LETTER}[0-9%f]")
_SIGNED_DIE = re.compile(r"(?:([0-9]+) +)?([-+])d([2-9](?![0-9])|[1-9][0-9]{1,6}|%)")


class Opening(Struct):
    end: int
    repeats: int | None = None
    hidden: Hidden | None = None
    private: bool = False
    label: str = ""
    readings: tuple[Reading, ...] = ()


def read_opening(source: Source, start: int) -> Opening:
    opening = Opening(start)
    while not _PLAIN_START.match(source.text, opening.end):
        opening.end = at = source.after_spaces(opening.end)
        if source.names_a_saved_roll(at):
            break
        if signed := _SIGNED_DIE.match(source.text, at):
            opening.readings += (readings.of_signed_die(signed),)
            break
        if flag := _FLAG.match(source.text, at):
            _take_flag(source, opening, flag)
        elif not opening.label and (label := _label_at(source.text, at)):
            opening.label, opening.end = source.words(*label.span(1)), label.end()
        elif opening.repeats is None and (repeat := _repeat_at(source, at)):
            _take_repeat(source, opening, repeat)
        else:
            break
    return opening


def _take_flag(source: Source, opening: Opening, flag: re.Match[str]) -> None:
    """`ul` asks for the dice unsorted, which they already are."""
    if flag[1] == "p":
        opening.private = True
    elif flag[1] != "ul":
        if opening.hidden not in (None, Hidden(flag[1])):
            raise source.error("s hides the dice and nr hides the total, so together they show nothing.", flag.start())
        opening.hidden = Hidden(flag[1])
    opening.end = flag.end()


def _take_repeat(source: Source, opening: Opening, repeat: re.Match[str]) -> None:
    opening.repeats, opening.end = int(repeat[1]), repeat.end()
    if opening.repeats == 0:
        raise source.error("A roll cannot be repeated 0 times.", repeat.start())
    if not repeat[2] and _ONE_DIE.match(source.text, repeat.end()):
        text = f"That is {repeat[1]} separate rolls. To add them up, leave out the space after {repeat[1]}."
        opening.readings += (Reading("repeat", text),)


def _label_at(text: str, at: int) -> re.Match[str] | None:
    label = _LABEL.match(text, at)
    return label if label and not HOLDS_DICE.search(label[1]) else None


def _repeat_at(source: Source, at: int) -> re.Match[str] | None:
    """`3#`, `3x` and `3 #sword` always repeat. Otherwise something that can be rolled must follow."""
    repeat = _REPEAT.match(source.text, at)
    if repeat is None:
        return None
    # The x of a saved roll such as "xbow" is no sign.
    if repeat[2] == "x" and source.names_a_saved_roll(repeat.start(2)):
        return _REPEAT.match(source.text, at, repeat.start(2))
    touching = repeat.start(2) == repeat.end(1)
    lone_x = repeat[2] == "x" and not source.text[repeat.end(2) : repeat.end(2) + 1].isalpha()
    hash_on_word = repeat[2] == "#" and repeat.end(2) == repeat.end() < len(source.text)
    return repeat if touching or lone_x or hash_on_word or _starts_a_roll(source, repeat.end()) else None


def _starts_a_roll(source: Source, at: int) -> bool:
    text = source.text
    if _DICE.match(text, at) or _FLAG.match(text, at) or _label_at(text, at):
        return True
    return source.names_a_saved_roll(at) or shortcuts.find(text, at) is not None
