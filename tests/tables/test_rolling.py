import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.exceptions import Refused
from campaign.feed import undo
from characters.combat.models import Opponent
from characters.games.solar_blades.models import Power
from characters.games.solar_blades.services import powers
from characters.gear import services as holdings
from characters.gear.models import Item
from characters.library.table_results import services as results
from rolls.dice_source import Throw
from rolls.services import corrections, rolling
from rolls.tables import services
from rolls.tables.models import RandomTable
from rolls.tables.results import MAX_TABLES
from tests.support.cast import now
from tests.support.forms import form_on
from tests.support.workbooks import xlsx
from tests.tables.support import ambush, make
from tests.transfer.support import exported, imported, importer


def text_of(entry):
    return now(entry.roll).detail["result"]["text"]


def test_a_roll_is_secret_until_revealed_and_then_shows_only_its_result(table):
    make(table, "Inner", "Black rain")
    entry = services.roll_table(table.master, make(table, text="Red sky\n[[Inner]]"), faces=[2])
    assert "Omens" not in table.read(table.ana, "table")
    corrections.reveal(table.master, entry)
    page = table.read(table.ana, "table")
    assert [word in page for word in ("Omens", "Black rain", "Red sky", "Inner")] == [True, True, False, False]
    assert rolling.repeat(table.master, entry).audience == "masters"


def test_a_player_learns_nothing_from_the_command(table):
    make(table)
    answers = [table.post(table.ana, "type_line", text=f"/table {name}") for name in ("Omens", "Nothing")]
    assert {(each.status_code, each.text) for each in answers} == {(403, "Only the Overlord can do that.")}


def test_the_command_takes_part_of_a_name_and_a_modifier(table):
    make(table), make(table, "Sector-7"), make(table, "Sector-8")
    roll = rolling.type_line(table.master, "/Table ómen +9", "everyone").roll
    assert (roll.notation, roll.entry.audience, text_of(roll.entry)) == ("1d4+9", "masters", "Silence")
    assert rolling.type_line(table.master, "/table sector-7", "everyone").roll.notation == "1d4"
    with pytest.raises(Refused, match="It fits Sector-7 and Sector-8"):
        rolling.type_line(table.master, "/table sector", "everyone")


def test_real_dice_are_for_the_table_and_the_server_throws_the_rest(table):
    loot = make(table, text="Nothing\n2d1x1,000 credits on Deck D4, [[1d1+1]] - 2 fake")
    entry = services.roll_table(table.master, loot, faces=[2])
    assert text_of(entry) == "2,000 (2d1x1,000) credits on Deck D4, 2 (1d1+1) - 2 fake"
    assert entry.roll.dice == [[2, 2, True], *[[1, 1, False]] * 3]
    with pytest.raises(Refused, match="takes 1 die"):
        services.roll_table(table.master, loot, faces=[2, 1])


def test_a_table_that_names_itself_comes_to_an_end(table):
    roll = services.roll_table(table.master, make(table, text="9 × [[Omens]] [[Typo]]")).roll
    assert len(roll.dice) == 1 + MAX_TABLES
    assert "“Omens” was not rolled" in " ".join(roll.detail["result"]["remarks"])


def test_repeat_follows_a_renamed_table_and_says_when_it_has_gone(table):
    omens = make(table)
    entry = services.roll_table(table.master, omens, 1)
    services.save_table(table.master, omens, "Signs", omens.dice, omens.rows)
    assert rolling.repeat(table.master, entry).text.startswith("Signs: ")
    RandomTable.objects.update(removed=True)
    with pytest.raises(Refused, match="removed from the library"):
        rolling.repeat(table.master, entry)


