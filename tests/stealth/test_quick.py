from fractions import Fraction

import pytest

from bot.rules.stealth.contests import Ability, Attempt, Verdict
from bot.rules.stealth.records import StealthSheet
from tests.support.dice import brute_force


@pytest.mark.parametrize(
    ("ability", "awareness", "observer", "attention", "extras", "faces", "headline"),
    [
        ("sneak", 5, 9, "inattentive", {"bonus": 2}, (1, 1), "Uncertain: 9 against 9"),
        ("sneak", 5, 5, "attentive", {"locate": 3}, (4, 4, 3, 4), "Unnoticed: 13 against 12"),
        ("sneak", 5, 5, "searching", {"locate": 3}, (4, 4, 3, 4), "Noticed: 13 against 15"),
        ("sneak", 5, 8, "inattentive", {"bonus": 2, "full_speed": True}, (4, 4), "Noticed: 7 against 8"),
        ("hide", 1, 9, "attentive", {"surroundings": -10}, (6, 6, 6, 5), "Unnoticed: 3 against 20"),
        ("swipe", 5, 8, "inattentive", {"surroundings": -10}, (2, 2), "Unnoticed: 9 against 8"),
        ("sneak", 20, 1, "attentive", {}, (5, 6, 6, 6), "Noticed: 31 against 13"),
        ("sneak", 20, 1, "attentive", {}, (6, 6, 6, 6), "Uncertain: 32 against 13"),
        ("sneak", 1, 0, "inattentive", {"surroundings": -10, "full_speed": True}, (1, 2), "Noticed: -6 against 0"),
        ("sneak", 5, 6, "inattentive", {"distraction": 3, "full_speed": True}, (2, 3), "Uncertain: 6 against 6"),
    ],
)
async def test_the_cases(table, ability, awareness, observer, attention, extras, faces, headline):
    table.next_dice(*faces)
    reply = await table.ada(
        "/stealth quick", ability=ability, awareness=awareness, observer=observer, attention=attention, **extras
    )
    assert reply.public.splitlines()[0] == headline


async def test_it_shows_its_working_and_rolls_again(table):
    options = {"ability": "sneak", "awareness": 5, "bonus": 2, "observer": 5, "attention": "searching", "locate": 3}
    table.next_dice(1, 1, 1, 1, 4, 4, 3, 4)
    await table.ada("/stealth quick", surroundings=-1, full_speed=True, **options)
    assert (await table.bo.press("Roll again")).public.splitlines()[1:] == [
        "Bo tries to sneak at full speed: [4, 4] + 5 Awareness + 2 Sneak − 1 surroundings = 14, halved to 7",
        "The observer, searching: [3, 4] + 5 Awareness + 3 Locate = 15",
    ]


@pytest.mark.parametrize(("lead", "ways"), [(0, (575, 146, 575)), (2, (858, 123, 315))])
def test_the_odds(lead, ways):
    check = Attempt(Ability.SNEAK).against(StealthSheet(5 + lead), StealthSheet(5))
    assert check.odds() == {verdict: Fraction(n, 1296) for verdict, n in zip(Verdict, ways, strict=True)}
    assert check.odds() == brute_force(lambda dice: check.roll(dice).verdict)
