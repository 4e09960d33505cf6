"""From what was typed to a `Request`: one roll after another, each with its label."""

import re
from enum import Enum
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.core.errors import NotationError, UserError
from bot.core.notation import hints, labels, readings, shortcuts
from bot.core.notation.draft import Draft
from bot.core.notation.grammar import Grammar
from bot.core.notation.opening import Opening, read_opening
from bot.core.notation.source import DICE, Named, SavedRolls, Source, StuckError, source_of
from bot.core.notation.spelling import spell_request
from bot.core.notation.syntax import MAX_LENGTH, MAX_REPEATS, Number, Request, pools_in
from bot.core.text import listed

_END = re.compile(r" *(?:(?=;)|$|(#|//|(?<= )!))")
_SPACED_EXPLOSION = re.compile(r"(?:[!op](?![a-z'’])|[<>=]*[0-9])")
_BARE_NUMBER = re.compile(r" *\+?([0-9]+) +")
_TOUCHING_HASH = re.compile(r"[0-9]#\w")
_STARTS_WITH_DICE = re.compile(rf" *(?:[0-9]+[ #x]+)?\(*{DICE}")


class Mark(Enum):
    """How a label was begun."""

    WORDS = ""
    HASH = "#"
    BANG = "!"
    SLASHES = "//"


class Label(Struct, frozen=True):
    """The label that ends a roll. It runs up to the next `;`."""

    mark: Mark
    start: int


class Part(Struct):
    """What stands between one `;` and the next."""

    request: Request
    label: Label | None
    end: int


@lru_cache(maxsize=1024)
def parse(typed: str) -> Request:
    return read(typed, None)


def read(typed: str, saved: SavedRolls | None) -> Request:
    if len(typed) > MAX_LENGTH:
        raise UserError(f"A roll can be at most {MAX_LENGTH} characters long.")
    source = source_of(typed, saved)
    part = _read_part(source, 0)
    while source.text[part.end + 1 :].strip():
        part = _with_next_part(source, part)
    request = part.request
    rolls = 0
    for expression in request.expressions:
        rolls += expression.repeats
    if rolls > MAX_REPEATS:
        raise _too_many_rolls()
    if request.names and len(spell_request(request)) > MAX_LENGTH:
        raise UserError(f"Written out in full, that roll would be over {MAX_LENGTH} characters long.")
    return request


def _too_many_rolls() -> UserError:
    return UserError(f"One command can make at most {MAX_REPEATS} rolls.")


def _with_next_part(source: Source, so_far: Part) -> Part:
    """After a label, what follows a `;` is another roll if it is dice, and otherwise more of the label."""
    start, label = so_far.end + 1, so_far.label
    if label is None:
        return _joined(so_far, _read_part(source, start))
    end = _next_semicolon(source, start)
    could_be_a_name = source.text[source.after_spaces(start)].isalnum()
    notes = (readings.LABEL_RUNS_ON,) if could_be_a_name else ()
    try:
        part = _read_part(source, start)
        if _is_a_roll(source, part, start):
            return _joined(so_far, part)
    except UserError as error:
        if source.names_a_saved_roll(source.after_spaces(start)):
            raise
        if label.mark is not Mark.HASH and _STARTS_WITH_DICE.match(source.text, start):
            raise
        if labels.HOLDS_DICE.search(source.text, start, end):
            reason = error.reason if isinstance(error, NotationError) else str(error)
            notes = (readings.of_unrolled_dice(reason),)
    if label.mark is Mark.WORDS:
        labels.check_unmarked(source, start, end)
    request = so_far.request
    *earlier, last = request.labels
    longer = (*earlier, last + source.words(so_far.end, end))
    return Part(replace(request, labels=longer, readings=request.readings + notes), label, end)


def _is_a_roll(source: Source, part: Part, start: int) -> bool:
    """In `1d20 # run; save the cat`, a sentence goes on, though `save` alone is a short cut."""
    if part.label and part.label.mark is Mark.WORDS:
        word = source.text[start : part.label.start].strip()
        if word in shortcuts.SENTENCE_WORDS:
            return False
    return bool(part.request.names) or any(pools_in(expression.node) for expression in part.request.expressions)


def _joined(first: Part, second: Part) -> Part:
    one, other = first.request, second.request
    request = Request(
        one.expressions + other.expressions,
        one.labels + other.labels,
        one.readings + other.readings,
        one.private or other.private,
        one.names + other.names,
    )
    return Part(request, second.label, second.end)


