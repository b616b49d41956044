import io

import pytest
from defusedcsv import csv

from campaign.spreadsheets import SpreadsheetError
from characters.games.lightraiders.rules import CORE_SCORES, DEFAULT_RATINGS
from characters.training.list_file import COLUMNS, read_list
from characters.training.rules import Definition, Kind

CORE = ["AGI", "INT"]
HEADER = "code,name,kind,formula,damage\n"
CLEAN = HEADER + "PIL,Piloting,optional,(AGI + INT) / 2,\nEPEE,Épée,weapon,PIL - 1,1d6+1\n"
LISTED = [
    Definition("PIL", "Piloting", Kind.OPTIONAL, "(AGI + INT) / 2"),
    Definition("EPEE", "Épée", Kind.WEAPON, "PIL - 1", "1d6+1"),
]

SAME_LIST = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "pasted cells": CLEAN.replace(",", "\t").strip(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Excel's plain CSV": CLEAN.encode("cp1252"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "Markdown": "## Ours\n\n| **Code** | Name | Kind | Formula | Damage Dice |\n|:--|--|--|--|--:|\n"
    "| PIL | Piloting | optional | `(AGI + INT) / 2` | |\n| EPEE | Épée | weapon | PIL - 1 | 1d6+1 |\n",
    "Windows line ends": CLEAN.replace("\n", "\r\n").encode(),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "empty rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "title": "Our list, by name, with notes\n\n" + CLEAN.replace(",", ";"),
    "stray spaces": CLEAN.replace(",", "\u00a0 , "),
    "margins": CLEAN.replace("\n", ",,\n,").replace("code", ",code"),
    "repeated header": CLEAN.replace("EPEE", HEADER + "EPEE"),
    "copied from a chat": f"```csv\n{CLEAN}```",
    "typed freely": 'Name,Notes,TYPE,Code,Formula,Damage\nPiloting,"a, b\nc",Optional,pil,=(agi+int)÷2\n'
    "Épée,,WEAPON,Epee,pil − 1,D6 + 1",
}


@pytest.mark.parametrize("form", SAME_LIST)
def test_an_untidy_file_reads_like_a_clean_one(form):
    assert read_list(SAME_LIST[form], CORE).definitions == LISTED


def test_a_downloaded_list_uploads_unchanged():
    definitions = [*DEFAULT_RATINGS, Definition("ODD", '+1 "Sword", <old> 🗡', Kind.WEAPON, "-LO + 20")]
    download = io.StringIO()
    csv.writer(download).writerows([COLUMNS, *([getattr(d, column) for column in COLUMNS] for d in definitions)])
    assert read_list(download.getvalue().encode(), CORE_SCORES).definitions == definitions


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("pil,Flying,optional,AGI", "code “PIL” is also in row 3"),
        ("FLY,piloting,optional,AGI", "name “piloting” is also in row 3"),
        ("AGI,Flying,optional,INT", "already taken"),
        ("F L,Flying,optional,INT", "no spaces"),
        ("FLY,Flying,opt", "formula is missing"),
        (f"FLY,{'x' * 61},optional,AGI", "longer than 60"),
        ("FLY,Flying,spell,AGI", "“spell” is not a kind"),
        ("FLY,Flying,armour,AGI", "Use one of: optional, weapon"),
        ("FLY,Flying,optional,LUCK", "Unknown name LUCK"),
        ("FLY,Flying,optional,FLY + 1", "cycle"),
        ("FLY,Flying,optional,AGI / 0", "divides by zero"),
        ("FLY,Flying,optional,#NAME?", "not plain arithmetic"),
        ("AXE,Axe,weapon,AGI,lots", "damage is not dice"),
        ("AXE,Axe, big,weapon,AGI,1d6", "beyond the last column"),
        ('AXE,"Axe,weapon,AGI\nBOW,Bow,weapon,AGI', "never closes"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    with pytest.raises(SpreadsheetError, match=f"^Row 6: .*{cause}"):
        read_list(f"A title\n{CLEAN}\n{row}", CORE, kinds=[Kind.OPTIONAL, Kind.WEAPON])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "No header row"),
        (CLEAN.removeprefix(HEADER), "No header row"),
        (HEADER, "nothing under this header"),
        (CLEAN.replace("formula", "sum"), "Row 1: .*column named “formula”"),
        (CLEAN.replace("damage", "type"), "Row 1: Two columns could be the kind"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "Save it as .xlsx"),
        (CLEAN + " " * 400_000, "400,000 characters"),
        (HEADER + "a\n" * 2001, "limit is 2,000"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_an_unusable_file_is_refused_with_its_cause(source, cause):
    with pytest.raises(SpreadsheetError, match=cause):
        read_list(source, CORE)
