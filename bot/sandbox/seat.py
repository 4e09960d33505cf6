"""One person's hands in a sandbox."""

from collections.abc import Awaitable, Sequence
from typing import TYPE_CHECKING, Any

import simcord

from bot.core.names import fold
from bot.sandbox.messages import Message, Reply

if TYPE_CHECKING:
    from bot.sandbox.table import Sandbox

Channel = simcord.ChannelHandle


class SandboxError(Exception):
    """Something that Discord's client would not have let a person do."""


class Seat:
    """One person in one channel. Call it to run a slash command."""

    def __init__(self, sandbox: "Sandbox", actor: simcord.MemberActor | simcord.UserHandle, channel: Channel) -> None:
        self.actor = actor
        self.name = actor.name
        self.id = actor.id
        self._sandbox = sandbox
        self._channel = channel
        self._form: tuple[Reply, simcord.InteractionResult] | None = None

    def at(self, channel: Channel) -> "Seat":
        return Seat(self._sandbox, self.actor, channel)

    @property
    def sees(self) -> list[Message]:
        return [message for message in self._sandbox.history(self._channel) if message.visible_to(self.name)]

    @property
    def open_form(self) -> Reply:
        return self._opened()[0]

    async def __call__(self, command: str, /, **options: object) -> Reply:
        command = command.removeprefix("/")
        declared = self._sandbox.options_of(command)
        given = {key: _option(declared.get(key, {}), value) for key, value in options.items()}
        if isinstance(self.actor, simcord.UserHandle):
            return await self._act(self.actor.slash(command, **given))
        return await self._act(self.actor.slash(self._channel, command, **given))

    async def suggestions(self, command: str, option: str, typed: str = "", **filled: object) -> list[str]:
        assert isinstance(self.actor, simcord.MemberActor)
        choices = await self.actor.autocomplete(self._channel, command.removeprefix("/"), option, typed, **filled)
        return [choice["name"] for choice in choices]

    async def press(self, label: str, on: Reply | Message | None = None) -> Reply:
        """Press a button: on that reply, or on the newest message in sight that has it. Brackets can be left off."""
        for message in self._newest_first(on):
            fitting = [shown for shown in message.buttons if shown == label or shown.startswith(f"{label} (")]
            if fitting:
                custom_id = message.buttons[min(fitting, key=len)]
                return await self._act(self.actor.click(self._sandbox.handle(message), custom_id=custom_id))
        raise SandboxError(f"{self.name} sees no button called {label}")

    async def choose(self, prompt: str, *labels: str, on: Reply | Message | None = None) -> Reply:
        """Pick from the newest menu whose prompt starts with these words."""
        for message in self._newest_first(on):
            for menu in (menu for shown, menu in message.menus.items() if shown.startswith(prompt)):
                values = [_value(menu["options"], label) for label in labels]
                return await self._act(
                    self.actor.select(self._sandbox.handle(message), values, custom_id=menu["custom_id"])
                )
        raise SandboxError(f"{self.name} sees no menu called {prompt}")

    async def submit(self, **answers: Any) -> Reply:
        """Send the form that is open. What is not answered stays as it was filled in.

        A person is given as their seat, and a file as its name and bytes.
        """
        shown, result = self._opened()
        values: dict[str, Any] = dict(answers)
        for key, question in shown.questions.items():
            if options := question.get("options"):
                preset = [option["value"] for option in options if option.get("default")]
                values[key] = [_value(options, answers[key])] if key in answers else preset
            elif isinstance(answers.get(key), Seat):
                values[key] = [answers[key].actor]
            elif isinstance(answers.get(key), Channel):
                values[key] = [answers[key]]
            elif question.get("value"):
                values.setdefault(key, question["value"])
        return await self._act(self.actor.submit_modal(result, values))

    def _newest_first(self, on: Reply | Message | None) -> Sequence[Message]:
        return [on] if isinstance(on, Message) else (on.messages if on else self.sees)[::-1]

    def _opened(self) -> tuple[Reply, simcord.InteractionResult]:
        if self._form is None:
            raise SandboxError(f"{self.name} has no form open")
        return self._form

    async def _act(self, acting: Awaitable[simcord.InteractionResult]) -> Reply:
        reply, result = await self._sandbox.watch(acting)
        self._form = (reply, result) if reply.form else None
        return reply


def _option(declared: dict[str, Any], value: object) -> object:
    """What a client sends for a value: a person's id, or the value of the choice that was picked by name."""
    if isinstance(value, Seat):
        return value.actor
    return next((c["value"] for c in declared.get("choices") or [] if fold(c["name"]) == fold(str(value))), value)


def _value(options: Sequence[dict[str, Any]], label: str) -> str:
    exact = [option for option in options if option["label"] == label]
    for option in exact or (option for option in options if option["label"].startswith(label)):
        return str(option["value"])
    raise SandboxError(f"{label} is not among: {', '.join(option['label'] for option in options)}")
