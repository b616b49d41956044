import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.chat import services as chat
from campaign.exceptions import Refused
from campaign.models import GameSession
from campaign.notes import services
from campaign.notes.display import NoteRenderer
from campaign.notes.mentions import met_in
from campaign.notes.search import NOTES
from characters.adventures.services import adventures
from characters.combat.services import opponents
from characters.ledger.book import Book, save_books
from characters.library import services as library
from characters.library.kinds import OPPONENTS
from characters.library.models import LibraryOpponent
from rolls.tables.models import RandomTable
from tests.support.cast import now
from tests.support.factories import AdventureFactory, NoteFactory
from tests.tables.support import make


def write(table, title, text="", **fields):
    return NoteFactory(author=table.master, title=title, text=text, **fields)


def html(seat, note):
    return NoteRenderer(seat).html(now(note))


def get(table, seat, name, *args, **query):
    return table.client(seat).get(table.url(name, *args), query)


def rename(table, note, title):
    services.edit(table.master, note, title, note.text, now(note).version)


def test_a_link_to_a_secret_is_a_link_to_nothing(table):
    note = write(table, "Rumours", "[[Voss|a man]] [[Lurker]] [[Heist]] [[Omens]]", shared=True, editable=True)

    def seen():
        editor = get(table, table.ana, "edit_note", note).context["form"].initial["text"]
        return html(table.ana, note), editor, get(table, table.ana, "link_suggestions").text

    before = seen()
    secret = write(table, "Voss")
    table.opponent("Lurker", hidden=True)
    AdventureFactory(campaign=table.campaign, title="Heist")
    make(table)
    assert seen() == before and "Voss" not in "".join(before)
    assert secret.key in html(table.master, note) and "unwritten" not in html(table.master, note)


def test_a_players_edit_keeps_the_name_that_they_could_not_see(table):
    note = write(table, "Rumours", "[[Voss|a man]] waits %% to kill %%", shared=True, editable=True)
    table.post(table.ana, "edit_note", note, title="Rumours", text="Now [[a man]] waits", version=1)
    assert now(note).text == "Now [[Voss|a man]] waits %% to kill %%"


def test_links_follow_renames_of_every_kind(table):
    voss, foe = write(table, "Voss"), table.opponent("Lurker")
    plan = AdventureFactory(campaign=table.campaign, title="Heist")
    drone = LibraryOpponent.objects.create(campaign=table.campaign, name="Drone")
    make(table)
    omens = RandomTable.objects.get()
    note = write(table, "Hub", "[[vóss]] [[Lurker]] [[Heist]] [[Drone]] [[Omens]]")
    before = html(table.master, note)
    for name in "Second", "Third":
        rename(table, voss, name)
        opponents.edit(table.master, now(foe), {"name": name}, None)
        adventures.save_adventure(table.master, now(plan), name)
        library.edit(table.master, OPPONENTS, drone, {"name": name})
        omens.name = name
        omens.save()
    assert html(table.master, note) == before
    assert all(each.key in before for each in (voss, foe, plan, drone, omens))
    assert note.key in get(table, table.master, "note", voss).text


def test_a_rename_tells_a_player_nothing(table):
    write(table, "The Baron", shared=True)
    secret, note = write(table, "Voss"), write(table, "Rumours", "[[Voss]]", shared=True)
    guess = NoteFactory(author=table.ana, title="Guess", text="[[Voss]]")
    rename(table, secret, "The Baron")
    assert html(table.ana, note) == "<p>Voss</p>\n"
    services.hand_out(table.master, secret, None)
    assert secret.key not in html(table.ana, guess)


def test_backlinks_sessions_and_people_met_hold_no_secrets(table):
    voss = write(table, "Voss", shared=True, kind="person")
    port = write(table, "Port Zed", shared=True, kind="place")
    write(table, "Traitor", kind="person", text="[[Voss]]", tags=["plot"])
    table.start()
    session = GameSession.objects.get()
    write(table, "Letter", "From [[Port Zed]] %% [[Voss]] %%", shared=True)
    chat.whisper(table.master, "Ben Voss lies")
    chat.say(table.ana, "A traitor, vossish")
    page = get(table, table.ana, "note", voss).text
    assert "Linked from" not in page and "Mentioned in" not in page
    assert "Mentioned in" in get(table, table.ben, "note", voss).text
    assert "plot" not in get(table, table.ana, "notes").text
    assert met_in(session) == [port]
    chat.say(table.ana, "Who is VOSS?")
    assert met_in(session) == [port, voss]


