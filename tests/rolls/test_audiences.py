import pytest

from campaign.feed.audiences import entries_for, may_read
from campaign.feed.cards import latest_key
from campaign.feed.models import Audience, Entry
from characters.games.solar_blades.services import attribute_tests
from characters.games.solar_blades.services.attribute_tests import Circumstances
from rolls.models import Roll
from rolls.services import corrections


def by_sheet(table, audience):
    return table.post(table.ana, "solar_blades:test", table.kaylia, attribute="physique", audience=audience)


def by_text_box(table, audience):
    return table.post(table.ana, "type_line", text="d20", audience=audience)


def by_command(table, audience):
    command = {"everyone": "/r", "private": "/gmroll", "blind": "/BR"}[audience]
    return table.post(table.ana, "type_line", text=f"{command} d20")


def by_request(table, audience):
    asked = attribute_tests.ask(table.master, [table.kaylia], "physique", Circumstances(), audience)
    return table.post(table.ana, "answer", asked, table.kaylia)


def by_repeat(table, audience):
    return table.post(table.ana, "repeat", table.test(audience=audience, typed=[1]), audience="everyone")


@pytest.mark.parametrize("route", [by_sheet, by_text_box, by_command, by_request, by_repeat])
@pytest.mark.parametrize(
    ("audience", "readers"),
    [("everyone", {"Olga", "Ana", "Ben"}), ("private", {"Olga", "Ana"}), ("blind", {"Olga"})],
)
def test_each_audience_is_the_same_by_each_route(table, faces, route, audience, readers):
    cursor = latest_key(table.ben)
    faces(17)
    reply = route(table, audience).text
    pages = {seat.name: table.read(seat, "table") for seat in (table.master, table.ana, table.ben)}
    assert {name for name, page in pages.items() if "data-gist>17<" in page} == readers
    assert (">17<" in reply) == ("Ana" in readers)
    if audience != "everyone":
        assert Roll.objects.latest("pk").entry.key not in pages["Ben"]
        assert latest_key(table.ben) == cursor


def test_a_blind_roller_learns_only_that_it_was_rolled(table):
    passed, failed = table.test(audience="blind", typed=[13]), table.test(audience="blind", typed=[20])
    corrections.amend(table.master, passed, difficulty=2)
    corrections.set_void(table.master, failed, True)
    pages = [table.read(table.ana, "entry", entry).replace(entry.key, "") for entry in (passed, failed)]
    mains = [page[page.index("<article") : page.index("</article>")] for page in pages]
    assert mains[0] == mains[1] and "Rolled blind" in mains[0]
    assert table.post(table.ana, "reveal", passed).status_code == 404


def test_revealing_opens_the_roll_and_its_amendments(table):
    entry = table.test(audience="blind", typed=[2])
    corrections.amend(table.master, entry, difficulty=2)
    table.post(table.master, "reveal", entry)
    page = table.read(table.ben, "entry", entry)
    assert "Near miss" in page and "Difficulty 0, 2 Success" in page
    table.post(table.ana, "repeat", entry)
    assert Roll.objects.latest("pk").entry.audience == "blind"


def test_the_overlords_secret_roll_leaves_no_trace_on_its_character(table):
    open_choice = table.test(mode="positive", typed=[5, 12])
    before = table.read(table.ana, "entry", open_choice).count("Switch to 5")
    secret = table.test(seat=table.master, audience="private")
    assert secret.key not in table.read(table.ana, "sheet", table.kaylia)
    assert table.read(table.ana, "entry", open_choice).count("Switch to 5") == before == 1


def test_the_filter_and_the_check_agree(table):
    people = [None, table.master, table.ana, table.ben]
    Entry.objects.bulk_create(
        Entry(campaign=table.campaign, kind="notice", audience=audience, author=author, recipient=to, figure=figure)
        for audience in Audience.values
        for author in people
        for to in people
        for figure in (None, table.kaylia)
    )
    everything = list(Entry.objects.select_related("figure"))
    for seat in people[1:]:
        for stubs in (False, True):
            checked = {entry.pk for entry in everything if may_read(seat, entry, with_stubs=stubs)}
            assert checked == set(entries_for(seat, with_stubs=stubs).values_list("pk", flat=True))
