"""How each roll is told."""

from collections.abc import Sequence
from enum import Enum

from bot.core.text import bold, escape, listed
from bot.rules.thievery.terms import Breach, Disarming, Duration, Job, LuckLeft, PaperKind, Scrutiny, Step, Verdict
from bot.rules.thievery.view.deeds import Deed
from bot.rules.thievery.view.results import (
    BreachView,
    EncodingView,
    QuickView,
    RollView,
    SearchView,
    SpringingView,
    SprungView,
    StudyView,
    TaskView,
    TrickView,
)
from bot.ui.cards import Card, Tone
from bot.ui.checks import working
from cogs.thievery.wording.attempts import deed, watchers
from cogs.thievery.wording.pages import luck_left

_GOOD = (Verdict.SUCCESS, Scrutiny.UNNOTICED, Breach.OPENED, Disarming.DISARMED)
_BAD = (Verdict.FAILURE, Scrutiny.CAUGHT, Breach.BROKEN, Disarming.TRIGGERED)

_MEANINGS = {
    (Job.DECIPHER, Verdict.SUCCESS): "The GM says what it means.",
    (Job.CONTACTS, Verdict.SUCCESS): "The GM says whom they find.",
    (Job.CONTACTS, Verdict.FAILURE): "Nobody is talking.",
    (Job.CHEAT, Verdict.SUCCESS): "The GM decides the winnings.",
    (Job.CHEAT, Verdict.FAILURE): "The GM decides the losses.",
    (Job.FORGE, Verdict.SUCCESS): "Anyone who looks closely can try `/thievery examine`.",
    (Job.FORGE, Verdict.FAILURE): "It would fool nobody.",
    (Job.TRACE, Verdict.SUCCESS): "The GM says where they have been.",
    (Job.TRACE, Verdict.FAILURE): "The trail is cold.",
    (Job.CONSTRUCT, Verdict.SUCCESS): "It is set, in ten minutes.",
    (Job.CONSTRUCT, Verdict.FAILURE): "It will not hold together. The supplies are kept.",
    (Job.SCROLL, Verdict.SUCCESS): "It is identified, and the spell is cast.",
    (Job.SCROLL, Verdict.FAILURE): "The spell fails, and the scroll is ruined.",
}
_STUDY_OUTCOMES = {
    (PaperKind.CODE, Verdict.SUCCESS): "Deciphered",
    (PaperKind.CODE, Verdict.FAILURE): "Baffled",
    (PaperKind.FORGERY, Verdict.SUCCESS): "Spotted",
    (PaperKind.FORGERY, Verdict.FAILURE): "Fooled",
    (PaperKind.DOCUMENT, Verdict.FAILURE): "Nothing amiss",
}


def quick(seen: QuickView) -> Card:
    return _trial(_headline(seen.verdict.value), seen.deed, seen.roll, seen.verdict)


def task(seen: TaskView) -> Card:
    meaning = _MEANINGS.get((seen.deed.job, seen.verdict))
    effects = [meaning] if meaning else []
    return _trial(_headline(seen.verdict.value, seen.time), seen.deed, seen.roll, seen.verdict, effects)


def breach(seen: BreachView) -> Card:
    effects = _springing(seen.springing) if seen.springing else _harm(seen)
    return _trial(_headline(seen.verdict.value, seen.time), seen.deed, seen.roll, seen.verdict, effects)


def study(seen: StudyView) -> Card:
    outcome = _STUDY_OUTCOMES[seen.deed.kind, seen.verdict]
    card = _trial(_headline(outcome, seen.time), seen.deed, seen.roll, seen.verdict)
    # The colour of a failure would say that there was something to find.
    return Card(card.text) if seen.deed.kind is PaperKind.DOCUMENT else card


def encoding(seen: EncodingView) -> Card:
    text = f"{_headline('Encoded', seen.time)}\n{deed(seen.deed)}"
    if seen.dc is not None:
        text += f", at DC {seen.dc}"
    return Card(text)


def sprung(seen: SprungView) -> Card:
    lines = [_headline("Sprung"), deed(seen.deed), *_springing(seen.springing)]
    if seen.springing.resisting:
        lines += _luck(seen.springing.resisting.luck_left)
    return Card("\n".join(lines), tone=Tone.BAD)


