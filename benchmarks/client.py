"""A person's side of the loopback stand-in: any option, control or form, and all that the bot said in answer."""

import asyncio
import os
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from aiohttp import web

from bot.sandbox import shown
from tests.support.loopback import EPHEMERAL, PATIENCE, Discord, Install, text_of

ROOT = Path(__file__).parent.parent
TEXT, NUMBER, FLAG, PERSON, PLACE, FILE = 3, 4, 5, 6, 7, 11
BUTTON, MENU = 2, 3

_COMMAND, _PRESS, _SUGGEST, _SUBMIT = 2, 3, 4, 5
_DEFERRALS, _IN_PLACE, _FORM = (5, 6), (6, 7), 9
_LARGEST_UPLOAD = 20_000_000


class Seat(NamedTuple):
    server: int
    user: int


class Said(NamedTuple):
    """All that came of one interaction."""

    messages: list[dict]
    form: dict | None = None
    choices: tuple[dict, ...] = ()

    @property
    def text(self):
        return "\n".join(filter(None, map(text_of, self.messages)))

    @property
    def refused(self):
        return any(shown.is_refusal(one.get("embeds") or (), one.get("components") or ()) for one in self.messages)

    @property
    def faulted(self):
        return "went wrong on my side" in self.text

    @property
    def controls(self):
        """Each one that can be used, with its message."""
        rows = ((message, row) for message in self.messages for row in shown.rows(message.get("components") or ()))
        return [(message, one) for message, row in rows for one in row if not one.get("disabled")]


