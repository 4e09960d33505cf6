"""The lock that keeps a database to one Footpad at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.settings import HostError


@contextmanager
def sole_owner(database: Path) -> Iterator[None]:
    lock = FileLock(f"{database.resolve()}.lock", timeout=0)
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise HostError(f"Another Footpad is already running on the database {database}.") from error
    except OSError as error:
        raise HostError(f"Cannot open the database {database}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()
