import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from characters.games.lightraiders.models import GridCell
from characters.sheets import services as sheets
from characters.training.models import Settings
from characters.training.ratings import AbilityList
from characters.training.rules import Definition, Kind
from characters.training.services import lists
from tests.support.cast import now

SWIMMING = {"name": "Water Movement", "kind": "optional"}


def submit(table, *address, **data):
    return table.client(table.master).post(table.url(*address), data)


def confirm(table, preview, *address, **data):
    """Press Save under a preview, sending the text box as the page now has it."""
    if cells := re.search(r"<textarea[^>]*>\n(.*?)</textarea>", preview.text, re.S):
        data["cells"] = unescape(cells[1])
    return submit(table, *address, seen=re.search(r'name="seen" value="(\w+)"', preview.text)[1], **data)


def definitions(table):
    return AbilityList(table.campaign).definitions


def upload(content):
    return SimpleUploadedFile("list.csv", content)


def test_a_preview_shows_whose_ratings_would_change_and_saves_nothing(table):
    preview = submit(table, "edit_ability", "WM", **SWIMMING, formula="st")
    assert "Water Movement 1 of 6 → 1 of 9" in preview.text and "Water Movement 6 → 9" in preview.text
    assert table.standing() == ("1 of 6", 0)
    assert confirm(table, preview, "edit_ability", "WM", **SWIMMING, formula="st").status_code == 302
    assert table.standing() == ("1 of 9", 0)
    undo(table.master, Entry.objects.get(kind="ability_list"))
    assert table.standing() == ("1 of 6", 0)


def test_what_changed_after_the_preview_is_previewed_again(table):
    preview = submit(table, "edit_ability", "WM", **SWIMMING, formula="ST")
    assert "look again" in confirm(table, preview, "edit_ability", "WM", **SWIMMING, formula="AG").text
    assert table.standing() == ("1 of 6", 0)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("LO + HOPE", "Unknown name HOPE"),
        ("WM + 1", "cycle"),
        ("LO / 0", "divides by zero"),
        ("LO / (ST - 9)", "for Tamsin: The formula divides by zero"),
        ("max(LO, JO)", "not plain arithmetic"),
        ("LO ** 2", "not plain arithmetic"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause_and_kept_in_the_form(table, formula, cause):
    response = submit(table, "edit_ability", "WM", **SWIMMING, formula=formula)
    assert response.status_code == 422
    assert cause in response.text and f'value="{formula}"' in response.text


def test_a_sheet_still_opens_when_a_later_score_divides_by_zero(table):
    lists.revise(table.master, lists.Revision([Definition("WM", "Water Movement", Kind.OPTIONAL, "LO / (ST - 8)")]))
    sheets.edit_sheet(table.master, table.tamsin, {"strength": 8})
    assert "divides by zero" in table.read(table.ana, "rating", table.tamsin, "WM")
    assert "Water Movement" in table.read(table.ana, "sheet", table.tamsin)


def test_a_newly_discovered_weapon_starts_at_one(table):
    whip = {"name": "Dragon Whip", "code": "whip", "kind": "weapon", "formula": "(AG + CO) / 2", "damage": "1d6"}
    confirm(table, submit(table, "new_ability", **whip), "new_ability", **whip)
    table.award(2, "WHIP")
    assert table.standing("WHIP") == ("1 of 5", 2)
    assert "Dragon Whip has that code" in submit(table, "new_ability", **whip).text


def test_a_removed_ability_keeps_its_xp_for_its_return(table):
    table.award(25)
    swimming = definitions(table)["WM"]
    confirm(table, table.client(table.master).get(table.url("remove_ability", "WM")), "remove_ability", "WM")
    assert "WM" not in definitions(table)
    lists.revise(table.master, lists.Revision([swimming]))
    assert table.standing() == ("2 of 6", 5)


def test_voiding_and_restoring_a_roll_of_a_removed_ability(table):
    table.start()
    entry = table.check()
    lists.revise(table.master, lists.Revision(drop=["WM"]))
    assert [table.post(table.master, "void", entry, void=void).status_code for void in ("yes", "no")] == [204, 204]


@pytest.mark.parametrize(("code", "cause"), [("SF", "The rules need Shield of Faith"), ("CO", "used by Recover")])
def test_what_is_needed_cannot_be_removed(table, code, cause):
    with pytest.raises(Refused, match=cause):
        lists.revise(table.master, lists.Revision(drop=[code]))


def test_physical_vitality_follows_its_formula_and_keeps_wounds(table):
    sheets.damage(table.ana, table.tamsin, 4)
    lists.revise(table.master, lists.Revision([Definition("PV", "Physical Vitality", Kind.VITALITY, "4*ST")]))
    assert (now(table.tamsin).vitality, now(table.tamsin).max_vitality) == (32, 36)


def test_the_download_uploads_as_the_same_list(table):
    lists.revise(table.master, lists.Revision([Definition("X", '=Évasion, "quick"', Kind.OPTIONAL, "-1 + LO")]))
    content = table.client(table.ana).get(table.url("download_abilities")).content
    assert b"'=" in content and b"'-1" in content
    assert "nothing to save" in submit(table, "upload_abilities", file=upload(content)).text


def test_an_uploaded_file_replaces_the_list_after_its_preview(table):
    rows = "Our list\r\n\r\nCode;Name;Kind;Formula\r\npv;Life;Vitality;30\r\n;;;\r\nSF; Shield ;Armour;FA\r\n"
    preview = submit(table, "upload_abilities", file=upload(rows.encode("utf-8-sig")))
    assert "Removed Courage" in preview.text and len(definitions(table)) == 43
    confirm(table, preview, "upload_abilities")
    assert [each.name for each in definitions(table).values()] == ["Life", "Shield"]
    assert "Shield" in table.read(table.ana, "sheet", table.tamsin)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"code,name,kind,formula\nPV,Life,vitality,30\nSF,Shield,armor,FA +", "Row 3:"),
        (b"code,name,kind,formula\nPV,Life,vitality,30\n", "The rules need Shield of Faith"),
        (b"x" * 400_001, "400,000 characters"),
        (b"\x89PNG\r\n\x1a\n\0\0", "cannot be read"),
    ],
    ids=["cut short", "incomplete", "too big", "not text"],
)
def test_a_failed_upload_changes_nothing(table, content, cause):
    before = definitions(table)
    response = submit(table, "upload_abilities", file=upload(content))
    assert (response.status_code, cause in response.text, definitions(table)) == (422, True, before)


