from playwright.sync_api import expect

from campaign.models import Adventure
from characters.adventures.services import adventures
from characters.gear import services as holdings
from characters.gear.models import Item
from tests.support.browser import articles, button


def test_a_refused_undo_shows_the_entry_in_the_way_with_its_own_undo(screens, table):
    rope = table.give(table.kaylia, "Rope")
    holdings.hand(table.ana, rope, table.brakka, 1)
    laptop = screens.laptop(table.master, table.url("table"))
    button(articles(laptop).filter(has_text="Added Rope"), "Undo").click()
    dialog = laptop.get_by_role("dialog")
    expect(dialog).to_contain_text("Handed Rope to Brakka")
    button(dialog, "Undo").click()
    expect(button(articles(laptop).filter(has_text="Undid: Handed"), "Redo")).to_be_visible()
    assert Item.objects.get(held=1) == rope


def test_removing_a_plan_leads_to_its_undo(screens, table):
    adventures.save_adventure(table.master, plan := Adventure(), "The Twist")
    laptop = screens.laptop(table.master, table.url("adventure", plan))
    button(laptop, "Remove").click()
    button(laptop.get_by_role("region", name="Removed"), "Undo").click()
    expect(laptop.get_by_role("link", name="The Twist")).to_be_visible()
