"""What a player waits for on a slow phone: from a finger or a click to the frame that shows the result."""

import asyncio
import re
from contextlib import asynccontextmanager
from statistics import median

from django.conf import settings
from playwright.async_api import async_playwright

from tests.benchmark.bench import FLOOR, Party, report
from tests.benchmark.slow_network import slow_network
from tests.benchmark.wire import Line
from tests.support.browser import ARGUMENTS, CHROMIUM, LAPTOP, PHONE, button

SLOWDOWN = 4
ROUND_TRIP_MS = 20
# Long enough for a die to stop tumbling, and for its button to take another tap.
PAUSE_SECONDS = 0.8
WARM_UP = 3

# Both times are by the machine's clock, so that one page's can be compared with another's.
NOTE_THE_PRESS = """() => addEventListener("pointerup", (event) => {
    window.pressedAt = performance.timeOrigin + event.timeStamp;
}, { capture: true, once: true })"""
# A message that is posted from an animation frame arrives once that frame has been laid out and painted.
NOTE_THE_PAINT = """(selector) => {
    const read = () => document.querySelector(selector).outerHTML;
    const before = read();
    window.paintedAt = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (read() === before) return;
            observer.disconnect();
            const channel = new MessageChannel();
            channel.port1.onmessage = () => resolve(performance.timeOrigin + performance.now());
            requestAnimationFrame(() => channel.port2.postMessage(null));
        });
        observer.observe(document.querySelector(selector), { childList: true, characterData: true, subtree: true });
    });
}"""
ADD_THE_FLOOR = """(address) => {
    const line = document.createElement("p");
    line.innerHTML = "<button>Count</button> <output>0</output>";
    line.firstChild.onclick = async () => {
        await (await fetch(address, { cache: "no-store" })).text();
        line.lastChild.textContent++;
    };
    (document.querySelector("main") ?? document.body).prepend(line);
}"""
BLANK_PAGE = '<meta name="viewport" content="width=device-width, initial-scale=1">'


class Devices:
    """A player's phone at her sheet, the game master's laptop at the table, and a phone with a blank page."""

    def __init__(self, chromium, port, party):
        self.chromium, self.address, self.party = chromium, f"http://127.0.0.1:{port}", party

    async def open(self):
        party, table = self.party, self.party.table
        self.blank = await self._page(PHONE, party.sessions[0], FLOOR)
        await self.blank.set_content(BLANK_PAGE)
        self.phone = await self._page(PHONE, party.sessions[0], table.url("sheet", table.kaylia))
        self.laptop = await self._page(LAPTOP, party.sessions[-1], table.url("table"))
        for page in self.phone, self.laptop:
            await page.locator("#connection[data-state=live]").wait_for()
        for page in self.blank, self.phone:
            await page.evaluate(ADD_THE_FLOOR, FLOOR)
            session = await page.context.new_cdp_session(page)
            await session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})

    async def _page(self, device, session, path):
        context = await self.chromium.new_context(**device)
        await context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": self.address}])
        page = await context.new_page()
        await page.goto(self.address + path)
        return page

    async def floor(self, page):
        return await _press_to_paint(button(page, "Count", exact=True), page, "output")

    async def roll(self):
        return await _press_to_paint(button(self.phone, re.compile("^Roll Physique")), self.phone, "#verdict")

    async def damage(self):
        await button(self.laptop, "Damage Kaylia").click()
        return await _press_to_paint(button(self.laptop, "1", exact=True), self.phone, ".vitality b")


async def _press_to_paint(control, watched, selector):
    """Milliseconds from pressing `control` until the page `watched` has painted a change in `selector`."""
    page, box = control.page, await control.bounding_box()
    await watched.evaluate(NOTE_THE_PAINT, selector)
    await page.evaluate(NOTE_THE_PRESS)
    await asyncio.sleep(PAUSE_SECONDS / 2)
    # By its place: pressing a locator would run Playwright's own checks in the page while it is timed.
    press = page.touchscreen.tap if page is watched else page.mouse.click
    await press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    await asyncio.sleep(PAUSE_SECONDS)
    async with asyncio.timeout(30):
        return await watched.evaluate("paintedAt") - await page.evaluate("pressedAt")


@asynccontextmanager
async def devices_of(party):
    async with slow_network(party.port, ROUND_TRIP_MS) as port, async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM, args=ARGUMENTS)
        devices = Devices(chromium, port, party)
        await devices.open()
        yield devices
        await chromium.close()


async def browser(bench):
    party = Party(bench.port)
    master, rounds = await Line.open(bench.port, party.sessions[-1]), []
    async with devices_of(party) as devices:
        for _ in range(WARM_UP + max(5, bench.samples // 20)):
            floors = [await devices.floor(page) for page in (devices.phone, devices.blank)]
            rounds.append([*floors, await devices.roll(), await devices.damage()])
            await master.act(party.table.url("heal", party.table.kaylia), "quick=1")
    floor, blank, roll, damage = map(median, zip(*rounds[WARM_UP:], strict=True))
    note = f"{roll:.0f} ms; floor {floor:.0f} ms, or {blank:.0f} on a blank page"
    report("Slow phone: tap to painted verdict", roll / floor, "x floor", at_most=2, note=note)
    note = f"{damage:.0f} ms"
    report("Slow phone: Damage to the painted number", damage / floor, "x floor", at_most=2.5, note=note)
