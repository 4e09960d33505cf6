"""Sending every command at its worst, and then using every control and form that comes back."""

from itertools import product

from benchmarks.client import BUTTON, FILE, FLAG, MENU, NUMBER, PERSON, PLACE
from benchmarks.crawl import KEPT_FOR_LAST, Crawl, family
from benchmarks.worlds import long_name
from bot.ui.cards import Route
from tests.support.loopback import EPHEMERAL

MOVING_OUT = ("campaign create", "campaign bind", "campaign unbind", "campaign gm add", "campaign gm remove")
"""These would take the GM or the channel out of the world."""
_AT_THEIR_WORST = {
    "dice": "20#50d1000000!ro1kh25",
    "skills": "Burglary 4, Stealth 3",
    "words": "nowhere to be found",
    "file": b"E,O",
}
_MILDER_FLAGS = {"remove", "odds", "hidden", "category", "npc"}
"""Set, these make a command do less."""


class Tour:
    """What has been covered is kept across worlds."""

    def __init__(self, watch, actions, only=()):
        """`only` narrows it to some commands, such as `/site add`, or to a whole group with its actions."""
        self.watch, self.client, self.actions, self.only = watch, watch.client, actions, only
        self.accepted = set()
        """Commands, actions and autocompletes that were answered with something other than a refusal."""
        self.refusals = {}
        self.faults = []
        self._for_gms = {name for name, leaf in self.client.walk() if leaf["description"].startswith("GM: ")}
        self._crawls = {}

    def wants(self, name):
        """Of a command, an autocomplete or an action."""
        is_named = any(f"{name} ".startswith(f"{command} ") for command in self.only)
        return is_named or not self.only or f"/{family(name)}" in self.only

    def crawl(self, world):
        if world not in self._crawls:
            self._crawls[world] = Crawl(self, world)
        return self._crawls[world]

    async def visit(self, world, commands, *, briefly=False):
        """After each command and all that follows from it, the campaign's records are put back."""
        rows, leaves = world.rows(), self.client.leaves()
        for command in commands:
            if not self.wants(f"/{command}"):
                continue
            options = leaves[command]
            offered = await self._suggestions(world, command, options, every=not briefly)
            for seat in [world.gm] if command in self._for_gms else [world.gm, world.ada]:
                said, given = await self._command(world, seat, command, options, offered)
                await self.crawl(world).follow(seat, said, f"/{command}", briefly=briefly)
                world.put_back(rows)
                if "odds" in options and not said.refused:
                    await self.run(world, seat, command, "for its odds", **given, odds=True)
                # A player is worth sending too if they may get further, or be given other controls.
                if not (said.refused or said.controls):
                    break

    async def explore(self, world, prefix=""):
        """Look harder in each group that has an unreached action: other commands, buttons and choices."""
        crawl, rows, leaves = self.crawl(world), world.rows(), self.client.leaves()

        def falls_short(name):
            unreached = filter(self.wants, self.actions.keys() - self.accepted - KEPT_FOR_LAST)
            # An inbox can lead into any group.
            return any(family(name) in (family(action), "inbox") and action.startswith(prefix) for action in unreached)

        for command, seat in product(leaves, [world.gm, world.ada]):
            is_bare = not any(option.get("required") for option in leaves[command].values())
            # With no options, a command often gives a list or asks a question.
            if is_bare and command not in MOVING_OUT and falls_short(command):
                await crawl.follow(seat, await self.run(world, seat, command, "with no options"), f"/{command}")
                world.put_back(rows)
        await crawl.take_detours(falls_short)

    async def send(self, world, name, payload, note=""):
        said = await self.watch(f"{world.name}: {name} {note}".strip(), payload)
        if said.refused:
            self.refusals[name] = said.text
        else:
            self.accepted.add(name)
            world.accepted.add(name)
        if said.faulted:
            self.faults.append(f"{world.name}: {name} {note}")
        return said

    async def run(self, world, seat, command, note="", /, **values):
        return await self.send(world, f"/{command}", self.client.command(seat, command, values), note)

    async def press(self, world, seat, said, label):
        payload = world.pressing(seat, said, label)
        return await self.send(world, Route.parse(payload["data"]["custom_id"]).action, payload, f"[{label}]")

    async def use(self, world, seat, said, action):
        """The first control that leads to this action. Of a menu, its last choice is picked."""
        for message, control in said.controls:
            if Route.parse(control["custom_id"]).action == action:
                values = [control["options"][-1]["value"]] if control["type"] == MENU else None
                return await self.send(world, action, self.client.use(seat, message, control, values))
        raise LookupError(f"{world.name}: no {action} in: {said.text}")

    async def press_built(self, world, seat, action, *arguments):
        """A button that only the clock or the luck of the dice would put on a card."""
        control = {"type": BUTTON, "custom_id": Route.to(action, *arguments).custom_id(world.campaign)}
        return await self.send(world, action, self.client.use(seat, {"flags": EPHEMERAL}, control))

    async def _suggestions(self, world, command, options, *, every):
        """The first value that each option suggests."""
        offered = {}
        for name, option in options.items():
            if option.get("autocomplete") and (every or (option.get("required") and name not in world.usual)):
                seat = world.ada if command == "raid move" else world.gm
                known = {key: value for key, value in world.usual.items() if key == "site" and key in options}
                payload = self.client.command(seat, command, known | {name: ""}, focused=name)
                if choices := (await self.send(world, f"/{command} {name}:…", payload)).choices:
                    offered[name] = choices[0]["value"]
        return offered

    async def _command(self, world, seat, command, options, offered):
        """With every option, or failing that with fewer, since many rule one another out."""
        values = {name: worst(world, option, offered) for name, option in options.items()}
        special = world.special.get(command, {})
        values |= special
        required = {name for name, option in options.items() if option.get("required") or name in special}
        fullest = set(options) - _MILDER_FLAGS | required
        plain = required | {name for name in fullest if name in world.usual or name in ("luck", "dominance")}
        tried = []
        for names in (fullest, plain, required):
            if names in tried:
                continue
            tried.append(names)
            given = {name: values[name] for name in names}
            note = "as the GM" if seat is world.gm else "as a player"
            said = await self.run(world, seat, command, note, **given)
            if not said.refused:
                break
        return said, given


def worst(world, option, offered):
    name = option["name"]
    if choices := option.get("choices"):
        return choices[0 if name == "visibility" else -1]["value"]
    if option["type"] == NUMBER:
        return option.get("max_value", 1)
    if option["type"] == FLAG:
        return name != "impotence"
    if option["type"] == PERSON:
        return world.players[1].user
    if option["type"] == PLACE:
        return world.gm.server + 1
    if option["type"] == FILE or name in world.usual or name in _AT_THEIR_WORST:
        return (_AT_THEIR_WORST | world.usual)[name]
    return offered.get(name, long_name(0, "Something new"))
