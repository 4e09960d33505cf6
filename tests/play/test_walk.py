"""Every screen, as a GM and as a player."""

import pytest

from tests.play.steps import TITLES, blue, options, rows

FOR_THOSE_WITH_AUTHORITY = {
    "campaign bind",
    "campaign create",
    "campaign gm add",
    "campaign gm remove",
    "campaign import",
    "campaign sample",
    "campaign unbind",
}
NOT_ONCE_STARTED = {"play", "campaign start"}
TURNING = ("More…", "Previous…")


def registered(nodes, path=""):
    """Each command as Discord has it, with whether it is marked as the GM's."""
    for node in nodes:
        name = f"{path} {node['name']}".strip()
        if inner := [option for option in node.get("options") or [] if option["type"] <= 2]:
            yield from registered(inner, name)
        else:
            yield name, node["description"].startswith("GM: ")


@pytest.fixture
async def busy(table):
    await table.gm("/campaign start", name="Night Work")
    for system in TITLES:
        sample = await table.gm("/campaign sample", system=system)
    await table.ada.press("Join", on=sample.messages[0])
    return table


def assert_leads_on(reply):
    """A form, a game's panel, or a card with a way home. A refusal leaves the card that was pressed."""
    assert "went wrong on my side" not in reply.text
    in_place = [message for message in reply.messages if message.edited and message.only_for]
    assert reply.form or in_place or reply.refused
    for message in in_place:
        assert {"Home", "Refresh", "↻"} & message.buttons.keys(), message.text
        assert len(blue(message)) <= 1, message.text


async def entries(seat, section):
    """The section's commands, each with the number of its page."""
    await seat("/play")
    shown, found, page = await seat.choose("Everything else", section), [], 0
    while True:
        labels = options(shown, "Do what")
        found += [(label, page) for label in labels if label not in TURNING]
        if "More…" not in labels:
            return found
        shown, page = await seat.choose("Do what", "More…"), page + 1


async def send_as_it_comes(seat, reply):
    """Take the first of whatever has to be picked, and answer what has to be typed with a small number."""
    for _ in range(5):
        card = reply.messages[0] if reply.messages else None
        if reply.form:
            needed = {key: one for key, one in reply.questions.items() if one.get("required", True)}
            if any(one["type"] not in (3, 4) for one in needed.values()):
                return
            answers = {key: one["options"][0]["label"] if one["type"] == 3 else "2" for key, one in needed.items()}
            assert_leads_on(await seat.submit(**answers))
            return
        if reply.refused or "Short cut" not in card.text or card.text.startswith("Done."):
            return
        if blue(card):
            reply = await seat.press(blue(card)[0], on=card)
        else:
            wanted = next(line[2:].partition(":")[0] for line in card.text.splitlines() if "to be picked" in line)
            reply = await seat.choose(f"{wanted}…", options(reply, f"{wanted}…")[0], on=card)
        assert_leads_on(reply)


@pytest.mark.parametrize("who", ["gm", "ada"])
async def test_the_screens_reach_every_command_that_a_person_may_use_and_no_other(busy, who):
    seat, reached = busy.seats[who], set()
    for section in options(await seat("/play"), "Everything else"):
        for label, page in await entries(seat, section):
            await seat.choose("Everything else", section, on=(await seat("/play")))
            for _ in range(page):
                await seat.choose("Do what", "More…")
            opened = await seat.choose("Do what", label)
            ((command,),) = rows(busy, "SELECT command FROM drafts ORDER BY rowid DESC LIMIT 1")
            reached.add(command)
            assert_leads_on(opened)
            if command not in ("campaign create", "campaign unbind", "campaign bind"):
                await send_as_it_comes(seat, opened)
            for message in [message for message in seat.sees if message.only_for][:-1]:
                await busy.delete(message)

    commands = dict(registered(busy.commands))
    allowed = commands.keys() - NOT_ONCE_STARTED
    if who == "ada":
        allowed = {name for name in allowed if not commands[name]} - FOR_THOSE_WITH_AUTHORITY
    assert reached == allowed
