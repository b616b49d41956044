"""WebKit and Firefox, from the system's packages. Playwright drives only its own builds of them, so Selenium does."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.remote import session_cookie
from tests.support.server import free_port

XVFB, WEBKIT_DRIVER, GECKODRIVER = map(shutil.which, ["Xvfb", "WebKitWebDriver", "geckodriver"])
MINI_BROWSER = max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), default=None)
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")

NAMED = """const [selector, name] = arguments;
    const nameOf = (each) => each.getAttribute("aria-label") ?? (each.labels?.[0] ?? each).textContent;
    const within = document.querySelector("dialog[open]") ?? document;
    const found = [...within.querySelectorAll(selector)].find(
        (each) => each.offsetParent && getComputedStyle(each).visibility === "visible"
            && nameOf(each).replace(/\\s+/g, " ").trim().startsWith(name));
    found?.scrollIntoView({ block: "center" });
    return document.readyState === "complete" && !found?.hasAttribute("aria-disabled") && found;"""


@contextmanager
def virtual_screen():
    """Xvfb picks a free display, and prints its number once it is ready."""
    command = [XVFB, "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield f":{int(process.stdout.readline())}"
        finally:
            process.terminate()


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(MINI_BROWSER)
    options.add_argument("--automation")
    with virtual_screen() as display:
        # Without a graphics card, compositing is most of the work.
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(WEBKIT_DRIVER, port=free_port(), env=environment)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            yield driver


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    with webdriver.Firefox(options=options, service=webdriver.FirefoxService(GECKODRIVER, port=free_port())) as driver:
        yield driver


# How to start each, the programs that it needs, and how to get them.
ENGINES = {
    "webkit": (webkit, [XVFB, WEBKIT_DRIVER, MINI_BROWSER], "install Debian's webkit2gtk-driver and xvfb"),
    "firefox": (firefox, [FIREFOX, GECKODRIVER], "install Firefox, and put geckodriver on the PATH"),
}


class Window:
    """One person's browser. Controls are found by the start of their names, and everything waits for the page."""

    def __init__(self, driver, server):
        self.driver, self.server = driver, server

    def open(self, path):
        self.driver.get(self.server.loopback + path)

    def sign_in(self, who):
        self.open("/healthz")
        self.driver.add_cookie({"name": settings.SESSION_COOKIE_NAME, "value": session_cookie(who), "path": "/"})

    def until(self, condition, what):
        # While one page gives way to the next, a driver may answer with any error.
        wait = WebDriverWait(self.driver, 20, poll_frequency=0.05, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: condition(), f"waited for {what}")

    def find(self, selector, name=""):
        return self.until(lambda: self.driver.execute_script(NAMED, selector, name), name or selector)

    def press(self, name):
        self.find("button, a, [type=radio]", name).click()

    def box(self, name):
        return self.find("input, textarea", name)

    def type(self, name, keys):
        """Clicks in the box and types, without emptying it first."""
        webdriver.ActionChains(self.driver, duration=0).click(self.box(name)).send_keys(keys).perform()

    def text(self, selector="body"):
        return " ".join(each.text for each in self.driver.find_elements(By.CSS_SELECTOR, selector))

    def shows(self, text, selector="body"):
        self.until(lambda: text in self.text(selector), f"{text!r} in {selector}")
