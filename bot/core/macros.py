"""Saved rolls: naming one, and using its name, or that of a number on a sheet, in place of dice."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from bot.core import names
from bot.core.checks import Modifier
from bot.core.errors import NotationError, UserError
from bot.core.notation import shortcuts
from bot.core.notation.labels import ADDED_WORD
from bot.core.notation.parser import parse, read
from bot.core.notation.source import DICE, Source, source_of
from bot.core.notation.source import Named as NamedRoll
from bot.core.notation.spelling import spell_with_labels
from bot.core.notation.syntax import MAX_LENGTH, Call, Node, Number, Request
from bot.core.notation.syntax import Annotated as Noted
from bot.core.records import Named, Records
from bot.core.text import tidy

MAX_DICE_TEXT = 300
"""Leaves room within a roll's limit for the name and for what is added to it."""
MAX_NESTING = 4
"""How deep saved rolls can name one another."""
_MAX_READS = 200
"""Bounds the work of one command, however its saved rolls fan out."""

_NAME_ENDS = re.compile(r"(?<! )(?=[-+*/%^<>=#;!,)}\[ ]|$)")
_PHRASE_ENDS = re.compile(r"[-+*/%^<>=#;!,)}\[]|$")
_ARITHMETIC = re.compile(r"[-+*/] *[0-9]")
_NUMBERS_NAME = re.compile(r"[^\W\d][^\[\];#]*")
_FIRST_WORD = re.compile(r"[\w%]*")


class Macro(Named, frozen=True):
    kind = "macro"
    noun = "saved roll"
    secret = False

    dice: Annotated[str, Meta(max_length=MAX_DICE_TEXT)]

    def check(self, records: Records) -> None:
        """Its dice are judged when it is rolled, since they may name a saved roll that has been deleted since."""
        names.valid_name(self.name)
        if not tidy(self.dice):
            raise UserError("A saved roll needs some dice.")


class Resolved(NamedTuple):
    text: str
    """Plain dice, which roll the same whatever becomes of the saved rolls."""
    request: Request


def macro(name: str, dice: str, others: Iterable[Macro] = (), numbers: Iterable[str] = ()) -> Macro:
    """A new saved roll, whose dice may name any of `others`, and any of these numbers on a sheet."""
    name, dice = names.valid_name(name), tidy(dice)
    first = _FIRST_WORD.match(name)
    if is_plain_dice(name) or (first and is_plain_dice(first[0])):
        raise UserError(f"“{name}” reads as dice, so /roll could not tell which you meant. Start the name with a word.")
    if _ARITHMETIC.search(name):
        raise UserError("A name cannot hold arithmetic such as +2, since that can be added to any name when rolling.")
    if len(dice) > MAX_DICE_TEXT:
        raise UserError(f"A saved roll can be at most {MAX_DICE_TEXT} characters long.")
    saved = Macro(name, dice)
    _Shelf([saved, *others], dict.fromkeys(numbers, 1)).open(saved)
    return saved


def is_plain_dice(text: str) -> bool:
    """Whether the text is a roll that no saved roll could change.

    One can replace a short cut, follow a `;` or a `+` in a label, or be what `3 # sword` repeats.
    """
    try:
        request = parse(text)
    except UserError:
        return False
    for expression, label in zip(request.expressions, request.labels, strict=True):
        words = source_of(label).text
        if ";" in words or ADDED_WORD.search(words):
            return False
        if label and isinstance(expression.node, Number):
            return False
    return not request.names


def that_name(saved: Macro, macros: Iterable[Macro]) -> list[Macro]:
    """The other saved rolls whose dice hold this one's name. It goes by their text, since parsing all is slow."""
    name = re.compile(rf"(?<![^\W\d]){re.escape(saved.name)}(?!\w)", re.IGNORECASE)
    return [other for other in macros if other.name != saved.name and name.search(other.dice)]


def can_roll(text: str, macros: Iterable[Macro]) -> bool:
    try:
        resolve(text, macros)
    except UserError:
        return False
    return True


def expand(text: str, macros: Iterable[Macro]) -> str:
    """Plain dice for text such as `lockpick+2 vs 15`. Of two macros with one name, the earlier is used."""
    return resolve(text, macros).text


def resolve(text: str, macros: Iterable[Macro]) -> Resolved:
    if is_plain_dice(text):
        return Resolved(text, parse(text))
    return _resolve(text, _Shelf(macros))


def resolve_with(text: str, macros: Iterable[Macro], numbers: Mapping[str, int]) -> tuple[Resolved, list[str]]:
    """For text such as `4dF+Rapport`. Also gives the names of the numbers that it used."""
    shelf = _Shelf(macros, numbers)
    return _resolve(text, shelf), list(dict.fromkeys(shelf.numbers_read))


def numbers_named(text: str, macros: Iterable[Macro], numbers: Iterable[str]) -> list[str]:
    """Those that the text uses, as far as it can be read, whatever their values are."""
    shelf = _Shelf(macros, dict.fromkeys(numbers, 1))
    with suppress(UserError):
        read(text, shelf)
    return list(dict.fromkeys(shelf.numbers_read))


