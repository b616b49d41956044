"""Long pages are divided, so that a newcomer finds what they came for."""

import pytest
from bs4 import BeautifulSoup

from campaign.menus import MENU_ITEMS, menu_for
from tests.support.raiders import PilotTable, RaiderTable


@pytest.mark.parametrize(("make", "topic"), [(PilotTable, "Starships"), (RaiderTable, "Ability XP")])
def test_the_contents_of_the_rules_lead_to_every_section(db, make, topic):
    table = make()
    page = BeautifulSoup(table.read(table.ana, "rules"), "html.parser")
    links = page.select("#contents a")
    assert [page.select_one(link["href"]) for link in links] == page.select("main h2")
    assert {"This campaign's settings", topic, "Companions"} < {link.text for link in links}


def test_the_more_page_has_every_link_under_a_heading(table):
    sections = menu_for(table.master)
    assert sum(map(len, sections.values())) == sum(len(links(table.master)) for _, links in MENU_ITEMS.values())
    page = BeautifulSoup(table.read(table.ana, "menu"), "html.parser")
    addresses = [link["href"] for link in page.select('[aria-label="Looking back"] a')]
    assert addresses == [table.url(name) for name in ("history", "sessions", "statistics", "take_home")]
