"""The worker process, and the queue in front of it."""

import asyncio
import os
import time
from functools import partial
from pathlib import Path

import pytest

from bot.core import UserError, odds
from bot.worker import process
from bot.worker.queue import MOST_WAITING, FairQueue
from tests.support.loopback import Discord


@pytest.fixture
async def worker():
    started = process.Worker()
    yield started
    await started.close()


async def test_servers_take_turns_and_so_do_the_people_in_each():
    queue, served = FairQueue(), []

    async def ask(server, user):
        async with queue.turn(server, user):
            served.append(user)
            await asyncio.sleep(0)

    await asyncio.gather(*(ask(server, user) for server, user in [(1, "ada")] * 4 + [(1, "bo")] * 2 + [(2, "cy")] * 2))
    assert served == ["ada", "cy", "bo", "cy", "ada", "bo", "ada", "ada"]


async def test_a_person_can_have_only_so_many_waiting_and_one_who_gives_up_holds_nobody_up():
    queue = FairQueue()

    async def hold():
        async with queue.turn(1, "ada"):
            await asyncio.Event().wait()

    holding = [asyncio.create_task(hold()) for _ in range(MOST_WAITING)]
    await asyncio.sleep(0)
    with pytest.raises(UserError, match="20 large requests"):
        await hold()
    for task in holding:
        task.cancel()
    async with asyncio.timeout(60), queue.turn(2, "bo"):
        assert all(task.cancelled() for task in holding)


async def test_refusals_and_bugs_come_back_and_a_dead_or_overdue_worker_is_replaced(worker, monkeypatch):
    run = partial(worker.run, 1, "ada")
    first = await run(os.getpid)
    with pytest.raises(UserError, match="one roll at a time"):
        await run(partial(odds, "d6; d8"))
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await run(partial(divmod, 1, 0))
    assert await run(os.getpid) == first != os.getpid()
    os.kill(first, 9)
    second = await run(os.getpid)
    with monkeypatch.context() as patch, pytest.raises(UserError, match="too long"):  # noqa: PT012
        patch.setattr(process, "TIME_LIMIT", 0.01)
        await run(partial(time.sleep, 60))
    assert len({first, second, await run(os.getpid)}) == 3


def children_of(pid):
    return [child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()]


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and status.read_text().split()[2] != "Z"


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it reads Linux's /proc")
@pytest.mark.parametrize("ending", ["kill", "terminate"])
async def test_no_worker_outlives_the_bot(tmp_path, ending):
    async with Discord.serve() as discord, discord.footpad(tmp_path) as bot:
        await discord.slash("/odds", dice="2d6")
        await discord.until(lambda: discord.private or not discord.posts.empty())
        children = children_of(bot.pid)
        assert [is_running(pid) for pid in children] == [True]
        getattr(bot, ending)()
        await discord.until(lambda: not is_running(children[0]))


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="only Linux says how large a process is")
async def test_a_worker_that_is_left_large_is_replaced_and_a_small_one_is_kept(worker, monkeypatch):
    first = await worker.run(1, "ada", os.getpid)
    monkeypatch.setattr(process, "LARGEST", 1_000_000)
    assert await worker.run(1, "ada", os.getpid) == first
    assert await worker.run(1, "ada", os.getpid) != first