def test_a_pasted_grid_is_previewed_and_then_judges_waiting_checks(table):
    table.configure(house_grid=False)
    entry = table.check(60, dl=2)
    answers = {"down": "rating", "direction": "over"}
    preview = submit(table, "lightraiders:upload_grid", cells="\t1\t2\n1\t45%\t60%\n2\t35\t-\n", **answers)
    assert "3 cells" in preview.text and not GridCell.objects.exists()
    confirm(table, preview, "lightraiders:upload_grid", **answers)
    assert (now(entry.roll).outcome, now(entry.roll).chance) == ("success", 0.41)
    download = table.client(table.ana).get(table.url("lightraiders:download_grid")).content
    assert download.decode("utf-8-sig").split("\r\n") == ["Rating,DL 1,DL 2", "1,45,60", "2,35,", ""]
    again = submit(table, "lightraiders:upload_grid", file=upload(download), direction="over")
    assert "3 cells" in again.text and "would replace" not in again.text


def test_a_file_with_no_damage_column_keeps_the_damage(table):
    rows = "code,name,kind,formula{}\nPV,Life,vitality,30\nSF,Shield,armor,FA\nSLING,Sling,weapon,AG"
    for column, damage in [("", "1d5"), (",damage", "")]:
        confirm(table, submit(table, "upload_abilities", cells=rows.format(column)), "upload_abilities")
        assert definitions(table)["SLING"].damage == damage


def put(table, code, formula):
    return lists.revise(table.master, lists.Revision([Definition(code, code, Kind.OPTIONAL, formula)]))


def test_a_change_is_undone_past_unrelated_ones_and_can_be_redone(table):
    first, second, _ = put(table, "WM", "ST"), put(table, "WM", "AG"), put(table, "NEW", "LO")
    with pytest.raises(Refused, match="changes the same ability again"):
        undo(table.master, first)
    undoing = undo(table.master, second)
    assert (table.rating().potential, "NEW" in definitions(table)) == (9, True)
    undo(table.master, undoing)
    assert table.rating().potential == 4


def test_too_many_new_ledgers_at_once_are_refused(table, monkeypatch):
    monkeypatch.setattr(lists, "MAX_NEW_SKILLS", 4)
    new = [Definition(code, code, Kind.OPTIONAL, "LO") for code in "ABC"]
    with pytest.raises(Refused, match="With 2 characters, add up to 2 "):
        lists.revise(table.master, lists.Revision(new))
    lists.revise(table.master, lists.Revision(new[:2]))
    assert table.standing("B") == ("1 of 7", 0)


def test_a_code_that_grows_in_capitals_is_refused(table):
    response = submit(table, "new_ability", name="Long", code="ß" * 16, kind="optional", formula="LO")
    assert "up to 16 in all" in response.text


def test_a_start_above_the_potential_does_not_follow_a_rising_score(table):
    Settings.objects.update(starting_rating=5)
    put(table, "NEW", "KI")
    sheets.edit_sheet(table.master, table.tamsin, {"kindness": 4})
    assert table.standing("NEW") == ("3 of 4", 0)
