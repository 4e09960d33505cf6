"""The refusal for text that cannot be read: what was not understood, and the nearest spelling that would be."""

import re
from difflib import get_close_matches

from bot.core.errors import NotationError
from bot.core.notation import shortcuts
from bot.core.notation.labels import HOLDS_DICE
from bot.core.notation.source import DICE, Source, StuckError
from bot.core.notation.written import MODIFIER
from bot.core.text import listed, shorten

_TOKEN = re.compile(r"\w+|\(\w[\w ]*\)|[<>=!]+|.")
_PHRASE = re.compile(r"[^-+*/^%<>=;#!(){},\[\]]*")
_LETTERS_AND_NUMBER = re.compile(r"([a-z]+) *(?:[<>=]*([0-9]+))?")
_LETTERS_APART = re.compile(r"([a-z]+) +$")
_NUMBER = re.compile(r"[0-9]+")
_COMMAND = re.compile(r"[/!.]?r(?:oll)?(?= )|dice:")
_FUNCTIONS = ["floor", "ceil", "round", "abs", "min", "max"]
_LONGEST_QUOTE = 40

_MODIFIERS = {
    "kh": "keep the highest",
    "kl": "keep the lowest",
    "km": "keep the middle",
    "dl": "drop the lowest",
    "dh": "drop the highest",
    "ro": "reroll once",
    "rr": "keep rerolling",
    "ra": "reroll and add",
    "rg": "reroll that or more",
    "ie": "explode on that or more",
    "min": "raise each die to that",
    "max": "cap each die at that",
    "t": "count that or more",
    "tl": "count that or less",
    "cs": "count that face",
    "d": "drop the lowest",
    "f": "take off failures",
    "ds": "count twice",
    "adv": "roll extra dice and keep the best",
    "dis": "roll extra dice and keep the worst",
}

_AFTER_A_ROLL = {
    r"x *[0-9]": "x can mean two things here. To multiply, use *. To explode, use !.",
    r"xo": "To explode once, write !o.",
    r"x(?![a-z])": "To explode, write !.",
    r"cf": "Fumbles are not marked. To count dice of 1 or less write tl1, and to take them off a count write f1.",
    r"df *[<>=]*[0-9]": "To take failures off a count, write it like f1.",
    r"b[0-9]*\b": "Botches are not counted. To take one off for each 1, write f1.",
    r"mt?[0-9]*\b": "Matching dice are not counted. To see them side by side, sort with s.",
    r"d +[0-9]": "Write dice without spaces, as in 2d6.",
    r"(?<=[0-9])к[0-9]": "To keep the highest, write a Latin k.",
    rf"{DICE}": "To add these dice, put + before them. To roll them separately, put ; before them.",
    r"[0-9]+-?again": "To explode on that or more, write it like ie9.",
    r"wh[0-9]": "Warhammer's short cut ends in a plus, as in 3wh4+. A bonus needs another, as in 3wh4+ +2.",
    r"df(?:ate|udge)|(?<=df)\.[0-9]": "Fate dice are written like 4dF, with two faces each of −, 0 and +.",
    r"l[0-9]": "To keep the lowest, write it like kl1.",
    r"[0-9]+\+(?! *\w)": "To count dice of that or more, write it like t5.",
    r"[0-9]": "To add a number, put + before it. To start a label with one, put # before it.",
    r"\( *[^\W\d]{2}": "For a label, put # in front of it, or put the brackets before the dice.",
    r"[({]": "To multiply, put * before the bracket. To repeat, put # before it.",
    r"[)}\]]": "No bracket is open here.",
    r"\[": "Close the annotation with ].",
    r"/\*": "Close the label with */.",
    r",": "To make several rolls, separate them with ;. A decimal takes a point.",
    r"!": "To explode, ! must touch the dice. To start a label, use #.",
    r"[<>=]|(?:vs|dc)\b": "A roll takes one test, after its arithmetic, as in 1d20+5 >= 15.",
    r"[²³]": "For a power, write it like ^2.",
}
"""What to say about each thing that people type after a finished roll. The first that matches is used."""


def explain(source: Source, stuck: StuckError, start: int) -> NotationError:
    """`start` is where the roll began."""
    at = stuck.at
    word_start = max(start, source.text.rfind(" ", 0, at) + 1)
    for place in (word_start, at):
        if charted := shortcuts.find_charted(source.text, place):
            return source.error(shortcuts.no_chart(charted[0], charted[1][0]), place)
    if stuck.wants_term:
        return source.error(_instead_of_a_term(source, at, start), at)
    if stuck.wants_closer and source.text[at : at + 1] in ("", ";", ")", "}"):
        return source.error(f"Expected {stuck.wants_closer} here, to close the bracket.", at)
    if source.text[at : at + 1].isdigit() and (apart := _LETTERS_APART.search(source.text, start, at)):
        joined = apart[1] + _matched(_NUMBER, source.text, at)
        if MODIFIER.fullmatch(joined):
            return source.error(f"A modifier must touch its number. Write {joined}.", apart.start())
    at = _start_of_letters(source.text, at)
    if (number := source.text[word_start:at]).isdigit():
        near = _nearest_name(source, word_start)
        if near and source.names_a_saved_roll(at):
            near = f"{number} {near}"
        if near:
            return source.error(f"I cannot read {_quoted(source, word_start)}. Did you mean {near}?", word_start)
    advice = _after_a_roll(source.text, at)
    if not advice and stuck.wants_closer:
        advice = f"Close the bracket with {stuck.wants_closer} before any label."
    advice = advice or "To start a label with it, put a space and # before it."
    return source.error(f"I cannot read {_quoted(source, at)}. {advice}", at)


