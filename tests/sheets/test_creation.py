import html
import re

import pytest

from campaign.feed.models import Entry
from characters.games.lightraiders.models import Raider
from characters.games.solar_blades.models import Hero, Settings
from characters.sheets import services as sheets
from characters.training.ratings import AbilityList
from rolls.services import corrections
from tests.support.cast import BareTable
from tests.support.forms import form_on
from tests.support.raiders import TAMSIN

SCORES = {"physique": 13, "agility": 8, "intellect": 14, "willpower": 10}
IDENTITY = {"name": "Ré <i>'x'</i> 🎲", "archetype": "tough", "concept": "Pit fighter"}
ORIGINALS = {"abilities": ["HE", "MC", "TL"], "weapons": ["HTH", "SLING", "SWORD"]}


class Wizard:
    def __init__(self, table):
        self.client, self.url = table.client(table.ana), table.url(table.campaign.game.create_view)
        self.page = self.client.get(self.url).text

    def go(self, step, **typed):
        address = self.url + html.unescape(re.search(r'<form method="post" action="(.*?)"', self.page)[1])
        self.page = self.client.post(address, form_on(self.page) | typed | {"go": step}, follow=True).text
        return form_on(self.page)


@pytest.fixture
def raid(db):
    return BareTable("lightraiders", "Dawn")


def test_rolled_attributes_are_logged_and_the_rest_is_offered(table, faces):
    faces(5, 5, 2, 3, 6, 5, 3, 4)
    table.post(table.ana, "solar_blades:roll_attributes")
    assert "5, 5" in table.read(table.ben, "table")
    wizard = Wizard(table)
    wizard.go(1)
    offered = wizard.go(2, **IDENTITY)
    assert [offered[name] for name in ("vitality", "sanity", "luck", "credits")] == ["15", "14", "3", "2"]
    wizard.go(3, luck=4)
    hero = Hero.objects.last()
    assert (hero.name, list(hero.scores.values()), hero.luck) == (IDENTITY["name"], [13, 8, 14, 10], 4)
    assert "Ré &lt;i&gt;&#x27;x&#x27;&lt;/i&gt; 🎲" in wizard.page
    assert "with rolled scores" in table.read(table.ana, "table")
    another = Wizard(table)
    assert form_on(another.page)["physique"] == "" and another.go(1, **SCORES)["name"] == ""


def test_a_changed_score_no_longer_counts_as_rolled(table, faces):
    Settings.objects.update(creation_dice="3d6")
    faces(*[1] * 12)
    table.post(table.ana, "solar_blades:roll_attributes")
    wizard = Wizard(table)
    wizard.go(1, physique=18), wizard.go(2, **IDENTITY), wizard.go(3)
    assert list(Hero.objects.last().scores.values()) == [18, 3, 3, 3]
    assert Hero.objects.last().entries.get().text == "Created, with typed-in scores"


def test_going_back_keeps_what_was_typed_and_offers_the_rest_afresh(table):
    wizard = Wizard(table)
    assert wizard.go(1, **SCORES | {"agility": 0})["physique"] == "13" and "greater than or equal to 3" in wizard.page
    wizard.go(1, **SCORES)
    wizard.go(0, concept="Half typed")
    assert wizard.go(1)["concept"] == "Half typed" and "required." not in wizard.page
    wizard.go(2, **IDENTITY)
    assert wizard.go(1, luck=5)["name"] == IDENTITY["name"]
    last = wizard.go(2, archetype="smart", level=3)
    assert (last["vitality"], last["luck"]) == ("16", "5")


def test_rolling_again_replaces_the_scores_and_nothing_else(table, faces):
    wizard = Wizard(table)
    wizard.go(1, **SCORES), wizard.go(0, **IDENTITY)
    faces(*[2] * 8)
    table.post(table.ana, "solar_blades:roll_attributes")
    wizard = Wizard(table)
    assert form_on(wizard.page)["physique"] == "7"
    assert wizard.go(1)["name"] == IDENTITY["name"]


