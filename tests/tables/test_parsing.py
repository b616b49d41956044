import random

import pytest

from rolls.tables.parsing import TableError, parse
from rolls.tables.rows import as_text
from rolls.tables.validators import validate_dice, validate_rows

HALVES = [(1, 3, "Rain"), (4, 6, "Fog, thick")]
THREE = [(1, 1, "Rain"), (2, 2, "3 wolves"), (3, 3, "1d6 bats")]
LONG = "A smuggler waves at you from a hatch"
READ = [
    ("Rain\n3 wolves\n\n1d6 bats\n", "1d3", THREE),
    ("- Rain\n- 3 wolves\n- 1d6\n  bats", "1d3", THREE),
    ("d3 Weather\nRain\n3 wolves\n1d6 bats", "1d3", THREE),
    *((f"1{mark}Rain\r\n2{mark}3 wolves\r\n3{mark}1d6 bats", "1d3", THREE)
      for mark in (" ", ". ", ") ", ": ", "\t", " - ", " – ", " | ", ",", ";")),
    ("1. Rain\n1. 3 wolves\n1. 1d6 bats", "1d3", THREE),
    ("1\nRain\n2\n3 wolves\n3\n1d6 bats", "1d3", THREE),
    *((f"1{dash}3 Rain\n4{dash}6 Fog, thick", "1d6", HALVES) for dash in (*"-‐‑‒–—−", " - ", " to ", "--")),
    ("1-3 - Rain\n4-6 - Fog, thick", "1d6", HALVES),
    ("| d6 | Weather |\n|:-:|---|\n| **1–3** | Rain |\n| 4–6 | Fog, thick |", "1d6", HALVES),
    ('Roll,Result\n1-3,Rain\n4-6,"Fog, thick"', "1d6", HALVES),
    ("From\tTo\tResult\n1\t3\tRain\n4\t6\tFog, thick", "1d6", HALVES),
    ("d6 Weather\n1-3 Rain\nd6 Weather\n4+ Fog, thick", "1d6", HALVES),
    ("1\tA\t3\tC\n2\tB\t4\tD", "1d4", [(1, 1, "A"), (2, 2, "B"), (3, 3, "C"), (4, 4, "D")]),
    ('1\t"Halt!" he says\tLoud\n2\tB', "1d2", [(1, 1, '"Halt!" he says · Loud'), (2, 2, "B")]),
    ("01-50 A\n51-99 B\n00 C", "1d100", [(1, 50, "A"), (51, 99, "B"), (100, 100, "C")]),
    ("01-95 A\n96-00 B", "1d100", [(1, 95, "A"), (96, 100, "B")]),
    ("00-49 A\n50-99 B", "1d100-1", [(0, 49, "A"), (50, 99, "B")]),
    ("1-9 A\n0 B", "1d10", [(1, 9, "A"), (10, 10, "B")]),
    ("1-5 A\n6+ B", "1d6", [(1, 5, "A"), (6, 6, "B")]),
    ("2 or less: A\n3-5: B\n6 or more: C", "1d6", [(1, 2, "A"), (3, 5, "B"), (6, 6, "C")]),
    ("2-6 A\n7 B\n8-12 C", "2d6", [(2, 6, "A"), (7, 7, "B"), (8, 12, "C")]),
    ("2-6 A\n7-9 B\n10+ C", "2d6", [(2, 6, "A"), (7, 9, "B"), (10, 12, "C")]),
    ("3-10 A\n11-18 B", "3d6", [(3, 10, "A"), (11, 18, "B")]),
    ("11-36 A\n41-66 B", "1d66", [(11, 36, "A"), (41, 66, "B")]),
    ("1-65 A\n66 B", "1d67rr67", [(1, 65, "A"), (66, 66, "B")]),
    (f"1 {LONG}\n10 feet up, one-\neyed.\n2 Fog", "1d2", [(1, 1, f"{LONG} 10 feet up, one-eyed."), (2, 2, "Fog")]),
    ("1. Fall and take\n2 damage\n2. Fog", "1d2", [(1, 1, "Fall and take 2 damage"), (2, 2, "Fog")]),
    ("3 wolves\n2 bats\nFog", "1d3", [(1, 1, "3 wolves"), (2, 2, "2 bats"), (3, 3, "Fog")]),
    ("2-3 wolves\nFog\n1-4 bats", "1d3", [(1, 1, "2-3 wolves"), (2, 2, "Fog"), (3, 3, "1-4 bats")]),
    ("10\n50", "1d2", [(1, 1, "10"), (2, 2, "50")]),
    ("1,000 credits\n2,500 credits", "1d2", [(1, 1, "1,000 credits"), (2, 2, "2,500 credits")]),
]  # fmt: skip


