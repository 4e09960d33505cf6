"""What 2D Stealth says, made from views."""

from collections.abc import Iterable, Sequence
from enum import Enum

from bot.core.checks import Thrown
from bot.core.text import bold, escape, listed, signed
from bot.core.views import Roller
from bot.rules.stealth import view
from bot.rules.stealth.terms import ORDINARY_AWARENESS, Ability, Ruse, Search, Setting, Verdict
from bot.ui.cards import Card, Tone
from bot.ui.checks import chances, forecast, playing, working

_TONES: dict[Enum, Tone] = {
    Verdict.UNNOTICED: Tone.GOOD,
    Verdict.UNCERTAIN: Tone.MIXED,
    Verdict.NOTICED: Tone.BAD,
    Ruse.DISTRACTED: Tone.GOOD,
    Ruse.UNMOVED: Tone.BAD,
    Search.FOUND: Tone.GOOD,
    Search.UNCERTAIN: Tone.MIXED,
    Search.NOTHING: Tone.PLAIN,
}
_MOST_NAMES = 5
"""In a line that sums up a list."""
_UNKNOWNS = {
    view.Unknown.AWARENESS: "an attentive, undistracted observer with Awareness",
    view.Unknown.WILLPOWER: "Willpower",
    view.Unknown.HIDING_TOTAL: "something hidden with a total of",
}


def quick(seen: view.QuickView) -> Card:
    lines = [
        f"### **{seen.verdict.value}**: {seen.dice.total} against {seen.against.total}",
        f"{quick_deed(seen.roller, seen.ability, full_speed=seen.full_speed)}: {_dice(seen.dice)}",
        f"The observer, {seen.attention}: {_dice(seen.against)}",
    ]
    return Card("\n".join(lines), tone=_TONES[seen.verdict])


def quick_deed(roller: Roller, ability: Ability, *, full_speed: bool) -> str:
    pace = " at full speed" if full_speed else ""
    return f"{playing(roller)} tries to {ability}{pace}"


def attempt(seen: view.AttemptView) -> Card:
    lines = _contest(f"{playing(seen.roller)} {_deed(seen)}", seen.contest)
    if seen.thing:
        lines.append(f"It is {bold(seen.thing)}.")
    lines += _earlier_hiding(seen)
    if seen.ability is Ability.SNEAK and any(answer.aware for answer in seen.contest.answers):
        lines.append("-# Nobody sneaks past an observer who is aware of them. Hide to shake them off.")
    return Card("\n".join([*lines, *_ordinary_note(seen.contest.ordinary)]), tone=_tone(seen.contest))


def _earlier_hiding(seen: view.AttemptView) -> list[str]:
    if seen.earlier_roll_stands:
        return [f"{bold(seen.other)} was hidden already, in secret, and that roll stands."]
    if seen.replaced is None:
        return []
    if seen.ability is Ability.SNEAK:
        return ["They are no longer hidden."]
    return [f"This replaces an earlier hiding place, at {seen.replaced}."]


def ruse(seen: view.RuseView) -> Card:
    lines = _contest(f"{playing(seen.roller)} tries to distract {_observers(seen.setting)}", seen.contest)
    answers, tone = seen.contest.answers, _tone(seen.contest)
    distracted = sum(answer.verdict is Ruse.DISTRACTED for answer in answers)
    if 0 < distracted < len(answers):
        lines[0] += f": {distracted} of {len(answers)}"
        tone = Tone.MIXED
    return Card("\n".join([*lines, *_ordinary_note(seen.contest.ordinary)]), tone=tone)


def ordinary(names: Sequence[str]) -> str:
    return (
        f"Ordinary numbers (Awareness {ORDINARY_AWARENESS}, Willpower 0, attentive) stand in for {_names(names)}. "
        "Give them their own with `/stealth guard`, or `/stealth sheet` for someone with no post."
    )


def ordinary_notice(names: Sequence[str]) -> str:
    return f"Ordinary Stealth numbers stand in for {_a_few(names)}: see `/stealth guard`"


def _ordinary_note(names: Sequence[str]) -> list[str]:
    return [f"-# {ordinary(names)}"] if names else []


