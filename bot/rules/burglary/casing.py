"""Securing a site, and finding out about it. No dice are involved."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.core import UserError, names
from bot.core.records import Records
from bot.core.text import listed, tidy, tidy_prose
from bot.core.world import MAX_NOTES, Character, Site, amended, sheet_of, today
from bot.rules.burglary.levels import EXAMPLES, Security, Stealth, Weight
from bot.rules.burglary.records import (
    MAX_AREAS,
    MAX_FACTORS,
    MAX_PHRASE,
    Area,
    BurglarySheet,
    Defences,
    Factor,
    Inquiry,
    Intel,
    Method,
    area_called,
)

OUTSIDE = "Outside"
_WORD = "The guards have had word"


def phrase(typed: str) -> str:
    if not 0 < len(text := tidy(typed)) <= MAX_PHRASE:
        raise UserError(f"Put it in a few words: from 1 to {MAX_PHRASE} characters.")
    return text


def weighed(typed: str, weight: Weight | None) -> tuple[str, Weight]:
    """A factor's words and weight. One of the examples brings its own weight."""
    for text, usual in EXAMPLES.items():
        if names.fold(typed) in (names.fold(text), names.fold(f"{text} ({usual})")):
            return text, weight or usual
    if weight is None:
        raise UserError("That is not one of the examples, so give its weight too.")
    return phrase(typed), weight


def with_factor(factors: Sequence[Factor], factor: Factor) -> tuple[Factor, ...]:
    """The factors with this one added, in place of any that says the same of the same area."""
    key = names.fold(factor.text), names.fold(factor.area)
    others = [other for other in factors if (names.fold(other.text), names.fold(other.area)) != key]
    if factor.truly is Weight.NOTHING and factor.believed in (None, Weight.NOTHING):
        return tuple(others)
    if len(others) >= MAX_FACTORS:
        raise UserError(f"There can be at most {MAX_FACTORS} such factors. Take one away first.")
    return (*others, factor)


def area_name(typed: str) -> str:
    return "" if names.fold(typed) in ("", names.fold(OUTSIDE)) else names.valid_name(typed)


def defences(records: Records, site: str) -> Defences:
    return records.get(Defences, site) or Defences(id=site)


def secure(records: Records, site: Site, name: str, security: Security, **obstacles: int | None) -> None:
    before = defences(records, site.id)
    old = area_called(name, before.areas)
    if old is None and len(before.areas) >= MAX_AREAS:
        raise UserError(f"A site can have at most {MAX_AREAS} areas.")
    area = amended(old or Area(name, security), security=security, **obstacles)
    areas = [*(other for other in before.areas if other != old), area]
    records.save(replace(before, areas=tuple(sorted(areas, key=lambda one: names.natural_order(one.name)))))


def case(records: Records, character: Character, site: Site, method: Method, note: str) -> Intel | None:
    """What is learnt at once, if anything. Whatever needs the GM is left as an inquiry."""
    truth = defences(records, site.id)
    outside = area_called("", truth.areas)
    asked = (character.id, site.id, method, False)
    earlier = [i for i in records.all(Inquiry) if (i.character, i.site, i.method, i.answered) == asked]
    records.delete(*earlier)
    inquiry = Inquiry(
        character.id, site.id, method, tidy_prose("\n".join([*(i.note for i in earlier), note]), MAX_NOTES)
    )
    if method is Method.STAKEOUT:
        sheet_of(records, BurglarySheet, character)
    if (method is Method.RUMOUR and truth.reputation) or (method is Method.STAKEOUT and outside):
        return answer(records, inquiry, the_truth(records, inquiry), news=False)
    records.save(inquiry)
    return None