def search(seen: SearchView) -> Card:
    if seen.noticed is None:
        return Card(f"{_headline('The GM knows')}\n{deed(seen.deed)}")
    if seen.noticed:
        headline = f"{_headline('Noticed')}: {listed(bold(trap.name) for trap in seen.noticed)}"
    else:
        headline = _headline("Nothing noticed")
    lines = [headline, deed(seen.deed), *_search_details(seen), *_luck(seen.luck_left)]
    return Card("\n".join(lines), tone=Tone.GOOD if seen.noticed else Tone.PLAIN)


def trick(seen: TrickView) -> Card:
    catchers, rolls = [], []
    for name, glance in zip(watchers(seen.deed), seen.glances, strict=True):
        if glance.verdict is Scrutiny.CAUGHT:
            catchers.append(name)
        if glance.roll:
            rolls.append(f"- {name}: {_dice(glance.roll)}")
    headline = _headline(seen.verdict.value)
    if catchers:
        headline += f" by {listed(catchers)}"
    return Card("\n".join([headline, deed(seen.deed), *rolls]), tone=_tone(seen.verdict))


def _trial(headline: str, done: Deed, roll: RollView | None, verdict: Enum, effects: Sequence[str] = ()) -> Card:
    if roll is None:
        lines = [headline, deed(done), *effects]
    else:
        lines = [headline, deed(done), _dice(roll), *effects, *_luck(roll.luck_left)]
    return Card("\n".join(lines), tone=_tone(verdict))


def _headline(outcome: str, time: Duration | None = None) -> str:
    return f"### **{outcome}** in {time}" if time else f"### **{outcome}**"


def _tone(verdict: Enum) -> Tone:
    if verdict in _GOOD:
        return Tone.GOOD
    if verdict in _BAD:
        return Tone.BAD
    return Tone.MIXED


def _dice(roll: RollView) -> str:
    """Such as `d6 + d8 with luck: [2, 3] = **5**, against DC 10: missed by 5`."""
    text = " + ".join(f"d{die.sides}" if die.sides > 1 else "1" for die in roll.thrown.dice)
    notes = []
    if roll.step is not Step.NONE:
        notes.append(roll.step.name.title())
    if roll.lucky:
        notes.append("luck")
    if notes:
        text += f" with {listed(notes)}"
    text += f": {working(roll.thrown)}"
    if roll.thrown.score.all_ones:
        text += " (all 1s)"
    return text + _against(roll)


def _against(roll: RollView) -> str:
    if roll.target is None:
        return ""
    how = "beaten" if roll.target.margin >= 0 else "missed"
    whose = " (ordinary numbers, for want of a Thievery sheet)" if roll.ordinary else ""
    return f", against DC {roll.target.dc}: {how} by {abs(roll.target.margin)}{whose}"


def _luck(left: LuckLeft | None) -> list[str]:
    return [f"-# {luck_left(left)}"] if left else []


def _harm(seen: BreachView) -> list[str]:
    if not seen.harm:
        return []
    if seen.raised_dc is None:
        return [f"It is now {seen.harm} harder, for everyone."]
    return [f"It is now DC {seen.raised_dc}."]


def _springing(seen: SpringingView) -> list[str]:
    trial = f"{seen.attribute} trial"
    if seen.resisting:
        trial += f" {working(seen.resisting.thrown)}{_against(seen.resisting)}"
    outcome = f"**{seen.condition}, Tier {seen.condition_tier}**" if seen.condition_tier else f"not {seen.condition}"
    return [
        f"Damage: {working(seen.damage)} {seen.damage_type}, before any resistance",
        f"{trial}. They are {outcome}.",
    ]


def _search_details(seen: SearchView) -> list[str]:
    if seen.rolls:
        return [f"- {escape(one.trap)}: {working(one.roll.thrown)}{_against(one.roll)}" for one in seen.rolls]
    if seen.rolls is not None:
        return ["There is no trap here that they have not tried for."]
    if not seen.noticed:
        return ["-# A searcher has one try at each trap, until the GM allows another."]
    return []