def _read_part(source: Source, start: int) -> Part:
    opening = read_opening(source, start)
    if source.saved:
        named = source.saved.find(source, opening.end)
        if named and len(named.request.expressions) > 1:
            return _several_saved_rolls(source, opening, named)
    try:
        grammar = Grammar(source, opening.end)
        draft, end = grammar.draft, grammar.at
        label = _marked_label(source, end) if end < len(source.text) else None
    except StuckError as stuck:
        draft, label = _read_before_words(source, opening.end, stuck)
        end = label.start
    if opening.repeats and not draft.pools:
        raise source.error("There are no dice to repeat. To multiply, use *.", opening.end)
    if label and label.mark is Mark.HASH and isinstance(draft.node, Number) and not draft.borrowed:
        _refuse_a_misspelt_repeat(source, draft.node, label)
    expression = draft.finish(opening.repeats or 1, opening.hidden)
    if end < len(source.text):
        end = _next_semicolon(source, end)
    if label:
        _take_label(source, draft, label, end, expression.spelling)
    text = opening.label
    if draft.labels:
        text = ": ".join(filter(None, [text, *draft.labels]))
    request = Request((expression,), (text,), (*opening.readings, *draft.readings), opening.private)
    return Part(_with_names(request, draft) if draft.borrowed else request, label, end)


def _refuse_a_misspelt_repeat(source: Source, number: Number, label: Label) -> None:
    """`3 # sword` repeats a saved roll, so `3 # swrod` must not come to 3."""
    at = source.after_spaces(label.start)
    if source.saved and source.saved.nearest(source.words(at, _next_semicolon(source, at))):
        raise hints.not_repeatable(source, number.spelling, at)


def _take_label(source: Source, draft: Draft, label: Label, end: int, dice: str) -> None:
    words = source.words(label.start, end)
    if label.mark is Mark.WORDS:
        labels.check_first_word(source, label.start, dice)
        labels.check_unmarked(source, label.start, end)
        draft.readings += labels.doubts(source, label.start, draft.pools)
    elif label.mark is Mark.BANG and not words:
        draft.readings.append(readings.EMPTY_COMMENT)
    # With a space on neither side, the # of `sword + 2#sneak` was meant to repeat.
    is_repeat_sign = label.mark is Mark.HASH and _TOUCHING_HASH.match(source.text, label.start - 2) is not None
    could_be_dice = label.mark is Mark.WORDS or is_repeat_sign
    if draft.borrowed and could_be_dice and labels.starts_with_a_saved_roll(source, label.start):
        draft.readings.append(readings.NAME_AS_LABEL)
    draft.labels.append(words)


def _with_names(request: Request, draft: Draft) -> Request:
    """A roll with no label of its own takes those of the saved rolls in it, and is private if any of them is."""
    used = [named for named, _ in draft.borrowed]
    their_labels = dict.fromkeys(named.request.label for named in used if named.request.label)
    return replace(
        request,
        labels=(request.label or listed(their_labels),),
        private=request.private or any(named.request.private for named in used),
        names=tuple(named.name for named in used),
    )


def _several_saved_rolls(source: Source, opening: Opening, named: Named) -> Part:
    """Such a saved roll can be repeated and labelled, but is no term for arithmetic."""
    try:
        label = _marked_label(source, named.end)
    except StuckError as stuck:
        if not source.text[stuck.at].isalpha() or not labels.could_start_at(source.text, stuck.at):
            raise source.error(f"{named.name} is several rolls, so nothing can be added to it.", stuck.at) from None
        label = Label(Mark.WORDS, stuck.at)
    end = _next_semicolon(source, named.end)
    if label and label.mark is Mark.WORDS:
        labels.check_unmarked(source, label.start, end)
    repeats, saved = opening.repeats or 1, named.request
    if repeats > MAX_REPEATS:
        raise _too_many_rolls()
    typed = [opening.label, source.words(label.start, end) if label else ""]
    request = Request(
        tuple(replace(one, hidden=opening.hidden or one.hidden) for one in saved.expressions) * repeats,
        tuple(": ".join(filter(None, [own, *typed])) for own in saved.labels) * repeats,
        saved.readings,
        opening.private or saved.private,
        (named.name,),
    )
    return Part(request, label, end)


def _marked_label(source: Source, at: int) -> Label | None:
    """The label at the end of a roll, if there is one. Anything but a mark, a `;` or the end is stuck."""
    end = _END.match(source.text, at)
    if end is None:
        raise StuckError(source.after_spaces(at))
    if end[1] == "!" and _SPACED_EXPLOSION.match(source.text, end.end()):
        raise source.error("To explode, ! must touch the dice. To start a label, use #.", end.start(1))
    return Label(Mark(end[1]), end.end()) if end[1] else None


def _read_before_words(source: Source, start: int, stuck: StuckError) -> tuple[Draft, Label]:
    """Take the word where reading stuck as the start of the label, unless it could be a slip in the notation."""
    text = source.text
    word = text.rfind(" ", 0, stuck.at) + 1
    if start < word < len(text) and labels.could_start_at(text, word):
        word = labels.with_pronoun(text, word)
        if number := _BARE_NUMBER.fullmatch(text, start, word):
            raise hints.not_repeatable(source, number[1], word)
        try:
            grammar = Grammar(source.before(word), start)
        except StuckError:
            pass
        else:
            if not text[grammar.at : word].strip():
                return grammar.draft, Label(Mark.WORDS, word)
    raise hints.explain(source, stuck, start)


def _next_semicolon(source: Source, at: int) -> int:
    place = source.text.find(";", at)
    return len(source.text) if place < 0 else place
