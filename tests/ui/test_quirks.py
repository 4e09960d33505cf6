"""What Discord's clients get wrong, and what Discord refuses."""

import pytest

from bot.ui import Button, Card, Item, Menu, Nature, Route, TableCog, command


@command("blank", Nature.READS)
def blank(turn):
    """Offer controls that Discord would refuse"""
    route = Route.to("help.page")
    turn.reply(
        Card("Nothing", [Button(" ", route), Menu("Empty", route, []), Menu("Two", route, [Item("a", "a")], exactly=2)])
    )


class Blank(TableCog):
    pass


async def test_blank_labels_and_empty_menus_are_never_sent(table):
    await table.add_cog(Blank)
    (message,) = (await table.ada("/blank")).messages
    assert (list(message.buttons), message.menus) == (["…"], {})


async def test_each_form_has_a_custom_id_of_its_own(game):
    first, second = [(await game.gm("/site edit", site="Bank")).form["custom_id"] for _ in range(2)]
    assert first != second
    assert "Tall" in (await game.gm.submit(description="Tall")).private


@pytest.mark.parametrize("dice", ["1d1+5", "1d1+5 " + "slash " * 30], ids=["short", "with a label that is cut short"])
async def test_a_saved_rolls_suggestion_can_be_sent_as_its_label(table, dice):
    await table.ada("/macro save", name="sword", dice=dice)
    (label,) = await table.ada.suggestions("/roll", "dice")
    assert (await table.ada("/roll", dice=label)).public == (await table.ada("/roll", dice="sword")).public


async def test_cards_print_names_even_of_those_who_have_used_no_command(game):
    await game.ada("/character create", name="Wren")
    await game.gm("/character create", name="Moth", npc=True)
    assert "played by Bo" in (await game.gm("/character give", character="Moth", user=game.bo)).public
    assert "made Cy a GM" in (await game.gm("/campaign gm add", user=game.cy)).public
    await game.restart()
    assert "GM: GM and Cy" in (await game.ada("/campaign show")).private
    assert "Moth: played by Bo (active)\n- Wren: played by Ada" in (await game.gm("/character list")).private
    assert (await game.gm("/history", player=game.ada)).private.startswith("History · Ada")
    assert not any("<@" in message.markdown for message in game.log)