def the_truth(records: Records, inquiry: Inquiry) -> tuple[Area, ...]:
    """What this way of casing finds when nobody lies."""
    truth = defences(records, inquiry.site)
    outside = area_called("", truth.areas)
    if inquiry.method is Method.RUMOUR and truth.reputation:
        return (Area("", truth.reputation),)
    if inquiry.method is Method.INSIDE and truth.areas:
        return truth.areas
    if outside is None:
        raise UserError("The site has no security level yet. Give it one with /burglary secure.")
    return (Area("", outside.security),)


def answer(
    records: Records, inquiry: Inquiry, areas: Sequence[Area], factors: Sequence[Factor] = (), *, news: bool = True
) -> Intel:
    records.delete(inquiry)
    if inquiry.method is Method.RUMOUR and areas:
        records.save(replace(defences(records, inquiry.site), reputation=areas[0].security))
    sheet = records.get(BurglarySheet, inquiry.character)
    if inquiry.method is Method.STAKEOUT and sheet and sheet.stealth.level < Stealth.QUIET.level:
        records.save(replace(inquiry, answered=True))
    return learn(records, inquiry.character, inquiry.site, inquiry.method, areas, factors, news=news)


def learn(
    records: Records,
    character: str,
    site: str,
    method: Method | None,
    areas: Sequence[Area],
    factors: Sequence[Factor],
    *,
    news: bool,
) -> Intel:
    """A fresh rumour or stakeout replaces the last one, though guards who have had word stay warned."""
    every = records.all(Intel)
    if areas and method in (Method.RUMOUR, Method.STAKEOUT):
        stale = [old for old in every if (old.character, old.site, old.method) == (character, site, method)]
        factors = [*factors, *(factor for old in stale for factor in old.factors)]
        records.delete(*stale)
    number = max((intel.number for intel in every), default=0) + 1
    intel = Intel(character, site, method, today(records), number, tuple(areas), tuple(factors), news)
    records.save(intel)
    return intel


def warn_the_guards(records: Records, inquiry: Inquiry) -> None:
    """Hang a hidden disadvantage on the stakeout, so that it follows any crew that the watcher joins."""
    records.delete(inquiry)
    for intel in known(records, [inquiry.character], inquiry.site)[::-1]:
        if intel.method is Method.STAKEOUT:
            records.save(replace(intel, factors=with_factor(intel.factors, Factor(_WORD, EXAMPLES[_WORD], None))))
            return


def spell_levels(areas: Iterable[Area]) -> str:
    return "\n".join(f"{area.name or OUTSIDE}: {area.security}" for area in areas)


def read_levels(text: str, truth: Sequence[Area]) -> tuple[Area, ...]:
    """An insider's report as the GM edited it. Locks and safes are told truly."""
    levels = {names.fold(spelling): level for level in Security for spelling in (level, str(level.level))}
    areas: dict[str, Area] = {}
    for line in filter(str.strip, text.splitlines()):
        name, _, level = line.rpartition(":")
        if (security := levels.get(names.fold(level)) or levels.get(names.fold(level.replace(" ", "-")))) is None:
            raise UserError(f"End each line with a colon and a level: {listed(Security, 'or')} (or 0 to 5).")
        name = area_name(name)
        areas[names.fold(name)] = replace(area_called(name, truth) or Area(name, security), security=security)
    if len(areas) > MAX_AREAS:
        raise UserError(f"A site can have at most {MAX_AREAS} areas.")
    return tuple(sorted(areas.values(), key=lambda area: names.natural_order(area.name)))


def known(records: Records, characters: Iterable[str], site: str) -> list[Intel]:
    characters = set(characters)
    return [intel for intel in records.all(Intel) if intel.character in characters and intel.site == site]


def beliefs(intelligence: Iterable[Intel]) -> list[Area]:
    """Ruling: a crew pools what it knows, and trusts the better method, and then the later news."""
    trust = {method: rank for rank, method in enumerate([None, *Method])}
    ranked = sorted(intelligence, key=lambda intel: (trust[intel.method], intel.number))
    return list({names.fold(area.name): area for intel in ranked for area in intel.areas}.values())
