"""The scripts load at once, and none depends on itself."""

import re
from graphlib import TopologicalSorter
from urllib.parse import urlsplit

from django.conf import settings


def test_no_module_imports_itself_through_others():
    imports = {
        path: {(path.parent / name).resolve() for name in re.findall(r'from "(.+?)";', path.read_text("utf-8"))}
        for path in (settings.ASSETS_DIR / "static/js").resolve().rglob("*.js")
    }
    assert any(imports.values())
    assert set(TopologicalSorter(imports).static_order()) == imports.keys()


def test_a_page_names_every_module_that_it_loads(screens, table):
    phone, loaded = screens.phone(table.ana), []
    phone.on("request", lambda request: request.resource_type == "script" and loaded.append(urlsplit(request.url).path))
    phone.goto(table.url("enter"))
    named = phone.locator("script").evaluate_all("scripts => scripts.map(script => script.getAttribute('src'))")
    assert sorted(loaded) == sorted(named)
