"""A server with a GM, three players and the real bot, all in memory but for the database."""

from collections import deque
from collections.abc import AsyncIterator, Awaitable, Collection
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import discord
import msgspec
import simcord
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.interactions import walk_to_subcommand
from simcord.preview import Preview

from bot.app import Footpad, create_bot
from bot.core.dice import Dice, fair_dice
from bot.sandbox.messages import Message, Reply
from bot.sandbox.seat import Channel, SandboxError, Seat
from bot.ui import TableCog

PEOPLE = {"gm": "GM", "ada": "Ada", "bo": "Bo", "cy": "Cy"}

_PATIENCE = 60.0
_IDLE = 0.002
"""Seconds between looks at whether the bot has finished."""
_PEOPLES_IDS, _COMMANDS_IDS = 19, 1 << 21
"""Kept apart, so that people and channels have the same ids however many commands a release has."""


def _count_ids_from(env: simcord.Env, number: int) -> None:
    for millisecond in env.backend._sequences:
        env.backend._sequences[millisecond] = number


class _Env(simcord.Env):
    async def _settle_internal(self, **options: Any) -> None:
        """simcord sleeps for 50 ms whenever it finds no task running but a callback still to come."""
        options["idle"] = _IDLE
        await super()._settle_internal(**options)


class ScriptedDice:
    """Gives the faces queued up, and then fair ones."""

    def __init__(self) -> None:
        self.queue: deque[int] = deque()
        self.otherwise: Dice = fair_dice

    def __call__(self, count: int, sides: int) -> list[int]:
        faces = [self.queue.popleft() for _ in range(min(count, len(self.queue)))]
        if any(not 1 <= face <= sides for face in faces):
            raise SandboxError(f"the scripted faces {faces} are not all on a d{sides}")
        return faces + self.otherwise(count - len(faces), sides)


