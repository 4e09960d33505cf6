"""Finding a zone's rows in what was typed, pasted or saved from a spreadsheet.

A comma is both dark floor and a separator, and a blank is both floor and spacing, so some texts can be read in two
ways. Each such choice is noted for the GM.
"""

import csv
import re
import unicodedata
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias

from bot.core import UserError
from bot.core.text import listed
from bot.rules.raid.geometry import MAX_SIDE
from bot.rules.raid.legend import MARKS

Cells: TypeAlias = list[list[str]]

_LARGEST_TEXT = 20_000
_LONGEST_QUOTE = 40
_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars"}
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
_RIGHT_CASE = {mark.swapcase(): mark for mark in sorted(MARKS) if mark.swapcase() not in MARKS}


class Reading(NamedTuple):
    rows: tuple[str, ...]
    notes: tuple[str, ...]
    """A plain sentence for each choice that was made. It may quote the text."""


def read(text: str, *, is_csv: bool = False) -> Reading:
    """The rows may still be ragged, or have characters that are not in the legend."""
    if len(text) > _LARGEST_TEXT:
        raise UserError(f"A zone is at most {MAX_SIDE} by {MAX_SIDE} squares, and that is far more.")
    # This undoes what a phone makes of three full stops, and of spaces.
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    reader = _Reader(is_csv=is_csv)
    # A spreadsheet may write a blank line as one empty cell.
    lines = ["" if line == '""' else line for line in text.splitlines()]
    lines = reader.without_captions(_without_fences(lines))
    rows = reader.in_the_right_case(reader.rows(reader.without_coordinates(lines)))
    return Reading(tuple(rows), tuple(reader.notes))


def written(rows: tuple[str, ...]) -> str:
    """Text that reads back as these rows. It is spaced out if its commas would be taken for separators."""
    text = "\n".join(rows)
    return text if read(text).rows == rows else "\n".join(map(" ".join, rows))


