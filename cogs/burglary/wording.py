"""What Burglary says."""

from collections.abc import Iterable, Sequence

from bot.core.text import bold, counted, escape, listed, quote, signed
from bot.rules.burglary.terms import OUTSIDE, Method, Security, Verdict, source_name
from bot.rules.burglary.view import (
    AftermathView,
    AreaView,
    CrewPlanView,
    DefencesView,
    DieView,
    FactorView,
    GuardView,
    InquiryView,
    IntelNotice,
    IntelView,
    InvitationView,
    LapseNotice,
    Odds,
    PlanNotice,
    PlanSummary,
    QuickJobView,
    QuickRollView,
    ResultView,
    ReviewView,
    SheetView,
    Shift,
    SumView,
)
from bot.ui.cards import Card, Tone
from bot.ui.checks import chances, playing

_TONES = {Verdict.SUCCESS: Tone.GOOD, Verdict.SEEN: Tone.MIXED, Verdict.CAPTURED: Tone.BAD}
_MEANINGS = {
    Verdict.SUCCESS: "In and out, with what they came for.",
    Verdict.SEEN: "They get away with nothing, and may have left evidence.",
    Verdict.CAPTURED: "They are caught. They may get to bargain their way out, into debt.",
}
_CASING = {Method.RUMOUR: "asks around about", Method.STAKEOUT: "stakes out", Method.INSIDE: "works on an insider at"}
_MOST_RIVALS = 6
_UNWRITTEN = "No plan is written yet."


def quick_forecast(job: QuickJobView) -> str:
    return "\n".join([f"If {_break_in(job)}:", *_working(job.working)])


def quick_roll(seen: QuickRollView) -> Card:
    lines = [
        f"### **{seen.verdict}**",
        _break_in(seen.job),
        *_working(seen.job.working),
        f"-# The odds were: {chances(seen.job.odds)}",
    ]
    return Card("\n".join(lines), tone=_TONES[seen.verdict])


def _break_in(job: QuickJobView) -> str:
    deed = f"{playing(job.roller)} breaks in"
    if not job.counts:
        return deed
    return f"{deed} with {listed(counted(count, weight) for weight, count in job.counts.items())}"


def result(seen: ResultView) -> Card:
    lines = [f"### **{seen.verdict}**: {bold(seen.title)}", f"{escape(listed(seen.crew))}. {_MEANINGS[seen.verdict]}"]
    if seen.write_up:
        lines.append(quote(seen.write_up))
    if seen.true:
        lines += ["**The whole sum**", *_working(seen.true)]
    else:
        lines += ["**As the crew understood it**", *_working(seen.believed)]
    if seen.surprising:
        lines.append("Something was not as the crew believed.")
    return Card("\n".join(lines), tone=_TONES[seen.verdict])


def _working(total: SumView) -> list[str]:
    """The sum, step by step, as far as it is known."""
    lines = [_stealth(total), _security(total)]
    lines += [f"- {escape(line.text)}: {line.weight}" for line in total.lines]
    lines += _net(total)
    if total.die:
        lines += _die(total.die)
    return lines


def _stealth(total: SumView) -> str:
    parts = [f"Stealth: **{total.stealth}**"]
    if total.held_back_by:
        parts.append(f"held back by {escape(listed(total.held_back_by))}")
    parts.append(f"good for {_level_name(total.stealth.level)}")
    return ", ".join(parts)


def _security(total: SumView) -> str:
    return f"Security: **{total.security or 'not known'}**"


def _net(total: SumView) -> list[str]:
    if total.net is None:
        return []
    amount = signed(total.net) if total.net else "0"
    return [f"Factors: net {amount}, {_shift(total.shift)}"]


def _die(die: DieView) -> list[str]:
    lines = [f"The die: [{die.face}], {_shift(die.shift)}"]
    if die.levels_over is not None and die.levels_over > 0:
        lines.append(f"That is {counted(die.levels_over, 'level')} too many.")
    return lines


