"""Finding out about a site. No dice are involved."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from bot.core import UserError, names
from bot.core.records import Records
from bot.core.text import listed
from bot.core.world import MAX_NOTES, Character, Site, sheet_of, today
from bot.rules.burglary import sites
from bot.rules.burglary.factors import with_factor
from bot.rules.burglary.records import Area, BurglarySheet, Factor, Inquiry, Intel, area_called
from bot.rules.burglary.terms import EXAMPLES, Method, Security, Stealth, Weight

_WORD = "The guards have had word"
_BETRAYAL = "The insider means to betray the crew"
_ANSWERED = "That has been answered already, or asked afresh. /inbox has what is still waiting."


def case(records: Records, character: Character, site: Site, method: Method, note: str) -> Intel | None:
    """What is learnt at once, if anything. Whatever needs the GM is left as an inquiry."""
    if method is Method.STAKEOUT:
        sheet_of(records, BurglarySheet, character)
    inquiry = _merge_with_earlier(records, Inquiry(character.id, site.id, method, note))
    if _needs_the_gm(records, inquiry):
        records.save(inquiry)
        return None
    return answer(records, inquiry, the_truth(records, inquiry), news=False)


def _merge_with_earlier(records: Records, inquiry: Inquiry) -> Inquiry:
    """Asking the same thing again replaces the question that is still waiting, and keeps its note."""
    notes = []
    for earlier in records.all(Inquiry):
        same = earlier.character == inquiry.character and earlier.site == inquiry.site
        if same and earlier.method is inquiry.method and not earlier.answered:
            notes.append(earlier.note)
            records.delete(earlier)
    return replace(inquiry, note=_joined([*notes, inquiry.note]))


def _joined(notes: Iterable[str]) -> str:
    """If they do not all fit, the oldest words give way to an ellipsis."""
    text = "\n".join(dict.fromkeys(note for note in notes if note))
    return text if len(text) <= MAX_NOTES else "…" + text[1 - MAX_NOTES :]


def _needs_the_gm(records: Records, inquiry: Inquiry) -> bool:
    truth = sites.defences(records, inquiry.site)
    if inquiry.method is Method.RUMOUR:
        return truth.reputation is None
    if inquiry.method is Method.STAKEOUT:
        return area_called("", truth.areas) is None
    return True


def calls_the_gm(method: Method, learnt: Intel | None) -> bool:
    """Every stakeout calls the GM, so that the call does not mark out the clumsy ones."""
    return learnt is None or method is Method.STAKEOUT or bool(learnt.note)


def waiting(records: Records, inquiry: str) -> Inquiry:
    asked = records.get(Inquiry, inquiry)
    if asked is None:
        raise UserError(_ANSWERED)
    return asked


def unanswered(records: Records, inquiry: str) -> Inquiry:
    asked = waiting(records, inquiry)
    if asked.answered:
        raise UserError(_ANSWERED)
    return asked


def the_truth(records: Records, inquiry: Inquiry) -> tuple[Area, ...]:
    """What this way of casing finds when nobody lies."""
    truth = sites.defences(records, inquiry.site)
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
    """A rumour becomes the site's reputation. After a clumsy stakeout, the GM is asked whether it was noticed."""
    records.delete(inquiry)
    if inquiry.method is Method.RUMOUR and areas:
        sites.set_reputation(records, inquiry.site, areas[0].security)
    if inquiry.method is Method.STAKEOUT and _is_clumsy(records, inquiry.character):
        records.save(replace(inquiry, answered=True))
    unread = "" if news else inquiry.note
    return learn(records, inquiry.character, inquiry.site, inquiry.method, areas, factors, news=news, note=unread)


def _is_clumsy(records: Records, character: str) -> bool:
    sheet = records.get(BurglarySheet, character)
    return sheet is not None and sheet.stealth.level < Stealth.QUIET.level


def answer_with_rumour(records: Records, inquiry: Inquiry, level: Security) -> Intel:
    return answer(records, inquiry, [Area("", level)])


def answer_honestly(records: Records, inquiry: Inquiry, offer: str, weight: Weight) -> Intel:
    """An insider gives the true levels, and an advantage that is what it seems."""
    factors = [Factor(_advantage(offer), weight, weight)] if offer else []
    return answer(records, inquiry, the_truth(records, inquiry), factors)


