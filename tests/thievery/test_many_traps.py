from bot.rules.thievery import searches
from tests.thievery.conftest import PIT


async def test_a_search_tries_only_so_many_traps_and_the_next_takes_up_the_rest(table, monkeypatch):
    monkeypatch.setattr(searches, "MOST_AT_ONCE", 1)
    await table.gm("/campaign start", name="Night Work")
    await table.gm("/site add", name="Bank")
    for name in ("Darts", "Pit"):
        await table.gm("/thievery trap place", dc=2, **PIT | {"name": name})
    await table.ada("/thievery sheet", mastery=3)
    table.dice.otherwise = lambda count, sides: [sides - 1] * count
    found = [(await table.ada("/thievery trap notice")).public for _ in range(2)]
    assert sorted(("Darts" in text, "Pit" in text) for text in found) == [(False, True), (True, False)]