def test_reveal_and_undo(table):
    text = "A door. %% Trapped. %% %% Locked. %%"
    note = write(table, "Door", text, shared=True)
    services.reveal_passage(table.master, note, 0, 1)
    assert html(table.ana, note) == "<p>A door. Trapped.</p>\n"
    with pytest.raises(Refused, match="just changed"):
        services.reveal_passage(table.master, note, 0, 1)
    services.hide_passage(table.master, note, 2)
    assert [now(note).text] == [version.text for version in note.versions.all()] == [text]


def test_a_reveal_never_brings_out_another_passage(table):
    note = write(table, "Door", "%% `a %% %% secret %% b`", shared=True)
    with pytest.raises(Refused, match="by itself"):
        services.reveal_passage(table.master, note, 0, 1)


def test_scenes_keep_their_order_and_filters_apply(table):
    plan = AdventureFactory(campaign=table.campaign)
    one, two, three = (write(table, name, kind="scene", adventure=plan, tags=[name]) for name in "ABC")
    write(table, "Other")
    services.move_scene(table.master, three, -1)
    services.move_scene(table.master, one, -1)
    assert list(get(table, table.master, "notes", kind="scene").context["pager"].page) == [one, three, two]
    assert list(get(table, table.master, "notes", tag="b").context["pager"].page) == [two]
    table.post(table.master, "edit_note", two, title="B", text="An earlier text", version=1)
    assert (now(two).kind, now(two).tags, now(two).adventure) == ("scene", ["B"], plan)


def test_queries_do_not_grow_with_links(table):
    def queries(count):
        hub = write(table, f"Hub {count}", " ".join(f"[[Spoke {count} {n}]]" for n in range(count)))
        for n in range(count):
            write(table, f"Spoke {count} {n}", f"[[Hub {count}]]")
        get(table, table.master, "note", hub)
        with CaptureQueriesContext(connection) as made:
            get(table, table.master, "note", hub)
        return len(made)

    assert queries(1) == queries(8)


def test_offline_links_lead_where_they_are_told_and_nothing_rolls(table):
    voss, note = write(table, "Voss"), write(table, "Hub", "[[Voss]] 2d6 [[Nobody]]")
    offline = NoteRenderer(table.master, lambda target: f"#{target.key}")
    assert offline.html(note) == f'<p><a href="#{voss.key}">Voss</a> 2d6 Nobody</p>\n'


def test_a_players_own_note_does_not_unmask_a_link(table):
    write(table, "Voss")
    table.start()
    note = write(table, "Rumours", "[[Voss|the stranger]]", shared=True, editable=True)
    guess = NoteFactory(author=table.ana, title="Voss", kind="person", shared=True)
    assert html(table.ben, note).startswith("<p>the stranger") and guess.key not in html(table.ana, note)
    assert "Linked from" not in get(table, table.ana, "note", guess).text
    assert get(table, table.ana, "edit_note", note).context["form"].initial["text"] == "[[the stranger]]"
    assert guess.key in html(table.ana, write(table, "Open", "[[Voss]]", shared=True))


def test_a_renamed_character_does_not_unmask_a_link(table):
    write(table, "Voss")
    note = write(table, "Rumours", "[[Voss|the stranger]]", shared=True, editable=True)
    table.campaign.figures.filter(pk=table.kaylia.pk).update(name="Voss")
    assert table.kaylia.key not in html(table.ana, note) + html(table.ben, note)
    assert get(table, table.ana, "edit_note", note).context["form"].initial["text"] == "[[the stranger]]"
    assert table.kaylia.key in html(table.ana, write(table, "Open", "[[Voss]]", shared=True))


def test_a_search_excerpt_has_a_remarks_words_without_its_marks(table):
    note = write(table, "Voss", "Kind%%a traitor%% and <!-- rich -->", shared=True)
    assert NOTES.result(table.master, note).text.split() == ["Kind", "a", "traitor", "and", "rich"]
    assert NOTES.result(table.ana, note).text.split() == ["Kind", "and"]


def test_a_mention_is_found_behind_a_near_miss(table):
    voss = write(table, "Kel’Thar", aliases=["Red Voss", "?"])
    table.start()
    chat.say(table.ana, "Voss is red")
    assert "Mentioned in" not in get(table, table.master, "note", voss).text
    chat.say(table.ana, "Ask kel'thar")
    chat.say(table.ana, "Voss is red")
    assert "Mentioned in" in get(table, table.master, "note", voss).text


def test_links_follow_figures_that_are_renamed_together(table):
    foes, note = [table.opponent(name) for name in ("Rat", "Bat")], write(table, "Hub", "[[Rat]] [[Bat]]")
    books = [Book(table.campaign, foe.pk) for foe in foes]
    for book in books:
        book.sheet.name += " King"
    save_books(books)
    assert [now(foe).name for foe in foes] == ["Rat King", "Bat King"]
    assert all(foe.key in html(table.master, note) for foe in foes)
