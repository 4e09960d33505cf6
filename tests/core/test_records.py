import msgspec
import pytest

from bot.core import UserError, names
from bot.core.records import MAX_RECORDS, Named, Record, Records, Stored
from bot.core.world import Character, Site


class Lamp(Record, frozen=True):
    kind = "lamp"
    noun = "lamp"
    version = 2
    upgrades = {1: lambda fields: {"id": fields["id"], "lit": fields["state"] == "on"}}  # noqa: RUF012

    lit: bool


def test_an_older_record_is_upgraded_and_a_newer_one_refused():
    records = Records([Lamp], [("lamp", "a", 1, '{"id":"a","state":"on"}', ""), ("lamp", "b", 3, "{}", "")])
    assert records.get(Lamp, "a") == Lamp(True, id="a")
    with pytest.raises(UserError, match="newer Footpad"):
        records.get(Lamp, "b")


def test_changes_hold_what_was_overwritten_and_skip_what_came_back_the_same():
    records = Records([Lamp], [("lamp", key, 2, f'{{"lit":true,"id":"{key}"}}', "") for key in "ab"])
    records.save(Lamp(False, id="a"), Lamp(False, id="b"), Lamp(True, id="b"))
    assert records.changes() == [("lamp", "a", Stored(2, '{"lit":true,"id":"a"}'), Stored(2, '{"lit":false,"id":"a"}'))]


def test_a_record_that_could_not_be_read_back_is_not_saved():
    records = Records([Site])
    with pytest.raises(msgspec.ValidationError):
        records.save(Site("x" * 81))
    assert records.changes() == []


def test_a_full_campaign_can_shrink_but_not_grow():
    full = [("lamp", str(n), 2, f'{{"lit":true,"id":"{n}"}}', "") for n in range(MAX_RECORDS)]
    records = Records([Lamp], full)
    records.delete(Lamp(True, id="0"))
    assert len(records.changes()) == 1
    records.save(Lamp(True), Lamp(True))
    with pytest.raises(UserError, match="at most 5,000 records"):
        records.changes()


@pytest.mark.parametrize("typed", ["zoe o'neil", "ZOË  O’NEIL", "Zoe\u0308O'Neil", "Ｚoe O´Neil"])
def test_names_match_whatever_their_case_accents_spacing_or_quotes(typed):
    zoe = Character("Zoë O'Neil")
    assert names.find(typed, [Character("Zoe"), zoe], "character") is zoe


def test_a_near_miss_gets_a_suggestion():
    with pytest.raises(UserError, match=r"no site called “Valt”\. Did you mean Vault\?"):
        names.find("Valt", [Site("Vault"), Site("Dock")], "site")


def test_lists_are_kept_but_follow_every_change():
    records, bank = Records([Site, Character]), Site("Bank")
    records.veiled = True
    records.save(bank, Character("Brom", site=bank.id))
    records.all(Character).clear()
    assert [guard.name for guard in records.all(Character)] == ["Brom"]
    records.save(msgspec.structs.replace(bank, hidden=True), Character("Ann"))
    assert [one.name for one in records.all(Character)] == ["Ann"]
    assert [one.name for one in records.all_even_hidden(Character)] == ["Ann", "Brom"]


def test_after_a_change_only_the_records_near_it_are_checked(monkeypatch):
    records, bank, mint = Records([Site, Character]), Site("Bank"), Site("Mint")
    brom = Character("Brom", site=bank.id)
    records.save(bank, mint, brom, Character("Cole", site=mint.id))
    checked = []
    monkeypatch.setattr(Named, "check", lambda record, _: checked.append(record.name))
    assert records.problem_near([("site", bank.id)]) is None
    assert checked == ["Bank", "Brom"]
    records.save(msgspec.structs.replace(bank, name="MINT"))
    assert "shares the name" in records.problem_near([("site", bank.id)])[1]
    records.delete(bank)
    assert records.problem_near([("site", bank.id)])[0] == brom
