import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.exceptions import Refused
from campaign.feed.undo import InTheWay, undo
from campaign.games import GAMES
from campaign.models import Adventure, Campaign
from campaign.seats.models import Seat
from characters.adventures.services import adventures
from characters.games.solar_blades import pages, rules
from characters.games.solar_blades.house_rules import services
from characters.games.solar_blades.house_rules.page import key_of
from characters.games.solar_blades.models import Hero, LibraryPower, Power, rules_of
from characters.games.solar_blades.rules.archetypes import AbilityRule, ArchetypeRule
from characters.games.solar_blades.rules.sheet import offered_vitality
from characters.games.solar_blades.services import abilities, levels, small_rolls
from characters.games.solar_blades.services.attribute_tests import damage_of
from characters.ledger.audit import audit
from characters.library import packs
from characters.sheets.services import edit_sheet
from rolls.dice_source import Throw
from rolls.services.corrections import set_void
from starledger.transfer import character_imports
from starledger.transfer.kind_checks import faults_by_kind
from starledger.transfer.sheet_file import stats_of
from tests.history.support import get, words_of
from tests.library.support import save
from tests.support.cast import BareTable, now
from tests.support.forms import form_on
from tests.transfer.support import exported, imported

PRIMES = (rules.Attribute.PHYSIQUE, rules.Attribute.WILLPOWER)
FEINT = AbilityRule("own1", "Feint", uses=2, per="day")


def cunning(*own):
    return {"archetype:The Cunning": ArchetypeRule("The Cunning", PRIMES, 3, "2d4", own)}


def change(table, parts=None, **plain):
    return services.change(table.master, lambda house: parts or plain)


def fill_in(table, address, shown=None, **typed):
    """Opens a page, types, previews and saves. Returns the preview."""
    client = table.client(table.master)
    preview = client.post(address, (shown or form_on(client.get(address).text)) | typed)
    assert save(table, address, preview).status_code == 302
    return preview.text


def test_its_own_table_and_a_fifth_archetype_play_through_a_level_up_and_travel_in_a_pack(table, faces):
    table.play(table.kaylia)
    preview = fill_in(table, table.url("solar_blades:house_rules", "levels"), level_steps="1, 4", later_step=3)
    assert "Has 1 of 1 to Level 2 (was: 1 of 2 to Level 2). Can level up now." in preview
    numbers = {"first": "willpower", "second": "physique", "vitality": 3, "recovery": "2d4"}
    fill_in(table, table.url("solar_blades:new_archetype"), name="The Cunning", **numbers)
    address = table.url("solar_blades:archetype_ability", key_of("The Cunning"))
    fill_in(table, address, name="Feint", words="Fool [Level+1] <b>foes</b>.", every=1, per="adventure")
    assert "Fool [Level+1] &lt;b&gt;foes" in table.read(table.ben, "rules")

    client, page = table.client(table.ana), table.url("solar_blades:create")
    scores = {"physique": 10, "agility": 10, "intellect": 10, "willpower": 10}
    for go, answers in enumerate([scores, {"name": "Vex", "archetype": "The Cunning"}, {}], 1):
        response = client.post(page, answers | {"go": go}, follow=True)
        page = response.redirect_chain[-1][0]
    vex = Hero.objects.get(name="Vex")
    assert vex.max_vitality == 13
    table.start()
    table.post(table.ana, "solar_blades:use_ability", vex, "own1")
    assert "Fool 2 &lt;b&gt;foes&lt;/b&gt;. 0 of 1 left" in table.read(table.ana, "sheet", vex)
    session = table.campaign.running_session
    adventures.close(
        table.master,
        session.adventure,
        session,
        adventures.Verdict(Adventure.State.COMPLETE, present=[vex], rulings={}),
    )
    faces(11, 10, 20)
    card = client.post(table.url("solar_blades:level_up", vex), {"level": 2, "chosen": "agility"}, follow=True).text
    assert "Feint: Fool 3 &lt;b&gt;foes&lt;/b&gt;. 1 → 2 uses per adventure." in card
    vex = now(vex)
    assert vex.scores == scores | {"agility": 11, "willpower": 11}
    assert (vex.standing, vex.max_vitality, vex.own1_used) == ("Level 2, 0 of 4 to Level 3", 16, 0)
    assert [*audit(table.campaign), *faults_by_kind(table.campaign)] == []

    other, pack = BareTable("solar_blades", "Other"), table.client(table.master).get(table.url("download_pack"))
    fill_in(other, other.url("import_pack"), file=SimpleUploadedFile("pack.json", pack.content))
    assert rules_of(other.campaign) == vex.house
    assert [rules.adventures_to_reach(level, vex.house) for level in (2, 3, 4, 5)] == [1, 4, 7, 10]
    undo(other.master, other.campaign.entries.get(kind="house_rules"))
    assert rules_of(other.campaign) == rules.BOOK


