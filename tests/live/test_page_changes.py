"""What the stream tells open pages must cover all that an act changed on them, and give no secret away."""

import json
import re

import pytest

from campaign.chat import services as chat
from campaign.feed.models import Entry
from campaign.feed.undo import undo
from campaign.live.events import Viewer, read_news
from characters.combat.services import damage, fights, opponents
from characters.games.solar_blades.services import attribute_tests
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.gear import services as holdings
from characters.gear.models import Condition, Item
from characters.sheets import services as sheets
from characters.table import panels
from rolls.dice_source import Throw
from tests.support.raiders import RaiderTable


def events(seat, after):
    sent = read_news(seat.campaign_id, [Viewer(seat.key, seat, after)], people=False).events[seat.key].decode()
    return [json.loads(data) for data in re.findall("^data: (.*)$", sent, re.MULTILINE)]


def live_parts(table, seat, page):
    html = table.client(seat).get(table.url(*page), headers={"X-Refresh": "1"}).text
    return re.sub(r'data-csrf="\w+"', "", html)


def with_values(html, values):
    """As `static/js/live.js` puts them in place."""
    for name, value in values.items():
        html = re.sub(rf'(<b[^>]*data-value="{name}"[^>]*>)\s*\d+', rf"\g<1>{value}", html)
        html = re.sub(rf'(<meter[^>]*data-value="{name}"[^>]*\svalue=")\d+', rf"\g<1>{value}", html)
    return html


def refetches(html, event):
    shown = re.search('data-figures="([^"]*)"', html)
    figures = any(not shown or key in shown[1] for key in event["figures"])
    return event["stale"] or figures or any(f'data-history="{key}"' in html for key in event["histories"])


def play(table, act):
    """The pages that would be fetched again. Any other must come out right without."""
    own, other = table.ana.figures.get(), table.ben.figures.get()
    screens = {(table.master, "table"): ["table"], (table.ben, "table"): ["table"]}
    for seat, figure in (table.ana, own), (table.ben, other):
        screens |= {(seat, name): [name, figure] for name in ("sheet", "gear", "progress")}
    before = {screen: live_parts(table, screen[0], page) for screen, page in screens.items()}
    last, fetched = Entry.objects.latest("id").id, set()
    act()
    for (seat, name), html in before.items():
        heard = events(seat, last)
        if any(refetches(html, event) for event in heard):
            fetched.add(f"{seat} {name}")
            continue
        for event in heard:
            html = with_values(html, event["values"])
        assert html == live_parts(table, seat, screens[seat, name]), (seat, name)
    return fetched


ABOUT_ANA = {"Olga table", "Ben table", "Ana sheet", "Ana gear", "Ana progress"}
ALL = ABOUT_ANA | {"Ben sheet", "Ben gear", "Ben progress"}


@pytest.fixture
def foe(table):
    foe = table.opponent(vitality=77)
    fights.set_order(table.master, [table.kaylia, table.brakka, foe])
    return foe


def test_damage_and_healing_fetch_only_the_timeline(table, foe):
    assert play(table, lambda: sheets.damage(table.master, table.kaylia, 3)) == {"Ana progress"}
    assert play(table, lambda: sheets.heal(table.ana, table.kaylia, 9)) == {"Ana progress"}


def test_the_same_in_lightraiders(db):
    table = RaiderTable()
    assert play(table, lambda: sheets.damage(table.master, table.tamsin, 3)) == {"Ana progress"}


def test_other_changes_fetch_the_pages_that_show_the_figure(table, foe):
    assert play(table, lambda: holdings.add(table.ana, table.kaylia, Condition, {"name": "Dazed"})) == ABOUT_ANA
    assert play(table, lambda: sheets.damage(table.master, table.kaylia, 99)) == ABOUT_ANA
    rope = {"name": "Rope", "quantity": 1}
    stash = {"Olga table", "Ben table", "Ana gear", "Ben gear"}
    assert play(table, lambda: holdings.add(table.ana, table.campaign.stash, Item, rope)) == stash
    knife = table.give(table.kaylia, "Knife")
    assert play(table, lambda: holdings.hand(table.ana, knife, table.brakka, 1)) == ALL


def test_a_new_name_or_a_fallen_opponent_changes_every_sheet(table, foe):
    assert play(table, lambda: sheets.edit_sheet(table.ana, table.kaylia, {"name": "Kay"})) == ALL
    assert play(table, lambda: sheets.damage(table.master, foe, 77)) == ALL


@pytest.mark.parametrize("shared", [False, True])
def test_an_opponents_vitality_reaches_only_those_who_may_see_it(table, foe, faces, shared):
    opponents.share_numbers(table.master, foe, shared)
    faces(10, 2)
    hit = attribute_tests.attack(table.ana, table.kaylia, None, foe, Circumstances(), Throw())
    rolled = damage.roll_damage(table.ana, hit)
    last = Entry.objects.latest("id").id
    assert play(table, lambda: damage.apply_damage(table.ana, rolled)) == set()
    known = {f"vitality-{foe.key}": 75}
    assert [event["values"] for event in events(table.master, last)] == [known]
    assert [event["values"] for event in events(table.ana, last)] == [known if shared else {}]


def test_an_opponents_new_rank_changes_every_sheet(table, foe):
    assert play(table, lambda: opponents.edit(table.master, foe, {"rank": 5})) == ALL


def test_a_change_made_while_a_page_is_read_comes_by_its_stream(table, monkeypatch):
    read, last = panels.table, Entry.objects.latest("id")

    def read_then_damage(seat):
        found = read(seat)
        sheets.damage(table.master, table.kaylia, 3)
        return found

    monkeypatch.setattr(panels, "table", read_then_damage)
    assert f'data-cursor="{last.key}"' in table.read(table.master, "table")


def test_a_feed_that_is_fetched_late_starts_at_its_cursor_and_holds_no_secret(table):
    chat.whisper(table.master, "Ben the vault is open")
    chat.say(table.ben, "Before")
    sighting = table.opponent().entries.get(kind="sighting")
    undo(table.master, sighting)
    chat.say(table.ben, "After")
    feed = table.read(table.ana, "recent", sighting)
    assert "Before" in feed
    assert not any(text in feed for text in ("After", "vault", "Death Bot"))