@pytest.mark.parametrize(("text", "dice", "rows"), READ)
def test_a_table_is_read_as_people_have_it_and_again_when_edited(text, dice, rows):
    table = parse(text)
    assert (table.dice, [(row.low, row.high, row.text) for row in table.rows]) == (dice, rows)
    assert parse(as_text(table.rows), dice).rows == table.rows


@pytest.mark.parametrize(
    ("text", "dice", "message"),
    [
        (" \n", "", "no rows"),
        *(
            (f"{header}\r\n", "", "only a header")
            for header in ("d6,Result", "Roll\tWeather", '"1d20";"Loot"', "Omen,d8", "From,To,Omen", "d6 Weather")
        ),
        ("Weather\n\nRoll,Result", "", "only a header"),
        ("Result", "d6", "only a header"),
        ("| d6 | Result |\n|---|---|", "", "only a header"),
        ("1-2 A\n5-6 B", "", "gap: on 1d6, no row has 3–4"),
        ("1 A\n2 B\n4 C", "", "no row has 3"),
        ("1 a\n3 b\n4 c", "", "no row has 2"),
        ("1-3 A\n3-6 B", "", "overlap: more than one row has 3"),
        ("1 A\n2 B\n2 C\n3 D", "", "more than one row has 2"),
        (f"1 {LONG}\n2 {LONG}\n2 {LONG}\n3 D", "", "more than one row has 2"),
        ("1-3 A\n4-6 B", "d8", "no row has 7–8"),
        ("11-35 A\n41-66 B", "", "no row has 36"),
        ("1 A\n6-2 B", "", "runs backwards"),
        ("1. A\n2.\n3. C", "", "Row 2 has no result"),
        ("A\nB\nC", "d20", "cannot share evenly"),
        ("A\nB", "1d6!", "plain dice"),
        ("A\n" * 1001, "", "1,001 rows"),
        ("A" * 2001, "", "too long"),
        *((f"{date}\tRain\n3\tFog", "", "is a date") for date in ("2026-01-02", "2-Jan", "Jan-02", "1/2/26", "46024")),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_wrong_is_named(text, dice, message):
    with pytest.raises(TableError, match=message):
        parse(text, dice)


def test_a_plain_list_is_spread_over_the_chosen_die():
    assert [(row.low, row.high) for row in parse("A\nB", "d66").rows] == [(11, 36), (41, 66)]


@pytest.mark.parametrize("text", ["1d6 wolves", "Rain, then fog", "Rain\nGold, 2d6", "Rain\nRoll, then run"])
def test_a_last_result_is_not_taken_for_a_header(text):
    assert [row.text for row in parse(text).rows] == text.split("\n")


def test_headings_are_kept_for_the_preview():
    assert parse("# Sky\nRoll Result\n1. A\n2. B").headings == ["Sky", "Roll Result"]


def test_any_text_is_read_or_refused_and_what_is_read_can_be_edited():
    pieces = [*'1236-–+.:|,;"\t\n\n\n  ', "00", "11", "66", "d6", "Rain", "fog", " or less", "# ", "1-3 ", "4-6 "]
    choose = random.Random(0)
    read = 0
    for _ in range(3000):
        try:
            table = parse("".join(choose.choices(pieces, k=choose.randint(1, 14))))
        except TableError:
            continue
        read += 1
        stored = [row.stored for row in table.rows]
        validate_dice(table.dice)
        validate_rows(stored)
        assert [row.stored for row in parse(as_text(table.rows), table.dice).rows] == stored
    assert read > 1000


@pytest.mark.parametrize(
    "text",
    [
        'Result,d6\r\nNothing stirs,1-2\r\n"Smugglers, armed",3\r\nA storm,4-6\r\n',
        "Result\tRoll\nNothing stirs\t1-2\nSmugglers, armed\t3\nA storm\t4-6",
        'd6,Result\n1-2,Nothing\tstirs\n3,"Smugglers, armed"\n4-6,A storm',
    ],
)
def test_numbers_in_the_last_column_or_a_stray_tab_keep_the_odds(text):
    rows = [(row.low, row.high, row.text) for row in parse(text).rows]
    assert rows == [(1, 2, "Nothing stirs"), (3, 3, "Smugglers, armed"), (4, 6, "A storm")]
