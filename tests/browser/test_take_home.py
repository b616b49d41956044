from playwright.sync_api import expect

from tests.support.browser import button


def test_a_session_is_read_with_no_server(screens, server, table, tmp_path):
    table.start()
    table.test("agility", label="Leap the café’s gap", typed=[20])
    table.test("physique", label="Force the door", typed=[2])
    table.campaign.sessions.update(summary="We fled the station.")
    phone = screens.phone(table.ana, table.url("sheet", table.kaylia))
    laptop = screens.laptop(table.master, table.url("table"))
    laptop.get_by_role("link", name="End session").click()
    button(laptop, "End the session").click()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Take it home").click()
    download.value.save_as(file := tmp_path / "home.html")
    screens.close()
    server.stop()
    try:
        read(screens, file)
    finally:
        server.start()


def read(screens, file):
    for has_scripts in False, True:
        page, asked = screens.phone(offline=True, java_script_enabled=has_scripts), []
        page.on("request", lambda request, asked=asked: asked.append(request.url))
        page.goto(file.as_uri())
        expect(page.locator("#sheets").get_by_role("heading", name="Kaylia", exact=True)).to_be_visible()
        expect(page.get_by_text("We fled the station.")).to_be_visible()
        rolls = page.locator(".roll-list > li:visible")
        expect(rolls.filter(has_text="Leap the café’s gap")).to_contain_text("Fumble")
        expect(page.get_by_label("Search rolls")).to_be_visible(visible=has_scripts)
        assert [url for url in asked if not url.startswith("data:")] == [file.as_uri()]

    page.get_by_label("Search rolls").fill("cafe's")
    expect(rolls).to_have_count(1)
    expect(rolls).to_contain_text("Leap")
    page.get_by_label("Search rolls").fill("")
    page.get_by_role("combobox", name="Outcome").select_option(label="Any success")
    expect(rolls).to_have_count(1)
    expect(rolls).to_contain_text("Force the door")
