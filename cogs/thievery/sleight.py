"""Picking pockets and cheating, where it is the watchers who roll."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated

from bot.core import UserError
from bot.core.checks import odds_of_worst, worst
from bot.core.text import escape, listed
from bot.core.world import Character, Site, guards_at, sheet_of
from bot.rules.thievery.sheets import TOP_TIER, Talent, Thief, counters, onlooker
from bot.rules.thievery.tasks import Job, Task
from bot.rules.thievery.trials import Attribute, Scrutiny, Trial
from bot.ui import Actor, Audience, Nature, OddsOnly, Option, Turn, Visibility, command, options
from bot.ui.checks import chances, forecast
from cogs.thievery import reporting, tasks
from cogs.thievery.reporting import AnnouncedDc, Luck

SpotTier = Annotated[int | None, Option("With no sheet: Perception", 1, TOP_TIER)]
_GUESSES = (2, 4, 6)


class Sleight(StrEnum):
    LIFT = "pick a pocket"
    PLANT = "plant it"
    SHOPLIFT = "shoplift"
    PALM = "palm it"
    SLEEVE = "sleeve it"
    HELD = "take a held item"


@command("thievery pickpocket", Nature.CHANGES)
def pickpocket(
    turn: Turn,
    target: Annotated[str | None, Option("Who might notice", suggest=options.characters)] = None,
    sleight: Annotated[Sleight, Option("A sleeve uses Physique; the rest, Agility")] = Sleight.LIFT,
    tier: SpotTier = None,
    danger_sense: Annotated[int, Option("With tier: its level", 0, TOP_TIER)] = 0,
    inattentive: Annotated[bool, Option("GM's call: they have Impotence")] = False,
    awkward: Annotated[bool, Option("GM's call: they have Dominance")] = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Escamotage: lift, plant or palm something"""
    if sleight is Sleight.HELD:
        raise UserError("Held and strapped items cannot be taken. Purses, pouches and sheathed weapons can.")
    who = turn.acting(character)
    thief, watchers = sheet_of(turn.records, Thief, who), _watchers(turn, who, target, None, tier)
    if not watchers:
        raise UserError("Give a target, or the Perception tier of one who has no sheet.")

    def watching(watcher: Thief) -> Trial:
        countered = counters(watcher.danger_sense, thief.level_in(Talent.ESCAMOTAGE))
        return watcher.attribute_trial(Attribute.PERCEPTION, dominance=countered or awkward, impotence=inattentive)

    calls = [*["an inattentive target"] * inattentive, *["awkward"] * awkward]
    dc = thief.mastery_dc(Attribute.PHYSIQUE if sleight is Sleight.SLEEVE else Attribute.AGILITY, Talent.ESCAMOTAGE)
    _watch(
        turn,
        f"{turn.playing(who)} tries to {sleight}" + f" ({listed(calls)})" * bool(calls),
        dc,
        watchers,
        watching,
        onlooker(tier, danger_sense),
        odds=odds,
    )


@command("thievery cheat", Nature.CHANGES)
def cheat(
    turn: Turn,
    watcher: Annotated[str | None, Option("With no watcher it is pure skill", suggest=options.characters)] = None,
    site: Annotated[str | None, Option("Every guard here watches", suggest=options.sites)] = None,
    tier: SpotTier = None,
    watchers: Annotated[int, Option("With tier: how many", 1, 20)] = 1,
    attribute: Annotated[Attribute | None, Option("If not the usual one")] = None,
    dc: AnnouncedDc = None,
    luck: Luck = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Demimonde: cheat at a game"""
    who = turn.acting(character)
    if watcher is None and site is None and tier is None:
        tasks.attempt(
            turn,
            Task(who.id, Job.CHEAT, Talent.DEMIMONDE, attribute or Attribute.INTELLIGENCE, luck=luck),
            dc,
            odds=odds,
        )
        return
    if luck or dc is not None:
        raise UserError("When a trick can be caught it is the watchers who roll, so it takes no luck and no dc.")
    present = _watchers(turn, who, watcher, site, tier, watchers)
    if not present:
        raise UserError("Nobody stands guard there to watch.")
    mastery_dc = sheet_of(turn.records, Thief, who).mastery_dc(attribute or Attribute.PHYSIQUE, Talent.DEMIMONDE)
    deed = f"{turn.playing(who)} cheats"
    _watch(
        turn,
        deed,
        mastery_dc,
        present,
        lambda one: one.attribute_trial(Attribute.PERCEPTION),
        onlooker(tier),
        odds=odds,
    )


def _watchers(
    turn: Turn, thief: Character, name: str | None, site: str | None, tier: int | None, strangers: int = 1
) -> list[Character | None]:
    """None is someone with no sheet."""
    if name is not None and tier:
        raise UserError("Give a stored character or a tier, not both.")
    stored = [] if site is None else guards_at(turn.records, turn.records.find(Site, site))
    stored += [] if name is None else [turn.records.find(Character, name)]
    if name is not None and stored[-1] == thief:
        raise UserError(f"{thief.name} cannot be their own target.")
    return [*(one for one in dict.fromkeys(stored) if one != thief), *[None] * (strangers if tier else 0)]


def _watch(
    turn: Turn,
    deed: str,
    dc: int,
    watchers: list[Character | None],
    watching: Callable[[Thief], Trial],
    stranger: Thief,
    *,
    odds: bool,
) -> None:
    trials = [watching(sheet_of(turn.records, Thief, one) if one else stranger) for one in watchers]
    called = [
        escape(one.name) if one else f"Watcher {n}" if len(watchers) > 1 else "the target"
        for n, one in enumerate(watchers, 1)
    ]
    deed += f", watched by {listed(called)}"
    if odds and (turn.is_gm or not any(watchers)):
        turn.reply(forecast(f"{deed}:", odds_of_worst([trial.to_catch(dc) for trial in trials])))
        return
    if odds:
        rows = (f"- Perception tier {n}: {chances(watching(onlooker(n)).to_catch(dc).odds())}" for n in _GUESSES)
        turn.reply("\n".join(["### The odds", "Against one watcher:", *rows, "-# The true numbers are the GM's."]))
        return
    hidden = any(watchers) or turn.is_gm
    if not all(watchers):
        turn.keep_gms_numbers_unseen()
    results = [trial.to_catch(dc).roll(turn.dice) for trial in trials]
    verdict = worst([result.verdict for result in results])
    catchers = [name for name, result in zip(called, results, strict=True) if result.verdict is Scrutiny.CAUGHT]
    text = f"### **{verdict.value}**{f' by {listed(catchers)}' * bool(catchers)}\n{deed}"
    working = "".join(
        f"\n- {name}: {reporting.dice(trial, result.against)}, {reporting.against(result.against, dc)}"
        for name, trial, result in zip(called, trials, results, strict=True)
    )
    turn.announce(text if hidden else text + working, reporting.tone(verdict), secret=text + working if hidden else "")
