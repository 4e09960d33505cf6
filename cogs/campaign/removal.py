"""Removing a character, guard or site: say what depends on it, and ask first."""

from collections import defaultdict

from bot.campaign import roster
from bot.core.records import Named, Record
from bot.core.text import bold, escape, listed
from bot.core.world import Character, Site
from bot.ui import Button, Card, Style, Tone, Turn, action

_MOST_NAMED = 10


def offer(turn: Turn, record: Character | Site) -> None:
    doomed, changed = turn.records.dependents(record)
    if turn.is_gm and not doomed and not changed:
        _remove(turn, record)
        return
    # A player is always asked, and is told of no secret record, so the question gives nothing away.
    lines = [f"Remove {bold(record.name)}?"]
    for heading, records in (("These go too:", doomed), ("These stay, but will no longer mention it:", changed)):
        if known := [other for other in records if turn.is_gm or not other.secret]:
            lines += [heading, *_summary(known)]
    lines += [] if turn.is_gm else ["Whatever is theirs in secret goes too, such as plans and what they have learnt."]
    route = (confirm_site if isinstance(record, Site) else confirm_character).route(record.id)
    turn.reply(Card("\n".join(lines), [Button("Remove", route, Style.DANGER)], Tone.BAD))


def _summary(records: list[Record]) -> list[str]:
    by_noun: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        by_noun[record.noun].append(record)
    lines = []
    for noun, group in by_noun.items():
        called = [escape(record.name) for record in group if isinstance(record, Named)]
        lines.append(f"- {noun}: {listed(called) if 0 < len(called) <= _MOST_NAMED else len(group)}")
    return lines


@action("site.remove", gm=True)
def confirm_site(turn: Turn, site: str) -> None:
    _remove(turn, turn.records.need(Site, site))


@action("character.remove")
def confirm_character(turn: Turn, character: str) -> None:
    doomed = turn.records.need(Character, character)
    roster.require_control(turn.viewer, doomed)
    _remove(turn, doomed)


def _remove(turn: Turn, record: Named) -> None:
    turn.records.remove(record)
    turn.refresh(f"{bold(record.name)} is removed.")
