"""Telling a label from a slip in the notation, so that nothing meant to count is quietly taken for words."""

import re

from bot.core.errors import NotationError
from bot.core.notation import readings, shortcuts
from bot.core.notation.source import DICE, Source
from bot.core.notation.syntax import Faces, Pool, Reading
from bot.core.text import code

EMPHASIS = re.compile(r"(?<= )(?:\*\*+[^ *][^*]*\*\*+|\*[^\W\d][^*]*(?<! )\*)(?! *[0-9(])")
"""A label in Discord's bold or italics, whose stars are not arithmetic."""

HOLDS_DICE = re.compile(rf"(?<!\w){DICE}")

ADDED_WORD = re.compile(r"\+ *(?=[^\W\d])")
"""A plus in a label, before what could be the name of a saved roll."""

_JOINING_WORD = re.compile(r"(?:and|plus|then) +")
_LOOKS_LIKE_NOTATION = re.compile(r"[-+*/%^<>=!()\[\]{}]|\.?\d|[^\W\d]{1,3}[0-9]|(?:[xdtfp]|tl|ir|cs|mi|ma) +[0-9]")
_PRONOUN = re.compile(r"(?<= )i +$")
_DIVIDED = re.compile(r" // +[0-9]+ +$")
_WORD = re.compile(r"\w+")
_NOTHING_MORE = re.compile(r" *(?:$|[;!#])")

_MOVE_IT = "Move it before the words"
_SLIPS = {
    r"\b count(?:ing)? \ + (?: [a-z]+ \ + ){0,2} (?P<n>[0-9]+)": "To count dice, write t{n} after them",
    r"\b count(?:ing)? \ + (?: sixes | tens | hits | successes ) \b": "To count dice, write it like t6 after them",
    r"\b (?: tn | successes | success\ on | hits\ on ) \ * (?P<n>[0-9]+)": "To count dice, write t{n} after them",
    r"\b (?P<n>[0-9]+) (?: \+ (?!\ *\w) | \ or\ (?:more|higher|better) \b )": "To count dice, write t{n} after them",
    r"\b (?P<n>[0-9]+) \ or\ (?: less | lower ) \b": "To count dice, write tl{n} after them",
    r"\b reroll(?:ing)? \ + (?P<n>[0-9]+)": "To reroll, write r{n} after the dice",
    r"\b reroll(?:ing)? \ + ones \b": "To reroll, write r1 after the dice",
    r"\b explod(?:e|es|ing) (?: \ * $ | \ + (?:on\ +)? [0-9] )": "To explode, let ! touch the dice",
    r"\b keep [ -]* (?:the\ +)? (?: [0-9] | (?:one|two|three|four|highest|lowest) \b )": "Write it like kh1 or kl1",
    r"\b drop [ -]* (?:the\ +)? (?: [0-9] | (?:one|two|three|four|highest|lowest) \b )": "Write it like dl1 or dh1",
    rf"(?<!\w) (?: {DICE}[0-9]* | (?: [kd][hl] | km? | t | r[or]? | adv | dis ) [0-9]+ \b )": _MOVE_IT,
    r"(?: [-+<>=] | (?<=\ )[*/^] ) \ * [0-9]+": _MOVE_IT,
    r"\b (?:vs|dc) [ .:]* (?:ac\ *)? [0-9]+": _MOVE_IT,
    r"\b (?: adv | dis | disadv | advantage | disadvantage ) \b": _MOVE_IT,
}
"""Words that were probably meant to count, and what to do about each."""
_COMPILED_SLIPS = {re.compile(pattern, re.VERBOSE): advice for pattern, advice in _SLIPS.items()}

_TAKE = r"(?: (?:keep|take) \ + (?:the\ +)? )?"
_LEAVE = r"(?:drop|discard|remove) \ + (?:the\ +)?"
_WHOLE_SLIPS = {
    rf"{_TAKE} (?:highest|best|top) (?: \ + [0-9]+ )? | keep \ + high": "To keep the highest, write it like kh1",
    rf"{_TAKE} (?:lowest|worst|bottom) (?: \ + [0-9]+ )? | keep \ + low": "To keep the lowest, write it like kl1",
    rf"{_LEAVE} (?:lowest|low|worst|highest|high|best) (?: \ + [0-9]+ )?": "Write it like dl1 or dh1",
    r"(?:target|diff|difficulty) \ + (?P<n>[0-9]+)": "Write t{n} to count dice and vs {n} to test the total",
    r"(?: against | (?:against\ +)? ac ) \ + (?P<n>[0-9]+)": "To test the total, write vs {n}",
    r"(?:plus|minus|times) \ + [0-9]+": "Write it with +, - or *",
    r"(?P<name>min|max) \ + (?P<n>[0-9]+)": "To limit each die, write {name}{n}",
    r"implod(?:e|es|ing)": "To implode, write i1",
}
"""The same, for words that are a slip only when they are the whole label. "Best friend" and "hit target 2" are not."""
_COMPILED_WHOLE_SLIPS = {re.compile(pattern, re.VERBOSE): advice for pattern, advice in _WHOLE_SLIPS.items()}