def test_levels_stay_paid_at_what_they_took(table):
    hero = table.hero(table.ana, level=3, progress=1)
    first = change(table, level_steps=(9, 9, 1))
    assert now(hero).standing == "Level 3, 1 of 1 to Level 4"
    assert pages.explain_progress(now(hero))[0].startswith("Level 3 took 5 (by the table as it was then) of the 6")
    taken = levels.level_up(table.ana, hero, 4, "agility")
    with pytest.raises(InTheWay) as refusal:
        undo(table.master, first)
    assert refusal.value.entry == taken
    second = change(table, level_steps=(1, 1, 5, 7))
    assert now(hero).standing == "Level 4, 0 of 7 to Level 5"
    undo(table.master, second)
    undone = undo(table.master, taken)
    undo(table.master, first)
    assert now(hero).standing == "Level 3, 1 of 4 to Level 4"
    with pytest.raises(InTheWay, match="Redo that change first"):
        undo(table.master, undone)
    assert list(audit(table.campaign)) == []


def test_a_level_typed_in_goes_by_the_table(table):
    change(table, level_steps=(1, 1, 5))
    edit_sheet(table.master, table.kaylia, {"level": 3})
    assert (now(table.kaylia).adventures, now(table.kaylia).progress_text) == (2, "0 of 5 to Level 4")


def test_uses_are_replayed_by_the_rules_of_their_time(table):
    change(table, cunning())
    vex = table.hero(table.ana, name="Vex", archetype="The Cunning")
    added = change(table, cunning(FEINT))
    uses = [abilities.use_ability(table.ana, vex, "own1", Throw()) for _ in range(2)]
    with pytest.raises(InTheWay):
        undo(table.master, added)
    change(table, cunning(AbilityRule("pain", "Feel the Pain")))
    undo(table.master, uses[0])
    assert now(vex).own1_used == 1 and damage_of(now(vex), "melee", "1d6") == "1d6+1"
    with pytest.raises(Refused, match="in use by Vex"):
        change(table, {"archetype:The Cunning": None})
    assert list(audit(table.campaign)) == []


def test_an_ability_is_edited_removed_and_borrowed_and_its_uses_do_not_pass_to_the_next(table):
    address = table.url("solar_blades:archetype_ability", key_of("smart"))
    fill_in(table, address, name="Hunch", uses=1)
    fill_in(table, f"{address}?ability=own1", per="fight")
    abilities.use_ability(table.ana, table.kaylia, "own1", Throw())
    assert "0 of 1 left this fight" in table.read(table.ana, "sheet", table.kaylia)
    assert "Loses Hunch." in fill_in(table, f"{address}?ability=own1&reset=1")
    fill_in(table, address, name="Plan", uses=1)
    fill_in(table, f"{address}?known=1", ability="pain")
    assert "1 of 1 left this day" in table.read(table.ana, "sheet", table.kaylia)
    fill_in(table, table.url("solar_blades:archetype", key_of("smart")), recovery="2d6")
    assert now(table.kaylia).has_ability("pain") and "2d6 Vitality" in table.read(table.ana, "sheet", table.kaylia)


