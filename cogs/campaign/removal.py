"""Removing a character, guard or site: say what depends on it, and ask first."""

from bot.campaign import roster
from bot.core.names import natural_order
from bot.core.records import Named, Record
from bot.core.text import bold, escape
from bot.core.world import Character, Site
from bot.ui import Button, Card, Nature, Style, Tone, Turn, action, ahead

_MOST_NAMED = 12


def offer(turn: Turn, record: Character | Site) -> None:
    doomed, changed = turn.records.dependents(record)
    if turn.is_gm and not doomed and not changed:
        _remove(turn, record)
        return
    # A player is always asked, and is told of no secret record, so the question gives nothing away.
    lines = [f"Remove {bold(record.name)}?"]
    for heading, records in (("These go too:", doomed), ("These stay, but will no longer mention it:", changed)):
        if known := [other for other in records if turn.is_gm or _is_public(turn, other)]:
            lines += [heading, *_summary(turn, known)]
    if not turn.is_gm:
        lines.append("Whatever is theirs in secret goes too, such as plans and what they have learnt.")
    route = (confirm_site if isinstance(record, Site) else confirm_character).route(record.id)
    turn.reply(Card("\n".join(lines), [Button("Remove", route, Style.DANGER)], Tone.BAD))


def _is_public(turn: Turn, record: Record) -> bool:
    return not record.secret and not turn.records.is_hidden(record)


def _summary(turn: Turn, records: list[Record]) -> list[str]:
    described = sorted({record.describe(turn.records) for record in records})
    lines = [f"- {escape(text)}" for text in sorted(described[:_MOST_NAMED], key=natural_order)]
    if len(described) > _MOST_NAMED:
        lines.append(f"- and {len(described) - _MOST_NAMED} more")
    return lines


@action("site.remove", Nature.READS, gm=True)
async def confirm_site(turn: Turn, site: str) -> None:
    name = turn.records.need(Site, site).name
    remove = await ahead.work_out(turn, lambda records: records.remove(records.need(Site, site)))

    def finish(turn: Turn) -> None:
        remove(turn)
        turn.refresh(f"{bold(name)} is removed.")

    turn.sequel = finish


@action("character.remove", Nature.CHANGES)
def confirm_character(turn: Turn, character: str) -> None:
    doomed = turn.records.need(Character, character)
    roster.require_control(turn.viewer, doomed)
    _remove(turn, doomed)


def _remove(turn: Turn, record: Named) -> None:
    turn.records.remove(record)
    turn.refresh(f"{bold(record.name)} is removed.")