def test_what_a_result_names_comes_into_play_once_until_that_is_undone(table):
    entry = ambush(table)
    assert "Bring out 2 × Void Cultist" in table.read(table.master, "table")
    brought = results.bring_out(table.master, entry, "Void Cultist")
    assert Opponent.objects.count() == 2
    assert "Bring out 2" not in table.read(table.master, "table")
    with pytest.raises(Refused, match="in play already"):
        results.bring_out(table.master, entry, "Void Cultist")
    undo.undo(table.master, brought)
    assert "Bring out 2" in table.read(table.master, "table")

    undone = undo.undo(table.master, results.give(table.master, entry, "Star Chart", table.kaylia))
    assert table.post(table.master, "give_result", entry, name="Star Chart").status_code == 204
    assert Item.objects.get(figure=table.campaign.stash).quantity == 3
    with pytest.raises(Refused, match="again since"):
        undo.undo(table.master, undone)
    content = exported(table.campaign)
    assert exported(imported(content, importer())) == content


def test_revealing_a_roll_does_not_reveal_those_it_brought_out(table):
    results.bring_out(table.master, entry := ambush(table), "Void Cultist")
    corrections.reveal(table.master, entry)
    page = table.read(table.ana, "table")
    assert ("Two void cultists" in page, "Void Cultist" in page, "Star Chart" in page) == (True, False, False)


def test_a_void_roll_gives_nothing(table):
    corrections.set_void(table.master, entry := ambush(table), True)
    with pytest.raises(Refused, match="void"):
        results.give(table.master, entry, "Star Chart", table.kaylia)


def test_a_backlash_reads_the_campaigns_table_and_follows_an_amended_casting(table):
    make(table, "backlash", "2-5 Sparks for 1d100 rounds\n6+ A rift")
    holdings.add(table.ana, table.kaylia, Power, {"name": "Flare"})
    cast = powers.cast(table.ana, Power.objects.get(), 1, "plain", Throw(faces=[19]))
    backlash = powers.take_backlash(table.ana, cast, [4])
    first, page = text_of(backlash), table.read(table.ana, "table")
    assert (first in page, "A rift" in page, "in the book" in page) == (True, False, False)
    corrections.amend(table.master, cast, power_level=3)
    assert text_of(backlash) == "A rift"
    corrections.amend(table.master, cast, power_level=1)
    assert (text_of(backlash), len(now(backlash.roll).dice)) == (first, 2)
    assert imported(exported(table.campaign), importer()).entries.filter(text="Backlash").exists()


def test_a_workbook_is_previewed_and_saved_once(table):
    client, url = table.client(table.master), table.url("new_random_table")
    upload = SimpleUploadedFile("sky.xlsx", xlsx(Sky=[["d6", "Weather"], ["1-5", "Rain"], [6, 'A "dry" fog']]))
    preview = client.post(url, {"name": "Sky", "file": upload})
    assert not RandomTable.objects.exists()
    data = form_on(preview.text) | {"seen": preview.context["digest"], "tap": "once"}
    answers = [client.post(url, data).url for _ in range(2)]
    saved = RandomTable.objects.get()
    assert (saved.dice, saved.rows) == ("1d6", [[1, 5, "Rain"], [6, 6, 'A "dry" fog']])
    assert answers == [saved.get_absolute_url()] * 2
    assert "“Sky” already" in client.post(url, {"name": "SKY", "cells": "A"}).text


def test_a_stale_edit_does_not_win(table):
    omens = make(table)
    version = services.version_of(omens)
    services.save_table(table.master, omens, "Signs", omens.dice, omens.rows, version)
    with pytest.raises(Refused, match="was changed"):
        services.save_table(table.master, omens, "Portents", omens.dice, omens.rows, version)


@pytest.mark.parametrize("rows", [[], [[1, 6]], [[None, None, "A"]], [[1, 6, 7]], [[1, 5, "A"]], [[True, 6, "A"]]])
def test_rows_that_do_not_fit_are_not_saved(table, rows):
    with pytest.raises(Refused):
        services.save_table(table.master, RandomTable(), "Bad", "1d6", rows)


def test_the_table_page_reads_no_tables_and_the_tab_puts_recent_ones_first(table):
    tables = [make(table, f"Table {letter}") for letter in "ABCDEFGHIJ"]
    services.roll_table(table.master, tables[-1])
    with CaptureQueriesContext(connection) as queries:
        table.read(table.master, "table")
    assert not any(RandomTable._meta.db_table in query["sql"] for query in queries)
    found = table.read(table.master, "find_tables")
    assert found.index("Table J") < found.index("Table A") < found.index("2 more")
