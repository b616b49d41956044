import pytest

from campaign.exceptions import Refused
from campaign.feed import undo
from campaign.feed.audiences import entries_for
from characters.combat.models import Opponent
from characters.gear.models import Item
from characters.library.kinds import GEAR, OPPONENTS
from rolls.tables import services as tables
from rolls.tables.models import RandomTable
from tests.benchmark.library import fill
from tests.library.support import gear, names, stock
from tests.support.cast import now
from tests.support.forms import form_on


def test_search_ignores_accents_and_reads_notes(table):
    stock(table)
    for query, found, absent in ("drone SEANCE", "Séance Drone", "Hull Leech"), ("engines", "Hull Leech", "Drone"):
        page = table.client(table.master).get(table.url("library"), {"q": query}).text
        assert found in page and absent not in page


def test_pages_stay_small(table):
    fill(table.campaign)
    assert len(table.read(table.master, "library")) < 60_000
    assert len(table.read(table.master, "bring_from_library")) < 30_000
    last = table.client(table.master).get(table.url("bring_from_library"), {"page": 100}).text
    assert "1981 to 2000 of 2000" in last and "Vent Lurker 999" in last


def test_a_name_is_used_once_and_a_second_tap_adds_nothing(table):
    typed = {"name": "Void Eel", "rank": 2, "vitality": "2D6", "armour": 0, "attack0_damage": "d4"}
    assert [table.post(table.master, "new_library_opponent", tap="a", **typed).status_code for _ in "12"] == [204, 204]
    assert "already" in table.post(table.master, "new_library_opponent", **typed | {"name": "void  éel"}).text
    assert list(OPPONENTS.rows(table.campaign).values_list("name", "vitality")) == [("Void Eel", "2d6")]


def test_two_pages_each_save_only_what_they_changed(table):
    _, drone = stock(table)
    page = form_on(table.read(table.master, "library_opponent", drone))
    for change in {"rank": 7, "attack0_damage": "2d6"}, {"attack1_name": "Shove", "notes": "Hums"}:
        assert table.post(table.master, "library_opponent", drone, **page | change).status_code == 204
    drone = now(drone)
    attacks = [(attack["name"], attack["damage"]) for attack in drone.attacks]
    assert (drone.rank, drone.notes, attacks) == (7, "Hums", [("Beam", "2d6"), ("Shove", "1d4")])


def test_a_stale_page_does_not_open_gear_again(table):
    boots = gear(table, "Boots", is_open=True)
    page = form_on(table.read(table.master, "library_gear", boots))
    table.post(table.master, "change_library", do="close", pick=boots.key)
    assert table.post(table.master, "library_gear", boots, **page | {"note": "Heavy"}).status_code == 204
    assert (now(boots).note, now(boots).is_open) == ("Heavy", False)
    for wanted in True, False:
        page = form_on(table.read(table.master, "library_gear", boots))
        page.pop("is_open", None)
        table.post(table.master, "library_gear", boots, **page | ({"is_open": "on"} if wanted else {}))
        assert now(boots).is_open is wanted


def test_what_was_removed_comes_back_even_if_its_name_is_taken(table):
    leech, _ = stock(table)
    page = form_on(table.read(table.master, "library_opponent", leech))
    assert table.post(table.master, "change_library", do="remove").status_code == 422
    table.post(table.master, "change_library", do="remove", pick=leech.key)
    assert "has been removed" in table.post(table.master, "library_opponent", leech, **page | {"rank": 4}).text
    stock(table)
    table.post(table.master, "change_library", do="bring_back", removed=1, pick=leech.key)
    assert names(table) == ["Hull Leech", "Hull Leech (2)", "Séance Drone"]


def test_an_opponent_goes_from_the_table_to_the_library_and_comes_out_hidden(table):
    bot = table.opponent("Death Bot 3")
    table.post(table.master, "save_to_library", bot, **form_on(table.read(table.master, "save_to_library", bot)))
    saved = OPPONENTS.rows(table.campaign).get(name="Death Bot")
    table.post(table.master, "bring_from_library", item=saved.key, count=2)
    out = Opponent.objects.exclude(pk=bot.pk)
    assert [(each.hidden, each.vitality, each.attacks.get().damage) for each in out] == [(True, 8, "1d6")] * 2


def test_players_pick_only_open_gear_and_learn_nothing_of_the_rest(table):
    pistol = gear(table, "Flare pistol", wielded="shooting", damage="1d4")
    secret, _ = gear(table, "Doom key"), gear(table, "Flare")
    seen = entries_for(table.ana).count()
    table.post(table.master, "change_library", do="open", all=1, q="flare")
    assert GEAR.rows(table.campaign).filter(is_open=True).count() == 2 and entries_for(table.ana).count() == seen
    page = table.read(table.ana, "pick_gear", table.kaylia)
    assert "Flare pistol" in page and "Doom" not in page and secret.key not in page
    refusals = [table.post(table.ana, "pick_gear", table.kaylia, item=key, quantity=1) for key in (secret.key, "none")]
    assert refusals[0].status_code == 422 and refusals[0].text == refusals[1].text

    entries = table.campaign.entries.count()
    table.post(table.ana, "pick_gear", table.kaylia, item=pistol.key, quantity=2)
    item = Item.objects.get(figure=table.kaylia, held=1)
    assert (item.quantity, item.damage, table.campaign.entries.count()) == (2, "1d4", entries + 1)
    undo.undo(table.ana, table.campaign.entries.latest("id"))
    assert not now(item).held


def test_a_typed_table_counts_against_the_limit(table, monkeypatch):
    monkeypatch.setattr(tables, "MAX_IN_LIBRARY", 1)
    tables.save_table(table.master, RandomTable(), "Weather", "1d2", [[1, 2, "Rain"]])
    with pytest.raises(Refused, match="up to 1 tables"):
        tables.save_table(table.master, RandomTable(), "Moods", "1d2", [[1, 2, "Sour"]])
