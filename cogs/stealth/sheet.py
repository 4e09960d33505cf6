"""Players' sheets and guards' numbers."""

from collections.abc import Mapping
from typing import Annotated

from msgspec.structs import asdict

from bot.core.world import Character
from bot.rules.stealth import sheets, view
from bot.rules.stealth.records import StealthSheet
from bot.rules.stealth.terms import LIMIT, Attention
from bot.ui import Actor, Nature, Option, SheetEditor, SiteName, Turn, command, options
from bot.ui.campaign import post_or_find_guard
from cogs.stealth import wording

Awareness = Annotated[int | None, Option("The Awareness statistic", -LIMIT, LIMIT)]
Bonus = Annotated[int | None, Option("The bonus in this ability", -LIMIT, LIMIT)]
Willpower = Annotated[int | None, Option("For making and resisting distractions", -LIMIT, LIMIT)]
Attending = Annotated[Attention | None, Option("How hard they are looking (at first, attentive)")]


class StealthEditor(SheetEditor[StealthSheet]):
    blank = StealthSheet(0)

    def lines(self, turn: Turn, owner: Character, sheet: StealthSheet) -> list[str]:
        seen = view.sheet(owner, sheet, turn.viewer)
        return [wording.sheet(seen)] if seen else []

    def as_options(self, sheet: StealthSheet) -> Mapping[str, object]:
        return asdict(sheet)


EDITOR = StealthEditor()


@command("stealth sheet", Nature.CHANGES, filled=EDITOR.filled)
def sheet(
    turn: Turn,
    awareness: Awareness = None,
    sneak: Bonus = None,
    hide: Bonus = None,
    swipe: Bonus = None,
    locate: Bonus = None,
    willpower: Willpower = None,
    attention: Attending = None,
    character: Actor = None,
) -> None:
    """Fill in, change or see your Stealth sheet"""
    owner = turn.acting_or_new(character)
    _amend(
        turn,
        owner,
        attention,
        awareness=awareness,
        sneak=sneak,
        hide=hide,
        swipe=swipe,
        locate=locate,
        willpower=willpower,
    )


@command("stealth guard", Nature.CHANGES, gm=True, filled=EDITOR.filled_for_a_guard)
def guard(
    turn: Turn,
    name: options.NewGuard,
    site: SiteName | None = None,
    awareness: Awareness = None,
    attention: Attending = None,
    locate: Bonus = None,
    willpower: Willpower = None,
    post: options.GuardPost = None,
) -> None:
    """Post a guard with their numbers, or change one"""
    posted, news = post_or_find_guard(turn, name, site, post)
    _amend(turn, posted, attention, news, awareness=awareness, locate=locate, willpower=willpower)


def _amend(turn: Turn, owner: Character, attention: Attention | None, news: str = "", **numbers: int | None) -> None:
    if owner.owner is None:
        before = sheets.numbers(turn.records, owner)
    else:
        before = EDITOR.open(turn, owner, awareness=numbers["awareness"])
    after = sheets.amend(before, attention, numbers)
    EDITOR.save(turn, owner, after, _whereabouts(turn, owner) + news)


def _whereabouts(turn: Turn, character: Character) -> str:
    """A line to go under a guard's numbers."""
    setting = view.posting(turn.records, character)
    return f"\n{wording.posting(setting)}" if setting else ""
