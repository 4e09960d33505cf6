"""Making a site that is as hard as was asked for a given crew, and putting it into a campaign."""

import secrets
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from bot.campaign.samples import READY_MADE
from bot.campaign.themes import themes
from bot.core import names
from bot.core.design import Designer, Difficulty, Draft
from bot.core.records import Named, Record, Records
from bot.core.text import listed
from bot.core.themes import Theme
from bot.core.world import Character, Sheet, Site

MAX_CREW = 8
SEEDS = 1_000_000
"""A seed that is drawn for somebody is below this, so that it is easy to pass on."""
_NEAR_ENOUGH = 0.07


class Crew(NamedTuple):
    characters: Sequence[Character]
    sheets: Sequence[Sheet]
    ready_made: bool

    def save_in(self, records: Records) -> None:
        records.save(*self.characters, *self.sheets)

    def added_to(self, records: Records) -> Records:
        """A copy to try things on."""
        scratch = records.copy()
        self.save_in(scratch)
        return scratch

    def describe(self) -> str:
        if self.ready_made:
            return "the ready-made crew"
        return listed(character.name for character in self.characters)


class Generated(NamedTuple):
    site: Site
    parts: Sequence[Record]
    """Its guards, and the system's own records."""
    theme: str
    chance: float


def any_seed() -> int:
    return secrets.randbelow(SEEDS)


def crew_of(records: Records, designer: Designer) -> Crew:
    """The players' active characters who have this system's sheet, or else the ready-made ones."""
    kind = type(designer.ready_made[0])
    players = records.where(Character, lambda one: one.active and records.get(kind, one.id))[:MAX_CREW]
    if players:
        return Crew(players, [records.need(kind, one.id) for one in players], ready_made=False)
    return ready_made_crew(designer)


def ready_made_crew(designer: Designer, size: int = len(READY_MADE)) -> Crew:
    """They are in no campaign. Past four, the sheets go round again."""
    characters: list[Character] = []
    sheets = []
    for place in range(size):
        characters.append(Character(names.numbered(READY_MADE[place % len(READY_MADE)], characters)))
        sheets.append(replace(designer.ready_made[place % len(READY_MADE)], id=characters[-1].id))
    return Crew(characters, sheets, ready_made=True)


def generate(
    kinds: Sequence[type[Record]],
    designer: Designer,
    crew: Crew,
    difficulty: Difficulty,
    seed: int,
    theme: Theme | None = None,
) -> Generated:
    """The same seed and crew give the same site. Of all that are tried, the nearest to the difficulty is kept."""
    theme = theme or Random(seed).choice(themes())
    tried: list[Generated] = []

    def miss(attempt: Generated) -> float:
        return abs(attempt.chance - difficulty.chance)

    for plan in range(designer.plans):
        easiest, hardest = 0, designer.hardest
        while easiest <= hardest:
            hardness = (easiest + hardest) // 2
            tried.append(attempt(kinds, designer, crew, theme, seed, plan, hardness))
            if miss(tried[-1]) <= _NEAR_ENOUGH:
                return tried[-1]
            if tried[-1].chance > difficulty.chance:
                easiest = hardness + 1
            else:
                hardest = hardness - 1
    return min(tried, key=miss)


def attempt(
    kinds: Sequence[type[Record]], designer: Designer, crew: Crew, theme: Theme, seed: int, plan: int, hardness: int
) -> Generated:
    naming = Random(f"name {seed}")
    prize = naming.choice(theme.prizes)
    hook = naming.choice(theme.hooks).format(prize=prize.name)
    site = Site(naming.choice(theme.names), hook[0].upper() + hook[1:], hidden=True)
    records = Records(kinds)
    crew.save_in(records)
    given = records.everything()
    records.save(site)
    guards = naming.sample(theme.guards, len(theme.guards))
    designer.furnish(Draft(records, site, theme, prize, crew.characters, Random(f"{seed} {plan}"), guards), hardness)
    site = records.need(Site, site.id)
    parts = [record for record in records.everything() if record not in given and record != site]
    chance = designer.chance(records, site, crew.characters, f"trial {seed} {plan}")
    return Generated(site, parts, theme.title, chance)


def install(records: Records, generated: Generated) -> Site:
    """Add it to a campaign, with a number after any name that is taken."""
    for record in (generated.site, *generated.parts):
        records.save(_with_a_free_name(record, records.in_any_order(type(record))))
    return records.need(Site, generated.site.id)


def _with_a_free_name(record: Record, others: Iterable[Record]) -> Record:
    if not isinstance(record, Named):
        return record
    namesakes = [other for other in others if isinstance(other, Named)]
    name = names.fold(record.name)
    taken = {claim for other in namesakes if names.fold(other.name) == name for claim in other.unique()}
    if taken.isdisjoint(record.unique()):
        return record
    return replace(record, name=names.numbered(record.name, namesakes))
