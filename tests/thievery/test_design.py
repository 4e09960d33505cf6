"""A crew's chances at a site, against the rules themselves, and the card that opens a job."""

from fractions import Fraction

from bot.core.records import Records
from bot.core.world import Calendar, Character, Site
from bot.rules.thievery import prospects, searches, traps
from bot.rules.thievery.locks import Lock
from bot.rules.thievery.papers import Code
from bot.rules.thievery.rolling import Doer
from bot.rules.thievery.sheets import Thief, onlooker
from bot.rules.thievery.terms import Attribute, Condition, DamageType, Mastery, TrapTier, Verdict
from bot.rules.thievery.traps import Design, Trap
from cogs.thievery import Thievery
from tests.support.dice import brute_force
from tests.support.state import records_of


def test_a_lock_is_tried_until_it_opens_or_is_past_hope():
    novice = {"Ada": Thief(Mastery.UNSKILLED, {Attribute.INTELLIGENCE: 3})}
    # With d4 + d2 against 5, three throws in eight open it. One in eight damages it, and 7 is out of reach.
    assert prospects.picking(novice, Lock("Door", 5)).chance == Fraction(3, 4)
    assert prospects.picking(novice, Lock("Door", 5, damage=2)).chance == 0
    assert prospects.picking(novice, Lock("Door", 4)).chance == 1


def test_the_chance_of_noticing_every_trap_is_that_of_everyone_really_searching():
    records = Records((Site, Character, Calendar, *Thievery.kinds))
    design = Design("Pit", TrapTier.PAINFUL, DamageType.CRUSHING, Condition.RESTRICTED)
    placed = [traps.place(records, design, dc, level) for dc, level in ((5, 1), (3, 1), (4, 3))]
    thieves = {"Ada": onlooker(1, danger_sense=2), "Bo": onlooker(2)}

    def all_are_noticed(dice):
        searched = [searches.search(records, Doer(thief), None, dice, public=True) for thief in thieves.values()]
        noticed = {one.trap_id for search in searched for one in search.findings if one.verdict is Verdict.SUCCESS}
        return len(noticed) == len(placed)

    assert prospects.noticing(thieves, placed).chance == brute_force(all_are_noticed)[True]


async def test_a_hand_made_site_lists_what_is_still_in_the_way(game):
    await game.ada("/thievery sheet", mastery="Unskilled")
    await game.bo("/thievery sheet", mastery="Unskilled", intelligence=1, agility=5)
    await game.gm("/thievery lock", name="Door", dc=5, site="Bank")
    await game.gm("/thievery lock", name="Elsewhere", dc=9, site="Mill")
    await game.gm("/thievery script", name="Note", message="Hello", dc=4, site="Bank")
    await game.gm("/thievery guard", name="Brom", site="Bank", perception=2)
    await game.gm("/thievery guard", name="Cole", site="Bank", perception=3)
    rest = ["- Somebody deciphers Note: 71.9%", "- Bo picks Cole's pocket: 62.5%"]
    report = (await game.gm("/site test", site="Bank")).private.splitlines()
    assert report[1].endswith("is 33.7%.")
    assert report[2:] == ["- Ada opens Door before it breaks: 75%", *rest]

    game.next_dice(4, 2, 1)
    await game.ada("/thievery pick", lock="Door")
    assert (await game.gm("/site test", site="Bank")).private.splitlines()[2:] == rest


async def test_an_opened_job_names_no_trap_and_its_buttons_roll_for_the_presser(game):
    await game.ada("/thievery sheet", mastery="Skilled")
    await game.gm("/site generate", system="thievery", seed=7)
    card = (await game.gm.press("Open")).public
    records = records_of(game)
    (script,) = records.all(Code)
    assert records.all(Trap)
    assert not any(secret in card for secret in ("DC", script.message, *(t.design.name for t in records.all(Trap))))

    game.next_dice(4, 4)
    assert (await game.ada.press("Look for traps")).public.startswith("Noticed")
    for lock in records.all(Lock):
        game.next_dice(4, 2, 1)
        assert (await game.ada.press(f"Pick {lock.name}")).public.startswith("Opened")
    game.next_dice(4, 2, 1)
    assert script.message in (await game.ada.press(f"Decipher {script.name}")).private
