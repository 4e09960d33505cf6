"""The test of every secret: two campaigns that differ only in secrets look the same to a player."""

import hashlib
import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.core.world import Character, Site
from bot.sandbox.table import Sandbox
from bot.ui.options import unpack
from tests.support import limits
from tests.support.state import records_of

_RANDOM_ID = re.compile(r"\b(?:[0-9a-f]{10}|[0-9]{15,20})\b")
_TIME = re.compile(r"<t:\d+:\w>|\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d")


async def assert_secret(story, one, other, players=("ada", "bo", "cy")):
    """Play `story(table, secret)` with each secret, and compare all that these players were sent or can ask for.

    The GM must be able to tell the two apart, or else the story never used its secret.
    """
    first, second = await _play(story, one, players), await _play(story, other, players)
    for player in players:
        assert first[player] == second[player], f"{player} can tell {one!r} from {other!r}"
    assert first["gm"] != second["gm"], "the secret made no difference, even to the GM"


async def _play(story, secret, players):
    with TemporaryDirectory() as folder:
        async with Sandbox.open(Path(folder) / "footpad.db") as table:
            await story(table, secret)
            assert not table.dice.queue
            told = list(table.log)
            asked = {name: await _look_around(table, table.seats[name], told) for name in (*players, "gm")}
            for message in table.log:
                limits.check_message(message)
            return {
                name: _anonymous([*(_seen(m) for m in table.log if m.visible_to(name)), *answers])
                for name, answers in asked.items()
            }


async def _look_around(table, seat, told):
    """Ask for every page and every autocomplete list, and press every View."""
    for command in ("/inbox", "/site list", "/guard list", "/character list", "/campaign show", "/macro list"):
        await seat(command)
    await seat("/track list")
    stored = records_of(table)
    stored.veiled = seat is not table.gm
    for site in stored.all(Site):
        await seat("/site show", site=site.name)
    for character in stored.all(Character):
        await seat("/character show", character=character.name)
    for button in ("Download CSV", "Fairness"):
        if button in (await seat("/history")).buttons:
            await seat.press(button)
    await _read_recaps(seat)
    # A GM's export lists records in the order of their random ids, so it would always differ.
    for command in ("/undo", "/burglary turn", "/privacy show", *["/campaign export"] * (seat is not table.gm)):
        await seat(command)
    for message in told:
        for label in {"View", "GM view"} & set(message.buttons) if message.only_for is None else ():
            await seat.press(label, on=message)
    if any("Replay" in message.buttons for message in seat.sees):
        await seat.press("Replay")
    return [[command, option, await seat.suggestions(command, option)] for command, option in autocompleted(table)]


async def _read_recaps(seat):
    recap = await seat("/recap")
    for menu, offered in recap.messages[0].menus.items():
        await seat.choose(menu, offered["options"][0]["label"])
    if "Chronicle" in recap.buttons:
        await seat.press("Chronicle")


def autocompleted(table):
    """One command and option for each different list of suggestions."""
    found = {}
    for command in table.bot.table.commands.values():
        for parameter in command.parameters:
            _, option = unpack(parameter)
            if option.suggest:
                found.setdefault((option.suggest, command.gm), (command.name, parameter.name))
    return list(found.values())


def _seen(message):
    files = {name: _readable(name, content) for name, content in message.files.items()}
    return [message.only_for, message.content, message.embeds, message.components, files, message.pings]


def _readable(name, content):
    """A picture has no ids to blank, so its digest will do."""
    return hashlib.sha1(content).hexdigest() if name.endswith((".png", ".gif")) else content.decode("latin-1")


def _anonymous(seen):
    """Number the random ids in order of first appearance, and blank the clock."""
    numbers = {}
    texts = (_TIME.sub("<time>", json.dumps(item, ensure_ascii=False)) for item in seen)
    return [_RANDOM_ID.sub(lambda match: f"<{numbers.setdefault(match[0], len(numbers))}>", text) for text in texts]
