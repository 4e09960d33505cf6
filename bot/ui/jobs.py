"""A job at a site, as a site's page and a recap name it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.core.records import Records
from bot.core.text import escape
from bot.core.world import Character, Site
from bot.ui.cards import Route
from bot.ui.stories import a_few


class Job(NamedTuple):
    """A heist, a raid or a burglary, as far as one viewer knows it. Its text is plain."""

    id: str
    """Its record's. The journal's steps of a game are filed under it."""
    noun: str
    site: Site
    crew: tuple[str, ...]
    ending: str | None
    """None while it is under way."""
    day: int | None
    """When it ended, if that is known."""
    story: Sequence[str] = ()
    """In Markdown, for a job that is one roll and has no steps in the journal."""
    replay: Route | None = None

    @property
    def outcome(self) -> str:
        return f"{self.ending or 'under way'}{f', on day {self.day}' if self.day else ''}"

    def order(self) -> tuple[bool, int, str, str, tuple[str, ...]]:
        """The oldest first. It does not depend on ids, which are random."""
        return self.ending is None, self.day or 0, self.site.name, self.outcome, self.crew


def names(records: Records, characters: Iterable[str | None]) -> tuple[str, ...]:
    """A crew, less anyone who has since been removed, or whom the viewer may not know of."""
    crew = filter(None, (records.get(Character, key) for key in characters))
    return tuple(one.name for one in crew if not (records.veiled and records.is_hidden(one)))


def by_crew(job: Job) -> str:
    return f", with {a_few(map(escape, job.crew))}" if job.crew else ""


def page_lines(jobs: Iterable[Job]) -> list[str]:
    return [f"- A {job.noun}: {job.outcome}{by_crew(job)}" for job in sorted(jobs, key=Job.order)]
