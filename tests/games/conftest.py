import pytest

from tests.games.race import RaceCog


def board(table):
    (only,) = [message for message in table.cy.sees if message.text.startswith("The race")]
    return only


@pytest.fixture
async def race(table):
    await table.add_cog(RaceCog)
    await table.gm("/campaign sample", system="race")
    for player in (table.ada, table.bo):
        await player.press("Join", on=board(table))
    return table


def hurry(table):
    """Judge each generated site by two games. The designers go to the worker with this set."""
    for system in table.bot.table.systems:
        system.designer = type(system.designer)()
        system.designer.trial_games, system.designer.plans = 2, 1


@pytest.fixture
def hurried(table):
    hurry(table)
    yield table
    for system in table.bot.table.systems:
        del system.designer
