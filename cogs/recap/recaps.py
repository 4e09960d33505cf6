"""`/recap`, and the card that it answers with."""

from typing import Annotated

from bot.core import UserError
from bot.core.text import counted
from bot.ui import Button, Card, Menu, Nature, Option, Style, Turn, action, command, reading
from bot.ui.jobs import Job
from bot.ui.paging import page_buttons
from bot.worker.queue import FairQueue
from cogs.recap import chapters, layout, notes, scopes, sharing
from cogs.recap.chapters import Scope, Story
from data import chronicle
from data.chronicle import Span

_PLAIN_ROLLS = "-# Private rolls, and a `/roll` with no label or target, are only in `/history`."
_READS = FairQueue()
"""One recap is made at a time, which bounds the memory and the share of the event loop that they take."""


@command("recap", Nature.READS)
async def recap(
    turn: Turn,
    day: Annotated[str, Option("One day of the campaign", suggest=scopes.day_suggestions)] = "",
    job: Annotated[str, Option("One heist, raid or burglary", suggest=scopes.job_suggestions)] = "",
) -> None:
    """Catch up on what has happened since you last looked, or on one day or job"""
    if day and job:
        raise UserError("Choose a day or a job, not both.")
    known = await scopes.known(turn)
    if day:
        await _show(turn, scopes.of_day(scopes.day_called(day)), 0, known)
    elif job:
        await _show(turn, scopes.of_job(scopes.job_called(job, known)), 0, known)
    else:
        await _show_what_is_new(turn, known)


@action("recap.page", Nature.READS)
async def page(turn: Turn, key: str, number: int) -> None:
    await _show(turn, key, number, await scopes.known(turn))


@action("recap.choose", Nature.READS)
async def choose(turn: Turn, menu: str) -> None:
    """`menu` is there because no two controls on a message may have the same id."""
    await _show(turn, turn.chosen[0], 0, await scopes.known(turn))


async def _show(turn: Turn, key: str, number: int, known: list[Job]) -> None:
    scope = await scopes.named(turn, key, known)
    turn.refresh(_card(turn, key, scope, await _read(turn, scope, known), number, known))


async def _show_what_is_new(turn: Turn, known: list[Job]) -> None:
    campaign, user = turn.campaign.id, turn.caller.user
    last = await chronicle.last_recap(turn.db, campaign, user)
    span = Span(last.until if last else 0, await chronicle.latest_position(turn.db, campaign))
    scope = Scope("Since you last looked" if span.since else "The story so far", span)
    told = await _read(turn, scope, known)
    if told.lines:
        # Looking is no move in the game, so it is not journalled, and never stands in the way of undo.
        async with turn.db.store.transaction() as db:
            await chronicle.note_recap(db, campaign, user, span, turn.entry.at)
        turn.refresh(_card(turn, scopes.LAST, scope, told, 0, known))
    elif last:
        again = Button("Last recap", page.route(scopes.LAST, 0), Style.MAIN)
        text = f"### Nothing is new\nYou have heard it all.\n{_PLAIN_ROLLS}"
        turn.refresh(Card(text, [*_menus(turn, known), again, *_tools(turn, None)]))
    else:
        turn.refresh(_card(turn, scopes.ALL, scope, told, 0, known))


async def _read(turn: Turn, scope: Scope, known: list[Job]) -> Story:
    async with _READS.turn(turn.caller.server, turn.caller.user):
        told = await chapters.tell(turn, await reading.as_caller(turn), scope, known, chapters.MOST_IN_A_RECAP)
    if scope.job and scope.job.story:
        return Story([chapters.Line(scope.job.day or 0, text) for text in scope.job.story], cut=False)
    return told


def _card(turn: Turn, key: str, scope: Scope, told: Story, number: int, known: list[Job]) -> Card:
    pages = layout.pages(told.lines)
    number = max(0, min(number, len(pages) - 1))
    lines = [f"### {scope.title}"]
    if scope.job:
        lines = [f"### The {scope.job.noun}", f"{scope.title}: {scope.job.outcome}."]
    several_days = len({line.day for line in told.lines}) > 1
    lines += layout.laid_out(pages[number], days=several_days or not (scope.day or scope.job), jobs=not scope.job)
    if not told.lines:
        lines += ["I have none of its steps to tell you."] if scope.job else ["There is nothing to tell.", _PLAIN_ROLLS]
    if any(line.text.startswith(chapters.SECRET) for line in pages[number]):
        lines.append(f"-# {chapters.SECRET} is not known to the whole table.")
    if told.cut:
        latest = counted(chapters.MOST_IN_A_RECAP, "thing")
        lines.append(f"-# This covers the latest {latest} that happened. Choose a day or a job for earlier ones.")
    if len(pages) > 1:
        lines.append(f"-# Page {number + 1} of {len(pages)}")
    buttons = page_buttons(number, number + 1 < len(pages), lambda other: page.route(key, other))
    if scope.job and scope.job.replay:
        buttons.append(Button("Replay", scope.job.replay))
    return Card("\n".join(lines), [*_menus(turn, known), *buttons, *_tools(turn, key if told.lines else None)])


def _menus(turn: Turn, known: list[Job]) -> list[Menu]:
    menus = [Menu("Choose a day", choose.route("day"), scopes.day_items(turn))]
    if known:
        menus.append(Menu("Choose a job", choose.route("job"), scopes.job_items(known)))
    return menus


def _tools(turn: Turn, shown: str | None) -> list[Button]:
    if not turn.is_gm:
        return [Button("Chronicle", sharing.own_chronicle.route())]
    post = [Button("Post “Previously…”", sharing.previously.route(shown))] if shown else []
    chronicles = [
        Button("GM's chronicle", sharing.own_chronicle.route()),
        Button("Players' chronicle", sharing.players_chronicle.route()),
    ]
    return [*post, *notes.buttons(), *chronicles]
