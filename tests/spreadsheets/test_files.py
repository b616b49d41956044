"""Tables as spreadsheets save them, through the real upload pages."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.spreadsheets import SpreadsheetError, as_text
from characters.games.lightraiders.grid_file import read_grid
from characters.games.lightraiders.services import grid
from characters.training.list_file import read_list
from tests.support.raiders import PilotTable, RaiderTable
from tests.support.workbooks import ods, xlsx, zipped

LIST = [
    ["Our list"],
    ["Code", "Name", "Kind", "Formula", "Damage Dice", "Cost"],
    ["EPEE", "Ka’el’s épée", "weapon", 7, "1d8+1", 30],
]
CSV = "\r\n".join(",".join(map(str, row)) for row in LIST)
FILES = {
    "xlsx": xlsx(Cover=[["Our campaign"]], List=LIST),
    "ods": ods(LIST),
    **{encoding: CSV.encode(encoding) for encoding in ("cp1252", "utf-8", "utf-8-sig", "utf-16")},
}


@pytest.mark.parametrize("kind", FILES)
def test_the_preview_shows_the_damage_and_names_what_is_left_out(db, kind):
    table = PilotTable()
    page = table.post(table.master, "upload_abilities", file=SimpleUploadedFile("list", FILES[kind])).text
    assert "Added Ka’el’s épée = 7, damage 1d8+1" in page
    assert "left out: “Cost”." in page
    assert ("the sheet “List”, not “Cover”" in page) == (kind == "xlsx")


@pytest.mark.parametrize("name", ["é", "’", "Zoë", "Größe", "Ñandú €5", "Ã", "公爵", "Меч", "חרב", "🗡", "a – b"])
def test_short_texts_keep_their_letters(name):
    text = f"name,damage\n{name},1d6\n"
    for encoding in ("utf-8", "utf-16", "cp1252"):
        if text.encode(encoding, "ignore").decode(encoding) == text:
            assert as_text(text.encode(encoding)) == text, encoding


def test_a_grid_of_one_column_uploads_as_it_was_downloaded(db):
    table = RaiderTable()
    grid.fill(table.master, {(3, 2): 45, (4, 2): 55}, "under")
    assert read_grid(table.read(table.master, "lightraiders:download_grid")).targets == {(3, 2): 45, (4, 2): 55}


def test_a_markdown_table_with_prose_around_it_and_escaped_signs():
    text = "Here:\n\nCode | Name | Kind | Formula\n-|-|-|-\nAXE | Axe \\+1 | weapon | ST\\*2\n\nHave fun!"
    assert [(each.name, each.formula) for each in read_list(text, ["ST"]).definitions] == [("Axe +1", "ST*2")]
    with pytest.raises(SpreadsheetError, match="Row 6"):
        read_list(text.replace("\n\nHave", "\nHave"), ["ST"])


def test_a_workbooks_percentages():
    assert read_grid(xlsx(Grid=[["Rating", 1, 2], [1, 0.45, 1]])).targets == {(1, 1): 45, (1, 2): 100}


def repeated(rows, columns, content="<text:p>a</text:p>"):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">{content}'
    return ods(f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-cell></table:table-row>')


HOSTILE = {
    "far cell": (xlsx(A='<row><c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>'), "2,000 rows"),
    "repeated cells": (repeated(1_000_000, 16_000), "2,000 rows"),
    "repeated text": (repeated(2000, 200, f"<text:p>{'a' * 100_000}</text:p>"), "400,000 characters"),
    "repeated spaces": (repeated(1, 1, '<text:p><text:s text:c="2000000000"/></text:p>'), "400,000 characters"),
    "packed tightly": (zipped({"a.xml": " " * 10_000_001}), "unpacks to more than 10 MB"),
    "entities": (zipped({"a.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "not an .xlsx"),
    "cut short": (FILES["xlsx"][:-40], "not an .xlsx"),
    "another zip": (zipped({"a.txt": "hello"}), "not an .xlsx"),
    "empty": (xlsx(A=[]), "empty"),
    "large": (b"a" * 2_000_001, "limit is 2 MB"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_a_file_past_the_limits_is_refused_with_its_cause(name):
    content, cause = HOSTILE[name]
    with pytest.raises(SpreadsheetError, match=cause):
        as_text(content)
