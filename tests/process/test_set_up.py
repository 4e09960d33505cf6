"""What a host meets in setting up: the token, `.env`, the portal, a full disk, a busy port and a killed backup."""

import asyncio
import fcntl
import os
import pty
import re
import resource
import signal
import socket
import sqlite3
import sys
import termios
from contextlib import asynccontextmanager, closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from discord import AppInfo

from bot import portal
from bot.settings import HostError, Settings
from data import schema, upkeep
from data.store import Store
from tests.support.loopback import PATIENCE, TOKEN

PROMPT = "press Enter: "
NEEDED = str(1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 38)
INVITE = f"https://discord.com/oauth2/authorize?client_id=900&scope=bot+applications.commands&permissions={NEEDED}"
RELEASED = next((Path(__file__).parent.parent / "releases").glob("0.1.0/*.sqlite"))


@asynccontextmanager
async def footpad(discord, folder, *arguments, settings=None, **options):
    """The real command with no token in its environment, pointed at the stand-in."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(("DISCORD", "FOOTPAD"))}
    # Under a limit on the size of files, Python would leave its caches cut short.
    own = {"FOOTPAD_DB": "footpad.db", "PYTHONDONTWRITEBYTECODE": "1"}
    streams = {"stdin": asyncio.subprocess.DEVNULL, "stdout": asyncio.subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", *arguments),
        cwd=folder,
        env=inherited | own | (settings or {}) | {"DISCORD_API_BASE": f"http://{discord.url}/api/v10"},
        stderr=options.pop("stderr", asyncio.subprocess.PIPE),
        **streams | options,
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def complaint(discord, folder, *arguments, room=None, **settings):
    """The one sentence that the command stops with. `room` is the most bytes that it can write to a file."""

    def fill_the_disk():
        if room is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    async with footpad(discord, folder, *arguments, settings=settings, preexec_fn=fill_the_disk) as process:
        _, err = await asyncio.wait_for(process.communicate(), PATIENCE)
    assert (process.returncode, len(err.splitlines())) == (1, 1), err.decode()
    return err.decode().strip()


class Terminal:
    def __init__(self, keyboard, process):
        self.process = process
        self.shown = ""
        self._keyboard = keyboard
        self._read_to = 0

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    async def until(self, text):
        """What is shown from the last wait up to this text."""
        async with asyncio.timeout(PATIENCE):
            while (found := self.shown.find(text, self._read_to)) < 0:
                try:
                    self.shown += os.read(self._keyboard, 4096).decode()
                except BlockingIOError:
                    assert self.process.returncode is None, self.shown
                    await asyncio.sleep(0.02)
        start, self._read_to = self._read_to, found + len(text)
        return self.shown[start : self._read_to]


@asynccontextmanager
async def at_a_terminal(discord, folder, **settings):
    keyboard, device = pty.openpty()
    os.set_blocking(keyboard, False)

    def attach():
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        # Tests that are run in the background inherit an order to ignore Ctrl+C.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
    try:
        async with footpad(
            discord, folder, "run", settings=settings, start_new_session=True, preexec_fn=attach, **streams
        ) as process:
            yield Terminal(keyboard, process)
    finally:
        os.close(keyboard)
        os.close(device)


async def new_database(folder):
    store = Store(folder / "footpad.db")
    await store.open()
    await store.close()
    return store.path


def names(folder):
    return sorted(path.name for path in folder.iterdir())


async def test_it_asks_for_a_token_until_discord_accepts_one_and_saves_only_that(discord, tmp_path):
    async with at_a_terminal(discord, tmp_path) as terminal:
        assert "Reset Token" in await terminal.until(PROMPT)
        terminal.type("\n")
        await terminal.until(PROMPT)
        for slip in ("mistaken", "“curly”"):
            terminal.type(f"{slip}\n")
            assert "not a token that Discord accepts" in await terminal.until(PROMPT)
            assert not (tmp_path / ".env").exists()
        terminal.type(f" {TOKEN} \n")
        assert f"Saved the token in {tmp_path / '.env'}." in await terminal.until("Add Footpad to a server")
        assert (await asyncio.wait_for(discord.identifies.get(), PATIENCE))["token"] == TOKEN
        terminal.type("\x03")
        await terminal.until("Stopped")
        assert await asyncio.wait_for(terminal.process.wait(), PATIENCE) == 0
    assert not re.search(f"{TOKEN}|mistaken|Traceback|ERROR|WARNING", terminal.shown)
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600


async def test_a_saved_token_that_is_refused_is_replaced_and_the_other_lines_are_kept(discord, tmp_path):
    (tmp_path / ".env").write_text("\ufeff# Mine\r\n\r\nDISCORD_TOKEN=reset\r\nFOOTPAD_RATE_LIMIT='60'")
    async with at_a_terminal(discord, tmp_path) as terminal:
        assert "The token in .env does not work." in await terminal.until(PROMPT)
        terminal.type(f"{TOKEN}\n")
        await terminal.until("Add Footpad to a server")
    assert (tmp_path / ".env").read_text() == f"# Mine\nFOOTPAD_RATE_LIMIT='60'\nDISCORD_TOKEN={TOKEN}\n"
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600


async def test_a_token_that_cannot_be_saved_still_serves(discord, tmp_path):
    (tmp_path / ".env").mkdir()
    async with at_a_terminal(discord, tmp_path) as terminal:
        await terminal.until(PROMPT)
        terminal.type(f"{TOKEN}\n")
        assert "for this run only" in await terminal.until("Add Footpad to a server")
    assert not list(tmp_path.glob(".env.*"))


async def test_a_refused_token_in_the_environment_is_not_asked_for_since_it_would_win_again(discord, tmp_path):
    async with at_a_terminal(discord, tmp_path, DISCORD_TOKEN="wrong") as terminal:
        assert await asyncio.wait_for(terminal.process.wait(), PATIENCE) == 1
        assert PROMPT not in await terminal.until("refused the token")


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 1)], ids=["Ctrl+C", "Ctrl+D"])
async def test_the_question_can_be_left(discord, tmp_path, key, status):
    async with at_a_terminal(discord, tmp_path) as terminal:
        await terminal.until(PROMPT)
        terminal.type(key)
        assert await asyncio.wait_for(terminal.process.wait(), PATIENCE) == status
    assert names(tmp_path) == []


@pytest.mark.parametrize(
    ("file", "content", "arguments", "settings"),
    [
        (".env", f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16"), ["run"], {}),
        (".env", f"DISCORD_TOKEN={TOKEN}\n".encode() + "FOOTPAD_DB=my.db\r\n".encode("utf-16-le"), ["run"], {}),
        ("token", TOKEN.encode("utf-16"), ["run"], {"DISCORD_TOKEN_FILE": "token"}),
        ("script", "ada: /roll dice:d6".encode("utf-16"), ["demo", "--script", "script"], {}),
    ],
    ids=["written", "added to", "token file", "script"],
)
async def test_a_file_from_powershell_gets_its_cause_named(discord, tmp_path, file, content, arguments, settings):
    (tmp_path / file).write_bytes(content)
    assert re.search("PowerShell.*UTF-16", await complaint(discord, tmp_path, *arguments, **settings))


async def test_a_quoted_windows_path_stops_the_bot_before_it_makes_a_wrong_database(discord, tmp_path):
    (tmp_path / ".env").write_text(f'DISCORD_TOKEN={TOKEN}\nFOOTPAD_DB="C:\\temp\\new.db"\n')
    assert await complaint(discord, tmp_path, "run", FOOTPAD_DB="") == (
        "Cannot read .env: quotes change the backslashes in FOOTPAD_DB, so write it without the quotes."
    )
    assert names(tmp_path) == [".env"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"C:\temp\new.db", r"C:\temp\new.db"),
        (r"C:\My Games\new.db", r"C:\My Games\new.db"),
        (r"'C:\temp\new.db'", r"C:\temp\new.db"),
        (r'"C:\\temp\\new.db" # doubled', r"C:\temp\new.db"),
        (r'"C:\Games\my.db"', r"C:\Games\my.db"),
        (r"\\server\share\new.db", r"\\server\share\new.db"),
        (r'"C:\Games\footpad.db"', None),
        (r'"\new.db"', None),
        (r'"\\server\share\my.db"', None),
        (r"'\\server\share\my.db'", None),
        (r'"C:\Games\"', None),
        (r'"C:\Games\my.db', None),
    ],
)
def test_a_path_is_read_as_it_was_meant_or_refused(tmp_path, monkeypatch, typed, meant):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FOOTPAD_DB", raising=False)
    (tmp_path / ".env").write_text(f'GREETING="not\\nours"\n\nFOOTPAD_DB={typed}\n')
    if meant:
        assert str(Settings.load().database) == meant
    else:
        with pytest.raises(HostError, match=r"FOOTPAD_DB.*write it without"):
            Settings.load()


def installs(scopes=("applications.commands", "bot"), permissions=NEEDED, contexts="01"):
    server = {"oauth2_install_params": {"scopes": list(scopes), "permissions": permissions}}
    user = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
    return {"integration_types_config": {key: {"0": server, "1": user}[key] for key in contexts}}


async def test_on_starting_it_says_what_to_mend_in_the_portal_and_runs_all_the_same(discord, tmp_path):
    discord.application = installs(["applications.commands"], "0", contexts="0")
    async with discord.footpad(tmp_path) as process:
        process.terminate()
        _, err = await asyncio.wait_for(process.communicate(), PATIENCE)
    no_bot, no_user = re.findall("In the developer portal: (.*)", err.decode())
    assert no_bot.startswith(
        "Add App installs Footpad without its bot user, so add the scope bot under Installation > Default Install "
        "Settings > Guild Install, with the permissions View Channels, Send Messages, Embed Links, Attach Files"
    )
    assert "tick User Install" in no_user


@pytest.mark.parametrize(
    ("fields", "mend"),
    [
        ({}, None),
        (installs(), None),
        (installs(permissions="8"), None),
        ({"integration_types_config": {"0": {}, "1": {}}, "interactions_endpoint_url": None}, None),
        ({"integration_types_config": {"0": {"oauth2_install_params": None}, "1": None}}, None),
        (installs([]) | {"custom_install_url": "https://example.org/add"}, None),
        (installs([]) | {"custom_install_url": INVITE}, None),
        (installs(contexts="1"), "tick Guild Install"),
        (installs(contexts="0"), "tick User Install"),
        (installs(["applications.commands"]), "add the scope bot"),
        ({"install_params": {"scopes": ["applications.commands"], "permissions": "0"}}, "add the scope bot"),
        (installs(permissions=str(int(NEEDED) - (1 << 15))), "add Attach Files under"),
        (installs() | {"custom_install_url": INVITE.replace("bot+", "")}, "without its bot user, so set"),
        (installs() | {"custom_install_url": INVITE.replace(NEEDED, "2048")}, "does not ask for View Channels, Embed"),
        (installs() | {"interactions_endpoint_url": "https://example.org/"}, "clear that field"),
        (installs() | {"bot_require_code_grant": True}, "turn off Requires OAuth2 Code Grant"),
    ],
)
def test_each_fault_in_the_portal_gets_one_sentence_and_a_sound_portal_none(fields, mend):
    about = {"id": "900", "name": "", "description": "", "icon": None, "verify_key": "", "owner": {}}
    about |= {"bot_public": True, "bot_require_code_grant": False}
    application = AppInfo(SimpleNamespace(create_user=dict), about | fields)
    assert [mend in fault for fault in portal.faults(application, INVITE)] == ([True] if mend else [])


async def test_a_full_disk_at_the_start_gets_one_sentence(discord, tmp_path):
    sentence = await complaint(discord, tmp_path, "run", room=0, DISCORD_TOKEN=TOKEN)
    assert re.fullmatch(r"Cannot open the database footpad.db: the disk is full( or failing)?\.", sentence)


async def test_a_full_disk_in_a_backup_gets_one_sentence_and_leaves_nothing(discord, tmp_path):
    await new_database(tmp_path)
    assert await complaint(discord, tmp_path, "backup", "safe.db", room=40_000) == (
        "Cannot back up the database to safe.db: the disk is full or failing, and the copy needs 1 MB."
    )
    assert not list(tmp_path.glob("safe*"))


async def test_a_full_disk_in_the_copy_before_a_migration_gets_one_sentence_and_changes_nothing(discord, tmp_path):
    (tmp_path / "footpad.db").write_bytes(RELEASED.read_bytes())
    sentence = await complaint(discord, tmp_path, "run", room=40_000, DISCORD_TOKEN=TOKEN)
    assert sentence.startswith("Cannot upgrade the database footpad.db, which is copied first: the disk is full")
    assert (tmp_path / "footpad.db").read_bytes() == RELEASED.read_bytes()
    assert not list(tmp_path.glob("*before*"))


async def test_a_full_disk_in_the_demo_gets_one_sentence(discord, tmp_path):
    assert await complaint(discord, tmp_path, "demo", "--script", "-", room=100_000, TMPDIR=str(tmp_path)) == (
        "The demo needs 5 MB in the temporary folder (TMPDIR), but the disk is full."
    )
    assert names(tmp_path) == []


async def test_a_busy_or_impossible_demo_port_gets_one_sentence(discord, tmp_path):
    demo = ("demo", "--empty", "--no-browser", "--port")
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert await complaint(discord, tmp_path, *demo, str(port)) == (
            f"Port {port} is in use: choose another with --port, or leave that out."
        )
    assert "There is no port 70000" in await complaint(discord, tmp_path, *demo, "70000")


async def test_a_killed_backups_leftovers_are_cleared_but_never_those_of_a_running_one(discord, tmp_path):
    database = await new_database(tmp_path)
    (folder := tmp_path / "backups").mkdir()
    with closing(sqlite3.connect(database)) as blocker:
        # This keeps the backup waiting, with its partial file made, until it is killed.
        blocker.executescript("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE")
        async with footpad(discord, tmp_path, "backup", "backups"), asyncio.timeout(PATIENCE):
            while not (partial := next(folder.glob("*.partial"), None)):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            assert upkeep.clear_leftovers(folder / "other.db") == []
            assert partial.exists()
    of_0_1_0 = [f"footpad-20260102-030405.db.partial{suffix}" for suffix in ("", "-wal", "-shm", "-journal")]
    not_ours = ["film.mkv.partial", "footpad-20260101-000000.db"]
    for name in (*of_0_1_0, "safe.db.partial-wal", f"{partial.name}-journal", *not_ours):
        (folder / name).write_text("?")
    async with footpad(discord, tmp_path, "backup", "backups/safe.db") as process:
        out, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
    assert f"Removed backups/{partial.name}, which an interrupted backup left." in out.decode()
    assert names(folder) == [*not_ours, "safe.db"]


async def test_a_backup_makes_no_folder_for_a_mistyped_path(tmp_path):
    with pytest.raises(schema.StoreError, match="there is no folder"):
        upkeep.back_up(await new_database(tmp_path), tmp_path / "bakcups" / "safe.db")
    assert not (tmp_path / "bakcups").exists()
