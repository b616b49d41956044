import pytest

from campaign.spreadsheets import SpreadsheetError
from characters.games.lightraiders.grid_file import Axis, read_grid

CLEAN = "Rating,1,2,3\n1,50,40,\n2,60,55,45\n"
TARGETS = {(1, 1): 50, (1, 2): 40, (2, 1): 60, (2, 2): 55, (2, 3): 45}

SAME_GRID = {
    "clean": CLEAN,
    "pasted cells": "\tDL 1\tDL 2\tDL 3\r\n1\t50%\t40 %\t\r\n2\t60%\t55%\t45%",
    "saved in Europe": "Success Grid, 1984\n\nRATING \\ dl;1;2;3\n1;50,0;40,00%;–\n;;;\n2; 60 ;55;45".encode(
        "utf-8-sig"
    ),
    "margins": "Success Grid,,,,,\n,Rating,1,2,3,\n,1,50,40,,\n,2,60,55,45,\n",
    "remarks": "Rating,1,2,3,Notes\n1,50,40,,page 12\n2,60,55,45\n",
    "other column order": "DL3,DL2,DL1,Rating\n,40,50,1\n45,55,60,2\n",
    "DLs down, by the corner": "DL / Rating,1,2\n1,50,60\n2,40,55\n3,,45\n",
    "DLs down, by the rows": ",1,2\nDL 1,50,60\nDL 2,40,55\nDL 3,,45\n",
}


@pytest.mark.parametrize("form", SAME_GRID)
def test_an_untidy_grid_reads_like_a_clean_one(form):
    assert read_grid(SAME_GRID[form]).targets == TARGETS


@pytest.mark.parametrize("corner", ["", "DL"])
def test_a_grid_that_does_not_name_its_edges_needs_to_be_told(corner):
    source = CLEAN.replace("Rating", corner)
    with pytest.raises(SpreadsheetError, match=r"Row 1: .*ratings or DLs run down the side"):
        read_grid(source)
    assert read_grid(source, down=Axis.RATING).targets == TARGETS
    assert read_grid(source, down=Axis.DL).targets[3, 2] == 45


def test_a_choice_that_contradicts_the_headings_is_refused():
    with pytest.raises(SpreadsheetError, match="other way"):
        read_grid(SAME_GRID["pasted cells"], down=Axis.DL)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("3,70,0.6,50", "“0.6” is not a target"),
        ("3,70,60+,50", "“60\\+” is not a target"),
        ("3,70,00,50", "0 or 100"),
        ("3,70,600,50", "cannot be a target for a d100"),
        ("3,70,50", "short of cells"),
        ("3,70,60,50,40", "beyond the last column"),
        ("2,70,60,50", "“2” comes twice"),
        ("3-4,70,60,50", "“3-4” stands where a rating or DL belongs"),
        (",70,60,50", "An empty cell"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    with pytest.raises(SpreadsheetError, match=f"^Row 5: .*{cause}"):
        read_grid(f"{CLEAN}\n{row}")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1,50,40\n2,60,55\n", "No header row"),
        (",1,50,40\n,2,60,55\n", "top left cell cannot be a number"),
        ("rating,dl,target\n1,1,50\n2,1,60\n", "No header row"),
        ("Rating,l,2,3\n1,50,40,30\n", "Row 1: “l” stands where"),
        (",DL 1,DL 2\nDL 1,50,40\n", "mixed up"),
        ("Rating,1,2,\n1,50,40,30\n", "Row 2: “30” has no heading"),
        ("Rating,1,2\n1,,\n", "Every cell"),
    ],
)
def test_a_misshapen_grid_is_refused(source, cause):
    with pytest.raises(SpreadsheetError, match=cause):
        read_grid(source, down=Axis.RATING)


def test_targets_must_suit_the_campaigns_die():
    assert read_grid("Rating,1,2\n1,10,21", sides=20).targets == {(1, 1): 10, (1, 2): 21}
    with pytest.raises(SpreadsheetError, match="for a d20"):
        read_grid(CLEAN, sides=20)
    with pytest.raises(SpreadsheetError, match="percentage"):
        read_grid("Rating,1,2\n1,10%,15%", sides=20)
