import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaign.exceptions import NotAllowed, Refused
from campaign.feed.undo import undo
from characters.games.solar_blades.models import Hero
from characters.ledger.audit import audit
from characters.ledger.models import Change
from characters.sheets import services as sheets
from tests.support.cast import now
from tests.support.forms import form_on


def vitality(hero):
    return now(hero).vitality, now(hero).max_vitality


def test_damage_and_healing_need_only_digits_and_stay_in_bounds(table):
    table.post(table.ana, "damage", table.kaylia, quick=3, reason="a fall")
    assert vitality(table.kaylia) == (11, 14)
    table.post(table.master, "heal", table.kaylia, amount=9)
    assert vitality(table.kaylia) == (14, 14)
    table.post(table.ana, "damage", table.kaylia, amount=99)
    assert vitality(table.kaylia) == (0, 14)
    history = table.read(table.ana, "number", table.kaylia, "vitality")
    assert re.findall(r'<b class="delta">(\S+)<', history) == ["−14", "+3", "−3", "+14"]
    assert "Took 3 damage: a fall" in history and "Vitality 11 → 14 (of 9 asked, 3 fitted) · Olga" in history


def test_undo_reverses_what_was_applied_and_leaves_later_changes(table):
    first = sheets.damage(table.ana, table.kaylia, 5)
    sheets.damage(table.ana, table.kaylia, 2)
    undo(table.master, first)
    assert vitality(table.kaylia) == (12, 14)
    overkill = sheets.damage(table.ana, table.kaylia, 50)
    sheets.heal(table.ana, table.kaylia, 4)
    undo(table.master, overkill)
    assert vitality(table.kaylia) == (14, 14)
    with pytest.raises(Refused, match="already"):
        undo(table.master, overkill)


def test_an_undo_can_be_undone(table):
    redone = undo(table.ana, undo(table.ana, sheets.damage(table.ana, table.kaylia, 5)))
    assert vitality(table.kaylia) == (9, 14) and redone.text == "Redid: Took 5 damage"


def test_lowering_the_maximum_lowers_vitality_and_undo_restores_both(table):
    entry = sheets.edit_sheet(table.ana, table.kaylia, {"max_vitality": 10, "name": "Kay"})
    assert vitality(table.kaylia) == (10, 10)
    undo(table.ana, entry)
    assert vitality(table.kaylia) == (14, 14) and now(table.kaylia).name == "Kaylia"


def test_a_player_undoes_only_their_own_last_slip(table):
    earlier, last = sheets.damage(table.ana, table.kaylia, 1), sheets.damage(table.ana, table.kaylia, 2)
    overlords = sheets.damage(table.master, table.kaylia, 4)
    for seat, entry in ((table.ana, earlier), (table.ana, overlords), (table.ben, last)):
        with pytest.raises(NotAllowed):
            undo(seat, entry)
    undo(table.ana, last)
    assert vitality(table.kaylia) == (9, 14)


def test_an_open_edit_form_does_not_overwrite_what_changed_meanwhile(table):
    form = form_on(table.read(table.ana, "edit_sheet", table.kaylia))
    sheets.damage(table.master, table.kaylia, 3)
    table.post(table.ana, "edit_sheet", table.kaylia, **form | {"luck": 4, "reason": "a charm", "level": 9})
    kaylia = now(table.kaylia)
    assert (kaylia.vitality, kaylia.luck, kaylia.level) == (11, 4, 1)


def test_others_see_only_what_the_party_panel_shows(table):
    sheets.edit_sheet(table.ana, table.kaylia, {"physique": 12, "credits": 5})
    sheets.edit_sheet(table.ana, table.kaylia, {"sanity": 3}, "saw the Void")
    bens, anas = table.read(table.ben, "table"), table.read(table.ana, "table")
    assert "Physique 13 → 12" in bens and "Credits 2 → 5" in anas and "saw the Void" in anas
    assert not re.search(r"Credits 2 →|Sanity 14 →|saw the Void", bens)


def test_a_spare_is_unknown_to_players_until_it_is_handed_over(table):
    spare = table.hero(table.master, name="Understudy")
    assert "Understudy" not in table.read(table.ana, "table")
    table.post(table.master, "hand_over", spare, holder=table.ana.key)
    assert "Created" in table.read(table.ana, "progress", spare)
    table.post(table.master, "set_status", spare, status=2)
    assert "Retired" in table.read(table.ben, "table")


def test_a_long_history_is_paged_and_states_the_whole_total(table):
    for points in range(1, 121):
        sheets.edit_sheet(table.master, table.kaylia, {"credit_points": points})
    url = table.url("number", table.kaylia, "credit_points")
    pages = [table.client(table.ana).get(url, {"page": number}).text for number in range(3)]
    assert [page.count('class="delta"') for page in pages] == [50, 50, 20]
    assert all("stands at <b>120</b>" in page for page in pages)


def test_the_audit_names_a_difference_and_fails(table):
    table.play(table.kaylia)
    call_command("audit", stdout=StringIO())
    Hero.objects.filter(pk=table.kaylia.pk).update(luck=5)
    output = StringIO()
    with pytest.raises(CommandError):
        call_command("audit", stdout=output)
    assert "Void Run, Kaylia: Luck is 5 on the sheet and 3 in the ledger" in output.getvalue()


def test_the_audit_finds_a_missing_line_and_a_wrong_credit(table):
    first = sheets.damage(table.ana, table.kaylia, 1)
    sheets.damage(table.ana, table.kaylia, 1)
    Change.objects.filter(entry=first).delete()
    table.play(table.brakka).sessions.get().attendance.all().delete()
    found = "\n".join(audit(table.campaign))
    assert "from 13, but it stood at 14" in found and "Brakka: Adventure 1 counts but should not" in found
