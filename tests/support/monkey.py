"""Random play through the real bot. It reads the command tree, so it plays every system without being told of it."""

import random
from contextlib import suppress

from bot.sandbox.seat import SandboxError
from tests.support.dice import seeded
from tests.support.state import rows

# These act on campaigns, people or the journal, which undo leaves alone.
OUTSIDE_THE_GAME = ("campaign", "privacy", "history", "undo", "help", "odds", "roll", "play")
_SLOW = ("site generate", "site test")
_WORDS = ("Vault", "Zoë", "the *old* key", "Attic", "1d6", "Brom")
_BUTTONS_LEFT_ALONE = ("Undo", "Import", "Delete campaign", "Erase my data", "Test")
_TEXT, _NUMBER, _FLAG, _PERSON = 3, 4, 5, 6


class Monkey:
    def __init__(self, table, seed):
        self.table = table
        self.random = random.Random(seed)
        table.dice.otherwise = seeded(seed)
        leaves = (command.qualified_name for command in table.bot.tree.walk_commands() if hasattr(command, "callback"))
        self.commands = [name for name in leaves if name.split()[0] not in OUTSIDE_THE_GAME] + ["campaign day"]
        self.commands = [name for name in self.commands if name not in _SLOW]

    async def set_up_every_sample(self):
        for system in self.table.bot.table.systems:
            await self.table.gm("/campaign sample", system=system.key)
        for player in (self.table.ada, self.table.bo):
            await player.press("Join")

    async def play(self, changes):
        """Play until the records have changed so many times, and give each state that they were in."""
        states = [rows(self.table)]
        for _ in range(changes * 40):
            await self._step()
            states += [state for state in [rows(self.table)] if state != states[-1]]
            if len(states) > changes:
                return states
        raise AssertionError("random play is getting nowhere")

    async def _step(self):
        seat = self.random.choice([self.table.gm, self.table.gm, self.table.ada, self.table.bo])
        live = [message for message in seat.sees[-6:] if message.buttons or message.menus]
        if live and self.random.random() < 0.5:
            reply = await self._use(seat, self.random.choice(live[-2:]))
        else:
            reply = await self._command(seat)
        if reply and reply.form:
            with suppress(SandboxError):
                await seat.submit(**{key: self._answer(question) for key, question in reply.questions.items()})

    async def _use(self, seat, message):
        control = self.random.choice([*message.buttons, *message.menus])
        if control in message.menus:
            menu = message.menus[control]
            labels = list(dict.fromkeys(option["label"] for option in menu["options"]))
            return await seat.choose(control, *self.random.sample(labels, menu.get("min_values") or 1), on=message)
        return None if control in _BUTTONS_LEFT_ALONE else await seat.press(control, on=message)

    async def _command(self, seat):
        command, options = self.random.choice(self.commands), {}
        for name, option in self.table.options_of(command).items():
            usual = option.get("autocomplete") and name != "character"
            if option.get("required") or self.random.random() < (0.6 if usual else 0.2):
                options[name] = await self._value(seat, command, option)
        return await seat(command, **options)

    async def _value(self, seat, command, option):
        if option.get("choices"):
            return self.random.choice(option["choices"])["value"]
        if option["type"] == _NUMBER:
            return self.random.randint(max(option.get("min_value", 0), -2), min(option.get("max_value", 9), 9))
        if option["type"] == _TEXT:
            offered = await seat.suggestions(command, option["name"]) if option.get("autocomplete") else []
            return self.random.choice(offered if offered and self.random.random() < 0.9 else _WORDS)
        others = {_FLAG: [True, False], _PERSON: list(self.table.seats.values())}
        return self.random.choice(others.get(option["type"], [("file.txt", b"...")]))

    def _answer(self, question):
        return self.random.choice([option["label"] for option in question.get("options", [])] or _WORDS)