class _Reader:
    def __init__(self, *, is_csv: bool) -> None:
        self.is_csv = is_csv
        self.notes: list[str] = []

    def without_captions(self, lines: list[str]) -> list[str]:
        """Words above or below the zone, such as its title."""
        drawn = [number for number, line in enumerate(lines) if _filling(line) and not _is_caption(line)]
        if not drawn:
            return lines
        captions = [line for line in lines[: drawn[0]] + lines[drawn[-1] + 1 :] if _is_caption(line)]
        if not captions:
            return lines
        first = captions[0].strip(' \t,;|"')[:_LONGEST_QUOTE]
        self.notes.append(f"Words above or below the zone were left out, starting with “{first}”.")
        return _trimmed([line for number, line in enumerate(lines) if number in drawn or line not in captions])

    def without_coordinates(self, lines: list[str]) -> list[str]:
        """Letters along the top, and numbers down the side."""
        if not lines:
            return lines
        heading, body = lines[0], _trimmed(lines[1:])
        letters = _filling(heading).upper()
        # A, B and C could be a row of locked doors.
        lettered = bool(letters) and ascii_uppercase.startswith(letters) and ("D" in letters or _is_numbered(body))
        if lettered:
            lines = body
            self.is_csv = self.is_csv or "," in heading
            self.notes.append("The letters along the top were read as coordinates.")
        if not _is_numbered(lines):
            return lines
        self.notes.append("The numbers down the side were read as coordinates.")
        separator = "[\t;|,]" if self.is_csv or all(re.match(r'\W*\d+"?,', one) for one in lines) else "[\t;|]"
        cut = [re.sub(rf'^ *"?\d+"? *{separator}', "", line) for line in lines]
        # Blanks take the place of a number that has no separator, so that the columns stay in line.
        return [re.sub(r"^ *\d+", lambda number: " " * len(number[0]), line) for line in cut]

    def rows(self, lines: list[str]) -> list[str]:
        filled = [line for line in lines if line.strip()]
        if not filled:
            return []
        for separator, called in _SEPARATORS.items():
            if all(separator in line for line in filled):
                cells = _cells(lines, separator)
                if separator == "\t" and not _are_squares(cells) and not any('"' in line for line in lines):
                    # Text can be indented or aligned with tabs without being a spreadsheet.
                    return self._drawn(lines)
                return self._spreadsheet(cells, called)
        if any(re.search(r'(^|, *)"', line) for line in filled):
            return self._spreadsheet(_cells(lines, ","), "commas")
        if self._commas_separate(filled):
            rows = self._spreadsheet(_cells(lines, ","), "commas")
            if not self.is_csv:
                self.notes.append("If the commas are dark floor, put a space between every two squares.")
            return rows
        return self._drawn(lines)

    def _commas_separate(self, lines: list[str]) -> bool:
        """Ruling: where either reading would do, they do if every cell is filled and there is floor or 3 by 3."""
        cells = _cells(lines, ",")
        if not all("," in line for line in lines) or any(" , " in f" {line} " for line in lines):
            return False
        if self.is_csv and _are_squares(cells):
            return True
        if len({len(row) for row in cells}) > 1:
            return False
        could_be_drawn = _is_rectangular([line.strip() for line in lines])
        if not _are_squares(cells):
            # One overfull cell in a spreadsheet is better refused as that than as a ragged row.
            return not could_be_drawn and sum(len(cell) > 1 for row in cells for cell in row) == 1
        squares = [cell for row in _without_margins([row for row in cells if any(row)]) for cell in row]
        if not could_be_drawn or (all(squares) and ("." in squares or min(len(cells), len(cells[0])) > 2)):
            return True
        self.notes.append(
            "The commas were read as dark floor. If they separate a spreadsheet's cells, attach it as a .csv file."
        )
        return False

    def _spreadsheet(self, cells: Cells, separators: str) -> list[str]:
        size, filled = _size(cells), [row for row in cells if any(row)]
        inner = _without_margins(filled)
        if all(len(row) == 1 for row in inner) and not _are_squares(inner):
            self.notes.append("It was read as a spreadsheet, with a whole row in each cell.")
            return self._drawn([row[0] for row in inner])
        has_gaps = not all(all(row) for row in inner)
        if has_gaps:
            # Where empty cells are floor, so is a row of them inside the zone.
            cells = [row for row in cells if len(row) > 1 or any(row)]
            used = [number for number, row in enumerate(cells) if any(row)]
            inner = _without_margins(cells[used[0] : used[-1] + 1])
        self._note_spreadsheet(separators, has_gaps=has_gaps, cut=_size(inner) != size)
        for y, row in enumerate(inner, 1):
            for x, cell in enumerate(row, 1):
                if len(cell) > 1:
                    raise UserError(f"Row {y}, column {x}: this cell has {len(cell)} characters. Put one in each.")
        rows = ["".join(cell or "." for cell in row) for row in inner]
        # Empty cells at the end of a row are often not saved, and a form trims them from its last.
        return [row.ljust(len(rows[0]), ".") for row in rows] if has_gaps else rows

    def _note_spreadsheet(self, separators: str, *, has_gaps: bool, cut: bool) -> None:
        self.notes.append(f"It was read as a spreadsheet, with {separators} between its squares.")
        if has_gaps:
            self.notes.append("Empty cells were read as floor.")
        if cut:
            self.notes.append("Empty rows or columns were left out. A full stop in one keeps it as floor.")

    def _drawn(self, lines: list[str]) -> list[str]:
        """Ruling: spaces are floor in a zone that has no full stop, unless they only space out one with dark floor."""
        if any("\t" in line.strip() for line in lines):
            self.notes.append("The tabs inside the rows were left out.")
        lines = [line.replace("\t", "") for line in lines]
        filled = [line for line in lines if line.strip()]
        bare, text = [line.strip() for line in filled], "".join(filled)
        has_gaps = any(" " in row for row in bare)
        spaced_out = has_gaps and all(len(piece) == 1 for row in bare for piece in row.split())
        if spaced_out and ("." in text or "," in text):
            self.notes.append("The spaces between the squares were left out.")
            bare = [row.replace(" ", "") for row in bare]
        elif "." not in text and (has_gaps or _has_blank_edges(filled)):
            return self._spaces_as_floor(lines)
        self._note_blank_lines(len(lines) - len(filled))
        return bare

    def _spaces_as_floor(self, lines: list[str]) -> list[str]:
        margin = min(len(line) - len(line.lstrip()) for line in lines if line.strip())
        width = max(len(line.rstrip()) for line in lines)
        kept = [line for line in lines if line.strip() or len(line) >= width]
        self.notes.append("Spaces were read as floor.")
        self._note_blank_lines(len(lines) - len(kept))
        return [line[margin:width].replace(" ", ".") for line in kept]

    def _note_blank_lines(self, count: int) -> None:
        if count:
            self.notes.append("Blank lines between the rows were left out.")

    def in_the_right_case(self, rows: list[str]) -> list[str]:
        """A phone capitalises as it pleases. Only the letters of doors and keys mean something in both cases."""
        if changed := [f"{wrong} as {right}" for wrong, right in _RIGHT_CASE.items() if wrong in "".join(rows)]:
            self.notes.append(f"Letters were read in their other case: {listed(changed)}.")
        return [row.translate(str.maketrans(_RIGHT_CASE)) for row in rows]


