"""A lower layer names nothing above it, in templates either. Import-linter holds the same rule for Python."""

import re

import pytest
from django.conf import settings
from django.template import Engine

from campaign.games import GAMES
from starledger.checks import url_names
from starledger.urls import urlpatterns

ROOT = settings.ASSETS_DIR / "templates"
LAYERS = ["campaign", "rolls", "characters", "characters.games", "starledger"]
# A folder of templates has its feature's name. The frame, at the top, and the forms belong to the lowest layer.
FOLDERS = {feature.rpartition(".")[2]: feature for feature in settings.FEATURES} | dict.fromkeys(
    ["", "forms", "django"], "campaign"
)
ADDRESSES = {name: each.urlconf_name.__name__ for each in urlpatterns for name in url_names([each])}
QUOTED = r"""["']([^"']+)["']"""


def feature_of(template_name):
    return FOLDERS[template_name.partition("/")[0] if "/" in template_name else ""]


def named_in(source):
    """Each template, tag library and address that a template names, with the module that it belongs to."""
    for name in re.findall(rf"{{% (?:extends|include) {QUOTED}", source):
        yield name, feature_of(name)
    for names in re.findall(r"{% load (.+?) %}", source):
        for name in names.rpartition(" from ")[2].split():
            yield name, Engine.get_default().libraries[name]
    for name in re.findall(rf"""{{% (?:url|here|tab (?:"[^"]*"|\S+) \S+) {QUOTED}""", source):
        yield name, ADDRESSES[name]


def layer_of(module):
    """Django and other libraries are below them all."""
    return max((number for number, layer in enumerate(LAYERS) if f"{module}.".startswith(f"{layer}.")), default=-1)


def game_of(module):
    return next((slug for slug in GAMES if slug in module.split(".")), None)


def out_of_reach(template_name, source):
    own = feature_of(template_name)
    return [
        name
        for name, module in named_in(source)
        if layer_of(module) > layer_of(own) or (game_of(own) and game_of(module) not in (None, game_of(own)))
    ]


def test_no_template_names_a_higher_layer_or_another_game():
    sources = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in ROOT.rglob("*.html")}
    assert "campaign/layout.html" in sources
    assert [(name, each) for name, source in sources.items() for each in out_of_reach(name, source)] == []


@pytest.mark.parametrize(
    ("template_name", "source", "name"),
    [
        ("feed/card.html", '{% include "rolls/stub.html" %}', "rolls/stub.html"),
        ("lightraiders/printed.html", '{% extends "recap/session.html" %}', "recap/session.html"),
        ("base.html", "{% load static requests %}", "requests"),
        ("campaigns/home.html", "{% url 'import_campaign' %}", "import_campaign"),
        ("history/rolls.html", "{% here 'sheet' who %}", "sheet"),
        ("campaign/layout.html", '{% tab "The table" "" "table" %}', "table"),
        ("sheets/page.html", "{% here 'lightraiders:grid' %}", "lightraiders:grid"),
        ("solar_blades/sheet.html", "{% load lightraiders %}", "lightraiders"),
    ],
)
def test_each_way_to_name_something_is_noticed(template_name, source, name):
    assert out_of_reach(template_name, source) == [name]