def _shift(shift: Shift) -> str:
    if not shift.steps:
        return "no change"
    direction = "up" if shift.steps > 0 else "down"
    moved = f"{direction} {abs(shift.steps)}"
    if shift.reached is None:
        return moved
    return f"{moved}, to **{_level_name(shift.reached)}**"


def _level_name(level: int) -> str:
    top = Security.AIRTIGHT.level
    if level < 0:
        return f"{-level} below {Security.WIDE_OPEN}"
    if level > top:
        return f"{level - top} above {Security.AIRTIGHT}"
    return list(Security)[level]


def _odds(odds: Odds | None) -> str:
    return chances(odds) if odds else "none to give, with no security level to go on"


def crew_names(plan: PlanSummary) -> str:
    """Plain text."""
    return listed(member.name for member in plan.crew)


def plan_line(plan: PlanSummary) -> str:
    return f"{_title_and_state(plan)}: {escape(crew_names(plan))}"


def _title_and_state(plan: PlanSummary) -> str:
    if plan.verdict:
        state = f"{plan.verdict.value}, not sent yet" if plan.unsent else plan.verdict.value
    elif plan.has_rivals:
        state = "**has a rival**"
    elif plan.submitted:
        state = "with the GM"
    else:
        state = "draft"
    return f"{bold(plan.title)} ({state})"


def crew_plan(seen: CrewPlanView) -> list[str]:
    crew = f"Crew: {escape(crew_names(seen.summary))}"
    if seen.invited:
        crew += f" · invited: {escape(listed(seen.invited))}"
    lines = [f"### {_title_and_state(seen.summary)}", crew]
    if not seen.area:
        lines.append("Aimed at the outside, not at an inner area.")
    lines.append(quote(seen.text) or _UNWRITTEN)
    if seen.gm_note:
        lines += ["**The GM sent it back**", quote(seen.gm_note)]
    return [*lines, *_working(seen.believed), f"Odds as you see them: {_odds(seen.odds)}"]


def review(seen: ReviewView) -> list[str]:
    lines = [
        f"### {_title_and_state(seen.summary)}",
        f"Crew: {escape(crew_names(seen.summary))}",
        *_rivals(seen),
        quote(seen.text) or _UNWRITTEN,
        _stealth(seen.true),
    ]
    if seen.area_reached is None:
        lines.append("No area of that name is secured.")
    else:
        lines.append(f"{_security(seen.true)} ({escape(seen.area_reached or OUTSIDE)})")
    if seen.guards:
        lines.append(f"Guards: {listed(map(_guard, seen.guards))}")
    for entry in seen.factors:
        line = f"- {escape(entry.factor.text)}: {weight(entry.factor)}"
        lines.append(f"{line} (their claim)" if entry.claimed else line)
    lines += _net(seen.true)
    return [*lines, f"True odds: {_odds(seen.true_odds)}", f"As the crew sees them: {_odds(seen.believed_odds)}"]


def _rivals(seen: ReviewView) -> list[str]:
    lines = [f"**Went in before them:** {plan_line(plan)}" for plan in seen.forerunners]
    if seen.order:
        lines.append(f"**{len(seen.order)} rival plans are against this site.** They go in like this:")
    for place, plan in enumerate(seen.order[:_MOST_RIVALS], start=1):
        this = " (this plan)" if plan.id == seen.summary.id else ""
        lines.append(f"{place}. {escape(crew_names(plan))}, for {bold(plan.title)}{this}")
    return lines


def _guard(guard: GuardView) -> str:
    details = [escape(guard.post)] if guard.post else []
    if guard.hidden:
        details.append("hidden")
    return f"{escape(guard.name)} ({', '.join(details)})" if details else escape(guard.name)


def lapsing(invited: Sequence[str]) -> str:
    return f"No answer yet from {escape(listed(invited))}. If you submit now, you go without them."


