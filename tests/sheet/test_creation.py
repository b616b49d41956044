from characters.games.solar_blades.models import Hero, Settings
from tests.support.forms import form_on

IDENTITY = {"name": "Ré <i>'x'</i> 🎲", "archetype": "tough", "concept": "Pit fighter"}


class Wizard:
    def __init__(self, table):
        self.client, self.url = table.client(table.ana), table.url("solar_blades:create")
        self.page = self.client.get(self.url).text

    def go(self, step, **typed):
        self.page = self.client.post(self.url, form_on(self.page) | typed | {"go": step}, follow=True).text
        return form_on(self.page)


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
    assert "Ré &lt;i&gt;&#x27;x&#x27;&lt;/i&gt; 🎲" in wizard.page and "with rolled scores" in wizard.page
    assert form_on(Wizard(table).page)["physique"] == ""


def test_a_changed_score_no_longer_counts_as_rolled(table, faces):
    Settings.objects.update(creation_dice="3d6")
    faces(*[1] * 12)
    table.post(table.ana, "solar_blades:roll_attributes")
    wizard = Wizard(table)
    wizard.go(1, physique=18), wizard.go(2, **IDENTITY), wizard.go(3)
    assert list(Hero.objects.last().scores.values()) == [18, 3, 3, 3]
    assert Hero.objects.last().entries.get().text == "Created, with typed-in scores"


def test_going_back_keeps_what_was_typed_and_offers_vitality_afresh(table):
    wizard = Wizard(table)
    scores = {"physique": 13, "agility": 8, "intellect": 14, "willpower": 10}
    assert wizard.go(1, **scores | {"agility": 0})["physique"] == "13" and "greater than or equal to 1" in wizard.page
    wizard.go(1, **scores)
    wizard.go(0, concept="Half typed")
    assert wizard.go(1)["concept"] == "Half typed"
    wizard.go(2, **IDENTITY)
    assert wizard.go(1)["name"] == IDENTITY["name"]
    assert wizard.go(2, archetype="smart", level=3)["vitality"] == "16"
