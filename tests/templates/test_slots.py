import re

import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.template import Context, Template
from django.urls import reverse
from django.utils.html import format_html

from campaign.models import Campaign, GameSession
from campaign.slots import SLOTS, fill_slot, fills_slot


@pytest.fixture
def slot():
    yield "trial"
    SLOTS.pop("trial", None)


def render(source, **context):
    return Template(source).render(Context(context))


def test_fillers_come_in_order_with_the_context_and_plain_text_is_escaped(slot):
    @fills_slot(slot, position=2)
    def second(context):
        return context["name"]

    @fills_slot(slot, position=1)
    def first(context):
        return format_html("<b>{}</b>", context["name"])

    assert render('{% slot "trial" %}', name="R&D").split() == ["<b>R&amp;D</b>", "R&amp;D"]


def test_a_filler_declared_twice_is_refused(slot):
    fill_slot(slot, "icons.html")
    with pytest.raises(ImproperlyConfigured, match="declared twice"):
        fill_slot(slot, "icons.html")


def test_the_slots_that_features_fill_are_those_that_templates_have():
    sources = (path.read_text("utf-8") for path in (settings.ASSETS_DIR / "templates").rglob("*.html"))
    assert {name for source in sources for name in re.findall(r'{% slot "(\w+)"', source)} == set(SLOTS)


def test_addresses_that_lower_layers_spell_out_are_the_real_ones():
    campaign, session = Campaign(), GameSession()
    assert campaign.get_absolute_url() == reverse("enter", args=[campaign.key])
    spelled = render("{% session_address session %}", campaign=campaign, session=session)
    assert spelled == reverse("session", args=[campaign.key, session.key])