def test_the_rules_survive_an_export_and_a_copy(table):
    change(table, cunning(FEINT) | {"level_steps": (1, 3)})
    levels.level_up(table.ana, table.hero(table.ana, name="Vex", archetype="The Cunning", progress=1), 2, "agility")
    imported(exported(table.campaign))
    assert Hero.objects.filter(name="Vex").latest("pk").standing == "Level 2, 0 of 3 to Level 3"
    assert list(audit(Campaign.objects.latest("pk"))) == []
    other = BareTable("solar_blades", "Other")
    Seat.objects.filter(pk=other.master.pk).update(user=table.master.user)
    other.master = now(other.master)
    fill_in(other, f"{other.url('copy_library')}?source={table.campaign.key}&rules=1&preview=1")
    assert rules_of(other.campaign) == rules_of(table.campaign)


def test_a_stale_form_applies_only_what_its_author_changed(table):
    address = table.url("solar_blades:house_rules", "rulings")
    stale = form_on(table.client(table.master).get(address).text)
    change(table, starting_luck=5, prime_rolls_again=False)
    assert "Keeps Physique 15, which cannot rise." in fill_in(table, address, stale, highest_score=15)
    assert rules_of(table.campaign) == rules.HouseRules(starting_luck=5, prime_rolls_again=False, highest_score=15)
    fill_in(table, f"{address}?reset=1")
    assert rules_of(table.campaign) == rules.BOOK


def test_the_rulings_are_arguments():
    house = rules.HouseRules(prime_rolls_again=False, highest_score=20, vitality_from_level=2, extra_vitality=4)
    scores, thrown = {"physique": 9, "agility": 9, "intellect": 19, "willpower": 9}, iter([1, 20])
    assert rules.improve(scores, "smart", "agility", lambda _: next(thrown), house).scores == scores | {"intellect": 20}
    assert offered_vitality(10, "tough", 2, house) == 16


def test_luck_and_durability_drop_by_themselves(table, faces):
    change(table, luck_drops="on_success", durability_drops="on_failure")
    rope = table.give(table.kaylia, "Rope", durability=3, wears_out=1)
    faces(6, 1, 1, 6)
    _, lucky = (small_rolls.roll_luck(table.ana, table.kaylia, Throw()) for _ in range(2))
    _, worn = (small_rolls.roll_durability(table.ana, rope, Throw()) for _ in range(2))
    assert (now(table.kaylia).luck, now(rope).durability) == (2, 2)
    with pytest.raises(Refused, match="drops by itself"):
        small_rolls.lose_one(table.ana, lucky)
    change(table, luck_drops="by_hand", durability_drops="by_hand")
    for void, left in ((True, 3), (False, 2)):
        for entry in (lucky, worn):
            set_void(table.master, now(entry), void)
        assert (now(table.kaylia).luck, now(rope).durability) == (left, left)


def test_a_character_keeps_its_archetype_in_a_campaign_that_lacks_it(table):
    change(table, cunning(FEINT) | {"level_steps": (1, 3)})
    vex = table.hero(table.ana, name="Vex", archetype="The Cunning", level=2, progress=1)
    other = BareTable("solar_blades", "Other")
    character_imports.offer(other.ana, [("solar_blades.hero", stats_of(vex))])
    character_imports.approve(other.master, other.ana.arrivals.get())
    moved = Hero.objects.get(campaign=other.campaign)
    assert moved.standing == "Level 2, 1 of 3 to Level 3"
    assert "has no Archetype “The Cunning”" in other.read(other.ana, "sheet", moved)
    change(other, cunning(FEINT))
    assert "2 of 2 left this day" in other.read(other.ana, "sheet", moved)


def test_damaged_rules_in_a_pack_are_refused():
    good = {"name": "X", "primes": ["physique", "agility"], "vitality": 1, "recovery": "1d6"}
    faults = [{"recovery": "soon"}, {"primes": ["agility"] * 2}, {"name": "The Smart"}, {"name": "\0"}, {"wings": 2}]
    faults.append({"abilities": [{"code": "level", "name": "Y"}]})
    damaged = [[1], {"level_steps": []}, {"level_steps": [0]}, {"highest_score": "18"}, {"flying": True}]
    for each in damaged + [{"own_archetypes": {"X": good | fault}} for fault in faults]:
        pack = {"format": packs.FORMAT, "version": 1, "game": "solar_blades", "contents": {}, "house_rules": each}
        with pytest.raises(Refused, match="Its house rules cannot be used"):
            packs.read(json.dumps(pack).encode(), GAMES["solar_blades"])


