import codecs
import json
import re
from datetime import date

import pytest

from campaign.accounts import links
from campaign.chat import services as messages
from campaign.feed.audiences import entries_for
from campaign.games import GAMES
from campaign.models import Campaign, Keyed
from campaign.seats import services as seats
from campaign.seats.models import Seat
from campaign.tables import tables
from characters.ledger.audit import audit
from characters.sheets import services as sheets
from starledger.transfer import loading
from tests.support.cast import Table, client_for
from tests.transfer.support import database, demo_of, exported, imported, importer, rows_of

ODD_NAME = '<b>Zoë</b> "O\'Neil" \\ 🎲'


def claimed(campaign, name):
    master, seat = campaign.seats.get(is_master=True, user__isnull=False), campaign.seats.get(name=name)
    link = links.find_link(seats.make_seat_link(master, seat).split("/")[2])
    return campaign.seats.get(user=seats.take_seat_by_link(link, None))


@pytest.mark.parametrize("game", GAMES)
def test_export_import_and_export_give_the_same_bytes_and_a_clean_audit(db, game):
    original = demo_of(game)
    first = exported(original)
    copy = imported(first)

    assert exported(copy) == first
    assert audit(copy) == []
    assert copy.imported_at and not copy.deleted_at
    for table in tables().values():
        assert table.rows_of(copy).count() == table.rows_of(original).count(), table.name
        if issubclass(table.model, Keyed):
            assert not table.rows_of(copy).filter(key__in=table.rows_of(original).values("key"))


@pytest.mark.parametrize("batch", [1, 3])
def test_follow_ups_find_their_entries_across_batches(db, monkeypatch, batch):
    monkeypatch.setattr(loading, "BATCH", batch)
    first = exported(demo_of("solar_blades"))
    assert exported(imported(first)) == first


def test_the_file_holds_no_account_key_or_secret(table):
    user = table.master.user
    user.username = "olga-the-great"
    user.set_password("a long password")
    user.save()
    table.post(table.ana, "type_line", text="2d6", tap="first")
    text = exported(table.campaign).decode()

    assert user.username not in text and user.password not in text
    assert not re.search(r"[0-9a-f]{16}", text), "keys, taps, stamps and invite codes are all hexadecimal"


def test_the_file_holds_nothing_of_another_campaign(table):
    alone = exported(table.campaign)
    Table("Elsewhere").test()
    assert exported(table.campaign) == alone


def test_importing_twice_makes_two_campaigns_and_touches_no_other(table):
    table.play(table.kaylia)
    content, before = exported(table.campaign), database()
    copies = [imported(content, table.master.user) for _ in range(2)]

    assert Campaign.objects.count() == 3
    assert [each.game.sheets(each).get(name="Kaylia").adventures for each in copies] == [1, 1]
    after = database()
    assert all(after[model][: len(rows)] == rows for model, rows in before.items())


def test_the_importer_is_the_game_master_and_players_claim_their_seats_with_their_audiences(table):
    table.test(audience="private", label="Ana's own")
    table.test(audience="blind", label="unknown to Ana")
    messages.say(table.master, "for the screen", "private")
    table.opponent("Void Demon", hidden=True)
    owner = importer()
    copy = imported(exported(table.campaign), owner)

    def seen(seat):
        return list(entries_for(seat).exclude(kind="seats").order_by("id").values_list("kind", "text", "at"))

    assert list(copy.seats.values_list("name", "is_master", "user")) == [
        ("Olga", True, owner.pk),
        ("Ana", False, None),
        ("Ben", False, None),
    ]
    ana, ben = claimed(copy, "Ana"), claimed(copy, "Ben")
    assert seen(ana) == seen(table.ana) != seen(ben) == seen(table.ben)
    assert seen(copy.seats.get(user=owner)) == seen(table.master)
    assert "Kaylia" in client_for(ana).get(copy.get_absolute_url(), follow=True).text


def test_a_second_game_master_gets_the_seat_back_as_a_player_first(table):
    seats.set_role(table.master, table.ben, is_master=True)
    copy = imported(exported(table.campaign))
    master = copy.seats.get(user__isnull=False)
    seats.set_role(master, copy.seats.get(name="Ben"), is_master=False)
    seats.set_role(master, claimed(copy, "Ben"), is_master=True)
    assert copy.seats.filter(is_master=True, user__isnull=False).count() == 2


def test_play_goes_on_in_the_copy_from_the_running_session(table):
    table.start()
    sheets.damage(table.master, table.kaylia, 3)
    copy = imported(exported(table.campaign))
    kaylia = copy.game.sheets(copy).get(name="Kaylia")
    entry = sheets.damage(Seat.objects.get(campaign=copy, is_master=True), kaylia, 2)

    assert entry.session == copy.sessions.get() != table.campaign.running_session
    assert copy.game.sheet_of(kaylia).vitality == 9
    assert audit(copy) == []


def test_odd_characters_in_a_name_survive_and_stay_text(table):
    table.hero(table.ana, name=ODD_NAME)
    content, owner = exported(table.campaign), importer()
    copy = imported(content, owner)

    assert rows_of(json.loads(content), "campaign.figure", name=ODD_NAME)
    page = client_for(owner).get(copy.get_absolute_url(), follow=True).text
    assert "&lt;b&gt;Zoë&lt;/b&gt; &quot;O&#x27;Neil&quot; \\ 🎲" in page and "<b>Zoë" not in page


@pytest.mark.parametrize("day", [date.min, date.max])
def test_a_session_with_a_mistyped_year_does_not_lock_its_campaign_in(table, day):
    table.play(table.kaylia).sessions.update(date=day)
    content = exported(table.campaign)
    assert exported(imported(content)) == content


def test_a_file_saved_again_by_an_editor_opens_the_same(table):
    content = exported(table.campaign)
    tidied = json.dumps(json.loads(content), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert exported(imported(codecs.BOM_UTF8 + tidied.encode())) == content


def test_rolled_scores_travel(table):
    sheets.roll_scores(table.ana, "Attributes", ["Physique", "Agility"], "2d6+3")
    content = exported(table.campaign)
    assert exported(imported(content, importer())) == content
