"""A crew's chances at a site, and the card that opens a job."""

from fractions import Fraction

from bot.core.world import Site
from bot.rules.stealth import prospects, scenes
from bot.rules.stealth.records import Hidden, StealthSheet
from bot.rules.stealth.terms import Attention
from tests.support.state import records_of


async def parts(table):
    return (await table.gm("/site test", site="Bank")).private.splitlines()[2:]


def test_a_searching_guard_adds_locate_and_the_surroundings_help_each_sneak():
    guard = StealthSheet(3, locate=2, attention=Attention.SEARCHING)
    chance = prospects.sneaking([StealthSheet(4), StealthSheet(4, sneak=2)], [guard], surroundings=1)
    assert chance == Fraction(575, 1296) * Fraction(858, 1296)


async def test_everyone_must_pass_each_post_and_one_must_find_what_is_best_hidden(bank):
    await bank.gm("/stealth stash", thing="the ledger", site="Bank", total=12)
    await bank.gm("/stealth stash", thing="a spoon", site="Bank", total=3)
    await bank.gm("/guard add", name="Cole", site="Bank")
    await bank.gm("/guard add", name="Lurker", site="Bank", post="Attic", hidden=True)
    assert await parts(bank) == [
        "- Everyone sneaks past the guards with no post: 29.4%",
        "- Everyone sneaks past Gate: 81%",
        "- Somebody finds the ledger, and all else that is hidden: 66%",
    ]

    bank.next_dice(6, 6)
    await bank.ada("/stealth locate", site="Bank")
    assert len(await parts(bank)) == 2


async def test_an_opened_job_names_no_lesser_thing_and_its_buttons_roll_for_the_presser(game):
    await game.ada("/stealth sheet", awareness=5)
    await game.gm("/site generate", system="stealth", seed=7)
    card = (await game.gm.press("Open")).public
    records = records_of(game)
    site = next(site for site in records.all(Site) if site.name != "Bank")
    lesser = [hidden.thing for hidden in records.all(Hidden) if hidden.thing not in site.description]
    assert len(lesser) == 2
    assert not any(secret in card for secret in ("Awareness", "attentive", *lesser))

    for post, guards in scenes.posts(records, site).items():
        rolling = [one for one in guards if records.need(StealthSheet, one.id).attention is not Attention.INATTENTIVE]
        game.next_dice(6, 6, *[1, 1] * len(rolling))
        result = (await game.ada.press(f"Sneak past {post}")).public
        assert result.startswith("Unnoticed")
        assert f"({post})" in result
    game.next_dice(6, 6)
    assert (await game.ada.press("Search")).public.startswith("Found")