def test_answers_outlive_a_roll_that_is_voided_meanwhile(table):
    table.post(table.ana, "solar_blades:roll_attributes")
    wizard = Wizard(table)
    wizard.go(1)
    corrections.set_void(table.master, Entry.objects.get(kind="roll"), True)
    assert wizard.go(2, **IDENTITY)["physique"] == ""
    assert wizard.go(1, **SCORES)["name"] == IDENTITY["name"]


def test_a_page_left_open_does_not_make_the_character_again(table):
    wizard = Wizard(table)
    wizard.go(1, **SCORES), wizard.go(2, **IDENTITY)
    left_open = wizard.page
    wizard.go(3)
    Wizard(table).go(1, **SCORES)
    wizard.page = left_open
    wizard.go(3, luck=4)
    assert Hero.objects.get(name=IDENTITY["name"]).luck == 3 and Hero.objects.count() == 3


def test_a_refusal_at_the_end_keeps_the_answers(table, monkeypatch):
    wizard = Wizard(table)
    wizard.go(1, **SCORES), wizard.go(2, **IDENTITY)
    monkeypatch.setattr(sheets, "MAX_CHARACTERS", 2)
    assert wizard.go(3, luck=4)["luck"] == "4" and "can have 2 characters" in wizard.page
    monkeypatch.undo()
    wizard.go(3)
    assert Hero.objects.get(name=IDENTITY["name"]).luck == 4


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ({"physique": 19, "level": 9}, "less than or equal to 18"),
        ({"agility": 2}, "greater than or equal to 3"),
        ({"physique": 15, "agility": 5}, None),
        ({"physique": 18, "agility": 3, "level": 4, "progress": 5}, None),
    ],
)
def test_a_hero_has_only_what_dice_and_levels_could_give(table, typed, refusal):
    wizard, answers = Wizard(table), SCORES | IDENTITY | typed
    for step in 1, 2, 3:
        wizard.go(step, **{name: answers[name] for name in answers.keys() & {"archetype", *form_on(wizard.page)}})
        if 'class="error"' in wizard.page:
            break
    assert Hero.objects.filter(name=IDENTITY["name"]).exists() == (refusal is None)
    if refusal:
        assert refusal in wizard.page
    else:
        assert Hero.objects.last().entries.get(kind="opening").text == "Created, with typed-in scores"


@pytest.mark.parametrize(("love", "how"), [(7, "rolled"), (8, "typed-in")])
def test_making_a_raider(raid, faces, love, how):
    faces(*TAMSIN.values())
    raid.post(raid.ana, "lightraiders:roll_scores")
    wizard = Wizard(raid)
    wizard.go(1, LO=love)
    assert "Water Movement</span> <b>6</b>" in wizard.page
    wizard.go(2, **ORIGINALS | {"abilities": ["HE", "MC", "TL", "WM"]})
    assert "Choose at most 3" in wizard.page
    wizard.go(2, **ORIGINALS)
    assert "All 43 ratings" in wizard.page
    wizard.go(3, name="Isolde")
    isolde = Raider.objects.get(name="Isolde")
    assert isolde.scores == TAMSIN | {"LO": love, "SS": 1}
    assert isolde.entries.get(kind="opening").text == f"Created, with {how} scores"
    assert sum(each.is_original for each in AbilityList(raid.campaign).ratings(isolde).values()) == 6


def test_originals_can_be_unticked_after_going_back(raid):
    wizard = Wizard(raid)
    wizard.go(1, **TAMSIN), wizard.go(2, **ORIGINALS)
    assert sorted(wizard.go(1, name="Isol")["weapons"]) == ORIGINALS["weapons"]
    assert wizard.go(2, weapons=[])["name"] == "Isol"
    assert "weapons" not in wizard.go(1)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ({"LO": 10}, "Abilities: choose 3"),
        ({"LO": 11}, "A d10 gives 1 to 10"),
        ({"LO": 77}, "A d10 gives 1 to 10"),
        ({"LO": 12, "has_played": "on"}, "Abilities: choose 3"),
        ({"LO": 77, "has_played": "on"}, "Up to 20"),
    ],
)
def test_a_strength_is_what_a_d10_gives_unless_it_has_grown(raid, typed, shown):
    wizard = Wizard(raid)
    wizard.go(1, **TAMSIN | typed)
    assert shown in wizard.page