def could_start_at(text: str, at: int) -> bool:
    return bool(EMPHASIS.match(text, at)) or not _LOOKS_LIKE_NOTATION.match(text, at)


def with_pronoun(text: str, at: int) -> int:
    """The start of a label such as "I pick the lock", whose first word would otherwise implode the dice."""
    pronoun = _PRONOUN.search(text, 0, at)
    return pronoun.start() if pronoun else at


def check_unmarked(source: Source, start: int, end: int) -> None:
    for pattern, advice in _COMPILED_SLIPS.items():
        if slip := pattern.search(source.text, start, end):
            raise _in_the_label(source, *slip.span(), advice.format_map(slip.groupdict()))
    last = len(source.text[:end].rstrip())
    for pattern, advice in _COMPILED_WHOLE_SLIPS.items():
        if slip := pattern.fullmatch(source.text, start, last):
            raise _in_the_label(source, *slip.span(), advice.format_map(slip.groupdict()))
    for plus in ADDED_WORD.finditer(source.text, start, end):
        if source.names_a_saved_roll(plus.end()):
            raise _in_the_label(source, plus.start(), end, _MOVE_IT)


def _in_the_label(source: Source, start: int, end: int, advice: str) -> NotationError:
    return source.error(
        f"“{source.words(start, end)}” looks like part of the roll, but it is in the label. "
        f"{advice}, or put # in front of the label.",
        start,
    )


def starts_with_a_saved_roll(source: Source, start: int) -> bool:
    """As the label does in `sword sneak` and `sword and sneak`."""
    joining = _JOINING_WORD.match(source.text, start)
    return source.names_a_saved_roll(joining.end() if joining else start)


def check_first_word(source: Source, start: int, dice: str) -> None:
    """Refuse a label that Dice Maiden would take for a game's rule. `dice` is the roll's canonical spelling."""
    word = _WORD.match(source.text, start)
    if word is None:
        return
    if word[0] in shortcuts.EVERYDAY_WORDS:
        after_its_dice = re.match(rf"{shortcuts.EVERYDAY_WORDS[word[0]]}(?![0-9])", dice)
        if not after_its_dice or not _NOTHING_MORE.match(source.text, word.end()):
            return
    as_label = "To use the word as a label, put # in front of it."
    if charted := shortcuts.find_charted(source.text, start):
        raise source.error(f"{shortcuts.no_chart(charted[0], word[0])} {as_label}", start)
    if word[0] == "b" and "t" in dice:
        raise source.error(f"Botches are not counted. To take one off for each 1, write f1. {as_label}", start)
    if row := shortcuts.with_suffix(word[0]):
        raise source.error(f"{word[0]} goes right after its dice, as in {shortcuts.example(row)}. {as_label}", start)
    short_cut = shortcuts.find(source.text, start)
    if short_cut and not word[0].isalpha():
        raise source.error(f"{word[0]} is a roll of its own. Join it with + or ;. {as_label}", start)


def doubts(source: Source, start: int, pools: list[Pool]) -> list[Reading]:
    """Notes for an unmarked label that could as well have started a word sooner or later."""
    before = source.text[:start]
    last_word = before.split()[-1]
    if source.text.startswith("i ", start) and pools:
        text = "`I` starts the label here. To implode, write `i1`."
        return [Reading("pronoun", text, (pools[-1], Faces(1, 1)))]
    if last_word in shortcuts.EVERYDAY_WORDS and len(before.split()) > 1 and pools and pools[-1].tally:
        return [Reading("word", f"{code(last_word)} counts the dice. If it starts the label, put `#` in front of it.")]
    if _DIVIDED.search(before):
        return [readings.SLASHES]
    return []