class Sandbox:
    def __init__(self, env: simcord.Env, database: Path, dice: ScriptedDice) -> None:
        self.database = database
        self.dice = dice
        self.systems: Collection[str] | None = None
        """The host's `FOOTPAD_SYSTEMS`. A change takes effect at the next `restart`."""
        self.log: list[Message] = []
        """Every message so far, and again each time that it was edited."""
        self._env = env
        self._latest: dict[int, Message] = {}
        self._snapshots: dict[bytes, Message] = {}
        self._users = {name: env.create_user(name, global_name=shown) for name, shown in PEOPLE.items()}
        self._server = env.create_guild("The Thieves' Den")
        self.channel = self._server.create_text_channel("heist")
        self.seats = {name: Seat(self, self._server.add_member(u), self.channel) for name, u in self._users.items()}
        self.gm, self.ada, self.bo, self.cy = self.seats.values()

    @classmethod
    @asynccontextmanager
    async def open(
        cls, database: Path, *, systems: Collection[str] | None = None, at: int | None = None
    ) -> AsyncIterator["Sandbox"]:
        """`at` starts the clock later than usual, in seconds since 1970. People and channels keep their ids."""
        dice = ScriptedDice()
        # Not `simcord.run`, which must be left in the task that entered it. A pytest fixture is not.
        env = _Env(create_bot(database, dice, systems=systems), shard_count=1, settle_timeout=_PATIENCE)
        env.backend.bot_user.name = "Footpad"
        try:
            _count_ids_from(env, _COMMANDS_IDS)
            if at is not None:
                env.backend.clock.advance(at - env.now().timestamp())
            await env.start()
            _count_ids_from(env, _PEOPLES_IDS)
            # An id holds the time at which it was made.
            elapsed, env.backend.clock.elapsed = env.backend.clock.elapsed, 0.0
            sandbox = cls(env, database, dice)
            env.backend.clock.elapsed = elapsed
            sandbox.systems = systems
            await env.settle()
            yield sandbox
        finally:
            await env.shutdown()
            # simcord never closes the bot, and an open database would keep the process alive.
            await env.bot.close()

    @property
    def bot(self) -> Footpad:
        assert isinstance(self._env.bot, Footpad)
        return self._env.bot

    def next_dice(self, *faces: int) -> None:
        self.dice.queue.extend(faces)

    async def restart(self) -> None:
        """Replace the bot with a new one that shares nothing with it but the database."""
        old = self.bot
        await self._env.restart_bot(create_bot(self.database, self.dice, systems=self.systems))
        old.desk.clock.stop()
        await old.table.worker.close()
        await old.table.store.close()

    async def as_the_bot(self, work: Awaitable[object]) -> Reply:
        """Have the bot do something that nobody asked it for, by the sandbox's clock. Gives what it sent."""
        with self._env.time_context():
            await work
        return await self.pass_time()

    async def add_cog(self, cog: type[TableCog]) -> None:
        await self.bot.add_cog(cog(self.bot))
        await self.bot.sync_if_changed()

    async def seat(self, name: str, shown: str | None = None, **granted: bool) -> Seat:
        """Another person in the server, with permissions such as `manage_guild=True`."""
        permissions = discord.Permissions(**granted)
        self._users[name] = self._env.create_user(name, global_name=shown)
        member = self._server.add_member(
            self._users[name], roles=[self._server.create_role(name, permissions=permissions)]
        )
        await self._env.settle()
        return Seat(self, member, self.channel)

    async def other_server(self, name: str) -> Seat:
        """One of the same people, in a second server."""
        server = self._env.create_guild("Elsewhere")
        seat = Seat(self, server.add_member(self._users[name]), server.create_text_channel("general"))
        await self._env.settle()
        return seat

    def direct(self, name: str) -> Seat:
        return Seat(self, self._users[name], self._users[name].dm_channel)

    async def add_category(self, name: str) -> Channel:
        category = self._server.create_category(name)
        await self._env.settle()
        return category

    async def add_channel(self, name: str, category: Channel | None = None, **denied: bool) -> Channel:
        """A channel, with permissions such as `send_messages=False` overridden for everyone, the bot included."""
        overwrite = discord.PermissionOverwrite(**denied)
        channel = self._server.create_text_channel(
            name, category=category, overwrites={self._server.default_role: overwrite}
        )
        await self._env.settle()
        return channel

    async def add_thread(self, name: str, parent: Channel) -> Channel:
        thread = self._env.backend.create_thread(parent.id, name, self.gm.id)
        await self._env.settle()
        return Channel(self._env, self._server, thread)

    async def delete(self, message: Message) -> None:
        self._env.backend.delete_message(message.channel, message.id)
        del self._latest[message.id]
        await self._env.settle()

    async def delete_channel(self, channel: Channel) -> None:
        self._env.backend.delete_channel(channel.id)
        await self._env.settle()

    async def pass_time(self, days: float = 0, *, hours: float = 0) -> Reply:
        """Gives all that the bot sent or edited meanwhile."""
        await self._env.advance_time(days * 86_400 + hours * 3_600)
        return Reply(self._gather(), None, False)

    async def outage(self, hours: float) -> Reply:
        """Let time pass with the bot down, and then start a new one."""
        await self.bot.desk.clock.close()
        await self._env.advance_time(hours * 3_600)
        await self.restart()
        return await self.pass_time()

    @property
    def now(self) -> int:
        return int(self._env.now().timestamp())

    async def set_bot_in_server(self, *, present: bool) -> None:
        backend = self._env.backend
        if present:
            backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, backend.get_guild(self._server.id)))
        else:
            backend.emit("GUILD_DELETE", {"id": str(self._server.id)})
        await self._env.settle()

    def fail(self, method: str, path: str, status: int = 500, *, times: int = 1) -> None:
        """Make Discord refuse the next matching requests."""
        self._env.inject_error(method, path, status=status, times=times)

    def requests(self, method: str, ending: str) -> int:
        return sum(request.method == method and request.path.endswith(ending) for request in self._env.http_requests)

    @property
    def commands(self) -> list[dict[str, Any]]:
        """The commands as Discord has them."""
        return list(self._env.backend.commands.get(None, {}).values())

    def options_of(self, command: str) -> dict[str, dict[str, Any]]:
        root, *rest = command.split()
        if (found := self._env.backend.find_command(root, None)) is None:
            raise SandboxError(f"there is no command /{root}")
        try:
            leaf, _ = walk_to_subcommand(found, rest)
        except simcord.SetupError:
            raise SandboxError(f"there is no command /{command}") from None
        if subcommands := [option["name"] for option in leaf.get("options") or [] if option["type"] <= 2]:
            raise SandboxError(f"/{command} needs one of: {', '.join(subcommands)}")
        return {option["name"]: option for option in leaf.get("options") or []}

    def in_browser(self, port: int | None = None) -> AbstractAsyncContextManager[Preview]:
        viewers = [seat.actor for seat in self.seats.values()]
        return self._env.preview(self.channel, viewers=viewers, layout="channel", port=port)

    def history(self, channel: Channel) -> list[Message]:
        return [message for message in self._latest.values() if message.channel == channel.id]

    def handle(self, message: Message) -> simcord.ResponseMessage:
        return simcord.ResponseMessage(self._env, self._env.backend.get_message(message.channel, message.id))

    async def watch(self, acting: Awaitable[simcord.InteractionResult]) -> tuple[Reply, simcord.InteractionResult]:
        """Do something as a person, and gather all that the bot sent or edited because of it."""
        try:
            result = await acting
        except (simcord.SetupError, BackendError) as error:
            raise SandboxError(str(error)) from error
        if not result.acknowledged:
            raise SandboxError("the bot did not answer")
        changed = self._gather(result.response.id if result.response else None)
        return Reply(changed, result.modal, result.deferred), result

    def _gather(self, first: int | None = None) -> list[Message]:
        """The messages that are new or changed since the last look."""
        backend = self._env.backend
        stored = (message for channel in backend.messages.values() for message in channel.values())
        now = {message.id: self._current(message) for message in stored if message.author_id == backend.bot_user.id}
        changed = [replace(m, edited=m.id in self._latest) for m in now.values() if m != self._latest.get(m.id)]
        changed.sort(key=lambda message: (message.id != first, message.id))
        self._latest = now
        self.log += changed
        return changed

    def _current(self, stored: Any) -> Message:
        """Every message is looked at after every step, and few have changed."""
        pings = stored.ping_user_ids, stored.ping_role_ids, stored.mention_everyone
        parts = stored.id, stored.flags, stored.content, stored.embeds, stored.components, stored.attachments, pings
        key = msgspec.msgpack.encode(parts)
        if key not in self._snapshots:
            self._snapshots[key] = self._snapshot(stored)
        return self._snapshots[key]

    def _snapshot(self, stored: Any) -> Message:
        names = {user.id: name for name, user in self._users.items()}
        pings = [names.get(user, str(user)) for user in stored.ping_user_ids]
        pings += map(str, stored.ping_role_ids)
        if stored.mention_everyone:
            pings.append("everyone")
        return Message(
            id=stored.id,
            channel=stored.channel_id,
            only_for=names[int(stored.interaction_metadata["user"]["id"])] if stored.is_ephemeral else None,
            content=stored.content,
            embeds=msgspec.to_builtins(stored.embeds),
            components=msgspec.to_builtins(stored.components),
            files={file["filename"]: self._env.backend.cdn.get(file["url"]) or b"" for file in stored.attachments},
            pings=pings,
        )
