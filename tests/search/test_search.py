import pytest
from django.core.management import call_command
from django.db import connection
from playwright.sync_api import expect

from campaign.campaigns.erasing import erase
from campaign.chat.services import say, whisper
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from campaign.models import Adventure, GameSession
from campaign.notes import search, services
from campaign.notes.models import Handout, Note
from campaign.searchable import SEARCHABLE
from campaign.seats.everyone import everyone
from characters.encounters.models import Encounter, Loot, Parcel
from characters.games.solar_blades.models import LibraryPower
from characters.library.models import LibraryGear, LibraryOpponent
from characters.sheets.models import Character
from rolls.tables.models import RandomTable
from rolls.tables.services import roll_table
from starledger.search import finding, index
from starledger.search.words import terms_of
from tests.companions.support import companion_of
from tests.ships.support import ship_in_library, ship_of
from tests.support.cast import Table
from tests.support.factories import NoteFactory, master_of
from tests.transfer.support import exported, imported


@pytest.fixture(autouse=True)
def old_entries(monkeypatch):
    """So that the index finds entries, as it does in a long campaign."""
    monkeypatch.setattr(finding, "RECENT", 1)


def found(seat, query):
    groups = finding.Search(seat, terms_of(query)).groups(finding.sources_for(seat), 5)
    return {group.source.slug: [hit.result.title for hit in group.hits] for group in groups}


def page(table, seat, **query):
    return table.client(seat).get(table.url("search"), query).content.decode()


def test_beginnings_match_without_accents_case_or_apostrophes(table):
    text = "Émile’s Kel’Thar, SØREN Straße Łódź ΟΔΌΣ Ёлка שָׁלוֹם Nguyễn हिन्दी 🎲dice x_ray " + "long" * 900
    NoteFactory(author=table.master, title="Names", text=text)
    queries = "emi EMILE'S kelthar kel'th thar soren strasse lodz οδος елк שלום nguyen हिन्दी dice ray"
    for query in [*queries.split(), "søren emile", "long" * 20]:
        assert found(table.master, query) == {"notes": ["Names"]}, query
    for query in "mile", "emile nobody", 'emile" OR "x', "title:emile":
        assert found(table.master, query) == {}, query


def test_titles_and_aliases_come_first_and_tags_are_found(table):
    NoteFactory(author=table.master, title="Smuggler's den")
    vex = NoteFactory(author=table.master, title="Vex")
    NoteFactory(author=table.master, title="Docks", text="A smuggler waits.")
    Note.objects.filter(pk=vex.pk).update(aliases=["The Smuggler"], tags=["épée"])
    assert found(table.master, "smug") == {"notes": ["Vex", "Smuggler's den", "Docks"]}
    assert found(table.master, "epee") == {"notes": ["Vex"]}


def test_a_game_master_finds_every_kind_and_a_player_no_secret(table):
    campaign, master = table.campaign, table.master
    table.start()
    before = page(table, table.ana, q="zeb")
    NoteFactory(author=master, title="Zebulon")
    NoteFactory(author=master, text="Hello %% Zebulon %% [[Zebulon|friend]]", shared=True)
    taken_back = NoteFactory(author=master, title="Zebra", shared=True)
    Handout.objects.filter(note=taken_back).delete()
    whisper(master, f"{table.ben} Zebulon lies")
    table.give(table.brakka, "Zebulon's key")
    Character.objects.filter(pk=table.hero(master, name="Zebulon").pk).update(spare=True)
    companion_of(table, Character.objects.get(name="Zebulon"), "Zebu")
    table.opponent("Zebulon", hidden=True)
    plan = Adventure.objects.create(campaign=campaign, title="Zebulon")
    Encounter.objects.create(adventure=plan, name="Zebulon")
    Loot.objects.create(parcel=Parcel.objects.create(adventure=plan, name="Zebulon"), name="Map", note="Zebulon's")
    LibraryGear.objects.create(campaign=campaign, name="Zebulon")
    LibraryPower.objects.create(campaign=campaign, name="Zebulon")
    ship_in_library(table, "Zebulon")
    LibraryOpponent.objects.create(campaign=campaign, name="Rat", notes="Zebulon's")
    names = RandomTable.objects.create(campaign=campaign, name="Names", dice="1d2", rows=[[1, 2, "Mr\nZébulon"]])
    roll_table(master, names)
    Entry.objects.filter(pk=table.test(audience="blind").pk).update(text="Zebulon")
    other = Table("Elsewhere")
    say(other.master, "Zebulon")
    NoteFactory(author=other.master, title="Zebulon", shared=True)
    say(master, "Good evening")

    assert found(table.ana, "zeb") == {}
    assert page(table, table.ana, q="zeb").split('id="search-results"')[1] == before.split('id="search-results"')[1]
    assert "Zebulon" not in page(table, table.ana, q="hello")
    assert "Zebulon" not in page(table, table.ana, q="zeb", only="encounters")
    assert found(table.ben, "zeb").keys() == {"message", "gear"}
    GameSession.objects.update(summary="We met Zebulon.")
    ship_of(table, "Zebulon", notes="Zebulon's own")
    assert found(master, "zeb").keys() == SEARCHABLE.keys()
    for seat, query in (master, "zeb"), (table.ana, "brakka"):
        for group in finding.Search(seat, [query]).groups(finding.sources_for(seat), 1):
            assert table.client(seat).get(group.hits[0].result.url).status_code == 200, group.source.slug