def answer_as_traitor(
    records: Records, inquiry: Inquiry, report: str, offer: str, *, seems: Weight, truly: Weight
) -> Intel:
    """The betrayal poses as the advantage that is offered. With no offer, it is a hidden factor."""
    areas = _read_report(report, the_truth(records, inquiry))
    betrayal = Factor(_advantage(offer), truly, seems) if offer else Factor(_BETRAYAL, truly, None)
    return answer(records, inquiry, areas, [betrayal])


def _advantage(typed: str) -> str:
    return names.valid_phrase(typed, "An advantage")


def _read_report(report: str, truth: Sequence[Area]) -> tuple[Area, ...]:
    """The levels that the GM typed, one area to a line. Locks and safes are told truly."""
    areas: dict[str, Area] = {}
    for line in report.splitlines():
        if not line.strip():
            continue
        typed_name, _, typed_level = line.rpartition(":")
        security = _read_level(typed_level)
        name = sites.area_name(typed_name)
        area = area_called(name, truth) or Area(name, security)
        areas[names.fold(name)] = replace(area, security=security)
    return sites.in_order(areas.values())


def _read_level(typed: str) -> Security:
    for level in Security:
        spellings = (level.value, level.replace("-", " "), str(level.level))
        if names.fold(typed) in map(names.fold, spellings):
            return level
    raise UserError(f"End each line with a colon and a level: {listed(Security, 'or')} (or 0 to 5).")


def learn(
    records: Records,
    character: str,
    site: str,
    method: Method | None,
    areas: Sequence[Area],
    factors: Sequence[Factor],
    *,
    news: bool,
    note: str = "",
) -> Intel:
    """A fresh rumour or stakeout replaces the last one, but keeps its note, and guards who have had word."""
    number = max((intel.number for intel in records.all_even_hidden(Intel)), default=0) + 1
    kept = list(factors)
    if areas and method in (Method.RUMOUR, Method.STAKEOUT):
        for old in known(records, [character], site):
            if old.method is method:
                kept += old.factors
                note = _joined([old.note, note])
                records.delete(old)
    intel = Intel(character, site, method, today(records), number, tuple(areas), tuple(kept), news, note)
    records.save(intel)
    return intel


def warn_the_guards(records: Records, inquiry: Inquiry) -> None:
    """Hang a hidden disadvantage on the latest stakeout, so that it follows any crew that the watcher joins."""
    for intel in reversed(known(records, [inquiry.character], inquiry.site)):
        if intel.method is Method.STAKEOUT:
            warning = Factor(_WORD, EXAMPLES[_WORD], None)
            records.save(replace(intel, factors=with_factor(intel.factors, warning)))
            return


def forget(records: Records, character: Character, site: Site) -> list[str]:
    """Gives what went. With a stakeout goes the question of whether it was noticed."""
    gone: list[Intel | Inquiry] = [*known(records, [character.id], site.id)]
    for asked in records.all(Inquiry):
        if asked.answered and asked.character == character.id and asked.site == site.id:
            gone.append(asked)
    records.delete(*gone)
    return list(dict.fromkeys(record.describe(records) for record in gone))


def known(records: Records, characters: Collection[str], site: str) -> list[Intel]:
    return [intel for intel in records.all(Intel) if intel.character in characters and intel.site == site]


def beliefs(records: Records, characters: Collection[str], site: str) -> list[Area]:
    """Ruling: a crew pools what it knows, and trusts the better method, and then the later news."""
    believed: dict[str, Area] = {}
    for intel in _least_trusted_first(known(records, characters, site)):
        for area in intel.areas:
            believed[names.fold(area.name)] = area
    return list(believed.values())


def _least_trusted_first(intelligence: Iterable[Intel]) -> list[Intel]:
    by_trust = [None, *Method]
    return sorted(intelligence, key=lambda intel: (by_trust.index(intel.method), intel.number))


def heard_of(factor: Factor, believed: Iterable[Area]) -> bool:
    """An area's standing factor is kept from those who have not learnt of the area, as it would give its name away."""
    return not factor.area or area_called(factor.area, believed) is not None
