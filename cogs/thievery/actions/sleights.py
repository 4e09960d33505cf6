"""Picking pockets and cheating. Each is a move in the game, which `/undo` can mark as undone."""

from typing import Annotated

from bot.core import UserError
from bot.core.world import Character, Site
from bot.rules.thievery import sleights
from bot.rules.thievery.sheets import numbers_of, onlooker
from bot.rules.thievery.sleights import Watch, Watcher
from bot.rules.thievery.tasks import Task
from bot.rules.thievery.terms import TOP_TIER, Attribute, Job, Sleight, Talent
from bot.rules.thievery.view import odds
from bot.rules.thievery.view.deeds import Trick
from bot.ui import Actor, Audience, Nature, Option, ReadyRoll, Turn, Visibility, command
from bot.ui.options import characters, sites
from cogs.thievery.actions.tasks import attempt
from cogs.thievery.actions.telling import forecast, tell
from cogs.thievery.options import AnnouncedDc, Luck, SpotDangerSense, require_tier_for

SpotTier = Annotated[int | None, Option("With no sheet: Perception", 1, TOP_TIER)]


@command("thievery pickpocket", Nature.CHANGES, odds=True)
def pickpocket(
    turn: Turn,
    target: Annotated[str | None, Option("Who might notice", suggest=characters)] = None,
    sleight: Annotated[Sleight, Option("A sleeve uses Physique; the rest, Agility")] = Sleight.LIFT,
    tier: SpotTier = None,
    danger_sense: SpotDangerSense = 0,
    inattentive: Annotated[bool, Option("GM's call: they have Impotence")] = False,
    awkward: Annotated[bool, Option("GM's call: they have Dominance")] = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Escamotage: lift, plant or palm something"""
    sleights.require_possible(sleight)
    require_tier_for(tier, danger_sense=danger_sense > 0)
    who = turn.acting(character)
    thief = numbers_of(turn.records, who)
    present = sleights.stored_watchers(turn.records, who, _named(turn, target, tier), site=None)
    if tier is not None:
        present.append(Watcher(onlooker(tier, danger_sense)))
    if not present:
        raise UserError("Give a target, or the Perception tier of one who has no sheet.")
    deed = Trick(turn.roller(who), tuple(one.name for one in present), sleight, inattentive, awkward)
    return _watched(turn, who, sleights.pickpocketing(thief, deed, present))


@command("thievery cheat", Nature.CHANGES, odds=True)
def cheat(
    turn: Turn,
    watcher: Annotated[str | None, Option("With no watcher it is pure skill", suggest=characters)] = None,
    site: Annotated[str | None, Option("Every guard here watches", suggest=sites)] = None,
    tier: SpotTier = None,
    watchers: Annotated[int, Option("With tier: how many", 1, 20)] = 1,
    attribute: Annotated[Attribute | None, Option("If not the usual one")] = None,
    dc: AnnouncedDc = None,
    luck: Luck = False,
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
) -> ReadyRoll:
    """Demimonde: cheat at a game"""
    require_tier_for(tier, watchers=watchers > 1)
    who = turn.acting(character)
    if watcher is None and site is None and tier is None:
        task = Task(who.id, Job.CHEAT, Talent.DEMIMONDE, attribute or Attribute.INTELLIGENCE, luck=luck)
        return attempt(turn, task, dc)
    if luck or dc is not None:
        raise UserError("When a trick can be caught it is the watchers who roll, so it takes no luck and no dc.")
    named = _named(turn, watcher, tier)
    where = None if site is None else turn.records.find(Site, site)
    present = sleights.stored_watchers(turn.records, who, named, where)
    if tier is not None:
        present += [Watcher(onlooker(tier)) for _ in range(watchers)]
    if not present:
        raise UserError("Nobody stands guard there to watch.")
    deed = Trick(turn.roller(who), tuple(one.name for one in present))
    return _watched(turn, who, sleights.cheating(numbers_of(turn.records, who), deed, present, attribute))


def _named(turn: Turn, name: str | None, tier: int | None) -> Character | None:
    if name is None:
        return None
    if tier is not None:
        raise UserError("Give a stored character or a tier, not both.")
    return turn.records.find(Character, name)


def _watched(turn: Turn, thief: Character, watch: Watch) -> ReadyRoll:
    involved = [thief, *(watcher.character for watcher in watch.watchers)]

    def roll() -> None:
        if any(watcher.name is None for watcher in watch.watchers):
            turn.keep_gms_numbers_unseen()
        tell(turn, watch.roll(turn.dice, by_gm=turn.is_gm), involved)

    return ReadyRoll(odds=lambda: forecast(turn, odds.trick(watch, turn.viewer), involved), roll=roll)
