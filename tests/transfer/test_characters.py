"""One character, from one campaign to another."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.exceptions import NotAllowed, Refused
from campaign.games import GAMES
from campaign.seats import services as seats
from characters.games.solar_blades.models import Hero, Power
from characters.games.solar_blades.services import levels
from characters.gear import services as holdings
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from characters.training.rules import Definition, Kind
from characters.training.services import lists
from starledger.transfer import character_imports, files
from tests.support.cast import BareTable
from tests.support.raiders import PilotTable, RaiderTable
from tests.transfer.support import database, demo_of, exported, imported, offered, rows_of, sheet_exported


@pytest.fixture
def elsewhere(db):
    return BareTable("solar_blades", "Elsewhere")


def upload(table, seat, content):
    file = SimpleUploadedFile("kaylia.json", content)
    return table.client(seat).post(table.url("move_character"), {"file": file}, follow=True)


def approved(table, seat, content):
    return table.campaign.game.sheet_of(character_imports.approve(table.master, offered(seat, content)).figure)


@pytest.mark.parametrize("game", GAMES)
def test_every_demo_character_arrives_the_same_with_a_clean_audit(db, game):
    source = demo_of(game)
    target = BareTable(game, "Elsewhere", options=GAMES[game].options)
    if added := [
        each.definition for each in source.abilities.exclude(code__in=target.campaign.abilities.values("code"))
    ]:
        lists.revise(target.master, lists.Revision(added))
    for sheet in source.game.sheets(source):
        content = sheet_exported(sheet)
        arrived = approved(target, target.ana, content)
        assert sheet_exported(arrived) == content
        for page in ("sheet", "gear", "progress"):
            target.read(target.ana, page, arrived)
    assert target.ana.figures.count() >= 3
    assert audit(target.campaign) == []
    assert audit(imported(exported(target.campaign))) == []


def test_a_players_character_joins_only_once_approved(table, elsewhere):
    table.give(table.kaylia, "Old blaster", "Pistol")
    content = table.client(table.ana).get(table.url("export_character", table.kaylia)).getvalue()
    assert "Sent to the Overlord" in upload(elsewhere, elsewhere.ana, content).text
    arrival = elsewhere.ana.arrivals.get()

    assert not Hero.objects.filter(campaign=elsewhere.campaign)
    assert "Asks to bring Kaylia" in elsewhere.read(elsewhere.master, "table")
    assert "Kaylia" not in elsewhere.read(elsewhere.ben, "table") + elsewhere.read(elsewhere.ben, "move_character")
    assert "Old blaster" in elsewhere.read(elsewhere.master, "arrival", arrival)
    with pytest.raises(NotAllowed):
        character_imports.approve(elsewhere.ana, arrival)

    elsewhere.post(elsewhere.master, "approve_arrival", arrival)
    assert "Old blaster" in elsewhere.read(elsewhere.ana, "my_gear")
    with pytest.raises(Refused, match="has been answered"):
        character_imports.approve(elsewhere.master, arrival)
    assert Hero.objects.get(campaign=elsewhere.campaign).player == elsewhere.ana


def test_a_level_that_was_due_is_still_due_and_a_wound_still_open(table, elsewhere):
    veteran = table.hero(table.ana, name="Veteran", progress=2)
    sheets.damage(table.ana, veteran, 5)
    arrived = approved(elsewhere, elsewhere.ana, sheet_exported(veteran))

    assert (arrived.vitality, arrived.max_vitality) == (9, 14)
    levels.level_up(elsewhere.ana, arrived, 2, "agility")
    assert audit(elsewhere.campaign) == []


def test_learning_goes_on_from_where_it_stood_and_twice_imported_is_not_doubled(db):
    source, target = RaiderTable(), RaiderTable("Elsewhere")
    source.award(39)
    first, second = (approved(target, target.ana, sheet_exported(source.tamsin)) for _ in range(2))
    target.award(1, who=first)

    assert [target.standing(who=each) for each in (first, second)] == [("3 of 6", 0), ("2 of 6", 19)]
    assert audit(target.campaign) == []


def test_vitality_follows_the_formula_of_the_new_campaign(db):
    source, target = RaiderTable(), RaiderTable("Elsewhere")
    vitality = target.campaign.abilities.get(kind=Kind.VITALITY)
    lists.revise(target.master, lists.Revision([Definition(vitality.code, vitality.name, Kind.VITALITY, "ST")]))
    assert approved(target, target.ana, sheet_exported(source.tamsin)).max_vitality == 9
    assert audit(target.campaign) == []


def test_a_blind_check_leaves_no_xp_in_the_file(db):
    table = RaiderTable()
    table.start()
    before = sheet_exported(table.tamsin)
    table.check(audience="blind")
    assert sheet_exported(table.tamsin) == before
    table.check()
    assert sheet_exported(table.tamsin) != before


def test_the_review_names_the_abilities_that_would_stay_behind(elsewhere):
    source = PilotTable()
    source.award(3, "PILOT")
    arrival = offered(elsewhere.ana, sheet_exported(source.kaylia))
    assert "does not train Piloting" in elsewhere.read(elsewhere.master, "arrival", arrival)
    character_imports.approve(elsewhere.master, arrival)
    assert audit(elsewhere.campaign) == []


def test_a_character_of_the_other_game_is_refused(table):
    with pytest.raises(Refused, match="a Lightraiders character, and this campaign plays Solar Blades"):
        offered(table.ana, sheet_exported(RaiderTable().tamsin))


def test_a_declined_character_leaves_only_a_word_to_its_player(table, elsewhere):
    character_imports.dismiss(elsewhere.master, offered(elsewhere.ana, sheet_exported(table.kaylia)))
    assert "Declined the request to bring Kaylia" in elsewhere.read(elsewhere.ana, "table")
    assert not elsewhere.ana.arrivals.exists() and not Hero.objects.filter(campaign=elsewhere.campaign)


def test_it_is_a_spare_if_a_game_master_brings_it_or_its_player_has_left(table, elsewhere):
    content = sheet_exported(table.kaylia)
    orphan = offered(elsewhere.ben, content)
    seats.remove_player(elsewhere.master, elsewhere.ben)
    character_imports.approve(elsewhere.master, orphan)
    approved(elsewhere, elsewhere.master, content)

    assert list(Hero.objects.filter(campaign=elsewhere.campaign).values_list("spare", "player")) == [(True, None)] * 2
    assert "Kaylia" not in elsewhere.read(elsewhere.ana, "table")


def test_sending_a_file_twice_makes_one_request_and_never_touches_a_namesake(table):
    content = sheet_exported(table.kaylia)
    arrival = offered(table.ana, content)
    assert "waiting for approval already" in upload(table, table.ana, content).text
    assert "has a Kaylia already" in table.read(table.master, "arrival", arrival)
    character_imports.approve(table.master, arrival)
    assert sheet_exported(table.kaylia) == content


def test_only_a_few_requests_may_wait(table):
    content = sheet_exported(table.kaylia)
    for number in range(character_imports.MAX_WAITING):
        offered(table.ana, content.replace(b"Kaylia", b"Clone %d" % number))
    with pytest.raises(Refused, match="the limit"):
        offered(table.ana, content)


def test_the_file_is_the_same_with_and_without_secrets(table):
    before = sheet_exported(table.kaylia)
    table.test(audience="blind", typed=[13])
    table.test(seat=table.master, audience="private", label="Void Demon watches")
    holdings.add(table.ana, table.kaylia, Power, {"name": "Lost art"})
    holdings.remove(table.ana, Power.objects.get())
    assert sheet_exported(table.kaylia) == before


@pytest.mark.parametrize(
    ("name", "column", "value", "cause"),
    [
        ("solar_blades.hero", "physique", 31, "from 1 to 30"),
        ("solar_blades.hero", "vitality", 15, "from 0 to 14"),
        ("solar_blades.hero", "level", 1.5, "whole number"),
        ("solar_blades.hero", "name", " ", "must not be empty"),
        ("solar_blades.hero", "archetype", "wizard", "does not know"),
        ("solar_blades.hero", "player", 1, "unknown column"),
        ("solar_blades.hero", "type", "characters.opponent", "must be the character"),
        ("characters.item", "wielded", "sideways", "cannot have"),
        ("characters.item", "worn", 1, "more than one piece of armour"),
        ("characters.item", "figure", 1, "unknown column"),
        ("characters.item", "type", "campaign.seat", "no place on this sheet"),
    ],
)
def test_a_damaged_file_is_refused_and_changes_nothing(table, name, column, value, cause):
    holdings.wear(table.ana, table.give(table.kaylia, "Vest", "Light armour"), True)
    table.give(table.kaylia, "Gun", "Pistol")
    document, before = json.loads(sheet_exported(table.kaylia)), database()
    rows_of(document, name)[-1][column] = value
    with pytest.raises(Refused, match=cause):
        offered(table.ana, document)
    assert database() == before


def test_the_page_names_the_cause_of_a_refusal(table):
    content = sheet_exported(table.kaylia)
    for sent, cause in [
        (content[:-20], "cut short"),
        (content.replace(b'"version":%d' % files.VERSION, b'"version":99'), "newer Starledger"),
        (content + b" " * files.CHARACTER.max_size, "too large"),
        (exported(table.campaign), "holds a campaign, not a character"),
    ]:
        response = upload(table, table.ana, sent)
        assert response.status_code == 422 and cause in response.text
