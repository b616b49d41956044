import json

import pytest

from campaign.exceptions import NotAllowed, Refused
from campaign.feed.undo import InTheWay, undo
from campaign.games import GAMES
from characters.combat.services import damage, fights, opponents, volleys
from characters.encounters.forecasts import forecast
from characters.encounters.services import starting
from characters.games.solar_blades.models import TableRules
from characters.games.solar_blades.services import attribute_tests, consequences
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.games.solar_blades.ships import pages
from characters.games.solar_blades.ships.effects import evasion
from characters.games.solar_blades.ships.library import SHIPS
from characters.games.solar_blades.ships.models import EnemyShip, Ship
from characters.games.solar_blades.ships.services import criticals, enemies, engineering, gunnery, keeping, piloting
from characters.gear import services as holdings
from characters.gear.models import Condition, Item
from characters.ledger.audit import audit
from characters.library import packs
from characters.library.kinds import OPPONENTS
from characters.library.merging import merge
from characters.sheets import services as sheets
from characters.table import panels
from characters.tracks import services as tracks
from rolls.dice_source import Throw
from rolls.models import Roll
from rolls.services import corrections
from rolls.services.rolling import repeat
from starledger.recap.recap_text import events
from starledger.recap.recaps import Recap
from starledger.take_home.document import Document
from tests.encounters.support import encounter_of
from tests.ships.support import MOTH, TRAITS, Crew, enemy_of, ship_in_library, ship_of, weapon_of
from tests.support.cast import assert_rolls_can_be_imported, now
from tests.support.raiders import RaiderTable
from tests.support.ready_made import ready_made
from tests.transfer.support import exported, imported

PLAIN = Circumstances()


@pytest.fixture
def crew(db):
    crew = ready_made(Crew)
    yield crew
    assert_rolls_can_be_imported(crew)
    assert audit(crew.campaign) == []


def dice(*faces):
    return Throw(faces=faces)


def shoot(crew, *faces, weapon=None, target=None):
    how = Circumstances(target=target or crew.cutter)
    return gunnery.fire(crew.ben, weapon or crew.lasers, crew.brakka, how, dice(*faces))


def deal(crew, hit, *faces):
    return damage.apply_damage(crew.master, damage.roll_damage(crew.master, hit, faces=faces))


def be_shot(crew, *faces, name="Rail gun", target=None):
    attack = crew.cutter.attacks.get(name=name)
    return opponents.attack(crew.master, attack, target or crew.moth, "plain", dice(*faces))


def evade(crew, *faces, mode="plain"):
    return piloting.evade(crew.ben, crew.moth, crew.brakka, 3, Circumstances(mode=mode), dice(*faces))


def chances(crew):
    consoles = [each for post in pages.ship_page(crew.master, now(crew.moth))["stations"] for each in post["consoles"]]
    return {each["button"].label: each["chance"] for console in consoles for each in console.buttons}


def test_a_sheet_links_to_a_ship_only_while_one_is_in_service(table):
    assert "a sitting target" in table.read(table.ana, "rules")
    assert "ship-link" not in table.read(table.ana, "sheet", table.kaylia)
    for _ in range(2):
        table.post(table.ben, "solar_blades:add_ship", tap="once", name="Moth", targeting=2, **MOTH)
    ship = Ship.objects.get()
    sheet = table.read(table.ana, "sheet", table.kaylia)
    assert sheet.index(ship.get_absolute_url()) > sheet.index('id="attacks"'), "It must not push the rolls down"
    assert "Is the crew" in table.read(table.ana, "number", ship, "targeting")
    lost = keeping.set_serving(table.ana, ship, False, lost=True)
    assert "ship-link" not in table.read(table.ana, "sheet", table.kaylia)
    with pytest.raises(Refused, match="has been lost"):
        keeping.take_station(table.ana, ship, table.kaylia, "pilot")
    undo(table.ana, lost)
    assert not now(ship).absence


