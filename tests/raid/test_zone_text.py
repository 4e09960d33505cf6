"""Zones as people type, paste and save them."""

from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.core import UserError
from bot.rules.raid import maps, zone_text
from bot.rules.raid.legend import MARKS
from tests.raid.test_at_the_table import draw

CASES = Path(__file__).parent / "zones"
SAID = {
    "blank-lines.txt": "Blank lines between the rows were left out.",
    "coordinates.txt": "The numbers down the side were read as coordinates.",
    "empty-cells.csv": "Empty cells were read as floor.",
    "empty-cells.tsv": "Empty cells were read as floor.",
    "excel-tabs.txt": "with tabs between its squares",
    "on-the-fence.txt": "",
    "phone-capitals.txt": "V as v",
    "right.txt": "",
    "row-in-a-cell.csv": "with a whole row in each cell",
    "semicolons.csv": "with semicolons between its squares",
    "spaces-for-floor.txt": "Spaces were read as floor.",
    "spreadsheet.csv": "with commas between its squares",
}


async def in_the_form(table, site):
    return (await table.gm("/raid zone", site=site)).questions["map"]["value"]


@pytest.mark.parametrize("folder", ["lit", "dark"])
async def test_each_file_gives_the_right_zone_attached_or_pasted_and_the_reply_says_how_it_was_read(table, folder):
    await table.gm("/campaign start", name="Night Work")
    right = (CASES / folder / "right.txt").read_text().strip()
    for case in sorted((CASES / folder).iterdir()):
        attached = await table.gm("/raid zone", site="Mint", file=(case.name, case.read_bytes()))
        pasted = await draw(table, case.read_text().strip(), "Keep")
        for site, reply in (("Mint", attached), ("Keep", pasted)):
            assert not reply.refused, case.name
            assert await in_the_form(table, site) == right, case.name
            assert SAID[case.name] in reply.private
            assert bool(SAID[case.name]) == (" read " in reply.private or "left out" in reply.private)


@pytest.mark.parametrize(
    ("text", "rows", "note"),
    [
        ("#,.,E", "#.E", "put a space between every two squares"),
        ("X,_,O\n#,_,#\nE,+,<", "X_O #_# E+<", "with commas"),
        ("#, ., O\n#, ., E", "#.O #.E", "with commas"),
        ("#,.,O,,#\n#,.,E,.,#", "#.O.# #.E.#", "Empty cells"),
        ("#,,O\n#,,E", "#,,O #,,E", "attach it as a .csv file"),
        ("E,v,O", "E,v,O", "The commas were read as dark floor"),
        ("E , . , O", "E,.,O", "spaces between the squares"),
        (";;;\n;#;O\n;;;\n;E;.", "#O E.", "Empty rows or columns were left out"),
        ("#;;O\n;;\nE;;#", "#.O ... E.#", "Empty cells"),
        ("#\t\tO\nE\t#", "#.O E#.", "Empty cells"),
        ("sep=;\n#;O\nE;.", "#O E.", "“sep=”"),
        ('The Mint\n""\n#\t\tO\n#\t\tE', "#.O #.E", "“The Mint”"),
        ("|#|O|\n|E|.|", "#O E.", "with bars"),
        (",A,B,C\n1,#,,O\n2,#,,E", "#.O #.E", "coordinates"),
        ("\tA\tB\n1\t#\tO\n2\tE\t.", "#O E.", "coordinates"),
        ("ABCD\nE..O", "E..O", "coordinates"),
        ("1,,O\n2E,#", ",,O E,#", "coordinates"),
        ("\n".join(f"{row:<2} E #" for row in range(1, 11)), "E.# " * 10, "Spaces were read as floor"),
        ("  O  \n#   #\n     \nE   #", "..O.. #...# ..... E...#", "Spaces were read as floor"),
        ("E\u00a0\u00a0O\n#,,#", "E..O #,,#", "Spaces were read as floor"),
        ("e…o\nx.t.V", "E...O X.T.v", "e as E, o as O, t as T, x as X and V as v"),
        ("ABC\nE.O", "ABC E.O", None),
        ("```txt\nE.O\n```", "E.O", None),
        ("E..\n    ..O", "E.. ..O", None),
        ("\uff25\u200b\uff0e\uff2f", "E.O", None),
    ],
)
def test_readings(text, rows, note):
    reading = zone_text.read(text)
    assert reading.rows == tuple(rows.split())
    assert note in " ".join(reading.notes) if note else not reading.notes


def test_in_a_csv_file_commas_separate_unless_the_cells_would_not_be_squares():
    assert zone_text.read("#,,O\n#,,E", is_csv=True).rows == ("#.O", "#.E")
    assert zone_text.read("X__O\n,,#,\nE,+<", is_csv=True).rows == ("X__O", ",,#,", "E,+<")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#;..;O\n#;.;E", "Row 1, column 2: this cell has 2 characters"),
        ("#,..,O\n#,.,E", "Row 1, column 2: this cell has 2 characters"),
        ("#;.;O\n#;E", "Row 2, column 3: this row has 2 squares"),
        ("#\tO\n\tE\t.", "Row 2, column 3: this row has 3 squares"),
        ("E..;\n....", "';' is not in the legend"),
        ('"E,.\n..', "quotation mark"),
        ("#. O\n#..E", "could be floor or a slip"),
        (";;\n;;", "empty"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        maps.read(text)


async def test_a_refusal_says_how_the_text_was_read_and_a_title_stays_text(table):
    await table.gm("/campaign start", name="Night Work")
    refusal = (await draw(table, "#;?\nE;.")).private
    assert "(B1): '?' is not in the legend. It was read as a spreadsheet" in refusal
    assert "**Mint**" in (await draw(table, "**Mint**\nE.O")).private


@given(
    st.integers(1, 6).flatmap(
        lambda width: st.lists(
            st.text(sorted(MARKS) + [","] * 20, min_size=width, max_size=width), min_size=1, max_size=4
        )
    )
)
@example(["E,.,O", "#,.,#"])
@example([",E", ".,"])
@settings(max_examples=100)
def test_any_zone_comes_back_from_its_form_unchanged(rows):
    assert zone_text.read(zone_text.written(tuple(rows))).rows == tuple(rows)


async def test_a_zone_whose_commas_look_like_separators_is_kept_and_offered_spaced_out(table):
    await table.gm("/campaign start", name="Night Work")
    await draw(table, "E , . , O")
    assert await in_the_form(table, "Mint") == "E , . , O"
    assert not (await table.gm("/raid start", site="Mint")).refused
