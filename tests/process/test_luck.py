import asyncio

from tests.support.loopback import is_ephemeral, text_of


async def test_twenty_presses_at_once_spend_the_last_use_once(discord, tmp_path):
    async with discord.footpad(tmp_path):
        await discord.slash("/thievery sheet", mastery=3)
        await discord.slash("/thievery learn", talent="Luck Pool")
        for _ in range(2):
            await discord.slash("/thievery trial", attribute="Agility", dc=99, luck=True)
        failure = await discord.slash("/thievery trial", attribute="Agility", dc=99)
        answers = await asyncio.gather(*(discord.send(discord.press(failure, "Try with luck")) for _ in range(20)))
        (rolled,) = (answer for answer in answers if not is_ephemeral(answer))
        assert "0 of 3 uses left" in text_of(rolled)
        assert sum("no luck left" in text_of(answer) for answer in answers) == 19