def _without_fences(lines: list[str]) -> list[str]:
    """What follows an opening fence is a language's name, unless it would do as the first row."""
    kept = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        fence = re.fullmatch(r"\s*```(\w*)\s*", line)
        if not fence or (fence[1] and MARKS.issuperset(fence[1]) and len(fence[1]) == len(following.strip("` \t"))):
            kept.append(line.replace("`", ""))
    return _trimmed(kept)


def _trimmed(lines: list[str]) -> list[str]:
    """Without blank lines at either end."""
    used = [number for number, line in enumerate(lines) if line.strip()]
    return lines[used[0] : used[-1] + 1] if used else []


def _filling(line: str) -> str:
    return re.sub(r'[\s,;|"]', "", line)


def _is_caption(line: str) -> bool:
    """It has a word that no slip in a row would make, and that is not the alphabet."""
    words = re.findall(r"[^\W\d_]{3,}", line)
    strange = any(len(set(word) - MARKS - set(_RIGHT_CASE)) > 1 for word in words)
    return strange and not ascii_uppercase.startswith(_filling(line).upper())


def _is_numbered(lines: list[str]) -> bool:
    numbers = [re.match(r'\s*"?([0-9]{1,2})(?![0-9])', line) for line in lines if line.strip()]
    return bool(numbers) and all(found and int(found[1]) == row for row, found in enumerate(numbers, 1))


def _cells(lines: list[str], separator: str) -> Cells:
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise UserError("That zone has a quotation mark out of place. It is not in the legend.") from None
    return [[cell.strip() for cell in row] for row in rows]


def _are_squares(cells: Cells) -> bool:
    return all(len(cell) <= 1 for row in cells for cell in row)


def _without_margins(cells: Cells) -> Cells:
    """Without the columns at either side that are empty all the way down."""
    used = [column for row in cells for column, cell in enumerate(row) if cell]
    if not used:
        return []
    first, last = min(used), max(used)
    return [row[first : last + 1] for row in cells]


def _size(cells: Cells) -> int:
    return sum(map(len, cells))


def _is_rectangular(rows: list[str]) -> bool:
    return len(set(map(len, rows))) == 1


def _has_blank_edges(lines: list[str]) -> bool:
    """Whether the rows line up only if the spaces at their ends are squares."""
    indents = {len(line) - len(line.lstrip()) for line in lines}
    return _is_rectangular(lines) and (len(indents) > 1 or not _is_rectangular([line.strip() for line in lines]))
