import pytest

PIT = {"name": "Pit", "tier": 3, "damage": "Puncturing", "condition": "Restricted", "site": "Bank"}


async def set_up(table, dc=10):
    """Ada is an Expert (d8) with Intelligence tier 4 (d6), Breaching, Luck Pool and Set Trap."""
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/thievery lock", name="Vault", dc=dc, site="Bank")
    await table.ada("/thievery sheet", mastery="Expert", intelligence=4, agility=3, physique=1)
    for talent in ("Breaching", "Luck Pool", "Set Trap"):
        await table.ada("/thievery learn", talent=talent)
    await table.bo("/thievery sheet", mastery="Basic", intelligence=4, perception=4)


@pytest.fixture
async def den(table):
    await set_up(table)
    return table


async def play(table, seat, command, *faces, **options):
    table.next_dice(*faces)
    return await seat(f"/thievery {command}", **options)


async def lay(table, **options):
    """Ada sets the Pit, at Detection DC 9."""
    await table.gm("/thievery grant", character="Ada", supplies=3)
    await table.ada("/inbox")
    await table.ada.press("Open 1")
    return await table.ada("/thievery trap set", **PIT | options)


def headline(reply):
    return reply.public.splitlines()[0]