def test_opponents_in_sight_and_rolls_by_their_character_are_found(table):
    table.opponent("Zebulon")
    table.opponent("Zebra", hidden=True)
    assert found(table.ana, "zeb") == {"opponents": ["Zebulon"]}
    before = len(found(table.ben, "kayl").get("roll", []))
    for audience in "everyone", "blind":
        Entry.objects.filter(pk=table.test(audience=audience).pk).update(text="Leap")
    assert len(found(table.ben, "kayl")["roll"]) == before + 1
    assert found(table.ben, "kayl leap") == {"roll": ["Kaylia"]}
    assert found(table.master, "leap kayl") == {"roll": ["Kaylia", "Kaylia"]}
    assert found(table.master, "brakka leap") == {}


def test_a_players_search_reads_no_note_that_matches_only_in_a_secret(table, monkeypatch):
    note = NoteFactory(author=table.master, title="Door", text="Oak %% Zebulon %% [[Zebra|friend]]", shared=True)
    NoteFactory(author=table.ana, title="Diary", text="%% Zebulon %%", shared=True)
    copy = imported(exported(table.campaign))
    read, words_for = [], search.words_for
    monkeypatch.setattr(search, "words_for", lambda seat, note: read.append(note) or words_for(seat, note))
    assert found(table.ben, "zeb") == found(everyone(copy), "zeb") == {} and not read
    assert found(table.ana, "zeb") == {"notes": ["Diary"]}
    assert found(table.ben, "door oak friend") == {"notes": ["Door"]}
    services.reveal_passage(table.master, note, 0, note.version)
    assert found(table.ben, "zeb") == {"notes": ["Door"]}


def test_pages_neither_skip_nor_repeat_among_hidden_matches(table):
    Entry.objects.bulk_create(
        Entry(campaign=table.campaign, author=table.master, kind="message", text=f"Ping n{n}.", audience=audience)
        for n in range(35)
        for audience in ("everyone", "private", "private")
    )
    first, second = (page(table, table.ana, q="ping", only="message", page=number) for number in (1, 2))
    assert [n for n in range(35) if f" n{n}." in first] == list(range(5, 35))
    assert [n for n in range(35) if f" n{n}." in second] == list(range(5))
    assert "More in chat" in first
    assert "More in chat" not in second


def test_a_passage_surrounds_the_match_and_stays_text(table):
    NoteFactory(author=table.master, text="early " + "word " * 99 + "<b> Zebulon <i>" + " word" * 99)
    html = page(table, table.master, q="zeb")
    assert "&lt;b&gt; <mark>Zebulon</mark> &lt;i&gt;" in html
    assert "early word" not in html


def test_an_imported_campaign_is_searchable(table):
    NoteFactory(author=table.master, title="Zebulon")
    say(table.ana, "Zebulon lies")
    say(table.ana, "Good night")
    assert found(master_of(imported(exported(table.campaign))), "zeb") == {"notes": ["Zebulon"], "message": ["Ana"]}


def test_odd_queries_get_an_answer(table):
    assert "at most 200 characters" in page(table, table.ana, q="x" * 201)
    assert "at most 12 words" in page(table, table.ana, q=" ".join("abcdefghijklm"))
    assert "Null characters" in page(table, table.ana, q="a\0")
    assert "Nothing matches" in page(table, table.ana, q="\\ ' \" * & :* %s")


@pytest.mark.sqlite
def test_erased_words_leave_the_index(table, django_capture_on_commit_callbacks):
    def stored(name):
        with connection.cursor() as cursor:
            return b"".join(block for (block,) in cursor.execute(f"SELECT block FROM search_{name}_data").fetchall())

    message = say(table.ana, "Zebulon")
    NoteFactory(author=table.master, title="Zebulon")
    assert b"zebulon" in stored("message")
    undo(table.ana, message)
    assert b"zebulon" not in stored("message")
    assert b"zebulon" in stored("notes")
    with django_capture_on_commit_callbacks(execute=True):
        erase(table.campaign)
    assert b"zebulon" not in stored("notes")


@pytest.mark.sqlite
def test_the_index_outlasts_thousands_of_erasures(table):
    said = {"campaign": table.campaign, "author": table.master, "kind": "message"}
    Entry.objects.bulk_create(Entry(text="Oops", **said) for _ in range(2100))
    Entry.objects.create(text="Zebulon", **said)
    Entry.objects.filter(text="Oops").update(text="")
    Entry.objects.create(text="Later", **said)
    assert found(table.master, "oops") == {}
    assert list(found(table.master, "zeb")) == ["message"]


@pytest.mark.sqlite
def test_migrating_mends_an_index_that_lost_its_triggers(table):
    with connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER search_notes_insert")
    NoteFactory(author=table.master, title="Zebulon")
    assert found(table.master, "zeb") == {}
    call_command("migrate", verbosity=0)
    assert found(table.master, "zeb") == {"notes": ["Zebulon"]}


def test_an_index_that_is_right_is_left_alone(db, django_assert_max_num_queries):
    with django_assert_max_num_queries(100) as made:
        index.install()
    assert not [query for query in made if query["sql"].startswith(("CREATE", "DROP"))]


def test_slash_opens_the_search_and_back_returns_to_the_results(screens):
    table = Table()
    NoteFactory(author=table.master, title="Zebulon Vex", text="A smuggler who owes **Kaylia** a ship.", shared=True)
    say(table.ana, "What was that smuggler called?")
    laptop = screens.laptop(table.ana, table.url("sheet", table.kaylia))
    laptop.keyboard.press("/")
    expect(laptop.get_by_label("Words to find")).to_be_focused()
    laptop.wait_for_load_state()
    laptop.keyboard.type("smug")
    laptop.get_by_role("link", name="Zebulon Vex").click()
    expect(laptop.get_by_role("heading", name="Zebulon Vex")).to_be_visible()
    laptop.go_back()
    expect(laptop.locator("mark")).to_have_count(2)