def test_a_level_2_pilot_against_crew_level_5_has_difficulty_3(crew):
    sheets.edit_sheet(crew.master, crew.brakka, {"level": 2})
    how = Circumstances(target=enemy_of(crew, "Ace", rank=5))
    entry = piloting.pilot(crew.ben, crew.moth, crew.brakka, how, dice(3))
    assert (entry.roll.score, entry.roll.difficulty, entry.roll.outcome) == (14, 3, "near_miss")
    keeping.edit(crew.ana, crew.moth, {"armour": 2})
    sheets.damage(crew.ana, crew.moth, 29)
    assert "No Hull is left" not in crew.read(crew.ben, "solar_blades:ship", crew.moth)
    sheets.damage(crew.ana, crew.moth, 1)
    assert "No Hull is left" in crew.read(crew.ben, "solar_blades:ship", crew.moth)
    again = repeat(crew.ben, entry)
    assert (again.roll.score, again.roll.difficulty) == (13, 3)
    assert "Maneuverability 13 (14, capped by medium armour)" in crew.read(crew.ana, "entry", again)


def test_only_whoever_is_at_a_station_rolls_there(crew):
    with pytest.raises(Refused, match="not at the gunner"):
        gunnery.fire(crew.ana, crew.lasers, crew.kaylia, PLAIN, Throw())
    with pytest.raises(NotAllowed):
        gunnery.fire(crew.ana, crew.lasers, crew.brakka, PLAIN, Throw())
    assert "in place of Brakka" in keeping.take_station(crew.master, crew.moth, crew.kaylia, "pilot").text
    roll = be_shot(crew, 7).roll
    assert (roll.succeeded, roll.score, roll.total) == (True, 8, 9)
    sheets.set_status(crew.master, crew.kaylia, 1)
    roll = be_shot(crew, 2).roll
    assert (roll.succeeded, roll.score, roll.total) == (True, 0, 2)


def test_maneuverability_limits_a_pilots_changed_agility(crew):
    holdings.add(crew.ben, crew.brakka, Condition, {"name": "Dazed", "effect": "add", "amount": -3, "tests": "Agility"})
    assert be_shot(crew, 2).roll.score == evade(crew, 5).roll.score == 12
    holdings.add(crew.ben, crew.brakka, Condition, {"name": "Wired", "effect": "add", "amount": 6})
    assert be_shot(crew, 2).roll.score == evade(crew, 5).roll.score == 14


def test_electromagnetic_damage_ignores_armour_but_not_shields_on_either_side(crew):
    deal(crew, shoot(crew, 9), 3, 4)
    deal(crew, shoot(crew, 9, weapon=weapon_of(crew, crew.moth, "Ion", damage="1d6", sort="electromagnetic")), 4)
    assert now(crew.cutter).vitality == 20 - 5 - 3
    first = keeping.edit(crew.ana, crew.moth, {"shields": 2})
    deal(crew, be_shot(crew, 19, name="Ion lash"), 6)
    assert now(crew.moth).vitality == 26
    undo(crew.master, first)
    assert now(crew.moth).vitality == 25


def test_scale_counts_upwards_only(crew):
    rifle = crew.give(crew.brakka, "Rifle", "Rifle", damage="9")
    hit = attribute_tests.attack(crew.ben, crew.brakka, rifle, crew.cutter, PLAIN, dice(19, 9))
    assert (hit.roll.mode, hit.roll.face) == ("positive", 9)
    assert "2 Scales larger" in crew.read(crew.ben, "sheet", crew.brakka)
    wound = deal(crew, hit)
    assert (now(crew.cutter).vitality, wound.data["working"]) == (19, "armour 1 + shields 1, × 4 for Scale")
    bot = crew.opponent(armour=1)
    assert opponents.attack(crew.master, bot.attacks.get(), crew.moth, "plain", dice(2, 3)).roll.mode == "positive"
    deal(crew, shoot(crew, 9, target=bot), 1, 2)
    deal(crew, be_shot(crew, 19, name="Ion lash", target=crew.kaylia), 6)
    assert (now(bot).vitality, now(crew.kaylia).vitality) == (6, 8)


def test_a_repeated_shot_is_of_the_same_sort_after_its_weapon_is_renamed(crew):
    shot = be_shot(crew, 19, name="Ion lash")
    opponents.edit(crew.master, crew.cutter, {}, [{"name": "Ion whip", "damage": "1d6", "against": "electromagnetic"}])
    assert repeat(crew.master, shot).roll.detail["electromagnetic"]


