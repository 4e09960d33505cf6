"""What is made in secret stays so: to those whom it fools, and to those who pick the same name."""

import pytest

from tests.support.secrecy import assert_secret
from tests.thievery.conftest import headline, play, set_up


async def papers_of(seat):
    return (await seat("/thievery papers")).private.splitlines()[1:]


@pytest.fixture
async def forged(den):
    await play(den, den.ada, "forge", 6, 2, name="Pass", dc=6, visibility="gm")
    return den


async def test_someone_fooled_in_secret_has_only_seen_a_document(forged):
    fooled = await play(forged, forged.gm, "examine", 1, 2, forgery="Pass", character="Bo", visibility="gm")
    assert fooled.verdict == "Fooled"
    assert await papers_of(forged.bo) == ["- Pass: document"]
    assert await papers_of(forged.ada) == ["- Pass: forgery · secret"]
    assert await papers_of(forged.cy) == ["None yet."]
    assert "already a document called Pass" in (await play(forged, forged.bo, "forge", name="Pass", dc=1)).private
    assert "Only a GM" in (await play(forged, forged.bo, "examine", forgery="Pass", tier=7)).private


async def test_the_table_learns_that_it_is_forged_only_when_somebody_spots_it_in_public(forged):
    fooled = await play(forged, forged.gm, "examine", 1, 2, forgery="Pass", character="Bo")
    assert (headline(fooled), fooled.messages[0].only_for) == ("Nothing amiss", "gm")
    assert "Fooled" not in (await forged.bo("/history")).private
    assert (await forged.gm.press("GM view")).verdict == "Fooled"
    assert await papers_of(forged.bo) == await papers_of(forged.cy) == ["- Pass: document"]

    await forged.cy("/thievery sheet", mastery="Basic")
    await play(forged, forged.cy, "examine", 4, 4, forgery="Pass", visibility="gm")
    assert (await papers_of(forged.bo), await papers_of(forged.cy)) == (["- Pass: document"], ["- Pass: forgery"])
    assert headline(await play(forged, forged.gm, "examine", 4, 4, forgery="Pass", tier=3)) == "Spotted"
    assert await papers_of(forged.bo) == ["- Pass: forgery"]


async def test_picking_the_name_of_a_secret_code_or_forgery_shows_nothing():
    async def story(table, name):
        await set_up(table)
        await play(table, table.ada, "encode", 1, name=name, message="Ada's", visibility="gm")
        await play(table, table.ada, "forge", 6, 2, name=name, dc=6, visibility="gm")
        assert not (await play(table, table.bo, "encode", 1, name="Note", message="Bo's")).refused
        assert "Bo's" in (await table.bo.press("Decipher")).private
        assert not (await play(table, table.bo, "forge", 6, 2, name="Note", dc=6)).refused
        assert "knows already" in (await table.bo.press("Examine")).private
        await table.bo("/thievery papers")

    await assert_secret(story, "Note", "Letter", players=("bo", "cy"))


async def test_whoever_knows_of_two_with_one_name_can_tell_them_apart_even_after_an_import(den):
    await play(den, den.ada, "encode", 1, name="Note", message="First", visibility="gm")
    await play(den, den.bo, "encode", 1, name="Note", message="Second", reader="Ada")
    assert "already a code" in (await play(den, den.bo, "encode", name="note", message="Third")).private
    (export,) = (await den.gm("/campaign export")).messages
    await den.gm("/campaign import", file=("campaign.json", export.files["night-work.json"]))
    await den.gm.press("Import")
    assert await den.ada.suggestions("/thievery decipher", "code") == ["Note", "Note 2"]
    for code, message in (("Note", "First"), ("Note 2", "Second")):
        assert (await play(den, den.ada, "decipher", code=code)).private.endswith(message)
