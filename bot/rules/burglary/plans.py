"""A plan, from its first draft to its one die and what follows."""

from zlib import crc32

from msgspec.structs import replace

from bot.core import Dice, UserError, names
from bot.core.records import Records, but, new_id
from bot.core.text import tidy_prose
from bot.core.world import MAX_NOTES, Character, Site, sheet_of, today
from bot.rules.burglary import casing, rivals, sums
from bot.rules.burglary.factors import with_factor
from bot.rules.burglary.records import Aftermath, BurglarySheet, Factor, Lapse, Outcome, Plan, Ruling, area_called
from bot.rules.burglary.terms import MAX_CREW, MAX_PLAN, Trace, Weight

MAX_OPEN_PLANS = 20
"""For one character."""


def open_or_begin(records: Records, leader: Character, site: Site, area: str) -> Plan:
    mine = [plan for plan in records.all(Plan) if leader.id in plan.crew and plan.outcome is None]
    for plan in mine:
        if plan.site == site.id and names.fold(plan.area) == names.fold(area):
            return plan
    sheet_of(records, BurglarySheet, leader)
    if len(mine) >= MAX_OPEN_PLANS:
        raise UserError(f"A character can be in {MAX_OPEN_PLANS} open plans. Leave one first.")
    known = area_called(area, casing.beliefs(records, [leader.id], site.id))
    number = max((plan.number for plan in records.all_even_hidden(Plan)), default=0) + 1
    plan = Plan(site.id, known.name if known else area, (leader.id,), number)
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
    if plan.unsent:
        raise UserError("The die has been rolled for that plan, and the GM is writing it up.")
    if not plan.submitted:
        raise UserError("That plan is back with its crew.")
    return plan


def aim(records: Records, plan: Plan, area: str) -> Plan:
    """Where the GM said that the old aim led does not hold for a new one."""
    if names.fold(area) == names.fold(drafting(plan).area):
        return plan
    known = area_called(area, casing.beliefs(records, plan.crew, plan.site))
    return replace(plan, area=known.name if known else area, true_area=None)


def write(plan: Plan, text: str) -> Plan:
    return replace(drafting(plan), text=tidy_prose(text, MAX_PLAN))


def claim(plan: Plan, text: str, weight: Weight) -> Plan:
    # Claiming something again keeps its id, so that a ruling on it, open or secret, cannot be shaken off.
    key = f"claim{crc32(names.fold(text).encode()):x}"
    claims = with_factor(drafting(plan).claims, Factor(text, weight, weight, id=key))
    return replace(plan, claims=claims)


def drop_claim(plan: Plan, dropped: str) -> Plan:
    claims = tuple(factor for factor in drafting(plan).claims if factor.id != dropped)
    return replace(plan, claims=claims)


def invite(plan: Plan, character: Character) -> Plan:
    if character.owner is None:
        raise UserError(f"{character.name} is the GM's. Claim their help as a factor instead.")
    if character.id in (*drafting(plan).crew, *plan.invited):
        raise UserError(f"{character.name} is in the crew, or invited, already.")
    if len(plan.crew) + len(plan.invited) >= MAX_CREW:
        raise UserError(f"A crew can have at most {MAX_CREW} members.")
    lapsed = tuple(lapse for lapse in plan.lapsed if lapse.invitee != character.id)
    return replace(plan, invited=(*plan.invited, character.id), lapsed=lapsed)


def accept(records: Records, plan: Plan, character: Character) -> Plan:
    sheet_of(records, BurglarySheet, character)
    return replace(plan, crew=(*plan.crew, character.id), invited=but(plan.invited, character.id))


def decline(plan: Plan, character: Character) -> Plan:
    return replace(plan, invited=but(plan.invited, character.id))


def time_out(plan: Plan, invitee: str) -> Plan:
    """The deadline of an invitation has passed."""
    lapsed = (*plan.lapsed, Lapse(invitee, timed_out=True))[-MAX_CREW:]
    return replace(plan, invited=but(plan.invited, invitee), lapsed=lapsed)


def leaver(records: Records, plan: Plan, user: str) -> Character:
    """Who goes when this person leaves: their own character, or for a GM with none in the crew, the last to join."""
    members = [records.need(Character, member) for member in drafting(plan).crew]
    for member in members:
        if member.owner == user:
            return member
    return members[-1]