def test_a_torpedo_is_used_once_and_a_void_gives_it_back(crew):
    torpedo = weapon_of(crew, crew.moth, "Torpedo", sort="torpedo", left=1)
    for fire in lambda: shoot(crew, 9, weapon=torpedo), lambda: be_shot(crew, 9, name="Fang"):
        shot = fire()
        assert shot.roll.detail["damage"] == "5d6"
        with pytest.raises(Refused, match="used"):
            repeat(crew.master, shot)
        corrections.set_void(crew.master, shot, True)
        assert fire()


@pytest.mark.parametrize(("face", "faults"), [(1, ["comms_out"]), (2, ["discharge"]), (4, ["leak"]), (6, [])])
def test_a_critical_hit_adds_destruction_and_an_effect(crew, faces, face, faults):
    faces(face, face)
    shoot(crew, 15), be_shot(crew, 20)
    for ship in now(crew.cutter), now(crew.moth):
        assert (ship.destruction, list(ship.faults)) == (1, faults)


def test_a_critical_follows_its_corrections_with_the_same_d6(crew, faces):
    faces(3)
    hit = shoot(crew, 15)
    for correct, harm in (
        (lambda: corrections.amend(crew.master, hit, difficulty=15), 0),
        (lambda: corrections.amend(crew.master, hit, difficulty=0), 1),
        (lambda: corrections.set_void(crew.master, hit, True), 0),
        (lambda: corrections.set_void(crew.master, hit, False), 1),
    ):
        correct()
        assert (now(crew.cutter).destruction, now(crew.cutter).fire) == (harm, harm)
    assert be_shot(crew, 9).roll.detail["bonus"] == 2 - 1
    consequences.press_critical(crew.ben, hit, "expose", [2], [3, 3])
    assert (now(crew.cutter).vitality, Roll.objects.filter(kind="solar_ship_critical").count()) == (16, 1)


def test_fire_hinders_operating_and_a_repair_is_at_destruction(crew):
    keeping.edit(crew.ana, crew.moth, {"destruction": 5, "fire": 1, "comms_out": 1})
    assert chances(crew) == {
        "Piloting": "35%",
        "Evade": "40%",
        "Ram": "35%",
        "Lasers": "40%",
        "Repair: Communications out": "60%",
        "Emergency repair": "70%",
        "Boost engines": "45%",
        "Boost weapons": "45%",
    }
    assert shoot(crew, 9).roll.chance == 0.4
    mended = engineering.mend(crew.ana, crew.moth, crew.kaylia, "comms_out", PLAIN, dice(3))
    assert (mended.roll.difficulty, now(crew.moth).comms_out) == (2, 0)
    corrections.set_void(crew.master, mended, True)
    keeping.take_station(crew.ben, crew.moth, crew.brakka, "engineer")
    assert engineering.mend(crew.ben, crew.moth, crew.brakka, "comms_out", PLAIN, dice(3)).roll.difficulty == 5
    keeping.clear_fault(crew.ana, crew.moth, "fire")
    assert (list(now(crew.moth).faults), shoot(crew, 9).roll.difficulty) == (["comms_out"], 2)


@pytest.mark.parametrize(("face", "ours", "theirs"), [(9, 0, 3), (2, 3, 3), (17, 3, 0)])
def test_evading_has_three_outcomes(crew, face, ours, theirs):
    assert evade(crew, face).roll.difficulty == 3
    assert (shoot(crew, 9).roll.difficulty, be_shot(crew, 9).roll.detail["bonus"]) == (2 + ours, 2 - theirs)


