"""The bot's side of the worker: starting it when it is first needed, replacing it if it dies, and stopping it."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar, cast

from bot import memory
from bot.core.errors import UserError
from bot.worker.queue import FairQueue

log = logging.getLogger(__name__)

T = TypeVar("T")

TIME_LIMIT = 60.0
"""Seconds. Every job has a far smaller budget of its own, so this only catches one that has gone wrong."""
LARGEST = 55_000_000
"""Bytes. Python keeps much of what a job has used, so a worker that is left larger than this is replaced."""


class Worker:
    def __init__(self) -> None:
        self._queue = FairQueue()
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        # The pipes block, so one thread does all the talking.
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="footpad-worker")

    async def run(self, server: int, user: str, job: Callable[[], T]) -> T:
        """The job must pickle, as a `partial` of a module's function does, and so must its result."""
        async with self._queue.turn(server, user):
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._call, job)

    async def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()
            await asyncio.get_running_loop().run_in_executor(self._thread, self._stop)

    def _call(self, job: Callable[[], T]) -> T:
        try:
            answer = self._exchange(job)
        except ChildProcessError:
            log.warning("The worker died, and is being replaced")
            answer = self._exchange(job)
        if self._process and memory.resident_bytes(self._process.pid) > LARGEST:
            self._stop()
        outcome = pickle.loads(answer)
        if isinstance(outcome, Exception):
            raise outcome
        return cast(T, outcome)

    def _exchange(self, job: Callable[[], object]) -> bytes:
        if self._closed:
            raise UserError("Footpad is restarting. Please try again in a moment.")
        process = self._process = self._process or _start()
        assert process.stdin is not None
        assert process.stdout is not None
        overdue = threading.Event()

        def give_up() -> None:
            overdue.set()
            process.kill()

        alarm = threading.Timer(TIME_LIMIT, give_up)
        alarm.start()
        try:
            # The pickle may hold a large file, and is freed before the worker's own memory peaks.
            pickle.dump(pickle.dumps(job), process.stdin)
            process.stdin.flush()
            return cast(bytes, pickle.load(process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self._stop()
            if overdue.is_set():
                raise UserError("That was taking too long, so I stopped. Try something smaller.") from error
            raise ChildProcessError("the worker died") from error
        finally:
            alarm.cancel()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError):
                process.communicate()


def _start() -> "subprocess.Popen[bytes]":
    """It finds the same modules as the bot does, and is not given the token."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("DISCORD_")}
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    command = [sys.executable, "-m", "bot.worker"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
