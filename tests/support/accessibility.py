"""axe, sideways scrolling, and controls that would trouble a phone."""

from axe_playwright_python.sync_playwright import Axe

SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, select, summary, nav a, input")]
    .map((each) => (each.matches("[type=checkbox], [type=radio]") && each.closest("label")) || each)
    .filter((each) => each.checkVisibility())
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML.slice(0, 150))"""
# iOS zooms in on these.
SMALL_TEXT = """() => [...document.querySelectorAll("textarea, select, input:not([type=checkbox], [type=radio])")]
    .filter((each) => each.type !== "hidden" && parseFloat(getComputedStyle(each).fontSize) < 16)
    .map((each) => each.outerHTML.slice(0, 150))"""
# Only the violations cross to Python: the whole report takes longer to copy than to make.
VIOLATIONS = """async (options) => (await axe.run({ resultTypes: ["violations"], preload: false, ...options }))
    .violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 200)}`)"""
# Nothing but colour differs between the schemes.
RULES = {"dark": {}, "light": {"runOnly": ["color-contrast", "link-in-text-block"]}}


def keep_axe(page):
    """For a page that goes to many addresses: axe is sent and compiled once, and still starts afresh at each."""
    page.add_init_script(f"window.loadAxe = () => {{ {Axe().axe_script}\n}}")


def faults_on(page):
    found = []
    if not page.evaluate("window.loadAxe?.(), delete window.loadAxe, 'axe' in window"):
        page.evaluate(Axe().axe_script)
    for scheme, options in RULES.items():
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme}, {each}" for each in page.evaluate(VIOLATIONS, options)]
    found += [f"too small to tap: {each}" for each in page.evaluate(SMALL_TARGETS)]
    found += [f"text under 16 px: {each}" for each in page.evaluate(SMALL_TEXT)]
    if page.locator("[type=number]").count():
        found.append("has a number input, which would send a slip as empty")
    for size in ("100%", "200%"):
        page.evaluate("size => document.documentElement.style.fontSize = size", size)
        if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
            found.append(f"scrolls sideways at {size} text size")
    page.evaluate("document.documentElement.style.fontSize = ''")
    return found