def test_evading_follows_its_roll_and_lasts_until_the_pilots_next_turn(crew):
    fights.set_order(crew.master, [crew.brakka, crew.cutter])
    holdings.add(crew.ana, crew.moth, Condition, {"name": "Boosted", "rounds": 1})

    def side():
        return getattr(evasion(now(crew.moth)), "side", None)

    entry = evade(crew, 9, 17, mode="positive")
    corrections.switch_die(crew.ben, entry, 17)
    assert side() == "own"
    corrections.amend(crew.master, entry, mode="plain", evasion=9)
    assert (side(), evasion(now(crew.moth)).amount) == ("both", 9)
    corrections.set_void(crew.master, entry, True)
    assert side() is None
    corrections.set_void(crew.master, entry, False)
    fights.next_turn(crew.ben, crew.brakka)
    assert side() == "both"
    fights.next_turn(crew.master, crew.cutter)
    assert (side(), Condition.objects.get().held) == (None, 0)
    fights.previous_turn(crew.master)
    assert (side(), Condition.objects.get().held) == ("both", 1)
    fights.end(crew.master)
    assert side() is None


def test_both_take_half_the_rammers_current_hull(crew):
    sheets.damage(crew.ana, crew.moth, 5)
    skiff = enemy_of(crew, "Skiff", scale=1, armour=0)
    rammed = piloting.ram(crew.ben, crew.moth, crew.brakka, Circumstances(target=skiff), dice(14))
    piloting.collide(crew.ben, rammed)
    assert (now(skiff).vitality, now(skiff).destruction, now(crew.moth).vitality) == (20 - 11, 0, 25 - 8)
    with pytest.raises(Refused, match="settled"):
        piloting.collide(crew.ben, rammed)
    corrections.amend(crew.master, rammed, difficulty=14)
    assert (now(skiff).vitality, now(crew.moth).vitality) == (20, 25)


@pytest.mark.parametrize(("rammer", "impact"), [("moth", 12), ("cutter", 7)])
def test_a_ramming_stands_in_the_way_of_undoing_the_hull_that_it_was_rolled_with(crew, rammer, impact):
    ship = getattr(crew, rammer)
    earlier = sheets.damage(crew.master, ship, 6)
    if ship is crew.moth:
        rammed = piloting.ram(crew.ben, ship, crew.brakka, Circumstances(target=crew.cutter), dice(14))
    else:
        rammed = enemies.ram(crew.master, ship, crew.moth, "plain", dice(13))
    later = sheets.damage(crew.master, ship, 1)
    with pytest.raises(InTheWay) as refusal:
        undo(crew.master, earlier)
    assert refusal.value.entry == rammed and not any(line.is_shown for line in rammed.changes.all())
    piloting.collide(crew.master, rammed)
    imported(exported(crew.campaign))
    undo(crew.master, later)
    assert now(ship).vitality == ship.max_vitality - 6 - (impact - 2)
    corrections.set_void(crew.master, rammed, True)
    undo(crew.master, earlier)
    with pytest.raises(Refused, match="another Hull"):
        corrections.set_void(crew.master, rammed, False)
    assert (now(crew.moth).vitality, now(crew.cutter).vitality) == (30, 20)


def test_the_recap_tells_a_lost_ship_from_one_laid_up(crew):
    buggy, skiff = ship_of(crew, "Buggy"), ship_of(crew, "Skiff")
    keeping.set_serving(crew.ana, skiff, False)
    session = crew.start()
    keeping.set_serving(crew.ana, buggy, False)
    keeping.set_serving(crew.ana, skiff, True)
    keeping.set_serving(crew.ana, skiff, False, lost=True)
    loss = keeping.set_serving(crew.ana, crew.moth, False, lost=True)
    assert list(events(Recap(crew.ana, now(session)))) == ["Buggy was laid up.", "Skiff and Moth were lost."]
    undo(crew.ana, loss)
    assert list(events(Recap(crew.ana, now(session)))) == ["Buggy was laid up.", "Skiff was lost."]


def test_an_enemy_ship_rams_evades_and_repairs(crew):
    piloting.collide(crew.master, enemies.ram(crew.master, crew.cutter, crew.moth, "plain", dice(13)))
    assert (now(crew.cutter).vitality, now(crew.moth).vitality) == (12, 22)
    assert crew.post(crew.master, "solar_blades:enemy_evade", crew.cutter, evasion=4, faces=12).status_code == 200
    assert shoot(crew, 9).roll.difficulty == 2 + 4
    opponents.edit(crew.master, crew.cutter, {"discharge": 1, "destruction": 2})
    assert enemies.mend(crew.master, crew.cutter, "discharge", "plain", dice(13)).roll.difficulty == 2
    assert not now(crew.cutter).faults


