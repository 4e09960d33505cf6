"""Removing a character, guard or site: say what depends on it, and ask first."""

from functools import partial

from bot.campaign import roster
from bot.core.names import natural_order
from bot.core.records import Record, Records
from bot.core.text import bold, escape
from bot.core.world import Character, Site
from bot.ui import Button, Card, Nature, Style, Tone, Turn, action, ahead

_MOST_NAMED = 12


def offer(turn: Turn, record: Character | Site) -> None:
    """For a command that reads."""
    doomed, changed = turn.records.dependents(record)
    if turn.is_gm and not doomed and not changed:
        turn.sequel = partial(_remove_unasked, record)
    else:
        _ask(turn, record, doomed, changed)


def _remove_unasked(record: Character | Site, turn: Turn) -> None:
    """Something may have come to depend on it while the command waited for its turn to write."""
    present = turn.records.need(type(record), record.id)
    doomed, changed = turn.records.dependents(present)
    if doomed or changed:
        _ask(turn, record, doomed, changed)
    else:
        turn.records.delete(present)
        _say_it_is_gone(turn, record)


def _ask(turn: Turn, record: Character | Site, doomed: list[Record], changed: list[Record]) -> None:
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
    described = sorted({record.describe(turn.records) for record in records}, key=natural_order)
    lines = [f"- {escape(text)}" for text in described[:_MOST_NAMED]]
    if len(described) > _MOST_NAMED:
        lines.append(f"- and {len(described) - _MOST_NAMED} more")
    return lines


@action("site.remove", Nature.READS, gm=True)
async def confirm_site(turn: Turn, site: str) -> None:
    await _remove(turn, turn.records.need(Site, site))


@action("character.remove", Nature.READS)
async def confirm_character(turn: Turn, character: str) -> None:
    await _remove(turn, turn.records.need(Character, character))


async def _remove(turn: Turn, record: Character | Site) -> None:
    def change(records: Records) -> None:
        present = records.need(type(record), record.id)
        if isinstance(present, Character):
            roster.require_control(turn.viewer, present)
        records.remove(present)

    remove = await ahead.work_out(turn, change)

    def finish(sequel: Turn) -> None:
        remove(sequel)
        _say_it_is_gone(sequel, record)

    turn.sequel = finish


def _say_it_is_gone(turn: Turn, record: Character | Site) -> None:
    turn.refresh(f"{bold(record.name)} is removed.")