class Client(Discord):
    def __init__(self):
        super().__init__()
        self.process = None
        self.database = None
        self._files = {}
        self._heard = defaultdict(list)

    @classmethod
    @asynccontextmanager
    async def running(cls, program=("bot", "run"), prepare=None):
        # Beside the checkout, because the system's temporary folder may be in memory, where a sync costs nothing.
        with TemporaryDirectory(dir=ROOT, prefix=".bench-") as folder:
            database = Path(folder) / "footpad.db"
            if prepare:
                await prepare(database)
            async with (
                cls.serve() as client,
                client.footpad(Path(folder), program=program, PYTHONPATH=str(ROOT)) as bot,
            ):
                client.process, client.database = bot, database
                relaying = asyncio.create_task(_relay(bot.stderr))
                try:
                    yield client
                finally:
                    relaying.cancel()
                    await asyncio.wait([relaying])

    def walk(self, nodes=None, path=""):
        """Each command that the bot has registered, with its full name."""
        for node in self.commands if nodes is None else nodes:
            name = f"{path} {node['name']}".strip()
            if inner := [option for option in node.get("options", []) if option["type"] < TEXT]:
                yield from self.walk(inner, name)
            else:
                yield name, node

    def leaves(self):
        """The options of each command, by name."""
        return {name: {option["name"]: option for option in node.get("options", [])} for name, node in self.walk()}

    def command(self, seat, command, values, focused=None):
        """A file is given as bytes, and a person as their id. With a focused option, it asks for suggestions."""
        declared, data, resolved = self.leaves()[command], [], defaultdict(dict)
        for name, value in values.items():
            option = declared[name]
            value = next((one["value"] for one in option.get("choices", ()) if one["name"] == value), value)
            if option["type"] == PERSON:
                value = str(value)
                resolved["users"][value] = {"id": value, "username": "someone", "discriminator": "0", "avatar": None}
            elif option["type"] == PLACE:
                value = str(value)
                resolved["channels"][value] = {"id": value, "type": 0, "name": "heist", "permissions": "0"}
            elif option["type"] == FILE:
                attachment = self._attach(value)
                value = attachment["id"]
                resolved["attachments"][value] = attachment
            data.append({"name": name, "type": option["type"], "value": value, "focused": name == focused})
        root, *rest = command.split()
        for depth, name in enumerate(reversed(rest)):
            data = [{"name": name, "type": 1 + depth, "options": data}]
        data = {"id": "1", "name": root, "type": 1, "options": data, "resolved": resolved}
        return self._from(seat, _SUGGEST if focused else _COMMAND, data)

    def use(self, seat, message, control, values=None):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if control["type"] == MENU:
            data["values"] = values
        return self._from(seat, _PRESS, data) | {"message": self._message(seat.server + 1, message)}

    def submit(self, seat, form, answer):
        """`answer` is given each question, and gives its text, or the values picked from its menu."""
        rows = []
        for row in form["components"]:
            question = row["component"]
            key = "values" if question["type"] == MENU else "value"
            answered = {"type": question["type"], "custom_id": question["custom_id"], key: answer(question)}
            rows.append({"type": row["type"], "component": answered})
        return self._from(seat, _SUBMIT, {"custom_id": form["custom_id"], "components": rows})

    async def ask(self, payload):
        """Send an interaction, and wait for its true answer, which may come after a deferral."""
        heard = self._heard[payload["channel_id"]]
        heard.clear()
        answer = await self.send(payload)
        if answer["type"] in _DEFERRALS:
            await self.until(lambda: heard)
        self._files.clear()
        return answer

    def said(self, payload, answer):
        data, heard = answer.get("data") or {}, self._heard[payload["channel_id"]]
        if answer["type"] == _FORM:
            return Said([], form=data)
        messages = [data, *heard]
        if answer["type"] in _IN_PLACE and payload["message"]["flags"] & EPHEMERAL:
            # An edit does not say again that its message is private.
            edit = 0 if data or not heard else 1
            messages[edit] = messages[edit] | {"flags": messages[edit].get("flags", 0) | EPHEMERAL}
        return Said(messages, choices=tuple(data.get("choices", ())))

    async def done(self, payload):
        """Send an interaction, and wait until the bot has nothing more to do."""
        answer = await self.ask(payload)
        await self.idle()
        return self.said(payload, answer)

    async def idle(self):
        async with asyncio.timeout(PATIENCE):
            quiet = 0
            while quiet < 3:
                await asyncio.sleep(0.002)
                quiet = 0 if self.is_busy() else quiet + 1

    def is_busy(self):
        """Whether any thread of the bot or its worker is running, or waiting for the disk."""
        return any(stat.rpartition(") ")[2][0] in "RD" for pid in self.pids() for stat in _of_threads(pid, "stat"))

    def pids(self):
        """The bot's, and its worker's if it has one."""
        children = " ".join(_of_threads(self.process.pid, "children")).split()
        return [self.process.pid, *map(int, children)]

    def megabytes(self, field="VmRSS"):
        """Of each process. `VmHWM` is the most that it has ever held."""
        lines = []
        for pid in self.pids():
            # A worker can be replaced at any moment.
            with suppress(FileNotFoundError, ProcessLookupError):
                lines += Path(f"/proc/{pid}/status").read_text().splitlines()
        return [int(line.split()[1]) * 1024 / 10**6 for line in lines if line.startswith(field)]

    def _from(self, seat, kind, data):
        return self._payload(kind, data, seat.user, seat.server, Install.BOT)

    def _attach(self, content):
        key = str(next(self._ids))
        self._files[key] = content
        url = f"http://{self.url}/api/v10/files/{key}"
        return {"id": key, "filename": "file.txt", "size": len(content), "url": url, "proxy_url": url}

    async def _serve(self, request):
        kind, _, key = request.match_info["path"].partition("/")
        if kind == "files":
            return web.Response(body=self._files[key])
        if request.content_type == "multipart/form-data":
            request = request.clone(client_max_size=_LARGEST_UPLOAD)
        return await super()._serve(request)

    def _act_on_message(self, request, channel, key, body):
        if body:
            self._heard[str(channel)].append(body)
        return super()._act_on_message(request, channel, key, body)


async def _relay(log):
    """Show the bot's warnings. Left unread, they would fill the pipe and stop it."""
    async for line in log:
        # discord.py misjudges a heartbeat that is acknowledged as quickly as loopback does it.
        if b" INFO " not in line and b"Can't keep up" not in line:
            print(f"  bot: {line.decode().rstrip()}")


def _of_threads(pid, name):
    for path in Path(f"/proc/{pid}/task").glob(f"*/{name}"):
        try:
            yield path.read_text()
        except OSError:
            # The thread has just ended.
            continue


def load():
    return f"load {os.getloadavg()[0]:.1f}"
