"""What a recap can be about, and the short keys by which its buttons say so."""

from bot.core import UserError, names
from bot.core.text import listed, shorten
from bot.core.world import today
from bot.ui import Item, Turn
from bot.ui.cards import MAX_CHOICE, MAX_ITEMS
from bot.ui.jobs import Job
from bot.ui.offload import offload
from cogs.recap import chapters
from cogs.recap.chapters import Scope
from data import chronicle

LAST = "last"
"""The caller's latest recap of what was new. A key holds no position, which would count other people's secrets."""
ALL = "all"
_DAY, _JOB = "day-", "job-"
_LARGE = 200
"""Records."""
_MOST_DAYS = 1_000
"""That are suggested. An earlier one can be typed."""


def of_day(day: int) -> str:
    return f"{_DAY}{day}"


def of_job(job: Job) -> str:
    return f"{_JOB}{job.id}"


async def known(turn: Turn) -> list[Job]:
    """In a large campaign, decoding every game would hold the event loop for too long."""
    return await offload(lambda: _jobs(turn)) if turn.records.count() > _LARGE else _jobs(turn)


def _jobs(turn: Turn) -> list[Job]:
    """Those that the caller knows of, the latest first."""
    return sorted((job for feature in turn.features for job in feature.jobs(turn)), key=Job.order, reverse=True)


async def named(turn: Turn, key: str, jobs: list[Job]) -> Scope:
    if key == LAST:
        span = await chronicle.last_recap(turn.db, turn.campaign.id, turn.caller.user)
        if span is None:
            raise UserError("That recap is no longer stored. Run /recap again.")
        return Scope("Since you last looked" if span.since else "The story so far", span)
    if key.startswith(_DAY):
        day = int(key.removeprefix(_DAY))
        if day > today(turn.records):
            raise UserError(f"Day {day} has not come yet. It is day {today(turn.records)}.")
        return Scope(f"Day {day}", (await chronicle.days(turn.db, turn.campaign.id)).span(day), day=day)
    if key.startswith(_JOB):
        for job in jobs:
            if of_job(job) == key:
                return Scope(chapters.heading(job), job=job)
        raise UserError("That job is no longer there.")
    return Scope("The story so far")


def day_called(typed: str) -> int:
    number = typed.strip().lower().removeprefix("day").strip()
    if not (number.isascii() and number.isdecimal() and len(number) <= 10 and int(number)):
        raise UserError("Give the day as a number, such as 1.")
    return int(number)


def job_called(typed: str, jobs: list[Job]) -> Job:
    """A site's name means the latest job there."""
    wanted = names.fold(typed)
    exact = [job for job in jobs if typed == job.id or wanted == names.fold(job.site.name)]
    for job in exact or (job for job in jobs if wanted in names.fold(_label(job))):
        return job
    if not jobs:
        raise UserError("There is no job that you know of yet.")
    raise UserError("You know of no such job. Pick one from the list as you type.")


def day_suggestions(turn: Turn) -> list[Item]:
    latest = today(turn.records)
    return [Item(f"Day {day}", str(day)) for day in range(latest, max(0, latest - _MOST_DAYS), -1)]


def job_suggestions(turn: Turn) -> list[Item]:
    return [Item(_label(job), job.id) for job in _jobs(turn)]


def day_items(turn: Turn) -> list[Item]:
    days = day_suggestions(turn)[: MAX_ITEMS - 1]
    return [*(item._replace(value=of_day(int(item.value))) for item in days), Item("The whole story", ALL)]


def job_items(jobs: list[Job]) -> list[Item]:
    return [Item(_label(job), of_job(job), shorten(listed(job.crew), MAX_CHOICE)) for job in jobs[:MAX_ITEMS]]


def _label(job: Job) -> str:
    kind = f": {job.noun}, {job.outcome}"
    return shorten(job.site.name, MAX_CHOICE - len(kind)) + kind
