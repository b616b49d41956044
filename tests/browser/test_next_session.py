from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from campaign.accounts.services import create_user
from campaign.acts import Act
from campaign.seats.models import SeatClaim
from tests.support.browser import button
from tests.support.cast import Table


def test_a_session_is_planned_and_answered_and_any_page_hears_a_request_for_a_seat(screens):
    table = Table()
    phone = screens.phone(table.ana, table.url("sheet", table.kaylia))
    laptop = screens.laptop(table.master, table.url("next_session"))
    button(laptop, "Plan the next session").click()
    laptop.get_by_label("Date and time").fill(f"{timezone.now() + timedelta(days=3):%Y-%m-%d}T19:00")
    button(laptop, "Save").click()
    button(phone, "Yes").tap()
    expect(button(laptop, "Yes for Ana")).to_have_attribute("aria-pressed", "true")
    expect(phone.locator("#next-session time")).to_contain_text("PM")

    laptop.goto(laptop.url.replace("next-session", "rules"))
    expect(laptop.locator("#connection")).to_have_text("Live")
    SeatClaim.objects.create(seat=table.ben, user=create_user("Ben"), expires_at=timezone.now() + timedelta(hours=1))
    Act(table.master, table.campaign).refresh_pages()
    expect(button(laptop, "Approve")).to_be_visible()


def test_a_half_filled_form_is_not_reloaded_when_its_page_is_out_of_date(screens):
    table = Table()
    laptop = screens.laptop(table.master, table.url("settings"))
    name = laptop.locator("main input[type=text]").first
    name.fill("Half a na")
    laptop.evaluate("document.body.dataset.version = 'older'")
    Act(table.master, table.campaign).refresh_pages()
    screens.wake(table)
    expect(laptop.get_by_text("This page is out of date")).to_be_visible()
    expect(name).to_have_value("Half a na")