def not_repeatable(source: Source, number: str, at: int) -> NotationError:
    """For words after a bare number, which can only have been meant as something to roll."""
    if charted := shortcuts.find_charted(source.text, at):
        return source.error(shortcuts.no_chart(charted[0], charted[1][0]), at)
    word = _matched(_TOKEN, source.text, at)
    if word in _FUNCTIONS and source.text.startswith("(", at + len(word)):
        return source.error(f"To multiply, put * before {word}. To repeat, put # before it.", at)
    if shortcuts.find(number + word, 0):
        advice = f"Did you mean {number}{word}?"
    elif near := _nearest_name(source, at):
        advice = f"Did you mean {number} {near}?"
    else:
        advice = f"To roll {number} dice, write it like {number}d6."
    return source.error(
        f"{_quoted(source, at)} is neither dice nor a saved roll, so it cannot be repeated. {advice}", at
    )


def _instead_of_a_term(source: Source, at: int, start: int) -> str:
    text = source.text
    before = text[start:at].strip()
    if before.endswith("%") and not text[at:].strip():
        return "After a number, % takes a remainder. For a percentage, leave it out, as in d100 <= 50."
    if before.endswith("-") and (end := _matched(_TOKEN, text, at)) in ("l", "h"):
        return f"To drop the {'lowest' if end == 'l' else 'highest'} die, write d{end}1 in place of -{end.upper()}."
    if text[at : at + 1] in ("", ";"):
        place = f" after “{before[-1]}”" if before else ""
        return f"Expected dice or a number{place}, such as 2d6 or 3."
    if command := _COMMAND.match(text, at):
        return f"Leave out “{source.words(*command.span())}”, and start with the dice."
    if before.endswith("=") and text[at] in "<>":
        return f"I cannot read “={text[at]}”. Write {text[at]}=."
    if not text[at].isalpha():
        return f"I cannot read {_quoted(source, at)}. Expected dice or a number there, such as 2d6 or 3."
    if near := _nearest_name(source, at):
        advice = f"Did you mean {near}?"
    elif re.match(r"[a-z]+\(", text[at:]):
        return f"There is no function {_quoted(source, at)}. There are {listed(_FUNCTIONS)}."
    elif re.match(r"d +[0-9]", text[at:]):
        advice = "Write dice without spaces, as in d20."
    elif before:
        advice = f"If it is a label, leave out the “{before[-1]}” or put # before it."
    elif HOLDS_DICE.search(text, at):
        advice = "Start with the dice, and put any words after them."
    else:
        advice = "Dice look like 2d6+3, and /macro save gives a roll a name."
    return f"{_quoted(source, at)} is neither dice nor a saved roll. {advice}"


def _nearest_name(source: Source, at: int) -> str:
    """The saved roll, short cut or function that the words here are most like, if any is."""
    phrase, token = _matched(_PHRASE, source.text, at), _matched(_TOKEN, source.text, at)
    if source.saved and (saved := source.saved.nearest(phrase) or source.saved.nearest(token)):
        return saved[0]
    number = _NUMBER.search(phrase)
    examples = [shortcuts.example(row, number[0] if number else "4") for row in shortcuts.SHORT_CUTS]
    # A slip is seldom in the first letter, and short names are too much alike to guess at otherwise.
    known = [example for example in examples if example[0] == token[0]]
    known += _FUNCTIONS
    return next(iter(get_close_matches(token, [name for name in known if name != token], cutoff=0.72)), "")


def _after_a_roll(text: str, at: int) -> str:
    for pattern, advice in _AFTER_A_ROLL.items():
        if re.compile(pattern).match(text, at):
            return advice
    modifier = _LETTERS_AND_NUMBER.match(text, at)
    if modifier is None:
        return ""
    letters, number = modifier.groups()
    if number is None:
        return f"It needs a number, as in {letters}2, to {_MODIFIERS[letters]}." if letters in _MODIFIERS else ""
    # A slip is more often two letters swapped than a wrong letter.
    swapped = [name for name in _MODIFIERS if sorted(name) == sorted(letters)]
    starting = [name for name in _MODIFIERS if name[0] == letters[0]]
    near = swapped or get_close_matches(letters, starting or list(_MODIFIERS), cutoff=0.3) or ["kh"]
    return f"The nearest modifier is {near[0]}{number}, to {_MODIFIERS[near[0]]}. For a label, put # before it."


def _start_of_letters(text: str, at: int) -> int:
    """Reading `1d20stealth` gets as far as the `s`, but it is the whole word that was not understood."""
    while text[at : at + 1].isalpha() and at > 0 and text[at - 1].isalpha():
        at -= 1
    return at


def _quoted(source: Source, at: int) -> str:
    token = _matched(_TOKEN, source.text, at)
    shown = source.words(at, at + len(token)) or "an invisible character"
    return f"“{shorten(shown, _LONGEST_QUOTE)}”"


def _matched(pattern: re.Pattern[str], text: str, at: int) -> str:
    match = pattern.match(text, at)
    return match[0] if match else ""
