import pytest

from campaign.feed.models import Entry
from campaign.feed.undo import undo
from characters.combat.services import fights
from characters.games.solar_blades.services import attribute_tests
from characters.games.solar_blades.services.attribute_tests import Circumstances
from rolls.dice_source import Throw
from rolls.services import corrections
from tests.support.cast import now
from tests.support.forms import form_on


def last_roll():
    return Entry.objects.filter(kind="roll").last()


@pytest.mark.parametrize("band", ["private", "blind"])
def test_the_more_secret_audience_wins(table, band):
    hit = attribute_tests.attack(table.ana, table.kaylia, None, table.opponent(), Circumstances(), Throw(faces=[10]))
    request = attribute_tests.ask(table.master, [table.kaylia], "agility", Circumstances(), "everyone")
    for name, args, data in (
        ("repeat", [table.test()], {}),
        ("type_line", [], {"text": "/r 1d6"}),
        ("type_line", [], {"text": "/gmr 1d6"}),
        ("roll_damage", [hit], {}),
        ("answer", [request, table.kaylia], {}),
    ):
        assert table.post(table.ana, name, *args, audience=band, **data).status_code == 200
        assert last_roll().audience == band, name
    assert "answered in secret" in table.read(table.ben, "table")


def test_a_secret_command_wins_over_an_open_band(table):
    table.post(table.ana, "type_line", text="/br 1d6", audience="private")
    assert last_roll().audience == "blind"


def test_dice_typed_on_a_sheet_are_that_characters_unless_it_is_anothers(table):
    for figure, expected in ((table.kaylia, table.kaylia.pk), (table.brakka, None)):
        table.post(table.ana, "type_line", text="1d6", figure=figure.key)
        assert last_roll().figure_id == expected


def test_the_turn_order_reveals_nobody_unless_asked_to(table):
    foe = table.opponent(hidden=True)
    for _ in ("Start the fight", "Save"):
        table.post(table.master, "set_order", **form_on(table.read(table.master, "set_order")))
    assert fights.current(table.campaign) and now(foe).hidden


def test_players_cannot_tell_a_hidden_opponents_turn(table):
    lurker = table.opponent("Lurker", hidden=True)
    fights.set_order(table.master, [table.kaylia, table.brakka, lurker])
    fights.next_turn(table.ana, table.kaylia)
    fights.next_turn(table.ben, table.brakka)
    ended = fights.end(table.master)
    assert ended.text == "The fight is over after 2 rounds."
    undo(table.master, ended)
    seen = Entry.objects.exclude(audience="masters").count()
    assert "Round 2: Kaylia is acting" in table.read(table.ben, "sheet", table.brakka)
    fights.next_turn(table.master, lurker)
    assert "Round 2: Kaylia is acting" in table.read(table.ben, "sheet", table.brakka)
    assert Entry.objects.exclude(audience="masters").count() == seen
    assert [each.text for each in Entry.objects.filter(kind="round")] == ["Round 2."]


def test_a_player_can_end_the_turn_that_they_are_shown(table):
    fights.set_order(table.master, [table.opponent("Lurker", hidden=True), table.kaylia, table.brakka])
    assert table.post(table.ana, "next_turn", table.kaylia).status_code == 204
    assert fights.current(table.campaign).acting.name == "Brakka"
    assert "Its turn passed" in table.read(table.master, "table") and "Lurker" not in table.read(table.ana, "table")


def test_a_revealed_roll_keeps_its_real_dice_tag_and_a_blind_choice_stays_the_overlords(table):
    roll = table.test(audience="blind", mode="positive", typed=[5, 9])
    revealed = corrections.reveal(table.master, roll)
    assert "Real dice" in table.read(table.ben, "entry", revealed).split('data-kind="reveal"')[1].split("</article>")[0]
    assert "Switch to" not in table.read(table.ana, "table") and "Switch to 5" in table.read(table.master, "table")
