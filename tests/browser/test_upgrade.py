from playwright.sync_api import expect


def test_a_page_from_before_an_upgrade_loads_itself_again(table, screens):
    phone = screens.phone(table.ana, table.url("sheet", table.kaylia))
    version = phone.locator("body").get_attribute("data-version")
    with phone.expect_event("load"):
        phone.evaluate("document.body.dataset.version = 'player-older'; dispatchEvent(new Event('online'))")
    expect(phone.locator("body")).to_have_attribute("data-version", version)
    expect(phone.locator("#connection")).to_have_text("Live")
