"""A list of contents for a long page whose sections come from several features."""

import re

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

HEADING = re.compile(r'<h2 id="([\w-]+)"[^>]*>([^<]+)')

register = template.Library()


@register.filter
def with_contents(html: SafeString) -> SafeString:
    """For `{% filter %}`. Links to every `<h2 id="…">`, by its words up to the first tag inside it."""
    headings = [(anchor, mark_safe(words.strip())) for anchor, words in HEADING.findall(html)]
    return render_to_string("campaign/contents.html", {"headings": headings, "sections": html})
