"""Long lists, a page at a time."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bot.ui.cards import MAX_CHOICE, MAX_ITEMS, Button, Card, Item, Menu, Route

_CHARACTERS = 3_500
_PICK, _TURN = "=", ">"
_PAGE_OF_A_MENU = MAX_ITEMS - 4
"""It leaves room for Previous, More and two entries that are on every page."""


class Row(NamedTuple):
    """A line of a list, and what stands for it in that page's menus."""

    text: str
    item: Item | None = None


def paged(
    heading: str, lines: Sequence[str], number: int, route: Callable[[int], Route], buttons: Sequence[Button] = ()
) -> Card:
    """Page `number` of the lines, counting from 0. `route` leads to another page."""
    return panel(heading, [Row(line) for line in lines], number, route, menus={}, buttons=buttons)


def panel(
    heading: str,
    rows: Sequence[Row],
    number: int,
    route: Callable[[int], Route],
    *,
    menus: Mapping[str, Route],
    buttons: Sequence[Button] = (),
    empty: str = "",
) -> Card:
    """A paged list with controls that act on it. Each menu, given by its prompt, offers the rows of this page."""
    if not rows:
        return Card(f"{heading}\n{empty}")
    pages: list[list[Row]] = [[]]
    length = len(heading)
    for row in rows:
        length += len(row.text)
        if pages[-1] and (len(pages[-1]) == MAX_ITEMS or length > _CHARACTERS):
            pages.append([])
            length = len(heading) + len(row.text)
        pages[-1].append(row)
    number = max(0, min(number, len(pages) - 1))
    footer = [f"-# Page {number + 1} of {len(pages)}"] if len(pages) > 1 else []
    items = [row.item for row in pages[number] if row.item]
    controls: list[Button | Menu] = [Menu(prompt, target, items) for prompt, target in menus.items() if items]
    controls += [*buttons, *page_buttons(number, number + 1 < len(pages), route)]
    return Card("\n".join([heading, *(row.text for row in pages[number]), *footer]), controls)


def page_buttons(number: int, more: bool, route: Callable[[int], Route]) -> list[Button]:
    previous = [Button("Previous", route(number - 1))] if number else []
    return previous + ([Button("Next", route(number + 1))] if more else [])


def long_menu(prompt: str, route: Route, items: Sequence[Item], number: int = 0, also: Sequence[Item] = ()) -> Menu:
    """A menu of any length, which turns its own pages. Read its answer with `page_asked_for` and `value_picked`."""
    items = [item for item in items if len(_PICK + item.value) <= MAX_CHOICE]
    turning = []
    if len(items) + len(also) > MAX_ITEMS:
        last = (len(items) - 1) // _PAGE_OF_A_MENU
        number = max(0, min(number, last))
        start, end = number * _PAGE_OF_A_MENU, (number + 1) * _PAGE_OF_A_MENU
        if number < last:
            turning.append(Item("More…", f"{_TURN}{number + 1}", f"From {items[end].label}"))
        if number:
            turning.append(Item("Previous…", f"{_TURN}{number - 1}"))
        items = items[start:end]
    return Menu(prompt, route, [*(item._replace(value=_PICK + item.value) for item in items), *turning, *also])


def page_asked_for(chosen: Sequence[str]) -> int | None:
    return int(chosen[0].removeprefix(_TURN)) if chosen and chosen[0].startswith(_TURN) else None


def value_picked(chosen: Sequence[str]) -> str | None:
    return chosen[0].removeprefix(_PICK) if chosen and chosen[0].startswith(_PICK) else None