def test_boosting_forces_a_durability_roll_which_drops_by_the_tables_rule(crew):
    engineering.boost(crew.ana, crew.moth, crew.kaylia, "engines", PLAIN, dice(19), [6])
    forced = Roll.objects.last()
    assert (forced.score, forced.outcome, now(crew.moth).durability) == (4, "failure", 4)
    engineering.lose_durability(crew.ben, forced.entry)
    TableRules.objects.create(campaign=crew.campaign, changes={"durability_drops": "on_failure"})
    boosted = engineering.boost(crew.ana, crew.moth, crew.kaylia, "weapons", PLAIN, dice(5), [6])
    assert now(crew.moth).durability == 2
    corrections.set_void(crew.master, boosted, True)
    assert now(crew.moth).durability == 3
    TableRules.objects.all().delete()


def test_the_smart_repair_at_half_difficulty_and_restore_their_level_more(crew):
    sheets.damage(crew.ana, crew.moth, 20)
    keeping.take_station(crew.ben, crew.moth, crew.brakka, "engineer")
    for hero, difficulty, hull in (crew.kaylia, 2, 15), (crew.brakka, 5, 19):
        entry = engineering.patch(crew.master, crew.moth, hero, Circumstances(5), dice(6))
        engineering.restore_hull(crew.master, entry, 4)
        assert (entry.roll.difficulty, now(crew.moth).vitality) == (difficulty, hull)


def test_an_encounter_of_ships_fights_from_the_table(crew, faces):
    crew.start()
    encounter = encounter_of(crew, (ship_in_library(crew, "Wasp"), 2, False))
    with pytest.raises(Refused, match="does not play fights with ships"):
        forecast(crew.campaign, encounter, [crew.kaylia])
    starting.start(crew.master, encounter)
    wasps = list(EnemyShip.objects.filter(name__startswith="Wasp"))
    faces(20, 4, 1, 1, 13, 3, 3)
    volley = volleys.attack(crew.master, wasps, [], volleys.Orders("0 Rail gun"))
    assert (now(crew.moth).vitality, now(crew.moth).leak) == (30 - 12 - 4, 1)
    assert "A radiation leak" in crew.read(crew.ana, "table")
    undo(crew.master, volley)
    assert (now(crew.moth).vitality, now(crew.moth).leak) == (30, 0)
    volleys.attack(
        crew.master, [crew.brakka], wasps[:1], volleys.Orders(crew.lasers.key, faces=[9], damage_faces=[6, 6])
    )
    assert now(wasps[0]).vitality == 10


def test_unshared_armour_and_shields_stay_secret(crew):
    enemy_of(crew, "Lurker", hidden=True)
    opponents.edit(crew.master, crew.cutter, {"shields": 7, "scale": 3})
    rolled = deal(crew, shoot(crew, 9), 6, 6).about
    places = [("table",), ("entry", rolled), ("solar_blades:ship", crew.moth), ("sheet", crew.brakka)]
    seen = "".join(crew.read(crew.ben, *each) for each in places)
    assert [each for each in ("shields 7", "Shields 1 →", "less 16", "Lurker") if each in seen] == []
    assert "12 less 16 (armour 1 + shields 7, × 2 for Scale)" in crew.read(crew.master, "entry", rolled)


def test_enemy_ships_are_typed_edited_and_packed(table):
    typed = TRAITS | {"name": "Wasp", "rank": 2, "armour": 2, "attack0_name": "Fang", "attack0_against": "torpedo"}
    table.post(table.master, "solar_blades:add_enemy_ship", count=1, max_vitality=9, **typed)
    wasp = EnemyShip.objects.get()
    assert (wasp.hidden, wasp.vitality, wasp.shields, wasp.attacks.get().damage) == (True, 9, 1, "5d6")
    assert "Maximum Hull" in table.read(table.master, "opponent", wasp)
    table.post(table.master, "save_to_library", wasp, vitality="2d6", **typed)
    table.post(table.master, "library_opponent", SHIPS.rows(table.campaign).get(), vitality=9, **typed | {"shields": 4})
    kept = SHIPS.rows(table.campaign).get()
    assert (kept.traits["shields"], OPPONENTS.rows(table.campaign).exists()) == (4, False)
    assert "Shields 4" in table.read(table.master, "bring_from_library")
    pack = packs.write(table.campaign.game, {"ships": [kept]})
    merge(table.master, {"ships": [packs.read(pack, table.campaign.game).batch["ships"][0] | {"name": "Bee"}]})
    assert SHIPS.rows(table.campaign).get(name="Bee").traits == kept.traits
    assert "no such things: Ships." in packs.read(pack, GAMES["lightraiders"]).warnings[-1]
    broken = json.loads(pack)
    broken["contents"]["ships"][0]["traits"]["scale"] = 4
    with pytest.raises(Refused, match="scale is from 0 to 3"):
        packs.read(json.dumps(broken).encode(), table.campaign.game)


