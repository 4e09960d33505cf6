"""Playing as someone who types nothing."""

import sqlite3
from contextlib import closing

from simcord.components import walk_components

TITLES = {
    "burglary": "Burglary",
    "heist": "Fate heist",
    "raid": "Raid",
    "stealth": "2D Stealth",
    "thievery": "Thievery",
}
_BLUE = 1


def blue(message):
    controls = walk_components(list(message.components))
    return [one["label"] for one in controls if one.get("style") == _BLUE and not one.get("disabled")]


def options(reply, prompt):
    (menu,) = (menu for shown, menu in reply.messages[0].menus.items() if shown.startswith(prompt))
    return [option["label"] for option in menu["options"]]


async def go_on(seat, reply):
    """Send the form as it came, or press the blue button of the private answer."""
    if reply.form:
        return await seat.submit()
    (label,) = blue(reply.messages[0])
    return await seat.press(label, on=reply.messages[0])


async def open_a_job(table, system):
    await table.gm("/play")
    await table.gm.choose("Run a game", TITLES[system])
    return await table.gm.press("Open")


async def screen(seat, section, command):
    """The way to any command from `/play`."""
    await seat("/play")
    shown = await seat.choose("Everything else", section)
    while command not in options(shown, "Do what"):
        shown = await seat.choose("Do what", "More…")
    return await seat.choose("Do what", command)


def rows(table, sql):
    with closing(sqlite3.connect(table.database)) as db:
        return db.execute(sql).fetchall()
