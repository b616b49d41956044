from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.feed.models import Entry
from campaign.seats.models import Seat
from campaign.templatetags.starledger import icon
from rolls.models import Roll
from rolls.presenters import RollPresenter, describe_version, is_masked

register = template.Library()


@register.filter
def presented_to(roll: Roll, seat: Seat) -> RollPresenter:
    return RollPresenter(roll, seat)


@register.filter
def versions(amendment: Entry, seat: Seat) -> list[str]:
    assert amendment.about
    masked = is_masked(seat, amendment.about.roll)
    return [describe_version(amendment.data[when], amendment.about.roll.kind, masked) for when in ("before", "after")]


@register.simple_tag
def verdict(presenter: RollPresenter) -> SafeString:
    outcome = presenter.outcome
    return format_html('<strong class="verdict {}" data-gist>{} {}</strong>', outcome, icon(outcome), presenter.verdict)


@register.simple_tag
def working(roll: Roll) -> SafeString:
    """Typed dice as they fell: each face, between the signs and numbers of the notation."""
    parts = []
    for piece in roll.detail.get("working", ()):
        parts += [conditional_escape(piece)] if isinstance(piece, str) else [_pip(*die) for die in piece]
    return mark_safe(" ".join(parts))


def _pip(face: int, counted: bool, exploded: bool) -> SafeString:
    if not counted:
        return format_html('<s class="pip">{}<span class="hide"> dropped</span></s>', face)
    return format_html('<b class="pip">{}{}</b>', face, "!" if exploded else "")
