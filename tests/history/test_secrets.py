"""What a player may not see leaves no trace, however they look back."""

import pytest

from campaign.models import Adventure
from characters.adventures.services import adventures
from characters.combat.services import fights, opponents
from characters.sheets import services as sheets
from characters.sheets.models import Character
from rolls.dice_source import Throw
from rolls.models import Roll
from rolls.services import corrections, rolling
from starledger.recap import services
from tests.history.support import all_that_ana_can_see, found, get, rows_of


def test_a_player_sees_the_same_with_and_without_others_hidden_rolls(table):
    session = table.start()
    demon = table.opponent("Void Demon", hidden=True)
    fights.set_order(table.master, [table.kaylia, table.brakka])
    for face in (13, 5, 20):
        table.test(typed=[face])
    before = all_that_ana_can_see(table, session, table.kaylia)
    masters_before = len(found(table, table.master))

    fights.set_order(table.master, [table.kaylia, table.brakka, demon])
    secrets = [
        table.test(hero=table.brakka, audience="private", typed=[15], label="demon"),
        table.test(hero=table.brakka, audience="blind", typed=[20]),
        table.test(seat=table.master, audience="private", difficulty=9, typed=[3]),
        table.test(audience="blind", typed=[13]),
        rolling.type_line(table.master, "3d7 demon", "private"),
        opponents.attack(table.master, demon.attacks.get(), table.kaylia, "plain", Throw()),
    ]
    for entry in secrets:
        services.set_star(table.master, entry, True)
    sheets.damage(table.master, demon, 99)
    table.give(table.brakka, "Demon's tooth")
    adventures.save_adventure(table.master, Adventure(), "The Demon's Return", "")

    assert all_that_ana_can_see(table, session, table.kaylia) == before
    assert len(found(table, table.master)) == masters_before + len(secrets)
    assert "Void Demon fell" in get(table, table.master, "session", session).text


def test_a_player_sees_the_same_whatever_a_hidden_difficulty_is(table):
    session = table.start()
    table.test(typed=[5])
    passed, missed = (table.test(difficulty=4, hidden=True, typed=[face]) for face in (12, 2))
    before = all_that_ana_can_see(table, session, table.kaylia)

    Roll.objects.filter(entry__in=[passed, missed]).update(difficulty=11, chance=0.1)
    Roll.objects.filter(entry=missed).update(outcome="failure")

    assert all_that_ana_can_see(table, session, table.kaylia) == before
    assert get(table, table.ana, "statistics").context["luck"].tests == 1
    assert get(table, table.master, "statistics").context["luck"].tests == 3
    row = rows_of(get(table, table.ana, "history_csv"))[-1]
    assert (row["Difficulty"], row["Chance"], row["Outcome"]) == ("", "", "Failure")


def test_a_copied_recap_holds_no_secret_unless_ones_own_version_is_chosen(table):
    session, demon = table.start(), table.opponent("Void Demon", hidden=True)
    fights.set_order(table.master, [table.kaylia, demon])
    table.test(difficulty=11, hidden=True, typed=[12])

    def copied(seat, **query):
        return get(table, seat, "session_markdown", session, **query).context["markdown"]

    before = copied(table.master)
    services.set_star(table.ana, table.test(audience="private", typed=[13], label="pick his pocket"), True)
    table.test(audience="blind", typed=[20])
    sheets.damage(table.master, demon, 99)
    table.give(table.kaylia, "Stolen ring")

    assert copied(table.master) == copied(table.ana) == before
    assert "the party passed" not in before and "Demon" not in before and "passed 1 of 1" in before
    secrets = ("pick his pocket", "Stolen ring", "Void Demon fell", "Fumble", "10% to succeed")
    assert [each in copied(table.master, version="own") for each in secrets] == [True] * 5
    assert [each in copied(table.ana, version="own") for each in secrets] == [True, True, False, False, False]


def test_a_revealed_roll_joins_the_history(table):
    entry = table.test(audience="blind")
    assert found(table, table.ana) == []
    corrections.reveal(table.master, entry)
    assert found(table, table.ana) == found(table, table.ben) == [entry]


@pytest.mark.parametrize("name", ["history", "statistics", "history_filters"])
def test_filtering_by_a_secret_is_like_filtering_by_nothing(table, name):
    plan, demon = Adventure(), table.opponent("Void Demon", hidden=True)
    adventures.save_adventure(table.master, plan, "Demon's Return", "")
    spare = table.hero(table.master, name="Demon Hunter")
    Character.objects.filter(pk=spare.pk).update(spare=True, player=None)
    for field, row in (("adventure", plan), ("character", demon), ("character", spare)):
        text = get(table, table.ana, name, **{field: row.key}).text
        assert "Demon" not in text and "not on offer" in text
