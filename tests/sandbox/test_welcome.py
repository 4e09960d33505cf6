"""The card on which the browser demo opens."""

import pytest

from bot.sandbox import demo, welcome
from tests.play.steps import blue, open_a_job
from tests.support import limits


@pytest.mark.parametrize("empty", [True, False], ids=["a new server", "the samples"])
async def test_nothing_on_the_card_is_refused_to_anyone(empty):
    async with demo.table(empty=empty) as table:
        await welcome.post(table, kept=False)
        card = table.cy.sees[-1]
        limits.check_message(card)
        assert "You start as GM" in card.text
        assert "Viewing as" in card.text
        assert (list(card.buttons), blue(card)) == (
            ["Roll some dice", "Play a solo job", "Open /play"],
            ["Play a solo job"],
        )
        for seat in table.seats.values():
            await seat.press("Roll some dice", on=card)
            assert "rolled 2d6" in (await seat.submit()).public
            for home in (await seat.press("Open /play", on=card), await seat("/play")):
                assert not home.refused
                assert ("Run a game…" in home.messages[0].menus) is empty
        for seat in (table.gm, table.ada):
            assert "Play for me" in (await seat.press("Play a solo job", on=card)).buttons
        assert card in table.cy.sees


async def test_a_visitor_can_run_a_first_game_after_trying_the_card(table):
    await welcome.post(table, kept=False)
    await table.ada.press("Roll some dice")
    await table.ada.submit()
    assert "Join" in (await open_a_job(table, "stealth")).buttons