def test_lightraiders_has_no_ships(db):
    table = ready_made(RaiderTable)
    for name, offer in ("library", "New ship"), ("add_opponent", "A ship instead"), ("rules", "Starships"):
        assert offer not in table.read(table.master, name)
    assert table.client(table.master).get(table.url("solar_blades:ships")).status_code == 404


def test_stale_notes_do_not_replace_anothers_unawares(crew):
    assert crew.post(crew.ana, "solar_blades:ship_notes", crew.moth, notes="Leaks", shown="").status_code == 204
    refused = crew.post(crew.ben, "solar_blades:ship_notes", crew.moth, notes="Stolen", shown="")
    assert ("Stolen" in refused.text, now(crew.moth).notes) == (True, "Leaks")


def test_a_ship_carries_cargo_and_is_in_the_recap_print_take_home_file_and_export(crew):
    session = crew.start()
    buggy = ship_of(crew, "Buggy", scale=1)
    holdings.hand(crew.ana, crew.give(crew.kaylia, "Eels", quantity=3), crew.moth, 3)
    holdings.hand(crew.ben, Item.objects.get(figure=crew.moth), crew.brakka, 1)
    evade(crew, 9), deal(crew, shoot(crew, 15), 6, 6)
    paper = crew.read(crew.ana, "printed_sheet", crew.moth)
    assert "Eels × 2" in paper and "<h2>Cargo" in paper
    assert "Buggy joined the party." in events(Recap(crew.ana, now(session)))
    assert buggy in Document(crew.ana).sheets
    content = exported(crew.campaign)
    assert exported(copy := imported(content)) == content
    assert evasion(Ship.objects.get(campaign=copy, name="Moth")).amount == 3


@pytest.mark.parametrize("lurker_is_passed_by_hand", [False, True])
def test_a_hidden_turn_before_the_pilots_does_not_cut_evading_short(crew, lurker_is_passed_by_hand):
    lurker = crew.opponent("Lurker", hidden=True)
    fights.set_order(crew.master, [lurker, crew.brakka, crew.cutter])
    evade(crew, 9)
    if lurker_is_passed_by_hand:
        fights.next_turn(crew.master, lurker)
    fights.next_turn(crew.ben, crew.brakka)
    assert be_shot(crew, 9).roll.detail["bonus"] == 2 - 3
    fights.next_turn(crew.master, crew.cutter), fights.next_turn(crew.master, lurker)
    assert evasion(now(crew.moth)) is None


def test_a_fight_does_not_bring_back_evading_from_another_session(crew):
    evade(crew, 9)
    crew.start()
    fights.set_order(crew.master, [crew.cutter, crew.brakka])
    assert be_shot(crew, 9).roll.detail["bonus"] == 2


def test_a_gun_makes_rapid_fire_and_a_torpedo_does_not(crew):
    def fire(weapon):
        posted = {"weapon": weapon.key, "target": crew.cutter.key, "extra_shots": 1, "faces": "4 5"}
        crew.post(crew.ben, "solar_blades:ship_fire", crew.moth, crew.brakka, **posted)

    torpedo = weapon_of(crew, crew.moth, "Torpedo", sort="torpedo", left=2)
    fire(torpedo), fire(crew.lasers)
    shots = list(Roll.objects.filter(kind="solar_gunnery").order_by("pk"))
    assert [(each.difficulty, each.outcome) for each in shots] == [(2 + 2, "near_miss"), (2 + 2, "success")]
    assert (now(torpedo).left, repeat(crew.ben, shots[0].entry, "blind").roll.difficulty) == (2, 4)
    orders = volleys.Orders(crew.lasers.key, faces=[7, 7, 6], damage_faces=[2, 2, 3, 3], extra_shots=2)
    volleys.attack(crew.master, [crew.brakka], [crew.cutter], orders)
    assert now(crew.cutter).vitality == 20 - 2 - 4


