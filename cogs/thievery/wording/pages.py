"""Sheets, locks, traps and papers, as lists and replies show them."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.core.names import MAX_NAME
from bot.core.text import bold, counted, escape, listed, quote, shorten
from bot.rules.thievery.terms import LADDER, SUPPLIES, LuckLeft, Tidings, coin
from bot.rules.thievery.view.sheets import LuckView, Receipt, SheetView
from bot.rules.thievery.view.things import (
    LaidTrap,
    LockView,
    NewCode,
    NoticeView,
    PaperView,
    Reading,
    ReminderView,
    RequestView,
    TrapView,
)
from cogs.thievery.wording.attempts import deed

_MOST_NAMED = 10


def sheet(seen: SheetView) -> list[str]:
    """The first line, of mastery and talents, is also shown by itself."""
    talents = listed(seen.talents) or "no talents chosen yet"
    lines = [f"**{seen.mastery}** ({_die(seen.mastery)}): {talents}"]
    for tier in sorted(set(seen.tiers.values()), reverse=True):
        attributes = [attribute for attribute, its_tier in seen.tiers.items() if its_tier == tier]
        lines.append(f"- Tier {tier} ({_die(tier)}): {listed(attributes)}")
    if seen.danger_sense:
        lines.append(f"- Danger Sense {seen.danger_sense}")
    if seen.luck_left:
        lines.append(f"- {luck_left(seen.luck_left)}")
    lines.append(f"- Purse: {coin(seen.purse)}")
    if seen.supplies:
        stocks = [f"{stock.sets} of tier {stock.tier} ({stock.pounds} lb)" for stock in seen.supplies]
        lines.append(f"- Trap supplies: {listed(stocks)}")
    return lines


def _die(tier: int) -> str:
    return f"d{LADDER[tier][0]}"


def luck_left(left: LuckLeft) -> str:
    return f"Luck: {left.uses} of {left.out_of} uses left"


def luck(seen: LuckView) -> str:
    return f"{bold(seen.name)}, day {seen.day}. {luck_left(seen.left)}."


def receipt(seen: Receipt) -> str:
    return (
        f"{bold(seen.buyer)} buys {counted(seen.bought.sets, 'set')} of tier {seen.bought.tier} supplies for "
        f"{coin(seen.cost)}, weighing {seen.bought.pounds} lb. The purse holds {coin(seen.purse)}."
    )


def lock(seen: LockView) -> str:
    details = [seen.state.value]
    if seen.dc is not None:
        details.append(f"DC {seen.dc}")
    if seen.damage:
        details.append(f"damaged by {seen.damage}")
    return f"- {escape(seen.name)}: {', '.join(details)}"


def trap(seen: TrapView) -> str:
    details = [bold(seen.name)]
    if seen.site:
        details.append(f"at {escape(seen.site)}")
    if workings := seen.workings:
        supplies = SUPPLIES[workings.tier]
        details.append(f"{supplies.dice}d{supplies.sides} {workings.damage_type}, {workings.condition}")
        details.append(f"Detection DC {workings.dc}")
    if seen.damage:
        details.append(f"damaged by {seen.damage}")
    if seen.set_by:
        details.append(f"set by {escape(seen.set_by)}")
    details += _people("noticed by", seen.noticed_by)
    details += _people("missed by", seen.missed_by)
    return f"- {' · '.join(details)}"


def paper(seen: PaperView) -> str:
    details = [seen.kind.value]
    if seen.site:
        details.append(f"at {escape(seen.site)}")
    if seen.secret:
        details.append("secret")
    if seen.undoubted:
        details.append("just a document to the table")
    if seen.dc is not None:
        details.append(f"DC {seen.dc}")
    details += _people("known to", seen.known_to)
    details += _people("missed by", seen.missed_by)
    text = f"- {bold(seen.name)}: {' · '.join(details)}"
    if seen.message is not None:
        text += f"\n{quote(seen.message)}"
    return text


def script(seen: PaperView) -> str:
    """For its site's page, which has no room for the message."""
    return f"- {escape(seen.name)}: writing to decipher{', secret' if seen.secret else ''}"


def _people(how: str, people: Sequence[str]) -> list[str]:
    return [f"{how} {escape(listed(people))}"] if people else []


def new_code(seen: NewCode) -> str:
    return f"Anyone who tries to break {bold(seen.name)} must meet DC {seen.dc}."


def new_script(seen: NewCode) -> str:
    return f"{bold(seen.name)} is there for `/thievery decipher`, at DC {seen.dc}."


def reading(seen: Reading) -> str:
    return f"{bold(seen.name)} says:\n{quote(seen.message)}"


def request(seen: RequestView) -> str:
    """For the inbox, which has ten of them to fit on a page."""
    return f"{deed(replace(seen.deed, about=shorten(seen.deed.about, MAX_NAME)))}: set the DC"


def laid_trap(seen: LaidTrap) -> str:
    return f"{bold(seen.setter)} set a trap: {escape(seen.name)}"


def notice(seen: NoticeView) -> str:
    character, about = bold(seen.character), bold(seen.about)
    match seen.tidings:
        case Tidings.VETOED:
            return f"The GM vetoed {character}'s trap {about}. It was never set, and the supplies are back"
        case Tidings.REMOVED:
            return f"The GM removed {about}, which {character} knew of"
        case Tidings.ANOTHER_TRY:
            return f"The GM allows {character} another try at {about}"
        case Tidings.GRANTED:
            return f"The GM changed what {character} has: {about}"


def granted(pennies: int, tier: int | None, sets: int) -> str:
    """Plain text, such as "+2 gs and −1 set of tier 3 supplies". Empty if it comes to nothing."""
    parts = []
    if pennies:
        parts.append(f"{'+' if pennies > 0 else '−'}{coin(abs(pennies))}")
    if tier is not None and sets:
        parts.append(f"{'+' if sets > 0 else '−'}{counted(abs(sets), 'set')} of tier {tier} supplies")
    return listed(parts)


def reminder(seen: ReminderView) -> str:
    return f"{bold(seen.name)} has no Thievery sheet, and was given ordinary numbers"


def ordinary_numbers(people: Sequence[str]) -> str:
    named = [bold(name) for name in people[:_MOST_NAMED]]
    if len(people) > _MOST_NAMED:
        named.append(f"{len(people) - _MOST_NAMED} more")
    return (
        f"{listed(named)} {'has' if len(people) == 1 else 'have'} no Thievery sheet, so ordinary numbers stand in: "
        "Unskilled, with tier 3 in everything. `/thievery guard` or `/thievery sheet` gives them their own."
    )
