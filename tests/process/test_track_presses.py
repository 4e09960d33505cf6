import asyncio

from tests.support.state import query


async def test_twenty_presses_at_once_on_a_track_lose_none(discord, tmp_path):
    async with discord.footpad(tmp_path):
        await discord.slash("/track add", name="Heat")
        result = await discord.slash("/track change", track="Heat", by=1)
        await asyncio.gather(*(discord.send(discord.press(result, "+1")) for _ in range(20)))
    assert query(tmp_path / "footpad.db", "SELECT body ->> 'value' FROM records WHERE kind = 'track'") == [(21,)]
