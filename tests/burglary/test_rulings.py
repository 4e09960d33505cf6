"""The rulings in the guide that the stories in test_jobs.py do not hold."""

from tests.burglary.steps import ask_an_insider, draft, hand_in, open_first, resolve, set_up


async def believed(seat):
    return (await seat("/burglary plan", site="Hall")).private


async def test_one_safecracker_serves_the_crew_and_every_safe_counts(table):
    await set_up(table, safes=2)
    await table.cy("/burglary sheet", safecracker=True)
    review = (await hand_in(table, table.ada, table.cy)).private
    assert review.count("- A safe to crack: major disadvantage") == 2
    assert "net −6" in review


async def test_a_waived_lock_counts_again_in_the_next_plan(table):
    await set_up(table, locks=1)
    await hand_in(table, table.bo)
    await table.gm.choose("Reweigh", "A lock to pick")
    assert "net 0" in (await table.gm.submit(weight="Nothing")).private
    await resolve(table, 3)
    assert "net −1" in (await hand_in(table, table.bo)).private


async def test_a_crew_pools_what_its_members_know(hall):
    await hall.cy("/burglary case", site="Hall", method="stakeout")
    assert "Security: not known" in await believed(hall.ada)
    assert "Security: Well-Secured" in (await draft(hall.ada, hall.cy)).private


async def test_a_stakeout_is_trusted_over_a_later_rumour(table):
    await set_up(table, "Stronghold", reputation="Wide Open")
    await table.ada("/burglary case", site="Hall", method="stakeout")
    await table.ada("/burglary case", site="Hall", method="rumour")
    assert "Security: Stronghold" in await believed(table.ada)


async def test_an_insider_is_trusted_over_a_later_stakeout(hall):
    await ask_an_insider(hall, hall.ada, "Traitor")
    await hall.gm.submit(levels="Outside: Wide Open")
    await hall.ada("/burglary case", site="Hall", method="stakeout")
    assert "Security: Wide Open" in await believed(hall.ada)


async def test_of_two_stakeouts_the_later_is_trusted(hall):
    await hall.ada("/burglary case", site="Hall", method="stakeout")
    await hall.gm("/burglary secure", site="Hall", level="Airtight")
    await hall.cy("/burglary case", site="Hall", method="stakeout")
    assert "Security: Airtight" in (await draft(hall.ada, hall.cy)).private


async def test_only_inside_information_reveals_locks_and_safes(table):
    await set_up(table, "Stronghold", reputation="Stronghold", locks=1, safes=2)
    for method in ("rumour", "stakeout"):
        learnt = await table.ada("/burglary case", site="Hall", method=method)
        assert "- Outside: Stronghold" in learnt.private.splitlines()
    await ask_an_insider(table, table.ada, "Tell the truth")
    assert "- Outside: Stronghold, 1 lock, 2 safes" in (await open_first(table.ada)).private


async def test_advantages_and_warnings_follow_a_character_until_they_are_forgotten(hall):
    await hall.bo("/burglary case", site="Hall", method="stakeout")
    await open_first(hall.gm)
    await hall.gm.press("The guards have had word")
    await ask_an_insider(hall, hall.bo, "Add an advantage")
    await hall.gm.submit(advantage="A spare key")
    await hall.bo("/burglary case", site="Hall", method="stakeout")
    await hand_in(hall, hall.bo)
    await hall.gm.choose("Reweigh", "A spare key")
    assert "A spare key: nothing" in (await hall.gm.submit(weight="Nothing")).private
    await resolve(hall, 3)
    await hall.gm.press("Grant an advantage")
    await hall.gm.submit(factor="A drugged watch")

    for _ in range(2):
        review = (await hand_in(hall, hall.bo)).private
        assert "A spare key: minor advantage" in review
        assert "A drugged watch: major advantage" in review
        assert "The guards have had word: minor disadvantage (hidden)" in review
        await resolve(hall, 3)

    await hall.gm("/burglary forget", character="Bo", site="Hall")
    assert "Factors" not in (await hand_in(hall, hall.bo)).private
