import json

import pytest

from bot.campaign import transfer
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
        (edited(lambda d: item(d, "site").update(name="a\u202eb")), "site.items[0].name: That text has invisible"),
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
