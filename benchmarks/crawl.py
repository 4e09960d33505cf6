"""Using the controls and forms that come back, and building the buttons that no card has offered."""

import inspect
from collections import Counter, defaultdict
from enum import Enum
from functools import partial
from itertools import islice, product
from typing import NamedTuple

from benchmarks.client import BUTTON, MENU, Seat
from bot.ui.cards import Route
from bot.ui.turn import INBOX
from tests.support.loopback import EPHEMERAL

_TRIES = 4
"""Refusals of one action, for one person, before giving up on it."""
_DETOURS = 6
"""The other buttons and menu choices of one action that are kept, in case something is left unreached."""
_GUESSES = 12
"""Sets of arguments that are tried for a button that is built here."""
KEPT_FOR_LAST = {"campaign.delete", "campaign.resign", "campaign.bind", "campaign.unbind", "privacy.erase"}
"""Putting the records back would not undo these."""


def family(name):
    """The first word of a command or an action."""
    return name.lstrip("/").replace(".", " ").split()[0]


class Step(NamedTuple):
    seat: Seat
    action: str
    label: str
    payloads: list[dict]
    """The next is sent only if the last was refused."""


class Detour(NamedTuple):
    """A step that was passed over."""

    rank: int
    about: str
    """The command or action whose group it may lead further into."""
    step: Step
    difference: set[tuple]
    """Between the rows when it was offered and those at the start."""


class Crawl:
    """In one world. The records are put back after each control, so that the next on its card still makes sense."""

    def __init__(self, tour, world):
        self.tour, self.world, self.client = tour, world, tour.client
        self._used, self._refusals = set(), Counter()
        self._start = world.rows()
        self._detours: list[Detour] = []
        self._passed_over = defaultdict(set)
        """The labels of the detours, for each person and action."""
        self._offered = defaultdict(dict)
        """By family and parameter, the arguments that cards have held."""

    async def follow(self, seat, said, origin, *, briefly=False):
        """Use each action once for each person. Briefly, nothing but a form is used that they lead on to."""
        rows = self.world.rows()
        for step in self._next_steps(seat, said):
            key = step.seat, step.action
            if step.action in KEPT_FOR_LAST:
                continue
            if key not in self._used and self._refusals[key] < _TRIES:
                await self._take(step, origin, rows, briefly=briefly)
            elif step.action == INBOX:
                # What is new in an inbox belongs to whatever sent word of it.
                self._pass_over(step, origin, rows)
            else:
                self._pass_over(step, step.action, rows)

    def _pass_over(self, step, about, rows):
        labels = self._passed_over[step.seat, step.action, about]
        if len(labels) < _DETOURS and step.label not in labels:
            labels.add(step.label)
            rank = 0 if step.action == INBOX else len(labels)
            self._detours.append(Detour(rank, about, step, rows ^ self._start))

    async def take_detours(self, is_wanted):
        """Go back to the steps that were passed over, for as long as more is wanted from their groups."""
        rows = self.world.rows()
        while wanted := [detour for detour in self._detours if is_wanted(detour.about)]:
            detour = min(wanted, key=lambda one: one.rank)
            self._detours.remove(detour)
            self.world.put_back(self._start ^ detour.difference)
            await self._take(detour.step, "a detour", rows)

    async def sweep(self, *prefixes, briefly=False):
        """Build a button for each action that has not been accepted here, from the names of its parameters."""
        world, rows = self.world, self.world.rows()
        for name, action in self.tour.actions.items():
            if name.startswith(prefixes) and name not in KEPT_FOR_LAST and self.tour.wants(name):
                seats = [world.gm] if action.gm else [world.ada, world.gm]
                for (control, values), seat in product(self._built(action), seats):
                    if name not in world.accepted:
                        payload = self.client.use(seat, {"flags": EPHEMERAL}, control, values)
                        await self._take(Step(seat, name, "", [payload]), "being built", rows, briefly=briefly)

    async def _take(self, step, origin, rows, *, briefly=False):
        for payload in step.payloads:
            said = await self.tour.send(self.world, step.action, payload, f"after {origin}")
            if not said.refused:
                self._used.add((step.seat, step.action))
                if said.form or not briefly:
                    await self.follow(step.seat, said, step.action, briefly=briefly)
                break
        else:
            self._refusals[step.seat, step.action] += 1
        self.world.put_back(rows)

    def _next_steps(self, seat, said):
        """What is on a public card is used by both the GM and a player."""
        if said.form:
            route = Route.parse(said.form["custom_id"].partition("#")[0])
            payloads = [self.client.submit(seat, said.form, answer) for answer in (self._fullest, self._mildest)]
            yield Step(seat, route.action, said.form["title"], payloads)
        for message, control in said.controls:
            route = Route.parse(control["custom_id"])
            action = self.tour.actions[route.action]
            for parameter, argument in zip(action.parameters, route.arguments, strict=False):
                self._offered[family(route.action), parameter.name][argument] = None
            if message.get("flags", 0) & EPHEMERAL:
                users = [seat]
            else:
                users = [self.world.gm] if action.gm else [self.world.gm, self.world.ada]
            for user, (label, values) in product(users, _choices(control)):
                yield Step(user, route.action, label, [self.client.use(user, message, control, values)])

    def _fullest(self, question):
        if question["type"] == MENU:
            return [question["options"][-1]["value"]]
        usual = self.world.usual.get(question["custom_id"]) or question.get("value")
        return usual or "9" * min(question["max_length"], 2 if question["max_length"] < 10 else 2_000)

    def _mildest(self, question):
        if question["type"] == MENU:
            return [question["options"][0]["value"]] if question.get("required", True) else []
        return question.get("value") or ("2" if question.get("required", True) else "")

    def _built(self, action):
        """Controls that lead to it, each with its values. A menu's must be in `world.special`, under `chosen`."""
        special = self.world.special.get(action.name, {})
        source = inspect.getsource(action.run.func if isinstance(action.run, partial) else action.run)
        if "turn.fields" in source or ("turn.chosen" in source and "chosen" not in special):
            return
        names = [parameter.name for parameter in action.parameters]
        guesses = [
            [special[parameter.name]] if parameter.name in special else self._guesses(action, parameter)
            for parameter in action.parameters
        ]
        for arguments in islice(product(*guesses), _GUESSES):
            given = dict(zip(names, arguments, strict=True))
            if "stamp" in given:
                given["stamp"] = self.world.stamp_of(arguments[0])
            custom_id = Route.to(action.name, *given.values()).custom_id(self.world.campaign)
            yield {"type": MENU if "chosen" in special else BUTTON, "custom_id": custom_id}, special.get("chosen")

    def _guesses(self, action, parameter):
        kind, name, system = parameter.annotation, parameter.name, family(action.name)
        offered = list(self._offered[system, name])
        if name == "stamp" or name.startswith("_"):
            return ["0"]
        if kind is bool:
            return [False]
        if kind is int:
            return offered or [1 if name == "number" else 0]
        if inspect.isclass(kind) and issubclass(kind, Enum):
            return offered or list(kind)[:1]
        return self.world.ids_for(system, name) or offered


def _choices(control):
    """A button's label, or as much as may be picked from the end of a menu, and then from its start."""
    if control["type"] != MENU:
        return [(control["label"], None)]
    options, most = control["options"], control["max_values"]
    return [(pick[0]["label"], [option["value"] for option in pick]) for pick in (options[-most:], options[:most])]