def cleared(minds: Sequence[view.MindView]) -> str:
    if not minds:
        return "There was nothing to clear."
    return f"Cleared, and back to their own attention: {_a_few([mind.name for mind in minds])}."


def _deed(seen: view.AttemptView) -> str:
    if seen.ability is Ability.SNEAK:
        pace = " at full speed" if seen.full_speed else ""
        return f"sneaks past {_observers(seen.setting)}{pace}"
    if seen.ability is Ability.SWIPE:
        return f"tries sleight of hand on {_observers(seen.setting)}"
    words = ["hides"]
    if seen.hides_a_thing:
        words.append("something")
    elif seen.other:
        words.append(bold(seen.other))
    if seen.contest.answers:
        words.append(f"from {_observers(seen.setting)}")
    elif seen.setting.site:
        words.append(f"at {_place(seen.setting)}")
    return " ".join(words)


def _tone(seen: view.ContestView) -> Tone:
    return _TONES[seen.verdict] if seen.verdict else Tone.PLAIN


def _contest(deed: str, seen: view.ContestView) -> list[str]:
    headline = seen.verdict.value if seen.verdict else "Hidden"
    lines = [f"### **{headline}**", deed]
    if seen.dice:
        lines.append(_dice(seen.dice))
    # A lone observer gets a line only if it would say more than the headline does.
    more_to_say = len(seen.answers) > 1 or any(_states(answer) or answer.dice for answer in seen.answers)
    if seen.workings is not None:
        lines += map(_working, seen.workings)
    elif more_to_say:
        lines += map(_answer, seen.answers)
    return lines


def _answer(seen: view.AnswerView) -> str:
    line = f"- {escape(seen.observer)}"
    if states := _states(seen):
        line += f" ({', '.join(states)})"
    line += f": {seen.verdict.value}"
    if seen.dice:
        line += f", with {_dice(seen.dice)}"
    return line


def _states(seen: view.AnswerView) -> list[str]:
    states = {"distracted": seen.distracted, "still aware of them": seen.aware, "loses track of them": seen.shaken_off}
    return [state for state, holds in states.items() if holds]


def _working(seen: view.WorkingView) -> str:
    line = f"- {escape(seen.observer)}: **{seen.verdict.value}**"
    if seen.gained:
        line += f" ({signed(seen.gained)})"
    line += f", {seen.total}"
    if seen.distraction:
        line += f" with {signed(seen.distraction)} distraction"
    line += f" against {_dice(seen.against)}"
    if seen.was_aware:
        line += " · still aware of them"
    if seen.lost_track:
        line += " · loses track of them"
    if seen.now_searching:
        line += " · now searching"
    return line


def search(seen: view.SearchView) -> Card:
    deed = f"{playing(seen.roller)} searches"
    if seen.setting.site:
        deed += f" {_place(seen.setting)}"
    lines = [_search_headline(seen), deed]
    if seen.dice:
        lines.append(_dice(seen.dice))
    if seen.found_earlier:
        lines.append(f"Found earlier: {listed(map(bold, seen.found_earlier))}")
    lines += _search_details(seen)
    if seen.now_searching:
        lines.append("They go on searching.")
    return Card("\n".join([*lines, *_ordinary_note(seen.ordinary)]), tone=_TONES[seen.verdict])


def _search_headline(seen: view.SearchView) -> str:
    if seen.found:
        return f"### **{seen.verdict.value}**: {listed(map(bold, seen.found))}"
    if seen.crew_only and seen.verdict is Search.NOTHING:
        return "### **None of the crew found**"
    return f"### **{seen.verdict.value}**"


def _search_details(seen: view.SearchView) -> list[str]:
    if seen.findings is not None:
        tried = [one for one in seen.findings if not one.known]
        each = [f"- {escape(one.what)}, hidden at {one.total}: {one.verdict.value}" for one in tried]
        return each or ["There is nothing here that they have not already tried for."]
    if seen.uneasy:
        return ["Something is not quite right here."]
    if seen.found or seen.crew_only:
        return []
    return ["-# A searcher has one try at anything hidden, until the GM allows another."]


