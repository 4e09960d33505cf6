"""A plan, from its first draft to its one die."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from msgspec.structs import replace

from bot.core import Dice, UserError, names
from bot.core.records import Records, but, new_id
from bot.core.world import Character, Site, Viewer, sheet_of
from bot.rules.burglary import casing
from bot.rules.burglary.levels import EXAMPLES, Weight
from bot.rules.burglary.records import (
    MAX_CREW,
    Area,
    BurglarySheet,
    Factor,
    Line,
    Outcome,
    Plan,
    Ruling,
    Sum,
    area_called,
)

MAX_OPEN_PLANS = 20
"""For one character."""


def may_see(records: Records, viewer: Viewer, plan: Plan) -> bool:
    return any(viewer.controls(records.need(Character, member)) for member in plan.crew)


def visible(records: Records, viewer: Viewer, plan: str) -> Plan:
    """Another crew's plan gets the same answer as one that does not exist."""
    found = records.get(Plan, plan)
    if found is None or not may_see(records, viewer, found):
        raise UserError("That plan is gone, or you are not in its crew.")
    return found


def open_or_begin(records: Records, leader: Character, site: Site, area: str) -> Plan:
    every = records.all(Plan)
    mine = [plan for plan in every if leader.id in plan.crew and plan.outcome is None]
    for plan in mine:
        if plan.site == site.id and names.fold(plan.area) == names.fold(area):
            return plan
    sheet_of(records, BurglarySheet, leader)
    if len(mine) >= MAX_OPEN_PLANS:
        raise UserError(f"A character can be in {MAX_OPEN_PLANS} open plans. Leave one first.")
    known = area_called(area, casing.beliefs(casing.known(records, [leader.id], site.id)))
    plan = Plan(site.id, known.name if known else area, (leader.id,), max((p.number for p in every), default=0) + 1)
    records.save(plan)
    return plan


def drafting(plan: Plan) -> Plan:
    if plan.outcome:
        raise UserError("That job is over. Start another with /burglary plan.")
    if plan.submitted:
        raise UserError("That plan is with the GM. Withdraw it first to change it.")
    return plan


def under_review(plan: Plan) -> Plan:
    if plan.outcome:
        raise UserError("That plan has been resolved already.")
    if not plan.submitted:
        raise UserError("That plan is back with its crew.")
    return plan


def invite(plan: Plan, character: Character) -> Plan:
    if character.owner is None:
        raise UserError(f"{character.name} is the GM's. Claim their help as a factor instead.")
    if character.id in (*drafting(plan).crew, *plan.invited):
        raise UserError(f"{character.name} is in the crew, or invited, already.")
    if len(plan.crew) + len(plan.invited) >= MAX_CREW:
        raise UserError(f"A crew can have at most {MAX_CREW} members.")
    return replace(plan, invited=(*plan.invited, character.id))


def respond(records: Records, plan: Plan, character: Character, *, accepting: bool) -> Plan:
    if accepting:
        sheet_of(records, BurglarySheet, character)
    crew = (*plan.crew, character.id) if accepting else plan.crew
    return replace(plan, crew=crew, invited=but(plan.invited, character.id))


def submit(plan: Plan) -> Plan:
    """Nobody waits on an invitation: those not yet accepted lapse."""
    if not drafting(plan).text:
        raise UserError("Write the plan first, so that the GM has something to weigh.")
    return replace(plan, submitted=True, invited=(), gm_note="", news=None)


def send_back(plan: Plan, note: str) -> Plan:
    return replace(under_review(plan), submitted=False, gm_note=note, news=new_id())


def rule_on(plan: Plan, factor: str, weight: Weight, *, told: bool) -> Plan:
    earlier = plan.rulings.get(factor)
    ruling = Ruling(weight, weight if told else earlier.told if earlier else None)
    return replace(under_review(plan), rulings=plan.rulings | {factor: ruling})


def true_area(records: Records, plan: Plan) -> Area | None:
    return area_called(
        plan.area if plan.true_area is None else plan.true_area, casing.defences(records, plan.site).areas
    )


