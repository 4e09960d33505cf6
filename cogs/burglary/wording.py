"""What Burglary says."""

from collections.abc import Iterable

from bot.core.checks import Score
from bot.core.records import Records
from bot.core.text import bold, counted, escape, listed, signed
from bot.core.world import Character, Site, name_of, names_of
from bot.rules.burglary import levels
from bot.rules.burglary.casing import OUTSIDE
from bot.rules.burglary.levels import Security, Verdict, Weight
from bot.rules.burglary.records import Aftermath, Area, BurglarySheet, Defences, Factor, Intel, Outcome, Plan, Sum
from bot.ui import Tone
from bot.ui.checks import chances

TONES = {Verdict.SUCCESS: Tone.GOOD, Verdict.SEEN: Tone.MIXED, Verdict.CAPTURED: Tone.BAD}
MEANINGS = {
    Verdict.SUCCESS: "In and out, with what they came for.",
    Verdict.SEEN: "They get away with nothing, and may have left evidence.",
    Verdict.CAPTURED: "They are caught. They may get to bargain their way out, into debt.",
}


def title(records: Records, plan: Plan) -> str:
    """Plain text."""
    return records.need(Site, plan.site).name + (f": {plan.area}" if plan.area else "")


def state(plan: Plan) -> str:
    return plan.outcome.verdict if plan.outcome else "with the GM" if plan.submitted else "draft"


def level_name(level: int) -> str:
    top = Security.AIRTIGHT.level
    if 0 <= level <= top:
        return list(Security)[level]
    return f"{-level} below {Security.WIDE_OPEN}" if level < 0 else f"{level - top} above {Security.AIRTIGHT}"


def working(
    total: Sum, die: int | None = None, *, with_factors: bool = True, records: Records | None = None
) -> list[str]:
    """The sum, step by step, as far as it is known."""
    laggards = [records.get(Character, key) for key in total.held_back_by] if records else []
    held_back = f", held back by {escape(listed(one.name for one in laggards if one))}" * any(laggards)
    lines = [
        f"Stealth: **{total.stealth}**{held_back}, good for {level_name(total.stealth.level)}",
        f"Security: **{total.security}**" if total.security else "Security: **not known**",
    ]
    if with_factors:
        lines += [f"- {escape(line.text)}: {line.weight}" for line in total.lines]
    net = levels.net(line.weight for line in total.lines)
    level = total.security.level + levels.shift(net) if total.security else None
    if total.lines:
        lines.append(f"Factors: net {signed(net) if net else 0}, {_move(levels.shift(net), level)}")
    if die is not None:
        luck = levels.luck(Score(die, all_ones=die == 1, all_top=die == 6))
        level = None if level is None else level + luck
        lines.append(f"The die: [{die}], {_move(luck, level)}")
        if level is not None and (over := level - total.stealth.level) > 0:
            lines.append(f"That is {counted(over, 'level')} too many.")
    return lines


def _move(steps: int, level: int | None) -> str:
    if not steps:
        return "no change"
    return f"{'up' if steps > 0 else 'down'} {abs(steps)}" + ("" if level is None else f", to **{level_name(level)}**")


def odds(total: Sum) -> str:
    check = total.check()
    return chances(check.odds()) if check else "none to give, with no security level to go on"


def result(records: Records, plan: Plan, outcome: Outcome, *, for_gm: bool) -> str:
    lines = [
        f"### **{outcome.verdict}**: {bold(title(records, plan))}",
        f"{escape(names_of(records, plan.crew))}. {MEANINGS[outcome.verdict]}",
        "**The whole sum**" if for_gm else "**As the crew understood it**",
        *working(outcome.true if for_gm else outcome.believed, outcome.die, records=records),
    ]
    if outcome.believed.verdict(outcome.die) not in (None, outcome.verdict):
        lines.append("Something was not as the crew believed.")
    return "\n".join(lines)


def both_sides(factor: Factor) -> str:
    """For the GM."""
    if factor.believed is factor.truly:
        return factor.truly
    return f"{factor.truly} ({f'they believe: {factor.believed}' if factor.believed else 'hidden'})"


def sheet(numbers: BurglarySheet) -> str:
    return " · ".join(
        [f"Stealth: {numbers.stealth}", *["Pick Locks"] * numbers.pick_locks, *["Safecracker"] * numbers.safecracker]
    )


def areas(known: Iterable[Area]) -> list[str]:
    lines = []
    for area in known:
        obstacles = [counted(n, noun) for n, noun in ((area.locks, "lock"), (area.safes, "safe")) if n]
        lines.append(f"- {escape(area.name or OUTSIDE)}: " + ", ".join([f"**{area.security}**", *obstacles]))
    return lines


def factors(known: Iterable[Factor], *, for_gm: bool) -> list[str]:
    return [
        f"- {escape(f.text)}{f' ({escape(f.area)})' * bool(f.area)}: {both_sides(f) if for_gm else f.believed}"
        for f in known
        if for_gm or f.believed not in (None, Weight.NOTHING)
    ]


def defences(truth: Defences) -> list[str]:
    """For the GM."""
    reputation = [f"Reputation: {truth.reputation}"] if truth.reputation else []
    return [*areas(truth.areas), *factors(truth.factors, for_gm=True), *reputation]


def intel(records: Records, learnt: Intel, *, for_gm: bool) -> list[str]:
    source = f"from {'a ' * (learnt.method != 'inside information')}{learnt.method}" if learnt.method else "from a job"
    found = [*areas(learnt.areas), *factors(learnt.factors, for_gm=for_gm)]
    return [
        f"{bold(name_of(records, learnt.character))}, {source} on day {learnt.day}:",
        *(found or ["- Nothing came of it"]),
    ]


def aftermath(records: Records, left: Aftermath) -> str:
    site = records.get(Site, left.site)
    where = f" at {escape(site.name)}" if site else ""
    who = escape(names_of(records, left.crew)) or "someone now gone"
    return f"- {left.trace.title()}: {escape(left.text)} ({who}{where}, day {left.day})"