def odds(seen: view.OddsView) -> str:
    each = [f"- {escape(one.against)}: {chances(one.odds)}" for one in seen.each]
    if isinstance(seen, view.GuessedOdds):
        subject = f"{bold(seen.actor)} against {_UNKNOWNS[seen.unknown]}:"
        caveat = " Nobody sneaks past an observer who is aware of them." if seen.sneaking else ""
        return "\n".join(["### The odds", subject, *each, f"-# The true numbers are the GM's.{caveat}"])
    if isinstance(seen, view.SearchOdds):
        return "\n".join(["### The odds", f"{bold(seen.actor)}, to find:", *each, *_ordinary_note(seen.ordinary)])
    subject = f"{bold(seen.actor)}, to {seen.ability or 'distract'}, against {_observers(seen.setting)}:"
    lines = [forecast(subject, seen.overall)]
    if len(each) > 1:
        lines += each
    return "\n".join([*lines, *_ordinary_note(seen.ordinary)])


def sheet(seen: view.SheetView) -> str:
    """One line, with what they are best at first."""
    bonuses = sorted(_bonuses(seen).items(), key=lambda bonus: -bonus[1])
    good = [f"**{name} {signed(bonus)}**" for name, bonus in bonuses if bonus > 0]
    poor = [f"{name} {signed(bonus)}" for name, bonus in bonuses if bonus < 0]
    return " · ".join([*good, f"Awareness {seen.awareness}", *poor, *_temper(seen)])


def _guards_sheet(seen: view.SheetView) -> str:
    """Awareness leads, since that is what a thief is up against."""
    bonuses = [f"{name} {signed(bonus)}" for name, bonus in _bonuses(seen).items() if bonus]
    return " · ".join([f"Awareness {seen.awareness}", *bonuses, *_temper(seen)])


def _bonuses(seen: view.SheetView) -> dict[str, int]:
    return {"Sneak": seen.sneak, "Hide": seen.hide, "Swipe": seen.swipe, "Locate": seen.locate}


def _temper(seen: view.SheetView) -> list[str]:
    attention = f"searching (usually {seen.attention})" if seen.roused else seen.attention
    parts = [f"Willpower {seen.willpower}", attention]
    return [*parts, "ordinary numbers"] if seen.ordinary else parts


def posting(setting: Setting) -> str:
    return f"Stands guard at {_place(setting)}."


def site(seen: view.SiteView) -> list[str]:
    lines = []
    if seen.surroundings:
        lines.append(f"Surroundings: {signed(seen.surroundings)} to Sneak and Hide")
    for guard in seen.guards:
        details = " · ".join([_guards_sheet(guard.sheet), *state_of_mind(guard.mind)])
        mark = " (hidden)" if guard.hidden else ""
        lines.append(f"- {escape(guard.mind.name)}{mark}: {details}")
    lines += [f"- Hidden: {hidden(one)}" for one in seen.hidden]
    if any(guard.sheet.ordinary for guard in seen.guards):
        lines.append("-# `/stealth guard` gives a guard numbers of their own.")
    return lines


def state_of_mind(seen: view.MindView) -> list[str]:
    parts = []
    if seen.aware_of:
        parts.append(f"aware of {_names(seen.aware_of)}")
    for distraction in seen.distractions:
        used = f", used by {_names(distraction.used_by)}" if distraction.used_by else ""
        parts.append(f"distracted +{distraction.bonus}{used}")
    return parts


def hidden(seen: view.HiddenView) -> str:
    line = f"{bold(seen.what)} at {seen.total}"
    if seen.double_six:
        line += " with a double six"
    if seen.missed_by:
        line += f" · missed by {_names(seen.missed_by)}"
    if seen.found_by:
        line += f" · found by {_names(seen.found_by)}"
    return line


def _observers(setting: Setting) -> str:
    if setting.observer:
        return bold(setting.observer)
    return f"the guards at {_place(setting)}"


def _place(setting: Setting) -> str:
    if setting.post:
        return f"{bold(setting.site)} ({escape(setting.post)})"
    return bold(setting.site)


def _dice(thrown: Thrown) -> str:
    text = working(thrown, "halved")
    return f"{text} (double six)" if thrown.score.all_top else text


def _a_few(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMES:
        return _names(names)
    return _names([*names[:_MOST_NAMES], f"{len(names) - _MOST_NAMES} more"])


def _names(names: Iterable[str]) -> str:
    return listed(map(escape, names))
