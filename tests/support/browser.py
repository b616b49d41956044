import os
import shutil

from django.conf import settings
from playwright.sync_api import expect

from tests.support.remote import Remote, session_cookie
from tests.support.server import HOST

# The headless shell comes first: it is the same engine, and opens a page with far less work.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, PROGRAMS)), None)
ARGUMENTS = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}

expect.set_options(timeout=20_000)


class Screens:
    """Opens phones and laptops, and collects their script errors and Content-Security-Policy violations."""

    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.faults = [], []

    def phone(self, who=None, path=None, **options):
        return self._open(who, path, PHONE | options)

    def laptop(self, who=None, path=None, **options):
        return self._open(who, path, LAPTOP | options)

    def _open(self, who, path, options):
        context = self.browser.new_context(**{"base_url": self.server.url, "color_scheme": "dark"} | options)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        return self.visit(page, who, path)

    def visit(self, page, who, path):
        if who:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_cookie(who), "url": self.server.url}
            page.context.add_cookies([cookie])
        if path:
            page.goto(path)
            if page.locator("#connection").count():
                expect(page.locator("#connection")).to_have_text("Live")
        return page

    def wake(self, table):
        """Makes the server read what the test's own process has posted, without waiting for its next heartbeat."""
        with Remote(self.server, table.master) as remote, remote.listen(table.url("stream")):
            pass

    def close(self):
        for context in self.contexts:
            context.close()


def button(within, name, **options):
    return within.get_by_role("button", name=name, **options)


def articles(page):
    return page.get_by_role("log").get_by_role("article")