def lapsed(invited: Sequence[str]) -> str:
    which = "invitations" if len(invited) > 1 else "invitation"
    return f"The {which} to {escape(listed(invited))} lapsed. **Withdraw** to invite them again."


def lapse(notice: LapseNotice) -> str:
    return f"The invitation to {bold(notice.invitee)} for a job at {bold(notice.site)} has lapsed"


def invitation(seen: InvitationView) -> str:
    return f"{bold(seen.leader)} wants {bold(seen.invitee.name)} for a job at {bold(seen.site)}"


def plan_notice(notice: PlanNotice) -> str:
    what = "The result of your job" if notice.plan.verdict else "The GM sent back your plan"
    return f"{what}: {bold(notice.plan.title)}"


def casing_notice(notice: IntelNotice) -> str:
    if notice.method is Method.STAKEOUT:
        return f"{bold(notice.character)} spent an action on a stakeout of {bold(notice.site)}"
    return f"{bold(notice.character)} asked around about {bold(notice.site)}"


def answer_notice(notice: IntelNotice) -> str:
    return f"News of {bold(notice.site)}"


def inquiry(asked: InquiryView) -> str:
    if asked.answered:
        return f"{bold(asked.character)} staked out {bold(asked.site)}, clumsily"
    return f"{bold(asked.character)} {_CASING[asked.method]} {bold(asked.site)}"


def report_to_edit(areas: Iterable[AreaView]) -> str:
    """Plain text, for the form in which the GM writes a traitor's lies."""
    return "\n".join(f"{area.name or OUTSIDE}: {area.security}" for area in areas)


def defences(seen: DefencesView) -> list[str]:
    lines = [*map(_area, seen.areas), *map(_factor, seen.factors)]
    if seen.reputation:
        lines.append(f"Reputation: {seen.reputation}")
    return lines


def intel(learnt: IntelView) -> list[str]:
    heading = f"{bold(learnt.character)}, from {source_name(learnt.method)} on day {learnt.day}:"
    found = [*map(_area, learnt.areas), *map(_factor, learnt.factors)]
    how = [quote(learnt.note)] if learnt.note else []
    return [heading, *how, *(found or ["- Nothing came of it"])]


def removed(areas: Iterable[AreaView], factors: Iterable[FactorView]) -> list[str]:
    return ["**Removed**", *map(_area, areas), *map(_factor, factors)]


def _area(area: AreaView) -> str:
    parts = [f"**{area.security}**"]
    if area.locks:
        parts.append(counted(area.locks, "lock"))
    if area.safes:
        parts.append(counted(area.safes, "safe"))
    return f"- {escape(area.name or OUTSIDE)}: {', '.join(parts)}"


def _factor(factor: FactorView) -> str:
    where = f" ({escape(factor.area)})" if factor.area else ""
    return f"- {escape(factor.text)}{where}: {weight(factor)}"


def weight(factor: FactorView) -> str:
    if factor.believed is None:
        return f"{factor.truly} (hidden)"
    if factor.truly is None or factor.truly is factor.believed:
        return factor.believed.value
    return f"{factor.truly} (they believe: {factor.believed})"


def sheet(seen: SheetView) -> str:
    parts = [f"Stealth: **{seen.stealth}**"]
    if seen.pick_locks:
        parts.append("**Pick Locks**")
    if seen.safecracker:
        parts.append("**Safecracker**")
    if within_reach := [security for security in Security if security.level <= seen.stealth.level]:
        parts.append(f"can handle up to {within_reach[-1]}")
    return " · ".join(parts)


def aftermath(left: AftermathView) -> str:
    who = escape(listed(left.crew)) or "someone now gone"
    where = f" at {escape(left.site)}" if left.site else ""
    return f"- {left.trace.title()}: {escape(left.text)} ({who}{where}, day {left.day})"
