import pytest

from campaign.exceptions import Refused
from campaign.feed.undo import undo
from characters.games.solar_blades.services import levels, trained
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.sheets import services as sheets
from characters.training.services import skills, weapons
from rolls.dice_source import Throw
from rolls.requests import services as requests
from rolls.services import corrections, rolling
from tests.support.cast import Table, client_for
from tests.support.ready_made import ready_made


def test_the_tick_box_is_offered_at_creation_and_can_be_ticked_later(db):
    table = ready_made(Table)
    assert "Ability XP" in client_for(table.master).get("/new/").text
    assert "Trained abilities" not in table.read(table.ana, "sheet", table.kaylia)
    assert table.client(table.master).get(table.url("ability_list")).status_code == 404
    table.post(table.master, "settings", name="Void Run", time_zone="UTC", creation_dice="3d6", enabled="on")
    assert "Trained abilities" in table.read(table.ana, "sheet", table.kaylia)
    assert "starts at half its potential" in table.read(table.ana, "rules")


def test_a_level_lifts_originals_and_only_the_potential_of_the_rest(solar, faces):
    skills.choose_originals(solar.ana, solar.kaylia, ["LANCE"])
    assert (solar.standing("PILOT"), solar.standing("LANCE")) == (("5 of 11", 0), ("10", 0))
    solar.play(solar.kaylia)
    solar.play(solar.kaylia)
    faces(20, 20)
    entry = levels.level_up(solar.ana, solar.kaylia, 2, "agility")
    assert (solar.standing("PILOT"), solar.standing("LANCE")) == (("5 of 12", 0), ("11", 0))
    card = solar.read(solar.ana, "entry", entry)
    assert "Lance 10 → 11" in card and "Piloting 5 of 11 → 5 of 12" in card
    undo(solar.master, entry)
    assert solar.standing("PILOT") == ("5 of 11", 0)


def test_switching_the_die_settles_the_xp(solar):
    solar.start()
    entry = trained.test_ability(solar.ana, solar.kaylia, "PILOT", Circumstances(mode="positive"), Throw(faces=[4, 6]))
    assert (entry.roll.score, solar.rating("PILOT").xp) == (5, 1)
    corrections.switch_die(solar.ana, entry, 6)
    assert solar.rating("PILOT").xp == 0
    corrections.switch_die(solar.ana, entry, 4)
    assert solar.rating("PILOT").xp == 1


def test_a_request_shows_its_odds_and_a_success_at_a_cost_earns(solar):
    asked = trained.ask(solar.master, [solar.kaylia], "PILOT", Circumstances(2), "everyone")
    assert [each.chance for each in requests.prompts(solar.ana)] == [0.15]
    entry = requests.answer(solar.ana, asked.request, solar.kaylia, [2])
    assert solar.rating("PILOT").xp == 0
    corrections.note_cost(solar.master, entry, "a scraped hull")
    assert solar.rating("PILOT").xp == 1


def test_an_attack_on_the_fallen_is_not_repeated(solar):
    weapons.pack(solar.ana, solar.kaylia, ["LANCE"])
    foe = solar.opponent()
    attack = trained.attack(solar.ana, solar.kaylia, "LANCE", foe, Circumstances(), Throw())
    sheets.damage(solar.master, foe, 99)
    with pytest.raises(Refused, match="Pick another target"):
        rolling.repeat(solar.ana, attack)


def test_a_trained_weapon_faces_a_powerful_opponent_and_earns_on_a_miss(solar):
    solar.start()
    attack = {"code": "LANCE", "target": solar.opponent(rank=3).key, "faces": 19}
    assert "barracks" in solar.post(solar.ana, "solar_blades:trained_attack", solar.kaylia, **attack).text
    weapons.pack(solar.ana, solar.kaylia, ["LANCE"])
    card = solar.post(solar.ana, "solar_blades:trained_attack", solar.kaylia, **attack).text
    assert "Difficulty 2" in card and "Failure" in card and "+1 XP" in card
