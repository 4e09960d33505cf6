from tests.burglary import steps
from tests.support.state import query


async def set_up(table):
    await steps.set_up(table)
    await table.gm("/campaign pace", hours=24)


async def submit(seat, *crew, **options):
    await steps.draft(seat, *crew, **options)
    return await seat.press("Submit")


def said(reply):
    """The first line of each new public message, and whom it pinged."""
    new = (message for message in reply.messages if message.only_for is None and not message.edited)
    return [(message.text.splitlines()[0], sorted(message.pings)) for message in new]


def card(table):
    (found,) = (one for one in table.cy.sees if one.text.startswith("Burglary: turn") and not one.only_for)
    return found


def hours_left(table):
    """By the turn's card."""
    due = int(card(table).markdown.split("<t:")[1].split(":")[0])
    return round((due - table.now) / 3_600)


def stored_waits(table):
    return query(table.database, "SELECT * FROM waits")


REMINDER = ("A reminder.", ["bo", "cy"])
CLOSED = ("Burglary's turn 1 is closed: its deadline has passed.", ["gm"])
FOR_THE_GM = ("A reminder. Something is waiting for the GM.", ["gm"])
