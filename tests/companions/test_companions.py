import json

import pytest

from campaign.exceptions import Refused
from campaign.feed.undo import undo
from characters.combat.services import damage, fights, opponents
from characters.companions.models import Companion
from characters.companions.rulings import Terms
from characters.companions.services import keeping, rolling
from characters.encounters.services import starting
from characters.gear import services as holdings
from characters.gear.models import Condition, Item
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from characters.table.forms import AskForm
from rolls.dice_source import Throw
from rolls.services.rolling import repeat
from starledger.recap.recap_text import events
from starledger.recap.recaps import Recap
from starledger.take_home.document import Document
from starledger.transfer import character_imports
from starledger.transfer.files import Damaged
from tests.companions.support import attack_of, companion_of
from tests.encounters.support import encounter_of, in_library
from tests.support.cast import assert_rolls_can_be_imported, now
from tests.support.raiders import RaiderTable
from tests.transfer.support import exported, imported, offered, rows_of, sheet_exported


@pytest.fixture
def rivet(table):
    return companion_of(table, table.kaylia, armour=1)


def test_a_player_makes_one_by_hand_and_only_then_has_a_card(table):
    assert "data-shows" not in table.read(table.ana, "sheet", table.kaylia)
    assert "Add a companion" in table.read(table.ana, "gear", table.kaylia)
    values = {"name": "Rivet", "rank": 2, "max_vitality": 9, "armour": 0, "damage": "1d6"}
    for _ in range(2):
        assert table.post(table.ana, "add_companion", table.kaylia, tap="once", **values).status_code == 204
    assert (Companion.objects.get().vitality, attack_of(Companion.objects.get()).name) == (9, "Attack")
    page = table.read(table.ana, "sheet", table.kaylia)
    assert "Test 12" in page
    assert "60%" in page


def test_one_from_the_library_leaves_its_notes_behind(table, faces):
    source = in_library(table, "Scrap Hound", vitality="1d6+2", rank=3)
    source.notes = "Reports to the Cartel"
    source.save()
    faces(4)
    table.post(table.master, "companion_from_library", table.kaylia, item=source.key, name="Bolt")
    bolt = Companion.objects.get()
    assert (bolt.name, bolt.rank, bolt.vitality, attack_of(bolt).damage) == ("Bolt", 3, 6, "1d4")
    seen = table.read(table.ana, "companion", bolt) + table.read(table.ana, "table")
    assert "Reports to" not in seen
    assert "Scrap Hound" not in seen


def test_it_attacks_at_ten_plus_its_hit_dice_with_powerful_opponent(table, rivet):
    foe = table.opponent(rank=5, armour=1)
    hit = rolling.attack(table.ana, attack_of(rivet), foe, Terms(1), Throw(faces=[12]))
    assert (hit.roll.score, hit.roll.difficulty, hit.roll.outcome, hit.roll.chance) == (12, 4, "success", 0.4)
    damage.apply_damage(table.ana, damage.roll_damage(table.ana, hit, faces=[4]))
    assert now(foe).vitality == 5
    again = repeat(table.ana, hit).roll
    assert (again.difficulty, again.target_id, again.detail["weapon"]) == (4, foe.pk, "Zap")


def test_an_opponent_must_beat_its_score_and_its_armour_counts(table, rivet):
    saw = table.opponent(rank=5).attacks.get()
    miss, hit = (opponents.attack(table.master, saw, rivet, "plain", Throw(faces=[face])) for face in (9, 10))
    assert (miss.roll.outcome, hit.roll.outcome, hit.roll.total) == ("failure", "success", 13)
    damage.apply_damage(table.master, damage.roll_damage(table.master, hit, faces=[4]))
    assert now(rivet).vitality == 6
    assert repeat(table.master, miss).roll.score == 12


def test_a_condition_bears_on_its_rolls_and_ends_with_the_fight(table, rivet):
    holdings.add(table.ana, rivet, Condition, {"name": "Rusty", "effect": "negative", "until": "fight"})
    assert "36%" in table.read(table.ana, "sheet", table.kaylia)
    assert rolling.test(table.ana, rivet, Terms(), Throw()).roll.chance == 0.36
    fights.set_order(table.master, [rivet, table.opponent()])
    fights.end(table.master)
    assert rolling.test(table.ana, rivet, Terms(), Throw()).roll.mode == "plain"


def test_in_lightraiders_its_battle_ability_is_every_rating(db):
    table = RaiderTable()
    mule, foe = companion_of(table, table.tamsin, rank=4), table.opponent(rank=3)
    tie, hit = (rolling.attack(table.ana, attack_of(mule), foe, Terms(), Throw(faces=[n, 6])) for n in (5, 6))
    assert (tie.roll.outcome, hit.roll.outcome) == ("failure", "success")
    blow = opponents.attack(table.master, foe.attacks.get(), mule, "plain", Throw(faces=[3, 5]))
    assert (blow.roll.score, blow.roll.outcome) == (4, "success")
    check = repeat(table.ana, rolling.test(table.ana, mule, Terms(2), Throw())).roll
    assert (check.score, check.difficulty, check.entry.figure_id) == (4, 2, mule.pk)
    assert "Check 4" in table.read(table.ana, "sheet", table.tamsin)
    assert "<small>BA 4</small>" in table.read(table.ben, "table")
    assert_rolls_can_be_imported(table)


