"""The test of every secret: two campaigns that differ only in secrets look the same to a player."""

import hashlib
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.core.world import Character, Site
from bot.sandbox.table import Sandbox
from bot.ui.options import unpack
from tests.support import direct, limits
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
    if first["gm"] == second["gm"]:
        # Looking around is most of the work, so the GM does it only if the story itself showed them no difference.
        first, second = await _play(story, one, ["gm"]), await _play(story, other, ["gm"])
    assert first["gm"] != second["gm"], "the secret made no difference, even to the GM"


async def _play(story, secret, people):
    """Gives all that each of these people was sent or can ask for, and all that the GM was sent."""
    with TemporaryDirectory() as folder:
        async with Sandbox.open(Path(folder) / "footpad.db") as table:
            await story(table, secret)
            assert not table.dice.queue
            told = list(table.log)
            answers = {name: await _look_around(table, table.seats[name], told) for name in _distinct(table, people)}
            for message in table.log:
                limits.check_message(message)
            sent = {name: [_seen(m) for m in table.log if m.visible_to(name)] for name in (*people, "gm")}
            return {name: _anonymous([*sent[name], *answers.get(name, [])]) for name in sent}


def _distinct(table, people):
    """Those of whom the database has never heard are all alike, so one of them will do."""
    with closing(sqlite3.connect(table.database)) as connection:
        stored = "\n".join(connection.iterdump()).upper()

    def is_known(name):
        user = str(table.seats[name].id)
        return user in stored or user.encode().hex().upper() in stored

    strangers = [name for name in people if not is_known(name)]
    return [name for name in people if name not in strangers[1:]]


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
    return await _suggestions(table, seat)


async def _read_recaps(seat):
    recap = await seat("/recap")
    for menu, offered in recap.messages[0].menus.items():
        await seat.choose(menu, offered["options"][0]["label"])
    if "Chronicle" in recap.buttons:
        await seat.press("Chronicle")


async def _suggestions(table, seat):
    """Each different list once. There are dozens, so they are asked for directly."""
    found = {}
    for command in table.bot.table.commands.values():
        for parameter in command.parameters:
            _, option = unpack(parameter)
            if option.suggest and (option.suggest, command.gm) not in found:
                items = await direct.suggestions(table, seat, command, option.suggest)
                found[option.suggest, command.gm] = [command.name, parameter.name, items]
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