def submit(plan: Plan) -> Plan:
    """Ruling: invitations that are not yet accepted lapse, so that nobody waits on one."""
    if not drafting(plan).text:
        raise UserError("Write the plan first, so that the GM has something to weigh.")
    lapsed = (*plan.lapsed, *(Lapse(invitee) for invitee in plan.invited))[-MAX_CREW:]
    return replace(plan, submitted=True, precedence=0, forerunners=(), invited=(), lapsed=lapsed, gm_note="", news=None)


def withdraw(plan: Plan) -> Plan:
    return replace(under_review(plan), submitted=False)


def send_back(plan: Plan, note: str) -> Plan:
    return replace(under_review(plan), submitted=False, gm_note=tidy_prose(note, MAX_NOTES), news=new_id())


def rule_openly(plan: Plan, factor: str, weight: Weight) -> Plan:
    return _with_ruling(plan, factor, Ruling(weight, told=weight))


def rule_in_secret(plan: Plan, factor: str, weight: Weight) -> Plan:
    """The crew goes on believing whatever it was last told."""
    earlier = plan.rulings.get(factor)
    return _with_ruling(plan, factor, Ruling(weight, told=earlier.told if earlier else None))


def _with_ruling(plan: Plan, factor: str, ruling: Ruling) -> Plan:
    return replace(under_review(plan), rulings=plan.rulings | {factor: ruling})


def add_factor(plan: Plan, factor: Factor) -> Plan:
    return replace(under_review(plan), added=with_factor(plan.added, factor))


def lead_to(plan: Plan, area: str) -> Plan:
    return replace(under_review(plan), true_area=area)


def seal(records: Records, plan: Plan) -> str:
    """A token that changes with the plan or its true sum, which sheets and the site can move as well."""
    digest = crc32(repr(sums.true_sum(records, plan)).encode())
    return f"{records.stamp(plan)}{digest:x}"


def resolve(records: Records, plan: Plan, dice: Dice) -> tuple[Plan, Outcome]:
    return send(roll(records, plan, dice))


def roll(records: Records, plan: Plan, dice: Dice) -> Plan:
    """The crew learns nothing of it until it is sent."""
    true = sums.true_sum(records, under_review(plan))
    check = true.check()
    if check is None:
        raise UserError("That area has no security level. Pick the area that they reach, or use /burglary secure.")
    result = check.roll(dice)
    outcome = Outcome(result.actor.total, result.verdict, true, sums.believed_sum(records, plan), today(records))
    rivals.note_forerunner(records, plan)
    return replace(plan, unsent=outcome)


def being_written_up(plan: Plan) -> Outcome:
    if plan.unsent is None:
        raise UserError("That result has been sent already." if plan.outcome else "That roll has been undone.")
    return plan.unsent


def write_up(plan: Plan, text: str) -> Plan:
    being_written_up(plan)
    return replace(plan, write_up=tidy_prose(text, MAX_PLAN))


def send(plan: Plan) -> tuple[Plan, Outcome]:
    outcome = being_written_up(plan)
    return replace(plan, outcome=outcome, unsent=None, news=new_id()), outcome


def players_told(records: Records, plan: Plan) -> list[str]:
    """Who hears how the job went. Nobody does while it is hidden prep."""
    if records.is_hidden(plan):
        return []
    owners = {records.need(Character, member).owner for member in plan.crew}
    return sorted(owner for owner in owners if owner)


def leave_trace(records: Records, plan: Plan, trace: Trace, text: str, culprit: str | None) -> Aftermath:
    """Record evidence or a debt against one member of the crew, or else against them all."""
    crew = plan.crew
    if culprit is not None and culprit in crew:
        crew = (culprit,)
    noun = "A debt" if trace is Trace.DEBT else "Evidence"
    left = Aftermath(trace, names.valid_phrase(text, noun), plan.site, crew, today(records))
    records.save(left)
    return left


def grant_advantage(records: Records, plan: Plan, text: str, weight: Weight, area: str) -> None:
    """Each member brings it to their later plans at the site."""
    advantage = Factor(text, weight, weight, area)
    for member in plan.crew:
        casing.learn(records, member, plan.site, None, (), (advantage,), news=True)
