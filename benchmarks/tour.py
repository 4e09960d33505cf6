"""Sending every command at its worst, and then using every control and form that comes back."""

from collections import Counter

from benchmarks.client import FILE, FLAG, MENU, NUMBER, PERSON, PLACE
from benchmarks.worlds import long_name
from bot.ui.cards import Route

_DEEPEST = 5
_TRIES = 3
"""Controls of one action that are used before giving up on it. From an inbox, all three are."""
_KEPT_FOR_LAST = {"campaign.delete", "campaign.resign", "privacy.erase"}
"""Putting the records back would not undo these."""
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

    def __init__(self, watch):
        self.watch, self.client = watch, watch.client
        self.accepted = set()
        """Commands, actions and autocompletes that were answered with something other than a refusal."""
        self.sent = set()
        self.refusals = {}
        self._for_gms = {name for name, leaf in self.client.walk() if leaf["description"].startswith("GM: ")}
        self._uses = Counter()
        self._depth = _DEEPEST

    async def visit(self, world, commands, *, briefly=False):
        """After each command and all that follows from it, the campaign's records are put back."""
        rows, leaves, self._uses = world.rows(), self.client.leaves(), Counter()
        self._depth = 1 if briefly else _DEEPEST
        for command in commands:
            options = leaves[command]
            offered = await self._suggestions(world, command, options, every=not briefly)
            said = await self._command(world, world.gm, command, options, offered)
            world.put_back(rows)
            # A player is worth sending too if they may get further, or be given other controls.
            if (said.refused or said.controls) and command not in self._for_gms:
                await self._command(world, world.ada, command, options, offered)
                world.put_back(rows)

    async def send(self, world, name, payload, note=""):
        said = await self.watch(f"{world.name}: {name} {note}".strip(), payload)
        self.sent.add(name)
        if said.refused:
            self.refusals[name] = said.text
        else:
            self.accepted.add(name)
        if said.faulted:
            print(f"  a fault in the bot: {world.name}: {name} {note}")
        return said

    async def run(self, world, seat, command, note="", /, **values):
        return await self.send(world, f"/{command}", self.client.command(seat, command, values), note)

    async def press(self, world, seat, said, label):
        payload = world.pressing(seat, said, label)
        return await self.send(world, Route.parse(payload["data"]["custom_id"]).action, payload, f"[{label}]")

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
                if "odds" in options:
                    await self.run(world, seat, command, f"odds {note}", **given, odds=True)
                await self.follow(world, seat, said, command)
                break
        return said

    async def follow(self, world, seat, said, command, depth=0):
        """The records are put back after each control, so that the next on the same card still makes sense."""
        if depth == self._depth:
            return
        rows = world.rows()
        for action, payload in self._next_steps(world, seat, said):
            if self._uses[action, seat] < _TRIES and action not in _KEPT_FOR_LAST:
                after = await self.send(world, action, payload, f"after /{command}")
                self._uses[action, seat] += 1 if after.refused or (command, depth) == ("inbox", 0) else _TRIES
                await self.follow(world, seat, after, command, depth + 1)
                world.put_back(rows)

    def _next_steps(self, world, seat, said):
        if said.form:
            payload = self.client.submit(seat, said.form, lambda question: _answer(world, question))
            yield Route.parse(said.form["custom_id"].partition("#")[0]).action, payload
        for message, control in said.controls:
            values = None
            if control["type"] == MENU:
                values = [option["value"] for option in control["options"][-control["max_values"] :]]
            yield Route.parse(control["custom_id"]).action, self.client.use(seat, message, control, values)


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


def _answer(world, question):
    if question["type"] == MENU:
        return [question["options"][-1]["value"]]
    usual = world.usual.get(question["custom_id"]) or question.get("value")
    return usual or "9" * min(question["max_length"], 2 if question["max_length"] < 10 else 2_000)
