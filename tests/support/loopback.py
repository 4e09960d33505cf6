"""A small stand-in for Discord's REST API and gateway, on loopback, for running the real process against."""

import asyncio
import itertools
import json
import os
import sys
from collections import defaultdict
from contextlib import asynccontextmanager

from aiohttp import WSMsgType, web

TOKEN = "loopback-token"
APPLICATION = "900"
SERVER = 1 << 40
PATIENCE = 60

_BOT = {"id": APPLICATION, "username": "Footpad", "discriminator": "0", "avatar": None, "bot": True}
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


def _json(body, status=200):
    # discord.py parses a reply only if the content type has no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json"})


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

    def interaction(self, command, /, *, user=7, server=SERVER, installed=True, **options):
        names = command.removeprefix("/").split()
        data = [{"name": key, "type": _OPTION_TYPES[type(value)], "value": value} for key, value in options.items()]
        for depth, name in enumerate(reversed(names[1:])):
            data = [{"name": name, "type": 1 + depth, "options": data}]
        return self._payload(2, {"id": "1", "name": names[0], "type": 1, "options": data}, user, server, installed)

    def press(self, answer, label, *, user=7, server=SERVER, installed=True):
        buttons = (button for row in answer["data"]["components"] for button in row["components"])
        custom_id = next(button["custom_id"] for button in buttons if button.get("label") == label)
        payload = self._payload(3, {"custom_id": custom_id, "component_type": 2}, user, server, installed)
        return payload | {"message": self._message(server + 1, answer["data"])}

    async def send(self, payload):
        """Deliver an interaction, and give the bot's first answer to it."""
        answer = self._waiting[payload["id"]] = asyncio.get_running_loop().create_future()
        await self.dispatch("INTERACTION_CREATE", payload)
        return await asyncio.wait_for(answer, PATIENCE)

    async def slash(self, command, /, **options):
        return await self.send(self.interaction(command, **options))

    async def dispatch(self, event, data):
        await self._socket.send_json({"op": _DISPATCH, "t": event, "s": next(self._sequence), "d": data})

    async def drop(self):
        await self._socket.close(code=4000)

    async def invalidate_session(self):
        await self._socket.send_json({"op": _INVALID_SESSION, "d": False})

    def _payload(self, kind, data, user, server, installed):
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
            "channel_id": str(server + 1),
            "channel": {"id": str(server + 1), "type": 0, "name": "heist", "position": 0},
            "member": {"user": person, "roles": [], "flags": 0, "permissions": "0"},
            "app_permissions": "0",
            "attachment_size_limit": 10 * 2**20,
            "authorizing_integration_owners": {"0": str(server)} if installed else {"1": "7"},
        }

    def _message(self, channel, body):
        return {
            "id": str(next(self._ids)),
            "channel_id": str(channel),
            "author": _BOT,
            "type": 0,
            "content": body.get("content") or "",
            "flags": body.get("flags", 0),
            **dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ()),
            **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
            "edited_timestamp": None,
        }

    async def _rest(self, request):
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
                self.answers[key].append(body)
                if key in self._waiting:
                    self._waiting.pop(key).set_result(body)
                return _json({"interaction": {"id": key, "type": 2, "response_message_id": key}})
            case ["webhooks" | "channels", *_]:
                self.posts.put_nowait((request.match_info["path"], body))
                return _json(self._message(SERVER + 1, body))
        return _json({"message": "404: Not Found", "code": 0}, 404)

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
                self._socket = socket
                ready = {"user": _BOT, "guilds": [], "session_id": "session", "shard": event["d"]["shard"]}
                ready |= {
                    "resume_gateway_url": f"ws://{self.url}/gateway/",
                    "application": {"id": APPLICATION, "flags": 0},
                }
                await self.dispatch("READY", ready)
                self.identifies.put_nowait(event["d"])
        return socket


def text_of(answer):
    return answer["data"]["embeds"][0]["description"]


def is_ephemeral(answer):
    return bool(answer["data"].get("flags", 0) & 64)