def _resolve(text: str, shelf: "_Shelf") -> Resolved:
    request = read(text, shelf)
    if not shelf.reads and not shelf.numbers_read:
        return Resolved(text, request)
    plain = spell_with_labels(request)
    # A name alone keeps its own spelling, and so its notes when it is rolled again.
    if (saved := shelf.called(text)) and is_plain_dice(saved.dice):
        own = saved.dice if parse(saved.dice).label else f"{saved.dice} # {saved.name}"
        plain = own if is_plain_dice(own) and parse(own).expressions == request.expressions else plain
    if len(plain) > MAX_LENGTH:
        raise UserError(f"Written out in full, that roll would be over {MAX_LENGTH} characters long.")
    return Resolved(plain, replace(parse(plain), readings=request.readings))


def can_name_a_number(name: str) -> bool:
    """A skill of someone's own can be called anything, even `d6`."""
    reads_as_dice = re.match(DICE, name.lower()) is not None
    return _NUMBERS_NAME.fullmatch(name) is not None and not reads_as_dice


def _ends_of_a_name(source: Source, at: int) -> list[int]:
    """Where a name that starts here could end, the furthest first."""
    ends = _NAME_ENDS.finditer(source.text, at + 1)
    return [end.start() for end in ends if end.start() <= at + 2 * names.MAX_NAME][::-1]


class _Shelf:
    """The saved rolls and the numbers that one command can name."""

    def __init__(self, macros: Iterable[Macro], numbers: Mapping[str, int] | None = None) -> None:
        self._numbers = {names.fold(name): Modifier(name, value) for name, value in (numbers or {}).items()}
        self.numbers_read: list[str] = []
        self._by_name = {names.fold(saved.name): saved for saved in reversed(list(macros))}
        self._open: list[Macro] = []
        """The saved rolls being read, from the outermost in."""
        self.reads = 0

    def called(self, name: str) -> Macro | None:
        return self._by_name.get(names.fold(name))

    def nearest(self, words: str) -> list[str]:
        begun = [saved.name for name, saved in self._by_name.items() if words and name.startswith(names.fold(words))]
        saved_rolls = names.near_misses(words, self._by_name.values()) or begun
        return saved_rolls or names.near_misses(words, self._numbers.values())

    def number(self, source: Source, at: int) -> tuple[Node, int] | None:
        for end in _ends_of_a_name(source, at) if self._numbers else ():
            number = self._numbers.get(names.fold(source.typed[at:end]))
            if number and can_name_a_number(number.name):
                self.numbers_read.append(number.name)
                size = Number(abs(number.value), str(abs(number.value)))
                return Noted(Call("", Call("-", size)) if number.value < 0 else size, number.name), end
        return None

    def starts_at(self, source: Source, at: int) -> bool:
        return self._longest_name(source, at) is not None

    def find(self, source: Source, at: int) -> NamedRoll | None:
        found = self._longest_name(source, at)
        if found is None:
            if (short_cut := shortcuts.find(source.text, at)) and short_cut[1][0].isalpha():
                self._refuse_a_slip(source, at, short_cut[1].end())
            return None
        saved, end = found
        self._refuse_a_slip(source, at, end)
        return NamedRoll(saved.name, self.open(saved), end)

    def open(self, saved: Macro) -> Request:
        """Read a saved roll's dice. Its name is its label, unless it has one of its own."""
        if saved in self._open:
            circle = [*self._open[self._open.index(saved) :], saved]
            raise UserError(f"A saved roll cannot use itself: {' → '.join(one.name for one in circle)}.")
        self.reads += 1
        if len(self._open) >= MAX_NESTING:
            raise UserError(f"Saved rolls can name one another at most {MAX_NESTING} deep.")
        if self.reads > _MAX_READS:
            raise UserError("That names too many saved rolls for one command.")
        self._open.append(saved)
        try:
            request = read(saved.dice, None if is_plain_dice(saved.dice) else self)
        except NotationError as error:
            error.reason = f"In {saved.name}: {error.reason}"
            error.args = (f"{error.reason}\n{error.pointer}",)
            raise
        finally:
            self._open.pop()
        # Only the outermost name becomes a label, unless the names inside tell several rolls apart.
        inside_one_roll = bool(self._open) and ";" not in self._open[-1].dice
        if request.label or inside_one_roll:
            return request
        return replace(request, labels=(saved.name,) * len(request.labels))

    def _longest_name(self, source: Source, at: int) -> tuple[Macro, int] | None:
        if not self._by_name:
            return None
        for end in _ends_of_a_name(source, at):
            if saved := self.called(source.typed[at:end]):
                # Inside a saved roll called `attack`, that word can only be the short cut.
                return None if saved in self._open and shortcuts.find(source.text, at) else (saved, end)
        return None

    def _refuse_a_slip(self, source: Source, at: int, end: int) -> None:
        """A slip in a long name must not be read as a short name and a label."""
        phrase_end = _PHRASE_ENDS.search(source.text, end)
        words = source.words(at, phrase_end.start() if phrase_end else end)
        name = source.words(at, end)
        near = names.near_misses(words, self._by_name.values()) if words != name else []
        if near and len(names.fold(near[0])) > len(names.fold(name)):
            raise source.error(f"“{words}” is neither dice nor a saved roll. Did you mean {near[0]}?", at)
