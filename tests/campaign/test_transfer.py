import json

import pytest

from bot.campaign import transfer
from bot.core import UserError
from tests.support.state import campaign_rows, query


@pytest.fixture
async def exported(game):
    await game.gm("/stealth guard", name="Zoë “Owl” 🦉", site="Bank", awareness=4)
    await game.ada("/stealth sheet", awareness=5)
    await game.ada("/roll", dice="d6 a label")
    (message,) = (await game.gm("/campaign export")).messages
    assert message.only_for == "gm"
    return message.files["night-work.json"].decode()


async def send(table, content):
    return await table.gm("/campaign import", file=("campaign.json", content))


async def test_an_export_is_readable_and_holds_no_rolls_gms_or_channels(game, exported):
    assert '"name": "Zoë “Owl” 🦉"' in exported
    assert not any(text in exported for text in ("a label", str(game.gm.id), str(game.channel.id)))


async def test_a_file_that_was_saved_again_imports_the_same(game, exported):
    reordered = json.dumps(json.loads(exported), sort_keys=True, indent="\t")
    saves = [exported.encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-be")]
    for number, content in enumerate([*saves, exported.replace("\n", "\r\n").encode(), reordered.encode()], start=2):
        await send(game, content)
        await game.restart()
        await game.gm.press("Import")
        assert campaign_rows(game, f"Night Work {number}") == campaign_rows(game, "Night Work")
        assert (await game.ada("/campaign show")).verdict == f"Night Work {number}"


def item(document, kind, number=0):
    return document["records"][kind]["items"][number]


async def test_a_bad_file_is_refused_with_the_place_and_the_cause_and_changes_nothing(game, exported):
    def edited(change):
        document = json.loads(exported)
        change(document)
        return json.dumps(document).encode()

    cases = [
        (exported[:50].encode(), "at line 4, column 1: It is not valid JSON"),
        (b"", "line 1, column 1"),
        (b'{"a": "\xe9"}', "at byte 8: It is not UTF-8"),
        (b"[" * 100_000, "at line 1: It is nested too deeply"),
        (b" " * (transfer.MAX_FILE + 1), "at most 16 MB"),
        (b"[]", "not a file from /campaign export"),
        (b'{"a": 1, "a": 2}', "given twice"),
        (edited(lambda d: d.update(version=3, novelty=1)), "at version: It was exported by a newer Footpad"),
        (edited(lambda d: d.update(gms=["1"])), "unknown field gms"),
        (edited(lambda d: d.update(read={"gm": [7]})), "at read"),
        (edited(lambda d: d.update(read={"gm": ["a"] * (transfer.MAX_READ + 1)})), "at most 20,000"),
        (edited(lambda d: d.update(name="")), "at name:"),
        (edited(lambda d: d["records"].update(dragon={})), "at records.dragon:"),
        (edited(lambda d: d["records"]["site"].update(version=9)), "newer Footpad"),
        (edited(lambda d: d["records"].pop("site")), "at records.character.items[1]: It refers to a site"),
        (edited(lambda d: item(d, "stealth.sheet").update(sneak=500)), "items[0].sneak: Expected int <= 99"),
        (edited(lambda d: item(d, "site").pop("id")), "It has no id"),
        (edited(lambda d: item(d, "site").update(name="\u202e ")), "site.items[0].name: Expected str of length"),
        (edited(lambda d: d["records"].update({"\ud800\u202e": {}})), "at records.: This Footpad has no such kind"),
        (edited(lambda d: item(d, "site").update(notes="\n" * 20_001)), "items[0].notes: That text has 20,001"),
        (edited(lambda d: item(d, "site").update(notes=[0] * 20_001)), "items[0].notes: It has 20,001 entries"),
        (edited(lambda d: d["records"]["site"].update(items=[{}] * 5_001)), "items[5000]: A campaign holds at most"),
        (edited(lambda d: d["records"]["site"].update(items=["n" * 999] * 2_300)), "at records: There is more here"),
        (b'["[[\\"[",\n' + b"[" * 15 + b"]" * 15 + b",\n" + b"[" * 16, "at line 3: It is nested too deeply"),
        (edited(lambda d: item(d, "character", 1).update(name="ADA")), "shares the name “ada”"),
        (edited(lambda d: item(d, "character", 1).update(owner="1")), "cannot be a guard"),
        (edited(lambda d: d["records"]["site"]["items"].append(item(d, "site"))), "items[1]: Another site has the id"),
    ]
    for content, complaint in cases:
        reply = await send(game, content)
        assert (reply.refused, reply.public) == (True, "")
        assert complaint in reply.private
    assert query(game.database, "SELECT (SELECT count(*) FROM campaigns), count(*) FROM imports") == [(1, 0)]


async def test_importing_takes_a_say_over_the_channel_and_happens_once(game, exported):
    file = ("campaign.json", exported.encode())
    assert (await game.ada("/campaign import", file=file)).refused
    newcomer = await game.other_server("bo")
    first, second = await newcomer("/campaign import", file=file), await newcomer("/campaign import", file=file)
    assert "expired" in (await newcomer.press("Import", on=first)).private
    await newcomer.press("Import", on=second)
    assert "Awareness 4" in (await newcomer("/site show", site="Bank")).private


async def test_stray_spaces_and_invisible_characters_are_tidied_and_named(game, exported):
    document = json.loads(exported)
    document["name"] = "Night  Work"
    item(document, "site")["name"] = "Bank "
    item(document, "character")["name"] = "\u200bAda\u00a0"
    assert (await send(game, json.dumps(document).encode())).private.splitlines()[2:6] == [
        "I took stray spaces or invisible characters out of 3 texts:",
        "- “Night Work” at name",
        "- “Bank” at records.site.items[0].name",
        "- “Ada” at records.character.items[0].name",
    ]
    await game.gm.press("Import")
    assert campaign_rows(game, "Night Work 2") == campaign_rows(game, "Night Work")


@pytest.mark.parametrize("filler", [b"{},", b"0,", b'""', b"[]", b"\\n"])
def test_a_file_with_more_values_than_a_campaign_can_hold_is_refused_unparsed(filler, monkeypatch):
    monkeypatch.setattr(transfer, "_parse", None)
    with pytest.raises(UserError, match="the whole file: There is more here"):
        transfer.read(b"[" + filler * (transfer.MAX_FILE // len(filler) - 1), [])


async def test_a_large_campaign_goes_out_and_comes_in_through_the_worker(game, exported, monkeypatch):
    jobs, run = [], game.bot.table.worker.run

    def noting(server, user, job):
        jobs.append(job.func.__name__)
        return run(server, user, job)

    monkeypatch.setattr(game.bot.table.worker, "run", noting)
    document = json.loads(exported)
    document["records"]["site"]["items"] += [{"id": f"s{n}", "name": f"S {n} ", "notes": "n" * 999} for n in range(60)]
    assert "- and 52 more" in (await send(game, json.dumps(document).encode())).private
    await game.gm.press("Import")
    (message,) = (await game.gm("/campaign export")).messages
    assert len(json.loads(message.files["night-work-2.json"])["records"]["site"]["items"]) == 61
    assert jobs == ["check", "export"]
