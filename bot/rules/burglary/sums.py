"""Everything that bears on a plan, added up twice: as it truly is, and as the crew believes."""

from collections.abc import Sequence
from zlib import crc32

from msgspec.structs import replace

from bot.core import names
from bot.core.records import Records
from bot.core.world import Character, sheet_of
from bot.rules.burglary import casing, repeats, sites
from bot.rules.burglary.records import Area, BurglarySheet, Factor, Line, Plan, Ruling, Sum, area_called
from bot.rules.burglary.terms import EXAMPLES, Stealth, Weight


def true_area(records: Records, plan: Plan) -> Area | None:
    return area_called(plan.area_reached, sites.defences(records, plan.site).areas)


def believed_sum(records: Records, plan: Plan) -> Sum:
    area = area_called(plan.area, casing.beliefs(records, plan.crew, plan.site))
    lines = tuple(Line(factor.text, factor.believed) for factor in factors(records, plan) if factor.believed)
    return Sum(_worst_stealth(_sheets(records, plan)), area.security if area else None, lines)


def true_sum(records: Records, plan: Plan) -> Sum:
    area = true_area(records, plan)
    sheets = _sheets(records, plan)
    lines = tuple(Line(factor.text, factor.truly) for factor in factors(records, plan))
    return Sum(_worst_stealth(sheets), area.security if area else None, lines, _held_back_by(sheets))


def _sheets(records: Records, plan: Plan) -> list[BurglarySheet]:
    return [sheet_of(records, BurglarySheet, records.need(Character, member)) for member in plan.crew]


def _worst_stealth(crew: Sequence[BurglarySheet]) -> Stealth:
    return min((sheet.stealth for sheet in crew), key=lambda stealth: stealth.level)


def _held_back_by(crew: Sequence[BurglarySheet]) -> tuple[str, ...]:
    """The least stealthy members. Nobody holds back a crew of equals."""
    worst = _worst_stealth(crew)
    laggards = tuple(sheet.id for sheet in crew if sheet.stealth is worst)
    return laggards if len(laggards) < len(crew) else ()


def factors(records: Records, plan: Plan) -> list[Factor]:
    """Everything that bears on a plan, truly or as the crew believes, with the GM's rulings applied."""
    obstacles = _bearing(_obstacles(records, plan))
    gathered = _bearing([*_standing(records, plan), *_brought(records, plan)])
    claims = _claims(plan, [*obstacles, *gathered, *plan.added])
    others = repeats.merged(plan, _bearing([*gathered, *claims, *plan.added]))
    by_id = {factor.id: factor for factor in [*obstacles, *others]}
    return [_ruled(factor, plan.rulings.get(factor.id)) for factor in by_id.values()]


def _bearing(factors: Sequence[Factor]) -> list[Factor]:
    return [factor for factor in factors if factor.believed or factor.truly is not Weight.NOTHING]


def _standing(records: Records, plan: Plan) -> list[Factor]:
    believed_areas = casing.beliefs(records, plan.crew, plan.site)
    standing = []
    for factor in sites.defences(records, plan.site).factors:
        if not casing.heard_of(factor, believed_areas):
            factor = replace(factor, believed=None)
        standing.append(_as_it_bears_on(plan, factor))
    return standing


def _brought(records: Records, plan: Plan) -> list[Factor]:
    """Ruling: what came of a member's insiders, stakeouts and earlier jobs follows them into every plan at the site."""
    brought = []
    for intel in casing.known(records, plan.crew, plan.site):
        brought += [_as_it_bears_on(plan, factor) for factor in intel.factors]
    return brought


def _as_it_bears_on(plan: Plan, factor: Factor) -> Factor:
    """One area's factor counts only if the crew gets there, and seems to count only if they aim there."""
    if not _on_the_way(factor.area, plan.area_reached):
        factor = replace(factor, truly=Weight.NOTHING)
    if not _on_the_way(factor.area, plan.area):
        factor = replace(factor, believed=None)
    return factor


def _on_the_way(area: str, aim: str) -> bool:
    """Ruling: the way to an inner area passes the outside, with its locks and safes."""
    return not area or names.fold(area) == names.fold(aim)


def _claims(plan: Plan, gathered: Sequence[Factor]) -> list[Factor]:
    """Nothing counts twice for being claimed, whether the crew knew that it was there or not."""
    believed = {names.fold(factor.text) for factor in gathered if factor.believed}
    real = {names.fold(factor.text) for factor in gathered if factor.truly is not Weight.NOTHING}
    claims = []
    for claim in plan.claims:
        if names.fold(claim.text) in believed:
            continue
        if names.fold(claim.text) in real:
            claim = replace(claim, truly=Weight.NOTHING)
        claims.append(claim)
    return claims


def _ruled(factor: Factor, ruling: Ruling | None) -> Factor:
    if ruling is None:
        return factor
    return replace(factor, truly=ruling.truly, believed=ruling.told or factor.believed)


def _obstacles(records: Records, plan: Plan) -> list[Factor]:
    """A factor for each lock and safe that is in the way, or that the crew expects to be."""
    crew = _sheets(records, plan)
    there = _locks_and_safes(crew, sites.defences(records, plan.site).areas, plan.area_reached)
    expected = _locks_and_safes(crew, casing.beliefs(records, plan.crew, plan.site), plan.area)
    obstacles = []
    for key, text in (expected | there).items():
        truly = EXAMPLES[text] if key in there else Weight.NOTHING
        believed = EXAMPLES[text] if key in expected else None
        obstacles.append(Factor(text, truly, believed, id=key))
    return obstacles


def _locks_and_safes(crew: Sequence[BurglarySheet], areas: Sequence[Area], aim: str) -> dict[str, str]:
    """The words for each one on the way, under an id that stays the same so that the GM's rulings keep to it."""
    # Ruling: one member's skill serves the whole crew.
    lock = "A lock to pick" if any(sheet.pick_locks for sheet in crew) else "A lock to force, loudly"
    safe = "A safe to crack" if any(sheet.safecracker for sheet in crew) else "A safe to blow open"
    found = {}
    for area in areas:
        if not _on_the_way(area.name, aim):
            continue
        place = crc32(names.fold(area.name).encode())
        for number in range(area.locks):
            found[f"lock{place:x}n{number}"] = lock
        for number in range(area.safes):
            found[f"safe{place:x}n{number}"] = safe
    return found
