import pytest


async def set_the_scene(table, awareness=9):
    await table.gm("/campaign start", name="Night Work")
    await table.gm(
        "/stealth guard", name="Brom", site="Bank", awareness=awareness, attention="inattentive", post="Gate"
    )
    await table.ada("/stealth sheet", awareness=5, sneak=2)
    await table.bo("/stealth sheet", awareness=5, willpower=3)


@pytest.fixture
async def bank(table):
    await set_the_scene(table)
    return table


async def attempt(table, seat, command, *faces, **options):
    table.next_dice(*faces)
    return await seat(f"/stealth {command}", **{"site": "Bank"} | options)


async def aware(table):
    return (await table.gm("/stealth aware")).private.splitlines()[1:]