def factors(records: Records, plan: Plan) -> list[Factor]:
    """Everything that bears on a plan, truly or as the crew believes, with the GM's rulings applied."""
    truth, intelligence = casing.defences(records, plan.site), casing.known(records, plan.crew, plan.site)
    real_name = plan.area if plan.true_area is None else plan.true_area
    gathered = list(
        _obstacles(
            _sheets(records, plan), _route(truth.areas, real_name), _route(casing.beliefs(intelligence), plan.area)
        )
    )
    for factor in (*truth.factors, *(factor for intel in intelligence for factor in intel.factors)):
        applies, seems_to = (names.fold(factor.area) in ("", names.fold(name)) for name in (real_name, plan.area))
        truly = factor.truly if applies else Weight.NOTHING
        # An area's standing factor would confirm a guess at its name.
        unheard_of = (
            factor in truth.factors and factor.area and not area_called(factor.area, casing.beliefs(intelligence))
        )
        factor = replace(factor, truly=truly, believed=factor.believed if seems_to and not unheard_of else None)
        gathered += [factor] * all(replace(other, id=factor.id) != factor for other in gathered)
    counted = {names.fold(factor.text) for factor in gathered if factor.believed}
    # A crew may own up to something that is there without their knowing it. It still counts once.
    real = {names.fold(factor.text) for factor in gathered if factor.truly is not Weight.NOTHING}
    claims = (
        replace(claim, truly=Weight.NOTHING) if names.fold(claim.text) in real else claim
        for claim in plan.claims
        if names.fold(claim.text) not in counted
    )
    every = {factor.id: factor for factor in (*gathered, *claims, *plan.added)}
    return [
        _ruled(factor, plan.rulings.get(key))
        for key, factor in every.items()
        if factor.believed or factor.truly is not Weight.NOTHING
    ]


def _ruled(factor: Factor, ruling: Ruling | None) -> Factor:
    if ruling is None:
        return factor
    return replace(factor, truly=ruling.truly, believed=ruling.told or factor.believed)


def _route(areas: Sequence[Area], aim: str) -> list[Area]:
    """Ruling: the way to an inner area is past the outer locks and safes too."""
    return [area for area in areas if names.fold(area.name) in ("", names.fold(aim))]


def _obstacles(crew: Sequence[BurglarySheet], real: Sequence[Area], believed: Sequence[Area]) -> Iterator[Factor]:
    # Ruling: one member's skill serves the whole crew.
    lock = "A lock to pick" if any(sheet.pick_locks for sheet in crew) else "A lock to force, loudly"
    safe = "A safe to crack" if any(sheet.safecracker for sheet in crew) else "A safe to blow open"

    def each(areas: Sequence[Area]) -> dict[str, str]:
        found: dict[str, str] = {}
        for area in areas:
            for kind, text, count in (("lock", lock, area.locks), ("safe", safe, area.safes)):
                found |= {f"{kind}{crc32(names.fold(area.name).encode()):x}n{n}": text for n in range(count)}
        return found

    there, expected = each(real), each(believed)
    for key, text in (expected | there).items():
        weight = EXAMPLES[text]
        yield Factor(text, weight if key in there else Weight.NOTHING, weight if key in expected else None, id=key)


def _sheets(records: Records, plan: Plan) -> list[BurglarySheet]:
    return [sheet_of(records, BurglarySheet, records.need(Character, member)) for member in plan.crew]


def believed_sum(records: Records, plan: Plan) -> Sum:
    """The only view of a plan's arithmetic that its crew is ever given."""
    area = area_called(plan.area, casing.beliefs(casing.known(records, plan.crew, plan.site)))
    lines = tuple(Line(factor.text, factor.believed) for factor in factors(records, plan) if factor.believed)
    stealth = min((sheet.stealth for sheet in _sheets(records, plan)), key=lambda one: one.level)
    return Sum(stealth, area.security if area else None, lines)


def true_sum(records: Records, plan: Plan) -> Sum:
    area, sheets = true_area(records, plan), _sheets(records, plan)
    stealth = believed_sum(records, plan).stealth
    worst = [sheet.id for sheet in sheets if sheet.stealth is stealth]
    lines = tuple(Line(factor.text, factor.truly) for factor in factors(records, plan))
    return Sum(stealth, area.security if area else None, lines, tuple(worst) if len(worst) < len(sheets) else ())


def resolve(records: Records, plan: Plan, dice: Dice) -> tuple[Plan, Outcome]:
    true = true_sum(records, under_review(plan))
    if (roll := true.check()) is None:
        raise UserError("That area has no security level. Pick the area that they reach, or use /burglary secure.")
    result = roll.roll(dice)
    outcome = Outcome(result.actor.total, result.verdict, true, believed_sum(records, plan))
    return replace(plan, outcome=outcome, news=new_id()), outcome