def test_players_pick_only_the_powers_that_are_open(table):
    cells = "Power,Effect,Open to players\nFlare,Blinds a room,yes\nUnmake,A secret,no"
    fill_in(table, table.url("upload_library", "powers"), cells=cells)
    assert "Pick from the library" in table.read(table.ana, "add_holding", table.kaylia, "power")
    assert "Unmake" not in table.read(table.ana, "solar_blades:pick_power", table.kaylia)
    for power in LibraryPower.objects.all():
        table.post(table.ana, "solar_blades:pick_power", table.kaylia, item=power.key)
    assert list(Power.objects.values_list("name", "note")) == [("Flare", "Blinds a room")]


def test_lightraiders_marks_what_a_table_sets(db):
    table = BareTable("lightraiders", "Dawn")
    assert "Formulas From fans, not checked against the book Our ruling" in words_of(get(table, table.ana, "rules"))


def test_a_ledger_line_calls_an_archetype_by_its_present_name(table):
    change(table, cunning())
    edit = edit_sheet(table.master, table.kaylia, {"archetype": "The Cunning"})
    change(table, {"archetype:The Cunning": ArchetypeRule("The Sly", PRIMES, 3, "2d4")})
    assert "Archetype: The Smart → The Sly" in table.read(table.ana, "entry", edit)


def test_a_ruling_that_has_cost_luck_cannot_be_undone_under_its_roll(table):
    luck, durability = change(table, luck_drops="always"), change(table, durability_drops="always")
    rolled = small_rolls.roll_luck(table.ana, table.kaylia, Throw())
    undo(table.master, durability)
    with pytest.raises(InTheWay) as refusal:
        undo(table.master, luck)
    assert refusal.value.entry == rolled
    set_void(table.master, rolled, True)
    undo(table.master, luck)
    with pytest.raises(InTheWay, match="Redo that change first"):
        set_void(table.master, now(rolled), False)
    assert (now(table.kaylia).luck, rules_of(table.campaign)) == (3, rules.BOOK)


def test_a_sum_with_the_level_that_cannot_be_worked_out_is_named(table):
    address, typed = table.url("solar_blades:archetype_ability", key_of("smart")), {"name": "Hunch", "uses": 2}
    client = table.client(table.master)
    refused = client.post(address, form_on(client.get(address).text) | typed | {"words": "Ask [Level*2] things"})
    assert "“[Level*2]” cannot be worked out" in refused.text
    assert "Ask [Level-1] [hard] things. Uses per day: 2." in fill_in(
        table, address, **typed, words="Ask [Level-1] [hard] things"
    )


def test_undoing_a_pack_takes_back_every_rule_and_leaves_its_powers_as_the_preview_says(table):
    rulings = {"luck_drops": "always", "durability_drops": "on_failure", "vitality_from_level": 2, "extra_vitality": 3}
    rulings |= {"starting_luck": 1, "prime_rolls_again": False, "highest_score": 16, "later_step": 0}
    change(table, cunning(FEINT) | rulings)
    LibraryPower.objects.create(campaign=table.campaign, name="Flare")
    other, pack = BareTable("solar_blades", "Other"), table.client(table.master).get(table.url("download_pack"))
    preview = fill_in(other, other.url("import_pack"), file=SimpleUploadedFile("pack.json", pack.content))
    assert "takes back the rules alone" in preview
    undone = undo(other.master, other.campaign.entries.get(kind="house_rules"))
    assert rules_of(other.campaign) == rules.BOOK
    assert LibraryPower.objects.get(campaign=other.campaign).name == "Flare"
    undo(other.master, undone)
    assert rules_of(other.campaign) == rules_of(table.campaign)
