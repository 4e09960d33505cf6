"""An ask's card, and the words for its rolls."""

from collections.abc import Sequence

from bot.core.asks.view import AnswerView, AskView, Grade, GroupView, QuestionView, ResultView, Secrecy, Together
from bot.core.text import bold, code, escape, listed, shorten
from bot.ui.cards import Button, Card, Route, Style, Tone
from bot.ui.checks import playing

_LONGEST_NAME = 24
_ROOM_FOR_ROLLS = 2_400
_TONES = {Grade.GOOD: Tone.GOOD, Grade.MIXED: Tone.MIXED, Grade.BAD: Tone.BAD, None: Tone.PLAIN}
_RULES = {
    Together.HALF: "The group has what at least half of it reached.",
    Together.WORST: "The worst roll is the group's.",
    Together.BEST: "The best roll is the group's.",
}
_SECRECY = {
    Secrecy.GM: "-# Secret: only you and the GM see your roll.",
    Secrecy.BLIND: "-# Blind: only the GM sees the rolls.",
}


def subject(seen: QuestionView) -> str:
    return bold(seen.dice) if seen.title else code(shorten(seen.dice, 100))


def roll_button(ask: str) -> Button:
    return Button("Roll", Route.to("ask.roll", ask), Style.MAIN)


def gm_button(ask: str) -> Button:
    return Button("GM view", Route.to("ask.gm", ask))


def card(seen: AskView) -> Card:
    buttons = [gm_button(seen.id)]
    if not seen.closed:
        buttons = [roll_button(seen.id), *gms_choices(seen), *buttons]
    elif seen.question.secrecy is Secrecy.GM and seen.group is None:
        buttons.insert(0, Button("My roll", Route.to("ask.own", seen.id)))
    return page(seen, buttons)


def gms_choices(seen: AskView) -> list[Button]:
    absent = [Button("Roll for the absent", Route.to("ask.absent", seen.id))] if seen.missing else []
    return [*absent, Button("Close", Route.to("ask.close", seen.id))]


def page(seen: AskView, buttons: Sequence[Button]) -> Card:
    question = seen.question
    lines = [f"### The GM {'asked' if seen.closed else 'asks'} for {subject(question)}"]
    if question.reason:
        lines.append(f"> {escape(question.reason)}")
    if setting := ", ".join(filter(None, [escape(question.title), _against(question.against)])):
        lines.append(setting[0].upper() + setting[1:])
    lines += _rolls(seen)
    if seen.group and len(seen.rolled) > 1:
        lines.append(f"{'The group' if seen.closed else 'So far'}: {_group(seen.group)}")
        if seen.group.verdict:
            lines.append(f"-# {_RULES[seen.group.together]}")
    if seen.closed:
        lines.append("-# Closed.")
    elif question.secrecy in _SECRECY:
        lines.append(_SECRECY[question.secrecy])
    return Card("\n".join(lines), buttons, _tone(seen) if seen.closed else Tone.PLAIN, awaits=seen.id)


def asked(seen: QuestionView) -> Card:
    return Card(" ".join(filter(None, [f"The GM asked for {subject(seen)}", _against(seen.against)])))


def answered(seen: AnswerView) -> Card:
    result, reason = seen.result, seen.question.reason
    headline = f"{bold(result.verdict)}: {result.total}" if result.verdict else f"**{result.total}**"
    label = f" · {escape(reason)}" if reason else ""
    deed = f"{playing(seen.roller)} {'is rolled for, on' if result.absent else 'rolls'} {subject(seen.question)}"
    return Card(f"### {headline}{label}\n{deed} → {_working(result)}", tone=_TONES[result.grade])


def answers_story(views: Sequence[AnswerView]) -> list[str]:
    return [f"{bold(seen.roller.name)} rolled {subject(seen.question)}: {_outcome(seen.result)}" for seen in views]


def closed(seen: AskView) -> Card:
    what = subject(seen.question)
    if seen.question.reason:
        what += f" ({escape(seen.question.reason)})"
    if not seen.rolled:
        return Card(f"Nobody rolled {what}.")
    if seen.group is None:
        headline = f"The rolls for {what} are with the GM."
    elif len(seen.rolled) > 1:
        headline = f"The group's {what}: {_group(seen.group)}"
    else:
        name, result = seen.rolled[0]
        assert result
        headline = f"{bold(name)}'s {what}: {_outcome(result)}"
    lines = [headline]
    if absent := [name for name, result in seen.rolled if result and result.absent]:
        lines.append(f"Rolled for: {_names(absent)}")
    if seen.missing:
        lines.append(f"Did not roll: {_names(seen.missing)}")
    return Card("\n".join(lines), tone=_tone(seen))


def _rolls(seen: AskView) -> list[str]:
    shown = [(name, result) for name, result in seen.rolled if result]
    lines = []
    for name, result in shown:
        absent = " (rolled for them)" if result.absent else ""
        working = _working(result, said=seen.question.against)
        verdict = f"{bold(result.verdict)} · " if result.verdict else ""
        lines.append(f"- {bold(name)}{absent}: {verdict}{working}")
    if sum(map(len, lines)) > _ROOM_FOR_ROLLS:
        lines = [f"- {_names([name])}: {_outcome(result)}" for name, result in shown]
        lines.append("-# The dice are in `/history`.")
    if unseen := [name for name, result in seen.rolled if result is None]:
        lines.append(f"Rolled: {_names(unseen)}")
    if seen.missing:
        lines.append(f"{'Did not roll' if seen.closed else 'Still to roll'}: {_names(seen.missing)}")
    elif not seen.rolled:
        lines.append("Nobody rolled." if seen.closed else "Anyone can roll.")
    return lines


def _working(result: ResultView, said: str | None = "") -> str:
    """`said` is a difficulty that needs no repeating."""
    text = f"{escape(result.working)} = **{result.total}**"
    return text if result.against in (said, "") else f"{text} {_against(result.against)}"


def _outcome(result: ResultView) -> str:
    return f"{bold(result.verdict)} ({result.total})" if result.verdict else f"**{result.total}**"


def _against(against: str | None) -> str:
    if against is None:
        return "against a hidden difficulty"
    return f"against {escape(against)}" if against else ""


def _group(group: GroupView) -> str:
    if not group.verdict:
        return f"highest **{group.highest}**, lowest **{group.lowest}**"
    return f"{bold(group.verdict)} ({', '.join(f'{count} {escape(verdict)}' for verdict, count in group.counts)})"


def _tone(seen: AskView) -> Tone:
    return _TONES[seen.group.grade] if seen.group else Tone.SECRET


def _names(names: Sequence[str]) -> str:
    return listed(bold(shorten(name, _LONGEST_NAME)) for name in names)