def test_it_fights_after_its_owner_and_its_player_ends_its_turn(table, rivet):
    session = table.start()
    starting.start(table.master, encounter_of(table, (in_library(table, "Rat"), 1, False)))
    assert [each.name for each in fights.order_of(fights.current(table.campaign))] == [
        "Kaylia",
        "Rivet",
        "Brakka",
        "Rat",
    ]
    fights.next_turn(table.ana, table.kaylia)
    assert "Your turn, Rivet" in table.read(table.ana, "sheet", table.kaylia)
    assert table.post(table.ana, "next_turn", rivet).status_code == 204
    assert fights.current(table.campaign).acting.name == "Brakka"
    sheets.damage(table.ana, rivet, 9)
    assert fights.is_out(now(rivet))
    with pytest.raises(Refused, match="Rivet is down"):
        rolling.attack(table.ana, attack_of(rivet), None, Terms(), Throw())
    asking = AskForm({}, table.campaign)
    assert asking.is_valid()
    assert {each.name for each in asking.figures()} == {"Kaylia", "Brakka"}
    assert not session.attendance.filter(character=rivet.pk).exists()


def test_it_follows_its_owner(table, rivet):
    sheets.hand_over(table.master, table.kaylia, table.ben)
    assert "Rivet" in table.read(table.ben, "companion", rivet)
    assert "Rivet goes with Kaylia" in table.post(table.ana, "companion_test", rivet).text
    death = sheets.set_status(table.master, table.kaylia, 1)
    assert "because Kaylia is dead" in table.post(table.ben, "companion_test", rivet).text
    assert f"member-{rivet.key}" not in table.read(table.ben, "table")
    undo(table.master, death)
    assert f"member-{rivet.key}" in table.read(table.ana, "table")
    keeping.pass_on(table.master, rivet, table.hero(table.ana, name="Vex"))
    assert table.post(table.ana, "companion_test", rivet).status_code == 200


def test_that_of_a_spare_is_a_secret_until_it_is_handed_over(table):
    spare = table.hero(table.master, name="Vex")
    shade = companion_of(table, spare, "Shade")

    def seen():
        found = table.client(table.ana).get(table.url("search"), {"q": "Shad"}).text
        return ["Shade" in each or shade.key in each for each in (table.read(table.ana, "table"), found)]

    assert seen() == [False, False]
    sheets.hand_over(table.master, spare, table.ana)
    assert seen() == [True, True]


def test_a_dismissal_is_undone_only_within_the_limit(table, rivet, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_SERVING", 1)
    dismissal = keeping.set_serving(table.ana, rivet, False)
    other = companion_of(table, table.kaylia, "Bolt")
    with pytest.raises(Refused, match="Dismiss one first"):
        undo(table.master, dismissal)
    keeping.set_serving(table.ana, other, False)
    undo(table.master, dismissal)
    assert now(rivet).serving


def test_it_is_in_the_recap_on_paper_and_in_the_take_home_file(table, rivet):
    session = table.start()
    companion_of(table, table.brakka, "Bolt")
    keeping.set_serving(table.ana, companion_of(table, table.kaylia, "Passer-by"), False)
    sheets.damage(table.ana, rivet, 9, "a long drop")
    assert list(events(Recap(table.ben, session))) == ["Rivet fell.", "Bolt joined the party."]
    assert "Zap 1d6" in table.read(table.ana, "printed_sheet", table.kaylia)
    assert "a long drop" in table.read(table.ana, "number", rivet, "vitality")
    mine, theirs = ("".join(Document(seat).chunks()) for seat in (table.ana, table.ben))
    assert "How each of Rivet’s numbers came about" in mine
    assert f'id="sheet-{rivet.key}"' not in theirs


def test_it_travels_with_what_it_carries(table, rivet):
    rope = table.give(table.kaylia, "Rope")
    assert table.post(table.ana, "hand_item", rope, receiver=rivet.key, quantity=1).status_code == 204
    sheets.damage(table.ana, rivet, 2)
    arrival = offered(table.ben, content := sheet_exported(table.kaylia))
    assert "Rivet" in table.read(table.master, "arrival", arrival)
    copy = Companion.objects.get(owner=character_imports.approve(table.master, arrival).figure_id)
    assert (copy.player, copy.vitality, copy.armour, attack_of(copy).name) == (table.ben, 7, 1, "Zap")
    assert Item.objects.get(figure=copy, held=1).name == "Rope"
    assert audit(table.campaign) == []
    assert exported(imported(whole := exported(table.campaign))) == whole

    document = json.loads(content)
    document["rows"] += rows_of(document, "companions.companion") * keeping.MOST_SERVING
    with pytest.raises(Damaged, match="one more than the 6"):
        offered(table.ben, document)


def test_one_added_by_mistake_is_undone_from_its_card(table):
    rivet = companion_of(table, table.kaylia, seat=table.ana)
    joined = rivet.entries.get(text="Joined Kaylia")
    assert "Undo" in table.read(table.ana, "entry", joined)
    undone = undo(table.ana, joined)
    assert not any(
        table.url("companion", rivet) in table.read(table.ana, each, table.kaylia) for each in ("sheet", "gear")
    )
    undo(table.ana, undone)
    keeping.set_serving(table.ana, rivet, False)
    assert table.url("companion", rivet) in table.read(table.ana, "gear", table.kaylia)
