"""A whole system in one file, to show that another needs no edit elsewhere."""

from enum import Enum
from typing import Annotated, ClassVar

from msgspec.structs import replace

from bot.campaign import samples
from bot.core.checks import Check, Die, Side
from bot.core.world import Sheet, sheet_of
from bot.ui import Actor, Audience, Card, OddsOnly, Option, System, TableCog, Turn, Visibility, command
from bot.ui.checks import forecast, working
from tests.support.state import campaign_rows


class Purse(Sheet, frozen=True):
    kind = "cutpurse.sheet"
    noun = "purse"
    coins: int = 0


class Verdict(Enum):
    LIFTED = "Lifted"
    CAUGHT = "Caught"


@command("cutpurse lift")
def lift(
    turn: Turn,
    mark: Annotated[int, Option("How wary the mark is", 1, 6)],
    character: Actor = None,
    visibility: Audience = Visibility.PUBLIC,
    odds: OddsOnly = False,
) -> None:
    """Lift a coin"""
    purse = sheet_of(turn.records, Purse, turn.acting(character))
    check = Check(Side((Die(6),)), Side.target("Mark", mark), lambda a, b: list(Verdict)[a.total < b.total])
    if odds:
        turn.reply(forecast("If you lift:", check.odds()))
        return
    result = check.roll(turn.dice)
    turn.records.save(replace(purse, coins=purse.coins + (result.verdict is Verdict.LIFTED)))
    turn.announce(f"### {result.verdict.value}\n{working(result.actor)}")


class Cutpurse(System):
    key = "cutpurse"
    title = "Cutpurse"
    blurb = "one die against a mark"
    guide = "Roll the mark's number or more."
    kinds = (Purse,)

    def sample(self, turn, crew):
        samples.equip(turn.records, crew, [Purse(coins=3)] * len(crew))
        return Card("The market is open.")

    def character_page(self, turn, character):
        return [f"{purse.coins} coins"] if (purse := turn.records.get(Purse, character.id)) else []

    def site_page(self, turn, site):
        return []


class CutpurseCog(TableCog):
    groups: ClassVar = {"cutpurse": "One die against a mark"}
    system = Cutpurse()


async def test_it_gets_help_a_sample_odds_secret_rolls_history_undo_and_export(game):
    await game.add_cog(CutpurseCog)
    assert "one die against a mark" in (await game.ada("/help")).text
    await game.gm("/campaign sample", system="cutpurse")
    await game.ada.press("Join")
    assert "Lifted 33.3%" in (await game.ada("/cutpurse lift", mark=5, odds=True)).private
    game.next_dice(5)
    assert "Lifted" not in (await game.ada("/cutpurse lift", mark=5, visibility="gm")).public
    assert "Lifted" in (await game.gm("/history")).private
    assert "4 coins" in (await game.ada("/character show")).text
    await game.gm("/undo")
    await game.gm.press("Undo")
    assert "3 coins" in (await game.ada("/character show")).text
    (export,) = (await game.gm("/campaign export")).messages
    await game.gm("/campaign import", file=("copy.json", export.files["night-work.json"]))
    await game.gm.press("Import")
    assert campaign_rows(game, "Night Work 2") == campaign_rows(game, "Night Work")
