"""A small stand-in for Discord's REST API and gateway, on loopback, for running the real process against."""

import asyncio
import itertools
import json
import os
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from enum import Enum
from fnmatch import fnmatch

from aiohttp import WSMsgType, web

from bot.sandbox import shown

TOKEN = "loopback-token"
APPLICATION = "900"
SERVER = 1 << 40
CHANNEL = SERVER + 1
PATIENCE = 60
DEADLINE = 3
"""Seconds within which an interaction must be answered."""
USUAL_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 38
"""View Channel, Send Messages, Embed Links, Attach Files, and Send Messages in Threads."""
MANAGE_SERVER = 1 << 5
EPHEMERAL = 64
LAYOUT = 1 << 15

_BOT = {"id": APPLICATION, "username": "Footpad", "discriminator": "0", "avatar": None, "bot": True}
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


def _json(body, status=200):
    # discord.py parses a reply only if the content type has no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json"})


def _error(status, code):
    return _json({"message": "Refused by the stand-in", "code": code}, status)


class Install(Enum):
    BOT = "in the server, with its bot user"
    COMMANDS = "in the server, without its bot user"
    USER = "on the caller's account"


class Discord:
    def __init__(self):
        self.url = ""
        self.application = {}
        """More fields for the application, such as its install settings."""
        self.commands = []
        self.syncs = 0
        self.identifies = asyncio.Queue()
        self.posts = asyncio.Queue()
        """Channel messages and follow-ups, each with its path."""
        self.answers = defaultdict(list)
        self.faults = []
        """Statuses to answer the next interaction callbacks with."""
        self.messages = {}
        """The public messages that are there now, by id."""
        self.private = []
        """Every ephemeral message."""
        self.requests = []
        """The method, path and status of each."""
        self.keeps_time = True
        """Whether time that passes counts toward the deadline, as well as the age that is given to `send`."""
        self.late = set()
        """The interactions that were not answered in time."""
        self.closed = set()
        """Channels that refuse the bot."""
        self.threads = {}
        """By id, those that are in no cache but can be fetched."""
        self._refusals = []
        self._joined = set()
        self._interactions = {}
        self._originals = {}
        self._waiting = {}
        self._socket = None
        self._ids = itertools.count(1 << 50)
        self._sequence = itertools.count(1)

    @classmethod
    @asynccontextmanager
    async def serve(cls):
        discord = cls()
        app = web.Application()
        app.router.add_get("/gateway/", discord._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", discord._rest)
        runner = web.AppRunner(app, shutdown_timeout=1, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        discord.url = f"127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield discord
        finally:
            await runner.cleanup()

    @asynccontextmanager
    async def footpad(self, folder, *, connect=True, program=("bot", "run"), **settings):
        """`footpad run` as a process of its own, pointed at this stand-in."""
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(("DISCORD", "FOOTPAD"))}
        defaults = {"DISCORD_TOKEN": TOKEN, "FOOTPAD_DB": str(folder / "footpad.db"), "FOOTPAD_RATE_LIMIT": "0"}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", *program),
            cwd=folder,
            env=inherited | defaults | settings | {"DISCORD_API_BASE": f"http://{self.url}/api/v10"},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            if connect:
                self.identified = await asyncio.wait_for(self.identifies.get(), PATIENCE)
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.communicate()

    def interaction(self, command, /, *, user=7, server=SERVER, install=Install.BOT, **options):
        """`channel`, `permissions` and `app_permissions` are taken as the interaction's own, and not as options."""
        setting = {key: options.pop(key) for key in ("channel", "permissions", "app_permissions") if key in options}
        names = command.removeprefix("/").split()
        data = [{"name": key, "type": _OPTION_TYPES[type(value)], "value": value} for key, value in options.items()]
        for depth, name in enumerate(reversed(names[1:])):
            data = [{"name": name, "type": 1 + depth, "options": data}]
        command = {"id": "1", "name": names[0], "type": 1, "options": data}
        return self._payload(2, command, user, server, install, **setting)

    def press(self, answer, label, *, user=7, server=SERVER, install=Install.BOT, **setting):
        custom_id = control(answer, label)["custom_id"]
        payload = self._payload(3, {"custom_id": custom_id, "component_type": 2}, user, server, install, **setting)
        return payload | {"message": self._message(payload["channel_id"], answer["data"])}

    def pick(self, answer, prompt, value, **where):
        payload = self.press(answer, prompt, **where)
        return payload | {"data": payload["data"] | {"component_type": 3, "values": [value]}}

    def refuse(self, method, path, status, code=0, times=1):
        """Answer so many of the next matching requests with this status and error code."""
        self._refusals += [(method, path, status, code)] * times

    async def send(self, payload, *, age=0):
        """Deliver an interaction that is so many seconds old, and give the bot's first answer, in time or not."""
        server = payload["guild_id"]
        if payload["install"] == Install.BOT.value and server not in self._joined:
            self._joined.add(server)
            await self.dispatch("GUILD_CREATE", guild(int(server)) | {"unavailable": False})
        self._interactions[payload["id"]] = self._now() - age, payload["channel_id"]
        answer = self._waiting[payload["id"]] = asyncio.get_running_loop().create_future()
        await self.dispatch("INTERACTION_CREATE", payload)
        return await asyncio.wait_for(answer, PATIENCE)

    async def until(self, condition):
        """Wait for something that the bot does after its answer."""
        async with asyncio.timeout(PATIENCE):
            while not (found := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return found

    async def slash(self, command, /, **options):
        return await self.send(self.interaction(command, **options))

    async def dispatch(self, event, data):
        await self._socket.send_json({"op": _DISPATCH, "t": event, "s": next(self._sequence), "d": data})

    async def drop(self):
        await self._socket.close(code=4000)

    async def invalidate_session(self):
        await self._socket.send_json({"op": _INVALID_SESSION, "d": False})

    def _payload(
        self, kind, data, user, server, install, channel=None, permissions=0, app_permissions=USUAL_PERMISSIONS
    ):
        channel = str(channel or server + 1)
        person = {"id": str(user), "username": f"user{user}", "discriminator": "0", "avatar": None}
        key = str(next(self._ids))
        return {
            "id": key,
            "application_id": APPLICATION,
            "type": kind,
            "token": f"token-{key}",
            "version": 1,
            "data": data,
            "guild_id": str(server),
            "channel_id": channel,
            "channel": {"id": channel, "type": 0, "name": "heist", "position": 0},
            "member": {"user": person, "roles": [], "flags": 0, "permissions": str(permissions)},
            "app_permissions": str(app_permissions),
            "attachment_size_limit": 10 * 2**20,
            "authorizing_integration_owners": {"1": str(user)} if install is Install.USER else {"0": str(server)},
            "install": install.value,
        }

    def _message(self, channel, body):
        return {
            "id": str(next(self._ids)),
            "channel_id": str(channel),
            "author": _BOT,
            "type": 0,
            "content": body.get("content") or "",
            "flags": body.get("flags", 0),
            "embeds": body.get("embeds") or [],
            "components": body.get("components") or [],
            **dict.fromkeys(("attachments", "mentions", "mention_roles"), ()),
            **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
            "edited_timestamp": None,
        }

    async def _rest(self, request):
        path = request.match_info["path"]
        due = (refusal for refusal in self._refusals if request.method == refusal[0] and fnmatch(path, refusal[1]))
        if refusal := next(due, None):
            self._refusals.remove(refusal)
        response = _error(*refusal[2:]) if refusal else await self._serve(request)
        self.requests.append((request.method, path, response.status))
        return response

    async def _serve(self, request):
        body = await request.json() if request.content_type == "application/json" and request.can_read_body else {}
        if request.content_type == "multipart/form-data":
            body = json.loads((await request.post())["payload_json"])
        match request.match_info["path"].split("/"):
            case ["users", "@me"]:
                accepted = request.headers.get("Authorization") == f"Bot {TOKEN}"
                return _json(_BOT) if accepted else _json({"message": "401: Unauthorized", "code": 0}, 401)
            case ["oauth2", "applications", "@me"]:
                about = {"name": "Footpad", "description": "", "icon": None, "verify_key": "", "owner": _BOT}
                about |= self.application
                return _json({"id": APPLICATION, "bot_public": True, "bot_require_code_grant": False, **about})
            case ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return _json({"url": f"ws://{self.url}/gateway/", "shards": 1, "session_start_limit": limit})
            case ["applications", _, "commands"]:
                if request.method == "PUT":
                    self.syncs += 1
                    self.commands = [c | {"id": str(next(self._ids)), "application_id": APPLICATION} for c in body]
                return _json(self.commands)
            case ["interactions", *_] if self.faults:
                refusal = _json({"message": "Try again", "retry_after": 0.05, "global": False}, self.faults.pop(0))
                refusal.headers["Via"] = "loopback"
                return refusal
            case ["interactions", key, _, "callback"]:
                return self._answer(key, body)
            case ["channels", channel, *_] if int(channel) in self.closed:
                return _error(403, 50001)
            case ["channels", channel]:
                return _json(self.threads[int(channel)]) if int(channel) in self.threads else _error(404, 10003)
            case ["channels", channel, "messages", *message]:
                return self._act_on_message(request, channel, next(iter(message), None), body)
            case ["webhooks", _, token, *rest]:
                key = token.removeprefix("token-")
                if key in self.late:
                    return _error(404, 10015)
                message = self._originals.get(key, "") if rest[-1:] == ["@original"] else next(iter(rest[1:]), None)
                return self._act_on_message(request, self._interactions[key][1], message, body)
        return _error(404, 0)

    def _now(self):
        return time.monotonic() if self.keeps_time else 0

    def _answer(self, key, body):
        sent_at, channel = self._interactions[key]
        if key in self._waiting:
            self._waiting.pop(key).set_result(body)
        if self._now() - sent_at > DEADLINE:
            self.late.add(key)
            return _error(404, 10062)
        self.answers[key].append(body)
        if body["type"] == 4:
            self._originals[key] = self._keep(channel, body["data"])["id"]
        return _json({"interaction": {"id": key, "type": 2, "response_message_id": self._originals.get(key, key)}})

    def _act_on_message(self, request, channel, key, body):
        if request.method == "DELETE":
            return web.Response(status=204) if self.messages.pop(key, None) else _error(404, 10008)
        self.posts.put_nowait((request.match_info["path"], body))
        if key is None:
            return _json(self._keep(channel, body))
        edited = self._message(channel, body)
        if key in self.messages:
            if not _may_become(self.messages[key], body):
                return _error(400, 50035)
            edited = self.messages[key] = edited | {"id": key}
        elif request.match_info["path"].startswith("channels"):
            return _error(404, 10008)
        return _json(edited)

    def _keep(self, channel, body):
        message = self._message(channel, body)
        if message["flags"] & EPHEMERAL:
            self.private.append(message)
        else:
            self.messages[message["id"]] = message
        return message

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            event = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if event["op"] == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif event["op"] == _RESUME:
                self._socket = socket
                await self.dispatch("RESUMED", {})
                self.identifies.put_nowait(event["d"])
            elif event["op"] == _IDENTIFY:
                self._socket, self._joined = socket, set()
                ready = {"user": _BOT, "guilds": [], "session_id": "session", "shard": event["d"]["shard"]}
                ready |= {
                    "resume_gateway_url": f"ws://{self.url}/gateway/",
                    "application": {"id": APPLICATION, "flags": 0},
                }
                await self.dispatch("READY", ready)
                self.identifies.put_nowait(event["d"])
        return socket


def _may_become(message, edit):
    """A layout stays one, and has no content or embeds, not even those that an edit leaves as they were."""
    after = message | edit
    return not (message["flags"] | after["flags"]) & LAYOUT or not (after["content"] or after["embeds"])


def guild(server):
    """As Discord announces one that has just added the bot. For any other, it also says that it is available."""
    everyone = {"id": str(server), "name": "@everyone", "permissions": str(USUAL_PERMISSIONS), "position": 0}
    channels = [
        {"id": str(server + number), "type": 0, "name": "heist", "position": number, "permission_overwrites": []}
        for number in (1, 2)
    ]
    me = {"user": _BOT, "roles": [], "flags": 0}
    return {
        "id": str(server),
        "name": "Den",
        "owner_id": "1",
        "roles": [everyone],
        "channels": channels,
        "members": [me],
    }


def control(answer, label):
    """A button by its label, or a menu by its prompt."""
    controls = (one for row in shown.rows(answer["data"]["components"]) for one in row)
    return next(one for one in controls if label in (one.get("label"), one.get("placeholder")))


def text_of(answer):
    """Of an answer or a message."""
    message = answer.get("data", answer)
    return shown.markdown(message.get("embeds") or (), message.get("components") or ())


def is_ephemeral(answer):
    return bool(answer["data"].get("flags", 0) & EPHEMERAL)