def test_a_real_d6_takes_the_place_of_the_servers(crew, faces):
    def harm():
        return now(crew.cutter).destruction, list(now(crew.cutter).faults)

    faces(3)
    hit = shoot(crew, 15)
    servers = Roll.objects.get(kind="solar_ship_critical").entry
    assert ["Type a real d6" in crew.read(each, "table") for each in (crew.ben, crew.ana)] == [True, False]
    criticals.use_real_die(crew.ben, servers, [1])
    assert (harm(), "Type a real d6" in crew.read(crew.ben, "table")) == ((1, ["comms_out"]), False)
    with pytest.raises(Refused, match="replaced already"):
        criticals.use_real_die(crew.ben, servers, [2])
    with pytest.raises(Refused, match="taken its place"):
        corrections.set_void(crew.master, servers, False)
    corrections.amend(crew.master, hit, difficulty=15)
    assert harm() == (0, [])
    corrections.amend(crew.master, hit, difficulty=0)
    assert harm() == (1, ["comms_out"])


def test_a_d6_is_not_replaced_after_a_hit_by_the_servers_dice(crew, faces):
    faces(15, 3)
    shoot(crew)
    with pytest.raises(Refused, match="made with real dice"):
        criticals.use_real_die(crew.ben, Roll.objects.get(kind="solar_ship_critical").entry, [1])


def test_search_finds_a_ship_by_its_notes(crew):
    keeping.edit(crew.ana, crew.moth, {"notes": "The airlock sticks"})
    found = crew.client(crew.ben).get(crew.url("search"), {"q": "airlock"}).text
    assert now(crew.moth).get_absolute_url() in found


def test_the_crew_see_an_open_track_at_their_stations(crew):
    tracks.put(crew.master, "Blockade run", 4, is_open=True), tracks.put(crew.master, "Sabotage", 4)
    page = crew.read(crew.ben, "solar_blades:ship", crew.moth)
    assert ("Blockade run" in page, "Sabotage" in page) == (True, False)


def test_scale_is_told_in_words_and_an_enemys_is_seen(crew):
    opponents.edit(crew.master, crew.cutter, {"scale": 3})
    page = crew.read(crew.ben, "table")
    assert "Space Station</small>" in page and "Scale: Starship" in page


def test_the_ship_is_the_usual_target_while_only_ships_are_faced(crew):
    def first(seat):
        return panels.table(seat)["party_side"][0]

    assert first(crew.master) == first(crew.ben) == crew.moth
    crew.opponent("Lurker", hidden=True)
    assert (first(crew.master), first(crew.ben)) == (crew.kaylia, crew.moth)


def test_a_hidden_ship_is_not_named_by_the_harm_that_it_does(crew, faces):
    session, lurker = crew.start(), enemy_of(crew, "Lurker", hidden=True)
    faces(3)
    deal(crew, opponents.attack(crew.master, lurker.attacks.first(), crew.moth, "plain", dice(20)), 6, 6)
    piloting.collide(crew.master, enemies.ram(crew.master, lurker, crew.moth, "plain", dice(15)))
    enemies.evade(crew.master, lurker, 2, "plain", dice(9))
    places = [
        ("table",),
        ("session", session),
        ("take_home",),
        ("ledger_csv", crew.moth),
        ("solar_blades:ship", crew.moth),
    ]
    places += [("number", crew.moth, stat) for stat in ("vitality", "destruction")]
    answers = [crew.client(crew.ben).get(crew.url(*each)) for each in places]
    assert ({each.status_code for each in answers}, now(crew.moth).vitality) == ({200}, 30 - 10 - 8)
    assert [place for place, each in zip(places, answers, strict=True) if b"Lurker" in each.getvalue()] == []
