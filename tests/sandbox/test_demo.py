import asyncio
import re
import subprocess
import sys

import aiohttp
import pytest


def demo(script, *flags):
    command = [sys.executable, "-m", "bot", "demo", "--script", "-", *flags]
    return subprocess.run(command, input=script, capture_output=True, text=True, timeout=120, check=False)


def test_a_script_prints_each_reply_and_who_sees_it():
    done = demo("ada: /roll dice:3d1 the lock visibility:gm\ngm: [Reveal]\nbo: /character show\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "  to ada only:\n    3 · the lock\n" in done.stdout
    assert "  to everyone:\n    3 · the lock\n" in done.stdout
    assert "Awareness 5" in done.stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("zed: /roll dice:d6", "the people here are gm, ada, bo, cy"),
        ("ada: /roll 2d6", "the options are: dice, visibility"),
        ("ada: /site", "/site needs one of: "),
        ("ada: [Nope]", "no button called Nope"),
        ("ada: /stealth sheet awareness:lots", "takes a value of type integer"),
    ],
)
def test_a_slip_stops_the_script_with_its_line_number(line, cause):
    done = demo(f"\n{line}\n", "--empty")
    assert done.returncode == 1
    assert re.fullmatch(rf"Line 2: .*{re.escape(cause)}.*\n", done.stderr)


async def test_the_browser_demo_serves_its_page_and_stops():
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "demo", "--no-browser", stdout=subprocess.PIPE
    )
    try:
        address = (await asyncio.wait_for(process.stdout.readline(), 120)).decode().split()[-1]
        assert address.startswith("http://127.0.0.1:")
        async with aiohttp.ClientSession() as session, session.get(address) as page:
            assert page.status == 200
    finally:
        process.terminate()
        await asyncio.wait_for(process.communicate(), 60)
    assert process.returncode == 0
