import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.exceptions import Refused
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from campaign.live.events import Viewer, read_news
from characters.combat.services import damage, fights, opponents, totals, volleys
from characters.combat.services.volleys import Orders
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from rolls.dice_source import Throw
from rolls.models import Roll
from rolls.services import corrections
from rolls.services.rolling import roll_dice
from tests.support.cast import now
from tests.transfer.support import exported, imported, importer

SAW = "0 Saw"


def vitality(*figures):
    return [now(each).vitality for each in figures]


def all_that_ana_gets(table):
    stream = read_news(table.campaign.pk, [Viewer("ana", table.ana, 0)], False).events["ana"].decode()
    return table.read(table.ana, "table") + stream


def cultists(table, count=4, **values):
    return [table.opponent(f"Cultist {n + 1}", **values) for n in range(count)]


def test_a_volley_is_spread_dealt_and_undone_as_one(table, faces):
    band = cultists(table)
    table.give(table.brakka, "Vest", "Light armour", worn=1)
    faces(19, 3, 19, 4, 2, 20, 1)
    volley = volleys.attack(table.master, band, [], Orders(SAW))
    assert vitality(table.kaylia, table.brakka) == [11, 17 - 3 - 6]
    assert "Cultist 3 at Kaylia" in table.read(table.ana, "table")
    undone = undo(table.master, volley)
    assert vitality(table.kaylia, table.brakka) == [14, 17]
    undo(table.master, undone)
    assert vitality(table.kaylia, table.brakka) == [11, 8]
    corrections.set_void(table.master, volley.follow_ups.filter(kind="roll").earliest("id"), True)
    assert vitality(table.kaylia, table.brakka) == [14, 8] and audit(table.campaign) == []
    content = exported(table.campaign)
    assert exported(imported(content, importer())) == content


def test_attacks_move_on_to_whoever_was_left_alone(table):
    foe = table.opponent()
    for _ in range(2):
        volleys.attack(table.master, [foe], [], Orders(SAW, faces=[2]))
    assert [roll.target.name for roll in Roll.objects.order_by("pk")] == ["Kaylia", "Brakka"]


def test_a_volley_ends_the_turns_of_its_attackers_once_however_often_it_is_sent(table):
    band = cultists(table, 2)
    fights.set_order(table.master, [*band, table.kaylia])
    data = {"attackers": [each.key for each in band], "weapon": SAW, "ends_turn": "on"}
    for _ in range(2):
        assert table.post(table.master, "all_attack", band[0], tap="a" * 32, **data).status_code == 200
    assert (fights.current(table.campaign).acting.name, Roll.objects.count()) == ("Kaylia", 2)


def test_a_volley_names_what_has_gone_and_changes_nothing(table):
    band = cultists(table, 2)
    sheets.damage(table.master, band[1], 99)
    with pytest.raises(Refused, match="Cultist 2 is down"):
        volleys.attack(table.master, band, [], Orders(SAW))
    with pytest.raises(Refused, match="target is down"):
        volleys.attack(table.master, [table.kaylia], [band[1]], Orders("no weapon"))
    with pytest.raises(Refused, match="no longer has that attack"):
        volleys.attack(table.master, band[:1], [], Orders("0 Axe"))
    assert not Roll.objects.exists()


def test_a_hidden_volley_shows_only_its_wounds(table, faces):
    faces(19, 3, 19, 3)
    volleys.attack(table.master, cultists(table, 2, hidden=True), [table.kaylia], Orders(SAW))
    assert vitality(table.kaylia) == [8]
    seen = all_that_ana_gets(table)
    assert "Cultist" not in seen and "Saw" not in seen


def test_a_total_is_halved_before_armour_and_follows_its_roll(table):
    figures = bot, lurker, _ = table.opponent(armour=2), table.opponent("Lurker", hidden=True), table.kaylia
    opponents.share_numbers(table.master, lurker, True)
    grenade = roll_dice(table.ana, "2d6", Throw(faces=[3, 4]))
    applied = totals.apply_total(table.master, grenade, {bot: True, lurker: False, table.kaylia: False})
    assert vitality(*figures) == [7, 1, 7]
    corrections.set_void(table.master, grenade, True)
    assert vitality(*figures) == [8, 8, 14]
    corrections.set_void(table.master, grenade, False)
    assert vitality(*figures) == [7, 1, 7]
    undo(table.master, applied)
    assert vitality(*figures) == [8, 8, 14]
    seen = all_that_ana_gets(table)
    assert "Applied as damage" in seen and "Lurker" not in seen and "2 armour" not in seen


def test_a_total_heals_or_ignores_armour(table):
    bot, dice = table.opponent(armour=2), roll_dice(table.master, "1d6", Throw(faces=[5]))
    table.post(table.master, "apply_total", dice, effect="past_armour", **{bot.key: "whole"})
    table.post(table.master, "apply_total", dice, effect="healing", **{bot.key: "half"})
    assert vitality(bot) == [5]
    opponents.put_away(table.master, [bot])
    late = table.post(table.master, "apply_total", dice, effect="damage", **{bot.key: "half", table.kaylia.key: "half"})
    assert "has left the table" in late.text and vitality(table.kaylia) == [14]


def test_damage_applied_to_several_goes_when_its_hit_is_amended(table):
    bots = cultists(table, 2, rank=1)
    volley = volleys.attack(table.master, [table.kaylia], bots[:1], Orders("no weapon", faces=[5], deals_damage=False))
    hit = volley.follow_ups.get()
    rolled = damage.roll_damage(table.master, hit, faces=[2])
    totals.apply_total(table.master, rolled, dict.fromkeys(bots, False))
    with pytest.raises(Refused, match="applied already"):
        damage.apply_damage(table.master, rolled)
    corrections.amend(table.master, hit, difficulty=6)
    assert vitality(*bots) == [8, 8]
    corrections.amend(table.master, hit, difficulty=0)
    assert vitality(*bots) == [6, 6]


def test_a_fall_is_told_while_it_is_true(table):
    bot, told = table.opponent(vitality=77), Entry.objects.filter(kind="fall", struck=False)
    first = sheets.damage(table.master, bot, 40)
    sheets.damage(table.master, bot, 41)
    sheets.damage(table.master, table.opponent("Lurker", hidden=True), 99)
    seen = all_that_ana_gets(table) + table.read(table.ana, "entry", told.get())
    assert "Falls." in seen and "Took 41" not in seen and "Lurker" not in seen
    undone = undo(table.master, first)
    assert not told.exists()
    undo(table.master, undone)
    assert told.count() == 1


def test_only_game_masters_learn_of_the_hidden_and_of_sanity(table):
    lurker = table.opponent("Lurker", hidden=True)
    fights.set_order(table.master, [table.kaylia, lurker])
    table.post(table.master, "solar_blades:ask", test="agility", opponent=lurker.key)
    page, seen = table.read(table.master, "table"), all_that_ana_gets(table)
    for secret in ("<i>hidden</i>", "hidden opponent that they face", "<dt>Sanity</dt><dd>14</dd>", "Lurker"):
        assert secret in page and secret not in seen


def test_the_tables_queries_do_not_grow_with_the_opponents(table):
    def queries(names):
        foes = [table.opponent(name) for name in names]
        fights.set_order(table.master, [table.kaylia, *foes])
        volleys.attack(table.master, foes[:1], [], Orders(SAW, faces=[19], damage_faces=[1]))
        table.read(table.master, "table")
        with CaptureQueriesContext(connection) as made:
            table.read(table.master, "table")
        return len(made)

    assert queries(["Rat", "Rat"]) == queries(["Rat", "Bat", "Bat", "Ogre"])
